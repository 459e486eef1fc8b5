import { InputError, isInputError, type Place } from "../../common/input-error.ts";
import type { Plain } from "../../common/plain.ts";
import { grouped, quote } from "../../common/text.ts";
import type { AnyRuleset } from "../../engine/api/ruleset.ts";
import { GAME_FORMAT } from "../../rulesets/game-file/format.ts";
import { compiledGame } from "../../rulesets/game-file/index.ts";
import { GAME_LIMITS } from "../../rulesets/game-file/limits.ts";
import type { Warn } from "../parse/decode.ts";
import { pathIn, type ReadFile } from "../parse/layers.ts";
import { entriesOf, inOrder, isList, isMap, itemsOf, type LocatedNode, without } from "../parse/located-node.ts";
import { parseFile } from "../parse/parse-yaml.ts";
import { schemaOfRuleset } from "../schema/schema.ts";
import { readValue } from "../validate/read-value.ts";
import { DefinitionReader } from "./read-definition.ts";

/** Whether what stands for a ruleset is a game file's path, and not an id. */
export function isGamePath(typed: string): boolean {
  return /\.(ya?ml|jsonc?)$/i.test(typed.trim());
}

/** The order of outcomes and rolls matters, so a map that an object would reorder becomes a list. */
function documentOf(node: LocatedNode): Plain {
  if (isList(node)) return itemsOf(node).map(documentOf);
  return isMap(node)
    ? inOrder([...entriesOf(node)].map(([key, item]) => [key, documentOf(item)]))
    : (node.value as Plain);
}

function checkSize(bytes: number, place: Place): void {
  if (bytes > GAME_LIMITS.bytes)
    throw new InputError(`A game may be at most ${grouped(GAME_LIMITS.bytes)} bytes.`, place);
}

function checkPreset(node: LocatedNode, path: string, ruleset: AnyRuleset): void {
  const sheet = readValue(schemaOfRuleset(ruleset).sheet, node, path, ruleset);
  for (const line of itemsOf(entriesOf(sheet).get("actions"))) {
    if (isMap(line) && !entriesOf(line).get("use")?.value)
      throw new InputError(`${path}.actions has a line without \`use\`, which names the action.`, line.place);
  }
}

/** Checks a game, in a file of its own or in place in a scenario, and makes its ruleset. */
export function readGame(node: LocatedNode, warn: Warn, isBundled?: boolean): AnyRuleset {
  const document = documentOf(isMap(node) ? without(node, "$schema") : node);
  checkSize(JSON.stringify(document).length, node.place);
  const reader = new DefinitionReader(node);
  const game = reader.read({ type: "record", fields: GAME_FORMAT }, node, "");
  const compiled = compiledGame(JSON.stringify({ game, document, place: node.place, isBundled }));
  compiled.warnings.forEach(warn);
  for (const { node, path } of reader.sheets) checkPreset(node, path, compiled.ruleset);
  return compiled.ruleset;
}

export function parseGame(source: string | Uint8Array, file: string, warn: Warn): AnyRuleset {
  checkSize(source.length, { file });
  return readGame(parseFile(source, file), warn);
}

/** The game whose path is `named`, from the folder of the file that names it. */
export function openGame(named: LocatedNode, readFile: ReadFile | undefined, warn: Warn): AnyRuleset {
  const path = pathIn(named, "ruleset", named.place.file);
  if (readFile === undefined)
    throw new InputError(
      `Other files cannot be read here, so put what ${quote(path)} holds under ruleset.`,
      named.place,
    );
  let source: string | Uint8Array;
  try {
    source = readFile(path);
  } catch (error) {
    throw isInputError(error) ? new InputError(error.message, named.place) : error;
  }
  return parseGame(source, path, warn);
}
