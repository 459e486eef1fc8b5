import { counted } from "../../../common/counted.ts";
import type { Roll } from "../../../dice/roll.ts";
import { because } from "../common-rolls.ts";
import type { Environment } from "../environment.ts";
import type { AnyScene, Person } from "../game.ts";
import { armorOf, isDead, suffer } from "../health.ts";
import type { Rules } from "../settings/index.ts";
import { STORMS } from "../settings/weather.ts";

type Storm = Environment["storm"];

/** The storm that is blowing now in this stage (p. 66). Its effects end with it. */
export function stormOf({ environment, world }: AnyScene): Storm {
  return world.stormRounds > 0 ? environment.storm : "none";
}

function durationOf(storm: Storm, rules: Rules): Roll {
  if (storm === "light") return rules.lightStormRounds;
  if (storm === "medium") return rules.mediumStormRounds;
  return storm === "heavy" ? rules.heavyStormRounds : rules.tornadicStormRounds;
}

/** In `world.stormRounds`: a stage of hours or days came between. */
const LONG_OVER = -1;

/** A storm's duration is rolled once, and stages of the same storm share it. Says whether one began. */
export function beginStorm({ dice, environment, ownEnvironment, rules, story, world }: AnyScene): boolean {
  const kind = STORMS.indexOf(environment.storm);
  const isAnother = world.stormRounds === LONG_OVER && ownEnvironment.includes("storm");
  if (world.storm === kind && !isAnother) return false;
  world.storms++;
  world.storm = kind;
  world.stormRounds = dice.total(durationOf(environment.storm, rules));
  story?.say(`A ${environment.storm} storm begins, and will last ${counted(world.stormRounds, "round")}.`);
  return true;
}

export function endStorm({ world }: AnyScene): void {
  if (world.storm !== 0) world.stormRounds = LONG_OVER;
}

export function hailHurts({ environment, rules }: AnyScene): boolean {
  return environment.precipitation === "hail" && rules.hailStorms.includes(environment.storm);
}

export function takeHail(character: Person, scene: AnyScene): void {
  if (!isDead(character))
    suffer(character, "is pelted by hail", scene.dice.total(scene.rules.hailDamage), "storm", scene);
}

export function takeTornado(character: Person, scene: AnyScene): void {
  if (scene.world.stormRounds <= 0 || isDead(character)) return;
  const { dice, rules, story } = scene;
  const armor = rules.armorStopsStorm ? armorOf(character, rules) : 0;
  const damage = dice.total(rules.tornadoDamage) + because(story, "Tornado damage", 0 - armor, "armour");
  suffer(character, "is battered by the tornado", Math.max(0, damage), "storm", scene);
}

export function runDownStorm({ story, world }: AnyScene): void {
  if (world.stormRounds > 0 && --world.stormRounds === 0) story?.say("The storm blows over.");
}

export function stormAwareness(seesByFlame: boolean, scene: AnyScene): number {
  const storm = stormOf(scene);
  if (storm === "medium") return seesByFlame ? scene.rules.mediumStormAwareness : 0;
  if (storm === "heavy") return scene.rules.heavyStormAwareness;
  return storm === "tornadic" ? scene.rules.tornadicStormAwareness : 0;
}

export function spoilsShots(storm: Storm): boolean {
  return storm === "heavy" || storm === "tornadic";
}
