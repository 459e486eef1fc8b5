import { sidesInPlay } from "../../analysis/grade.ts";
import type { CellResult } from "../../analysis/results.ts";
import { capitalised } from "../../common/text.ts";
import { table } from "../analyses/shared.ts";
import { barChart } from "../charts/bars.ts";
import { histogramChart } from "../charts/histogram.ts";
import { formatExactChance, formatNumber } from "../format.ts";
import { contestsOf, headlineFamilies, isAboutHarm, isJourney } from "../key-metrics.ts";
import { estimateOf, withRole } from "../metrics.ts";
import type { Block, Chart } from "../report.ts";
import { charactersTable } from "./characters.ts";
import { type Sweep, sliceOf } from "./sweep.ts";
import { measureOf } from "./sweep-charts.ts";
import { metricTitle, runCell, timeNotes } from "./tables.ts";
import { featuredCurves } from "./time-charts.ts";

const MOST_HISTOGRAMS = 2;
const MOST_BARS = 8;
const MOST_STYLED = 3;

/** Which cell a chart is of, so that it still says so when pasted elsewhere. */
export function featuredSubtitle(sweep: Sweep, ...more: string[]): string {
  return [...sliceOf(sweep, []).caveats, ...more, ...(sweep.lead.method === "exact" ? ["Exact."] : [])].join(" ");
}

/** The main chances, with a bar for each style where they differ. */
export function oddsChart(sweep: Sweep): Chart[] {
  const { results, lead, keys, styles } = sweep;
  const rivals = contestsOf(results, [lead]).flatMap(({ wins }) =>
    isJourney(results) || styles.length > 0 ? [] : wins,
  );
  const metrics = [...new Set([...keys.slice(0, 1), ...rivals, ...keys])]
    .filter((metric) => metric.kind === "chance" && estimateOf(lead, metric) !== undefined)
    .slice(0, styles.length > 0 ? MOST_STYLED : MOST_BARS);
  if (metrics.length === 0) return [];
  const chart = barChart({
    name: "odds",
    title: styles.length > 0 ? "The odds, by how the table plays" : "The odds",
    subtitle: featuredSubtitle(sweep, ...(lead.method === "sample" ? ["Whiskers are 95% intervals."] : [])),
    measure: measureOf(metrics[0]),
    along: { names: metrics.map(({ label }) => capitalised(label)) },
    series: styles.length > 0 ? { names: styles.map(({ words }) => capitalised(words)) } : undefined,
    points: metrics.flatMap(({ id }, at) =>
      styles.length > 0
        ? styles.map((style, series) => ({ figure: style.metrics[id], at, series }))
        : { figure: lead.metrics[id], at },
    ),
  });
  return [chart];
}

/** A sampled share is shown to about its margin, which is at most 1 / √trials. */
function shareText({ method, trials }: CellResult, share: number): string {
  if (method === "exact") return formatExactChance(share);
  const decimals = Math.max(0, Math.ceil(Math.log10(trials) / 2) - 2);
  const least = 10 ** -decimals;
  return share * 100 < least ? `under ${formatNumber(least, decimals)}%` : `${formatNumber(share * 100, decimals)}%`;
}

function histograms(sweep: Sweep): Chart[] {
  const { results, lead, keys } = sweep;
  const health = withRole(results, "health").filter(({ side }) => side === sidesInPlay(results)[0]);
  const wanted = [
    ...keys,
    ...(health.length === 1 && isAboutHarm(results) ? health : []),
    ...headlineFamilies(results, [lead]).flat(),
  ];
  const spreadOut = [...new Set(wanted)].flatMap((metric) => {
    const { histogram, fewEvents } = lead.metrics[metric.id] ?? {};
    // A time has its curve already, unless the curves are spent on the sweep.
    const hasCurve = metric.kind === "time" && sweep.swept.length === 0;
    return histogram?.shares.every((share) => share < 0.99) && !fewEvents && !hasCurve ? [{ metric, histogram }] : [];
  });
  return spreadOut.slice(0, MOST_HISTOGRAMS).map(({ metric, histogram }) =>
    histogramChart({
      name: `distribution-${metric.id}`,
      title: metric.role === "length" ? `Number of ${metric.unit ?? metric.label}` : capitalised(metric.label),
      subtitle: featuredSubtitle(sweep, ...(metric.kind === "time" ? ["Over the trials in which it happened."] : [])),
      of: metric.kind === "time" && metric.unit ? capitalised(metric.unit) : metricTitle(metric),
      distributions: [histogram],
      shareText: (share) =>
        shareText({ ...lead, trials: lead.metrics[metric.id].events ?? lead.given?.trials ?? lead.trials }, share),
    }),
  );
}

/** The featured cell by itself. */
export function featuredBlocks(sweep: Sweep): Block[] {
  const rows = sweep.keys.map((metric) => [metricTitle(metric), runCell(metric, sweep.lead.metrics[metric.id])]);
  const columns = [{ title: "" }, { title: "Figure", numeric: true }];
  const figures = { ...table(columns, rows, timeNotes(sweep.keys)), title: "The main figures" };
  return [
    ...(rows.length > 0 ? [figures] : []),
    ...charactersTable(sweep),
    ...featuredCurves(sweep),
    ...histograms(sweep),
  ];
}
