import { counted } from "../../../common/text.ts";
import type { Roll } from "../../../dice/dice.ts";
import { because } from "../common-rolls.ts";
import type { Environment } from "../environment.ts";
import type { AnyScene } from "../game.ts";
import { armorOf, suffer } from "../health.ts";
import type { RoundRule } from "../round-hooks.ts";
import type { Rules } from "../settings/index.ts";
import { STORMS } from "../settings/weather.ts";
import { isDead } from "../status.ts";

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
function beginStorm({ dice, environment, ownEnvironment, rules, story, world }: AnyScene): boolean {
  const kind = STORMS.indexOf(environment.storm);
  const isAnother = world.stormRounds === LONG_OVER && ownEnvironment.includes("storm");
  if (world.storm === kind && !isAnother) return false;
  world.storms++;
  world.storm = kind;
  world.stormRounds = dice.total(durationOf(environment.storm, rules));
  story?.say(`A ${environment.storm} storm begins, and will last ${counted(world.stormRounds, "round")}.`, {
    kind: "storm",
    rounds: world.stormRounds,
  });
  return true;
}

export function endStorm({ world }: AnyScene): void {
  if (world.storm !== 0) world.stormRounds = LONG_OVER;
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

/** Whether it can still make a difference how long the storm lasts. */
function durationMatters({ cast, environment, position, table }: AnyScene): boolean {
  return (
    environment.storm === "tornadic" ||
    (spoilsShots(environment.storm) && cast.some(({ kit }) => kit.bow !== undefined)) ||
    table.stages.some((later) => later.position > position && (later.kind === "fight" || later.kind === "wait"))
  );
}

function hasStorm({ environment }: AnyScene): boolean {
  return environment.storm !== "none";
}

/** A storm (p. 66) begins with its stage. Hail hurts everyone once, as a strong storm begins. */
export const storm: RoundRule = {
  applies: hasStorm,
  topics: () => ["storm"],

  atStart(scene) {
    const { cast, dice, environment, rules } = scene;
    if (!beginStorm(scene) || environment.precipitation !== "hail" || !rules.hailStorms.includes(environment.storm))
      return;
    for (const character of cast)
      if (!isDead(character)) suffer(character, "is pelted by hail", dice.total(rules.hailDamage), "storm", scene);
  },
};

/** Reports name the assumptions about hail whenever it falls. */
export const hail: RoundRule = {
  applies: ({ environment }) => environment.precipitation === "hail",
  topics: () => ["hail"],
};

/** A tornado (p. 66) hurts each of the living in every round that it blows. */
export const tornado: RoundRule = {
  applies: ({ environment }) => environment.storm === "tornadic",
  topics: () => ["tornado"],

  endOfRound: {
    each(character, scene) {
      const { dice, rules, story, world } = scene;
      if (world.stormRounds <= 0 || isDead(character)) return;
      const armor = rules.armorStopsStorm ? armorOf(character, rules) : 0;
      const damage = dice.total(rules.tornadoDamage) + because(story, "Tornado damage", 0 - armor, "armour");
      suffer(character, "is battered by the tornado", Math.max(0, damage), "storm", scene);
    },
  },
};

/** A storm runs down by one each round. */
export const stormCountdown: RoundRule = {
  applies: (scene) => hasStorm(scene) && durationMatters(scene),

  endOfRound({ story, world }) {
    if (world.stormRounds > 0 && --world.stormRounds === 0) story?.say("The storm blows over.", { kind: "storm-ends" });
  },
};

/** A storm that has done all it can by round 1 is not counted down, which spares the exact solver many states. */
export const spentStorm: RoundRule = {
  applies: (scene) => hasStorm(scene) && !durationMatters(scene),

  beforeFirstRound({ world }) {
    world.stormRounds = 0;
  },
};
