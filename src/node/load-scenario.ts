import type { PlainRecord } from "../common/plain.ts";
import { type Plugin, withPlugin } from "../engine/api/plugin.ts";
import type { AnyRuleset } from "../engine/api/ruleset.ts";
import { openScenario } from "../scenario/parse-scenario.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { loadRulesets } from "./plugins.ts";
import { openScenarioFile, readInput } from "./scenario-files.ts";

interface LoadOptions {
  /** Values by path, as `--set` gives them. */
  readonly set?: PlainRecord;
  /** Plugin files, or their default exports. Only files can go to workers. */
  // biome-ignore lint/suspicious/noExplicitAny: a plugin of any game
  readonly plugins?: readonly (string | Plugin<any>)[];
}

async function rulesetsOf(plugins: NonNullable<LoadOptions["plugins"]>): Promise<readonly AnyRuleset[]> {
  const fromFiles = await loadRulesets(plugins.filter((plugin) => typeof plugin === "string"));
  return plugins.filter((plugin) => typeof plugin !== "string").reduce<readonly AnyRuleset[]>(withPlugin, fromFiles);
}

/** Reads and checks a scenario: a file, a bundled experiment by name, the `text` of one, or one as plain `data`. */
export async function loadScenario(
  source: string | { readonly text: string } | { readonly data: PlainRecord },
  { set = {}, plugins = [] }: LoadOptions = {},
): Promise<Scenario> {
  const rulesets = await rulesetsOf(plugins);
  const changes = Object.entries(set).map(([path, value]) => ({ path, value, place: { file: "set" } }));
  if (typeof source === "string") return openScenarioFile(source, rulesets, changes);
  const options = { file: "scenario", rulesets, readFile: readInput, changes };
  return openScenario("text" in source ? source.text : source.data, options);
}
