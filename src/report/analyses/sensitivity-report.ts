import { isClear } from "../../analysis/measure/contrast.ts";
import type { ExchangeRate } from "../../analysis/sensitivity/exchange.ts";
import type { Effect, Sensitivity } from "../../analysis/sensitivity/sensitivity.ts";
import { capitalised } from "../../common/text.ts";
import { clearLeader, magnitude } from "../../stats/decision.ts";
import { aboutSections } from "../about.ts";
import { counted, figureCell } from "../format.ts";
import type { Block, Chart, Report, Summary, Table } from "../report.ts";
import { listed, valueText } from "../words.ts";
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
const HOLM_NOTE = "Verdicts are stricter, as they allow for the number of changes (Holm).";
const STEPS_NOTE =
  "A choice is tried every other way; a whole number, dice or a temperature with 1 more and less; a rate at half, and at half as much again.";

function didSomething({ estimate, differing }: Effect): boolean {
  return estimate !== 0 || (differing ?? 0) > 0;
}

function rateText({ of, in: currency, points, low, high }: ExchangeRate): string {
  if (points === null)
    return `1 ${of} is worth ${high === null && low > 1 ? "more than" : "at least"} ${low - 1} ${currency}`;
  const range = low === high ? "" : high === null ? ` (${low} or more)` : ` (${low}–${high})`;
  return `1 ${of} is worth ${high === 1 ? "at most " : ""}${points} ${currency}${range}`;
}

function rateSentences({ rates, characters }: Sensitivity): string[] {
  return characters.flatMap(({ id, name }) => {
    const own = rates.filter(({ character }) => character === id);
    return own.length > 0 ? `For ${name}, ${listed(own.map(rateText))}.` : [];
  });
}

/** "Kanuki: MOV, AWA; Thug: MOV (no stage here reads it)" */
function notVariedItems({ notVaried }: Sensitivity): string[] {
  const ownerOf = (change: string): string => /^.*: /s.exec(change)?.[0] ?? "";
  return [...new Set(notVaried.map(({ reason }) => reason))].map((reason) => {
    const changes = notVaried.filter((each) => each.reason === reason).map(({ change }) => change);
    const byOwner = [...new Set(changes.map(ownerOf))].map((owner) => {
      const own = changes.filter((change) => ownerOf(change) === owner);
      return owner + own.map((change) => change.slice(owner.length)).join(", ");
    });
    return `${byOwner.join("; ")} (${reason})`;
  });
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
  return table(columns, rows, [...(effects.some(({ method }) => method === "sample") ? [HOLM_NOTE] : []), ...notes]);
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

export function sensitivitySummary(results: Sensitivity): Summary {
  const { effects, readings, seed } = results;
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
    context: `${readings ? "What each reading and assumption decides" : "What each small change is worth"}${effects.length > 0 ? ` (${effortText(effects, seed)})` : ""}`,
    answer: [
      ...leadingSentences(results),
      ...rateSentences(results),
      ...(shown.length === 0 && skipped.length > 0 ? [`Not varied: ${skipped.join(". ")}.`] : []),
    ],
    lead:
      shown.length > 0
        ? effectsTable(results, shown, [
            ...notes,
            ...(skipped.length > 0 ? [`Not varied: ${skipped.join(". ")}.`] : []),
          ])
        : undefined,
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

function csvFiles({ metric, effects, rates }: Sensitivity): Report["csv"] {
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
      "rates.csv": { header: rateKeys, rows: rates.map((rate) => rateKeys.map((key) => rate[key])) },
    }),
  };
}

export function sensitivityReport(results: Sensitivity): Report {
  const { effects, readings, rates } = results;
  const skipped = notVariedItems(results);
  const all = {
    ...effectsTable(results, effects),
    title: `Every change (${effects.length})`,
    folded: effects.length > MOST_ROWS,
  };
  const ranked: Block[] = effects.length > 0 ? [...rankedChart(results), all] : [];
  const method = [
    "Each change was made by itself, and its effect is changed minus original.",
    ...(effects.some((effect) => effect.method === "sample")
      ? ["Each trial was played twice on the same dice, and each interval is the 95% one of the paired difference."]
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
