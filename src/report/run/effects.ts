import type { Plain } from "../../common/plain.ts";
import type { MetricInfo } from "../../engine/api/metric.ts";
import { isClearlyAbove, isMeasured, zForGaps } from "../../stats/decision.ts";
import type { Interval } from "../../stats/figure.ts";
import { formatEstimate } from "../format.ts";
import { estimateOf, nounFor, overall } from "../metrics.ts";
import { listed, paramsText, positionsOf, unitAfter, valueText } from "../words.ts";
import type { Sweep } from "./sweep.ts";

const MOST_GROUPED = 8;
/** On a finer scale, neighbours are bound to look alike. */
const MOST_GROUPED_NUMBERS = 4;

/** The least and the greatest of one metric along one line of cells. */
interface Gap {
  readonly line: readonly number[];
  readonly least: number;
  readonly most: number;
  readonly size: number;
}

/** The gap, if it is more than chance would give. */
function gapAlong({ results }: Sweep, line: readonly number[], metric: MetricInfo, z: number): Gap | undefined {
  let least: [number, Interval] | undefined;
  let most: [number, Interval] | undefined;
  for (const cell of line) {
    const figure = results.cells[cell].metrics[metric.id];
    if (!isMeasured(figure) || (metric.kind !== "chance" && figure.fewEvents)) continue;
    if (!least || figure.estimate < least[1].estimate) least = [cell, figure];
    if (!most || figure.estimate > most[1].estimate) most = [cell, figure];
  }
  if (!least || !most) return undefined;
  const size = most[1].estimate - least[1].estimate;
  return isClearlyAbove(most[1], least[1], z) ? { line, least: least[0], most: most[0], size } : undefined;
}

export interface Change {
  readonly metric: MetricInfo;
  /** Through the featured cell, unless one elsewhere is over twice as wide. */
  readonly gap: Gap;
  readonly isKey: boolean;
}

/** What one swept path did. */
export interface Effect {
  readonly axis: number;
  /** The first key metric that it moved, or failing that any other. Left out if it moved none. */
  readonly change?: Change;
  /** The largest set of its values between which no key metric differs, if that is some but not all. */
  readonly alike: readonly number[];
  /** Its values that gave the figure that moved, or else any key one. Nothing is claimed of the others. */
  readonly measured: readonly number[];
}

function pairsIn(lines: readonly (readonly number[])[]): number {
  return (lines.length * lines[0].length * (lines[0].length - 1)) / 2;
}

function firstChange(sweep: Sweep, lines: readonly number[][], metrics: readonly MetricInfo[]): Change | undefined {
  const z = zForGaps(pairsIn(lines) * metrics.length);
  for (const metric of metrics) {
    const gaps = lines.flatMap((line) => gapAlong(sweep, line, metric, z) ?? []);
    if (gaps.length === 0) continue;
    const widest = gaps.reduce((best, gap) => (gap.size > best.size ? gap : best));
    const gap = gaps.find(({ line, size }) => line.includes(sweep.featured) && 2 * size >= widest.size) ?? widest;
    return { metric, gap, isKey: sweep.keys.includes(metric) };
  }
  return undefined;
}

function measuredValues({ results }: Sweep, lines: readonly number[][], metrics: readonly MetricInfo[]): number[] {
  const hasFigure = (cell: number): boolean => metrics.some(({ id }) => isMeasured(results.cells[cell].metrics[id]));
  const comparable = lines.filter((line) => line.filter(hasFigure).length > 1);
  return positionsOf(lines[0]).filter((value) => comparable.some((line) => hasFigure(line[value])));
}

function alikeValues(sweep: Sweep, axis: number, lines: readonly number[][], measured: readonly number[]): number[] {
  const { values, numbers } = sweep.results.axes[axis];
  if (sweep.results.partial || values.length > (numbers ? MOST_GROUPED_NUMBERS : MOST_GROUPED)) return [];
  const z = zForGaps(pairsIn(lines) * sweep.keys.length);
  const differ = (a: number, b: number): boolean =>
    lines.some((line) => sweep.keys.some((metric) => gapAlong(sweep, [line[a], line[b]], metric, z)));
  const groups: number[][] = [];
  for (const value of measured) {
    const group = groups.find((members) => members.every((member) => !differ(member, value)));
    if (group) group.push(value);
    else groups.push([value]);
  }
  const largest = groups.reduce((best, group) => (group.length > best.length ? group : best), []);
  return largest.length > 1 && groups.length > 1 ? largest : [];
}

/** Those that moved the foremost metrics furthest come first. */
export function effectsOf(sweep: Sweep): Effect[] {
  // A figure of the world that no die moves, such as a given temperature, only echoes the scenario.
  const isEcho = ({ id, side }: MetricInfo): boolean => side === undefined && sweep.lead.metrics[id]?.sd === 0;
  const others = overall(sweep.results).filter((metric) => !sweep.keys.includes(metric) && !isEcho(metric));
  const rank = ({ change }: Effect): number =>
    change?.isKey ? sweep.keys.indexOf(change.metric) : sweep.keys.length + (change ? 0 : 1);
  return sweep.swept
    .map((axis) => {
      const lines = sweep.lines(axis);
      const change = firstChange(sweep, lines, sweep.keys) ?? firstChange(sweep, lines, others);
      const measured = measuredValues(sweep, lines, change?.isKey ? [change.metric] : sweep.keys);
      return { axis, change, measured, alike: change?.isKey ? alikeValues(sweep, axis, lines, measured) : [] };
    })
    .sort((a, b) => rank(a) - rank(b) || (b.change?.gap.size ?? 0) - (a.change?.gap.size ?? 0));
}

/** Up to this many named values are each given their figure. */
const MOST_LISTED = 4;
/** A chance that turns by less is no news. */
const LEAST_TURN = 0.02;

/** A value of several words needs quotes inside a sentence. */
function quoted(value: Plain): string {
  const text = valueText(value);
  return text.includes(" ") ? `“${text}”` : text;
}

/** The other paths' values, where they are not the featured cell's. */
function whereText(sweep: Sweep, axis: number, cell: number): string {
  const { axes, cells } = sweep.results;
  const moved = sweep.swept.filter(
    (other) => other !== axis && sweep.valueAt(cell, other) !== sweep.valueAt(sweep.featured, other),
  );
  return moved.length > 0
    ? ` (at ${paramsText(
        moved.map((other) => axes[other]),
        cells[cell].params,
      )})`
    : "";
}

/** The cells at which a figure clearly turns along a line, between its two ends. Under three if it moves one way. */
function turningPoints({ results }: Sweep, line: readonly number[], { id }: MetricInfo, z: number): number[] {
  const cells = line.filter((cell) => isMeasured(results.cells[cell].metrics[id]));
  const at = (cell: number): Interval => results.cells[cell].metrics[id] as Interval;
  const points = cells.slice(0, 1);
  let way = 0;
  for (const cell of cells) {
    const last = points[points.length - 1];
    const step = Math.sign(at(cell).estimate - at(last).estimate);
    const [upper, lower] = step > 0 ? [at(cell), at(last)] : [at(last), at(cell)];
    if (step !== 0 && step === way) points[points.length - 1] = cell;
    else if (upper.estimate - lower.estimate >= LEAST_TURN && isClearlyAbove(upper, lower, z)) {
      points.push(cell);
      way = step;
    }
  }
  return points;
}

function changeText(sweep: Sweep, axis: number, { metric, gap }: Change): string {
  const { axes, cells } = sweep.results;
  const { path, numbers } = axes[axis];
  const value = (cell: number): string => quoted(cells[cell].params[path]);
  const figure = ({ id, kind }: MetricInfo, cell: number): string =>
    formatEstimate({ ...cells[cell].metrics[id], fewEvents: undefined }, kind);
  const each = (of: MetricInfo, some: readonly number[], link: string): string =>
    listed(some.map((cell) => `${figure(of, cell)}${unitAfter(of)} ${link} ${value(cell)}`));
  const where = whereText(sweep, axis, gap.least);
  const measured = gap.line.filter((cell) => estimateOf(cells[cell], metric) !== undefined);
  if (numbers === undefined) {
    const shown = measured.length <= MOST_LISTED ? measured : [gap.least, gap.most];
    return `${nounFor(metric, "median")} is ${each(metric, shown, "with")}${where}`;
  }
  const chances = sweep.keys.filter(({ kind }) => kind === "chance");
  for (const chance of chances) {
    const points = turningPoints(sweep, gap.line, chance, zForGaps(pairsIn([gap.line]) * chances.length));
    if (points.length > 2)
      return `${nounFor(chance)} goes up and down, with ${each(chance, points.slice(0, MOST_LISTED), "at")}${where}`;
  }
  const [first, last] = [Math.min(gap.least, gap.most), Math.max(gap.least, gap.most)];
  const move = `${first === gap.least ? "rises" : "falls"} from ${figure(metric, first)} to ${figure(metric, last)}${unitAfter(metric)}`;
  return `from ${value(first)} to ${value(last)}, ${nounFor(metric, "median")} ${move}${where}`;
}

/** What one swept path did, or that it did nothing that could be seen. */
export function effectSentence(sweep: Sweep, effect: Effect): string {
  const { axes, cells, partial } = sweep.results;
  const { axis, change, measured } = effect;
  const { label, values } = axes[axis];
  if (change === undefined) {
    if (measured.length === 0) return `${label}: too few cells have figures to tell what it does.`;
    if (measured.length < values.length)
      return `${label} made no detectable difference among the ${measured.length} of its ${values.length} values that have figures.`;
    if (partial) return `${label} made no detectable difference in the trials that were played.`;
    const isExact = cells.every(({ method }) => method === "exact");
    return `${label} made no detectable difference${isExact ? ": the exact figures are the same" : ""}.`;
  }
  const text = changeText(sweep, axis, change);
  return change.isKey
    ? `${label}: ${text}.`
    : `${label} made no detectable difference to the main figures; but ${text}.`;
}
