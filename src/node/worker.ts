import type { Job } from "../engine/job.ts";
import { type Reply, reply } from "../engine/perform.ts";
import { rulesetOfGame } from "../rulesets/game-file/index.ts";
import { loadRulesets } from "./plugins.ts";

export interface Task {
  readonly jobs: readonly Job[];
  readonly plugins: readonly string[];
  readonly solverLimit: number;
}

export async function work({ jobs, plugins, solverLimit }: Task): Promise<Reply> {
  return reply(jobs, await loadRulesets(plugins), rulesetOfGame, solverLimit);
}
