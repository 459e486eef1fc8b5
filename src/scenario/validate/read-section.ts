import { InputError } from "../../common/input-error.ts";
import { suggest } from "../../common/suggest.ts";
import { grouped, quote } from "../../common/text.ts";
import { LIMITS } from "../limits.ts";
import { expand } from "../merge/merge.ts";
import { Mistakes } from "../mistakes.ts";
import { findKey, nearKey } from "../parse/keys.ts";
import {
  describe,
  entriesOf,
  isList,
  isMap,
  itemsOf,
  keyPlaceOf,
  type LocatedNode,
  without,
  withValue,
} from "../parse/located-node.ts";
import { claimId, cleanText } from "../parse/names.ts";
import { CONDITION, GIVEN, METRIC_FORMULA, type Schema, type SchemaNode } from "../schema/schema.ts";
import { readFormulaText, readMetrics } from "./read-scalar.ts";
import { readValue, sorted } from "./read-value.ts";

const BESIDE_THE_KIND = { name: {}, who: {}, environment: {}, if: {} };

/** Like `readValue`, for anything that a path can lead to. */
export function readShape(shape: SchemaNode, node: LocatedNode, subject: string, schema: Schema): LocatedNode {
  if (node.value === null) return withValue(node, null);
  if (shape === GIVEN || shape === CONDITION || shape === METRIC_FORMULA) return readFormulaText(node, subject);
  switch (shape.type) {
    case "metrics":
      return readMetrics(node);
    case "characters":
      return readCharacters(node, schema);
    case "stages": {
      const stages = itemsOf(node);
      if (stages.length === 0 || stages.length > LIMITS.stages) {
        throw new InputError(`stages must list from 1 to ${LIMITS.stages} stages.`, node.place);
      }
      const mistakes = new Mistakes();
      const read = stages.flatMap(
        (stage, at) => mistakes.salvage(() => readStage(stage, `stages.${at}`, schema)) ?? [],
      );
      // With a stage left out, positions would mean other stages.
      if (read.length < stages.length) mistakes.throwAny();
      return mistakes.orThrow(withValue(node, read));
    }
    case "stage":
      return readStage(node, subject, schema, shape.kind);
    default:
      return readValue(shape, node, subject, schema.ruleset);
  }
}

/** By id, in file order, each with its name as its title. */
function readCharacters(node: LocatedNode, schema: Schema): LocatedNode {
  if (!isMap(node) && !isList(node)) {
    throw new InputError(`characters cannot be ${describe(node)}. It takes a map from names to figures.`, node.place);
  }
  const pairs = isMap(node) ? [...entriesOf(node)] : itemsOf(node).map((item) => nameListed(item, schema));
  checkHeadcount(pairs.length, node);
  const taken = new Map<string, string>();
  const mistakes = new Mistakes();
  const characters = pairs.map(([typed, item]): [string, LocatedNode] => {
    const title = cleanText(item.title ?? typed, "A character's name", keyPlaceOf(item));
    const id = claimId(title, taken, "characters", keyPlaceOf(item));
    if (typeof item.value === "number" && findKey(typed, schema.character.fields) !== undefined) {
      throw new InputError(
        `${quote(typed)} stands where a name should. Indent it under its character.`,
        keyPlaceOf(item),
      );
    }
    const subject = `characters.${id}${isMap(item) ? "" : ".preset"}`;
    const sheet = mistakes.salvage(() => readValue(schema.character, item, subject, schema.ruleset));
    return [id, { ...expand(schema.character, sheet ?? withValue(item, new Map())), title }];
  });
  return mistakes.orThrow(withValue(node, new Map(characters)));
}

export function checkHeadcount(count: number, { place }: Pick<LocatedNode, "place">): void {
  if (count <= LIMITS.characters) return;
  const limit = grouped(LIMITS.characters);
  throw new InputError(`There are ${grouped(count)} characters, with copies; the limit is ${limit}.`, place);
}

/** An item of a list of characters: `{ name: Kanuki, ... }`, `Kanuki: { ... }`, or a preset alone. */
function nameListed(item: LocatedNode, schema: Schema): [string, LocatedNode] {
  if (typeof item.value === "string") return [item.value, item];
  const entries = [...entriesOf(item)];
  if (entries.length === 1) {
    const [[key, value]] = entries;
    if (typeof value.value === "object" || findKey(key, schema.character.fields) === undefined) return [key, value];
  }
  const [key, name] = entries.find(([typed]) => findKey(typed, schema.character.fields) === "name") ?? [];
  if (key === undefined || name === undefined || typeof name.value === "object") {
    throw new InputError("A character in a list needs a name, as in { name: Ann, ... }.", item.place);
  }
  return [name.source ?? String(name.value), without(item, key)];
}

/** As a map of one key, its kind, whose value holds all the rest. With `present`, the kind may be left out. */
function readStage(node: LocatedNode, subject: string, schema: Schema, present?: string): LocatedNode {
  const written = typeof node.value === "string" ? new Map([[node.value, withValue(node, null)]]) : entriesOf(node);
  const [first, second] = [...written].filter(([key]) => findKey(key, schema.stages) !== undefined);
  if (second !== undefined) {
    const problem = `${subject} is both ${quote(first[0])} and ${quote(second[0])}. Start each stage with its own "- ".`;
    throw new InputError(problem, keyPlaceOf(second[1]));
  }
  if (first === undefined && present !== undefined && isMap(node)) {
    return readStage(withValue(node, new Map([[present, node]])), subject, schema);
  }
  if (first === undefined) {
    const [typed = "", item = node] = [...written].find(([key]) => findKey(key, BESIDE_THE_KIND) === undefined) ?? [];
    const fault = typed === "" ? `${subject} names no kind of stage` : `There is no kind of stage ${quote(typed)}`;
    const advice = suggest(nearKey(typed, schema.stages) ?? typed, Object.keys(schema.stages));
    throw new InputError(`${fault}. ${advice}`, keyPlaceOf(item));
  }
  const [typed, given] = first;
  const kind = findKey(typed, schema.stages) as string;
  const body = new Map(entriesOf(given));
  for (const [key, item] of written) {
    if (key === typed) continue;
    if (findKey(key, BESIDE_THE_KIND) === undefined || body.has(key)) {
      const advice = body.has(key) ? "It is also under it; keep one" : `Indent a stage's options under ${kind}`;
      throw new InputError(`${subject} has ${quote(key)} beside ${kind}. ${advice}.`, keyPlaceOf(item));
    }
    body.set(key, item);
  }
  const whole = given.value === null || isMap(given) ? withValue(given, body) : given;
  const mistakes = new Mistakes();
  const read = mistakes.salvage(() => readStageBody(whole, kind, `${subject}.${kind}`, schema));
  return mistakes.orThrow(withValue(node, new Map([[kind, read ?? withValue(whole, new Map())]])));
}

/** Its `if` is read apart, as a formula may be longer than other text. */
function readStageBody(body: LocatedNode, kind: string, subject: string, { stages, ruleset }: Schema): LocatedNode {
  const condition = stages[kind].fields.if === CONDITION ? entriesOf(body).get("if") : undefined;
  if (!condition) return readValue(stages[kind], body, subject, ruleset);
  const rest = readValue(stages[kind], without(body, "if"), subject, ruleset);
  const entries = new Map(entriesOf(rest)).set("if", readFormulaText(condition, `${subject}.if`));
  return withValue(rest, sorted(stages[kind], entries));
}
