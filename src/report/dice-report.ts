import type { DiceOdds } from "../analysis/dice-odds.ts";
import { counted } from "../common/text.ts";
import {
  type Bin,
  binned,
  binText,
  canShareAxis,
  type Distribution,
  histogramChart,
  trimmed,
} from "./charts/histogram.ts";
import { lineChart } from "./charts/lines.ts";
import { formatExactChance, formatSignificant, howOften } from "./format.ts";
import type { Chart, Report, Table } from "./report.ts";
import { listed, positionsOf, spread } from "./words.ts";

const MOST_ROWS = 40;
const MOST_BINS = 30;
const MOST_IN_A_CHART = 6;

function distributionOf({ distribution }: DiceOdds): Distribution {
  return { values: distribution.map(({ value }) => value), shares: distribution.map(({ probability }) => probability) };
}

function total(value: number): string {
  return formatSignificant(value, 1);
}

export function diceSentences({ expression, meaning, mean, min, max, quantiles }: DiceOdds): string[] {
  const [low, high] = [0.05, 0.95].map((p) => total(quantiles.find((each) => each.p === p)?.value ?? 0));
  const isYesOrNo = min === 0 && max === 1;
  const range = `${total(min)} to ${total(max)}`;
  const usual =
    `${low} to ${high}` === range ? "" : `, and nine times in ten ${low === high ? low : `${low} to ${high}`}`;
  return [
    isYesOrNo
      ? `${expression} holds ${howOften({ estimate: mean, low: mean, high: mean })}.`
      : `${expression} averages ${formatSignificant(mean, 5)}. It rolls ${range}${usual}.`,
    `Read as ${meaning}.`,
  ];
}

/** Each total by itself if there are few. Otherwise equal bins, and one more for each thin end. */
export function diceBins(odds: DiceOdds): Bin[] {
  const whole = distributionOf(odds);
  const each = whole.values.map((value, i) => ({ first: value, last: value, share: whole.shares[i] }));
  if (each.length <= MOST_ROWS) return each;
  const { bins } = binned(trimmed(whole), MOST_BINS);
  const edges = [-Infinity, ...bins.map(({ first }) => first), bins[bins.length - 1].last + 1, Infinity];
  return positionsOf(edges.slice(1)).flatMap((i) => {
    const inside = each.filter(({ first }) => first >= edges[i] && first < edges[i + 1]);
    const share = inside.reduce((sum, bin) => sum + bin.share, 0);
    return inside.length > 0 ? [{ first: inside[0].first, last: inside[inside.length - 1].last, share }] : [];
  });
}

/** A row for each of `bins`. */
export function diceTable({ distribution }: DiceOdds, bins: readonly Bin[]): Table {
  const atLeast = new Map(distribution.map((entry) => [entry.value, entry.atLeast]));
  return {
    type: "table",
    columns: ["Total", "Chance", "At least"].map((title) => ({ title, numeric: true })),
    rows: bins.map((bin, i) => {
      // Any row but the first can be missed, however close to 1 its rounded chance is.
      const reached = Math.min(atLeast.get(bin.first) ?? 0, i === 0 ? 1 : 1 - Number.EPSILON);
      return [binText(bin), formatExactChance(bin.share), formatExactChance(reached)];
    }),
    notes: bins.length < distribution.length ? ["For a range, “at least” is of its lowest total."] : [],
  };
}

function atLeastChart(all: readonly DiceOdds[], names: readonly string[]): Chart {
  const ranges = all.map((odds) => spread(trimmed(distributionOf(odds)).values, 100));
  const numbers = [...new Set(ranges.flat())].sort((a, b) => a - b);
  const points = all.flatMap(({ distribution }, series) =>
    distribution
      .filter(({ value }) => ranges[series].includes(value))
      .map(({ value, atLeast }) => ({
        figure: { estimate: atLeast, low: atLeast, high: atLeast },
        at: numbers.indexOf(value),
        series,
      })),
  );
  return lineChart({
    name: "at-least",
    title: "Chance of rolling at least each total",
    measure: { label: "Chance", kind: "chance" },
    along: { label: "Total", names: numbers.map(total), numbers },
    series: { names },
    points,
  });
}

function charts(all: readonly DiceOdds[]): Chart[] {
  if (all.length === 0) return [];
  const some = all.slice(0, MOST_IN_A_CHART);
  const names = some.map(({ expression }) => expression);
  const histogram = histogramChart({
    name: "distribution",
    title: `Chance of each total of ${listed(names)}`,
    of: "Total",
    panels: some.length > 1 ? { names } : undefined,
    distributions: some.map(distributionOf),
    shareText: formatExactChance,
  });
  const curves = canShareAxis(some.map((odds) => trimmed(distributionOf(odds)))) ? [atLeastChart(some, names)] : [];
  return [histogram, ...curves, ...charts(all.slice(MOST_IN_A_CHART))];
}

export function diceReport(all: readonly DiceOdds[]): Report {
  const tables = all.map((odds) => ({
    ...diceTable(odds, diceBins(odds)),
    title: odds.expression,
    folded: all.length > 1,
  }));
  const marks = ["q05", "q25", "median", "q75", "q95"];
  return {
    title: `The odds of ${all.length > MOST_IN_A_CHART ? counted(all.length, "roll") : listed(all.map(({ expression }) => expression))}`,
    context: "Exact",
    answer: all.map((odds) => diceSentences(odds).join(" ")),
    blocks: charts(all),
    sections: [{ title: "Totals", blocks: tables }],
    csv: {
      "summary.csv": {
        header: ["expression", "mean", "sd", "min", "max", ...marks],
        rows: all.map((odds) => [
          odds.expression,
          odds.mean,
          odds.sd,
          odds.min,
          odds.max,
          ...odds.quantiles.map(({ value }) => value),
        ]),
      },
      "distributions.csv": {
        header: ["expression", "value", "probability", "at_least"],
        rows: all.flatMap(({ expression, distribution }) =>
          distribution.map((each) => [expression, each.value, each.probability, each.atLeast]),
        ),
      },
    },
    json: all,
  };
}
