// Compares two versions of many scenarios. Both are played now, on the same dice, and all figures are judged together.

import type { z } from "zod";
import { isInputError } from "../../common/input-error.ts";
import { changeScenario } from "../../scenario/change-scenario.ts";
import type { Change } from "../../scenario/merge/edit.ts";
import { isScenario, type Scenario } from "../../scenario/scenario.ts";
import { aboutOf } from "../about.ts";
import { type Contrast, contrastPlan, contrastsOf, judged, type Pairing } from "../measure/contrast.ts";
import { briefly } from "../measure/looks.ts";
import { kindsOf } from "../measure/measurement.ts";
import { applyOptions, type Options } from "../options.ts";
import { featuredOf, lineUpScenarios } from "./compare.ts";
import { aboutFolder, inTurn, largestMoveFirst, legendOf, movesOf, pairedMove, type ScenarioMoves } from "./moves.ts";
import type * as schema from "./schema.ts";
import { changesBetween, changesInAll } from "./what-changed.ts";

export interface GameComparison extends z.infer<typeof schema.gameComparison> {}

/** A scenario as it is in one version of the game, or why it cannot be had. */
export type Version = Scenario | { readonly problem: string };

/** A scenario that is new has no `before`, and one that was removed no `after`. */
export interface Versions {
  readonly file: string;
  readonly before?: Version;
  readonly after?: Version;
}

/** `pairings` begin with the featured cell. The others are left out where both versions are the very same. */
interface Planned {
  readonly file: string;
  readonly before: Scenario;
  readonly after: Scenario;
  readonly pairings: readonly Pairing[];
}

/** Each scenario with those of the changes that it can take. One that no scenario can take is a mistake. */
export function versionsWith(scenarios: readonly Scenario[], changes: readonly Change[]): Versions[] {
  const faults = new Map<Change, unknown[]>(changes.map((change) => [change, []]));
  const fits = (scenario: Scenario, some: readonly Change[]): Scenario | undefined => {
    try {
      return changeScenario(scenario, some);
    } catch (error) {
      if (!isInputError(error)) throw error;
      if (some.length === 1) faults.get(some[0])?.push(error);
    }
  };
  const versions = scenarios.map((before) => {
    const taken = (): Change[] => (changes.length > 1 ? changes.filter((change) => fits(before, [change])) : []);
    return { file: before.file, before, after: fits(before, changes) ?? changeScenario(before, taken()) };
  });
  for (const errors of faults.values()) if (errors.length === scenarios.length) throw errors[0];
  return versions;
}

/** The row of a scenario that has no figures. */
export function uncompared({ file, before, after }: Versions, cause?: string): ScenarioMoves {
  const [problem = cause] = [after, before].flatMap((version) =>
    version && !isScenario(version) ? version.problem : [],
  );
  const status = !after ? "removed" : !before && problem === undefined ? "new" : "not compared";
  const name = [after, before].find(isScenario)?.name ?? file;
  return { file, name, status, ...(status === "not compared" && { problem }), moved: false, telling: [] };
}

function planOf(versions: Versions, options: Options): Planned | ScenarioMoves {
  const { file, before, after } = versions;
  if (!isScenario(before) || !isScenario(after)) return uncompared(versions);
  try {
    const lineUp = lineUpScenarios(before, after);
    const featured = lineUp.pairings[featuredOf(lineUp, after, before)];
    const others = lineUp.pairings.filter(
      (each) => each !== featured && JSON.stringify(each.original) !== JSON.stringify(each.changed),
    );
    return { file, before, after: applyOptions(after, briefly(after, options)), pairings: [featured, ...others] };
  } catch (error) {
    if (!isInputError(error)) throw error;
    return uncompared(versions, error.problem);
  }
}

async function play(planned: Planned, options: Options) {
  const { before, after, pairings } = planned;
  const cells = pairings.map(({ changed }) => ({ setup: changed }));
  const about = aboutOf(after, after.seed, cells);
  const plan = contrastPlan(after, options, kindsOf(about), before);
  let [contrasts, problem]: [Contrast[], string] = [[], "The two versions have no figure in common."];
  try {
    contrasts = await contrastsOf(pairings, plan);
  } catch (error) {
    if (!isInputError(error)) throw error;
    // A fault of the old version is only a row. One that the new version has by itself is thrown again here.
    await contrastsOf(
      pairings.map((each) => ({ ...each, original: each.changed })),
      plan,
    );
    problem = error.message;
  }
  return { ...planned, contrasts, problem, kinds: plan.kinds, legend: legendOf(about, cells[0].setup) };
}

export async function compareGames(name: string, all: readonly Versions[], options: Options): Promise<GameComparison> {
  const plans = all.map((versions) => planOf(versions, options));
  const played = await inTurn(
    plans.filter((plan) => "pairings" in plan),
    ({ pairings, after }) => pairings.length * after.trials,
    options,
    (planned, onProgress) => play(planned, { ...options, onProgress }),
  );
  const differences = judged(played.flatMap(({ contrasts }) => contrasts.flatMap(({ gaps }) => Object.values(gaps))));
  const rows = played.map((each): ScenarioMoves => {
    const { file, after, pairings, contrasts, kinds, legend } = each;
    const moves = contrasts.flatMap(({ gaps }, at) =>
      Object.entries(gaps).flatMap(([id, gap]) =>
        pairedMove(pairings[at].params, id, kinds.get(id) ?? "mean", gap, differences.get(gap)),
      ),
    );
    if (moves.length === 0) return uncompared(each, each.problem);
    const figures = moves.filter(({ moved, metric }) => moved || legend.headlines.includes(metric));
    return { file, name: after.name, ...movesOf(moves, legend), figures, trials: contrasts[0].trials };
  });
  const changes = all.flatMap(({ file, before, after }) => {
    const pairings = played.find((each) => each.file === file)?.pairings;
    return isScenario(before) && isScenario(after) ? { file, changes: changesBetween(before, after, pairings) } : [];
  });
  return {
    analysis: "compare",
    ...aboutFolder(name, all.map(({ after }) => after).filter(isScenario), options),
    changes: changesInAll(changes),
    scenarios: [...rows.sort(largestMoveFirst), ...plans.filter((plan) => "status" in plan)],
  };
}

/** The scenarios in which a headline figure moved by more than `most`: so many points, or such a share of an average. */
export function movedPast({ scenarios }: GameComparison, most: number): ScenarioMoves[] {
  return scenarios.filter(({ figures = [], legend }) =>
    figures.some(
      ({ moved, metric, kind, before, estimate }) =>
        moved &&
        legend?.headlines.includes(metric) &&
        Math.abs(estimate) > most * (kind === "chance" ? 1 : Math.abs(before)),
    ),
  );
}
