import { sidesInPlay } from "../../analysis/grade.ts";
import type { About, CellResult, Results } from "../../analysis/results.ts";
import type { Style } from "../../analysis/styles.ts";
import type { MetricInfo } from "../../engine/api/metric.ts";
import { axisDimension, type Dimension } from "../charts/plot.ts";
import { formatNumber } from "../format.ts";
import { keyMetrics } from "../key-metrics.ts";
import { isDuration, withoutFalseCertainty } from "../metrics.ts";
import { paramsText, positionsOf, spread } from "../words.ts";

/** A duration's figure becomes its median. */
function withMedians({ metrics }: About, figures: CellResult["metrics"]): CellResult["metrics"] {
  const medians = metrics.filter(isDuration).flatMap(({ id }) => {
    const { p: _, ...median } = figures[id]?.quantiles?.find(({ p }) => p === 0.5) ?? { p: 0 };
    return "estimate" in median ? [[id, { ...figures[id], ...median }]] : [];
  });
  return medians.length > 0 ? { ...figures, ...Object.fromEntries(medians) } : figures;
}

/** A run's cells as a grid, with their figures as they are told. An axis is known by its position in `results.axes`, and a value by its position in the axis. */
export class Sweep {
  readonly results: Results;
  /** The cell to lead with: the featured one, unless an interrupted run never reached it. */
  readonly featured: number;
  /** The axes with more than one value. */
  readonly swept: readonly number[];
  readonly keys: readonly MetricInfo[];
  /** The side whose story is told. */
  readonly ours: string;
  /** The lead cell as written, and then under each style that differs. Empty if none does. */
  readonly styles: readonly Style[];
  private readonly strides: readonly number[];

  constructor(stored: Results) {
    const cells = stored.cells.map((cell) => ({
      ...cell,
      metrics: withMedians(
        stored,
        cell.method === "exact" ? withoutFalseCertainty(stored, cell.metrics) : cell.metrics,
      ),
    }));
    const results = { ...stored, cells };
    const { axes, featured } = results;
    this.results = results;
    [this.ours] = sidesInPlay(results);
    this.styles = (stored.shard ? [] : (stored.styles ?? [])).map((each) => ({
      ...each,
      metrics: withMedians(stored, each.metrics),
    }));
    this.featured = hasFigures(cells[featured]) || !cells.some(hasFigures) ? featured : cells.findIndex(hasFigures);
    this.swept = positionsOf(axes).filter((axis) => axes[axis].values.length > 1);
    this.strides = axes.map((_, axis) => axes.slice(axis + 1).reduce((size, { values }) => size * values.length, 1));
    this.keys = keyMetrics(
      results,
      [this.lead, ...cells].filter((cell, i) => i === 0 || hasFigures(cell)),
    );
  }

  get lead(): CellResult {
    return this.results.cells[this.featured];
  }

  size(axis: number): number {
    return this.results.axes[axis].values.length;
  }

  valueAt(cell: number, axis: number): number {
    return Math.floor(cell / this.strides[axis]) % this.size(axis);
  }

  /** The cell that differs from `cell` only in having this value. */
  moved(cell: number, axis: number, value: number): number {
    return cell + (value - this.valueAt(cell, axis)) * this.strides[axis];
  }

  /** The cells that differ from `cell` along one axis alone, itself among them. */
  line(cell: number, axis: number): number[] {
    return this.results.axes[axis].values.map((_, value) => this.moved(cell, axis, value));
  }

  lines(axis: number): number[][] {
    const starts = positionsOf(this.results.cells).filter((cell) => this.valueAt(cell, axis) === 0);
    return starts.map((cell) => this.line(cell, axis));
  }
}

export function wasPlayed({ method, trials }: CellResult): boolean {
  return method === "exact" || trials > 0;
}

/** It was played, and its `given` held at some time. */
export function hasFigures(cell: CellResult): boolean {
  return wasPlayed(cell) && cell.given?.share !== 0;
}

/** An axis to draw, how many of its values there is room for, and those whose lines would hide one another. */
export type AxisRoom = readonly [axis: number | undefined, most: number, alike?: readonly number[]];

/** The part of a sweep that one chart shows. */
interface Slice {
  /** One for each room; undefined where it had no axis. */
  readonly dimensions: readonly (Dimension | undefined)[];
  /** Each cell, with its position in each dimension. */
  readonly cells: readonly { readonly cell: CellResult; readonly at: readonly (number | undefined)[] }[];
  /** Sentences on what was held still or left out. */
  readonly caveats: readonly string[];
}

/** Axes that are given no room stay at the featured cell's values. */
export function sliceOf(sweep: Sweep, rooms: readonly AxisRoom[]): Slice {
  const { axes, cells } = sweep.results;
  const caveats: string[] = [];
  let places = [{ cell: sweep.featured, at: [] as (number | undefined)[] }];
  const dimensions = rooms.map(([axis, most, alike = []]) => {
    if (axis === undefined) {
      places = places.map(({ cell, at }) => ({ cell, at: [...at, undefined] }));
      return undefined;
    }
    const whole = axisDimension(axes[axis]);
    const featured = sweep.valueAt(sweep.featured, axis);
    const drawnForAll = alike.includes(featured) ? featured : alike[0];
    const distinct = positionsOf(whole.names).filter((value) => value === drawnForAll || !alike.includes(value));
    const kept = spread(distinct, most, Math.max(0, distinct.indexOf(featured)));
    if (alike.length > 0) caveats.push("Values that share a line show no detectable difference.");
    if (kept.length < distinct.length)
      caveats.push(`Shows ${kept.length} of the ${formatNumber(whole.names.length)} values of ${whole.label}.`);
    places = places.flatMap(({ cell, at }) =>
      kept.map((value, i) => ({ cell: sweep.moved(cell, axis, value), at: [...at, i] })),
    );
    const { names, numbers } = whole;
    return {
      ...whole,
      names: kept.map((value) => (value === drawnForAll ? alike : [value]).map((each) => names[each]).join(", ")),
      numbers: numbers && kept.map((value) => numbers[value]),
    };
  });
  const held = sweep.swept.filter((axis) => !rooms.some(([drawn]) => drawn === axis)).map((axis) => axes[axis]);
  if (held.length > 0) caveats.unshift(`${paramsText(held, sweep.lead.params)}.`);
  const givens = new Set(places.map(({ cell }) => cells[cell].given?.formula));
  const [given] = givens;
  if (givens.size === 1 && given !== undefined) caveats.unshift(`Given ${given}.`);
  return { dimensions, cells: places.map(({ cell, at }) => ({ cell: cells[cell], at })), caveats };
}
