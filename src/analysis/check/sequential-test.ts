import { InputError } from "../../common/input-error.ts";
import { printable } from "../../common/text.ts";
import type { JobOf } from "../../engine/job.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { strictChange, strictInterval, zFor } from "../../stats/decision.ts";
import { type Interval, turned } from "../../stats/figure.ts";
import type { Kind } from "../../stats/figure-of.ts";
import { mergePairTallies, type PairTally } from "../../stats/pair-tally.ts";
import { type Measurement, sampleCells } from "../measure/measurement.ts";
import { playTrials } from "../measure/schedule.ts";
import type { RunContext } from "../options.ts";
import { atCell, canEndOtherwise, gapTo, judgeBounds, type PlacedClaim } from "./claims.ts";
import { type Check, ERROR_RATE, figuresOf, roundingAt, type Verdict } from "./verdict.ts";

/** A cell's own figure. `trials` is 0 if it is exact. */
export interface Point extends Interval {
  readonly trials: number;
}

/** What is known of the change between two places on a line. */
export interface TrendStep {
  readonly from: number;
  readonly to: number;
  change: Interval;
  /** 0 when exact. */
  trials: number;
  /** Both cells played on the same dice, once their own intervals have proved too wide. */
  pairs?: PairTally;
}

export interface Finding extends Pick<Check, "reason"> {
  readonly verdict: Verdict;
  /** The step that the verdict turns on. */
  readonly step: TrendStep;
  /** Those that need more trials. */
  readonly open: readonly TrendStep[];
}

/**
 * A claim that a figure rises along a line of cells (or falls: `sign` is then -1). It holds if the last is above the
 * first and no step goes down, so level stretches are allowed. No sample can show that a step is exactly level: one
 * counts as level once a fall of `tolerance` is ruled out, and until the last look it is searched for much smaller ones.
 */
export class Trend {
  private readonly points: readonly Point[];
  private readonly kind: Kind;
  private readonly sign: 1 | -1;
  private readonly neighbours: readonly TrendStep[];
  private readonly whole: TrendStep;
  /** The worst fall that the cells' own intervals show, for a slide too gentle to be seen in any one step. */
  private readonly slide: TrendStep;

  constructor(points: readonly Point[], kind: Kind, sign: 1 | -1) {
    this.points = points;
    this.kind = kind;
    this.sign = sign;
    this.neighbours = points.slice(1).map((_, from) => this.stepOf(from, from + 1));
    this.whole = points.length === 2 ? this.neighbours[0] : this.stepOf(0, points.length - 1);
    let [peak, slide] = [0, this.stepOf(0, 1)];
    for (let to = 1; to < points.length; to++) {
      const step = this.stepOf(peak, to);
      if (this.upward(step.change).high < this.upward(slide.change).high) slide = step;
      if (this.upward(points[to]).low > this.upward(points[peak]).low) peak = to;
    }
    this.slide = slide;
  }

  private stepOf(from: number, to: number): TrendStep {
    const [a, b] = [this.points[from], this.points[to]];
    const change = { estimate: b.estimate - a.estimate, low: b.low - a.high, high: b.high - a.low };
    return { from, to, change, trials: Math.max(a.trials, b.trials) };
  }

  /** Turned so that the claimed way is up. */
  private upward(interval: Interval): Interval {
    return turned(interval, this.sign);
  }

  private rounding({ from, to, trials }: TrendStep): number {
    return trials > 0 ? 0 : Math.max(...[from, to].map((at) => roundingAt(this.points[at].estimate, this.kind)));
  }

  private furthestDown(steps: readonly TrendStep[]): TrendStep | undefined {
    return steps.toSorted((a, b) => this.upward(a.change).estimate - this.upward(b.change).estimate)[0];
  }

  judge(tolerance: number, isLastLook: boolean): Finding {
    const { neighbours, whole, points, kind } = this;
    const reversal = this.furthestDown(
      [...neighbours, whole, this.slide].filter((step) => this.upward(step.change).high < -this.rounding(step)),
    );
    if (reversal) return { verdict: "fail", reason: "reversed", step: reversal, open: [] };

    const rise = this.upward(whole.change);
    const rises = rise.low > this.rounding(whole);
    if (!rises && whole.trials === 0) return { verdict: "fail", reason: "flat", step: whole, open: [] };

    const size = kind === "chance" ? 1 : points.reduce((most, { estimate }) => Math.max(most, Math.abs(estimate)), 0);
    const level = tolerance * (isLastLook ? size : Math.min(size / 10, Math.max(0, rise.estimate)));
    const unsure = neighbours.filter((step) => step.trials > 0 && this.upward(step.change).low < -level);
    if (!rises) return { verdict: "undecided", reason: "flat", step: whole, open: [...new Set([whole, ...unsure])] };
    return {
      verdict: unsure.length > 0 ? "undecided" : "pass",
      step: this.furthestDown(unsure) ?? whole,
      open: unsure,
    };
  }
}

/** A question while it is being decided. */
interface Inquiry {
  readonly question: PlacedClaim;
  readonly z: number;
  readonly trend?: Trend;
  check?: Check;
  open?: readonly TrendStep[];
}

/** Judges a scenario's expectations, and plays more trials for those that are undecided. */
export class SequentialTest {
  private readonly scenario: Scenario;
  /** The counts of trials at which verdicts are tried. They are fixed beforehand, so the error rate can be split. */
  private readonly looks: readonly number[];
  private readonly tolerance: number;
  private readonly inquiries: readonly Inquiry[];
  private measured: readonly Measurement[];

  /** `measured` holds the first look at every cell that a question is about. */
  constructor(
    scenario: Scenario,
    questions: readonly PlacedClaim[],
    measured: readonly Measurement[],
    looks: readonly number[],
    tolerance: number,
  ) {
    this.scenario = scenario;
    this.looks = looks;
    this.tolerance = tolerance;
    this.measured = measured;
    this.inquiries = questions.map((question) => {
      const { type } = question.expectation.claim;
      // A trend has its cells' own intervals, and then at each look two for each step.
      const intervals = question.among * (type === "bounds" ? looks.length : 1 + 2 * looks.length);
      const z = zFor(ERROR_RATE / scenario.expectations.length, intervals);
      const points = question.cells.map((cell) => this.pointOf(question, cell, z));
      if (type === "bounds") return { question, z };
      return { question, z, trend: new Trend(points, question.metric.kind, type === "increasingAlong" ? 1 : -1) };
    });
  }

  private pointOf({ metric, expectation }: PlacedClaim, cell: number, z: number): Point {
    const { method, trials, given, tallies } = this.measured[cell];
    const tally = tallies[metric.id];
    const interval = strictInterval(tally, metric.kind, method === "exact", z);
    if (interval) return { ...interval, trials: given?.trials ?? trials };
    if (given?.share === 0) {
      const never = method === "exact" ? "cannot hold" : `held in none of ${trials} trials`;
      const problem = `given (${printable(given.formula)}) ${never}${atCell(this.scenario.cells[cell].params)}`;
      throw new InputError(`${problem}, so nothing can be checked.`, expectation.place);
    }
    const never = method === "exact" ? "it never happens" : `it happened in none of ${trials} trials`;
    const cause = tally.copies === 0 ? "there is no such character there" : never;
    const at = atCell(this.scenario.cells[cell].params);
    throw new InputError(
      `${printable(metric.id)} is null${at}, as ${cause}, so nothing can be checked. Pick other cells with where, or check a chance.`,
      expectation.place,
    );
  }

  private judge(inquiry: Inquiry, isLastLook: boolean): void {
    const { question, z, trend } = inquiry;
    const { expectation, metric, params, cells } = question;
    const { claim, place } = expectation;
    const { file } = this.scenario;
    const asked = {
      file,
      line: place.file === file ? place.line : undefined,
      params,
      metric: metric.id,
      kind: metric.kind,
      claim,
    };
    if (claim.type === "bounds") {
      const point = this.pointOf(question, cells[0], z);
      const isExact = point.trials === 0;
      const fallsShort =
        isExact && claim.atLeast === 1 && canEndOtherwise(this.scenario, question, this.measured[cells[0]]);
      const verdict = fallsShort ? "fail" : judgeBounds(claim, point, metric, isExact);
      inquiry.check = {
        ...asked,
        verdict,
        ...figuresOf(point),
        gap: gapTo(claim, point.estimate),
        trials: point.trials,
      };
    } else if (trend) {
      const { verdict, reason, step, open } = trend.judge(this.tolerance, isLastLook);
      const [from, to] = [step.from, step.to].map((at) => this.scenario.cells[cells[at]].params[claim.path]);
      inquiry.check = { ...asked, verdict, reason, step: { from, to }, ...figuresOf(step.change), trials: step.trials };
      inquiry.open = open;
    }
  }

  private undecided(): Inquiry[] {
    return this.inquiries.filter(({ check }) => check?.verdict === "undecided");
  }

  private async sampleOpenCells(trials: number, context: RunContext): Promise<void> {
    const { cells, seed } = this.scenario;
    const { measured } = this;
    const open = new Set(this.undecided().flatMap(({ question, trend }) => (trend ? [] : question.cells)));
    this.measured = await sampleCells(
      cells,
      measured,
      (cell) => (open.has(cell) ? [measured[cell].trials, trials] : undefined),
      seed,
      context,
    );
  }

  /** On the same dice, two cells that are alike give the same trials, so a level step soon shows itself. */
  private async pairOpenSteps(trials: number, context: RunContext): Promise<void> {
    const { cells, seed } = this.scenario;
    const work = this.undecided().flatMap(({ question, z, open = [] }) => open.map((step) => ({ question, z, step })));
    const jobs = work.map(({ question, step }): JobOf<"pair"> => {
      const [setup, changed] = [step.from, step.to].map((at) => cells[question.cells[at]].setup);
      return {
        kind: "pair",
        setup,
        changed,
        seed,
        metrics: [question.metric.id],
        from: step.pairs?.trials ?? 0,
        to: trials,
      };
    });
    await playTrials<"pair">(
      jobs,
      ({ pairs }, job) => {
        const { step, question } = work[job];
        const more = pairs[question.metric.id];
        step.pairs = step.pairs ? mergePairTallies(step.pairs, more) : more;
      },
      context,
    );
    for (const { question, z, step } of work) {
      step.change = (step.pairs && strictChange(step.pairs, question.metric.kind, z)) ?? step.change;
      const isFiltered = cells[question.cells[step.from]].setup.given !== undefined;
      step.trials = isFiltered && step.pairs ? Math.max(1, Math.min(...step.pairs.read)) : trials;
    }
  }

  /** After an abort, the verdicts are those of the last look that was finished. */
  async deliberate(context: RunContext): Promise<Check[]> {
    for (const inquiry of this.inquiries) this.judge(inquiry, false);
    for (const trials of this.looks) {
      await this.sampleOpenCells(trials, context);
      await this.pairOpenSteps(trials, context);
      if (context.signal?.aborted) break;
      for (const inquiry of this.undecided()) this.judge(inquiry, trials === this.looks.at(-1));
    }
    return this.inquiries.flatMap(({ check }) => check ?? []);
  }
}
