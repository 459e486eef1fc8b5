import type { TopLevelSpec } from "vega-lite";
import type { Executor, Job } from "../../engine/job.ts";
import { type Reply, resultsOf } from "../../engine/perform.ts";
import type { PluginCode } from "../page.ts";
import { pageRulesets } from "../plugins.ts";
import { WorkerPool } from "./worker-pool.ts";

const MOST_LANES = 8;

/** An executor over Web Workers, which leaves a core to the page. */
export function webPool(engine: string, plugins: readonly PluginCode[]): Executor {
  const script = `const PLUGINS = ${JSON.stringify(plugins)};\n${engine}`;
  const lanes = Math.max(1, Math.min(MOST_LANES, (navigator.hardwareConcurrency || 2) - 1));
  // One to spare, so that a change need not wait for abandoned work.
  const pool = new WorkerPool<readonly Job[], Reply>(script, lanes + 1);
  return {
    rulesets: pageRulesets(),
    lanes,
    perform: async (jobs, signal) => resultsOf(await pool.ask(jobs, signal)),
    close: async () => pool.dismiss(),
  };
}

/** Gives a chart as SVG, or nothing if it stopped being wanted before its turn came. */
export type Draw = (spec: TopLevelSpec, isWanted?: () => boolean) => Promise<string | undefined>;

/** Draws charts one after another in a worker, since each would hold the page up for a tenth of a second. */
export function drawingWith(script: string): Draw {
  const pool = new WorkerPool<[TopLevelSpec, string], string>(script, 0);
  let last: Promise<unknown> = Promise.resolve();
  let drawn = 0;
  return (spec, isWanted = () => true) => {
    const svg = last.then(() => (isWanted() ? pool.ask([spec, `chart${drawn++}`]) : undefined));
    last = svg.catch(() => undefined);
    return svg;
  };
}
