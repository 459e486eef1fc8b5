import { InputError } from "../../common/input-error.ts";
import type { Plain } from "../../common/plain.ts";
import { listOf, quote } from "../../common/text.ts";
import type { FieldType } from "../../engine/api/field.ts";
import type { Special } from "../../rulesets/game-file/format.ts";
import { GAME_LIMITS } from "../../rulesets/game-file/limits.ts";
import { byKey } from "../parse/keys.ts";
import { describe, isMap, itemsOf, keyPlaceOf, type LocatedNode, pairsOf, toPlain } from "../parse/located-node.ts";
import { cleanText } from "../parse/names.ts";
import { readScalar, type ScalarType } from "../validate/read-scalar.ts";
import { checkBrackets } from "../validate/read-value.ts";

/** Reads the parts of a game file by their declared types, into the shapes of definition.ts. */
export class DefinitionReader {
  /** The presets, which can be checked only once there is a ruleset. */
  readonly sheets: { readonly node: LocatedNode; readonly path: string }[] = [];

  read(type: FieldType, node: LocatedNode, path: string): unknown {
    switch (type.type) {
      case "record":
        return this.record(type, node, path);
      case "map":
        return this.map(type, node, path);
      case "list":
        checkBrackets(node, path);
        checkLength(itemsOf(node).length, node, path);
        return itemsOf(node).map((item) => ({ text: this.read(type.of, item, path), path, place: item.place }));
      default:
        return "holds" in type ? this.special(type as Special, node, path) : this.scalar(type, node, path);
    }
  }

  private record({ fields, shorthand }: FieldType & { type: "record" }, node: LocatedNode, path: string): object {
    const subject = path || "A game file";
    const isShort = !isMap(node) && node.value !== null;
    if (isShort && shorthand === undefined) {
      const problem = `${subject} cannot be ${describe(node)}. It takes a map of ${listOf(Object.keys(fields))}.`;
      throw new InputError(problem, node.place);
    }
    const given = isShort ? new Map([[shorthand, node]]) : byKey(node, fields, subject);
    const members = Object.entries(fields).map(([key, field]) => {
      const item = given.get(key);
      const inner = isShort ? path : path ? `${path}.${key}` : key;
      if (item && item.value !== null) return [key, this.read(field, item, inner)];
      if (field.required) throw new InputError(`${subject} needs ${key}. ${field.meaning}`, keyPlaceOf(item ?? node));
      // An empty `when` is more likely a slip than a wish that it always hold.
      if (item && "holds" in field && field.holds === "formula") this.read(field, item, inner);
      return [key, field.type === "map" || field.type === "list" ? [] : field.default];
    });
    return Object.fromEntries(members);
  }

  private map({ keys, of }: FieldType & { type: "map" }, node: LocatedNode, path: string): object[] {
    const pairs = pairsOf(node, path, "{ NAME: ... }");
    checkLength(pairs.length, node, path);
    const seen = new Set<string>();
    return pairs.map(([typed, item]) => {
      const place = keyPlaceOf(item);
      const name = String(this.read(keys, { value: typed, place }, `A key of ${path}`));
      if (seen.has(name)) throw new InputError(`${path} gives ${quote(name)} twice. Keep one.`, place);
      seen.add(name);
      return { name, path: `${path}.${name}`, place, value: this.read(of, item, `${path}.${name}`) };
    });
  }

  private special({ holds }: Special, node: LocatedNode, path: string): Plain {
    const { value, place } = node;
    if (holds === "sheet") {
      if (!isMap(node)) throw new InputError(`${path} cannot be ${describe(node)}. It takes a map of figures.`, place);
      this.sheets.push({ node, path });
      return toPlain(node);
    }
    if (typeof value === "object") {
      const wanted = { formula: "a formula", value: "a number, true, false or dice", prose: "text" }[holds];
      throw new InputError(`${path} cannot be ${describe(node)}. It takes ${wanted}.`, place);
    }
    if (holds === "formula")
      return { text: String(value).replace(/\s+/g, " ").trim(), path, place: { ...place } } as Plain;
    if (holds === "prose") return cleanText(String(value), path, place, true);
    if (typeof value === "boolean" || /^(yes|no)$/i.test(String(value)))
      return this.scalar({ type: "flag" }, node, path);
    const isNumber = typeof value === "number" || /^[\d.]+ ?%$|^\d+\/\d+$/.test(value);
    return this.scalar({ type: isNumber ? "number" : "dice" }, node, path);
  }

  private scalar(type: ScalarType, node: LocatedNode, path: string): Plain {
    return readScalar(type, node, path, {});
  }
}

function checkLength(length: number, node: LocatedNode, path: string): void {
  if (length > GAME_LIMITS.entries)
    throw new InputError(`${path} may hold at most ${GAME_LIMITS.entries} entries.`, keyPlaceOf(node));
}
