import { isMap, isPair, isScalar, isSeq, type Pair, visit } from "yaml";
import { metricsOf } from "../../analysis/about.ts";
import { own, type Plain, type PlainRecord } from "../../common/plain.ts";
import type { FieldType } from "../../engine/api/field.ts";
import { GAME_FORMAT } from "../../rulesets/game-file/format.ts";
import { SIDES } from "../../scenario/merge/merge.ts";
import { OTHER_KEYS } from "../../scenario/merge/merged-document.ts";
import { findKey, type Keys } from "../../scenario/parse/keys.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { nodeWithin, type Schema, type SchemaNode, schemaOfRuleset } from "../../scenario/schema/schema.ts";
import { EXPECTATION_KEYS } from "../../scenario/validate/expectations.ts";
import { NONE, takesNone } from "../../scenario/validate/read-value.ts";
import { optionsOf } from "../form/options.ts";
import { pageRulesets } from "../plugins.ts";
import { documentOf, keyText } from "../text/nodes.ts";
import { followPath } from "../text/paths.ts";
import type { Completions } from "./editor-api.ts";

/** Where the word that is being typed stands in a scenario. */
interface Cursor {
  /** Where the word starts in the text, and what there is of it so far. */
  readonly from: number;
  readonly word: string;
  /** The keys above it as they were typed, with a position for an item of a list. */
  readonly trail: readonly string[];
  /** An `item` stands alone in a list, and may yet become a map's first key. */
  readonly role: "key" | "value" | "item";
  /** The other keys of the map that it is in. */
  readonly siblings: readonly string[];
}

/** A letter of private use, which marks the word while the text is parsed. */
const MARKER = "\ue000";

/** The text may be unfinished. Gives nothing in a comment. */
function cursorAt(text: string, at: number): Cursor | undefined {
  const [before, after] = [text.slice(0, at), text.slice(at)];
  const line = before.slice(before.lastIndexOf("\n") + 1);
  const word = /[^\s,:[\]{}#"']*$/.exec(line)?.[0] ?? "";
  // A word alone on its line would be read as the end of the value above it.
  const isAlone = line.trim() === word && /^[ \t]*(\n|$)/.test(after);
  let cursor: Cursor | undefined;
  visit(documentOf(`${before}${MARKER}${isAlone ? ":" : ""}${after}`), {
    Scalar(key, node, path) {
      if (!isScalar(node) || !String(node.value).includes(MARKER)) return undefined;
      const ancestors = key === "key" ? path.slice(0, -1) : path;
      const trail = ancestors.flatMap((each, depth) => {
        if (isSeq(each)) return String(each.items.indexOf(path[depth + 1] ?? node));
        return isPair(each) ? keyText(each as Pair) : [];
      });
      const map = ancestors.at(-1);
      const siblings = isMap(map) ? map.items.filter((pair) => pair.key !== node).map(keyText) : [];
      const role = key === "key" || key === "value" ? key : "item";
      cursor = { from: at - word.length, word, trail, role, siblings };
      return visit.BREAK;
    },
  });
  return cursor;
}

/** The names that one section of a game declares. It may be a map, or a list of one-key maps. */
function namesUnder(section: Plain | undefined): string[] {
  return [section ?? []].flat().flatMap((map) => (typeof map === "object" && map ? Object.keys(map) : []));
}

/** The sections whose names are the keys of a map, or the items of a list, under each of these keys of an effect. */
const NAMED_UNDER: Readonly<Record<string, readonly string[]>> = {
  set: ["attributes"],
  lose: ["attributes"],
  gain: ["attributes"],
  cost: ["attributes"],
  modifiers: ["attributes", "derived"],
  cure: ["conditions"],
  inflict: ["conditions"],
};
const OF_A_CHARACTER = ["attributes", "derived", "conditions"];

/** The game's own names that are listed under a key, such as attributes under `lose`. */
function namesListedUnder(key: string, game: PlainRecord): string[] | undefined {
  return Object.hasOwn(NAMED_UNDER, key) ? NAMED_UNDER[key].flatMap((section) => namesUnder(game[section])) : undefined;
}

/** The game's own names that a formula at `trail` may use. After `target.` or the like, only a character's. */
function namesInFormula(trail: readonly string[], game: PlainRecord, isAfterDot: boolean): string[] {
  const ofCharacter = OF_A_CHARACTER.flatMap((section) => namesUnder(game[section]));
  if (isAfterDot) return ofCharacter;
  const around: (PlainRecord | undefined)[] = [game];
  for (const key of trail) around.push(around.at(-1)?.[key] as PlainRecord | undefined);
  const local = around.flatMap((part) => [part?.rolls, part?.rollsPerTarget, part?.options].flatMap(namesUnder));
  return [...local, ...ofCharacter, ...namesUnder(game.settings), ...namesUnder(game.tables)];
}

type Option = Completions["options"][number];

interface Context {
  readonly schema: Schema;
  /** The last that could be read, which gives the names. */
  readonly scenario: Scenario | undefined;
}

function words(labels: readonly string[]): Option[] {
  return labels.map((label) => ({ label }));
}

function declared(keys: Keys): Option[] {
  return Object.entries(keys).map(([label, { meaning }]) => ({ label, info: meaning?.replaceAll("`", "") }));
}

function valuesOf(shape: SchemaNode, context: Context): Option[] {
  const { schema, scenario } = context;
  const setup = scenario?.cells[0].setup;
  switch (shape.type) {
    case "flag":
      return words(["true", "false"]);
    case "list":
      return valuesOf(shape.of, context);
    case "record":
      return shape.shorthand ? valuesOf(shape.fields[shape.shorthand], context) : [];
    case "stage":
      return declared(schema.stages);
    case "formula":
      return words(shape.names.map(({ id }) => id));
    case "choice":
      return [
        ...words([...shape.choices, ...(takesNone(shape, schema.ruleset) ? [NONE] : [])]),
        ...(shape.orCharacters ? valuesOf({ type: "character" }, context) : []),
      ];
    default:
      return words((setup && optionsOf(shape as FieldType, setup))?.map(({ id }) => id) ?? []);
  }
}

function keysOf(shape: SchemaNode, context: Context): Option[] {
  if (shape.type === "record") return declared(shape.fields);
  if (shape.type === "map") return valuesOf(shape.keys, context);
  return shape.type === "stage" ? declared(context.schema.stages) : [];
}

/** The shape that typed keys lead to. A lone value counts as a list of one. */
function shapeAt(shape: SchemaNode | undefined, trail: readonly string[], schema: Schema): SchemaNode | undefined {
  if (shape === undefined || trail.length === 0) return shape;
  const [typed, ...rest] = trail;
  if (shape.type === "choice") return shape.orCharacters ? { type: "character" } : undefined;
  if (shape.type === "list") return shapeAt(shape.of, /^\d+$/.test(typed) ? rest : trail, schema);
  if (shape.type === "record") return shapeAt(own(shape.fields, findKey(typed, shape.fields) ?? ""), rest, schema);
  if (shape.type === "stage") {
    const kind = findKey(typed, schema.stages);
    return kind ? shapeAt(schema.stages[kind], rest, schema) : shapeAt(Object.values(schema.stages)[0], trail, schema);
  }
  const hasParts = ["map", "characters", "stages"].includes(shape.type);
  return hasParts ? shapeAt(nodeWithin(shape, typed, schema), rest, schema) : undefined;
}

/** The words that can come next in a path, after its last dot. */
function pathWords(typed: string, context: Context): Option[] {
  const { schema, scenario } = context;
  if (!typed.includes(".")) return declared({ ...schema.sections, [SIDES]: {} });
  const shape = scenario && followPath(scenario, typed.slice(0, typed.lastIndexOf(".")))?.shape;
  if (scenario === undefined || shape === undefined) return [];
  if (shape.type === "characters" || shape.type === "stages")
    return words(scenario.cells[0].setup[shape.type].map(({ id }) => id));
  return keysOf(shape.type === "stage" && shape.kind ? schema.stages[shape.kind] : shape, context);
}

function inShape(shape: SchemaNode | undefined, { role, trail }: Cursor, context: Context): Option[] {
  if (shape === undefined) return [];
  if (role === "key") return keysOf(shape.type === "list" ? shape.of : shape, context);
  const sides = words(context.scenario?.cells[0].setup.sides.map(({ id }) => id) ?? []);
  const takesSides = trail.at(-1) === "side" || trail.slice(-2).includes("who");
  return [...(takesSides ? sides : []), ...valuesOf(shape, context)];
}

function inExpectation({ role, trail }: Cursor, { scenario }: Context): Option[] {
  const key = findKey(trail[2] ?? "", EXPECTATION_KEYS);
  if (trail.length <= 2) return declared(EXPECTATION_KEYS);
  if (scenario === undefined) return [];
  if (key === "metric")
    return metricsOf(scenario.ruleset, scenario.cells[0].setup).map(({ id, label }) => ({ label: id, info: label }));
  return key?.endsWith("Along") || (key === "where" && role === "key")
    ? words(scenario.axes.map(({ path }) => path))
    : [];
}

/** `trail` starts within the game. The names are those of the last game that could be read. */
function inGame(cursor: Cursor, context: Context): Option[] {
  const { role, trail, word } = cursor;
  const { schema, scenario } = context;
  const game = scenario?.ruleset.gameFile?.document ?? {};
  if (trail[0] === "presets" && trail.length > 1)
    return inShape(shapeAt(schema.sheet, trail.slice(2), schema), cursor, context);
  const shape = shapeAt({ type: "record", fields: GAME_FORMAT }, trail, schema);
  if (shape && "holds" in shape && shape.holds === "formula")
    return role === "key" ? [] : words(namesInFormula(trail, game, /\.[\w-]*$/.test(word)));
  const listed = namesListedUnder(trail.at(role === "item" ? -2 : -1) ?? "", game);
  return listed ? words(listed) : inShape(shape, cursor, context);
}

/** How many keys lie above the paths in each section that holds some. */
const PATH_DEPTHS: Readonly<Record<string, number>> = { sweep: 1, set: 1, variants: 2 };

/**
 * What could be typed at an offset of a scenario's text, from the ruleset's declarations and the scenario's own names.
 * `above` are the keys that lead to the text, if it is only a part of a scenario.
 */
export function completionsAt(
  text: string,
  at: number,
  scenario: Scenario | undefined,
  above: readonly string[] = [],
): Completions | undefined {
  const cursor = cursorAt(text, at);
  if (cursor === undefined) return undefined;
  const { from, word, role, siblings } = cursor;
  const trail = [...above, ...cursor.trail];
  const schema = schemaOfRuleset(scenario?.ruleset ?? pageRulesets()[0]);
  const context = { schema, scenario };
  const top = { ...OTHER_KEYS, ...schema.sections };
  const section = findKey(trail[0] ?? "", top) ?? "";
  const depth = own(PATH_DEPTHS, section);
  if (role === "key" && trail.length === depth)
    return { from: from + word.lastIndexOf(".") + 1, options: pathWords(word, context) };

  const isInGame = section === "ruleset" && (trail.length > 1 || role === "key" || above.length > 0);
  let options: Option[];
  if (trail.length === 0) options = declared(top);
  else if (isInGame) options = inGame({ ...cursor, trail: trail.slice(1) }, context);
  else if (section === "ruleset") options = words(pageRulesets().map(({ id }) => id));
  else if (section === "expect") options = inExpectation(cursor, context);
  else if (depth === undefined)
    options = inShape(shapeAt(own(schema.sections, section), trail.slice(1), schema), cursor, context);
  else {
    const shape = scenario && trail.length > depth ? followPath(scenario, trail[depth])?.shape : undefined;
    options = inShape(section === "sweep" ? shape : shapeAt(shape, trail.slice(depth + 1), schema), cursor, context);
  }
  const needsColon = role === "key" && !/^[\w-]*:/.test(text.slice(at));
  const unused = new Map(
    options.filter(({ label }) => !siblings.includes(label)).map((option) => [option.label, option]),
  );
  return {
    // In a game, a name may follow `target.` or a bracket.
    from: isInGame ? from + word.search(/[\p{L}\p{N}_$-]*$/u) : from,
    options: [...unused.values()].map((option) => (needsColon ? { ...option, apply: `${option.label}: ` } : option)),
  };
}
