import { formatNumber, formatSignificant } from "../format.ts";
import type { Chart } from "../report.ts";
import { listed } from "../words.ts";
import { type Dimension, inPanels, numberAxis, PERCENT, panelGrid, panelLabels, TIP, tipText } from "./plot.ts";
import { type Heading, themedChart } from "./theme.ts";

export interface Distribution {
  /** Ascending. */
  readonly values: readonly number[];
  readonly shares: readonly number[];
}

/** The values from `first` to `last`, both included. */
export interface Bin {
  readonly first: number;
  readonly last: number;
  readonly share: number;
}

interface Bins {
  readonly bins: readonly Bin[];
  /** The distance between neighbouring values. */
  readonly step: number;
  /** How many values a bin holds. One at either end may hold fewer. */
  readonly size: number;
}

function gcd(a: number, b: number): number {
  return b === 0 ? a : gcd(b, a % b);
}

/** A bin of 1, 2, 5, 10, 20... steps. */
function roundSize(least: number): number {
  for (let power = 1; ; power *= 10) {
    const size = [1, 2, 5].map((digit) => digit * power).find((each) => each >= least);
    if (size !== undefined) return size;
  }
}

/**
 * How many places of the first bin lie before the first value. Bins start on round numbers, unless an end is likely
 * enough that a part-filled bin there would look like a dip: then the likelier end gets a full one.
 */
function emptyPlaces(shares: readonly number[], first: number, steps: number, size: number): number {
  const [bottom, top] = [shares[0], shares[shares.length - 1]];
  const isLikely = shares.every((share) => share <= 5 * Math.max(bottom, top));
  const places = isLikely ? (top > bottom ? -steps : 0) : first;
  return ((places % size) + size) % size;
}

/**
 * At most `most` equal bins, empty ones too. They follow the grid that the values lie on, since `1d20*2` in bins of 5
 * would show a comb that is not there.
 */
export function binned({ values, shares }: Distribution, most: number): Bins {
  if (values.length === 0) return { bins: [], step: 1, size: 1 };
  const scale = [1, 10, 100, 1000].find((s) => values.every((v) => Math.abs(v * s - Math.round(v * s)) < 1e-6)) ?? 1e4;
  const whole = values.map((value) => Math.round(value * scale));
  const step = whole.reduce((common, value) => gcd(common, value - whole[0]), 0) || 1;
  const steps = (whole[whole.length - 1] - whole[0]) / step + 1;
  const size = steps <= most ? 1 : roundSize(steps / (most - 1));
  const width = size * step;
  const start = whole[0] - emptyPlaces(shares, Math.floor(whole[0] / step), steps, size) * step;
  const sums = new Array<number>(Math.floor((whole[whole.length - 1] - start) / width) + 1).fill(0);
  for (const [i, value] of whole.entries()) sums[Math.floor((value - start) / width)] += shares[i];
  const bins = sums.map((share, i) => ({
    first: Math.max(whole[0], start + i * width) / scale,
    last: Math.min(whole[whole.length - 1], start + (i + 1) * width - step) / scale,
    share,
  }));
  return { bins, step: step / scale, size };
}

/** Whether every value is as likely as every other, as on one die. */
function isUniform({ shares }: Distribution): boolean {
  return shares.every((share) => share === shares[0]);
}

/** Without either end's values that together have less than 1 in 2,000 of the chance: they would only stretch an axis. */
export function trimmed({ values, shares }: Distribution): Distribution {
  if (isUniform({ values, shares })) return { values, shares };
  const tail = 5e-4;
  let [from, to] = [0, values.length];
  for (let cut = shares[0]; cut < tail && from < to - 1; cut += shares[from]) from++;
  for (let cut = shares[to - 1]; cut < tail && from < to - 1; cut += shares[to - 1]) to--;
  return { values: values.slice(from, to), shares: shares.slice(from, to) };
}

/** Whether each would still be wide enough to read on an axis that holds them all. */
export function canShareAxis(distributions: readonly Distribution[]): boolean {
  const ends = distributions.map(({ values }) => [values[0], values[values.length - 1]]);
  const whole = Math.max(...ends.flat()) - Math.min(...ends.flat());
  return ends.every(([first, last]) => (last - first + 1) * 10 >= whole);
}

/** "7", "10–14", "−5 to −1" */
export function binText({ first, last }: Bin): string {
  const [from, to] = [formatSignificant(first, 8), formatSignificant(last, 8)];
  return first === last ? from : `${from}${first < 0 ? " to " : "–"}${to}`;
}

interface Histograms extends Heading {
  /** The title of the values' axis. */
  readonly of: string;
  /** One for each distribution, if there are several. They share their axes if they can. */
  readonly panels?: Dimension;
  readonly distributions: readonly Distribution[];
  /** A bar's share in words, to the digits that it deserves. */
  shareText(share: number): string;
}

function columnsOf(
  { of, panels, distributions, shareText }: Histograms,
  binnings: readonly Bins[],
  room: number,
): object {
  const { columns, width, height } = panelGrid(panels, room);
  const panelNames = panelLabels(panels);
  const values = binnings.flatMap(({ bins, step, size }, panel) =>
    bins
      .filter(({ share }) => share > 0)
      .map((bin) => {
        const gap = (bin.last - bin.first + step) * 0.05;
        // A fair die's last bar may be narrower than the rest, and must not look less likely.
        const share = isUniform(distributions[panel]) ? size * distributions[panel].shares[0] : bin.share;
        const tip = tipText([[panels, panel]], `${of}: ${binText(bin)} · Chance: ${shareText(bin.share)}`);
        const [from, to] = [bin.first - step / 2 + gap, bin.last + step / 2 - gap];
        return { panel: panelNames[panel], first: bin.first, from, to, share, tip };
      }),
  );
  const firsts = values.map(({ first }) => first);
  const axis = { title: "Chance", format: PERCENT, tickCount: 4, domain: false, ticks: false };
  const encoding = {
    x: { field: "from", ...numberAxis(of, firsts, width) },
    x2: { field: "to" },
    y: { field: "share", type: "quantitative", axis },
    y2: { datum: 0 },
    ...TIP,
  };
  return inPanels(values, panels, columns, { width, height: Math.min(height, 200), mark: "rect", encoding });
}

function binSizeNotes(binnings: readonly Bins[]): string[] {
  const [{ size, step }] = binnings;
  if (step < 1) return [`Each bar is ${formatSignificant(size * step, 4)} wide.`];
  const sizes = binnings.map(({ size }) => formatNumber(size));
  if (sizes.some((each) => each !== sizes[0])) return [`Bars cover ${listed(sizes)} values, in that order.`];
  return sizes[0] === "1" ? [] : [`Each bar covers ${sizes[0]} values.`];
}

export function histogramChart(chart: Histograms): Chart {
  const shown = chart.distributions.map(trimmed);
  const binnings = shown.map((distribution) => binned(distribution, shown.length > 1 ? 40 : 70));
  const subtitle = [chart.subtitle ?? [], binSizeNotes(binnings)].flat().join(" ");
  const apart = canShareAxis(shown) ? {} : { resolve: { scale: { x: "independent", y: "independent" } } };
  return themedChart({ ...chart, subtitle }, (room) => ({ ...columnsOf(chart, binnings, room), ...apart }));
}
