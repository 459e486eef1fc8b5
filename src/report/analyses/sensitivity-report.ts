import { isClear } from "../../analysis/measure/contrast.ts";
import type { ExchangeRate } from "../../analysis/sensitivity/exchange.ts";
import type { Effect, Sensitivity } from "../../analysis/sensitivity/sensitivity.ts";
import { groupBy } from "../../common/plain.ts";
import { capitalised, counted } from "../../common/text.ts";
import { clearLeader, magnitude } from "../../stats/decision.ts";
import { aboutSections } from "../about.ts";
import { figureCell } from "../format.ts";
import type { Block, Chart, Report, Summary, Table, TableCell } from "../report.ts";
import { valueText } from "../words.ts";
import {
  analysisCautions,
  cutNote,
  effortText,
  gapKind,
  gapMeasure,
  heldText,
  infoOf,
  nounOf,
  table,
  verdictText,
  withItsUnit,
} from "./shared.ts";
import { signedBars } from "./signed-bars.ts";

const MOST_ROWS = 15;
const MOST_BARS = 24;
const STEPS_NOTE =
  "A choice is tried every other way; a whole number, dice or a temperature with 1 more and less; a rate at half, and at half as much again.";

function didSomething({ estimate, differing }: Effect): boolean {
  return estimate !== 0 || (differing ?? 0) > 0;
}

function rateText(rate: ExchangeRate | undefined): TableCell {
  if (!rate) return "";
  const { in: currency, points, low, high } = rate;
  if (points === null) return `${high === null && low > 1 ? "over" : "at least"} ${low - 1} ${currency}`;
  const text = `${high === 1 ? "at most " : ""}${points} ${currency}`;
  return low === high ? text : { text, aside: high === null ? `(${low} or more)` : `(${low}–${high})` };
}

/** What one point of each attribute is worth in health, each way. */
function ratesTable({ rates, lossRates = [], characters }: Sensitivity): Table[] {
  const keyOf = ({ character, of }: ExchangeRate): string =>
    `${characters.find(({ id }) => id === character)?.name}'s ${of}`;
  const keys = [...new Set([...rates, ...lossRates].map(keyOf))];
  const rows = keys.map((key) => [
    key,
    ...[rates, lossRates].map((some) => rateText(some.find((rate) => keyOf(rate) === key))),
  ]);
  const columns = [
    { title: "" },
    ...["One more is worth", "One less costs"].map((title) => ({ title, numeric: true })),
  ];
  return rows.length > 0 ? [{ type: "table", columns, rows }] : [];
}

/** "Kanuki: MOV, Thug: MOV (no stage here reads it)" */
function notVariedItems({ notVaried }: Sensitivity): string[] {
  return [...groupBy(notVaried, ({ reason }) => reason)].map(
    ([reason, some]) => `${some.map(({ change }) => change).join(", ")} (${reason})`,
  );
}

function effectsTable(results: Sensitivity, effects: readonly Effect[], notes: string[] = []): Table {
  const kind = gapKind(infoOf(results, results.metric));
  const source = ({ type, path }: Effect): string[] => {
    const page = results.reliedOn.find(({ key }) => path === `rules.${key}`)?.page;
    return results.readings ? [page ? `${type}, ${page}` : type] : [];
  };
  const rows = effects.map((effect) => [
    effect.change,
    ...source(effect),
    figureCell(effect, kind),
    verdictText(effect),
  ]);
  const columns = [
    { title: "Change" },
    ...(results.readings ? [{ title: "Source" }] : []),
    { title: "Effect", numeric: true },
    { title: "Verdict" },
  ];
  return table(columns, rows, notes);
}

function leadingSentences(results: Sensitivity): string[] {
  const { effects, readings, reliedOn, original } = results;
  const metric = infoOf(results, results.metric);
  const [noun, now] = [nounOf(results, metric), withItsUnit(original, metric)];
  const top = effects.find(isClear);
  if (!top) {
    const moves = effects.every(({ method }) => method === "exact") ? "moves" : "detectably moves";
    const nothing = readings ? "It relies on no reading or assumption that can be varied." : "Nothing could be varied.";
    return effects.length === 0
      ? [nothing, `As it stands, ${noun} is ${now}.`]
      : [`None of the ${counted(effects.length, "change")} ${moves} ${noun}, which is ${now}.`];
  }
  const setting = reliedOn.find(({ key }) => top.path === `rules.${key}`);
  const page = setting?.page ? ` (${setting.page})` : "";
  const clear = effects.filter(isClear).length;
  const isMost = clearLeader(effects, magnitude) === top;
  const gap = withItsUnit(top, metric, gapKind(metric));
  return [
    `"${top.change}" moves ${noun}${isMost ? ` most: ${gap}.` : `: ${gap}. Another change may move it as much.`}`,
    `As it stands, that is ${now}. Of ${counted(effects.length, "change")}, ${clear} clearly move${clear === 1 ? "s" : ""} it.`,
    ...(setting
      ? [
          `Settle ${setting.key}${isMost ? " first" : ""}${page}, taken here as ${valueText(setting.values[0])}. ${capitalised(setting.meaning)}`,
        ]
      : []),
  ];
}

function sensitivitySummary(results: Sensitivity): Summary {
  const { effects, readings } = results;
  const telling = effects.filter(didSomething);
  const idle = effects.length - telling.length;
  const shown = telling.slice(0, MOST_ROWS);
  const notes = [
    ...cutNote(shown.length, effects.length, "change"),
    ...(idle > 0
      ? [`${idle} changed nothing${effects.some(({ method }) => method === "sample") ? " in any trial" : ""}.`]
      : []),
  ];
  const skipped = notVariedItems(results);
  return {
    title: results.name,
    cautions: [...analysisCautions(results), ...heldText(results, results.params)],
    context: `${readings ? "what each reading and assumption decides" : "what each small change is worth"}${effects.length > 0 ? `; ${effortText(effects)}` : ""}`,
    answer: [
      ...leadingSentences(results),
      ...(shown.length === 0 && skipped.length > 0 ? [`Not varied: ${skipped.join(". ")}.`] : []),
    ],
    blocks: [...(shown.length > 0 ? [effectsTable(results, shown, notes)] : []), ...ratesTable(results)],
  };
}

function rankedChart(results: Sensitivity): Chart[] {
  const metric = infoOf(results, results.metric);
  const telling = results.effects.filter(didSomething);
  const shown = (telling.length > 0 ? telling : results.effects).slice(0, MOST_BARS);
  if (shown.length === 0) return [];
  const plot = {
    name: "effects",
    title: `What moves ${nounOf(results, metric)}`,
    subtitle:
      shown.length < results.effects.length
        ? `The largest ${shown.length} of ${counted(results.effects.length, "change")}.`
        : undefined,
    measure: gapMeasure(metric),
    along: { names: shown.map(({ change }) => change) },
    points: shown.map((figure, at) => ({ at, figure })),
  };
  return [signedBars(plot, shown.map(isClear))];
}

function csvFiles({ metric, effects, rates, lossRates = [] }: Sensitivity): Report["csv"] {
  const rows = effects.map((effect) => {
    const { change, type, character, path, value, estimate, low, high, verdict, differing, varianceSaved } = effect;
    const written = typeof value === "object" ? JSON.stringify(value) : value;
    const figures = [estimate, low, high, verdict, differing, varianceSaved, effect.method, effect.trials];
    return [change, type, character, path, written, metric, ...figures];
  });
  const figures = ["estimate", "low", "high", "verdict", "differing", "variance_saved", "method", "trials"];
  const rateKeys = ["character", "of", "in", "points", "low", "high"] as const;
  return {
    "summary.csv": { header: ["change", "type", "character", "path", "value", "metric", ...figures], rows },
    ...(rates.length > 0 && {
      "rates.csv": {
        header: [...rateKeys, "way"],
        rows: [...rates, ...lossRates].map((rate, at) => [
          ...rateKeys.map((key) => rate[key]),
          at < rates.length ? "more" : "less",
        ]),
      },
    }),
  };
}

export function sensitivityReport(results: Sensitivity): Report {
  const { effects, readings, rates } = results;
  const skipped = notVariedItems(results);
  const all = {
    ...effectsTable(results, effects),
    title: `Every change (${effects.length})`,
    folded: true,
  };
  const ranked: Block[] = effects.length > 0 ? [...rankedChart(results), all] : [];
  const method = [
    "Each change was made by itself, and its effect is changed minus original.",
    ...(effects.some((effect) => effect.method === "sample")
      ? [
          "Each trial was played twice on the same dice, and each interval is the 95% one of the paired difference. Verdicts are stricter, as they allow for the number of changes (Holm).",
        ]
      : []),
    ...(readings ? [STEPS_NOTE] : []),
    ...(effects.some(({ type }) => type === "with") ? ["What is added to a list goes last in it."] : []),
    ...(rates.length > 0 ? ["An exchange rate is the fewest points that did as much, found by trying them."] : []),
  ];
  return {
    ...sensitivitySummary(results),
    description: results.description,
    sections: [
      { title: "The changes, ranked", blocks: ranked },
      { title: "Not varied", blocks: skipped.length > 0 ? [{ type: "list", items: skipped }] : [] },
      ...aboutSections(results, method),
    ],
    csv: csvFiles(results),
    json: results,
  };
}
