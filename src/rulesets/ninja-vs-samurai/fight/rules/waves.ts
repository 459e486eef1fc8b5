import type { ValuesOf } from "../../../../engine/api/field.ts";
import { section } from "../../../declare.ts";
import type { AnyScene, Person } from "../../game.ts";
import {
  contends,
  FLEEING,
  gainStatus,
  hasStatus,
  isDown,
  isFighting,
  isStanding,
  loseStatus,
  NOT_ARRIVED,
} from "../../health.ts";
import type { Fight, Fighter, FightRule } from "../scene.ts";

// Reinforcements and retreat.

export const WAVE_SETTINGS = section("waves", "Kushihara module", {
  earlyArrival: {
    type: "choice",
    choices: ["all", "next-wave"],
    default: "all",
    basis: "assumed",
    meaning:
      "Who joins early when their side has nobody left standing: all who are still to come, or only the next wave. Waves and retreat are themselves assumed.",
  },
  victorsRetreat: {
    type: "flag",
    default: false,
    basis: "assumed",
    meaning: "Whether a side still flees at the end of a round in which it felled its last enemy.",
  },
});
declare module "../../game.ts" {
  interface Rules extends ValuesOf<typeof WAVE_SETTINGS> {}
}

function roundOfArrival({ id }: Fighter, { options }: Fight): number {
  return options.arrives?.get(id) ?? 1;
}

function isAwaited(fighter: Fighter): boolean {
  return hasStatus(fighter, NOT_ARRIVED) && contends(fighter);
}

function arrive(fighter: Fighter, { story }: Fight): void {
  loseStatus(fighter, NOT_ARRIVED);
  if (isStanding(fighter)) story?.say(`${fighter.name} joins the fight.`, { kind: "arrival", who: fighter.name });
}

/** A side with nobody standing does not wait for its reinforcements. */
function arriveEarly(fight: Fight): void {
  const { cast, rules } = fight;
  for (const fighter of cast) {
    if (!isAwaited(fighter) || cast.some((ally) => ally.side === fighter.side && isFighting(ally))) continue;
    const awaited = cast.filter((ally) => ally.side === fighter.side && isAwaited(ally));
    const next = Math.min(...awaited.map((ally) => roundOfArrival(ally, fight)));
    for (const ally of awaited)
      if (rules.earlyArrival === "all" || roundOfArrival(ally, fight) === next) arrive(ally, fight);
  }
}

/** Waves (assumed, after the Kushihara module): reinforcements join at the start of their round. */
export const waves: FightRule = {
  applies: ({ options }) => (options.arrives?.size ?? 0) > 0,
  topics: () => ["waves"],

  atStart(fight) {
    for (const fighter of fight.cast) if (roundOfArrival(fighter, fight) > 1) gainStatus(fighter, NOT_ARRIVED);
    // Whoever will fight in round 1 is there for an ambush.
    arriveEarly(fight);
  },
  startOfRound(fight) {
    for (const fighter of fight.cast)
      if (hasStatus(fighter, NOT_ARRIVED) && fight.reached(roundOfArrival(fighter, fight))) arrive(fighter, fight);
    arriveEarly(fight);
  },
  atEnd: (fighter) => loseStatus(fighter, NOT_ARRIVED),
};

/** A typed 1/3 is a hair off, and one in three must still count. */
const ROUNDING = 1e-9;

/** Takes a character out of the fight unharmed, if it is still fighting. */
export function flee(character: Person, { state, story }: AnyScene): void {
  if (!("actor" in state)) throw new RangeError("a character can flee only from a fight");
  if (!isFighting(character)) return;
  gainStatus(character, FLEEING);
  story?.say(`${character.name} flees.`, { kind: "flight", who: character.name });
}

/** Whoever fled, for whatever reason, counts as `fled` and is back for the next stage. */
export const fleeing: FightRule = {
  atEnd(fighter) {
    fighter.fled = hasStatus(fighter, FLEEING) ? 1 : 0;
    loseStatus(fighter, FLEEING);
  },
};

function isBroken(side: string, share: number, { cast, rules }: Fight): boolean {
  let arrived = 0;
  let down = 0;
  let hasEnemy = false;
  for (const fighter of cast) {
    if (fighter.side !== side) hasEnemy ||= contends(fighter);
    else if (!hasStatus(fighter, NOT_ARRIVED)) {
      arrived++;
      if (isDown(fighter)) down++;
    }
  }
  return down >= share * arrived - ROUNDING && (hasEnemy || rules.victorsRetreat);
}

/** Retreat (assumed, after the Kushihara module): at the end of a round in which enough of a side is down, the rest flee. */
export const retreat: FightRule = {
  applies: ({ options }) => (options.retreat?.size ?? 0) > 0,
  topics: () => ["waves"],

  endOfRound(fight) {
    // All sides are judged before any flees, so that their order makes no difference.
    const broken: string[] = [];
    for (const [side, share] of fight.options.retreat ?? []) if (isBroken(side, share, fight)) broken.push(side);
    if (broken.length === 0) return;
    for (const fighter of fight.cast)
      if (isFighting(fighter) && broken.includes(fighter.side)) fight.procedures.flee(fighter, fight);
  },
};
