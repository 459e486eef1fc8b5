import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { diceRollerDuel } from "./dice-roller-duel.ts";
import { leastOf, nanoseconds, type Ratio, secondsToRun, timed } from "./measure.ts";

/** The exact solver has as long as the baseline takes for these. */
const TRIALS_TO_BEAT = 3_000_000;
const TRIALS = 10_000_000;
const LIBRARY_TRIALS = 20_000;
const FIGHTERS = "157 10 9 11 200 6 8 14".split(" ");

async function libraryPace(): Promise<number> {
  const started = performance.now();
  for (let trial = 0; trial < LIBRARY_TRIALS; trial++) diceRollerDuel();
  return (performance.now() - started) / 1000 / LIBRARY_TRIALS;
}

/** The even duel beside the C baseline and a dice library, sampled and solved, on one worker and on two. */
export async function duel(): Promise<Ratio[]> {
  const folder = mkdtempSync(join(tmpdir(), "lethality-bench-"));
  const baseline = join(folder, "duel");
  const cPace = async (): Promise<number> =>
    1 / JSON.parse((await timed(baseline, [String(TRIALS), ...FIGHTERS])).stdout).trialsPerSecond;
  const pace = async (workers: number): Promise<number> =>
    (await secondsToRun("even-duel", "--trials", String(TRIALS * workers), "--workers", String(workers))) /
    (TRIALS * workers);
  try {
    await timed("cc", ["-O3", "-march=native", "bench/duel.c", "-o", baseline]);
    const { c, one, two, library, exact } = await leastOf(7, {
      c: cPace,
      one: () => pace(1),
      two: () => pace(2),
      library: libraryPace,
      exact: () => secondsToRun("even-duel", "--method", "exact"),
    });
    const aTrial = (ours: number, theirs: number): string => `${nanoseconds(ours)} and ${nanoseconds(theirs)} a trial`;
    return [
      {
        what: "even duel, one worker: speed over the C baseline's",
        ratio: c / one,
        atLeast: 0.3,
        from: aTrial(one, c),
      },
      {
        what: "the same, over a loop on rpg-dice-roller",
        ratio: library / one,
        atLeast: 20,
        from: aTrial(one, library),
      },
      { what: "two workers: speed over one's", ratio: one / two, atLeast: 1.7, from: aTrial(two, one) },
      {
        what: "exact even duel: time over the C baseline's 3,000,000 trials",
        ratio: exact / (c * TRIALS_TO_BEAT),
        atMost: 1,
        from: `${exact.toFixed(2)} s and ${(c * TRIALS_TO_BEAT).toFixed(2)} s`,
      },
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
