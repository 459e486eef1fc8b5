import type { Job } from "../../engine/job.ts";
import { reply } from "../../engine/perform.ts";
import { rulesetOfGame } from "../../rulesets/game-file/index.ts";
import type { PluginCode } from "../page.ts";
import { loadPlugins, pageRulesets } from "../plugins.ts";
import { serve } from "./worker-pool.ts";

/** web-pool.ts puts it before this script. */
declare const PLUGINS: readonly PluginCode[];

const loading = loadPlugins(PLUGINS);
serve((jobs: readonly Job[]) => loading.then(() => reply(jobs, pageRulesets(), rulesetOfGame)));
