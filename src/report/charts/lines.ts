import type { Figure } from "../../stats/figure.ts";
import { formatFigure, formatSignificant } from "../format.ts";
import type { Chart } from "../report.ts";
import { positionsOf, spread, withUnit } from "../words.ts";
import {
  type Dimension,
  dataOf,
  inPanels,
  labelsOf,
  needsLogAxis,
  numberAxis,
  PERCENT,
  type Plot,
  panelGrid,
  panelLabels,
  seriesColour,
  TIP,
  tipText,
  titleOf,
  valueAxis,
} from "./plot.ts";
import { type Heading, INK, themedChart } from "./theme.ts";

function lines(plot: Plot, room: number): object {
  const { measure, along, series, panels } = plot;
  const all = dataOf(plot);
  const data = needsLogAxis(measure, all) ? all.filter(({ estimate }) => estimate > 0) : all;
  const { columns, width, height } = panelGrid(panels, room);
  // A mean far from 0, such as a temperature in Kelvin, would be a flat line on an axis from 0.
  const least = data.reduce((min, { low }) => Math.min(min, low), Infinity);
  const zero = measure.kind !== "mean" || data.some(({ high }) => high > 2 * least);
  const y = valueAxis(measure, data, 6, zero);
  const isDense = along.names.length * 14 > width;
  const view = {
    width,
    height,
    encoding: {
      x: { field: "number", ...numberAxis(titleOf(along, true), along.numbers ?? [], width, 10) },
      ...seriesColour(series, room),
    },
    layer: [
      {
        mark: { type: "area", opacity: 0.2, aria: false },
        encoding: { y: { field: "low", ...y }, y2: { field: "high" } },
      },
      { mark: { type: "line", strokeWidth: 2, aria: false }, encoding: { y: { field: "estimate", ...y } } },
      {
        mark: { type: "circle", size: 44, opacity: isDense ? 0 : 1, stroke: "transparent", strokeWidth: 12 },
        encoding: { y: { field: "estimate", ...y }, ...TIP },
      },
    ],
  };
  return inPanels(data, panels, columns, view);
}

/** A line with a band for its interval. `along` must have numbers. */
export function lineChart(plot: Plot): Chart {
  return themedChart(plot, (room) => lines(plot, room));
}

function timeline(plot: Plot, marked: readonly boolean[], room: number): object {
  const data = dataOf(plot);
  const names = labelsOf(plot.along);
  const x = {
    field: "name",
    type: "ordinal",
    scale: { domain: names },
    axis: { title: null, labelAngle: -35, labelLimit: 150, labelOverlap: true },
  };
  const y = (field: string): object => ({ field, ...valueAxis(plot.measure, data, 5) });
  const colour = seriesColour(plot.series, room);
  const layer = [
    {
      data: { values: names.filter((_, at) => marked[at]).map((name) => ({ name })) },
      mark: { type: "rule", color: INK, strokeDash: [4, 4], aria: false },
    },
    { mark: { type: "area", opacity: 0.2, aria: false }, encoding: { y: y("low"), y2: { field: "high" }, ...colour } },
    { mark: { type: "line", strokeWidth: 2, aria: false }, encoding: { y: y("estimate"), ...colour } },
    { mark: { type: "circle", size: 44, opacity: 1 }, encoding: { y: y("estimate"), ...colour, ...TIP } },
  ];
  return { data: { values: data }, width: room - 130, height: 170, encoding: { x }, layer };
}

/** Lines over named steps, such as commits, with a dashed rule at those that are `marked`. */
export function timelineChart(plot: Plot, marked: readonly boolean[]): Chart {
  return themedChart(plot, (room) => timeline(plot, marked, room));
}

type Survival = NonNullable<Figure["survival"]>;

export interface Curves extends Heading {
  readonly clock: { readonly label: string; readonly unit?: string };
  readonly series?: Dimension;
  readonly panels?: Dimension;
  readonly curves: readonly { readonly survival: Survival; readonly series?: number; readonly panel?: number }[];
}

const MOST_STEPS = 600;

/** When the curve has done all but a twentieth of its falling: a long flat tail would squeeze the rest. */
function settledAt({ times, estimate }: Survival): number {
  const last = estimate[estimate.length - 1];
  return times[estimate.findIndex((share) => share - last <= (1 - last) / 20)] ?? 0;
}

function stepCurves({ clock, series, panels, curves }: Curves, room: number): object {
  const { columns, width, height } = panelGrid(panels, room);
  const [seriesNames, panelNames] = [labelsOf(series), panelLabels(panels)];
  const longest = Math.max(1, ...curves.map(({ survival }) => survival.times.at(-1) ?? 0));
  const end = Math.min(
    longest,
    Math.ceil(1.5 * Math.max(...curves.map(({ survival }) => settledAt(survival)))) || longest,
  );
  const values = curves.flatMap(({ survival, ...curve }) => {
    const { times, estimate, low, high } = survival;
    const within = positionsOf(times).filter((i) => times[i] <= end);
    const steps = spread(within, Math.max(40, Math.floor(MOST_STEPS / curves.length))).map((i) => [times[i], i]);
    // A curve goes on level after its last fall, but one that ends level has come to the end of its stage.
    const goesOn = times.length === 1 || within.length < times.length || estimate.at(-1) !== estimate.at(-2);
    if (goesOn && times[within.length - 1] < end) steps.push([end, within.length - 1]);
    return steps.map(([time, i]) => {
      const figure = { estimate: estimate[i], low: low[i], high: high[i] };
      const last = `${withUnit(clock)}: ${formatSignificant(time, 6)} · Not yet: ${formatFigure(figure, "chance")}`;
      const tip = tipText(
        [
          [panels, curve.panel],
          [series, curve.series],
        ],
        last,
      );
      return { series: seriesNames[curve.series ?? -1], panel: panelNames[curve.panel ?? -1], time, ...figure, tip };
    });
  });
  const least = values.reduce((min, { low }) => Math.min(min, low), 1);
  const y = {
    type: "quantitative",
    scale: least > 0.8 && least < 1 ? { zero: false, domainMax: 1 } : { domain: [0, 1] },
    axis: {
      title: height < 220 ? "Not happened yet" : "Chance that it has not happened yet",
      format: PERCENT,
      tickCount: 5,
      domain: false,
      ticks: false,
    },
  };
  const step = { interpolate: "step-after", aria: false };
  const view = {
    width,
    height,
    encoding: {
      x: {
        field: "time",
        ...numberAxis(
          withUnit(clock),
          values.map(({ time }) => time),
          width,
        ),
      },
      ...seriesColour(series, room),
    },
    layer: [
      { mark: { type: "area", opacity: 0.2, ...step }, encoding: { y: { field: "low", ...y }, y2: { field: "high" } } },
      { mark: { type: "line", strokeWidth: 2, ...step }, encoding: { y: { field: "estimate", ...y } } },
      { mark: { type: "circle", size: 220, opacity: 0 }, encoding: { y: { field: "estimate", ...y }, ...TIP } },
    ],
  };
  return inPanels(values, panels, columns, view);
}

/** Step curves of how long something takes to happen, over all trials, with their bands. */
export function survivalChart(chart: Curves): Chart {
  return themedChart(chart, (room) => stepCurves(chart, room));
}
