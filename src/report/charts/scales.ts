import { isTiny, oneIn } from "../format.ts";
import { withUnit } from "../words.ts";
import type { Datum, Measure } from "./plot.ts";

export const PERCENT = ".8~%";

/** Some exact chance is tiny, and enough are small that a plain axis would hide them. */
export function needsLogAxis({ kind }: Measure, data: readonly Datum[]): boolean {
  const possible = data.filter(({ estimate }) => estimate > 0);
  return (
    kind === "chance" &&
    possible.some(isTiny) &&
    possible.filter(({ estimate }) => estimate < 0.01).length * 4 >= possible.length
  );
}

/** A log scale from 1 down past the least chance, marked "1 in 1,000", "1 in 1 million" and so on. */
export function logScale(data: readonly Datum[], mostMarks: number): { floor: number; scale: object; marks: object } {
  const least = data.reduce((min, { estimate }) => (estimate > 0 ? Math.min(min, estimate) : min), 1);
  const decades = Math.min(300, Math.ceil(-Math.log10(least) + 0.1));
  const needed = Math.ceil(decades / (mostMarks - 1));
  const step = needed === 1 ? 1 : Math.ceil(needed / 3) * 3;
  const values = Array.from({ length: Math.floor(decades / step) + 1 }, (_, i) => Number(`1e-${i * step}`));
  const labels = values.map((value) => (value === 1 ? "100%" : `1 in ${oneIn(value)}`));
  const labelExpr = `${JSON.stringify(labels)}[round(-log(datum.value) / LN10 / ${step})]`;
  const floor = Number(`1e-${decades}`);
  return { floor, scale: { type: "log", domain: [floor, 1], nice: false, clamp: true }, marks: { values, labelExpr } };
}

/** How an axis or a legend writes this kind of figure. */
export function numberFormat({ kind }: Measure): object {
  if (kind === "difference") return { labelExpr: "datum.value ? format(datum.value * 100, '+~g') : '0'" };
  return { format: kind === "chance" ? PERCENT : ",.8~f" };
}

export function measureTitle(measure: Measure): string {
  return withUnit(measure.kind === "difference" ? { ...measure, unit: "percentage points" } : measure);
}

/** The scale and axis for a plot's figures, with room for about `marks` labels. */
export function valueAxis(measure: Measure, data: readonly Datum[], marks: number, zero = true): object {
  const title = measureTitle(measure);
  if (needsLogAxis(measure, data)) {
    const log = logScale(data, marks);
    return {
      type: "quantitative",
      scale: log.scale,
      axis: { title: `${title} (log scale)`, domain: false, ...log.marks },
    };
  }
  const isWhole = measure.kind === "chance" && (data.some(({ high }) => high > 0.6) || data.every((d) => d.high === 0));
  return {
    type: "quantitative",
    scale: isWhole ? { domain: [0, 1] } : { zero, nice: marks },
    axis: { title, tickCount: marks, domain: false, ticks: false, ...numberFormat(measure) },
  };
}

/** The axis for a swept number or a time. Whole numbers get no marks between them. */
export function numberAxis(title: string | null, numbers: readonly number[], width: number, padding = 0): object {
  // A short, even sweep is marked at its own values.
  const isEven = numbers.every((number, i) => i < 2 || number - numbers[i - 1] === numbers[1] - numbers[0]);
  const values = isEven && numbers.length > 1 && numbers.length * 28 <= width ? [...new Set(numbers)] : undefined;
  const tickMinStep = numbers.every(Number.isInteger) ? 1 : undefined;
  const axis = {
    title,
    grid: false,
    format: ",.8~f",
    tickCount: Math.ceil(width / 50),
    tickMinStep,
    values,
    titleLimit: width,
  };
  return { type: "quantitative", scale: { zero: false, nice: false, padding }, axis };
}
