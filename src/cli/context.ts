import type { Options } from "../analysis/options.ts";
import type { AnyRuleset } from "../engine/api/ruleset.ts";
import type { Executor } from "../engine/job.ts";
import { workerPool } from "../node/pool.ts";
import { openScenarioFile, passedOver } from "../node/scenario-files.ts";
import { openScenarios } from "../node/versions.ts";
import { parseChange } from "../scenario/change-scenario.ts";
import type { Change, Scenario } from "../scenario/scenario.ts";
import { EXIT } from "./exit.ts";
import type { RunFlags } from "./flags.ts";
import { progressDisplay } from "./progress.ts";

/** What every command that plays scenarios needs. */
export interface Context {
  readonly rulesets: readonly AnyRuleset[];
  /** From `--set`, `--trials`, `--seed` and `--given`. */
  readonly changes: readonly Change[];
  readonly options: Options & { readonly signal: AbortSignal };
  /** Reads a file, or a bundled experiment by name, with the changes, and says its warnings. */
  load(file: string): Promise<Scenario>;
  /** The same for files and folders, without the files that are only parts of the others. */
  loadAll(names: readonly string[]): Promise<Scenario[]>;
  /** To standard output, once the progress bar is out of the way. */
  print(text: string): void;
  /** A line to standard error. */
  tell(message: string): void;
}

const STOP_SIGNALS = ["SIGINT", "SIGTERM"] as const;

function changesOf(flags: RunFlags): Change[] {
  const own = (["trials", "seed", "given"] as const).flatMap((path) => {
    const value = flags[path];
    return value === undefined ? [] : { path, value, place: { file: `--${path}` } };
  });
  return [...(flags.set ?? []).map((text) => parseChange(text, "--set")), ...own];
}

/** Runs a command with its plugins, workers, progress bar and Ctrl-C. Gives the exit code. */
export async function inContext(flags: RunFlags, command: (context: Context) => Promise<number>): Promise<number> {
  const changes = changesOf(flags);
  const pool = await workerPool({ workers: flags.workers, plugins: flags.plugin, solverLimit: flags.solverLimit });
  const interrupt = new AbortController();
  const { signal } = interrupt;
  const stopListening = (): void => {
    for (const name of STOP_SIGNALS) process.off(name, stop);
  };
  // A second signal then ends the process at once.
  const stop = (): void => {
    stopListening();
    interrupt.abort();
  };
  let hasStarted = false;
  const executor: Executor = {
    ...pool,
    get lanes() {
      return pool.lanes;
    },
    perform(jobs, jobSignal) {
      // Until now a signal has had its usual effect, which also ends a plugin that loops as it is read.
      if (!hasStarted) for (const name of STOP_SIGNALS) process.on(name, stop);
      hasStarted = true;
      return pool.perform(jobs, jobSignal);
    },
  };
  const progress = await progressDisplay();
  const tell = (message: string): void => {
    progress.clear();
    process.stderr.write(`${message}\n`);
  };
  const { trials, precision, method } = flags;
  try {
    const code = await command({
      rulesets: executor.rulesets,
      changes,
      options: { trials, precision, method, executor, signal, onProgress: progress.update },
      async load(file) {
        const scenario = await openScenarioFile(file, executor.rulesets, changes);
        for (const warning of scenario.warnings) tell(`Warning: ${warning}`);
        return scenario;
      },
      async loadAll(names) {
        const scenarios = await openScenarios(names, { rulesets: executor.rulesets, changes });
        for (const warning of [...passedOver(names), ...scenarios.flatMap(({ warnings }) => warnings)])
          tell(`Warning: ${warning}`);
        return scenarios;
      },
      print(text) {
        progress.clear();
        process.stdout.write(text);
      },
      tell,
    });
    return signal.aborted ? EXIT.interrupted : code;
  } catch (error) {
    if (!signal.aborted) throw error;
    tell("Interrupted before there was anything to show.");
    return EXIT.interrupted;
  } finally {
    progress.clear();
    await executor.close();
    stopListening();
  }
}
