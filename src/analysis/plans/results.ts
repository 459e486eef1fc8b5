import type { PlainRecord } from "../../common/plain.ts";
import type { Figure } from "../../stats/figure.ts";
import type { Contrast, Difference } from "../measure/contrast.ts";
import type { Analysis, CellResult } from "../results.ts";
import type { Goal, ValueGoal } from "../search/goals.ts";

/** What something adds to the target's metric: with it, minus without it, on the same dice. */
export interface Worth extends Difference, Pick<Contrast, "method" | "trials"> {}

/** One line of a plan. */
export interface PlanLine {
  /** The tactic that it changes. Several lines may change one list. */
  readonly path: string;
  readonly who: string;
  /** "attack Ronin first" */
  readonly words: string;
  /** Given the rest of the plan. */
  readonly worth?: Worth;
  /** What it adds to each other metric that has a bound. */
  readonly bounded?: { readonly [id: string]: Worth };
}

/** A plan's gain under another reading of a rule. */
export interface OtherReading {
  readonly path: string;
  readonly value: PlainRecord[string];
  /** "leftoverDefense = never" */
  readonly change: string;
  /** `leans`: a third or more of the gain is clearly lost. `holds`: clearly less is. */
  readonly verdict: "leans" | "holds" | "undecided";
  readonly written: Figure;
  readonly best: Figure;
  readonly gain: Figure;
  readonly trials: number;
}

/** The best plan found for one side. With no lines, nothing clearly beat what is written. */
export interface SidePlan {
  readonly side: string;
  readonly target: Goal;
  readonly bounds: readonly ValueGoal[];
  /** What the side has to decide: "whom the party attacks first". */
  readonly choices: readonly string[];
  /** Paths and values, as `--set` takes them. */
  readonly params: PlainRecord;
  /** The other sides' plans that it was the answer to. Its figures are against those. */
  readonly against: PlainRecord;
  readonly lines: readonly PlanLine[];
  readonly gain?: Worth;
  readonly readings: readonly OtherReading[];
}

/** A side's change of plan, in answer to the others. */
export interface Turn {
  readonly side: string;
  readonly params: PlainRecord;
  readonly lines: readonly Pick<PlanLine, "who" | "words">[];
}

/** The figures when these sides follow their plans, and the rest play as written. */
export interface PlanCell extends CellResult {
  readonly planned: readonly string[];
}

/** `settled`: no side found a better answer. `circle`: the plans came round again. `unsettled`: the turns ran out. */
export type Ending = "settled" | "circle" | "unsettled";

/** The side's perfect play against the others as written, or why there is none to quote. */
export type Ceiling = Pick<CellResult, "metrics"> | { readonly reason: string };

/** What `tactics` gives. Sampled figures are from trials that had no part in the search. */
export interface Tactics extends Analysis<"tactics"> {
  /** The featured cell's values of the swept paths. */
  readonly held: PlainRecord;
  /** The sides that the scenario has play perfectly. Here they follow written tactics. */
  readonly notPerfect?: readonly string[];
  readonly written: CellResult;
  /** With every plan followed. */
  readonly best: CellResult;
  readonly plans: readonly SidePlan[];
  /** By side, for those that aim to win. */
  readonly ceilings: { readonly [side: string]: Ceiling };
  /** When no side was named. The table has nobody's plan, each side's alone, and then everyone's. */
  readonly replies?: {
    readonly turns: readonly Turn[];
    readonly ending: Ending;
    readonly table: readonly Pick<PlanCell, "planned" | "params" | "method" | "trials" | "metrics">[];
  };
  /** How many plans were played. */
  readonly tried: number;
}
