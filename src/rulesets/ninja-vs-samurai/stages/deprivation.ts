import { counted } from "../../../common/text.ts";
import type { ValuesOf } from "../../../engine/api/field.ts";
import type { Character, Scene, WithState } from "../../../engine/api/scene.ts";
import type { Stage } from "../../../engine/api/stage.ts";
import { TICKS } from "../../declare.ts";
import { onlyIf } from "../../only-if.ts";
import { passes } from "../common-rolls.ts";
import type { Cause, NinjaVsSamurai } from "../game.ts";
import { suffer } from "../health.ts";
import { withIllness } from "../illness.ts";
import { HARM } from "../metrics.ts";
import { journeyTopics, staminaAfterwards, waste } from "../stamina.ts";
import { isDead } from "../status.ts";
import { timePasses } from "../time-passes.ts";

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

/** What is next to happen to a character, at which hour, and whether thirst is the cause. */
const CHARACTER_STATE = { wantDue: NOTHING, wantDueAt: 0, wantIsThirst: 0 };

type InWant = WithState<NinjaVsSamurai, typeof CHARACTER_STATE>;
type Sufferer = Character<InWant>;
type Deprivation = Scene<InWant, Options>;

/** A penalty of a million already beats any die, and more would not fit the state. */
const MOST_DOUBLINGS = 20;

/** It begins at hour 96 + present STA without water, hour 168 without food, the earlier with both (p. 61). */
function setOut(character: Sufferer, { options: { without }, rules }: Deprivation): void {
  const thirstAt = without.some((need) => need !== "food") ? rules.thirstHours + character.sta : Infinity;
  const hungerAt = without.some((need) => need !== "water") ? rules.hungerHours : Infinity;
  if (isDead(character)) return;
  character.wantDue = FIRST_ROLL;
  character.wantDueAt = Math.min(thirstAt, hungerAt) | 0;
  character.wantIsThirst = thirstAt <= hungerAt ? 1 : 0;
}

/** The penalty doubles for each full 12 hours since the first failure. Only later stages read it, so it is set to its last value. */
function weaken(character: Sufferer, now: number, cause: Cause, { options, rules, story }: Deprivation): void {
  const doublings = Math.min(MOST_DOUBLINGS, Math.floor((options.hours - now) / rules.deprivationDoublingHours));
  character.hungerPenalty = Math.max(character.hungerPenalty, rules.deprivationPenalty << doublings);
  story?.say(
    `${character.name} is weakened by ${cause}: -${rules.deprivationPenalty} on Action and Reaction Rolls, doubling every ${counted(rules.deprivationDoublingHours, "hour")}.`,
  );
}

function endureHour(character: Sufferer, scene: Deprivation): void {
  if (character.wantDue === NOTHING || !scene.reached(character.wantDueAt)) return;
  const { dice, rules, story } = scene;
  const { wantDue: phase, wantDueAt: now } = character;
  const cause: Cause = character.wantIsThirst ? "thirst" : "hunger";
  const next = (hours: number, nextPhase: number): void => {
    character.wantDue = nextPhase;
    character.wantDueAt = now + hours;
    if (isDead(character)) Object.assign(character, CHARACTER_STATE);
  };

  if (phase <= SECOND_ROLL && passes(rules.deprivationDie, rules.deprivationGmDie, 0, scene)) {
    story?.say(`${character.name} holds out against ${cause}.`);
    next(rules.deprivationRetryHours, phase);
  } else if (phase === FIRST_ROLL) {
    weaken(character, now, cause, scene);
    next(rules.deprivationSecondRollHours, SECOND_ROLL);
  } else {
    if (phase === SECOND_ROLL) story?.say(`${character.name} begins to waste away.`);
    else if (phase === LOSING_STAMINA) {
      waste(character);
      story?.say(`${character.name} is down to ${character.sta} STA.`);
    } else suffer(character, "wastes away", dice.total(rules.deprivationDamage), cause, scene);
    if (character.sta > 0) next(rules.deprivationStaminaHours, LOSING_STAMINA);
    else next(rules.deprivationDamageHours, LOSING_HEALTH);
  }
}

export const DEPRIVATION: Stage<InWant, Options> = {
  meaning: "Hours without water or food (p. 61).",
  options: OPTIONS,
  characterState: CHARACTER_STATE,
  clock: "hour",
  narrated: true,

  plan: (scene) =>
    withIllness(scene, {
      begin: [timePasses, { each: setOut }],
      tick: [{ each: endureHour }],
      end: staminaAfterwards(scene),
      ticks: scene.options.hours,
      isSettled: ({ cast }) => cast.every(isDead),
      reads: () => ["sta"],
      reports: [...HARM, "diedOf.thirst", "diedOf.hunger", "hoursToDeath"],
      headline: ["dead", "hoursToDeath"],
      topics: ["deprivation", "hazard", ...journeyTopics(scene)],
    }),

  check: ({ options }) =>
    onlyIf(options.without.length === 0, { path: ["without"], message: "name water, food or both" }),
};
