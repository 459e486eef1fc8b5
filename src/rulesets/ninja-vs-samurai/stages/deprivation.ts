import { counted } from "../../../common/text.ts";
import type { ValuesOf } from "../../../engine/api/field.ts";
import type { Scene } from "../../../engine/api/scene.ts";
import type { Stage } from "../../../engine/api/stage.ts";
import { AMOUNT, BONUS, DIE, INTERVAL, onlyIf, section, TICKS } from "../../declare.ts";
import type { Cause, NinjaVsSamurai, Person } from "../game.ts";
import { isDead, suffer } from "../health.ts";
import { journeyTopics, staminaAfterwards, timePasses, waste } from "../journey.ts";
import { HARM } from "../metrics.ts";
import { passes } from "../rolls.ts";
import { withIllness } from "./illness.ts";

// Thirst and hunger (p. 61).

const HOURS = { ...INTERVAL, unit: "hours" } as const;

export const DEPRIVATION_SETTINGS = section("deprivation", "p. 61", {
  thirstHours: {
    ...HOURS,
    default: 96,
    meaning: "Thirst sets in after this many hours, and one more for each point of STA.",
  },
  hungerHours: {
    ...HOURS,
    default: 168,
    meaning: "Hunger sets in after this many hours. A stray line of the book says two days.",
  },
  deprivationDie: {
    ...DIE,
    default: "1d6",
    label: "Endurance Roll",
    meaning: "The character's die against thirst or hunger.",
  },
  deprivationGmDie: {
    ...DIE,
    default: "1d4",
    label: "GM's Endurance Roll",
    meaning: "The GM's die for thirst or hunger.",
  },
  deprivationRetryHours: {
    ...HOURS,
    default: 12,
    basis: "assumed",
    meaning: "A roll that is passed comes again after this long.",
  },
  deprivationPenalty: {
    ...BONUS,
    min: 0,
    max: 100,
    default: 1,
    meaning: "Taken off Action and Reaction Rolls from the first failure.",
  },
  deprivationDoublingHours: { ...HOURS, default: 12, meaning: "That penalty doubles this often." },
  deprivationSecondRollHours: { ...HOURS, default: 48, meaning: "From the first failure to the second roll." },
  deprivationStaminaHours: { ...HOURS, default: 12, meaning: "After the second failure, 1 STA is lost this often." },
  deprivationDamageHours: { ...HOURS, default: 24, meaning: "Once STA is gone, HEA is lost this often." },
  deprivationDamage: { ...AMOUNT, default: 20, label: "Wasting damage", meaning: "The HEA lost each time." },
});
declare module "../game.ts" {
  interface Rules extends ValuesOf<typeof DEPRIVATION_SETTINGS> {}
}

const OPTIONS = {
  without: {
    type: "list",
    of: { type: "choice", choices: ["water", "food", "both"] },
    required: true,
    meaning: "What the characters go without.",
  },
  hours: {
    ...TICKS,
    required: true,
    unit: "hours",
    meaning: "How long it lasts. Things due at the last hour still happen.",
  },
} as const;

type Options = ValuesOf<typeof OPTIONS>;
const [NOTHING, FIRST_ROLL, SECOND_ROLL, LOSING_STAMINA, LOSING_HEALTH] = [0, 1, 2, 3, 4];

type Deprivation = Scene<NinjaVsSamurai, Options>;

/** Puts an end to what thirst or hunger was going to do next. */
function clearCourse(character: Person): void {
  character.wantDue = NOTHING;
  character.wantDueAt = character.wantIsThirst = character.weakenedAt = 0;
}

export function endWant(character: Person): void {
  clearCourse(character);
  character.hoursWithoutWater = character.hoursWithoutFood = 0;
}

function lacks(need: "water" | "food", { options }: Deprivation): boolean {
  return options.without.includes(need) || options.without.includes("both");
}

/** Whether a later deprivation may go on where this one stops. */
function isContinued({ position, rules, table }: Deprivation): boolean {
  return rules.deprivationCarries && table.stages.slice(position + 1).some(({ kind }) => kind === "deprivation");
}

/** A penalty of a million already beats any die, and more would not fit the state. */
const MOST_DOUBLINGS = 20;

/** It begins at hour 96 + present STA without water, hour 168 without food, the earlier with both (p. 61). */
function setOut(character: Person, scene: Deprivation): void {
  const { rules } = scene;
  if (isDead(character)) return;
  if (!lacks(character.wantIsThirst ? "water" : "food", scene)) clearCourse(character);
  if (character.wantDue > FIRST_ROLL) {
    weaken(character, character.weakenedAt, scene);
    return;
  }
  const thirstAt = lacks("water", scene) ? rules.thirstHours + character.sta - character.hoursWithoutWater : Infinity;
  const hungerAt = lacks("food", scene) ? rules.hungerHours - character.hoursWithoutFood : Infinity;
  // It has begun in an earlier stage, and the next roll is due already.
  if (character.wantDue === FIRST_ROLL && Math.min(thirstAt, hungerAt) <= 0) return;
  character.wantDue = FIRST_ROLL;
  character.wantDueAt = Math.max(1, Math.min(thirstAt, hungerAt)) | 0;
  character.wantIsThirst = thirstAt <= hungerAt ? 1 : 0;
}

/** The penalty doubles for each full 12 hours since the first failure. Only later stages read it, so it is set to its last value. */
function weaken(character: Person, failedAt: number, scene: Deprivation): void {
  const { options, rules } = scene;
  const doublings = Math.min(MOST_DOUBLINGS, Math.floor((options.hours - failedAt) / rules.deprivationDoublingHours));
  character.hungerPenalty = Math.max(character.hungerPenalty, rules.deprivationPenalty << doublings);
  if (isContinued(scene)) character.weakenedAt = failedAt;
}

/** Sets a character's hours to count from the start of the next deprivation. */
function carryOver(character: Person, scene: Deprivation): void {
  const { hours } = scene.options;
  if (!isContinued(scene) || isDead(character)) {
    endWant(character);
    return;
  }
  character.wantDueAt -= hours;
  if (character.wantDue > FIRST_ROLL) character.weakenedAt -= hours;
  character.hoursWithoutWater = lacks("water", scene) ? character.hoursWithoutWater + hours : 0;
  character.hoursWithoutFood = lacks("food", scene) ? character.hoursWithoutFood + hours : 0;
}

function endureHour(character: Person, scene: Deprivation): void {
  if (character.wantDue === NOTHING || isDead(character) || !scene.reached(character.wantDueAt)) return;
  const { dice, rules, story } = scene;
  const { wantDue: phase, wantDueAt: now } = character;
  const cause: Cause = character.wantIsThirst ? "thirst" : "hunger";
  const next = (hours: number, nextPhase: number): void => {
    character.wantDue = nextPhase;
    character.wantDueAt = now + hours;
    if (isDead(character)) endWant(character);
  };

  if (phase <= SECOND_ROLL && passes(rules.deprivationDie, rules.deprivationGmDie, 0, scene)) {
    story?.say(`${character.name} holds out against ${cause}.`);
    next(rules.deprivationRetryHours, phase);
  } else if (phase === FIRST_ROLL) {
    weaken(character, now, scene);
    story?.say(
      `${character.name} is weakened by ${cause}: -${rules.deprivationPenalty} on Action and Reaction Rolls, doubling every ${counted(rules.deprivationDoublingHours, "hour")}.`,
    );
    next(rules.deprivationSecondRollHours, SECOND_ROLL);
  } else {
    if (phase === SECOND_ROLL) story?.say(`${character.name} begins to waste away.`);
    else if (phase === LOSING_STAMINA) {
      if (character.sta > 0) waste(character);
      story?.say(`${character.name} is down to ${character.sta} STA.`);
    } else suffer(character, "wastes away", dice.total(rules.deprivationDamage), cause, scene);
    if (character.sta > 0) next(rules.deprivationStaminaHours, LOSING_STAMINA);
    else next(rules.deprivationDamageHours, LOSING_HEALTH);
  }
}

export const DEPRIVATION: Stage<NinjaVsSamurai, Options> = {
  meaning: "Hours without water or food (p. 61).",
  options: OPTIONS,
  clock: "hour",
  narrated: true,

  plan: (scene) =>
    withIllness(scene, {
      begin: [timePasses, { each: setOut }],
      tick: [{ each: endureHour, isSettled: ({ cast }) => cast.every(isDead) }],
      end: [{ key: "carry over", each: carryOver }, ...staminaAfterwards(scene)],
      ticks: scene.options.hours,
      reads: () => ["sta"],
      reports: [...HARM, "diedOf.thirst", "diedOf.hunger", "hoursToDeath"],
      headline: ["dead", "hoursToDeath"],
      topics: [
        "deprivation",
        "hazard",
        ...journeyTopics(scene),
        ...onlyIf(
          scene.table.stages.slice(0, scene.position).some(({ kind }) => kind === "deprivation"),
          "deprivation-again",
        ),
      ],
    }),

  check: ({ options }) =>
    onlyIf(options.without.length === 0, { path: ["without"], message: "name water, food or both" }),
};
