import { isMap, isScalar, isSeq, type Pair, type YAMLMap } from "yaml";
import { findKey } from "../../scenario/parse/keys.ts";
import { toId } from "../../scenario/parse/names.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { isVariantPath, VARIANT } from "../../scenario/sweep/grid.ts";
import { EXPECTATION_KEYS } from "../../scenario/validate/expectations.ts";
import { type Mention, mentionsInMetric, mentionsInPath, type Subject } from "./mentions.ts";
import { itemSlot, keyText, pairIn, pairsIn, scalarText, takeOut } from "./nodes.ts";
import { type FollowedPath, followPath } from "./paths.ts";
import { type Dependent, entryOf, type Reference, References } from "./references.ts";

type Finder = (references: References, section: Pair, top: YAMLMap) => void;

const VARIANTS: Subject = { kind: "sweep", id: VARIANT };

/** A mention that no letters stand for: a path names the sweep of it as a whole. */
function implied(subject: Subject): Mention {
  return { subject, start: 0, end: 0, spelling: "id" };
}

/** A scalar that holds a path, or the end of one whose start is `prefix`. */
function path(references: References, scalar: unknown, dependent: Dependent, prefix = ""): FollowedPath | undefined {
  if (!isScalar(scalar)) return undefined;
  const { scenario, found } = references;
  const typed = prefix ? `${prefix}.${scalarText(scalar)}` : scalarText(scalar);
  const target = followPath(scenario, typed);
  if (target === undefined) return undefined;
  const skip = prefix ? (followPath(scenario, prefix)?.path ?? prefix).length + 1 : 0;
  const mentions = mentionsInPath(target, typed)
    .filter(({ start }) => start >= skip)
    .map((mention) => ({ ...mention, start: mention.start - skip, end: mention.end - skip }));
  found.push({ scalar, text: target.path.slice(skip), mentions, dependent });
  return target;
}

/** A path that stands for a sweep, with the values that it takes there. */
function axis(references: References, pair: Pair, whole: Dependent, prefix = ""): void {
  const { key: scalar, value: node } = pair;
  const target = path(references, scalar, whole, prefix);
  const isVariants = isVariantPath(keyText(pair));
  const subject: Subject | undefined = isVariants ? VARIANTS : target && { kind: "sweep", id: target.keys.join(".") };
  if (subject && isScalar(scalar))
    references.found.push({ scalar, text: keyText(pair), mentions: [implied(subject)], dependent: whole });
  for (const [at, item] of (isSeq(node) ? node.items : [node]).entries()) {
    const remove = (): void => (isSeq(node) && node.items.length > 1 ? takeOut(node, item) : whole.remove());
    const value = whole.isIndivisible
      ? whole
      : { remove, describe: () => `A value in ${whole.describe()}`, isIndivisible: true };
    if (isVariants) references.name(item, { kind: "variant", id: toId(scalarText(item)) }, value);
    else if (target && !isMap(node))
      references.value(isSeq(node) ? itemSlot(node, at) : pair, target.shape, target.keys.join("."), value);
  }
}

function change(references: References, pair: Pair, dependent: Dependent): void {
  const target = path(references, pair.key, dependent);
  if (target) references.value(pair, target.shape, target.keys.join("."), dependent);
  else if (isVariantPath(keyText(pair)))
    references.name(pair.value, { kind: "variant", id: toId(scalarText(pair.value)) }, dependent);
}

function labelled({ scenario }: References, typed: string): string {
  return followPath(scenario, typed)?.label ?? typed;
}

/** The top-level keys that hold paths or metrics. A new key that names things is added here. */
const FINDERS: Readonly<Record<string, Finder>> = {
  sweep(references, section, top) {
    const within = (node: unknown, prefix: string, outer?: Dependent): void => {
      for (const [pair, map] of pairsIn(node)) {
        const typed = prefix ? `${prefix}.${keyText(pair)}` : keyText(pair);
        const entry = entryOf(top, section, map, pair, () => `the sweep of ${labelled(references, typed)}`);
        const remove = (): void => (outer && map.items.length === 1 ? outer.remove() : entry.remove());
        axis(references, pair, { ...entry, remove, kind: "sweep" }, prefix);
        if (isMap(pair.value)) within(pair.value, typed, { ...entry, remove });
      }
    };
    within(section.value, "");
  },
  set(references, section, top) {
    for (const [pair, map] of pairsIn(section.value)) {
      const words = (): string => `the fixed value of ${labelled(references, keyText(pair))}`;
      change(references, pair, entryOf(top, section, map, pair, words));
    }
  },
  variants(references, section, top) {
    for (const [variant, holder] of pairsIn(section.value)) {
      const name = `the variant “${keyText(variant)}”`;
      const entry = entryOf(top, section, holder, variant, () => name);
      references.name(variant.key, { kind: "variant", id: toId(keyText(variant)) }, { ...entry, kind: "variant" });
      for (const [pair, map] of pairsIn(variant.value)) {
        const describe = (): string => `the change to ${labelled(references, keyText(pair))} in ${name}`;
        change(references, pair, { describe, remove: () => takeOut(map, pair) });
      }
    }
  },
  expect(references, section, top) {
    for (const item of isSeq(section.value) ? section.value.items : [section.value]) {
      const metric = isMap(item) ? pairIn(item, "metric")?.value : undefined;
      if (!isScalar(metric)) continue;
      const text = scalarText(metric);
      const entry = entryOf(top, section, section.value, item, () => `the expectation about ${text}`);
      const dependent = { ...entry, isIndivisible: true };
      references.found.push({ scalar: metric, text, mentions: mentionsInMetric(text, references.scenario), dependent });
      for (const [pair] of pairsIn(item)) {
        const key = findKey(keyText(pair), EXPECTATION_KEYS);
        if (key === "where") for (const [each] of pairsIn(pair.value)) axis(references, each, dependent);
        if (key?.endsWith("Along")) axis(references, { key: pair.value, value: null } as Pair, dependent);
      }
    }
  },
};

/** Every place in a scenario's YAML that names a character, side, stage, entry, sweep or variant. It has no aliases. */
export function findReferences(top: YAMLMap, scenario: Scenario): Reference[] {
  const references = new References(scenario);
  for (const [key, shape] of Object.entries(references.schema.sections)) {
    const section = pairIn(top, key);
    const lone = section && {
      remove: () => takeOut(top, section),
      describe: () => `“${key}: ${scalarText(section.value)}”`,
    };
    if (section) references.value(section, shape, key, shape.type === "text" ? lone : undefined);
  }
  for (const [key, find] of Object.entries(FINDERS)) {
    const section = pairIn(top, key);
    if (section) find(references, section, top);
  }
  return references.found;
}
