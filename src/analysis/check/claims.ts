import { InputError } from "../../common/input-error.ts";
import { own, type PlainRecord, spelled } from "../../common/plain.ts";
import { closest } from "../../common/suggest.ts";
import { listOf, printable, quote } from "../../common/text.ts";
import type { MetricInfo } from "../../engine/api/metric.ts";
import { EXACT_LIMITS } from "../../engine/exact/budget.ts";
import type { JobOf } from "../../engine/job.ts";
import type { Axis, Expectation, Scenario } from "../../scenario/scenario.ts";
import type { Interval } from "../../stats/figure.ts";
import { exactDifference } from "../../stats/paired.ts";
import { metricsOf } from "../about.ts";
import { describeParams, type Measurement, solvedMeasurement } from "../measure/measurement.ts";
import { performEach } from "../measure/schedule.ts";
import type { RunContext } from "../options.ts";
import { roundingAt, type Verdict } from "./verdict.ts";

/** An expectation's claim about one cell or one line of cells. Each gets a verdict. */
export interface PlacedClaim {
  readonly expectation: Expectation;
  readonly metric: MetricInfo;
  readonly params: PlainRecord;
  /** One cell for bounds. For a trend, a line of cells from its start to its end. */
  readonly cells: readonly number[];
  /** Its expectation's cells, over which that expectation's share of the error rate is split. */
  readonly among: number;
}

/** " at environment.storm=heavy", or nothing if there is no sweep. */
export function atCell(params: PlainRecord): string {
  const text = describeParams(params);
  return text && ` at ${printable(text)}`;
}

function pickCells({ axes, cells }: Scenario, { where, place }: Expectation): number[] {
  const wanted = axes.flatMap(({ path, values }) => {
    const named = own(where, path)?.map(spelled);
    if (named === undefined) return [];
    const known = values.map(spelled);
    if (!named.some((value) => known.includes(value))) {
      const given = named.length > 0 ? listOf(named) : "an empty list";
      throw new InputError(`where matches no cell: ${printable(path)} is ${listOf(known)}, never ${given}.`, place);
    }
    return { path, named: new Set(named) };
  });
  return [...cells.keys()].filter((cell) =>
    wanted.every(({ path, named }) => named.has(spelled(cells[cell].params[path]))),
  );
}

/** A value that no cell has is a slip, unless a change has pinned its path to one of the others. */
function refuseStrayValues({ axes }: Scenario, { where, place }: Expectation): void {
  for (const { path, values } of axes.filter((axis) => axis.values.length > 1)) {
    const known = values.map(spelled);
    const stray = own(where, path)
      ?.map(spelled)
      .filter((value) => !known.includes(value));
    if (stray?.length) {
      const problem = `where names ${listOf(stray, "and")}, which no cell has: ${printable(path)} is ${listOf(known)}.`;
      throw new InputError(problem, place);
    }
  }
}

function metricIn(metrics: readonly MetricInfo[], { metric, place }: Expectation, params: PlainRecord): MetricInfo {
  const found = metrics.find(
    ({ id, formula }) => id === metric || (formula && id.toLowerCase() === metric.toLowerCase()),
  );
  if (found) return found;
  const ids = metrics.map(({ id }) => id);
  const near = closest(metric, ids);
  const advice = near ? `Did you mean ${quote(near)}?` : `It has ${listOf(ids, "and")}.`;
  throw new InputError(`There is no metric ${quote(metric)}${atCell(params)}. ${advice}`, place);
}

function refuseIdleBounds({ claim, metric, place }: Expectation, { kind }: MetricInfo): void {
  if (claim.type !== "bounds" || kind !== "chance") return;
  const { atLeast = 0, atMost = 1 } = claim;
  const wild = [atLeast, atMost].find((bound) => bound < 0 || bound > 1);
  if (wild !== undefined) {
    const advice = wild > 1 && wild <= 100 ? ` Did you mean ${wild}%?` : "";
    throw new InputError(
      `${printable(metric)} is a chance, from 0 to 1, so ${wild} is no bound on it.${advice}`,
      place,
    );
  }
  if (atLeast === 0 && atMost === 1) {
    const problem = "Every chance is from 0 to 1, so this checks nothing. Give a bound between them, such as 0.001.";
    throw new InputError(problem, place);
  }
}

/** The picked cells in lines along an axis: by rising number if it has numbers, and otherwise as it lists its values. */
function linesAlong(
  { cells }: Scenario,
  { path, values, numbers }: Axis,
  picked: readonly number[],
): [PlainRecord, number[]][] {
  const ranks = new Map(values.map((value, position) => [spelled(value), numbers?.[position] ?? position]));
  const rankOf = (cell: number): number => ranks.get(spelled(cells[cell].params[path])) ?? 0;
  const lines = new Map<string, [PlainRecord, number[]]>();
  for (const cell of picked.toSorted((a, b) => rankOf(a) - rankOf(b))) {
    const { [path]: _, ...others } = cells[cell].params;
    const line = lines.get(JSON.stringify(others)) ?? [others, []];
    line[1].push(cell);
    lines.set(JSON.stringify(others), line);
  }
  return [...lines.values()];
}

/** What a scenario's expectations ask. It refuses any that could not check what it seems to. */
export function claimsOf(scenario: Scenario): PlacedClaim[] {
  const { axes, cells, ruleset } = scenario;
  const metrics: MetricInfo[][] = [];
  return scenario.expectations.flatMap((expectation) => {
    const { claim, place } = expectation;
    const picked = pickCells(scenario, expectation);
    refuseStrayValues(scenario, expectation);
    const [metric] = picked.map((cell) => {
      metrics[cell] ??= metricsOf(ruleset, cells[cell].setup);
      return metricIn(metrics[cell], expectation, cells[cell].params);
    });
    refuseIdleBounds(expectation, metric);
    const shared = { expectation, metric, among: picked.length };
    if (claim.type === "bounds")
      return picked.map((cell) => ({ ...shared, params: cells[cell].params, cells: [cell] }));

    const axis = axes.find(({ path }) => path === claim.path);
    const lines = axis ? linesAlong(scenario, axis, picked) : [];
    if (lines.length === 0 || lines[0][1].length < 2) {
      const problem = `${claim.type} needs at least two values of ${printable(claim.path)}, and has only one.`;
      throw new InputError(`${problem} Widen the sweep or where, or do not pin it with --set.`, place);
    }
    return lines.map(([params, line]) => ({ ...shared, params, cells: line }));
  });
}

interface Bounds {
  readonly atLeast?: number;
  readonly atMost?: number;
}

/** "Never" and "always", which no number of trials can confirm. */
function claimsCertainty({ expectation: { claim }, metric }: PlacedClaim): boolean {
  return claim.type === "bounds" && (claim.atMost === 0 || (metric.kind === "chance" && claim.atLeast === 1));
}

/** Solves each cell of which something is claimed to be certain, by its position. */
export async function solveCertainties(
  { cells }: Scenario,
  claims: readonly PlacedClaim[],
  context: RunContext,
): Promise<Map<number, Measurement>> {
  const asked = [...new Map(claims.filter(claimsCertainty).map((placed) => [placed.cells[0], placed]))];
  const jobs = asked.map(
    ([cell]): JobOf<"solve"> => ({ kind: "solve", setup: cells[cell].setup, limits: EXACT_LIMITS }),
  );
  const solved = new Map<number, Measurement>();
  await performEach<"solve">(jobs, context, (result, job) => {
    const [cell, { expectation, metric, params }] = asked[job];
    if ("tallies" in result) solved.set(cell, solvedMeasurement(cells[cell].setup, result));
    else {
      const isNever = expectation.claim.type === "bounds" && expectation.claim.atMost === 0;
      throw new InputError(
        `No number of trials can show that ${printable(metric.id)} is exactly ${isNever ? 0 : 1}, and the scenario is too large to solve${atCell(params)}: ${result.tooLarge} Or allow a little, as in ${isNever ? "atMost: 0.0001" : "atLeast: 0.9999"}.`,
        expectation.place,
      );
    }
  });
  return solved;
}

const ENDINGS: readonly MetricInfo["role"][] = ["win", "draw", "timeout", "skipped"];

/** Whether a contest can end in another way than this. It sees a chance far too small to show when taken from 1. */
export function canEndOtherwise(
  { ruleset, cells }: Scenario,
  { metric, cells: [cell] }: PlacedClaim,
  { tallies }: Measurement,
): boolean {
  if (!ENDINGS.includes(metric.role)) return false;
  return metricsOf(ruleset, cells[cell].setup).some(
    ({ id, role, stage }) =>
      id !== metric.id && stage === metric.stage && ENDINGS.includes(role) && tallies[id].counts[0] > 0,
  );
}

/** How far a figure lies beyond the nearer bound, or below 0 how far within it. */
export function gapTo({ atLeast = -Infinity, atMost = Infinity }: Bounds, estimate: number): number {
  return atLeast - estimate > estimate - atMost
    ? exactDifference(estimate, atLeast)
    : exactDifference(atMost, estimate);
}

export function judgeBounds(
  { atLeast, atMost }: Bounds,
  { low, high }: Interval,
  { kind }: MetricInfo,
  exact: boolean,
): Verdict {
  const slack = (bound: number): number => (exact ? roundingAt(bound, kind) : 0);
  const least = atLeast === undefined ? -Infinity : atLeast - slack(atLeast);
  const most = atMost === undefined ? Infinity : atMost + slack(atMost);
  if (high < least || low > most) return "fail";
  return low >= least && high <= most ? "pass" : "undecided";
}
