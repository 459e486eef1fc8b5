// Everything here is a promise for good. docs/library.md describes it.
export type { Options } from "./analysis/options.ts";
export { replay } from "./analysis/replay.ts";
export type { Results } from "./analysis/results.ts";
export { run } from "./analysis/run.ts";
export { InputError } from "./common/input-error.ts";
export type { Roll } from "./dice/roll.ts";
export type { Plugin } from "./engine/plugin.ts";
export type { Ruleset } from "./engine/ruleset.ts";
export type { Character, Game, Scene } from "./engine/scene.ts";
export { loadScenario } from "./node/load-scenario.ts";
export { workerPool } from "./node/pool.ts";
export type { PublicNinjaVsSamurai as NinjaVsSamurai } from "./rulesets/ninja-vs-samurai/game.ts";
export type { Scenario } from "./scenario/scenario.ts";
