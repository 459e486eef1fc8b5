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
  story?.say(`${mover.name} closes the gap from ${gap} to ${gap - stride} yards.`);
}

/** What keeps a fighter from shooting at all, if anything does (pp. 54-59, 66). */
export function hindranceToShot(archer: Person, gap: number, fight: Fight): string | undefined {
  const range = archer.kit.bow?.range;
  if (range === undefined) return "no bow";
  if (archer.sta < fight.rules.shotCost) return "too little STA";
  if (spoilsShots(stormOf(fight))) return "the storm is too strong";
  return gap <= range * (isAsRain(fight) ? fight.rules.rainRange : 1) ? undefined : "the target is out of range";
}
