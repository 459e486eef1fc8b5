import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { describeThrown, InputError, isInputError } from "../common/input-error.ts";
import { defaultOf, withPlugin } from "../engine/api/plugin.ts";
import type { AnyRuleset } from "../engine/api/ruleset.ts";
import { BUILT_IN_RULESETS } from "../rulesets/index.ts";

function isAboutAwait(error: unknown): boolean {
  return /top.level await|await is only valid/i.test(describeThrown(error));
}

/** tsx's `require` takes TypeScript and either kind of module wherever the file lies, but no top-level await. */
async function importPlugin(path: string): Promise<unknown> {
  const url = pathToFileURL(path).href;
  if (path.endsWith(".mjs")) return import(url);
  const { require } = await import("tsx/cjs/api");
  try {
    return require(path, import.meta.url);
  } catch (error) {
    if (!isAboutAwait(error)) throw error;
    const { tsImport } = await import("tsx/esm/api");
    return tsImport(url, import.meta.url).catch((again) => {
      if (!isAboutAwait(again)) throw again;
      const ending = /ts$/.test(path) ? ".mts" : ".mjs";
      throw new InputError(
        `Top-level await needs an ES module, and here Node takes this for CommonJS. Rename it to end in ${ending}.`,
      );
    });
  }
}

async function load(files: readonly string[]): Promise<readonly AnyRuleset[]> {
  let rulesets = BUILT_IN_RULESETS;
  for (const file of files) {
    if (!existsSync(file)) throw new InputError("There is no such plugin file.", { file });
    try {
      rulesets = withPlugin(rulesets, defaultOf(await importPlugin(resolve(file))));
    } catch (error) {
      const problem = isInputError(error) ? error.message : `The plugin failed to load: ${describeThrown(error)}`;
      throw new InputError(problem.replace(/\nRequire stack:[\s\S]*/, ""), { file });
    }
  }
  return rulesets;
}

const loaded = new Map<string, Promise<readonly AnyRuleset[]>>();

/** The built-in rulesets with those of the plugin files. The same files give the same objects. */
export function loadRulesets(plugins: readonly string[] = []): Promise<readonly AnyRuleset[]> {
  const key = plugins.map((file) => resolve(file)).join("\n");
  const rulesets = loaded.get(key) ?? load(plugins);
  loaded.set(key, rulesets);
  return rulesets;
}
