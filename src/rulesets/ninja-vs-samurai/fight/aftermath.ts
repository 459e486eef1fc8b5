import type { Person } from "../game.ts";
import { isCollapsed, isDead, isDown, kill } from "../health.ts";
import { EMPTY, FLEEING, NOT_ARRIVED } from "../state.ts";
import { leaveWater } from "../water.ts";
import type { Fight } from "./scene.ts";

/** If the side that finishes off wins, all its fallen foes die (p. 48). Those who fled are not there. */
function isFinishedOff(character: Person, { options, rules, winner }: Fight): boolean {
  if (winner === undefined || winner !== options.finishOff || character.side === winner) return false;
  if (isDead(character) || character.out & FLEEING) return false;
  return isDown(character) || (isCollapsed(character) && rules.finishOffCollapsed);
}

/** When a fight ends, so do carried DEF, technique locks and inflicted conditions. Bleeding goes on. */
export function endFight(fight: Fight): void {
  const { cast } = fight;
  for (let i = 0; i < cast.length; i++) {
    const character = cast[i];
    if (isFinishedOff(character, fight)) {
      fight.story?.say(`${character.name} is finished off.`);
      kill(character, "blows", fight);
    }
    character.fled = character.out & FLEEING ? 1 : 0;
    character.out &= ~(FLEEING | NOT_ARRIVED);
    character.carriedDef = 0;
    character.locks = EMPTY;
    character.conditionTimers = EMPTY;
    character.inflicted = 0;
    character.paralysedFor = 0;
    character.yardsClosed = 0;
    leaveWater(character);
  }
}
