import { because } from "../common-rolls.ts";
import type { Person } from "../game.ts";
import { NONE } from "../state.ts";
import { type Fight, isFighting } from "./scene.ts";
import { declare, stanceOf } from "./techniques.ts";
import { CONTROL_MODIFIERS, CONTROL_TECHNIQUES } from "./uses.ts";

/** A weapon's reach counts while no standing enemy is armed (pp. 54-59). */
function reachOf(fighter: Person, fight: Fight): number {
  const reach = fighter.sheet.weapon?.reach ?? 0;
  const enemies = fight.enemiesOf(fighter);
  for (let i = 0; reach !== 0 && i < enemies.length; i++) {
    const { blade, bow } = enemies[i].kit;
    if (isFighting(enemies[i]) && (blade !== undefined || (bow !== undefined && fight.rules.bowCountsAsArmed)))
      return 0;
  }
  return reach;
}

function otherBonuses(fighter: Person, fight: Fight): number {
  const { story } = fight;
  const { name, sheet } = fighter;
  const stance = stanceOf(fighter);
  let bonus = because(story, name, sheet.control, "own bonus");
  if (stance !== undefined) bonus += because(story, name, stance.technique.control, stance.name);
  if (sheet.weapon !== undefined) bonus += because(story, name, reachOf(fighter, fight), "reach");
  return bonus;
}

/** Its bonuses to the Control Roll. Carried DEF is then gone. */
function takeBonus(fighter: Person, fight: Fight): number {
  const carried = because(fight.story, fighter.name, fighter.carriedDef, "leftover DEF");
  fighter.carriedDef = 0;
  return fight.kit.uses & CONTROL_MODIFIERS ? carried + otherBonuses(fighter, fight) : carried;
}

/** Lower goes first, whatever the dice say: sneakers come before everyone, and one who forfeits control comes last. */
function tierOf(fighter: Person, { options, rules, state }: Fight): number {
  const forfeits = stanceOf(fighter)?.technique.forfeitControl ?? false;
  const sneaks = state.surprise === 1 && fighter.side === options.ambush;
  if (!forfeits) return sneaks ? 0 : 2;
  return sneaks && rules.forfeitInAmbush === "last-of-sneakers" ? 1 : 3;
}

/** Who comes first with no roll, if one of the two does. Carried DEF is gone all the same. */
function winnerUnrolled(first: Person, second: Person, fight: Fight): Person | undefined {
  const lead = tierOf(second, fight) - tierOf(first, fight);
  if (lead === 0) return undefined;
  first.carriedDef = 0;
  second.carriedDef = 0;
  return lead > 0 ? first : second;
}

/** Between two, only the winner takes a turn. */
function winnerOfDuel(first: Person, second: Person, fight: Fight): Person {
  const { kit, story } = fight;
  if (kit.uses & CONTROL_TECHNIQUES || fight.state.surprise === 1) {
    const winner = winnerUnrolled(first, second, fight);
    if (winner !== undefined) return winner;
  }
  const bonus = takeBonus(first, fight) - takeBonus(second, fight);
  if (story !== undefined) story.between(first.name, second.name);
  return fight.dice.wins(kit.controlRoll, bonus) ? first : second;
}

/** Among more, each takes a turn, highest first. */
function orderOfGroup(fight: Fight): Person {
  const { cast, dice, kit, rules, story } = fight;
  const standing: Person[] = [];
  const bonuses: number[] = [];
  let hasTiers = fight.state.surprise === 1;
  for (const fighter of cast) {
    if (!isFighting(fighter)) continue;
    standing.push(fighter);
    bonuses.push(takeBonus(fighter, fight));
    hasTiers ||= fighter.stance !== NONE;
  }
  const rolled = dice.order(rules.controlDie, standing, bonuses, kit.controlTie);
  const order = hasTiers ? byTier(rolled, fight) : rolled;
  if (rules.groupTurns === "everyone") {
    for (let i = 1; i < order.length; i++) order[i - 1].nextUp = order[i].index;
    story?.say(
      `${fight.state.surprise ? "The sneakers come first. " : ""}Turns go in this order: ${order.map(({ name }) => name).join(", ")}.`,
    );
  }
  return order[0];
}

function byTier(rolled: readonly Person[], fight: Fight): Person[] {
  const tiers = rolled.map((fighter) => tierOf(fighter, fight));
  const order: Person[] = [];
  for (let tier = 0; order.length < rolled.length; tier++) {
    for (let i = 0; i < rolled.length; i++) if (tiers[i] === tier) order.push(rolled[i]);
  }
  return order;
}

function firstToAct(fight: Fight): Person {
  const { cast } = fight;
  let first = 0;
  let second = 0;
  let standing = 0;
  for (let i = 0; i < cast.length && standing < 3; i++) {
    if (!isFighting(cast[i])) continue;
    if (standing++ === 0) first = i;
    else second = i;
  }
  return standing === 2 ? winnerOfDuel(cast[first], cast[second], fight) : orderOfGroup(fight);
}

function declareStances(fight: Fight): void {
  for (const fighter of fight.cast) {
    if (fighter.kit.control.length === 0 || !isFighting(fighter)) continue;
    const isArmed = fighter.sheet.weapon !== undefined;
    fighter.stance = declare(fighter.kit.control, fighter, undefined, isArmed, fight)?.place ?? NONE;
  }
}

function tellControl(winner: Person, { options, state, story }: Fight): void {
  const bySurprise = state.surprise === 1 && winner.side === options.ambush;
  if (winner.nextUp === NONE) story?.say(`${winner.name} takes control${bySurprise ? " by surprise" : ""}.`);
}

/** The Control Roll (p. 47). It leaves the first to act in `state.actor`, and the others behind it by `nextUp`. */
export function rollForControl(fight: Fight): void {
  const { kit, state } = fight;
  if (kit.uses & CONTROL_TECHNIQUES) declareStances(fight);
  const winner = kit.duellists ? winnerOfDuel(kit.duellists.first, kit.duellists.second, fight) : firstToAct(fight);
  if (fight.story !== undefined) tellControl(winner, fight);
  state.actor = winner.index;
  state.surprise = 0;
}
