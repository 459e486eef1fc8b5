import { type Document, isSeq, visit } from "yaml";
import { metricsOf } from "../../../analysis/about.ts";
import type { Plain, PlainRecord } from "../../../common/plain.ts";
import { labelOf } from "../../../engine/api/field.ts";
import { findWord, toId } from "../../../scenario/parse/names.ts";
import { VARIANT } from "../../../scenario/sweep/grid.ts";
import { isSameSubject, type Subject } from "../mentions.ts";
import { keyText, nodeOf, pairIn, pairsIn, replace, takeOut } from "../nodes.ts";
import { followPath } from "../paths.ts";
import type { Revision } from "../revision.ts";
import { type FormEdit, refuseEdit } from "../rewrite.ts";
import { checkedName, unusedName } from "./names.ts";

function unusedId({ setup }: Revision, catalog: string, typed: string, present?: string): string {
  const id = toId(checkedName(typed).replaceAll("_", "-"));
  const twin = findWord(
    id,
    Object.keys(setup.catalogs[catalog]).filter((other) => other !== present),
  );
  return twin === undefined ? id : refuseEdit(`${labelOf(twin)} is already among the ${catalog}.`);
}

/** Adds a weapon, a technique or the like. */
export function addEntry(catalog: string, name: string, figures: PlainRecord = {}): FormEdit {
  return {
    apply(revision) {
      const { document } = revision;
      const pair = document.createPair(unusedId(revision, catalog, name), nodeOf(document, figures));
      revision.section(catalog).items.push(pair);
    },
  };
}

/** Only the scenario's own entries can be renamed or removed, since presets name the ruleset's. */
export function renameEntry(catalog: string, id: string, typed: string): FormEdit {
  return {
    apply(revision) {
      const name = unusedId(revision, catalog, typed, id);
      revision.follow((subject) => subject.kind === "entry" && subject.id === `${catalog}.${id}` && { name });
    },
  };
}

export function removeEntry(catalog: string, id: string): FormEdit {
  return {
    apply(revision) {
      revision.follow((subject) => subject.kind === "entry" && subject.id === `${catalog}.${id}` && "gone");
      revision.set([catalog, id], undefined);
      if (revision.section(catalog).items.length === 0) takeOut(revision.top, pairIn(revision.top, catalog));
    },
    prunes: true,
  };
}

/** It takes the place of any sweep of the same field, however that was spelled. */
export function addSweep(path: string, values: Plain): FormEdit {
  return {
    apply(revision) {
      const { document, before, top } = revision;
      const keysOf = (typed: string): string | undefined => followPath(before.scenario, typed)?.keys.join(".");
      const node = nodeOf(document, values);
      const written = pairIn(top, "sweep")?.value;
      const same = pairsIn(written).find(([pair]) => keysOf(keyText(pair)) === keysOf(path))?.[0];
      if (same) replace(same, node);
      else if (isSeq(written)) written.items.push(nodeOf(document, { [path]: values }));
      else revision.section("sweep").items.push(document.createPair(path, node));
    },
    prunes: true,
  };
}

function removing(subjects: readonly Subject[]): FormEdit {
  return {
    apply(revision) {
      revision.follow((subject) => subjects.some((each) => isSameSubject(each, subject)) && "gone");
    },
    prunes: true,
  };
}

/** `keys` are the standard keys of its path. */
export function removeSweep(keys: readonly string[]): FormEdit {
  return removing([{ kind: "sweep", id: keys.join(".") }]);
}

export function removeVariant(name: string, isLast: boolean): FormEdit {
  const axis: Subject[] = isLast ? [{ kind: "sweep", id: VARIANT }] : [];
  return removing([{ kind: "variant", id: toId(name) }, ...axis]);
}

/** Adds a formula as a metric. Tables and files call it by its id, so that is made from its name. */
export function addQuestion(name: string, formula: string): FormEdit {
  return {
    apply(revision) {
      const asked = revision.before.scenario.cells.flatMap(({ setup }) => setup.metrics ?? []);
      if (asked.some((metric) => metric.formula === formula))
        refuseEdit("That question stands under the verdict already.");
      const words = name.replace(/['’]/g, "").replace(/[^\p{L}\p{M}\p{N}]+/gu, " ");
      const taken = metricsOf(revision.schema.ruleset, revision.setup).map(({ id }) => id);
      revision.set(["metrics", toId(unusedName(words.replace(/^\P{L}+/u, "").trim() || "question", taken))], formula);
    },
  };
}

export function removeQuestion(id: string): FormEdit {
  return {
    apply(revision) {
      removing([{ kind: "metric", id }]).apply(revision);
      const isLast = pairsIn(pairIn(revision.top, "metrics")?.value).every(([pair]) => keyText(pair) === id);
      revision.set(isLast ? ["metrics"] : ["metrics", id], undefined);
    },
    prunes: true,
  };
}

export function removeSection(key: string): FormEdit {
  return {
    apply(revision) {
      revision.writeAliasesOut();
      revision.set([key], undefined);
    },
    prunes: true,
  };
}

type Commented = { comment?: string | null; commentBefore?: string | null };

/** Whatever in a document has a comment. */
export function commentedIn(document: Document): Commented[] {
  const all: Commented[] = [document];
  visit(document, { Node: (_, node) => void all.push(node) });
  return all.filter(({ comment, commentBefore }) => comment || commentBefore);
}

export const removeComments: FormEdit = {
  apply({ document }) {
    for (const each of commentedIn(document)) Object.assign(each, { comment: null, commentBefore: null });
  },
};
