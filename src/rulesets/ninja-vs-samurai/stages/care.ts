import { counted } from "../../../common/text.ts";
import type { ValuesOf } from "../../../engine/api/field.ts";
import type { Scene } from "../../../engine/api/scene.ts";
import type { Progress, Stage } from "../../../engine/api/stage.ts";
import { AMOUNT, BONUS, onlyIf, section, TICKS } from "../../declare.ts";
import type { FightRule } from "../fight/scene.ts";
import type { AnyScene, NinjaVsSamurai, Person } from "../game.ts";
import { COLLAPSED, DOWN, hasOtherMaximum, isCollapsed, isDead, isDown, loseStatus, missingHea } from "../health.ts";
import { bindWounds, journeyTopics, restoreStamina, timePasses } from "../journey.ts";
import { HARM } from "../metrics.ts";
import { endWant } from "./deprivation.ts";
import { cureIllnesses, isIll, kiLostToIllness, mayArriveIll, sicken } from "./illness.ts";

// Rest, the doctor (p. 48) and the scars that healing leaves (p. 61).

export const CARE_SETTINGS = {
  ...section("rest", "p. 48", {
    leastComaHealing: {
      ...BONUS,
      min: 1,
      default: 1,
      meaning: "A comatose character regains DEF HEA a day, and at least this many.",
    },
    wakingHours: {
      ...AMOUNT,
      default: "1d12",
      label: "Hours to wake",
      meaning: "How long a knocked-out character takes to wake.",
    },
    napHealing: { ...AMOUNT, default: "1d8*2", label: "Nap", meaning: "The HEA that one nap gives." },
    napHours: {
      ...TICKS,
      max: 1000,
      default: 0,
      basis: "assumed",
      unit: "hours",
      meaning: "How far one nap moves the clock.",
    },
    restEndsHardship: {
      type: "flag",
      default: true,
      basis: "assumed",
      meaning: "Whether rest gives back lost STA, and ends collapse and hunger.",
    },
  }),
  ...section("doctor", "p. 48", {
    doctorDays: {
      ...AMOUNT,
      default: "1d12*2",
      label: "Days of care",
      meaning: "How long a doctor takes, rolled once for all.",
    },
  }),
  ...section("scarring", "p. 61", {
    healthPerScar: {
      ...BONUS,
      min: 1,
      default: 50,
      meaning: "Each full this much HEA lost in fights and then regained costs 1 PhB.",
    },
    healsFirst: {
      type: "choice",
      choices: ["fight-wounds", "other-wounds"],
      default: "fight-wounds",
      basis: "assumed",
      meaning: "Which lost HEA comes back first, when only some of it was lost in fights.",
    },
    startingWounds: {
      type: "choice",
      choices: ["fight-wounds", "other-wounds"],
      default: "fight-wounds",
      basis: "assumed",
      topic: "starting-wounds",
      meaning: "Whether the HEA that a character starts without was lost in a fight, and so scars as it heals.",
    },
  }),
};
declare module "../game.ts" {
  interface Rules extends ValuesOf<typeof CARE_SETTINGS> {}
}

const SCAR_STATE = { hasEnteredFight: 0, heaBeforeFight: 0 };

/** Scars (p. 61) come only from HEA lost in fights, so a fight counts it if any stage can heal. */
export const scarring: FightRule<typeof SCAR_STATE> = {
  applies: ({ cast }) => cast.some(({ kit }) => kit.heals),
  state: SCAR_STATE,

  atStart({ cast }) {
    for (const fighter of cast) {
      fighter.hasEnteredFight = 1;
      fighter.heaBeforeFight = fighter.hea;
    }
  },
  // A fight that is decided before it starts has an end and no start.
  atEnd(fighter) {
    if (fighter.hasEnteredFight === 1) fighter.fightWounds += fighter.heaBeforeFight - fighter.hea;
  },
};

function scarringTopics({ cast }: AnyScene): string[] {
  return [
    "scarring",
    ...onlyIf(
      cast.some(({ sheet }) => hasOtherMaximum(sheet)),
      "starting-wounds",
    ),
  ];
}

/** Gives HEA back, up to its full Health. Each full 50 lost in fights and then regained costs 1 PhB (p. 61). */
function heal(character: Person, amount: number, { rules, story }: AnyScene): void {
  const missing = missingHea(character);
  const gained = Math.min(amount, missing);
  // What was lost above its full Health never comes back.
  character.fightWounds = Math.min(character.fightWounds, missing);
  const otherWounds = rules.healsFirst === "fight-wounds" ? 0 : missing - character.fightWounds;
  const fromFights = Math.max(0, Math.min(character.fightWounds, gained - otherWounds));
  story?.say(`${character.name} regains ${gained} HEA (${character.hea} to ${character.hea + gained}).`);
  character.hea += gained;
  if (character.hea > rules.knockoutAt) loseStatus(character, DOWN);

  character.fightWounds -= fromFights;
  const scars = Math.floor((character.regained + fromFights) / rules.healthPerScar);
  character.regained = (character.regained + fromFights) % rules.healthPerScar;
  if (scars === 0) return;
  character.scars += scars;
  character.phb = Math.max(0, character.phb - scars);
  story?.say(`${character.name} is scarred, and loses ${scars} PhB.`);
}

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
  endWant(character);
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
      tick: onlyIf(ticks, {
        each: sickenAtRest,
        isSettled: (now: Care<Options>) => !now.cast.some(isIll) || now.reached(lengthOfRest(now)),
      }),
      ticks,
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
