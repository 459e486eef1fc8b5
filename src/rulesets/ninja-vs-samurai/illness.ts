// An illness (p. 61) hinders and hurts until it is treated, through the hours of later stages too.
import type { Roll } from "../../dice/dice.ts";
import type { StageSheet } from "../../engine/api/scene.ts";
import type { Plan } from "../../engine/api/stage.ts";
import type { AnyScene, NinjaVsSamurai, Person } from "./game.ts";
import { suffer } from "./health.ts";
import { EMPTY } from "./state.ts";
import { isDead } from "./status.ts";

export const HINDERED = ["def", "sta", "str", "mov", "awa", "ste", "phb", "car", "ki"] as const;

/** What the stage that brought an illness says of it. */
interface Course {
  readonly damage: Roll;
  readonly everyHours: number;
  readonly treatedAfterHours: number | undefined;
}

function courseOf({ options }: StageSheet): Course {
  return options as unknown as Course;
}

/** One illness of one character. `taken` is what it took from each attribute of `HINDERED`. */
type Illness = readonly [stage: number, hoursIll: number, ...taken: number[]];
const LENGTH = 2 + HINDERED.length;

/** State holds only lists of numbers, so a character's illnesses are kept end to end. */
function illnessesOf({ illnesses }: Person): Illness[] {
  const all: Illness[] = [];
  for (let at = 0; at < illnesses.length; at += LENGTH)
    all.push(illnesses.slice(at, at + LENGTH) as unknown as Illness);
  return all;
}

export function isIll(character: Person): boolean {
  return character.illnesses.length > 0 && !isDead(character);
}

export function kiLostToIllness(character: Person): number {
  return illnessesOf(character).reduce((sum, [, , ...taken]) => sum + taken[HINDERED.indexOf("ki")], 0);
}

export function fallIll(character: Person, taken: readonly number[], { position }: AnyScene): void {
  character.illnesses = [...character.illnesses, position, 0, ...taken];
}

function recover(character: Person, [, , ...taken]: Illness, { story }: AnyScene): void {
  taken.forEach((points, place) => {
    if (points !== 0) character[HINDERED[place]] += points;
  });
  story?.say(`${character.name} is over the illness.`, { kind: "cure", who: character.name });
}

export function cureIllnesses(character: Person, scene: AnyScene): void {
  if (!isIll(character)) return;
  for (const illness of illnessesOf(character)) recover(character, illness, scene);
  character.illnesses = EMPTY;
}

/** One hour of each of its illnesses. Damage that is due in the hour of the cure still falls. */
export function sicken(character: Person, scene: AnyScene): void {
  if (!isIll(character)) return;
  const illnesses = character.illnesses.slice();
  for (let at = 0; at < illnesses.length && !isDead(character); at += LENGTH) {
    const { damage, everyHours, treatedAfterHours } = courseOf(scene.table.stages[illnesses[at]]);
    const hours = illnesses[at + 1] + 1;
    if (hours % everyHours === 0 && damage.max > 0)
      suffer(character, "sickens", scene.dice.total(damage), "illness", scene);
    // With no cure to wait for, only the hours since the last damage matter, and the exact solver's states repeat.
    illnesses[at + 1] = treatedAfterHours === undefined ? hours % everyHours : hours;
    if (hours !== treatedAfterHours || isDead(character)) continue;
    recover(character, illnesses.splice(at, LENGTH) as unknown as Illness, scene);
    at -= LENGTH;
  }
  character.illnesses = isDead(character) ? EMPTY : illnesses;
}

/** Whether an earlier stage may have left an illness to which hours make a difference. */
export function mayArriveIll({ position, rules, table }: AnyScene): boolean {
  const courses = table.stages.filter((stage) => stage.position < position && stage.kind === "illness").map(courseOf);
  return (
    rules.illnessLingers &&
    courses.some(({ damage, treatedAfterHours }) => damage.max > 0 || treatedAfterHours !== undefined)
  );
}

/** The plan of a stage that counts hours, with the illnesses of earlier stages going on at the end of each. */
export function withIllness<G extends NinjaVsSamurai, S extends AnyScene>(scene: S, plan: Plan<G, S>): Plan<G, S> {
  if (!mayArriveIll(scene)) return plan;
  return {
    ...plan,
    tick: [...(plan.tick ?? []), { each: sicken }],
    isSettled: (now: S) => !now.cast.some(isIll) && (plan.isSettled?.(now) ?? false),
  };
}
