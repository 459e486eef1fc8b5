// Judges a scenario's expectations. It is a stopping rule: the sampler plays more trials only for the claims still open.
import { InputError } from "../../common/input-error.ts";
import { printable } from "../../common/text.ts";
import type { MetricInfo } from "../../engine/api/metric.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { strictChange, strictInterval, zFor } from "../../stats/decision.ts";
import { type Interval, turned } from "../../stats/figure.ts";
import type { Kind } from "../../stats/figure-of.ts";
import { type Bounds, boundsKept } from "../../stats/tally.ts";
import { PairSample } from "../measure/contrast.ts";
import type { CellSample, Sample } from "../measure/sample.ts";
import type { Sampler } from "../measure/sampler.ts";
import { atCell, canEndOtherwise, gapTo, judgeBounds, type PlacedClaim } from "./claims.ts";
import { type Check, ERROR_RATE, roundingAt, storedInterval, type Verdict } from "./verdict.ts";

/** A cell's own figure. `trials` is 0 if it is exact. */
interface CellFigure extends Interval {
  readonly trials: number;
}

/** What is known of the change between two places on a line. */
interface TrendStep {
  readonly from: number;
  readonly to: number;
  change: Interval;
  /** 0 when exact. */
  trials: number;
  /** Both cells played on the same dice, once their own intervals have proved too wide. */
  pair?: PairSample;
}

interface TrendVerdict extends Pick<Check, "reason"> {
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
class Trend {
  private readonly points: readonly CellFigure[];
  private readonly kind: Kind;
  private readonly sign: 1 | -1;
  private readonly neighbours: readonly TrendStep[];
  private readonly whole: TrendStep;
  /** The worst fall that the cells' own intervals show, for a slide too gentle to be seen in any one step. */
  private readonly slide: TrendStep;

  constructor(points: readonly CellFigure[], kind: Kind, sign: 1 | -1) {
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

  judge(tolerance: number, isLastLook: boolean): TrendVerdict {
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

/** The test of one claim, from look to look. */
interface ClaimTest {
  /** Its verdict on the trials so far, and the samples that must grow if that is undecided. */
  judge(isLastLook: boolean): { readonly check: Check; readonly open: readonly Sample[] };
}

/** A cell's figure of the claim's metric. One that has no value is refused, as any claim about it would be empty. */
function figureIn({ measured, cells }: CellSample, { metric, expectation }: PlacedClaim, z: number): CellFigure {
  const { method, trials, given, tallies } = measured;
  const tally = tallies[metric.id];
  const interval = strictInterval(tally, metric.kind, method === "exact", z);
  if (interval) return { ...interval, trials: given?.trials ?? trials };
  const at = atCell(cells[0].params);
  if (given?.share === 0) {
    const never = method === "exact" ? "cannot hold" : `held in none of ${trials} trials`;
    throw new InputError(
      `given (${printable(given.formula)}) ${never}${at}, so nothing can be checked.`,
      expectation.place,
    );
  }
  const never = method === "exact" ? "it never happens" : `it happened in none of ${trials} trials`;
  const cause = tally.copies === 0 ? "there is no such character there" : never;
  throw new InputError(
    `${printable(metric.id)} is null${at}, as ${cause}, so nothing can be checked. Pick other cells with where, or check a chance.`,
    expectation.place,
  );
}

/**
 * Whether a mean's verdict can rest on trials alone. It cannot where a trial too rare to have been seen might lie any
 * way off, so each of these `ends` must be known.
 */
function isBounded(line: readonly CellSample[], { id, kind }: MetricInfo, ends: readonly (keyof Bounds)[]): boolean {
  return line.every(({ isExact, measured }) => {
    const tally = measured.tallies[id];
    const known = boundsKept(tally, tally.values[0], tally.values[tally.values.length - 1]);
    return isExact || kind === "chance" || ends.every((end) => known[end] !== undefined);
  });
}

const UNBOUNDED = { verdict: "undecided", reason: "unbounded" } as const;

function testOf(
  scenario: Scenario,
  placed: PlacedClaim,
  samples: readonly CellSample[],
  looks: number,
  tolerance: number,
): ClaimTest {
  const { file, expectations } = scenario;
  const { expectation, metric, params, among } = placed;
  const { claim, place } = expectation;
  const { id, kind } = metric;
  const asked = { file, line: place.file === file ? place.line : undefined, params, metric: id, kind, claim };
  const line = placed.cells.map((cell) => samples[cell]);
  // A trend has its cells' own intervals, and then at each look two for each step.
  const z = zFor(ERROR_RATE / expectations.length, among, claim.type === "bounds" ? looks : 1 + 2 * looks);
  if (claim.type === "bounds") {
    const ends = (["floor", "ceiling"] as const).filter((_, at) => [claim.atLeast, claim.atMost][at] !== undefined);
    return {
      judge() {
        const { measured } = line[0];
        const figure = figureIn(line[0], placed, z);
        const { estimate, trials } = figure;
        const fallsShort = trials === 0 && claim.atLeast === 1 && canEndOtherwise(scenario, placed, measured);
        const verdict = fallsShort ? "fail" : judgeBounds(claim, figure, metric, trials === 0);
        const check = { ...asked, verdict, ...storedInterval(figure), gap: gapTo(claim, estimate), trials };
        return {
          check: verdict !== "pass" || isBounded(line, metric, ends) ? check : { ...check, ...UNBOUNDED },
          open: line,
        };
      },
    };
  }
  const figures = line.map((sample) => figureIn(sample, placed, z));
  const trend = new Trend(figures, kind, claim.type === "increasingAlong" ? 1 : -1);
  const cellsOf = ({ from, to }: TrendStep): Scenario["cells"] => [line[from].cells[0], line[to].cells[0]];
  let paired: readonly TrendStep[] = [];
  return {
    judge(isLastLook) {
      for (const step of paired) {
        const tally = step.pair?.tallies.get(id);
        if (!tally) continue;
        step.change = strictChange(tally, kind, z) ?? step.change;
        step.trials = cellsOf(step)[0].setup.given === undefined ? tally.trials : Math.max(1, Math.min(...tally.read));
      }
      const { verdict, reason, step, open } = trend.judge(tolerance, isLastLook);
      const [from, to] = cellsOf(step).map((cell) => cell.params[claim.path]);
      paired = open;
      const check = {
        ...asked,
        verdict,
        reason,
        step: { from, to },
        ...storedInterval(step.change),
        trials: step.trials,
      };
      return {
        check: verdict !== "pass" || isBounded(line, metric, ["floor", "ceiling"]) ? check : { ...check, ...UNBOUNDED },
        // On the same dice, two cells that are alike give the same trials, so a level step soon shows itself.
        open: open.map((each) => {
          const [original, changed] = cellsOf(each).map(({ setup }) => setup);
          each.pair ??= new PairSample({ params, original, changed }, new Map([[id, kind]]));
          return each.pair;
        }),
      };
    },
  };
}

export interface ClaimsPlan {
  readonly scenario: Scenario;
  readonly claims: readonly PlacedClaim[];
  /** The counts of trials at which verdicts are tried. They are fixed beforehand, so the error rate can be split. */
  readonly looks: readonly number[];
  readonly tolerance: number;
}

/**
 * `samples` are the scenario's cells, played up to the first of the `looks` wherever a claim is about them. After an
 * abort, the verdicts are those of the last look that was finished.
 */
export async function judgeClaims(
  { scenario, claims, looks, tolerance }: ClaimsPlan,
  samples: readonly CellSample[],
  sampler: Sampler,
): Promise<Check[]> {
  const tests = claims.map((claim) => testOf(scenario, claim, samples, looks.length, tolerance));
  let states = tests.map((test) => test.judge(false));
  const isOpen = ({ check }: { check: Check }): boolean => check.verdict === "undecided";
  const openSamples = (): Sample[] => [...new Set(states.filter(isOpen).flatMap(({ open }) => open))];
  await sampler.growUntil(openSamples(), looks, (_, { isLast }) => {
    states = states.map((state, at) => (isOpen(state) ? tests[at].judge(isLast) : state));
    return openSamples();
  });
  return states.map(({ check }) => check);
}
