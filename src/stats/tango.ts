import type { Interval } from "./figure.ts";
import { Z95 } from "./wilson.ts";

/** The variance of `up - down` if the true difference were `difference`, at the likeliest chance of a trial going down. */
function varianceAt(difference: number, up: number, down: number, trials: number): number {
  const b = -up - down + (2 * trials - up + down) * difference;
  const c = -down * difference * (1 - difference);
  const goesDown = (Math.sqrt(Math.max(0, b * b - 8 * trials * c)) - b) / (4 * trials);
  return trials * (2 * goesDown + difference * (1 - difference));
}

/**
 * Tango's score interval for the difference of two chances seen in the same trials, of which `up` changed from no to
 * yes and `down` from yes to no. It is to pairs what Wilson's is to one share, and has width when no trial differs.
 */
export function tango(up: number, down: number, trials: number): Interval {
  const estimate = (up - down) / trials;
  const limitTowards = (end: number): number => {
    let [inside, outside] = [estimate, end];
    for (let step = 0; step < 100; step++) {
      const middle = (inside + outside) / 2;
      const gap = up - down - trials * middle;
      if (gap * gap <= Z95 * Z95 * varianceAt(middle, up, down, trials)) inside = middle;
      else outside = middle;
    }
    return inside;
  };
  return { estimate, low: limitTowards(-1), high: limitTowards(1) };
}
