import QuickLRU from "quick-lru";
import { mapValues } from "../common/plain.ts";
import { type Figure, type Interval, NO_FIGURE, type Quantile, rounded, significant } from "./figure.ts";
import { meanInterval, wilson, Z95 } from "./intervals.ts";
import { isShort, momentsOf, type Tally } from "./tally.ts";

/** What each end of a 95% interval may miss. */
const TAIL = 0.025;
/** Of the likeliest count's chance. The counts that are rarer than this add up to nothing that matters. */
const NEGLIGIBLE = 1e-13;

/** The chances of a binomial's counts from `first` on, in proportion. They are built outwards from its mode, so none underflows. */
function binomialWeights(n: number, p: number): { first: number; weights: number[] } {
  const odds = p / (1 - p);
  const mode = Math.floor((n + 1) * p);
  const weights = [1];
  for (let k = mode, weight = 1; k > 0 && weight > NEGLIGIBLE; k--) {
    weight *= k / (n - k + 1) / odds;
    weights.push(weight);
  }
  const first = mode - weights.length + 1;
  weights.reverse();
  for (let k = mode, weight = 1; k < n && weight > NEGLIGIBLE; k++) {
    weight *= ((n - k) / (k + 1)) * odds;
    weights.push(weight);
  }
  return { first, weights };
}

/**
 * The ranks, among `n` sorted readings, of the two that hold the quantile `p` between them at least 95 times in 100,
 * whatever the distribution. The count of readings below it is binomial. Ranks 0 and `n + 1` are open ends.
 */
export function limitRanks(n: number, p: number): readonly [low: number, high: number] {
  const { first, weights } = binomialWeights(n, p);
  const tail = TAIL * weights.reduce((sum, weight) => sum + weight, 0);
  let [low, high] = [0, weights.length - 1];
  for (let sum = weights[low]; sum <= tail; sum += weights[low]) low++;
  for (let sum = weights[high]; sum <= tail; sum += weights[high]) high--;
  return [first + low, first + high + 1];
}

const LEVELS = [0.05, 0.25, 0.5, 0.75, 0.95];
/** An exact chance of one half may be summed to a hair under it. */
const ROUNDING = 1e-13;

/** By the number of trials, which most of a sweep's figures share. */
const remembered = new QuickLRU<number, readonly (readonly [number, number])[]>({ maxSize: 4096 });

function ranksAt(trials: number): readonly (readonly [number, number])[] {
  const ranks = remembered.get(trials) ?? LEVELS.map((p) => limitRanks(trials, p));
  remembered.set(trials, ranks);
  return ranks;
}

/**
 * The least value with at least each share of the readings at or below it. A sampled quantile's limits are order
 * statistics, with the `trials` that gave a reading as their number; exact ones pass no trials.
 */
function quantilesOf(tally: Tally, readings: number, trials?: number): Quantile[] {
  const { values, counts, scale = 1 } = tally;
  const valueAt = (share: number): number => {
    const wanted = share * readings * (1 - ROUNDING);
    let i = 0;
    for (let below = counts[0]; below < wanted && i < values.length - 1; below += counts[i]) i++;
    return significant(values[i] / scale);
  };
  return LEVELS.map((p, level) => {
    const estimate = valueAt(p);
    if (trials === undefined) return { p, estimate, low: estimate, high: estimate };
    const [low, high] = ranksAt(trials)[level];
    // With copies, a rank is a run of readings, and each limit takes the outer end of its run.
    return {
      p,
      estimate,
      low: low < 1 ? null : valueAt((low - 1) / trials + 0.5 / readings),
      high: high > trials ? null : valueAt(high / trials),
    };
  });
}

/** The share of all trials in which the event had not yet happened. Nothing is censored: every trial plays to its end. */
function survivalCurve(tally: Tally, exact: boolean): NonNullable<Figure["survival"]> {
  const { values, counts, trials, copies } = tally;
  const all = trials * copies;
  const times = values[0] === 0 ? [...values] : [0, ...values];
  const shares = new Array<number>(times.length);
  // Summed from the far end, so that a tiny exact tail keeps its digits.
  let left = tally.never ?? all - counts.reduce((sum, count) => sum + count, 0);
  for (let step = times.length - 1, i = counts.length - 1; step >= 0; step--, i--) {
    shares[step] = Math.min(1, left / all);
    if (i >= 0) left += counts[i];
  }
  if (tally.ceiling !== undefined && !tally.endsEarly && tally.ceiling > times[times.length - 1]) {
    times.push(tally.ceiling);
    shares.push(shares[shares.length - 1]);
  }
  const estimate = shares.map(significant);
  if (exact) return { times, estimate, low: estimate, high: estimate };
  const bands = shares.map((share) => wilson(share, trials));
  return {
    times,
    estimate,
    low: bands.map((band) => significant(band.low)),
    high: bands.map((band) => significant(band.high)),
  };
}

export type Kind = "chance" | "mean" | "time";

const FEW_EVENTS = 30;

type Draft = { -readonly [Key in keyof Figure]: Figure[Key] };

/** A tally's estimate and interval, unrounded, at the confidence of the normal quantile `z`; none without a reading. */
export function intervalOf(tally: Tally, kind: Kind, exact: boolean, z: number = Z95): Interval | undefined {
  if (tally.trials * tally.copies === 0) return undefined;
  if (kind === "chance") {
    const share = Math.min(1, (tally.counts[0] ?? 0) / (tally.trials * tally.copies));
    return exact ? { estimate: share, low: share, high: share } : wilson(share, tally.trials, z);
  }
  if (tally.values.length === 0) return undefined;
  if (!exact) return meanInterval(tally, z);
  const estimate = momentsOf(tally).mean / (tally.scale ?? 1);
  return { estimate, low: estimate, high: estimate };
}

/** The trials that gave a reading. */
function eventsOf({ clusters }: Tally, readings: number): number {
  return clusters?.trials ?? readings;
}

/** The long members of a figure. */
const DISTRIBUTIONS = {
  quantiles(tally: Tally, exact: boolean): Figure["quantiles"] {
    const { readings } = momentsOf(tally);
    return quantilesOf(tally, readings, exact ? undefined : eventsOf(tally, readings));
  },
  histogram(tally: Tally): Figure["histogram"] {
    const { values, counts, scale = 1 } = tally;
    const { readings } = momentsOf(tally);
    return {
      values: scale === 1 ? values : values.map((value) => significant(value / scale)),
      shares: counts.map((count) => significant(count / readings)),
    };
  },
  survival: survivalCurve,
};

type Distribution = keyof typeof DISTRIBUTIONS;

function distributionsOf({ trials, copies, values }: Tally, kind: Kind): Distribution[] {
  if (kind === "chance" || trials * copies === 0) return [];
  const ofValues: Distribution[] = values.length > 0 ? ["quantiles", "histogram"] : [];
  return kind === "time" ? [...ofValues, "survival"] : ofValues;
}

function shortFigureOf(tally: Tally, kind: Kind, exact: boolean): Figure {
  if (tally.trials * tally.copies === 0) return { ...NO_FIGURE };
  const interval = intervalOf(tally, kind, exact);
  const figure: Draft = interval ? rounded(interval) : { ...NO_FIGURE };
  const { readings, variance } = momentsOf(tally);
  if (!exact) {
    const events = eventsOf(tally, readings);
    if (kind !== "mean" || events < tally.trials) figure.events = events;
    const misses = tally.trials * tally.copies - readings;
    if ((kind === "chance" ? Math.min(events, misses, tally.trials) : events) < FEW_EVENTS) figure.fewEvents = true;
  }
  if (kind !== "chance" && interval) figure.sd = significant(Math.sqrt(variance) / (tally.scale ?? 1));
  return figure;
}

/** Everything that is reported of one tally. */
export function figureOf(tally: Tally, kind: Kind, exact: boolean): Figure {
  const figure = shortFigureOf(tally, kind, exact);
  for (const key of distributionsOf(tally, kind)) Object.assign(figure, { [key]: DISTRIBUTIONS[key](tally, exact) });
  return figure;
}

const SOURCE = Symbol("tally");

/** Every figure shares these, so that it costs no closure. */
const ON_DEMAND = mapValues(DISTRIBUTIONS, (derive) => ({
  enumerable: true,
  get(this: { [SOURCE]: [Tally, boolean] }) {
    return derive(...this[SOURCE]);
  },
}));

const sharedFigures: Record<Kind, WeakMap<Tally, Figure>> = {
  chance: new WeakMap(),
  mean: new WeakMap(),
  time: new WeakMap(),
};

/**
 * Equal to what `figureOf` gives, but its long members are worked out whenever they are read, and not kept. Cells that
 * share a sampled tally share its figure.
 */
export function leanFigureOf(tally: Tally, kind: Kind, exact: boolean): Figure {
  if (exact || !isShort(tally)) return onDemandFigureOf(tally, kind, exact);
  const figure = sharedFigures[kind].get(tally) ?? onDemandFigureOf(tally, kind, exact);
  sharedFigures[kind].set(tally, figure);
  return figure;
}

function onDemandFigureOf(tally: Tally, kind: Kind, exact: boolean): Figure {
  const figure = shortFigureOf(tally, kind, exact);
  const keys = distributionsOf(tally, kind);
  if (keys.length > 0) Object.defineProperty(figure, SOURCE, { value: [tally, exact] });
  for (const key of keys) Object.defineProperty(figure, key, ON_DEMAND[key]);
  return figure;
}
