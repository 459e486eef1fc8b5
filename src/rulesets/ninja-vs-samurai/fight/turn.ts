import type { Person } from "../game.ts";
import { isDead, isDown } from "../health.ts";
import { NONE } from "../state.ts";
import { attack } from "./attack.ts";
import { canShoot, closeIn, gapBetween } from "./distance.ts";
import { type Fight, isFighting } from "./scene.ts";

type Means = "shoot" | "fight" | "give-up";

function meansOfArcher(archer: Person, target: Person, fight: Fight): Means {
  const { rules, state } = fight;
  if (!canShoot(archer, gapBetween(archer, target, fight), fight))
    return rules.unableToShoot === "unarmed" ? "fight" : "give-up";
  if (archer.sta - state.staSpent >= rules.shotCost) return "shoot";
  return rules.tooTiredToShoot === "unarmed" ? "fight" : "give-up";
}

/** One action of a turn (p. 47): a move, or an attack. Says whether the turn goes on. */
export function act(fighter: Person, fight: Fight): boolean {
  const { options, rules, state } = fight;
  if (state.staSpent >= fighter.sta) return false;
  const target = state.felled === NONE ? fight.procedures.pickTarget(fighter, fight) : fight.everyone[state.felled];
  if (target === undefined) return false;

  const means = fighter.kit.bow === undefined ? "fight" : meansOfArcher(fighter, target, fight);
  if (means === "give-up") return false;
  if (means === "fight" && options.distance > 0 && gapBetween(fighter, target, fight) > 0) {
    closeIn(fighter, target, fight);
    return true;
  }

  const shoots = means === "shoot";
  const hit = attack(fighter, target, shoots ? fighter.kit.bow : fighter.kit.blade, shoots ? rules.shotCost : 1, fight);
  if (!hit && (state.hasAttacked === 0 || rules.turnEndsOn === "any-miss")) return false;
  state.hasAttacked = 1;
  if (options.finishOff === fighter.side) state.felled = isDown(target) && !isDead(target) ? target.index : NONE;
  return state.staSpent < fighter.sta;
}

/** One felled by now takes no turn, nor does one who is paralysed. */
export function takesTurn(fighter: Person): boolean {
  return isFighting(fighter) && fighter.paralysedFor === 0;
}

export function startTurn(fighter: Person, fight: Fight): void {
  if (fight.rules.defensePool === "shared") return;
  for (const enemy of fight.enemiesOf(fighter)) enemy.defSpent = 0;
}

export function endTurn(fighter: Person, fight: Fight): void {
  const { state } = fight;
  if (fight.story !== undefined && isFighting(fighter) && state.staSpent < fighter.sta) {
    fight.story.say(`${fighter.name}'s turn ends with ${fighter.sta - state.staSpent} STA unused.`);
  }
  if (fight.kit.hasHolds) for (const enemy of fight.enemiesOf(fighter)) enemy.held = 0;
  state.staSpent = 0;
  state.hasAttacked = 0;
  state.felled = NONE;
  state.actor = fighter.nextUp;
  fighter.nextUp = NONE;
}
