import { own } from "../../common/plain.ts";
import { type Measurement, mergeMeasurements, UNMEASURED } from "../measure/measurement.ts";
import { costOf, excessOf, figureFor, metricsIn } from "./goals.ts";
import { figuresOf, type Problem, SPANS } from "./problem.ts";

/** The trials of each rung. Setting a candidate up takes as long as some hundred trials, so fewer would save little. */
const RUNGS = [128, 512, 2048];
/** One in so many goes up a rung. */
const THINNING = 4;
/** What solving a candidate is charged, in trials. */
const SOLVING = 500;

/** A candidate that has been played, with its measurement on each rung that it reached. */
export interface Climber<Candidate> {
  readonly candidate: Candidate;
  readonly rungs: Measurement[];
}

/**
 * Successive halving (Karnin, Koren and Somekh, 2013), with a memory: a candidate never plays a rung twice. All play
 * the same trials on a rung, and are compared on those alone.
 */
export class Ladder<Candidate> {
  trials = 0;
  private solved = 0;
  private readonly known = new Map<string, Climber<Candidate>>();
  private readonly heights: readonly number[];
  private readonly problem: Problem<Candidate>;
  private readonly firstTrial: number;

  constructor(problem: Problem<Candidate>) {
    this.problem = problem;
    this.firstTrial = SPANS.climbing * problem.cap;
    this.heights = [...new Set(RUNGS.map((trials) => Math.min(trials, problem.cap)))];
  }

  get spent(): number {
    return this.trials + this.solved * SOLVING;
  }

  get played(): Climber<Candidate>[] {
    return [...this.known.values()];
  }

  climberOf(candidate: Candidate): Climber<Candidate> {
    const key = this.problem.space.keyOf(candidate);
    const climber = this.known.get(key) ?? { candidate, rungs: [] };
    this.known.set(key, climber);
    return climber;
  }

  /** Best first, with ties as given. A bound is read at the end of its interval that `at` names. */
  rank(field: readonly Climber<Candidate>[], rung: number, at: "best" | "estimate" | "worst"): Climber<Candidate>[] {
    const { target, bounds } = this.problem.goals;
    const merits = field.flatMap((climber) => {
      const measured = climber.rungs[Math.min(rung, this.heights.length - 1)];
      if (!measured) return [];
      // Giving a bound the benefit of the doubt goes one standard error, or nearly everything would pass.
      const figures = figuresOf(measured, this.problem, at === "best" ? 1 : undefined);
      if (!figures) return { climber, excess: Number.MAX_VALUE, cost: 0 };
      return { climber, excess: excessOf(figures, bounds, at), cost: costOf(figureFor(figures, target), target) };
    });
    return merits.sort((a, b) => a.excess - b.excess || a.cost - b.cost).map(({ climber }) => climber);
  }

  /** The best of a field, best first: at least `keep` of them, which have all played `rungs` rungs, or all there are. */
  async halve(field: readonly Climber<Candidate>[], keep: number, rungs = Infinity): Promise<Climber<Candidate>[]> {
    const top = Math.min(rungs, this.heights.length) - 1;
    let left = [...new Set(field)];
    for (let rung = 0; ; rung++) {
      await this.play(left, rung);
      if (rung === top) return this.rank(left, rung, "estimate");
      const most = Math.max(keep, Math.ceil(left.length / THINNING));
      // Luck on a low rung must not put out all that are near a bound, nor all that are safely inside it.
      const promoted = new Set(
        (["best", "estimate"] as const).flatMap((at) => this.rank(left, rung, at).slice(0, most)),
      );
      left = left.filter((climber) => promoted.has(climber));
    }
  }

  private async play(field: readonly Climber<Candidate>[], rung: number): Promise<void> {
    const { measurer, goals, signal } = this.problem;
    const due = field.filter(({ rungs }) => rungs.length === rung);
    if (due.length === 0 || signal?.aborted) return;
    const before =
      rung === 0
        ? await measurer.solve(due.map(({ candidate }) => candidate))
        : due.map(({ rungs }) => rungs[rung - 1]);
    const range = [this.firstTrial + (this.heights[rung - 1] ?? 0), this.firstTrial + this.heights[rung]] as const;
    const open = due.filter((_, at) => before[at].method === "sample");
    const pieces = await measurer.sample(
      open.map(({ candidate }) => ({ candidate, range })),
      metricsIn(goals),
    );
    if (rung === 0) this.solved += due.length - open.length;
    let next = 0;
    for (const [at, { rungs }] of due.entries()) {
      const piece = before[at].method === "sample" ? pieces[next++] : UNMEASURED;
      this.trials += piece.trials;
      const { method, trials, ranges, tallies } = piece.trials > 0 ? mergeMeasurements(before[at], piece) : before[at];
      const needed = metricsIn(goals).flatMap((id) => (own(tallies, id) ? [[id, tallies[id]]] : []));
      rungs.push({ method, trials, ranges, tallies: Object.fromEntries(needed) });
    }
  }
}
