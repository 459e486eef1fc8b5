import type { Person } from "../game.ts";
import { isDown, isStanding } from "../health.ts";
import { FLEEING, NOT_ARRIVED } from "../state.ts";
import { type Fight, isFighting } from "./scene.ts";

/** Standing and not fled, here or still to come: while a side has one such, it has not lost. */
export function contends(character: Person): boolean {
  return (character.out & ~NOT_ARRIVED) === 0;
}

function roundOfArrival({ id }: Person, { options }: Fight): number {
  return options.arrives?.get(id) ?? 1;
}

function isAwaited(character: Person): boolean {
  return character.out === NOT_ARRIVED;
}

export function holdBackWaves(fight: Fight): void {
  for (const character of fight.cast) if (roundOfArrival(character, fight) > 1) character.out |= NOT_ARRIVED;
}

function arrive(character: Person, { story }: Fight): void {
  character.out &= ~NOT_ARRIVED;
  if (isStanding(character)) story?.say(`${character.name} joins the fight.`);
}

/** Reinforcements join at the start of their round, or at once if their side has nobody left standing. */
export function bringInWaves(fight: Fight): void {
  const { cast, rules } = fight;
  for (const character of cast) {
    if (character.out & NOT_ARRIVED && fight.reached(roundOfArrival(character, fight))) arrive(character, fight);
  }
  for (const character of cast) {
    if (!isAwaited(character) || cast.some((ally) => ally.side === character.side && isFighting(ally))) continue;
    const awaited = cast.filter((ally) => ally.side === character.side && isAwaited(ally));
    const next = Math.min(...awaited.map((ally) => roundOfArrival(ally, fight)));
    for (const ally of awaited)
      if (rules.earlyArrival === "all" || roundOfArrival(ally, fight) === next) arrive(ally, fight);
  }
}

/** A typed 1/3 is a hair off, and one in three must still count. */
const ROUNDING = 1e-9;

function isBroken(side: string, share: number, { cast, rules }: Fight): boolean {
  const arrived = cast.filter((fighter) => fighter.side === side && !(fighter.out & NOT_ARRIVED));
  if (arrived.filter(isDown).length < share * arrived.length - ROUNDING) return false;
  return rules.victorsRetreat || cast.some((enemy) => enemy.side !== side && contends(enemy));
}

/** At the end of a round in which enough of a side is down, the rest flee. */
export function retreat(fight: Fight): void {
  const broken = [...(fight.options.retreat ?? [])].filter(([side, share]) => isBroken(side, share, fight));
  for (const fighter of fight.cast) {
    if (!isFighting(fighter) || !broken.some(([side]) => side === fighter.side)) continue;
    fighter.out |= FLEEING;
    fight.story?.say(`${fighter.name} flees.`);
  }
}
