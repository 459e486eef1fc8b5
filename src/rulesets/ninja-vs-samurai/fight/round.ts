import type { Progress } from "../../../engine/stage.ts";
import { runDown, runDownConditions } from "../conditions.ts";
import type { Person } from "../game.ts";
import { NONE } from "../state.ts";
import { rollForControl } from "./control.ts";
import { defLeft, type Fight, isFighting } from "./scene.ts";
import { act, endTurn, startTurn, takesTurn } from "./turn.ts";

function runDownTimers(fighter: Person, fight: Fight): void {
  fighter.stance = NONE;
  if (fighter.locks.length > 0 && fight.rules.rechargeUnit === "round") fighter.locks = runDown(fighter.locks);
  if (fighter.inflicted !== 0) runDownConditions(fighter, fight);
  if (fighter.paralysedFor > 0) fighter.paralysedFor--;
}

/** Leftover DEF is carried, DEF refills, and timers run down. Bleeding and the storm read none of these. */
function endTurns(fight: Fight): void {
  const { cast, story } = fight;
  for (let i = 0; i < cast.length; i++) {
    const fighter = cast[i];
    if (fighter.earnsLeftover === 1 && isFighting(fighter)) {
      fighter.carriedDef = defLeft(fighter);
      if (fighter.carriedDef > 0)
        story?.say(`${fighter.name} carries ${fighter.carriedDef} DEF into the next Control Roll.`);
    }
    fighter.earnsLeftover = 0;
    fighter.defSpent = 0;
    if (fight.kit.hasTechniques) runDownTimers(fighter, fight);
  }
}

/** The Control Roll and the turns of a round (p. 47). The exact solver may pause it before any action. */
export function playTurns(fight: Fight): Progress {
  const { dice, everyone, state, stepwise } = fight;
  if (state.actor === NONE) {
    rollForControl(fight);
    if (stepwise && state.actor !== NONE) return "again";
  }
  while (state.actor !== NONE) {
    const fighter = everyone[state.actor];
    if (takesTurn(fighter)) {
      dice.rollFor(fighter);
      if (state.staSpent === 0) startTurn(fighter, fight);
      while (act(fighter, fight)) if (stepwise) return "again";
    }
    endTurn(fighter, fight);
    if (stepwise && state.actor !== NONE) return "again";
  }
  endTurns(fight);
}
