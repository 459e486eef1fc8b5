import { counted } from "../../../common/text.ts";
import type { ValuesOf } from "../../../engine/api/field.ts";
import type { Scene } from "../../../engine/api/scene.ts";
import type { Progress, Stage } from "../../../engine/api/stage.ts";
import { TICKS } from "../../declare.ts";
import { onlyIf } from "../../only-if.ts";
import type { AnyScene, NinjaVsSamurai, Person } from "../game.ts";
import { missingHea } from "../health.ts";
import { cureIllnesses, isIll, kiLostToIllness, mayArriveIll, sicken } from "../illness.ts";
import { HARM } from "../metrics.ts";
import { heal, scarringTopics } from "../scarring.ts";
import { journeyTopics, restoreStamina } from "../stamina.ts";
import { COLLAPSED, isCollapsed, isDead, isDown, loseStatus } from "../status.ts";
import { bindWounds, timePasses } from "../time-passes.ts";

const HOURS_A_DAY = 24;
const REPORTS = [...HARM, "collapsed", "scars", "hoursToDeath"];
const OPTIONS = { naps: { ...TICKS, max: 1000, default: 1, meaning: "How many naps each character takes." } } as const;
/** `hours` is how long the slowest takes. */
const STATE = { hours: 0, napsTaken: 0 };

type Options = ValuesOf<typeof OPTIONS>;
type Care<O = object> = Scene<NinjaVsSamurai, O, typeof STATE>;

function endHardship(character: Person, { story }: AnyScene): void {
  const lost = character.staLostToWeather + character.staLostToWant;
  if (lost > 0) story?.say(`${character.name} is back to ${character.sta + lost} STA.`);
  if (isCollapsed(character)) story?.say(`${character.name} is over the collapse.`);
  if (character.hungerPenalty > 0) story?.say(`${character.name} eats and drinks, and loses the penalty.`);
  restoreStamina(character);
  loseStatus(character, COLLAPSED);
  character.hungerPenalty = 0;
}

function regainKi(character: Person, { rules }: AnyScene): void {
  if (rules.kiReturns === "with-care") character.ki = character.fullKi - kiLostToIllness(character);
}

/** A comatose character regains DEF HEA a day up to 10, and anyone down then wakes after 1d12 hours (p. 48). */
function comeRound(character: Person, scene: Care): void {
  const { dice, rules, state, story } = scene;
  if (isDead(character)) return;
  bindWounds(character, scene);
  regainKi(character, scene);
  if (rules.restEndsHardship) endHardship(character, scene);
  if (!isDown(character)) return;
  const missing = Math.max(0, Math.min(rules.knockoutAt, character.fullHea) - character.hea);
  const days = Math.ceil(missing / Math.max(rules.leastComaHealing, character.def)) | 0;
  if (days > 0) {
    story?.say(`${character.name} lies in a coma for ${counted(days, "day")}.`);
    heal(character, missing, scene);
  }
  const hours = dice.total(rules.wakingHours);
  story?.say(`${character.name} wakes after ${counted(hours, "hour")}.`);
  state.hours = Math.max(state.hours, days * HOURS_A_DAY + hours);
}

/** One nap a call. */
function nap(character: Person, scene: Care<Options>): Progress {
  const { dice, options, rules, state } = scene;
  if (state.napsTaken < options.naps && !isDead(character) && character.hea < character.fullHea) {
    heal(character, dice.total(rules.napHealing), scene);
    state.napsTaken++;
    return "again";
  }
  state.napsTaken = 0;
}

function lengthOfRest({ options, rules, state }: Care<Options>): number {
  return state.hours + options.naps * rules.napHours;
}

/** No coma is deeper than death, or heals more slowly than `leastComaHealing`. */
function longestRest({ options, rules }: Care<Options>): number {
  const days = Math.ceil(Math.max(0, rules.knockoutAt - rules.deathAt) / rules.leastComaHealing);
  return days * HOURS_A_DAY + rules.wakingHours.max + options.naps * rules.napHours;
}

function sickenAtRest(character: Person, scene: Care<Options>): void {
  if (!scene.reached(lengthOfRest(scene) + 1)) sicken(character, scene);
}

export const REST: Stage<NinjaVsSamurai, Options, typeof STATE> = {
  meaning: "The fallen come round, and naps give HEA back (p. 48).",
  options: OPTIONS,
  state: STATE,
  clock: "hour",
  narrated: true,
  plan(scene) {
    // Dice say how long a rest is. Only an illness needs its hours one by one, and those left over are taken off again.
    const ticks = mayArriveIll(scene) ? longestRest(scene) : 0;
    return {
      begin: [timePasses, { each: comeRound }, { each: nap }],
      tick: onlyIf(ticks, { each: sickenAtRest }),
      ticks,
      isSettled: (now) => !now.cast.some(isIll) || now.reached(lengthOfRest(now)),
      extraTime: (now) => lengthOfRest(now) - ticks,
      reads: () => ["def"],
      reports: REPORTS,
      headline: onlyIf(scene.table.stages.length === 1, "hea"),
      topics: ["rest", ...scarringTopics(scene), ...journeyTopics(scene)],
    };
  },
};

function callDoctor({ dice, rules, state, story }: Care): void {
  const days = dice.total(rules.doctorDays);
  state.hours = days * HOURS_A_DAY;
  story?.say(`The doctor's care takes ${counted(days, "day")}.`);
}

function restore(character: Person, scene: Care): void {
  if (isDead(character)) return;
  bindWounds(character, scene);
  endHardship(character, scene);
  cureIllnesses(character, scene);
  regainKi(character, scene);
  heal(character, missingHea(character), scene);
}

export const DOCTOR: Stage<NinjaVsSamurai, object, typeof STATE> = {
  meaning: "The living are wholly restored (p. 48).",
  state: STATE,
  clock: "hour",
  narrated: true,
  plan: (scene) => ({
    begin: [timePasses, callDoctor, { each: restore }],
    extraTime: ({ state }) => state.hours,
    reads: () => [],
    reports: REPORTS,
    headline: onlyIf(scene.table.stages.length === 1, "hea"),
    topics: ["doctor", ...scarringTopics(scene), ...journeyTopics(scene)],
  }),
};
