import { InputError, type Place } from "../../common/input-error.ts";
import { quote } from "../../common/text.ts";
import { LIMITS } from "../limits.ts";
import type { Mistakes } from "../mistakes.ts";
import { byKey, findKey, type Keys, suggestKey } from "../parse/keys.ts";
import { describe, entriesOf, isMap, keyPlaceOf, type LocatedNode, pairsOf, withValue } from "../parse/located-node.ts";
import { claimId, cleanText, looseForm } from "../parse/names.ts";
import { HEADING, type Schema } from "../schema/schema.ts";
import { readScalar } from "../validate/read-scalar.ts";
import { readShape } from "../validate/read-section.ts";
import type { Edit } from "./edit.ts";
import { defaultStages, putInDraft } from "./merge.ts";

export interface Variant {
  readonly name: string;
  readonly place: Place;
  readonly edits: readonly Edit[];
}

/** A scenario with its files laid over each other. Its paths are not followed yet. */
export interface MergedDocument {
  readonly heading: {
    readonly name?: string;
    readonly description?: string;
    readonly trials?: number;
    readonly seed?: number;
  };
  /** The sections that make up a cell, checked. */
  readonly draft: LocatedNode;
  /** By id. */
  readonly variants: ReadonlyMap<string, Variant>;
  /** Each value is a list or a range. */
  readonly sweeps: readonly Edit[];
  readonly changes: readonly Edit[];
  readonly expect?: LocatedNode;
}

/** The top-level keys that are not part of a cell. */
export const OTHER_KEYS = {
  $schema: { meaning: "The JSON Schema that an editor checks this file with." },
  version: { meaning: "The version of the scenario format." },
  ruleset: { meaning: "The game: a built-in one by its id, the path of a game file, or a game file in place." },
  bestiary: { meaning: "More presets: the path of a file of fifth-edition monsters, or a map of sheets by name." },
  ...HEADING,
  include: { meaning: "Other files that this one is laid over, relative to it." },
  roster: { meaning: "CSV, .xlsx or .ods files with one character a row, relative to this file." },
  variants: { meaning: "Named sets of changes that move together." },
  sweep: { meaning: "Paths, each with a list or range of values. Every combination is a cell." },
  set: { meaning: "Paths, each with a value that holds in every cell." },
  expect: { meaning: "What the check command requires of the results." },
} as const;

export function emptyDocument(schema: Schema, place: Place): MergedDocument {
  const draft = { value: new Map([["stages", defaultStages(schema, place)]]), place };
  return { heading: {}, draft, variants: new Map(), sweeps: [], changes: [] };
}

/** Lays a file's top-level map over what came before it. */
export function layOver(under: MergedDocument, layer: LocatedNode, schema: Schema, mistakes: Mistakes): MergedDocument {
  const keys = { ...OTHER_KEYS, ...schema.sections };
  let written = under;
  let isWhole = true;
  for (const [key, node] of byKey(layer, keys, "A scenario", (typed) => adviseOnKey(typed, keys, schema), mistakes)) {
    // A key with all its lines commented out says nothing, whereas `null` removes.
    if (node.value === null && node.source === "") continue;
    if (Object.hasOwn(schema.sections, key)) {
      const section = mistakes.salvage(() => readShape(schema.sections[key], node, key, schema));
      const draft = section && mistakes.attempt(() => putInDraft(written.draft, [key], section, schema));
      if (draft) written = { ...written, draft };
      else isWhole = false;
    } else written = { ...written, ...mistakes.attempt(() => readKey(written, key, node, schema)) };
  }
  // Whatever names the lost section would seem to be a mistake too.
  if (!isWhole) mistakes.throwAny();
  return written;
}

function readKey(under: MergedDocument, key: string, node: LocatedNode, schema: Schema): Partial<MergedDocument> {
  const isNull = node.value === null;
  switch (key) {
    case "name":
    case "trials":
    case "seed":
      return {
        heading: { ...under.heading, [key]: isNull ? undefined : readScalar(HEADING[key], node, key, schema.ruleset) },
      };
    case "description": {
      if (typeof node.value === "object" && !isNull)
        throw new InputError(`description cannot be ${describe(node)}. It takes text.`, node.place);
      const description = isNull ? "" : cleanText(node.source ?? String(node.value), key, node.place, true);
      return { heading: { ...under.heading, description: description || undefined } };
    }
    case "variants":
      return { variants: isNull ? new Map() : mergeVariants(under.variants, node) };
    case "sweep":
      return { sweeps: isNull ? [] : mergeSweeps(under.sweeps, node) };
    case "set":
      return { changes: isNull ? [] : [...under.changes, ...editsIn(node, key)] };
    case "expect":
      return { expect: node };
    default:
      return {};
  }
}

function adviseOnKey(typed: string, keys: Keys, schema: Schema): string {
  const { rules, environment, stages } = schema;
  const homes = { environment: environment.fields, rules: rules.fields, stages };
  const home = Object.entries(homes).find(([, inner]) => findKey(typed, inner) !== undefined);
  if (home !== undefined) return `It belongs under ${home[0]}.`;
  const isPath = typed.includes(".") && findKey(typed.split(".")[0], schema.sections) !== undefined;
  return isPath ? "A path belongs under set, sweep or a variant." : suggestKey(typed, keys);
}

function editsIn(node: LocatedNode, subject: string): Edit[] {
  const pairs = pairsOf(node, subject, "{ PATH: VALUE }");
  if (pairs.length > LIMITS.changes)
    throw new InputError(`${subject} may hold at most ${LIMITS.changes} changes.`, node.place);
  return pairs.map(([path, value]) => ({ path, value, place: keyPlaceOf(value) }));
}

function mergeVariants(under: ReadonlyMap<string, Variant>, node: LocatedNode): Map<string, Variant> {
  const variants = new Map(under);
  const taken = new Map<string, string>();
  for (const [typed, changes] of pairsOf(node, "variants", "{ NAME: { PATH: VALUE } }")) {
    const name = cleanText(typed, "A variant's name", keyPlaceOf(changes));
    const id = claimId(name, taken, "variants", keyPlaceOf(changes));
    const earlier = variants.get(id);
    if (changes.value === null && earlier !== undefined) variants.delete(id);
    else
      variants.set(id, {
        name: earlier?.name ?? name,
        place: keyPlaceOf(changes),
        edits: [...(earlier?.edits ?? []), ...editsIn(changes, `The variant ${quote(name)}`)],
      });
  }
  return variants;
}

function mergeSweeps(under: readonly Edit[], node: LocatedNode): Edit[] {
  const sweeps = [...under];
  const earlier = new Map(under.map((sweep) => [looseForm(sweep.path), sweep]));
  const add = (path: string, value: LocatedNode, within?: Edit): void => {
    if (isMap(value)) {
      for (const [key, inner] of entriesOf(value))
        add(`${path}.${key}`, inner, { path, value, place: keyPlaceOf(value), within });
      return;
    }
    const replaced = earlier.get(looseForm(path));
    earlier.delete(looseForm(path));
    if (value.value === null && replaced === undefined) {
      throw new InputError(`The sweep of ${quote(path)} has no values. Give a list or a range.`, keyPlaceOf(value));
    }
    const fresh = value.value === null ? [] : [{ path, value, place: keyPlaceOf(value), within }];
    sweeps.splice(replaced ? sweeps.indexOf(replaced) : sweeps.length, 1, ...fresh);
    if (sweeps.length > LIMITS.axes)
      throw new InputError(`At most ${LIMITS.axes} paths may be swept.`, keyPlaceOf(value));
  };
  for (const [path, value] of pairsOf(node, "sweep", "{ PATH: [VALUE, VALUE] }")) add(path, value);
  return sweeps;
}

/** Takes in one more change. One to a key outside the cells acts as if a further file had said it. */
export function withChange(written: MergedDocument, change: Edit, schema: Schema): MergedDocument {
  const [head, ...rest] = change.path.split(".");
  const key = findKey(head, OTHER_KEYS);
  if (key === undefined) return { ...written, changes: [...written.changes, change] };
  const isWhole = rest.length === 0 && ["variants", "expect", ...Object.keys(HEADING)].includes(key);
  if (!isWhole && key !== "sweep")
    throw new InputError(`${quote(change.path)} can be changed only in the file.`, change.place);
  const value = rest.length === 0 ? change.value : withValue(change.value, new Map([[rest.join("."), change.value]]));
  return { ...written, ...readKey(written, key, value, schema) };
}
