import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Options as ThreadOptions, Tinypool } from "tinypool";
import { InputError } from "../common/input-error.ts";
import type { Executor, Job } from "../engine/job.ts";
import { resultsOf } from "../engine/perform.ts";
import { packageRoot } from "./package-root.ts";
import { loadRulesets } from "./plugins.ts";
import type { Task } from "./worker.ts";

const MOST_WORKERS = 256;
/** In a container Node counts the host's cores, and each worker takes about 40 MB. */
const MOST_WORKERS_BY_DEFAULT = 8;
/** The milliseconds of work that make one more worker worth starting, as each begins cold. */
const WORK_FOR_A_WORKER = 1500;
/** Until so many milliseconds have been worked, cold code makes a job look larger than it is. */
const COLD_START = 1500;

/** Without atomics a worker goes back to its events between tasks, and so reports a plugin's late error. */
const THREADS: ThreadOptions = { resourceLimits: { maxYoungGenerationSizeMb: 24 }, useAtomics: false };
/**
 * With these budgets V8 inlines a whole fight into one function, which about doubles its speed. That function can take
 * seconds to compile, so only a long job earns it back. V8's flags are safe to set only as a process starts.
 */
const PROCESSES_FOR_LONG_JOBS: ThreadOptions = {
  runtime: "child_process",
  serialization: "advanced",
  execArgv: [
    "--max-inlined-bytecode-size=2000",
    "--max-inlined-bytecode-size-cumulative=30000",
    "--max-inlined-bytecode-size-absolute=60000",
  ],
};

interface PoolOptions {
  /** Left out, it starts with one, and adds more for a job that is large enough to gain from them. */
  readonly workers?: number;
  /** The same files that the scenario was loaded with. */
  readonly plugins?: readonly string[];
  /** Multiplies the exact solver's limits. */
  readonly solverLimit?: number;
}

async function startWorkers(kind: ThreadOptions, least: number, most: number): Promise<Tinypool> {
  const { Tinypool } = await import("tinypool");
  const filename = pathToFileURL(join(packageRoot(), "dist", "worker.cjs")).href;
  // An idle worker is kept, for the sake of the code that it has compiled.
  return new Tinypool({ ...kind, filename, name: "work", minThreads: least, maxThreads: most, idleTimeout: 2 ** 30 });
}

function isLong(job: Job): boolean {
  return "isLong" in job && job.isLong === true;
}

/** An executor over workers. The calling thread plays no trial, so it can always show progress and stop. Close it when done. */
export async function workerPool({ workers, plugins = [], solverLimit = 1 }: PoolOptions = {}): Promise<Executor> {
  if (workers !== undefined && !(Number.isInteger(workers) && workers >= 1 && workers <= MOST_WORKERS)) {
    throw new InputError(`The number of workers is a whole number from 1 to ${MOST_WORKERS}, not ${workers}.`);
  }
  if (!(solverLimit >= 1 && solverLimit <= 100))
    throw new InputError(`The solver's limit can be multiplied by 1 to 100, not by ${solverLimit}.`);
  const rulesets = await loadRulesets(plugins);
  const most = workers ?? Math.min(availableParallelism(), MOST_WORKERS_BY_DEFAULT);
  const paths = plugins.map((file) => resolve(file));
  let lanes = workers ?? 1;
  let firstJobAt: number | undefined;
  const pools = new Map<ThreadOptions, Promise<Tinypool>>();
  const poolOf = (kind: ThreadOptions): Promise<Tinypool> => {
    const pool = pools.get(kind) ?? startWorkers(kind, lanes, most);
    pools.set(kind, pool);
    return pool;
  };
  // The first worker loads while the caller reads its scenario.
  await poolOf(THREADS);
  return {
    rulesets,
    get lanes() {
      return lanes;
    },
    expect(milliseconds) {
      const warmth = Math.min(1, (performance.now() - (firstJobAt ?? performance.now())) / COLD_START);
      lanes = Math.max(lanes, Math.min(most, Math.ceil((milliseconds * warmth) / WORK_FOR_A_WORKER)));
    },
    async perform(jobs, signal) {
      firstJobAt ??= performance.now();
      const pool = await poolOf(jobs.some(isLong) ? PROCESSES_FOR_LONG_JOBS : THREADS);
      const task: Task = { jobs, plugins: paths, solverLimit };
      // A signal of its own for each task, since one signal warns of a leak past ten listeners.
      return resultsOf(await pool.run(task, { signal: signal && AbortSignal.any([signal]) }));
    },
    async close() {
      // A later job starts the workers anew.
      const started = [...pools.values()];
      pools.clear();
      await Promise.all(started.map(async (pool) => (await pool).destroy()));
    },
  };
}
