import type { CellResult, Results } from "../../analysis/results.ts";
import { counted } from "../../common/text.ts";
import { givenCautions } from "../about.ts";
import { formatNumber, formatSignificant } from "../format.ts";
import { pluginCautions } from "../words.ts";
import { wasPlayed } from "./sweep.ts";

/** "100,000 trials", "812 of 100,000 trials" under a `given`, or "exact" */
export function methodText(cell: CellResult): string {
  if (cell.method === "exact") return "exact";
  if (cell.given) return `${formatNumber(cell.given.trials)} of ${counted(cell.trials, "trial")}`;
  return wasPlayed(cell) ? counted(cell.trials, "trial") : "not played";
}

export function methodsDiffer({ cells }: Results): boolean {
  return cells.some((cell) => methodText(cell) !== methodText(cells[0]));
}

function pointsText(halfWidth: number): string {
  return `±${formatSignificant(halfWidth * 100, 3)} points`;
}

export function cautionsOf(results: Results): string[] {
  const { cells, partial, shard, precision } = results;
  const cautions = [...pluginCautions(results), ...givenCautions(cells)];
  if (partial) {
    const trials = cells.reduce((sum, cell) => sum + cell.trials, 0);
    const missing = cells.filter((cell) => !wasPlayed(cell)).length;
    const unplayed =
      missing > 0 ? `, with ${formatNumber(missing)} of ${counted(cells.length, "cell")} not played` : "";
    cautions.push(`Partial results: the run was interrupted after ${counted(trials, "trial")}${unplayed}.`);
  }
  if (shard) {
    const share = `shard ${shard.index} of ${shard.of}, a share of ${counted(shard.trials, "trial")}`;
    cautions.push(`This is ${share}. Join all the shards with "lethality merge".`);
  }
  if (precision && !precision.reached && !partial) {
    cautions.push(`The cap on trials came before every chance was within ${pointsText(precision.target)}.`);
  }
  return cautions;
}

/** How the figures were got, in whole sentences. */
export function methodSentences({ cells, precision, account }: Results): string[] {
  const counts = cells
    .filter(({ method }) => method === "sample")
    .map(({ trials }) => trials)
    .sort((a, b) => a - b);
  const exact = cells.length - counts.length;
  const solved = "solved exactly, by following every roll of the dice";
  const followed = account
    ? [`The account shares each chance out as ${counted(account.trials, "trial")} did, followed blow by blow.`]
    : [];
  if (counts.length === 0)
    return [`${exact === 1 ? "It" : "Every cell"} was ${solved}, so the figures need no intervals.`, ...followed];
  const [fewest, most] = [counts[0], counts[counts.length - 1]];
  const trials = (fewest === most ? "" : `${formatNumber(fewest)} to `) + counted(most, "trial");
  const were = (count: number): string => `${counted(count, "cell")} ${count === 1 ? "was" : "were"}`;
  return [
    ...(exact > 0 ? [`${were(exact)} ${solved}.`] : []),
    cells.length === 1
      ? `It was sampled with ${trials}.`
      : `${were(counts.length)} sampled, with ${trials}${counts.length > 1 ? " each" : ""}.`,
    ...(precision?.reached ? [`Sampling went on until every chance was within ${pointsText(precision.target)}.`] : []),
    "Intervals are 95%, and figures show only the digits that their intervals support.",
    ...followed,
  ];
}
