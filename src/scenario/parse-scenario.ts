import { InputError } from "../common/input-error.ts";
import type { PlainRecord } from "../common/plain.ts";
import { suggest } from "../common/suggest.ts";
import { printable } from "../common/text.ts";
import type { AnyRuleset } from "../engine/api/ruleset.ts";
import { BESTIARY_GAME, bestiaryOf, withPresets } from "./bestiary/presets.ts";
import { BUNDLED_GAMES, bundledGame } from "./bundled-games.ts";
import { isGamePath, openGame, readGame } from "./game-file/read-game.ts";
import { LIMITS } from "./limits.ts";
import { applyEdit, checkEdit, type Edit, editOf, wholeAt } from "./merge/edit.ts";
import { locate } from "./merge/locate.ts";
import { emptyDocument, layOver, type MergedDocument, withChange } from "./merge/merged-document.ts";
import { Mistakes } from "./mistakes.ts";
import type { Warn } from "./parse/decode.ts";
import { earlyKey, type Layer, layersOf, type ReadFile, stemOf } from "./parse/layers.ts";
import { describe, isMap, type LocatedNode, locatedAt } from "./parse/located-node.ts";
import { cleanText, findWord, looseForm } from "./parse/names.ts";
import { parseFile } from "./parse/parse-yaml.ts";
import type { Roster } from "./roster/roster.ts";
import { rosterLayer, unpackRoster, withUnreadColumns } from "./roster/roster.ts";
import { assemble, type Change, type Scenario } from "./scenario.ts";
import { schemaOfRuleset } from "./schema/schema.ts";
import { Parts } from "./validate/parts.ts";

interface ScenarioOptions {
  /** For messages, for the default name, and as the start of relative paths. */
  readonly file: string;
  /** The first is the default. */
  readonly rulesets: readonly AnyRuleset[];
  /** Throws an `InputError` for a file that it cannot read. Without it, includes and rosters are refused. */
  readonly readFile?: ReadFile;
  readonly changes?: readonly Change[];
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
  const layers = filesOf(source, options);
  const unpacked: Layer[] = [];
  for (const layer of layers) {
    unpacked.push(layer.type === "part" ? layer : { ...layer, source: await unpackRoster(layer.source, layer.file) });
  }
  return build(unpacked, options);
}

function filesOf(source: string | Uint8Array | PlainRecord, { file, readFile }: ScenarioOptions): Layer[] {
  const isText = typeof source === "string" || ArrayBuffer.isView(source);
  const root = isText ? parseFile(source, file) : locatedAt(source, { file });
  if (root.value === null) throw new InputError("The scenario is empty. It needs characters at least.", { file });
  return layersOf(root, file, isText ? source.length : 0, readFile);
}

function build(layers: readonly Layer[], options: ScenarioOptions): Scenario {
  const { file, changes = [] } = options;
  const edits = changes.map(editOf);
  const warnings: string[] = [];
  const game = chooseRuleset(layers, edits, options, (warning) => warnings.push(warning));
  const bestiary = bestiaryOf(underKey(layers, "bestiary"), game, options.readFile);
  const schema = schemaOfRuleset(withPresets(game, bestiary));
  const parts = new Parts(schema);
  let written = emptyDocument(schema, { file });
  const mistakes = new Mistakes();
  const rosters: Roster[] = [];
  let included = written;
  for (const layer of layers) {
    const isLast = layer === layers.at(-1);
    // An included file's title would mislabel this scenario's report.
    if (isLast) written = { ...written, heading: { ...written.heading, name: undefined, description: undefined } };
    const roster =
      layer.type === "roster" ? mistakes.attempt(() => rosterLayer(layer.source, layer, schema)) : undefined;
    if (roster) rosters.push(roster);
    const node = layer.type === "part" ? layer.node : roster?.node;
    written = layOver(written, node ?? mistakes.fail(), schema, mistakes);
    refuseOverridingSet(included, written, parts);
    if (layer.type === "part" && !isLast) written = parts.budget.during({ file }, () => withSetFolded(written, parts));
    if (!isLast) included = written;
  }
  for (const edit of edits.filter((each) => !isRulesetChange(each))) {
    written = mistakes.attempt(() => withChange(written, edit, schema)) ?? written;
  }
  const stem = cleanText(printable(stemOf(file)).slice(0, LIMITS.nameLength / 2), "The file's name", { file }, true);
  const scenario = assemble({ file, defaultName: stem || "Scenario", written, parts, warnings, bestiary }, mistakes);
  return rosters.reduce(withUnreadColumns, scenario);
}

/** Works an included file's `set` into what it wrote, so that the file laid over it wins. */
function withSetFolded(written: MergedDocument, parts: Parts): MergedDocument {
  const { changes, sweeps, variants } = written;
  // Beside a sweep or variants it has to outrank them, and so can only come last.
  if (changes.length === 0 || sweeps.length > 0 || variants.size > 0) return written;
  const draft = changes.reduce((so, change) => applyEdit(so, checkEdit(change, so, parts), parts), written.draft);
  return { ...written, draft, changes: [] };
}

/** An included `set` that has to come last would undo what a later file says of its path, unless that is a `set` too. */
function refuseOverridingSet(under: MergedDocument, over: MergedDocument, parts: Parts): void {
  const editsOf = ({ sweeps, variants }: MergedDocument): Edit[] => [
    ...sweeps,
    ...[...variants.values()].flatMap(({ edits }) => edits),
  ];
  for (const { path, place } of under.changes) {
    const isVaried = editsOf(over).some(
      (edit) => looseForm(edit.path) === looseForm(path) && !editsOf(under).includes(edit),
    );
    // A path that leads nowhere yet is left for later, as a variant may add what it names.
    const keys = new Mistakes().attempt(() => locate(path, place, under.draft, parts.schema).keys);
    const [before, after] = [under, over].map(({ draft }) => JSON.stringify(keys && wholeAt(draft, keys, parts)));
    if (!isVaried && before === after) continue;
    const problem = `Beside a sweep or variants, this would set ${printable(path)} even over the file that includes it.`;
    throw new InputError(`${problem} Take it out of set here, or give the other value under set there.`, place);
  }
}

function isRulesetChange({ path }: Edit): boolean {
  return looseForm(path) === "ruleset";
}

function underKey(layers: readonly Layer[], key: "ruleset" | "bestiary"): LocatedNode[] {
  return layers.flatMap((layer) => (layer.type === "part" && earlyKey(layer.node, key)) || []);
}

function chooseRuleset(
  layers: readonly Layer[],
  edits: readonly Edit[],
  { rulesets, readFile }: ScenarioOptions,
  warn: Warn,
): AnyRuleset {
  const named = edits.findLast(isRulesetChange)?.value ?? underKey(layers, "ruleset").at(-1);
  if (named === undefined || named.value === null)
    return underKey(layers, "bestiary").length > 0 ? bundledGame(BESTIARY_GAME) : rulesets[0];
  const ids = rulesets.map(({ id }) => id);
  const typed = typeof named.value === "object" ? "" : String(named.value);
  if (isMap(named)) return readGame(named, warn);
  if (isGamePath(typed)) return openGame(named, readFile, warn);
  const id = findWord(typed, ids);
  const found = rulesets.find((ruleset) => ruleset.id === id || looseForm(ruleset.title) === looseForm(typed));
  if (found !== undefined) return found;
  const bundled = findWord(typed, BUNDLED_GAMES);
  if (bundled !== undefined) return bundledGame(bundled);
  const advice = `${suggest(typed, [...ids, ...BUNDLED_GAMES])} For a game of your own, give the path of its .yaml file, or load it with --plugin.`;
  throw new InputError(`ruleset cannot be ${describe(named)}. ${advice}`, named.place);
}
