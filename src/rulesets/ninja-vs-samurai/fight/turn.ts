import type { Person } from "../game.ts";
import { isDead, isDown } from "../health.ts";
import { NONE } from "../state.ts";
import { attack } from "./attack.ts";
import { closeIn, gapBetween, hindranceToShot } from "./distance.ts";
import { type Fight, isFighting, isFinishingOff, isParalysed } from "./scene.ts";
import { FINISHING_OFF, HOLDS, RANGE } from "./uses.ts";

type Means = "shoot" | "strike" | "move" | "give-up";

function meansOf(fighter: Person, target: Person, fight: Fight): Means {
  const { rules, state } = fight;
  const gap = gapBetween(fighter, target, fight);
  if (fighter.kit.bow !== undefined) {
    const hindrance = hindranceToShot(fighter, gap, fight);
    const isAble = hindrance === undefined;
    if (!isAble && state.staSpent === 0) fight.story?.say(`${fighter.name} cannot shoot: ${hindrance}.`);
    if (isAble && fighter.sta - state.staSpent >= rules.shotCost) return "shoot";
    if ((isAble ? rules.tooTiredToShoot : rules.unableToShoot) === "ends-turn") return "give-up";
  }
  return gap > 0 ? "move" : "strike";
}

function actAtRange(fighter: Person, target: Person, fight: Fight): boolean {
  const means = meansOf(fighter, target, fight);
  if (means === "shoot") return attack(fighter, target, fighter.kit.bow, fight.rules.shotCost, fight);
  if (means === "strike") return attack(fighter, target, fighter.kit.blade, 1, fight);
  if (means === "move") closeIn(fighter, target, fight);
  return means === "move";
}

/** Before they pick a new target, a side that finishes off spends its STA on a foe just felled, until it is dead (p. 48). */
function markFelled(fighter: Person, target: Person, { options, state }: Fight): void {
  if (options.finishOff === fighter.side) state.felled = isDown(target) && !isDead(target) ? target.index : NONE;
}

/** Part of a turn (p. 47): a move, or attacks on one target. Says whether the turn goes on. */
export function act(fighter: Person, fight: Fight): boolean {
  const { state } = fight;
  const { uses } = fight.kit;
  const target = isFinishingOff(fight) ? fight.everyone[state.felled] : fight.procedures.pickTarget(fighter, fight);
  if (target === undefined) return false;
  const goesOn =
    uses & RANGE ? actAtRange(fighter, target, fight) : attack(fighter, target, fighter.kit.blade, 1, fight);
  if (uses & FINISHING_OFF) markFelled(fighter, target, fight);
  return goesOn && state.staSpent < fighter.sta;
}

/** One felled by now takes no turn, nor does one who is paralysed. */
export function takesTurn(fighter: Person, fight: Fight): boolean {
  return isFighting(fighter) && !isParalysed(fighter, fight) && fighter.sta > 0;
}

export function refillDefense(attacker: Person, fight: Fight): void {
  if (fight.state.staSpent === 0) for (const enemy of fight.enemiesOf(attacker)) enemy.defSpent = 0;
}

function tellUnused(fighter: Person, { state, story }: Fight): void {
  const unused = fighter.sta - state.staSpent;
  if (!isFighting(fighter)) return;
  if (fighter.paralysedFor > 0) story?.say(`${fighter.name} is paralysed, and has no turn.`);
  else if (unused > 0) story?.say(`${fighter.name}'s turn ends with ${unused} STA unused.`);
}

function letGo(fighter: Person, fight: Fight): void {
  for (const enemy of fight.enemiesOf(fighter)) enemy.held = 0;
}

export function endTurn(fighter: Person, fight: Fight): void {
  const { state } = fight;
  if (fight.story !== undefined) tellUnused(fighter, fight);
  if (fight.kit.uses & HOLDS) letGo(fighter, fight);
  state.staSpent = 0;
  state.hasAttacked = 0;
  state.felled = NONE;
  state.actor = fighter.nextUp;
  fighter.nextUp = NONE;
}
