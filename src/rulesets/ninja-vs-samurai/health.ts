import type { Dice, Roll } from "../../dice/dice.ts";
import type { ValuesOf } from "../../engine/api/field.ts";
import type { ResolvedScenario } from "../../engine/api/scene.ts";
import { BONUS, onlyIf, section } from "../declare.ts";
import type { AnyScene, Cause, NinjaVsSamurai, Person, RoundRule, Rules } from "./game.ts";
import { CAUSES } from "./game.ts";
import type { Sheet } from "./sheet.ts";

// Losing Health (p. 48), and what else keeps someone out of a fight.

export const HEALTH_SETTINGS = section(undefined, "p. 48", {
  knockoutAt: { ...BONUS, default: 10, meaning: "At this HEA a character is knocked out, and below it in a coma." },
  deathAt: { ...BONUS, default: 0, basis: "assumed", meaning: "At this HEA or less a character is dead." },
});
declare module "./game.ts" {
  interface Rules extends ValuesOf<typeof HEALTH_SETTINGS> {}
}

/** What can keep someone out of a fight. Several may hold at once, so each is one bit of the character's `out`. */
export const DOWN = 1;
const DEAD = 2;
export const COLLAPSED = 4;
export const FLEEING = 8;
export const NOT_ARRIVED = 16;

interface HasStatus {
  out: number;
}

export function hasStatus(character: HasStatus, status: number): boolean {
  return (character.out & status) !== 0;
}

export function gainStatus(character: HasStatus, status: number): void {
  character.out |= status;
}

export function loseStatus(character: HasStatus, status: number): void {
  character.out &= ~status;
}

export function isDead(character: HasStatus): boolean {
  return hasStatus(character, DEAD);
}

/** Knocked out, in a coma or dead. */
export function isDown(character: HasStatus): boolean {
  return hasStatus(character, DOWN);
}

export function isCollapsed(character: HasStatus): boolean {
  return hasStatus(character, COLLAPSED);
}

export function isStanding(character: HasStatus): boolean {
  return !hasStatus(character, DOWN | COLLAPSED);
}

/** Standing, arrived and not fled. */
export function isFighting(character: HasStatus): boolean {
  return character.out === 0;
}

/** Standing and not fled, here or still to come: while a side has one such, it has not lost. */
export function contends(character: HasStatus): boolean {
  return !hasStatus(character, DOWN | COLLAPSED | FLEEING);
}

function die(character: Person): void {
  gainStatus(character, DOWN | DEAD);
  character.hea = 0;
  character.bleeding = 0;
}

/** For the metrics of going down, of someone who is about to be down. One who is down already does not fall. */
function countFall(character: Person, { table, position }: AnyScene): void {
  if (isDown(character)) return;
  character.everDown = 1;
  if (!table.requested.includes("wentDown") || character.lastDownIn === position + 1) return;
  character.lastDownIn = position + 1;
  character.stagesDown++;
}

export function kill(character: Person, cause: Cause, scene: AnyScene): void {
  const { story } = scene;
  countFall(character, scene);
  die(character);
  character.diedOf = CAUSES.indexOf(cause) + 1;
  story?.say(`${character.name} is dead.`, { kind: "death", who: character.name, cause });
}

function fall(character: Person, cause: Cause, scene: AnyScene): void {
  const { rules } = scene;
  if (character.hea <= rules.deathAt) kill(character, cause, scene);
  else if (!isDown(character)) {
    countFall(character, scene);
    gainStatus(character, DOWN);
    const [who, isComa] = [character.name, character.hea < rules.knockoutAt];
    scene.story?.say(`${who} ${isComa ? "falls into a coma" : "is knocked out"}.`, { kind: "down", who, isComa });
  }
}

/** Losing Health (p. 48). */
export function wound(character: Person, damage: number, cause: Cause, scene: AnyScene): void {
  if (isDead(character)) return;
  character.hea -= damage;
  if (character.hea <= scene.rules.knockoutAt || character.hea <= scene.rules.deathAt) fall(character, cause, scene);
  // An attack says for itself who struck the blow.
  if (scene.story !== undefined && cause !== "blows") scene.story.harmed(character, damage, cause);
}

/** How a replay says that someone is about to lose HEA. */
export function loses(character: Person, damage: number): string {
  return `loses ${damage} HEA (${character.hea} to ${character.hea - damage})`;
}

/** Tells of damage, as "NAME ... and loses", and deals it. */
export function suffer(character: Person, how: string, damage: number, cause: Cause, scene: AnyScene): void {
  scene.story?.say(`${character.name} ${how} and ${loses(character, damage)}.`, {
    kind: "loss",
    who: character.name,
    damage,
    cause,
  });
  scene.procedures.wound(character, damage, cause, scene);
}

/** A character's own armour, with that of the house rule `soakPerDef`. */
export function armorOf(character: Person, rules: Rules): number {
  return rules.soakPerDef === 0
    ? character.sheet.armor
    : character.sheet.armor + perPoint(character.def, rules.soakPerDef);
}

/** So much for each point, rounded down. The nudge keeps 0.29 of 100 from being 28. */
export function perPoint(points: number, rate: number): number {
  return (points * rate + 1e-9) | 0;
}

/** What healing can give back. */
export function missingHea({ fullHea, hea }: Person): number {
  return Math.max(0, fullHea - hea);
}

/** Whether it may start with less than its full Health, or with more. The same dice for both are one roll. */
export function hasOtherMaximum(sheet: Sheet): sheet is Sheet & { maxHea: Roll } {
  return sheet.maxHea?.text !== undefined && sheet.maxHea.text !== sheet.hea.text;
}

export function startsBleeding(sheet: Sheet): sheet is Sheet & { bleeding: Roll } {
  return (sheet.bleeding?.max ?? 0) > 0;
}

/** With the wounds that it starts with. */
export function rollHealth(character: Person, dice: Dice, { rules }: ResolvedScenario<NinjaVsSamurai>): void {
  const { kit, sheet } = character;
  character.hea = Math.max(0, dice.total(sheet.hea));
  if (kit.heals) {
    character.fullHea = hasOtherMaximum(sheet) ? dice.total(sheet.maxHea) : character.hea;
    if (rules.startingWounds === "fight-wounds") character.fightWounds = missingHea(character);
  }
  if (startsBleeding(sheet)) character.bleeding = dice.total(sheet.bleeding);
  if (character.hea <= rules.deathAt) die(character);
  else if (character.hea <= rules.knockoutAt) gainStatus(character, DOWN);
}

export function rollKi(character: Person, dice: Dice): void {
  character.ki = Math.max(0, dice.total(character.sheet.ki));
  if (character.kit.heals) character.fullKi = character.ki;
}

export function healsIn({ stages }: ResolvedScenario<NinjaVsSamurai>): boolean {
  return stages.some(({ kind }) => kind === "rest" || kind === "doctor");
}

function isFirstStageOf({ id }: Person, { position, table }: AnyScene): boolean {
  return table.stages.find(({ who }) => who.includes(id))?.position === position;
}

/** A replay says what wounds a character starts with, as no earlier line dealt them. */
export const startingWounds: RoundRule = {
  applies: ({ cast, rules }) =>
    cast.some(({ sheet }) => hasOtherMaximum(sheet) || startsBleeding(sheet) || sheet.hea.min <= rules.knockoutAt),

  atStart(scene) {
    if (scene.story === undefined) return;
    for (const character of scene.cast.filter((each) => isFirstStageOf(each, scene))) {
      const { bleeding, hea, name: who, sheet } = character;
      const state = [
        ...onlyIf(isDown(character), isDead(character) ? "dead" : "down"),
        ...onlyIf(hasOtherMaximum(sheet), `with ${hea} of ${character.fullHea || sheet.maxHea?.text} HEA`),
        ...onlyIf(bleeding > 0, `bleeding at severity ${bleeding}`),
      ];
      if (state.length > 0)
        scene.story.say(`${who} starts ${state.join(", ")}.`, { kind: "start", who, hea, bleeding });
    }
  },
};
