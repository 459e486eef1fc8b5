import type { CellResult } from "../../analysis/results.ts";
import { capitalised } from "../../common/text.ts";
import { barChart } from "../charts/bars.ts";
import { histogramChart } from "../charts/histogram.ts";
import { SERIES_COLOURS } from "../charts/theme.ts";
import { formatExactChance, formatNumber } from "../format.ts";
import {
  contestsOf,
  formulaMetrics,
  harmWorthTelling,
  headlineFamilies,
  isAboutHarm,
  isJourney,
  sidesInPlay,
} from "../key-metrics.ts";
import { estimateOf, withRole } from "../metrics.ts";
import type { Block, Chart } from "../report.ts";
import { charactersTable, MOST_CHARACTERS } from "./characters.ts";
import { type Sweep, sliceOf } from "./sweep.ts";
import { measureOf } from "./sweep-charts.ts";
import { figuresTable, metricTitle } from "./tables.ts";
import { featuredCurves } from "./time-charts.ts";

const MOST_HISTOGRAMS = 2;
const MOST_HARMED_SIDES = 3;

/** Which cell a chart is of, so that it still says so when pasted elsewhere. */
export function featuredSubtitle(sweep: Sweep, ...more: string[]): string {
  return [...sliceOf(sweep, []).caveats, ...more, ...(sweep.lead.method === "exact" ? ["Exact."] : [])].join(" ");
}

function oddsChart(sweep: Sweep): Chart[] {
  const { results, lead } = sweep;
  const metrics = [
    ...formulaMetrics(results),
    ...contestsOf(results, [lead]).flatMap(({ wins, undecided, skips }) => [...wins, ...undecided, ...skips]),
    ...sidesInPlay(results)
      .slice(0, MOST_HARMED_SIDES)
      .flatMap((id) => harmWorthTelling(results, [lead], id)),
    ...(isJourney(results) ? [] : headlineFamilies(results, [lead]).flat()),
  ]
    .filter((metric) => metric.kind === "chance" && estimateOf(lead, metric) !== undefined)
    .slice(0, MOST_CHARACTERS);
  // Beside a sweep's charts, a bar or two add nothing.
  if (metrics.length < (sweep.swept.length > 0 ? 3 : 1)) return [];
  // The sides come first, so that a draw or a formula does not take the first side's colour.
  const owners = [...results.sides.map(({ id }) => id), undefined].filter((id) =>
    metrics.some(({ side }) => side === id),
  );
  const isColoured = owners.length > 1 && owners.length <= SERIES_COLOURS.length;
  const names = owners.map((owner) => capitalised(results.sides.find(({ id }) => id === owner)?.name ?? "other"));
  const chart = barChart({
    name: "odds",
    title: "The odds",
    subtitle: featuredSubtitle(sweep, ...(lead.method === "sample" ? ["Whiskers are 95% intervals."] : [])),
    measure: measureOf(metrics[0]),
    along: { names: metrics.map(({ label }) => capitalised(label)) },
    series: isColoured ? { names } : undefined,
    points: metrics.map(({ id, side }, at) => ({
      figure: lead.metrics[id],
      at,
      series: isColoured ? owners.indexOf(side) : undefined,
    })),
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
  const odds = oddsChart(sweep);
  const table = { ...figuresTable(sweep), title: "The main figures", folded: odds.length > 0 };
  const figures = sweep.swept.length === 0 && sweep.keys.length > 0 ? [table] : [];
  return [...odds, ...figures, ...charactersTable(sweep), ...featuredCurves(sweep), ...histograms(sweep)];
}
