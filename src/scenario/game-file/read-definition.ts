import { InputError } from "../../common/input-error.ts";
import type { Plain } from "../../common/plain.ts";
import { listOf, quote } from "../../common/text.ts";
import type { Fields, FieldType } from "../../engine/api/field.ts";
import type { Special } from "../../rulesets/game-file/format.ts";
import { GAME_LIMITS } from "../../rulesets/game-file/limits.ts";
import { Mistakes } from "../mistakes.ts";
import { byKey } from "../parse/keys.ts";
import {
  describe,
  entriesOf,
  isList,
  isMap,
  itemsOf,
  keyPlaceOf,
  type LocatedNode,
  pairsOf,
  toPlain,
} from "../parse/located-node.ts";
import { cleanText } from "../parse/names.ts";
import { readScalar, type ScalarType } from "../validate/read-scalar.ts";
import { checkBrackets } from "../validate/read-value.ts";

/** Reads the parts of a game file by their declared types, into the shapes of definition.ts. */
export class DefinitionReader {
  /** The presets, which can be checked only once there is a ruleset. */
  readonly sheets: { readonly node: LocatedNode; readonly path: string }[] = [];

  /** The names of the game's own arguments, which its actions take as keys. */
  private readonly argumentFields: Fields;

  constructor(game: LocatedNode) {
    const declared = isMap(game) ? entriesOf(game).get("arguments") : undefined;
    const names = declared && declared.value !== null ? pairsOf(declared, "arguments", "{ NAME: ... }") : [];
    this.argumentFields = Object.fromEntries(
      names.map(([name]) => [name, { type: "text", holds: "words", meaning: "" }]),
    );
  }

  read(type: FieldType, node: LocatedNode, path: string): unknown {
    switch (type.type) {
      case "record":
        return this.record(type, node, path);
      case "map":
        return this.map(type, node, path);
      case "list":
        checkBrackets(node, path);
        checkLength(itemsOf(node).length, node, path);
        return itemsOf(node).map((item) => ({
          [type.of.type === "record" ? "value" : "text"]: this.read(type.of, item, path),
          path,
          place: item.place,
        }));
      default:
        return "holds" in type ? this.special(type as Special, node, path) : this.scalar(type, node, path);
    }
  }

  private record(type: FieldType & { type: "record" }, node: LocatedNode, path: string): object {
    const { fields, shorthand } = type;
    const extras = "takesArguments" in type ? this.argumentFields : {};
    const subject = path || "A game file";
    const isShort = !isMap(node) && node.value !== null;
    if (isShort && shorthand === undefined) {
      const problem = `${subject} cannot be ${describe(node)}. It takes a map of ${listOf(Object.keys(fields))}.`;
      throw new InputError(problem, node.place);
    }
    const given = isShort ? new Map([[shorthand, node]]) : byKey(node, { ...extras, ...fields }, subject);
    const members = Object.entries(fields).map(([key, field]) => {
      const item = given.get(key);
      const inner = isShort ? path : path ? `${path}.${key}` : key;
      if (item && item.value !== null) return [key, this.read(field, item, inner)];
      if (field.required) throw new InputError(`${subject} needs ${key}. ${field.meaning}`, keyPlaceOf(item ?? node));
      // An empty `when` is more likely a slip than a wish that it always hold.
      if (item && "holds" in field && field.holds === "formula") this.read(field, item, inner);
      return [key, field.type === "map" || field.type === "list" ? [] : field.default];
    });
    const values = Object.entries(extras).flatMap(([name, field]) => {
      const [item, inner] = [given.get(name), `${path}.${name}`];
      return item && !Object.hasOwn(fields, name)
        ? { name, path: inner, place: keyPlaceOf(item), value: this.read(field, item, inner) }
        : [];
    });
    return {
      ...Object.fromEntries(members),
      ...("takesArguments" in type && { given: values }),
      ...(isShort && { isShort }),
    };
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
    const text = (written: string): Plain =>
      ({ text: written.replace(/\s+/g, " ").trim(), path, place: { ...place } }) as Plain;
    // Each word is a bit, so a list of them is their sum.
    if (isList(node) && (holds === "words" || holds === "value"))
      return text(
        [...new Set(itemsOf(node).map((item) => this.scalar({ type: "text" }, item, path)))].join(" + ") || "none",
      );
    if (typeof value === "object") {
      const wanted = {
        formula: "a formula",
        words: "a formula",
        value: "a number, true, false or dice",
        prose: "text",
      }[holds];
      throw new InputError(`${path} cannot be ${describe(node)}. It takes ${wanted}.`, place);
    }
    if (holds === "formula" || holds === "words") return text(String(value));
    if (holds === "prose") return cleanText(String(value), path, place, true);
    if (typeof value === "boolean" || /^(yes|no)$/i.test(String(value)))
      return this.scalar({ type: "flag" }, node, path);
    const isNumber = typeof value === "number" || /^[\d.]+ ?%$|^\d+\/\d+$/.test(value);
    const read = (): Plain => this.scalar({ type: isNumber ? "number" : "dice" }, node, path);
    // What is no dice may be a formula or a word, unless it starts as dice do.
    return /^\d*[dw][\d%]\S*$|^[\d\W]*$/i.test(String(value))
      ? read()
      : (new Mistakes().attempt(read) ?? text(String(value)));
  }

  private scalar(type: ScalarType, node: LocatedNode, path: string): Plain {
    return readScalar(type, node, path, {});
  }
}

function checkLength(length: number, node: LocatedNode, path: string): void {
  if (length > GAME_LIMITS.entries)
    throw new InputError(`${path} may hold at most ${GAME_LIMITS.entries} entries.`, keyPlaceOf(node));
}
