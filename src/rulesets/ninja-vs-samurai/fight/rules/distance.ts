import type { ValuesOf } from "../../../../engine/api/field.ts";
import { BONUS, onlyIf, section } from "../../../declare.ts";
import { movementOf } from "../../weather.ts";
import type { Fight, Fighter, FightRule } from "../scene.ts";

export const DISTANCE_SETTINGS = section("distance", "p. 44", {
  gap: {
    type: "choice",
    choices: ["shared", "each"],
    default: "shared",
    basis: "assumed",
    meaning:
      "One gap lies between the sides, or each fighter crosses it alone and two are as far apart as their steps leave them.",
  },
  leastStride: { ...BONUS, min: 1, default: 1, unit: "yards", meaning: "The least that one STA of moving closes." },
});
declare module "../../game.ts" {
  interface Rules extends ValuesOf<typeof DISTANCE_SETTINGS> {}
}

// The setting `gap` says which of the two a move adds to.
const STATE = { yardsClosed: 0 };
const SHARED = { sharedYardsClosed: 0 };

export type DistanceState = typeof STATE;
export type SharedGap = typeof SHARED;

/** The yards between two fighters. "Within 5 feet" is 0. */
export function gapBetween(
  one: Fighter<DistanceState>,
  other: Fighter<DistanceState>,
  { options, state }: Fight<object, SharedGap>,
): number {
  return Math.max(0, options.distance - state.sharedYardsClosed - one.yardsClosed - other.yardsClosed);
}

/** Distance (p. 44): one who is not yet at its target spends 1 STA to close the gap by MOV yards. */
export const distance: FightRule<DistanceState, SharedGap> = {
  applies: ({ options }) => options.distance > 0,
  state: STATE,
  sharedState: SHARED,
  reads: () => ["mov"],
  topics: ({ environment }) => ["distance", ...onlyIf(environment.precipitation !== "none", "footing")],

  otherAction(mover, target, fight) {
    const gap = gapBetween(mover, target, fight);
    if (gap === 0) return undefined;
    const { environment, rules, state, story } = fight;
    const stride = Math.min(gap, Math.max(rules.leastStride, movementOf(mover, environment.water.length > 0, fight)));
    if (rules.gap === "shared") state.sharedYardsClosed += stride;
    else mover.yardsClosed += stride;
    state.staSpent++;
    const [who, to] = [mover.name, gap - stride];
    story?.say(`${who} closes the gap from ${gap} to ${to} yards.`, { kind: "move", who, from: gap, to });
    return true;
  },
};
