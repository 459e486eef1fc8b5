import type { Person } from "../game.ts";
import { isAsRain, movementOf } from "../weather/precipitation.ts";
import { spoilsShots, stormOf } from "../weather/storm.ts";
import type { Fight } from "./scene.ts";

/** The yards between two fighters (p. 44). "Within 5 feet" is 0. */
export function gapBetween(one: Person, other: Person, { options, state }: Fight): number {
  return Math.max(0, options.distance - state.yardsClosed - one.yardsClosed - other.yardsClosed);
}

/** One STA closes the gap by MOV yards. */
export function closeIn(mover: Person, target: Person, fight: Fight): void {
  const { environment, rules, state, story } = fight;
  const gap = gapBetween(mover, target, fight);
  const stride = Math.min(gap, Math.max(rules.leastStride, movementOf(mover, environment.water.length > 0, fight)));
  if (rules.gap === "shared") state.yardsClosed += stride;
  else mover.yardsClosed += stride;
  state.staSpent++;
  story?.say(`${mover.name} closes the gap from ${gap} yards to ${gap - stride}.`);
}

/** Whether range, weather and STA let an archer shoot at all (pp. 54-59, 66). */
export function canShoot(archer: Person, gap: number, fight: Fight): boolean {
  const range = archer.kit.bow?.range;
  if (range === undefined || archer.sta < fight.rules.shotCost || spoilsShots(stormOf(fight))) return false;
  return gap <= range * (isAsRain(fight) ? fight.rules.rainRange : 1);
}
