import { loadScenario, replay } from "../src/index.ts";
import { CLI, leastOf, nanoseconds, type Ratio, scenarioPath, secondsToRun, timed } from "./measure.ts";

const REPLAYS = 300;
const ATTACKS = 100_000_000;

/** Times the attacks of a scenario, having counted those of a trial in its replays. */
async function attackTimer(name: string, set: Record<string, number> = {}): Promise<() => Promise<number>> {
  const scenario = await loadScenario(scenarioPath(name), { set });
  let attacks = 0;
  for (let trial = 1; trial <= REPLAYS; trial++) {
    attacks += (await replay(scenario, { trial }))?.lines.filter(({ text }) => text.includes(" attacks ")).length ?? 0;
  }
  const trials = Math.round((ATTACKS * REPLAYS) / attacks);
  const sets = Object.entries(set).flatMap(([path, value]) => ["--set", `${path}=${value}`]);
  return async () => (await secondsToRun(name, "--workers", "1", "--trials", String(trials), ...sets)) / ATTACKS;
}

export async function fighters(): Promise<Ratio[]> {
  const aSide = (count: number): Record<string, number> => ({
    "characters.a.count": count,
    "characters.b.count": count,
  });
  const { duel, melee, five, fifty } = await leastOf(3, {
    duel: await attackTimer("even-duel"),
    melee: await attackTimer("melee"),
    five: await attackTimer("even-duel", aSide(5)),
    fifty: await attackTimer("even-duel", aSide(50)),
  });
  const row = (what: string, large: number, small: number, atMost: number): Ratio => ({
    what,
    ratio: large / small,
    atMost,
    from: `${nanoseconds(large)} and ${nanoseconds(small)} an attack`,
  });
  return [
    row("4 against 12 with techniques, gear and a tornado: time an attack over the duel's", melee, duel, 4),
    row("50 a side: time an attack over that of 5 a side", fifty, five, 3),
  ];
}

export async function cells(): Promise<Ratio[]> {
  const { many, one } = await leastOf(7, {
    many: () => secondsToRun("many-cells", "--workers", "1", "--trials", "1000"),
    one: () => secondsToRun("even-duel", "--workers", "1", "--trials", "1000000"),
  });
  const from = `${many.toFixed(2)} s and ${one.toFixed(2)} s`;
  return [{ what: "1,000 cells of 1,000 trials: time over one cell of 1,000,000", ratio: many / one, atMost: 2, from }];
}

async function peakMegabytes(trials: number): Promise<number> {
  const probe = "data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))";
  const run = ["run", scenarioPath("even-duel"), "--no-report", "--workers", "1", "--trials", String(trials)];
  return Number((await timed(process.execPath, ["--import", probe, CLI, ...run])).stderr) / 1024;
}

export async function memory(): Promise<Ratio[]> {
  const { few, many } = await leastOf(1, { few: () => peakMegabytes(100_000), many: () => peakMegabytes(10_000_000) });
  const from = `${many.toFixed(0)} MB and ${few.toFixed(0)} MB`;
  return [{ what: "10,000,000 trials: peak memory over that of 100,000", ratio: many / few, atMost: 1.2, from }];
}

export async function startUp(): Promise<Ratio[]> {
  const node = async (...args: string[]): Promise<number> => (await timed(process.execPath, args)).seconds;
  const { bare, help, run } = await leastOf(21, {
    bare: () => node("-e", "0"),
    help: () => node(CLI, "--help"),
    run: () => secondsToRun("even-duel", "--trials", "1000"),
  });
  const row = (what: string, seconds: number, atMost: number): Ratio => ({
    what: `${what}: time over that of \`node -e 0\``,
    ratio: seconds / bare,
    atMost,
    from: `${(seconds * 1000).toFixed(0)} ms and ${(bare * 1000).toFixed(0)} ms`,
  });
  return [row("`--help`", help, 2), row("1,000 trials with no report", run, 5)];
}
