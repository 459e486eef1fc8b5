import type { Bounds } from "../../stats/tally.ts";
import type { Character, Game, ResolvedScenario } from "./scene.ts";

/** What a metric means to a report, whatever the game calls it. */
export type Role =
  /** The engine's own, for contests. */
  | "win"
  | "draw"
  | "timeout"
  | "length"
  /** The engine's own, for a stage with an `if`. */
  | "skipped"
  /** A character's chances. */
  | "standing"
  | "down"
  | "everDown"
  | "dead"
  | "collapsed"
  | "everCollapsed"
  | "fled"
  | "causeOfDeath"
  /** A character's mean. */
  | "health"
  /** A side's. */
  | "anyDown"
  | "anyDead"
  | "wiped"
  | "deaths";

/** A family of metrics. The engine takes the readings, one metric for each character or side: `FAMILY.ID`. */
export type Metric<G extends Game = Game> = {
  /** With `{who}` for the name. A chance reads as a clause, "{who} drowns"; the rest as a noun, "{who}'s Health". */
  readonly label: string;
  readonly role?: Role;
  readonly unit?: string;
  /** With the role `causeOfDeath`, the cause in a word. */
  readonly cause?: string;
  /** Reported whether or not a stage lists it under `reports`. */
  readonly always?: boolean;
  /** Reported only if a formula, an expectation or a target names it. Rules see that in `scene.table.requested`, and need keep no state otherwise. */
  readonly onRequest?: boolean;
} & (
  | {
      /** `chance` is for each character. For each side: that it holds for `any`, for `all`, or a `count` of whom. */
      readonly type: "chance" | "any" | "all" | "count";
      of(character: Character<G>): boolean;
    }
  | {
      /** For each side: `base`, plus its characters' numbers. */
      readonly type: "total";
      readonly base: number;
      of(character: Character<G>): number;
    }
  | {
      /** A whole number for each character. A `sum` only grows, and a stage reports its own part of it. */
      readonly type: "mean" | "sum";
      of(character: Character<G>): number;
      /** Of a `sum` that grows by at most 1 in a stage: each stage reports that as a chance, and the total is left out. */
      readonly isChanceOfStage?: boolean;
      /** The least and the most that it can be, so that its interval allows for a trial too rare to have been seen. */
      bounds?(sheet: G["sheet"], scenario: ResolvedScenario<G>): Bounds;
    }
  | {
      /** The reading of `clock` when this first holds. */
      readonly type: "time";
      readonly clock: string;
      of(character: Character<G>): boolean;
    }
  | {
      /** One whole number for the trial, which is `scale` times the figure. */
      readonly type: "world";
      readonly scale?: number;
      of(world: G["world"]): number;
    }
);

/** One metric of one scenario, as results describe it. */
export interface MetricInfo {
  /** Such as `down.kanuki` or `ford/drowned.kanuki`. */
  readonly id: string;
  /** Such as `down` or `diedOf.storm`. */
  readonly family: string;
  readonly kind: "chance" | "mean" | "time";
  /** With the name filled in, and without the stage. */
  readonly label: string;
  readonly unit?: string;
  readonly role?: Role;
  readonly cause?: string;
  /** The character's id, if it is about one. */
  readonly character?: string;
  /** The side's id: the character's, or the one that it is about. */
  readonly side?: string;
  /** The stage's id, if it is about one stage. */
  readonly stage?: string;
  /** One of the few that answer the scenario's question best. */
  readonly headline?: true;
  /** Of a metric that the scenario adds. */
  readonly formula?: string;
}

export function kindOf(metric: Metric): MetricInfo["kind"] {
  const { type } = metric;
  if (type === "sum" && metric.isChanceOfStage) return "chance";
  if (type === "time") return "time";
  return type === "chance" || type === "any" || type === "all" ? "chance" : "mean";
}

export function unitOf(metric: Metric): string | undefined {
  return metric.unit ?? (metric.type === "time" ? `${metric.clock}s` : undefined);
}

export function isOfSide({ type }: Metric): boolean {
  return type === "any" || type === "all" || type === "count" || type === "total";
}
