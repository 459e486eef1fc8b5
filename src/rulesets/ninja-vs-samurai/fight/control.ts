import { because } from "../common-rolls.ts";
import type { Person } from "../game.ts";
import { NONE } from "../state.ts";
import { type Fight, isFighting } from "./scene.ts";
import { declare, stanceOf } from "./techniques.ts";

/** A weapon's reach counts while no standing enemy is armed (pp. 54-59). */
function reachOf(fighter: Person, fight: Fight): number {
  const reach = fighter.sheet.weapon?.reach ?? 0;
  const isArmed = ({ kit }: Person): boolean =>
    kit.blade !== undefined || (kit.bow !== undefined && fight.rules.bowCountsAsArmed);
  return reach === 0 || fight.enemiesOf(fighter).some((enemy) => isFighting(enemy) && isArmed(enemy)) ? 0 : reach;
}

function controlBonus(fighter: Person, fight: Fight): number {
  const { story } = fight;
  const { name, sheet } = fighter;
  let bonus =
    because(story, name, sheet.control, "own bonus") + because(story, name, fighter.carriedDef, "leftover DEF");
  const stance = stanceOf(fighter);
  if (stance !== undefined) bonus += because(story, name, stance.technique.control, stance.name);
  if (sheet.weapon !== undefined) bonus += because(story, name, reachOf(fighter, fight), "reach");
  return bonus;
}

/** Lower goes first, whatever the dice say: sneakers come before everyone, and one who forfeits control comes last. */
function tierOf(fighter: Person, { options, rules, state }: Fight): number {
  const forfeits = stanceOf(fighter)?.technique.forfeitControl ?? false;
  const sneaks = state.surprise === 1 && fighter.side === options.ambush;
  if (!forfeits) return sneaks ? 0 : 2;
  return sneaks && rules.forfeitInAmbush === "last-of-sneakers" ? 1 : 3;
}

/** Between two, only the winner takes a turn. */
function winnerOfDuel(first: Person, second: Person, fight: Fight): Person {
  const { dice, kit, rules, story } = fight;
  if (kit.hasControlTechniques || fight.state.surprise) {
    const lead = tierOf(second, fight) - tierOf(first, fight);
    if (lead !== 0) return lead > 0 ? first : second;
  }
  const bonus = controlBonus(first, fight) - controlBonus(second, fight);
  story?.between(first.name, second.name);
  return dice.beats(rules.controlDie, rules.controlDie, bonus, kit.controlTie) ? first : second;
}

/** Among more, each takes a turn, highest first. */
function orderOfGroup(fight: Fight): Person {
  const { dice, kit, rules, story } = fight;
  const standing = fight.cast.filter(isFighting);
  const bonuses = standing.map((fighter) => controlBonus(fighter, fight));
  const order = dice.order(rules.controlDie, standing, bonuses, kit.controlTie);
  if (fight.state.surprise || (kit.hasControlTechniques && order.some(({ stance }) => stance !== NONE))) {
    order.sort((a, b) => tierOf(a, fight) - tierOf(b, fight));
  }
  if (rules.groupTurns === "everyone") {
    for (let i = 1; i < order.length; i++) order[i - 1].nextUp = order[i].index;
    story?.say(`Turns go in this order: ${order.map(({ name }) => name).join(", ")}.`);
  }
  return order[0];
}

function declareStances(fight: Fight): void {
  for (const fighter of fight.cast) {
    if (fighter.kit.control.length === 0 || !isFighting(fighter)) continue;
    const isArmed = fighter.sheet.weapon !== undefined;
    fighter.stance = declare(fighter.kit.control, fighter, undefined, isArmed, fight)?.place ?? NONE;
  }
}

/** The Control Roll (p. 47). It leaves the first to act in `state.actor`, and the others behind it by `nextUp`. */
export function rollForControl(fight: Fight): void {
  const { cast, state } = fight;
  if (fight.kit.hasControlTechniques) declareStances(fight);
  let first: Person | undefined;
  let second: Person | undefined;
  let standing = 0;
  for (let i = 0; i < cast.length && standing < 3; i++) {
    if (!isFighting(cast[i])) continue;
    if (standing++ === 0) first = cast[i];
    else second = cast[i];
  }
  if (first === undefined || second === undefined) return;
  const winner = standing === 2 ? winnerOfDuel(first, second, fight) : orderOfGroup(fight);
  if (winner.nextUp === NONE) fight.story?.say(`${winner.name} takes control.`);
  state.actor = winner.index;
  state.surprise = 0;
  for (let i = 0; i < cast.length; i++) cast[i].carriedDef = 0;
}
