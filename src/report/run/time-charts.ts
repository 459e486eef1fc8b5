import type { CellResult } from "../../analysis/results.ts";
import { capitalised } from "../../common/text.ts";
import type { MetricInfo } from "../../engine/api/metric.ts";
import { type Curves, survivalChart } from "../charts/lines.ts";
import { chanceOfEvent, familiesOf, happens, nameOf, overall } from "../metrics.ts";
import type { Chart } from "../report.ts";
import { listed } from "../words.ts";
import type { Effect } from "./effects.ts";
import { type Sweep, sliceOf } from "./sweep.ts";
import { familyTitle } from "./sweep-charts.ts";

const MOST_CHARTS = 2;
const MOST_CURVES = 6;
/** A curve that falls by less is a flat line. */
const LEAST_FALL = 0.005;

function clockOf({ unit }: MetricInfo): Curves["clock"] {
  return { label: capitalised(unit ?? "time") };
}

function subtitleOf(caveats: readonly string[], cells: readonly CellResult[]): string {
  const sampled = [...(cells.some(({ given }) => given) ? [] : ["Over all trials."]), "Bands are 95% intervals."];
  return [...caveats, ...(cells.some(({ method }) => method === "sample") ? sampled : ["Exact."])].join(" ");
}

/** The curves of one key time, across the paths that mattered most. */
export function sweptCurves(sweep: Sweep, effects: readonly Effect[]): Chart[] {
  const moved = effects.filter(({ change }, i) => i === 0 || change?.isKey).map(({ axis }) => axis);
  const [colours, panel] = moved.slice(0, 2).sort((a, b) => sweep.size(b) - sweep.size(a));
  if (colours === undefined) return [];
  const { dimensions, cells, caveats } = sliceOf(sweep, [
    [colours, MOST_CURVES],
    [panel, MOST_CURVES],
  ]);
  const times = sweep.keys.filter(
    (metric) => metric.kind === "time" && cells.some(({ cell }) => happens([cell], metric)),
  );
  return times.slice(0, MOST_CHARTS).map((metric) =>
    survivalChart({
      name: `sweep-survival-${metric.id}`,
      title: `${capitalised(metric.label)}, by ${listed(dimensions.flatMap((dimension) => dimension?.label ?? []))}`,
      subtitle: subtitleOf(
        caveats,
        cells.map(({ cell }) => cell),
      ),
      clock: clockOf(metric),
      series: dimensions[0],
      panels: dimensions[1],
      curves: cells.flatMap(({ cell, at }) => {
        const survival = cell.metrics[metric.id]?.survival;
        return survival ? [{ survival, series: at[0], panel: at[1] }] : [];
      }),
    }),
  );
}

/** The featured cell's curves, a chart for each kind of event and a curve for each of those likeliest to meet it. */
export function featuredCurves(sweep: Sweep): Chart[] {
  const { results, lead, swept, keys } = sweep;
  const fall = ({ id }: MetricInfo): number => (lead.metrics[id] && chanceOfEvent(lead.metrics[id])) ?? 0;
  const families = familiesOf(
    overall(results).filter(
      (metric) => metric.kind === "time" && fall(metric) >= LEAST_FALL && happens([lead], metric),
    ),
  )
    .filter((family) => swept.length === 0 || family.length > 1 || !keys.includes(family[0]))
    .sort((a, b) => Number(b[0].headline ?? false) - Number(a[0].headline ?? false));
  return families.slice(0, MOST_CHARTS).map((family) => {
    // A foe never takes a player's place.
    const weight = (metric: MetricInfo): number => fall(metric) + Number(metric.side === sweep.ours);
    const likeliest = family.toSorted((a, b) => weight(b) - weight(a)).slice(0, MOST_CURVES);
    const shown = family.filter((metric) => likeliest.includes(metric));
    const cut = shown.length < family.length ? [`Shows ${shown.length} of ${family.length}.`] : [];
    return survivalChart({
      name: `survival-${family[0].family}`,
      title: familyTitle(
        results,
        shown.map((metric) => ({ ...metric, unit: undefined })),
      ),
      subtitle: subtitleOf([...sliceOf(sweep, []).caveats, ...cut], [lead]),
      clock: clockOf(family[0]),
      series: shown.length > 1 ? { names: shown.map((metric) => nameOf(results, metric) ?? metric.label) } : undefined,
      curves: shown.flatMap(({ id }, i) => {
        const { survival } = lead.metrics[id];
        return survival ? [{ survival, series: shown.length > 1 ? i : undefined }] : [];
      }),
    });
  });
}
