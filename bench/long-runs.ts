import { join } from "node:path";
import { inTurns, type Part, runOf, secondsOfNode, timed } from "./measure.ts";

const DUELS = 10_000_000;
const MELEES = 400_000;
const WARBANDS = 600_000;
const RUNS = 3;
const DUELLISTS = "157 10 9 11 200 6 8 14".split(" ");

/** Builds bench/NAME.c, and gives a measure of its seconds a trial. */
async function baselinePace(name: string, args: readonly string[], scratch: string): Promise<() => Promise<number>> {
  const program = join(scratch, name);
  await timed("cc", ["-O3", "-march=native", `bench/${name}.c`, "-o", program]);
  return async () => 1 / JSON.parse((await timed(program, args)).stdout).trialsPerSecond;
}

function pace(scenario: string, trials: number, workers: number): () => Promise<number> {
  return async () => (await secondsOfNode(...runOf(scenario, trials, workers))) / trials;
}

function speedOver(ours: readonly number[], theirs: readonly number[]): { ratio: number; from: string } {
  const [a, b] = [ours, theirs].map((paces) => Math.round(Math.min(...paces) * 1e9).toLocaleString("en"));
  return { ratio: Math.min(...theirs) / Math.min(...ours), from: `${a} ns and ${b} ns a trial` };
}

export const duel: Part = async (scratch) => {
  const { c, one, two } = await inTurns({
    c: [RUNS, await baselinePace("duel", [String(DUELS / 2), ...DUELLISTS], scratch)],
    one: [RUNS, pace("even-duel", DUELS, 1)],
    two: [RUNS, pace("even-duel", 2 * DUELS, 2)],
  });
  return [
    { what: "even duel, one worker: speed over duel.c", atLeast: 0.22, ...speedOver(one, c) },
    { what: "two workers on a large job: speed over one", atLeast: 1.7, ...speedOver(two, one) },
  ];
};

export const game: Part = async (scratch) => {
  const { c, one } = await inTurns({
    c: [RUNS, await baselinePace("d20", [String(DUELS / 2)], scratch)],
    one: [RUNS, pace("d20-duel", DUELS, 1)],
  });
  return [{ what: "a game file's duel, one worker: speed over d20.c", atLeast: 0.3, ...speedOver(one, c) }];
};

export const warband: Part = async (scratch) => {
  const { c, one } = await inTurns({
    c: [RUNS, await baselinePace("warband", [String(WARBANDS)], scratch)],
    one: [RUNS, pace("warband", WARBANDS, 1)],
  });
  return [{ what: "a game file's 4 against 11, one worker: speed over warband.c", atLeast: 0.3, ...speedOver(one, c) }];
};

export const melee: Part = async (scratch) => {
  const { c, one } = await inTurns({
    c: [RUNS, await baselinePace("melee", [String(MELEES / 2)], scratch)],
    one: [RUNS, pace("melee", MELEES, 1)],
  });
  return [{ what: "4 against 12, one worker: speed over melee.c", atLeast: 0.22, ...speedOver(one, c) }];
};

async function peakMegabytes(trials: number): Promise<number> {
  const probe = "data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))";
  const { stderr } = await timed(process.execPath, ["--import", probe, ...runOf("even-duel", trials, 1)]);
  return Number(stderr.trim().split("\n").at(-1)) / 1024;
}

export const memory: Part = async () => {
  const [few, many] = [await peakMegabytes(DUELS / 100), await peakMegabytes(DUELS)];
  const from = `${many.toFixed(0)} MB and ${few.toFixed(0)} MB`;
  return [{ what: "peak memory at 100 times the trials", ratio: many / few, atMost: 1.2, from }];
};
