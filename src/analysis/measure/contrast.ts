import type { PlainRecord } from "../../common/plain.ts";
import type { Setup } from "../../engine/api/setup.ts";
import type { Cell, Scenario } from "../../scenario/scenario.ts";
import { checkKindsAgree } from "../../scenario/validate/questions.ts";
import { decide, ERROR_RATES } from "../../stats/decision.ts";
import { type Figure, type Interval, NO_FIGURE, rounded, significant } from "../../stats/figure.ts";
import { intervalOf } from "../../stats/figure-of.ts";
import { mergePairTallies, type PairTally } from "../../stats/pair-tally.ts";
import { armOf, exactDifference, type Paired, pairedDifference } from "../../stats/paired.ts";
import type { Options } from "../options.ts";
import { type Effort, effortOf, looksUpTo, pairedLooksOf } from "./looks.ts";
import { type Given, givenIn, type Kinds, type Measurement, type Range } from "./measurement.ts";
import { Sample, type Work } from "./sample.ts";
import { Sampler } from "./sampler.ts";

const FIRST_GLIMPSE = 500;

/** Two setups to play on the same dice. `params` name them in a message. */
export interface Pairing {
  readonly params: PlainRecord;
  readonly original: Setup;
  readonly changed: Setup;
}

/** One metric of a pairing. It has no difference unless both setups gave it a value. */
export interface Gap {
  readonly original: Figure;
  readonly changed: Figure;
  readonly difference?: Paired;
  /** When sampled: the trials in which the two differed. */
  readonly differing?: number;
}

/** What is known of a pairing. An abort may leave it with no trials and no gaps. */
export interface Contrast {
  readonly method: "sample" | "exact";
  readonly trials: number;
  readonly gaps: { readonly [id: string]: Gap };
  /** If either has a `given`: the original's, then the changed one's. Each keeps its own trials. */
  readonly given?: readonly [Given | null, Given | null];
}

function withGiven(original: Given | undefined, changed: Given | undefined): Pick<Contrast, "given"> {
  return original || changed ? { given: [original ?? null, changed ?? null] } : {};
}

/** How to measure pairings. */
export interface ContrastPlan extends Effort {
  readonly file: string;
  readonly sampler: Sampler;
  /** The metrics to measure, where both setups have them. */
  readonly kinds: Kinds;
}

/** `others` are the scenarios, besides this one, whose setups will be played. */
export function contrastPlan(scenario: Scenario, options: Options, kinds: Kinds, ...others: Scenario[]): ContrastPlan {
  return {
    ...effortOf(scenario, options),
    file: scenario.file,
    sampler: Sampler.of(scenario, options, ...others),
    kinds,
  };
}

function figure(interval: Interval | undefined): Figure {
  return interval ? rounded(interval) : NO_FIGURE;
}

function solvedContrast(original: Measurement, changed: Measurement, kinds: Kinds): Contrast {
  const gaps: Record<string, Gap> = {};
  for (const [id, kind] of kinds) {
    if (!Object.hasOwn(original.tallies, id) || !Object.hasOwn(changed.tallies, id)) continue;
    const [before, after] = [original, changed].map(({ tallies }) => intervalOf(tallies[id], kind, true));
    gaps[id] = { original: figure(before), changed: figure(after) };
    if (!before || !after) continue;
    const estimate = exactDifference(before.estimate, after.estimate);
    const difference = { estimate, low: estimate, high: estimate, score: 0, varianceSaved: undefined };
    gaps[id] = { ...gaps[id], difference };
  }
  return { method: "exact", trials: 0, gaps, ...withGiven(original.given, changed.given) };
}

function sampledContrast(pairs: ReadonlyMap<string, PairTally>, kinds: Kinds): Contrast {
  const gaps: Record<string, Gap> = {};
  let trials = 0;
  for (const [id, pair] of pairs) {
    const kind = kinds.get(id) ?? "mean";
    trials = pair.trials;
    gaps[id] = {
      original: figure(armOf(pair, 0, kind)),
      changed: figure(armOf(pair, 1, kind)),
      difference: pairedDifference(pair, kind),
      differing: pair.up + pair.down + pair.unmatched,
    };
  }
  return { method: "sample", trials, gaps };
}

/** Whether the difference in every chance is within the precision asked for. */
export function isPreciseContrast(
  { method, trials, gaps, given }: Contrast,
  { kinds, precision = 0 }: ContrastPlan,
): boolean {
  if (method === "exact" || trials === 0) return method === "exact";
  if (given?.some((each) => each?.trials === 0)) return false;
  return Object.entries(gaps).every(
    ([id, { difference }]) =>
      kinds.get(id) !== "chance" || !difference || (difference.high - difference.low) / 2 <= precision,
  );
}

/** Two setups, with each trial played by both on the same dice. */
export class PairSample extends Sample {
  readonly cells: readonly Cell[];
  /** By metric. */
  readonly tallies = new Map<string, PairTally>();
  private readonly kinds: Kinds;
  /** The trials in which each setup's `given` held. */
  private readonly held = [0, 0];
  private solution?: Contrast;

  constructor({ params, original, changed }: Pairing, kinds: Kinds) {
    super();
    this.cells = [original, changed].map((setup) => ({ params, setup }));
    this.kinds = kinds;
  }

  /** What is known so far. It is worked out anew each time. */
  contrast(): Contrast {
    if (this.solution) return this.solution;
    const contrast = sampledContrast(this.tallies, this.kinds);
    const [original, changed] = this.cells.map(
      ({ setup }, arm) => givenIn(contrast.trials > 0 ? setup.given : undefined, this.held[arm], contrast.trials).given,
    );
    return { ...contrast, ...withGiven(original, changed) };
  }

  protected takeSolutions([original, changed]: readonly Measurement[]): void {
    this.solution = solvedContrast(original, changed, this.kinds);
  }

  protected workFor([from, to]: Range): Work<"pair">[] {
    const [setup, changed] = this.cells.map((cell) => cell.setup);
    const take: Work<"pair">["take"] = ({ pairs, held }) => {
      for (const arm of [0, 1]) this.held[arm] += held[arm];
      for (const [id, pair] of Object.entries(pairs)) {
        const earlier = this.tallies.get(id);
        this.tallies.set(id, earlier ? mergePairTallies(earlier, pair) : pair);
      }
    };
    return [{ job: { kind: "pair", setup, changed, from, to, metrics: [...this.kinds.keys()] }, take }];
  }
}

/** Solves or plays each pairing. `onLook` hears what is known before the end, from 500 trials on, and changes nothing. */
export async function contrastsOf(
  pairings: readonly Pairing[],
  plan: ContrastPlan,
  onLook?: (contrasts: Contrast[]) => void,
): Promise<Contrast[]> {
  const { sampler, kinds, file } = plan;
  for (const { original, changed } of pairings) checkKindsAgree([original, changed], { file });
  const samples = pairings.map((pairing) => new PairSample(pairing, kinds));
  const contrasts = (): Contrast[] => samples.map((sample) => sample.contrast());
  const looks = pairedLooksOf(plan);
  await sampler.solve(samples);
  if (onLook) {
    await sampler.growUntil(samples, looksUpTo(looks[0], FIRST_GLIMPSE, 4).slice(0, -1), (open) => {
      onLook(contrasts());
      return open;
    });
  }
  await sampler.measure(
    samples,
    looks,
    (sample) => sample.tallies.size === 0 || isPreciseContrast(sample.contrast(), plan),
  );
  return contrasts();
}

/** Changed minus original. The interval is 95% by itself; the verdict allows for all the others given with it. */
export interface Difference extends Interval {
  /** Only an exact result can say "no difference". */
  readonly verdict: "higher" | "lower" | "no detectable difference" | "no difference";
  /** When sampled: the trials in which the two differed. */
  readonly differing?: number;
  /** When sampled and anything varied: the share of the variance of two separate runs that pairing took away. */
  readonly varianceSaved?: number;
}

export function isClear(difference: Difference | undefined): boolean {
  return difference?.verdict === "higher" || difference?.verdict === "lower";
}

/** The differences of those gaps that have one, judged together: the error rate holds over them all. */
export function judged(gaps: readonly Gap[], errorRate: number = ERROR_RATES.verdict): Map<Gap, Difference> {
  // One in which no trial differed could never stand out, so it need not count against the others.
  const tested = gaps.filter(({ difference, differing }) => difference && differing);
  const found = decide(
    tested.map(({ difference }) => difference?.score ?? 0),
    errorRate,
  );
  const clear = new Set(tested.filter((_, at) => found[at]));
  const differences = new Map<Gap, Difference>();
  for (const gap of gaps) {
    const { difference, differing } = gap;
    if (!difference) continue;
    const { estimate, varianceSaved } = difference;
    const direction = estimate > 0 ? "higher" : "lower";
    const exactVerdict = estimate === 0 ? "no difference" : direction;
    differences.set(gap, {
      ...rounded(difference),
      verdict: differing === undefined ? exactVerdict : clear.has(gap) ? direction : "no detectable difference",
      ...(differing !== undefined && { differing }),
      ...(varianceSaved !== undefined && { varianceSaved: significant(Math.round(varianceSaved * 1e6) / 1e6) }),
    });
  }
  return differences;
}
