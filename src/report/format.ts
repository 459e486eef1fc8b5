import type { MetricInfo } from "../engine/api/metric.ts";
import type { Figure } from "../stats/figure.ts";
import type { TableCell } from "./report.ts";

/** A `difference` is one between two chances, in percentage points. A `change` is one between two means. */
export type FigureKind = MetricInfo["kind"] | "difference" | "change";

/** An exact chance below this reads as "1 in N". */
const TINY = 1e-4;
const NOTHING = "n/a";
export const INTERVALS_NOTE = "Brackets hold 95% intervals.";
export const FEW_EVENTS_MARK = "†";
export const FEW_EVENTS_NOTE = `${FEW_EVENTS_MARK} Rough: rests on under 30 events.`;

const LARGE_NUMBERS = ["million", "billion", "trillion", "quadrillion"];

/** With commas and a true minus sign. Not by `Intl`, which is slow to load and differs between machines. */
export function formatNumber(value: number, decimals = 0): string {
  const step = Number(`1e${Math.max(0, -decimals)}`);
  const size = decimals < 0 ? Math.round(Math.abs(value) / step) * step : Math.abs(value);
  const [whole, fraction] = size.toFixed(Math.min(20, Math.max(0, decimals))).split(".");
  const digits = whole.replace(/\B(?=(\d{3})+$)/g, ",") + (fraction ? `.${fraction}` : "");
  return value < 0 && /[1-9]/.test(digits) ? `−${digits}` : digits;
}

/** The decimal place of the first digit: 1 for 0.31, and -1 for 31. */
function placeOf(value: number): number {
  return -Number(value.toExponential(9).split("e")[1]);
}

/** To so many significant digits, but never fewer than the whole number has, and with no trailing zeros. */
export function formatSignificant(value: number, digits: number): string {
  const text = formatNumber(value, Math.max(0, placeOf(value) + digits - 1));
  return text.includes(".") ? text.replace(/\.?0+$/, "") : text;
}

/** The "91 billion" of "1 in 91 billion". */
export function oneIn(chance: number): string {
  const [digits, power] = (1 / chance).toExponential(1).split("e").map(Number);
  if (!Number.isFinite(digits)) return "over 10^308";
  if (power < 6) return formatNumber(Number(`${digits}e${power}`));
  const name = LARGE_NUMBERS[Math.floor(power / 3) - 2];
  return name ? `${Number(`${digits}e${power % 3}`)} ${name}` : `${digits} × 10^${power}`;
}

/** Rounds a half to the even digit, so that a chance and its opposite add up: 90.5 and 9.5 are 90 and 10. */
function roundedToEven(value: number, decimals: number): number {
  const scale = Number(`1e${decimals}`);
  const scaled = Number((value * scale).toPrecision(13));
  return (scaled % 1 === 0.5 ? 2 * Math.round(scaled / 2) : Math.round(scaled)) / scale;
}

/** Adds decimals until what can happen is not shown as 0, nor what can fail as 100. */
function percent(chance: number, decimals: number): string {
  if (chance <= 0) return "0";
  if (chance >= 1) return "100";
  let places = Math.max(0, decimals);
  while (places < 12 && roundedToEven(chance * 100, places) % 100 === 0) places++;
  return formatNumber(roundedToEven(chance * 100, places), places);
}

/** Whether it reads as "1 in N". */
export function isTiny(chance: Figure | undefined): boolean {
  const { estimate = null, low, high } = chance ?? {};
  return estimate !== null && estimate > 0 && estimate < TINY && low === high;
}

/** A chance that is known, not estimated. */
export function formatExactChance(chance: number): string {
  if (chance <= 0 || chance >= 1) return `${percent(chance, 0)}%`;
  if (chance < TINY) return `1 in ${oneIn(chance)}`;
  // Figures hold 12 digits, which is too few to say how far from 1 this is.
  if (chance > 1 - 1e-6) return "over 99.9999%";
  const rarer = Math.min(chance, 1 - chance) * 100;
  return `${percent(chance, Math.max(2, placeOf(rarer) + 1)).replace(/(\.\d*[1-9])0+$|\.0+$/, "$1")}%`;
}

/** An upper bound to one digit, rounded up so that it stays true. */
export function roundedUp(bound: number): { value: number; decimals: number } {
  const decimals = Math.max(0, placeOf(bound));
  const scale = Number(`1e${decimals}`);
  return { value: Math.ceil(bound * scale - 1e-9) / scale, decimals };
}

interface Wording {
  readonly value: string;
  readonly interval?: string;
  /** It says "under" or "over", which already tells how little was seen. */
  readonly bound?: true;
}

function chanceWording(estimate: number, low: number, high: number): Wording {
  if (low === high) return { value: formatExactChance(estimate) };
  if (estimate === 0 || estimate === 1) {
    const { value, decimals } = roundedUp((high - low) * 100);
    const [word, bound] = estimate === 0 ? ["under", value] : ["over", 100 - value];
    return { value: `${word} ${formatNumber(bound, decimals)}%`, bound: true };
  }
  const decimals = placeOf((high - low) * 50);
  return {
    value: `${percent(estimate, decimals)}%`,
    interval: `${percent(low, decimals)}–${percent(high, decimals)}%`,
  };
}

/** The decimals that an interval supports. However wide it is, a whole number keeps two digits, lest 4 read as 0. */
function decimalsFor(estimate: number, low: number, high: number): number {
  // A side that is far longer than the other is there for a trial that was never seen, and costs no more than a digit.
  const [shorter, half] = [Math.min(estimate - low, high - estimate), (high - low) / 2];
  return Math.max(placeOf(Math.max(shorter, half / 10)), Math.min(0, placeOf(estimate) + 1));
}

function numberWording(estimate: number, low: number, high: number, signed: boolean): Wording {
  // A change that is clear of 0 must not read as reaching it.
  const clearance = signed && low * high > 0 ? Math.min(Math.abs(low), Math.abs(high)) : Infinity;
  const supported = decimalsFor(estimate, low, high);
  const decimals = supported + (clearance < 0.5 / 10 ** supported ? 1 : 0);
  const show = (value: number): string => {
    const text = low === high ? formatSignificant(value, 4) : formatNumber(value, decimals);
    return signed && value > 0 && /[1-9]/.test(text) ? `+${text}` : text;
  };
  if (low === high) return { value: show(estimate) };
  return { value: show(estimate), interval: `${show(low)}${signed || low < 0 ? " to " : "–"}${show(high)}` };
}

/** Every trial gave the same number, though a rare one might not have. */
function unvaryingWording(estimate: number, low: number, high: number): Wording {
  if (estimate !== 0 || low < 0) {
    // The number is shown whole, so the ends must not be rounded past it.
    const places = decimalsFor(estimate, low, high);
    const scale = Number(`1e${places}`);
    const ends = [
      Math.min(low, Math.floor(estimate * scale) / scale),
      Math.max(high, Math.ceil(estimate * scale) / scale),
    ];
    const interval = ends.map((end) => formatNumber(end, places)).join(low < 0 ? " to " : "–");
    return { value: formatSignificant(estimate, 6), interval };
  }
  const { value, decimals } = roundedUp(high);
  return { value: `under ${formatNumber(value, decimals)}`, bound: true };
}

function wording(figure: Figure | undefined, kind: FigureKind): Wording {
  if (figure === undefined || figure.estimate === null) return { value: NOTHING };
  const { estimate, low, high } = figure;
  if (low === null || high === null) return { value: formatSignificant(estimate, 2) };
  if (kind === "chance") return chanceWording(estimate, low, high);
  if (figure.sd === 0 && low < high) return unvaryingWording(estimate, low, high);
  if (kind !== "difference") return numberWording(estimate, low, high, kind === "change");
  const points = numberWording(estimate * 100, low * 100, high * 100, true);
  return { ...points, value: `${points.value} point${/^\D?1$/.test(points.value) ? "" : "s"}` };
}

/** The estimate, to the digits that its interval supports: "53.1%", "under 0.004%", "1 in 91 billion", "12.4†". */
export function formatEstimate(figure: Figure | undefined, kind: FigureKind): string {
  const { value, bound } = wording(figure, kind);
  return figure?.fewEvents && !bound && value !== NOTHING ? value + FEW_EVENTS_MARK : value;
}

/** An estimate where room is short: "<0.004%". */
export function compact(estimate: string): string {
  return estimate.replace(/^under /, "<").replace(/^over /, ">");
}

/** "52.8–53.4%". An exact figure has none, nor has one that reads "under" or "over". */
export function formatInterval(figure: Figure | undefined, kind: FigureKind): string | undefined {
  return wording(figure, kind).interval;
}

/** "53.1% (52.8–53.4%)" */
export function formatFigure(figure: Figure | undefined, kind: FigureKind): string {
  const interval = formatInterval(figure, kind);
  return formatEstimate(figure, kind) + (interval ? ` (${interval})` : "");
}

export function figureCell(figure: Figure | undefined, kind: FigureKind): TableCell {
  const [text, interval] = [formatEstimate(figure, kind), formatInterval(figure, kind)];
  return interval ? { text, aside: `(${interval})` } : text;
}

/** A chance in whole points, unless it is exact or near 0 or 100%. */
export function inWholePoints(figure: Figure): Figure {
  const { estimate, low, high } = figure;
  const isMiddling = estimate !== null && low !== high && estimate >= 0.01 && estimate <= 0.99;
  return isMiddling ? { estimate, low: estimate - 0.02, high: estimate + 0.02 } : figure;
}

/** The median, between the values that hold nine trials in ten. */
export function usualRangeOf({ quantiles = [] }: Figure): Figure {
  const [low, estimate, high] = [0.05, 0.5, 0.95].map((p) => quantiles.find((each) => each.p === p)?.estimate ?? null);
  return { estimate, low, high };
}

/** Two figures, each with enough digits to show that they differ. */
export function beforeAndAfter(before: number, after: number, kind: MetricInfo["kind"]): [string, string] {
  const scale = kind === "chance" ? 100 : 1;
  const gap = Math.abs(after - before) * scale;
  const decimals = Math.min(
    8,
    Math.max(kind === "chance" || Math.abs(before) >= 100 ? 0 : 1, gap > 0 ? placeOf(gap) : 0),
  );
  const show = (value: number): string =>
    kind === "chance" ? `${percent(value, decimals)}%` : formatNumber(value, decimals);
  return [show(before), show(after)];
}

/** To follow a clause: "53.1% of the time", "1 time in 91 billion", "0.003% of the time (rough: 0.001–0.009%)". */
export function howOften(figure: Figure): string {
  const { value, bound } = wording(figure, "chance");
  if (value.startsWith("1 in")) return value.replace("1 in", "1 time in");
  const rough =
    figure.fewEvents && !bound && (figure.low ?? 0) < 0.95 ? ` (rough: ${formatInterval(figure, "chance")})` : "";
  return `${value} of the time${rough}`;
}

/** The footnotes that these rows need. */
export function figureNotes(rows: readonly (readonly TableCell[])[]): string[] {
  const cells = rows.flat();
  const texts = cells.map((cell) => (typeof cell === "string" ? cell : cell.text));
  return [
    ...(cells.some((cell) => typeof cell !== "string") ? [INTERVALS_NOTE] : []),
    ...(texts.some((text) => text.endsWith(FEW_EVENTS_MARK)) ? [FEW_EVENTS_NOTE] : []),
    ...(texts.includes(NOTHING) ? [`${NOTHING}: there was nothing to measure.`] : []),
  ];
}
