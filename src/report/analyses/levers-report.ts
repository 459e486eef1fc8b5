import type { Lever, LeverSearch } from "../../analysis/tune/schema.ts";
import { capitalised, counted } from "../../common/text.ts";
import { aboutSections } from "../about.ts";
import { barChart } from "../charts/bars.ts";
import { formatEstimate } from "../format.ts";
import { keyMetrics } from "../key-metrics.ts";
import type { Report } from "../report.ts";
import { marginNotes } from "../run/tables.ts";
import { listed } from "../words.ts";
import { changeText } from "./change-words.ts";
import { analysisCautions, effortText, heldText, infoOf, labelOf, nounOf, pasteBlock } from "./shared.ts";
import { goalText } from "./tune-report.ts";

const MOST_FIGURES = 3;

/** "Thug, Count: 3 → 2" */
export function leverText({ changes }: Lever): string {
  return changes.map(changeText).join("; ");
}

export function leversReport(results: LeverSearch): Report {
  const { goals, written, levers, isMet, tried, held } = results;
  const aim = listed(
    goals.map(
      (goal) =>
        `${nounOf(results, infoOf(results, goal.metric))} is ${goal.relation === "=" ? "about " : ""}${goalText(results, goal)}`,
    ),
  );
  const others = keyMetrics(results, [written])
    .filter(({ kind }) => kind === "chance")
    .map(({ id }) => id);
  const ids = [...new Set([...goals.map(({ metric }) => metric), ...others])].slice(
    0,
    Math.max(MOST_FIGURES, goals.length),
  );
  const metrics = ids.map((id) => infoOf(results, id));
  const names = ["As written", ...levers.map((lever, at) => `${at + 1}. ${leverText(lever)}`)];
  const cells = [written, ...levers];
  const rows = cells.map((cell, at) => [
    names[at],
    ...metrics.map(({ id, kind }) =>
      formatEstimate(cell.metrics[id] && { ...cell.metrics[id], fewEvents: undefined }, kind),
    ),
  ]);
  const columns = [{ title: "" }, ...metrics.map((metric) => ({ title: labelOf(results, metric), numeric: true }))];
  const chart = barChart({
    name: "levers",
    title: capitalised(`${nounOf(results, metrics[0])}, by change`),
    subtitle: `The goal is ${goalText(results, goals[0])}.`,
    measure: { label: labelOf(results, metrics[0]), unit: metrics[0].unit, kind: metrics[0].kind },
    along: { names },
    points: cells.map((cell, at) => ({ at, figure: cell.metrics[ids[0]] })),
  });
  const found = levers.length > 1 ? `With any one of these ${levers.length} changes` : "With this change";
  const none = results.partial
    ? `The search was stopped before it found a change. The goal was that ${aim}.`
    : `None of the ${counted(tried, "change")} tried to the foes, the stages or the weather is enough. The goal was that ${aim}.`;
  return {
    title: results.name,
    description: results.description,
    cautions: [...analysisCautions(results), ...heldText(results, held)],
    context: effortText(cells),
    answer: [isMet ? `Nothing needs to change: as written, ${aim}.` : levers.length > 0 ? `${found}, ${aim}.` : none],
    blocks: [
      {
        type: "table",
        columns,
        rows,
        notes: marginNotes(
          cells,
          metrics.filter(({ kind }) => kind === "chance"),
        ),
      },
      ...levers.map(({ params }, at) =>
        pasteBlock(params, `For ${at + 1}, paste this at the end of the scenario, or into its "set"`),
      ),
      chart,
    ],
    advice:
      isMet || levers.length > 0 || results.partial
        ? []
        : ["To try other changes, the party's own among them, name them with --vary."],
    sections: aboutSections(results, [
      `Of ${counted(tried, "change")} tried, these are the smallest that met the goal again on fresh trials.`,
    ]),
    csv: {
      "summary.csv": {
        header: ["change", "metric", "estimate", "low", "high", "method", "trials"],
        rows: cells.flatMap(({ metrics, method, trials }, at) =>
          Object.entries(metrics).map(([id, { estimate, low, high }]) => [
            names[at],
            id,
            estimate,
            low,
            high,
            method,
            trials,
          ]),
        ),
      },
    },
    json: results,
  };
}
