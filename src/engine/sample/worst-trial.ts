import type { Role } from "../api/metric.ts";
import type { Program } from "../compile/program.ts";
import { slotsOf } from "../compile/readings.ts";
import type { Worst } from "../job.ts";

/** What makes a trial bad for a side, weightiest first, and whether more of it is worse. */
const MEASURES: readonly (readonly [Role, 1 | -1])[] = [
  ["dead", 1],
  ["win", -1],
  ["down", 1],
  ["standing", -1],
  ["health", -1],
];

export function compareSeverity(a: readonly number[], b: readonly number[]): number {
  const differs = a.findIndex((value, i) => value !== b[i]);
  return differs < 0 ? 0 : a[differs] - b[differs];
}

export function worseOf(a: Worst | undefined, b: Worst | undefined): Worst | undefined {
  if (!a || !b) return a ?? b;
  return (compareSeverity(a.badness, b.badness) || b.trial - a.trial) > 0 ? a : b;
}

/** Ranks trials by how badly they went for the first side. */
export class TrialRanking {
  private readonly slots: readonly (readonly number[])[];

  constructor({ instances, setup }: Program) {
    const ours = instances.filter(({ stage, info }) => stage < 0 && info.side === setup.sides[0]?.id);
    this.slots = MEASURES.map(([role]) => slotsOf(ours.filter(({ info }) => info.role === role)));
  }

  private measure(which: number, readings: Float64Array): number {
    const slots = this.slots[which];
    let sum = 0;
    for (let i = 0; i < slots.length; i++) sum += readings[slots[i]];
    return sum * MEASURES[which][1] + 0;
  }

  of(readings: Float64Array): number[] {
    return MEASURES.map((_, which) => this.measure(which, readings));
  }

  exceeds(readings: Float64Array, badness: readonly number[]): boolean {
    for (let which = 0; which < badness.length; which++) {
      const measure = this.measure(which, readings);
      if (measure !== badness[which]) return measure > badness[which];
    }
    return false;
  }
}
