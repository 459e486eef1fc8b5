import { describePlace, InputError } from "../common/input-error.ts";
import type { PlainRecord } from "../common/plain.ts";
import { suggest } from "../common/suggest.ts";
import { printable } from "../common/text.ts";
import type { AnyRuleset } from "../engine/api/ruleset.ts";
import { isGamePath, openGame, readGame } from "./game-file/read-game.ts";
import { LIMITS } from "./limits.ts";
import { applyEdit, checkEdit, type Edit, editOf } from "./merge/edit.ts";
import { emptyDocument, layOver, type MergedDocument, withChange } from "./merge/merged-document.ts";
import type { Warn } from "./parse/decode.ts";
import { earlyKey, type Layer, layersOf, type ReadFile, stemOf } from "./parse/layers.ts";
import { describe, isMap, locatedAt } from "./parse/located-node.ts";
import { cleanText, findWord, looseForm } from "./parse/names.ts";
import { parseFile } from "./parse/parse-yaml.ts";
import { rosterLayer } from "./roster/roster.ts";
import { unpackRoster } from "./roster/source.ts";
import { assemble, type Change, type Scenario } from "./scenario.ts";
import { schemaOfRuleset } from "./schema/schema.ts";
import { Parts } from "./validate/parts.ts";

/** Works an included file's `set` into what it wrote, so that the file laid over it wins. */
export function withSetFolded(written: MergedDocument, parts: Parts, warnings: string[]): MergedDocument {
  const { changes, sweeps, variants } = written;
  if (changes.length === 0) return written;
  if (sweeps.length > 0 || variants.size > 0) {
    // It has to outrank those, and so can only come last.
    for (const { path, place } of changes)
      warnings.push(
        `${describePlace(place)}: Beside a sweep or variants, this sets ${path} even over the including file.`,
      );
    return written;
  }
  const draft = changes.reduce((so, change) => applyEdit(so, checkEdit(change, so, parts), parts), written.draft);
  return { ...written, draft, changes: [] };
}

export interface ScenarioOptions {
  /** For messages, for the default name, and as the start of relative paths. */
  readonly file: string;
  /** The first is the default. */
  readonly rulesets: readonly AnyRuleset[];
  /** Throws an `InputError` for a file that it cannot read. Without it, includes and rosters are refused. */
  readonly readFile?: ReadFile;
  readonly changes?: readonly Change[];
}

/** The files that make up a scenario, read but not yet checked. */
interface Files {
  readonly layers: readonly Layer[];
  readonly warnings: readonly string[];
}

/** Reads and checks a scenario in YAML or JSON. Anything wrong with it is an `InputError`. */
export function parseScenario(source: string | Uint8Array, options: ScenarioOptions): Scenario {
  return build(filesOf(source, options), options);
}

/** Checks a scenario that is plain data already. */
export function scenarioFrom(document: PlainRecord, options: ScenarioOptions): Scenario {
  return build(filesOf(document, options), options);
}

/** As `parseScenario` or `scenarioFrom`, but its rosters may be workbooks, which take waiting for. */
export async function openScenario(
  source: string | Uint8Array | PlainRecord,
  options: ScenarioOptions,
): Promise<Scenario> {
  const { layers, warnings } = filesOf(source, options);
  const unpacked: Layer[] = [];
  for (const layer of layers) {
    unpacked.push(layer.type === "part" ? layer : { ...layer, source: await unpackRoster(layer.source, layer.file) });
  }
  return build({ layers: unpacked, warnings }, options);
}

function filesOf(source: string | Uint8Array | PlainRecord, { file, readFile }: ScenarioOptions): Files {
  const warnings: string[] = [];
  const warn = (warning: string): number => warnings.push(warning);
  const isText = typeof source === "string" || ArrayBuffer.isView(source);
  const root = isText ? parseFile(source, file, warn) : locatedAt(source, { file });
  if (root.value === null) throw new InputError("The scenario is empty. It needs characters at least.", { file });
  return { layers: layersOf(root, file, isText ? source.length : 0, readFile, warn), warnings };
}

function build(files: Files, options: ScenarioOptions): Scenario {
  const { file, changes = [] } = options;
  const { layers } = files;
  const edits = changes.map(editOf);
  const warnings = [...files.warnings];
  const schema = schemaOfRuleset(chooseRuleset(layers, edits, options, (warning) => warnings.push(warning)));
  const parts = new Parts(schema);
  let written = emptyDocument(schema, { file });
  for (const layer of layers) {
    // An included file's title would mislabel this scenario's report.
    if (layer === layers.at(-1))
      written = { ...written, heading: { ...written.heading, name: undefined, description: undefined } };
    written = layOver(written, layer.type === "part" ? layer.node : rosterLayer(layer, schema, warnings), schema);
    if (layer.type === "part" && layer !== layers.at(-1))
      written = parts.budget.during({ file }, () => withSetFolded(written, parts, warnings));
  }
  for (const edit of edits) if (!isRulesetChange(edit)) written = withChange(written, edit, schema);
  const stem = cleanText(printable(stemOf(file)).slice(0, LIMITS.nameLength / 2), "The file's name", { file }, true);
  return assemble({ file, defaultName: stem || "Scenario", written, parts, warnings });
}

function isRulesetChange({ path }: Edit): boolean {
  return looseForm(path) === "ruleset";
}

function chooseRuleset(
  layers: readonly Layer[],
  edits: readonly Edit[],
  { rulesets, readFile }: ScenarioOptions,
  warn: Warn,
): AnyRuleset {
  const inFiles = layers.map((layer) => (layer.type === "part" ? earlyKey(layer.node, "ruleset") : undefined));
  const named = edits.findLast(isRulesetChange)?.value ?? inFiles.findLast(Boolean);
  if (named === undefined || named.value === null) return rulesets[0];
  const ids = rulesets.map(({ id }) => id);
  const typed = typeof named.value === "object" ? "" : String(named.value);
  if (isMap(named)) return readGame(named, warn);
  if (isGamePath(typed)) return openGame(named, readFile, warn);
  const id = findWord(typed, ids);
  const found = rulesets.find((ruleset) => ruleset.id === id || looseForm(ruleset.title) === looseForm(typed));
  if (found !== undefined) return found;
  const advice = `${suggest(typed, ids)} For a game of your own, give the path of its .yaml file, or load it with --plugin.`;
  throw new InputError(`ruleset cannot be ${describe(named)}. ${advice}`, named.place);
}
