import { mapValues, type PlainRecord } from "../../common/plain.ts";
import type { Fields, FieldType } from "../../engine/api/field.ts";
import type { AnyRuleset } from "../../engine/api/ruleset.ts";
import { GAME_FORMAT, type Special } from "../../rulesets/game-file/format.ts";
import { GAME_LIMITS } from "../../rulesets/game-file/limits.ts";
import { formsOf, mapOf } from "./field-schema.ts";

export const DRAFT_7 = "http://json-schema.org/draft-07/schema#";

/** Stands for whichever game a file describes, which a schema cannot know. */
export const ANY_GAME = { id: "game-file", title: "", settings: {}, attributes: {}, stages: {} } as AnyRuleset;

const SPECIAL: Record<Special["holds"], PlainRecord[]> = {
  formula: [{ type: ["string", "number", "boolean"] }],
  words: [{ type: ["string", "number", "boolean", "array"] }],
  value: [{ type: ["string", "number", "boolean", "array"] }],
  sheet: [{ type: "object" }],
  prose: [{ type: ["string", "number"] }],
};

function recordOf(fields: Fields, takesArguments = false): PlainRecord {
  const properties = mapValues(fields, (field) => {
    // Any key may be left empty but one that is required or a formula.
    const mayBeEmpty = !field.required && !("holds" in field && field.holds === "formula");
    return {
      description: field.meaning,
      ...(field.default !== undefined && { default: field.default }),
      anyOf: [...formsIn(field), ...(mayBeEmpty ? [{ type: "null" }] : [])],
    };
  });
  const required = Object.keys(fields).filter((key) => fields[key].required);
  return {
    ...mapOf(properties),
    ...(takesArguments && { additionalProperties: SPECIAL.words[0] }),
    ...(required.length > 0 && { required }),
  };
}

function formsIn(type: FieldType): PlainRecord[] {
  const { entries } = GAME_LIMITS;
  switch (type.type) {
    case "record":
      return [
        recordOf(type.fields, "takesArguments" in type),
        ...(type.shorthand ? formsIn(type.fields[type.shorthand]) : []),
      ];
    case "map": {
      const mayBeEmpty = type.of.type === "record" && !Object.values(type.of.fields).some(({ required }) => required);
      const additionalProperties = { anyOf: [...formsIn(type.of), ...(mayBeEmpty ? [{ type: "null" }] : [])] };
      const keys = type.keys.type === "integer" && { propertyNames: { type: "string", pattern: "^[-+]?[0-9]+$" } };
      const map = { type: "object", ...keys, additionalProperties, maxProperties: entries };
      // As a list of maps it keeps its order in JSON, where keys that are numbers would lose theirs.
      return [map, { type: "array", items: map, maxItems: entries }];
    }
    case "list":
      return [{ type: "array", items: { anyOf: formsIn(type.of) }, maxItems: entries }, ...formsIn(type.of)];
    default:
      return "holds" in type ? SPECIAL[(type as Special).holds] : formsOf(type, ANY_GAME);
  }
}

/** A map's rows are spelled out both in it and in its list form, so each large part is kept once and referred to. */
function shared(schema: PlainRecord): { game: PlainRecord; parts: PlainRecord } {
  const names = new Map<string, string>();
  const fold = (node: unknown): unknown => {
    if (typeof node !== "object" || node === null) return node;
    if (Array.isArray(node)) return node.map(fold);
    const folded = mapValues(node as Record<string, unknown>, fold);
    if (!("maxProperties" in node || ("properties" in node && node !== schema))) return folded;
    const text = JSON.stringify(folded);
    if (!names.has(text)) names.set(text, `game.map${names.size + 1}`);
    return { $ref: `#/definitions/${names.get(text)}` };
  };
  const game = fold(schema) as PlainRecord;
  return { game, parts: Object.fromEntries([...names].map(([text, name]) => [name, JSON.parse(text)])) };
}

/** `game`, and the definitions that it refers to. */
export function gameDefinitions(): Record<string, PlainRecord> {
  const { game, parts } = shared(recordOf(GAME_FORMAT));
  return { game, ...(parts as Record<string, PlainRecord>) };
}

/** A JSON Schema of game files, for editors. It knows their keys and shapes, but cannot read a formula. */
export function gameSchema(): PlainRecord {
  const { game, ...definitions } = gameDefinitions();
  return { $schema: DRAFT_7, title: "Lethality game file", ...game, definitions };
}
