import type { Plain } from "../../common/plain.ts";
import type { MetricInfo } from "../../engine/api/metric.ts";
import type { Cell, Scenario } from "../../scenario/scenario.ts";
import { NO_FIGURE } from "../../stats/figure.ts";
import { figureOf, intervalOf } from "../../stats/figure-of.ts";
import type { Measurement } from "../measure/measurement.ts";
import type { RunContext } from "../options.ts";
import type { Results } from "../results.ts";
import { tweaked } from "../sensitivity/tweaks.ts";
import { RationedSampler } from "./rationed-sampler.ts";
import { judgedAgainst, swingOf, type TacticsTried, watchedMetrics, worthMeasuring } from "./swings.ts";
import { type Tactic, tacticsOf } from "./tactics.ts";

/** A run of fewer trials is too rough to set anything beside. */
const FEWEST_TRIALS = 1000;
/** Of the run's trials. Short jobs of many cells are up to three times slower by the trial, and must add under a fifth. */
const SHARE = 0.05;
const MOST_TRIALS = 20_000;
/** What a short or an exact run may spend all the same, which is little beside starting the program. */
const LEAST_WORK = 50_000;
/** The part of the work that goes to picking the ends. The rest measures them. */
const FOR_SCREENING = 0.4;
const [FEWEST_SCREENED, MOST_SCREENED] = [20, 500];
const [FEWEST_ALTERNATIVES, MOST_ALTERNATIVES] = [4, 30];
const PROBE = 20;

interface Alternative extends Cell {
  readonly tactic: Tactic;
  readonly value: Plain;
}

/** Each tactic's first alternative, then each one's second, and so on. Those of whole sides lead. */
function alternativesIn(scenario: Scenario, tactics: readonly Tactic[], most: number): Alternative[] {
  return tactics
    .flatMap((tactic) => tactic.plain.map((value, rank) => ({ tactic, value, rank })))
    .sort(
      (a, b) =>
        a.rank / a.tactic.characters.length - b.rank / b.tactic.characters.length ||
        b.tactic.characters.length - a.tactic.characters.length,
    )
    .slice(0, most)
    .flatMap(({ tactic, value }) => {
      const setup = tweaked(scenario, { path: tactic.path, value });
      return typeof setup === "string" ? [] : { tactic, value, params: { [tactic.path]: value }, setup };
    });
}

function chanceIn({ tallies }: Measurement, { id }: MetricInfo): number | undefined {
  return tallies[id] && intervalOf(tallies[id], "chance", true)?.estimate;
}

/** `trials` are those of the whole run in the featured cell, or 0 if that was solved. */
async function measureRanges(
  scenario: Scenario,
  metrics: readonly MetricInfo[],
  trials: number,
  context: RunContext,
): Promise<TacticsTried | undefined> {
  const { ruleset, cells, featured, seed } = scenario;
  const cell = cells[featured];
  // Against a perfect side, each alternative would have to be solved anew.
  const tactics = cell.setup.perfect ? [] : tacticsOf(ruleset, cell.setup);
  const watched = tactics.length > 0 ? watchedMetrics(metrics, cell.setup) : [];
  if (watched.length === 0) return undefined;

  const sampler = new RationedSampler(watched, metrics, seed, context);
  const [probe] = await sampler.play([cell], { from: 0, share: Infinity, most: PROBE, expected: [1] });
  const work = sampler.workOf(cell, probe);
  const allowance = Math.max(LEAST_WORK, Math.min(trials * SHARE, MOST_TRIALS) * work);
  const affordable = Math.floor((allowance * FOR_SCREENING) / (FEWEST_SCREENED * work));
  const alternatives = alternativesIn(
    scenario,
    tactics,
    Math.max(FEWEST_ALTERNATIVES, Math.min(MOST_ALTERNATIVES, affordable)),
  );
  const share = (allowance * FOR_SCREENING) / (alternatives.length + 1);
  const [written, ...screened] = await sampler.play([cell, ...alternatives], { from: 0, share, most: MOST_SCREENED });
  const screening = (each: Alternative): Measurement => screened[alternatives.indexOf(each)];

  const swings = worthMeasuring(
    tactics.map((tactic) => {
      const own = alternatives.filter((each) => each.tactic === tactic);
      return watched.map((metric) => ({
        tactic,
        ...swingOf(metric, chanceIn(written, metric), own, (each) => chanceIn(screening(each), metric)),
      }));
    }),
  );
  // Whichever looked most extreme was probably also lucky, so it is measured on trials that played no part in picking it.
  const ends = [...new Set(swings.flatMap(({ low, high }) => [low ?? [], high ?? []].flat()))];
  const fresh = await sampler.play(ends, {
    from: MOST_SCREENED,
    share: (allowance * (1 - FOR_SCREENING)) / Math.max(2, ends.length),
    most: MOST_TRIALS,
    expected: ends.map((end) => sampler.workOf(end, screening(end))),
  });
  const ranges = swings.map(({ tactic, metric, low, high }) => {
    const endOf = (end: Alternative) => {
      const { tallies, trials: played, given } = fresh[ends.indexOf(end)];
      const figure = tallies[metric.id] ? figureOf(tallies[metric.id], "chance", false) : NO_FIGURE;
      return {
        params: end.params,
        words: tactic.words(end.value),
        trials: given?.trials ?? played,
        figure,
        isClear: false,
      };
    };
    const { about, side } = tactic;
    return { metric: metric.id, about, side, matters: false, low: low && endOf(low), high: high && endOf(high) };
  });
  const untried = tactics.reduce((sum, { plain }) => sum + plain.length, 0) - alternatives.length;
  return { tried: alternatives.length, untried, ranges };
}

/**
 * Results with what their featured cell owes to tactics, if anyone in it has a choice. The alternatives' figures do not
 * depend on the cell's own, so the first shard of a run can measure them for all. After an abort nothing is added.
 */
export async function withTacticsTried(results: Results, scenario: Scenario, context: RunContext): Promise<Results> {
  const { cells, featured, shard, metrics } = results;
  const cell = cells[featured];
  const trials = cell.method === "exact" ? 0 : (shard?.trials ?? cell.trials);
  if ((cell.method === "sample" && trials < FEWEST_TRIALS) || (shard && shard.index > 1)) return results;
  const own = metrics.filter(({ id }) => Object.hasOwn(cell.tallies, id));
  const tried = await measureRanges(scenario, own, trials, { ...context, onProgress: undefined });
  return tried && !context.signal?.aborted ? { ...results, tactics: judgedAgainst(tried, cell) } : results;
}
