// How often `check --baseline` raises a false alarm, and how often it catches a shift of 2 points in a win rate.
// Usage: npx tsx bench/check-rates.ts [RUNS]

import { pathToFileURL } from "node:url";
import { baselineChecks, baselineOf } from "../src/analysis/check/baseline.ts";
import { kindsOf } from "../src/analysis/measure/measurement.ts";
import type { Results } from "../src/analysis/results.ts";
import { runWith } from "../src/analysis/run.ts";
import type { PlainRecord } from "../src/common/plain.ts";
import { BUILT_IN_RULESETS } from "../src/rulesets/index.ts";
import { scenarioFrom } from "../src/scenario/parse-scenario.ts";

const TRIALS = 100_000;
const SHIFT = 0.02;
const TOLERANCE = 0.01;
const FIGHTER = { hea: 24, str: 4, def: 2, sta: 4 };

/** With the even duel, these have over 200 metrics: even and rare chances, means, and times that are seldom seen. */
const OTHER_DUELS = {
  storm: { "environment.storm": "tornadic" },
  uneven: { "characters.a.def": 4, "characters.a.hea": "30+2d10" },
  hopeless: { "characters.a.def": 8, "characters.a.hea": 55 },
  deadly: { "characters.a.str": 19, "characters.b.hea": "20+1d20" },
  outnumbered: { "characters.b.count": 2, "characters.a.str": 9 },
};

function play(variants: PlainRecord, seed: number, method: "sample" | "exact" = "sample"): Promise<Results> {
  const document = { trials: TRIALS, seed, characters: { a: FIGHTER, b: FIGHTER }, variants };
  const scenario = scenarioFrom(document, { file: "duels", rulesets: BUILT_IN_RULESETS });
  return runWith(scenario, { method }, { withoutStories: true });
}

/** The even duel, in which A has 4 more Health in so many fights of 10,000. */
function favoured(fights: number): PlainRecord {
  return { even: { "characters.a.hea": `${FIGHTER.hea} + 4 * (1d10000 <= ${fights})` } };
}

async function winRate(variants: PlainRecord): Promise<number> {
  return (await play(variants, 1, "exact")).cells[0].metrics["win.a"].estimate ?? Number.NaN;
}

/** Each run has a seed of its own, and the run before it for its baseline. */
export async function measureRates(runs: number): Promise<Record<string, number>> {
  const even = await winRate({ even: {} });
  const shifted = favoured(Math.floor((10_000 * SHIFT) / ((await winRate(favoured(10_000))) - even)));
  const failures = (stored: Results, fresh: Results, tolerance: number): string[] =>
    baselineChecks("duels", baselineOf(stored), baselineOf(fresh), kindsOf(fresh), tolerance)
      .filter(({ verdict }) => verdict === "fail")
      .map(({ params, metric }) => `${params.variant} ${metric}`);

  const counts = { falseAlarms: 0, falseAlarmsWithoutTolerance: 0, caught: 0 };
  let baseline = await play({ even: {}, ...OTHER_DUELS }, 1);
  for (let seed = 2; seed <= runs + 1; seed++) {
    const same = await play({ even: {}, ...OTHER_DUELS }, seed);
    const changed = { ...same, cells: same.cells.with(0, (await play(shifted, seed)).cells[0]) };
    if (failures(baseline, same, TOLERANCE).length > 0) counts.falseAlarms++;
    if (failures(baseline, same, 0).length > 0) counts.falseAlarmsWithoutTolerance++;
    if (failures(baseline, changed, TOLERANCE).includes("even win.a")) counts.caught++;
    baseline = same;
  }
  const metrics = baselineChecks("duels", baselineOf(baseline), baselineOf(baseline), kindsOf(baseline), 0).length;
  return { runs, metrics, winRate: even, shift: (await winRate(shifted)) - even, ...counts };
}

if (import.meta.url === pathToFileURL(process.argv[1]).href)
  console.table(await measureRates(Number(process.argv[2] ?? 300)));
