import { InputError, isInputError, type Place } from "../../common/input-error.ts";
import type { Plain, PlainRecord } from "../../common/plain.ts";
import { listOf, quote } from "../../common/text.ts";
import type { AnyRuleset } from "../../engine/api/ruleset.ts";
import { LIMITS } from "../limits.ts";
import { applyEdits, isSamePath } from "../merge/edit.ts";
import { locate } from "../merge/locate.ts";
import type { Mistakes } from "../mistakes.ts";
import { byKey } from "../parse/keys.ts";
import {
  describe,
  isList,
  isMap,
  itemsOf,
  keyPlaceOf,
  type LocatedNode,
  pairsOf,
  toPlain,
  withValue,
} from "../parse/located-node.ts";
import { cleanText, looseForm, toId } from "../parse/names.ts";
import { fractionIn, plainText } from "../parse/numbers.ts";
import { meaningOf, readValues, type SweptPath } from "../sweep/axis.ts";
import { type Grid, isVariantPath, VARIANT } from "../sweep/grid.ts";
import type { Parts } from "./parts.ts";

export type Claim =
  | { readonly type: "bounds"; readonly atLeast?: number; readonly atMost?: number }
  | { readonly type: "increasingAlong" | "decreasingAlong"; readonly path: string };

/** One entry under `expect`. Its paths and values are spelled as the axes spell them. */
export interface Expectation {
  readonly metric: string;
  readonly claim: Claim;
  /** For each path, the values that a cell may have. */
  readonly where: { readonly [path: string]: readonly Plain[] };
  readonly place: Place;
}

export const EXPECTATION_KEYS = {
  metric: { meaning: "A metric's id, such as win.heroes." },
  atLeast: { meaning: "The least that it may be." },
  atMost: { meaning: "The most that it may be." },
  between: { meaning: "The least and the most that it may be." },
  increasingAlong: { meaning: "A swept path along which it must rise." },
  decreasingAlong: { meaning: "A swept path along which it must fall." },
  where: { meaning: "Swept paths, each with the values of the cells that are meant." },
} as const;

/** An entry with both bounds and a trend gives one expectation for each. */
export function readExpectations(
  node: LocatedNode | undefined,
  grid: Grid,
  parts: Parts,
  mistakes: Mistakes,
): Expectation[] {
  const entries = itemsOf(node);
  if (node && entries.length > LIMITS.expectations) {
    throw new InputError(`expect may hold at most ${LIMITS.expectations} entries.`, node.place);
  }
  const read = (entry: LocatedNode): Expectation[] => {
    const { place } = entry;
    const given = byKey(entry, EXPECTATION_KEYS, "An expectation");
    const named = given.get("metric");
    if (!isMap(entry) || named === undefined) {
      throw new InputError("An expectation needs a metric, as in { metric: win.heroes, atLeast: 0.5 }.", place);
    }
    const claims = [...boundsIn(given, place), ...trendsIn(given, grid, parts)];
    if (claims.length === 0) {
      throw new InputError(
        `This expectation claims nothing. Add ${listOf(Object.keys(EXPECTATION_KEYS).slice(1, -1))}.`,
        place,
      );
    }
    const metric = standardMetric(textOf(named, "metric"), parts.schema.ruleset);
    const where = readWhere(given.get("where"), grid, parts);
    return claims.map((claim) => ({ metric, claim, where, place }));
  };
  return entries.flatMap((entry) => mistakes.attempt(() => read(entry)) ?? []);
}

/** An expectation as a file would have it. */
export function writeExpectation({ metric, claim, where }: Expectation): PlainRecord {
  const { type, ...bounds } = claim;
  const claimed = claim.type === "bounds" ? bounds : { [type]: claim.path };
  return { metric, ...claimed, ...(Object.keys(where).length > 0 ? { where } : {}) };
}

function textOf(node: LocatedNode, subject: string): string {
  if (typeof node.value === "object")
    throw new InputError(`${subject} cannot be ${describe(node)}. It takes text.`, node.place);
  return cleanText(node.source ?? String(node.value), subject, node.place);
}

/** Mends case and padding. Whether there is such a metric shows only once the cells are planned. */
function standardMetric(typed: string, ruleset: AnyRuleset): string {
  const slash = typed.lastIndexOf("/");
  const words = typed.slice(slash + 1).split(".");
  const families = Object.keys(ruleset.metrics ?? {});
  const matches = words.map((_, at) =>
    families.find((family) => looseForm(family) === looseForm(words.slice(0, at + 1).join("."))),
  );
  const length = Math.max(0, matches.findLastIndex(Boolean)) + 1;
  const family = matches[length - 1] ?? words[0].trim().toLowerCase();
  const subject = length < words.length ? `.${toId(words.slice(length).join("."))}` : "";
  const isKnown =
    matches[length - 1] !== undefined || ["win", "draw", "timeout"].includes(family) || words.length === 1;
  return isKnown ? `${slash < 0 ? "" : `${toId(typed.slice(0, slash))}/`}${family}${subject}` : typed;
}

function boundsIn(given: ReadonlyMap<string, LocatedNode>, place: Place): Claim[] {
  const between = given.get("between");
  if (between && (itemsOf(between).length !== 2 || given.has("atLeast") || given.has("atMost"))) {
    throw new InputError("between takes two numbers, as in [0.4, 0.6], in place of atLeast and atMost.", between.place);
  }
  const [atLeast, atMost] = (between ? itemsOf(between) : [given.get("atLeast"), given.get("atMost")]).map((node) => {
    if (node === undefined) return undefined;
    const bound = typeof node.value === "object" ? undefined : fractionIn(plainText(node), node, "A bound");
    if (bound !== undefined) return bound;
    throw new InputError(
      `A bound cannot be ${describe(node)}. It takes a number, such as 0.25, 1/4 or 25%.`,
      node.place,
    );
  });
  if (atLeast === undefined) return atMost === undefined ? [] : [{ type: "bounds", atMost }];
  if (atMost === undefined) return [{ type: "bounds", atLeast }];
  if (atLeast > atMost) throw new InputError(`Nothing is at least ${atLeast} and at most ${atMost}. Swap them.`, place);
  return [{ type: "bounds", atLeast, atMost }];
}

function trendsIn(given: ReadonlyMap<string, LocatedNode>, grid: Grid, parts: Parts): Claim[] {
  return (["increasingAlong", "decreasingAlong"] as const).flatMap((type) => {
    const node = given.get(type);
    return node ? [{ type, path: sweepAt(textOf(node, type), node.place, grid, parts)?.axis.path ?? VARIANT }] : [];
  });
}

/** The sweep that a path means, however it is spelled, or undefined for the variants. */
function sweepAt(path: string, place: Place, grid: Grid, parts: Parts): SweptPath | undefined {
  const { base, variants, sweeps } = grid;
  if (isVariantPath(path) && variants.length > 0) return undefined;
  let found = sweeps.find(({ axis }) => axis.path === path);
  if (found === undefined && !isVariantPath(path)) {
    const first = applyEdits(base, [...(variants[0]?.edits ?? []), ...sweeps.map(({ edits }) => edits[0])], parts);
    const target = locate(path, place, first, parts.schema);
    found = sweeps.find((sweep) => isSamePath(sweep.target, target));
  }
  if (found !== undefined) return found;
  const axes = [...(variants.length > 0 ? [VARIANT] : []), ...sweeps.map(({ axis }) => axis.path)];
  throw new InputError(
    `${quote(path)} is not swept. ${axes.length > 0 ? `Use ${listOf(axes)}` : "Add it under sweep"}.`,
    place,
  );
}

/** A value that no cell has is kept, since a change may have pinned its axis; it is for `check` to refuse. */
function readWhere(node: LocatedNode | undefined, grid: Grid, parts: Parts): Expectation["where"] {
  const where = new Map<string, Plain[]>();
  for (const [typed, values] of node ? pairsOf(node, "where", "{ PATH: VALUE }") : []) {
    const sweep = sweepAt(typed, keyPlaceOf(values), grid, parts);
    const path = sweep?.axis.path ?? VARIANT;
    if (where.has(path))
      throw new InputError(`where gives ${path} twice. List its values together.`, keyPlaceOf(values));
    const names = (): string[] => itemsOf(values).map((item) => textOf(item, VARIANT));
    const asVariant = (name: string): string =>
      grid.variants.find((other) => toId(other.name) === toId(name))?.name ?? name;
    where.set(path, sweep ? valuesOn(sweep, values, parts) : names().map(asVariant));
  }
  return Object.fromEntries(where);
}

/** As in `sweep`, a list holds several values, unless it matches only as one. */
function valuesOn({ target, axis }: SweptPath, node: LocatedNode, { schema, budget }: Parts): Plain[] {
  const onAxis = new Map(axis.values.map((value) => [meaningOf(target.shape, value, schema), value]));
  const read = (values: LocatedNode): [Plain, boolean][] =>
    readValues(target, values, schema).values.map((item) => {
      const spelled = onAxis.get(meaningOf(target.shape, toPlain(item), schema));
      return spelled === undefined ? [toPlain(item), false] : [spelled, true];
    });
  const several = read(node);
  budget.spend((onAxis.size + several.length) * 10);
  if (target.shape.type === "list" && isList(node) && !(several.length > 0 && several.every(([, isOn]) => isOn))) {
    try {
      const [[one, isOn]] = read(withValue(node, [node]));
      if (isOn) return [one];
    } catch (error) {
      if (!isInputError(error)) throw error;
    }
  }
  return several.map(([value]) => value);
}
