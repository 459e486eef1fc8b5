// Which of a scenario's figures tell how it moved. `compare`, `check`, `history` and `sensitivity` all ask this.
import type { z } from "zod";
import type { PlainRecord } from "../../common/plain.ts";
import { VERSION } from "../../common/version.ts";
import type { MetricInfo, Role } from "../../engine/api/metric.ts";
import type { Setup } from "../../engine/api/setup.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import type { Kind } from "../../stats/figure-of.ts";
import { warningsOf } from "../about.ts";
import { type Difference, type Gap, isClear } from "../measure/contrast.ts";
import type { Options } from "../options.ts";
import { type About, RESULTS_VERSION } from "../results.ts";
import type * as schema from "./schema.ts";

export interface Move extends z.infer<typeof schema.move> {}
export interface Legend extends z.infer<typeof schema.legend> {}
export interface ScenarioMoves extends z.infer<typeof schema.scenarioMoves> {}
type FolderResults = z.infer<z.ZodObject<typeof schema.ofFolder>>;

/** An average that moves by 4% of itself ranks with a chance that moves by one point. */
const WEIGHT_OF_A_MEAN = 1 / 4;
/** A figure that is no headline must move four times as far to be told before one. */
const WEIGHT_OF_A_DETAIL = 1 / 4;

/** The metrics that say most, best first: the scenario's own, who wins, the first side's harm, and how long it takes. */
function headlinesOf({ metrics }: About, { sides, characters }: Setup): string[] {
  const [side] = sides.map(({ id }) => id);
  const isAlone = characters.reduce((sum, each) => sum + (each.side === side ? each.count : 0), 0) === 1;
  const overall = metrics.filter(({ stage }) => stage === undefined);
  const hasContests = metrics.filter(({ role, stage }) => role === "draw" && stage).length > 1;
  const ofContests = hasContests ? metrics.filter(({ stage }) => stage) : overall;
  const harmRoles: Role[] = isAlone ? ["dead", "everDown"] : ["anyDead", "anyDown"];
  const harm = harmRoles.flatMap((role) => overall.filter((each) => each.role === role && each.side === side));
  const wins = ofContests.filter(
    (each) => each.role === "win" && (each.side === side || (sides.length > 2 && !hasContests)),
  );
  const marked = overall.filter(
    ({ headline, role, kind }) => headline && role !== "win" && (kind !== "time" || wins.length === 0),
  );
  const chosen: MetricInfo[] = [
    ...overall.filter(({ formula }) => formula !== undefined),
    ...(wins.length > 0 ? [...wins, ...harm, ...marked] : [...marked, ...harm]),
    ...ofContests.filter(({ role }) => role === "length"),
  ];
  return [...new Set((chosen.length > 0 ? chosen : overall.slice(0, 3)).map(({ id }) => id))];
}

/** `setup` is the featured cell's. */
export function legendOf(about: About, setup: Setup): Legend {
  const { axes, sides, characters, stages, metrics } = about;
  return { axes, sides, characters, stages, metrics, headlines: headlinesOf(about, setup) };
}

/** A metric of two versions that were played on the same dice. There is none unless both gave it a value. */
export function pairedMove(params: PlainRecord, metric: string, kind: Kind, gap: Gap, difference?: Difference): Move[] {
  const [before, after] = [gap.original.estimate, gap.changed.estimate];
  if (!difference || before === null || after === null) return [];
  const { estimate, low, high } = difference;
  return [{ params, metric, kind, before, after, estimate, low, high, moved: isClear(difference) }];
}

/** How far a figure moved, on one scale for all kinds. An average near 0 is measured against 1. */
export function sizeOf({ kind, before, after, estimate }: Move): number {
  const size = Math.abs(estimate);
  return kind === "chance" ? size : (size / Math.max(1, Math.abs(before), Math.abs(after))) * WEIGHT_OF_A_MEAN;
}

/** Whether two chances say the same thing, as one side's win does with the other's fall, or drowning with death. */
function isEcho(a: Move, b: Move): boolean {
  if (a.kind !== "chance" || b.kind !== "chance") return a.kind === b.kind && a.estimate === b.estimate;
  const near = Math.max(sizeOf(a), sizeOf(b)) / 4;
  const isAt = (before: number, after: number): boolean =>
    Math.abs(a.before - before) <= Math.max(near, 0.02) && Math.abs(a.estimate - (after - before)) <= near;
  return isAt(b.before, b.after) || isAt(1 - b.before, 1 - b.after) || Math.abs(sizeOf(a) - sizeOf(b)) <= near / 10;
}

/** The one or two figures that tell a move best, from the cell in which it was largest. Echoes count once. */
export function tellingOf(figures: readonly Move[], { headlines }: Pick<Legend, "headlines">): Move[] {
  const rankOf = ({ metric }: Move): number =>
    headlines.includes(metric) ? headlines.indexOf(metric) : headlines.length;
  const isHeadline = (move: Move): boolean => rankOf(move) < headlines.length;
  const weightOf = (move: Move): number => sizeOf(move) * (isHeadline(move) ? 1 : WEIGHT_OF_A_DETAIL);
  const heaviestFirst = (moves: readonly Move[]): Move[] => moves.toSorted((a, b) => weightOf(b) - weightOf(a));
  const moved = figures.filter((move) => move.moved);
  const cell = heaviestFirst(moved)[0]?.params;
  const distinct: Move[] = [];
  for (const move of moved.filter(({ params }) => params === cell).sort((a, b) => rankOf(a) - rankOf(b)))
    if (!distinct.some((kept) => isEcho(kept, move))) distinct.push(move);
  const [first, ...others] = heaviestFirst(distinct);
  return first ? [first, ...others.filter(isHeadline).slice(0, 1)] : [];
}

/** What is said of a scenario whose figures were compared. Those of its featured cell come first in `figures`. */
export function movesOf(figures: readonly Move[], legend: Legend): Omit<ScenarioMoves, "file" | "name"> {
  const telling = tellingOf(figures, legend);
  const steady = legend.headlines.flatMap((id) => figures.find(({ metric }) => metric === id) ?? []).slice(0, 1);
  return { status: "compared", moved: telling.length > 0, telling: telling.length > 0 ? telling : steady, legend };
}

export function largestMoveFirst(a: ScenarioMoves, b: ScenarioMoves): number {
  const [first, second] = [a, b].map(({ moved, telling }) => (moved ? sizeOf(telling[0]) : -1));
  return second - first;
}

/** What the results of several scenarios begin with. */
export function aboutFolder(name: string, scenarios: readonly Scenario[], { signal }: Options): FolderResults {
  return {
    version: RESULTS_VERSION,
    tool: { name: "lethality", version: VERSION },
    name,
    ...warningsOf(...scenarios),
    ...(scenarios.some(({ ruleset }) => ruleset.isPlugin) && { plugin: true }),
    ...(signal?.aborted && { partial: true }),
  };
}

/** Works through scenarios in turn, under one progress bar, until the signal aborts. `trialsOf` says what each takes. */
export async function inTurn<Item, Result>(
  items: readonly Item[],
  trialsOf: (item: Item) => number,
  options: Options,
  work: (item: Item, onProgress: Options["onProgress"]) => Promise<Result>,
): Promise<Result[]> {
  const total = items.reduce((sum, item) => sum + trialsOf(item), 0);
  const started = performance.now();
  const results: Result[] = [];
  let finished = 0;
  for (const item of items) {
    const result = await work(item, (progress) => {
      const done = finished + Math.min(progress.done, trialsOf(item));
      options.onProgress?.(progress.unit === "trials" ? { ...progress, done, total } : progress);
    });
    if (options.signal?.aborted) break;
    results.push(result);
    finished += trialsOf(item);
    // No one scenario may be worth starting workers for, while the folder is.
    if (finished > 0) options.executor?.expect?.(((performance.now() - started) * (total - finished)) / finished);
  }
  return results;
}
