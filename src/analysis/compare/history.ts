// Follows each scenario's headline figures through its versions. Each is played once, and held to the one before it
// as `check` holds a run to a baseline.
import type { z } from "zod";
import { isInputError } from "../../common/input-error.ts";
import { isScenario, type Scenario } from "../../scenario/scenario.ts";
import { ERROR_RATES, zFor } from "../../stats/decision.ts";
import { type Interval, rounded } from "../../stats/figure.ts";
import { intervalOf } from "../../stats/figure-of.ts";
import { aboutOf } from "../about.ts";
import { baselineChecks, baselineOf, movesIn } from "../check/baseline.ts";
import { briefly, trialsForPrecision } from "../measure/looks.ts";
import { kindsOf, type Measurement } from "../measure/measurement.ts";
import { CellSample } from "../measure/sample.ts";
import { Sampler } from "../measure/sampler.ts";
import { applyOptions, type Options } from "../options.ts";
import type { About } from "../results.ts";
import { aboutFolder, inTurn, type Legend, legendOf, movesOf } from "./moves.ts";
import type * as schema from "./schema.ts";
import { changesBetween } from "./what-changed.ts";
import { uncompared, type Version } from "./whole-game.ts";

export interface History extends z.infer<typeof schema.history> {}
export type Commit = History["commits"][number];
type HistoryEntry = History["scenarios"][number]["versions"][number];

/** A scenario at each commit that touched it. It has no `version` at one that removed it. */
export interface Timeline {
  readonly file: string;
  readonly steps: readonly { readonly commit: string; readonly version?: Version }[];
}

/** The featured cell of one version, with only its headline metrics. */
interface Played {
  readonly about: About;
  readonly legend: Legend;
  readonly measured: Measurement;
}

/** Equal for two versions whose featured cells play alike, whatever their comments and line numbers. */
function keyOf({ cells, featured, ruleset }: Scenario): string {
  return JSON.stringify({ ...cells[featured].setup, game: ruleset.gameFile?.document });
}

async function play(scenario: Scenario, options: Options): Promise<Played | { problem: string }> {
  const cell = scenario.cells[scenario.featured];
  const about = aboutOf(scenario, scenario.seed, [cell]);
  const legend = legendOf(about, cell.setup);
  const sample = new CellSample(cell, { metrics: legend.headlines });
  try {
    await Sampler.of(scenario, options).measure([sample], [scenario.trials]);
  } catch (error) {
    if (!isInputError(error)) throw error;
    return { problem: error.message };
  }
  const tallies = Object.entries(sample.measured.tallies).filter(([id]) => legend.headlines.includes(id));
  return { about, legend, measured: { ...sample.measured, tallies: Object.fromEntries(tallies) } };
}

function headlinesOf({ about, measured: { tallies, method } }: Played): Record<string, Interval> {
  const figures = about.metrics.flatMap(({ id, kind }) => {
    const interval = Object.hasOwn(tallies, id) && intervalOf(tallies[id], kind, method === "exact");
    return interval ? [[id, rounded(interval)]] : [];
  });
  return Object.fromEntries(figures);
}

export async function historyOf(
  name: string,
  commits: readonly Commit[],
  timelines: readonly Timeline[],
  { precision, ...options }: Options,
): Promise<History> {
  if (precision !== undefined) options.trials = Math.min(trialsForPrecision(precision), options.trials ?? Infinity);
  const scenariosOf = ({ steps }: Timeline): Scenario[] => steps.map(({ version }) => version).filter(isScenario);
  const due = timelines.flatMap((timeline) => {
    const all = scenariosOf(timeline);
    const latest = all.at(-1);
    if (!latest) return [];
    // Every version gets the latest one's dice, so a change that does not reach the scenario moves nothing at all.
    const { seed, trials } = applyOptions(latest, briefly(latest, options));
    const distinct = new Map(all.map((scenario) => [timeline.file + keyOf(scenario), { ...scenario, seed, trials }]));
    return [...distinct];
  });
  const played = new Map(
    await inTurn(
      due,
      ([, { trials }]) => trials,
      options,
      async ([key, scenario], onProgress) => {
        return [key, await play(scenario, { ...options, onProgress })] as const;
      },
    ),
  );
  const figures = [...played.values()].flatMap((each) => ("legend" in each ? each.legend.headlines : []));
  const z = zFor(ERROR_RATES.verdict, figures.length);
  const summaryOf = ({ about, measured }: Played) => baselineOf({ ...about, cells: [{ ...measured, params: {} }] }, z);

  const scenarios = timelines.map((timeline) => {
    const { file, steps } = timeline;
    let last: (Played & { scenario: Scenario }) | undefined;
    const versions = steps.map(({ commit, version }): HistoryEntry => {
      const entry = { ...uncompared({ file, after: version }), commit, changes: [], headlines: {} };
      if (!isScenario(version)) return entry;
      const now = played.get(file + keyOf(version)) ?? { problem: "The run was interrupted." };
      if ("problem" in now) return { ...entry, status: "not compared", ...now };
      const before = last;
      last = { ...now, scenario: version };
      const measured = { ...entry, legend: now.legend, trials: now.measured.trials, headlines: headlinesOf(now) };
      if (!before) return measured;
      const moves = movesIn(baselineChecks(file, summaryOf(before), summaryOf(now), kindsOf(now.about), 0));
      return {
        ...measured,
        ...movesOf(moves, now.legend),
        figures: moves,
        changes: changesBetween(before.scenario, version),
      };
    });
    return { file, name: scenariosOf(timeline).at(-1)?.name ?? file, versions };
  });
  const latest = timelines.flatMap((timeline) => scenariosOf(timeline).slice(-1));
  return { analysis: "history", ...aboutFolder(name, latest, options), commits, played: played.size, scenarios };
}
