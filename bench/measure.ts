import { spawn } from "node:child_process";
import { resolve } from "node:path";

export const CLI = resolve("dist/cli.cjs");

export interface Finished {
  readonly seconds: number;
  readonly stdout: string;
  readonly stderr: string;
}

/** One ratio, and the bar that it has to clear. */
export interface Ratio {
  readonly what: string;
  readonly ratio: number;
  readonly atLeast?: number;
  readonly atMost?: number;
  /** The two figures behind it. */
  readonly from: string;
}

/** Times a whole process. `NODE_*` settings slow Node's start, so they are left out. */
export function timed(command: string, args: readonly string[]): Promise<Finished> {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("NODE_")));
  const started = performance.now();
  const child = spawn(command, args, { env });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) child[name].on("data", (text) => (output[name] += text));
  return new Promise((done, fail) => {
    child.on("error", fail).on("close", (code) => {
      if (code === 0) done({ seconds: (performance.now() - started) / 1000, ...output });
      else fail(new Error(`${command} ${args.join(" ")} exited ${code}: ${output.stderr}`));
    });
  });
}

export function scenarioPath(name: string): string {
  return `bench/scenarios/${name}.yaml`;
}

/** The seconds that `lethality run` takes from start to exit, with no report. */
export async function secondsToRun(name: string, ...flags: string[]): Promise<number> {
  return (await timed(process.execPath, [CLI, "run", scenarioPath(name), "--no-report", ...flags])).seconds;
}

/** The least of each measure over rounds in which they take turns, as timings vary by a quarter or more. */
export async function leastOf<Name extends string>(
  rounds: number,
  measures: Record<Name, () => Promise<number>>,
): Promise<Record<Name, number>> {
  const least = {} as Record<Name, number>;
  for (let round = 0; round < rounds; round++) {
    for (const name of Object.keys(measures) as Name[])
      least[name] = Math.min(least[name] ?? Infinity, await measures[name]());
  }
  return least;
}

export function nanoseconds(seconds: number): string {
  return `${(seconds * 1e9).toFixed(seconds < 1e-7 ? 1 : 0)} ns`;
}
