// docs/library.md describes what is here, and what it shows is a promise.
import { check as checkScenario } from "./analysis/check/check.ts";
import { compare as compareScenario } from "./analysis/compare/compare.ts";
import { matchups as playMatchups } from "./analysis/matchups/matchups.ts";
import { publicCall } from "./analysis/options.ts";
import { replay as replayTrial } from "./analysis/replay.ts";
import { run as runScenario } from "./analysis/run.ts";
import { sensitivity as rankChanges } from "./analysis/sensitivity/sensitivity.ts";
import { findPlans } from "./analysis/tactics/find-plans.ts";
import { tune as tuneScenario } from "./analysis/tune/tune.ts";

export { merge } from "./analysis/merge.ts";
export type { Options } from "./analysis/options.ts";
export type { Results } from "./analysis/results.ts";
export { InputError } from "./common/input-error.ts";
export type { Roll } from "./dice/dice.ts";
export type { Plugin } from "./engine/api/plugin.ts";
export type { Ruleset } from "./engine/api/ruleset.ts";
export type { Character, Choice, Game, Scene } from "./engine/api/scene.ts";
export { loadScenario } from "./node/load-scenario.ts";
export { workerPool } from "./node/pool.ts";
export type { FightRule, NinjaVsSamurai } from "./rulesets/ninja-vs-samurai/public.ts";
export type { Scenario } from "./scenario/scenario.ts";

/** Plays or solves every cell of a scenario. */
export const run = publicCall(runScenario, ["shard", "readings"]);
/** Tells one trial roll by roll. */
export const replay = publicCall(replayTrial, ["trial", "where", "dice"]);
/** Measures what a change does, on the same dice. */
export const compare = publicCall(compareScenario, ["with"]);
/** Ranks small changes by how far each moves a metric. */
export const sensitivity = publicCall(rankChanges, ["metric", "readings", "who"]);
/** Finds the values that best answer some goals. */
export const tune = publicCall(tuneScenario, ["vary", "target", "subjectTo", "each"]) as typeof tuneScenario;
/** Sets every character against every other, or finds the builds of one that are worth playing. */
export const matchups = publicCall(playMatchups, ["vary", "subjectTo"]);
/** Searches for the tactics that serve a side best, or lets the sides answer each other. */
export const tactics = publicCall(findPlans, ["side", "target"]);
/** Judges a scenario's expectations, and holds it to a baseline if there is one. */
export const check = publicCall(checkScenario, ["baseline", "tolerance", "maxTrials"]);
