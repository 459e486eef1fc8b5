import type { Roll } from "../../../dice/dice.ts";
import type { ValuesOf } from "../../../engine/api/field.ts";
import type { Scene, StageSheet } from "../../../engine/api/scene.ts";
import type { Plan, Stage } from "../../../engine/api/stage.ts";
import { AMOUNT, INTERVAL, POINTS, section, TICKS } from "../../declare.ts";
import type { AnyScene, NinjaVsSamurai, Person } from "../game.ts";
import { EMPTY } from "../game.ts";
import { isDead, suffer } from "../health.ts";
import { journeyTopics, timePasses } from "../journey.ts";
import { HARM } from "../metrics.ts";

// An illness (p. 61) hinders and hurts until it is treated, through the hours of later stages too.

export const ILLNESS_SETTINGS = section("illness", "p. 61", {
  illnessLingers: {
    type: "flag",
    default: true,
    basis: "assumed",
    meaning:
      "Whether an illness left untreated goes on in later stages, with its penalties and damage, until a doctor.",
  },
});
declare module "../game.ts" {
  interface Rules extends ValuesOf<typeof ILLNESS_SETTINGS> {}
}

const HINDERED = ["def", "sta", "str", "mov", "awa", "ste", "phb", "car", "ki"] as const;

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

function fallIll(character: Person, taken: readonly number[], { position }: AnyScene): void {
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

const SICKEN = { each: sicken, isSettled: ({ cast }: AnyScene) => !cast.some(isIll) };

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
  return { ...plan, tick: [...(plan.tick ?? []), SICKEN] };
}

const OPTIONS = {
  chance: { type: "share", default: 1, label: "Chance of illness", meaning: "Rolled once for each character." },
  damage: { ...AMOUNT, default: 0, label: "Damage", meaning: "The HEA lost every `everyHours`, until treated." },
  everyHours: { ...INTERVAL, default: 24, unit: "hours", meaning: "How often the damage falls." },
  penalties: {
    type: "map",
    keys: { type: "choice", choices: HINDERED },
    of: POINTS,
    meaning: "Taken off attributes until treated.",
  },
  hours: { ...TICKS, required: true, unit: "hours", meaning: "How long the stage lasts." },
  treatedAfterHours: {
    ...TICKS,
    unit: "hours",
    meaning:
      "The hours of illness, in this stage and later ones, until it is cured; damage due at that hour still falls. Left out: never.",
  },
} as const;

type Options = ValuesOf<typeof OPTIONS>;

function catchIllness(character: Person, scene: Scene<NinjaVsSamurai, Options>): void {
  const { dice, options, story } = scene;
  if (isDead(character)) return;
  const caught = dice.happens(options.chance);
  const isTreatedAtOnce = options.treatedAfterHours === 0;
  story?.say(
    `${character.name} ${caught ? `falls ill${isTreatedAtOnce ? ", and is cured at once" : ""}` : "stays well"}.`,
  );
  if (!caught || isTreatedAtOnce) return;
  const taken = HINDERED.map((attribute) => {
    const penalty = options.penalties?.get(attribute);
    if (penalty === undefined) return 0;
    const points = Math.min(character[attribute], penalty);
    character[attribute] -= points;
    if (points > 0) story?.say(`${character.name} loses ${points} ${attribute.toUpperCase()}.`);
    return points;
  });
  fallIll(character, taken, scene);
}

function recoverOrLinger(character: Person, scene: AnyScene): void {
  if (!scene.rules.illnessLingers) cureIllnesses(character, scene);
  else if (isIll(character)) scene.story?.say(`${character.name} is still ill.`);
}

export const ILLNESS: Stage<NinjaVsSamurai, Options> = {
  meaning: "Illness hinders and, untreated, kills (p. 61). Its chart was not available, so you supply the figures.",
  options: OPTIONS,
  clock: "hour",
  narrated: true,
  plan: (scene) => ({
    begin: [timePasses, { each: catchIllness }],
    tick: [SICKEN],
    end: [{ each: recoverOrLinger }],
    ticks: scene.options.hours,
    reads: () => [...(scene.options.penalties?.keys() ?? [])],
    reports: [...HARM, "diedOf.illness", "hoursToDeath"],
    headline: ["dead", "hoursToDeath"],
    topics: ["illness", ...journeyTopics(scene)],
  }),
};
