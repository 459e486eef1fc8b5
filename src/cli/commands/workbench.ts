import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { stringify } from "yaml";
import { isInputError } from "../../common/input-error.ts";
import { printable } from "../../common/text.ts";
import type { AnyRuleset } from "../../engine/api/ruleset.ts";
import { bundlePlugin } from "../../node/bundle-plugin.ts";
import { packageRoot } from "../../node/package-root.ts";
import { loadRulesets } from "../../node/plugins.ts";
import { bundledExperiments, experimentPath, findScenario, readInput } from "../../node/scenario-files.ts";
import { writeOwnFile } from "../../node/write-own-file.ts";
import { BUILT_IN_RULESETS } from "../../rulesets/index.ts";
import { openScenario } from "../../scenario/parse-scenario.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import {
  DATA_SLOT,
  dataBlock,
  PAGE_START,
  PLUGIN_HOST,
  type PluginCode,
  type ScenarioSource as Source,
} from "../../workbench/page.ts";
import { checkText as check } from "../../workbench/text/check.ts";
import { folded } from "../../workbench/text/fold.ts";
import { EXIT } from "../exit.ts";

interface WorkbenchFlags {
  readonly out: string;
  readonly open: boolean;
  readonly plugin?: readonly string[];
}

async function read(file: string, rulesets = BUILT_IN_RULESETS): Promise<{ scenario: Scenario; source: Source }> {
  const bytes = readInput(file);
  const scenario = await openScenario(bytes, { file, rulesets, readFile: readInput });
  return { scenario, source: folded(bytes, scenario, readInput) };
}

/** For a page that is made for a plugin's own game: its first two presets, if they make a scenario. */
function starterOf(rulesets: readonly AnyRuleset[]): Source | undefined {
  const game = rulesets.at(BUILT_IN_RULESETS.length);
  if (game === undefined) return undefined;
  const presets = Object.keys(game.presets ?? {});
  const characters = { Hero: { preset: presets.at(0) }, Foe: { preset: presets.at(1) ?? presets.at(0) } };
  const text = stringify({ name: game.title, ruleset: game.id, trials: 10_000, characters });
  return isInputError(check(text, rulesets)) ? undefined : { text };
}

async function openingOf(file: string | undefined, rulesets: readonly AnyRuleset[]): Promise<Source> {
  if (file === undefined) return starterOf(rulesets) ?? (await read(experimentPath("kanuki-vs-thug"))).source;
  const { scenario, source } = await read(findScenario(file), rulesets);
  for (const warning of scenario.warnings) process.stderr.write(`Warning: ${warning}\n`);
  return source;
}

/** `lethality workbench` */
export async function workbenchCommand(file: string | undefined, flags: WorkbenchFlags): Promise<number> {
  const { out, open, plugin: files = [] } = flags;
  const opening = await openingOf(file, await loadRulesets(files));
  const plugins: PluginCode[] = [];
  for (const each of files) plugins.push(await bundlePlugin(each, PLUGIN_HOST));
  const experiments = await Promise.all(
    bundledExperiments().map(async (experiment) => {
      const { scenario, source } = await read(experimentPath(experiment));
      return { name: scenario.name, game: scenario.ruleset.title, ...source };
    }),
  );
  const blank = readFileSync(join(packageRoot(), "dist", "workbench.html"), "utf8");
  const page = blank.replace(DATA_SLOT, () => dataBlock("scenarios", { opening, experiments, plugins }));
  writeOwnFile(out, page, { start: PAGE_START, kind: "a workbench" });
  process.stderr.write(`Wrote ${printable(out)}.\n`);
  if (plugins.length > 0)
    process.stderr.write(`It holds the code of ${printable(files.join(", "))}, which runs for whoever opens it.\n`);
  if (open) {
    process.stderr.write(`If no browser opens, open ${printable(resolve(out))} in one.\n`);
    const { default: openInBrowser } = await import("open");
    // A failure leaves the user with the line above.
    await openInBrowser(pathToFileURL(out).href).then(
      (opener) => opener.on("error", () => {}),
      () => {},
    );
  }
  return EXIT.done;
}
