import { isInputError } from "../../common/input-error.ts";
import { isOfSide } from "../../engine/api/metric.ts";
import { compile } from "../../engine/compile/program.ts";
import { nameOf } from "../../engine/questions/names.ts";
import { readFormula } from "../../formula/formula.ts";
import type { PathTarget } from "../../scenario/merge/locate.ts";
import { looseForm, toId } from "../../scenario/parse/names.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { CONDITION, GIVEN, METRIC_FORMULA, type SchemaNode } from "../../scenario/schema/schema.ts";
import { attempt } from "./check.ts";

/**
 * Something that a scenario can name. A character and a side may share an id, so the kind tells them apart.
 * A stage's id here is its position, an entry's is `CATALOG.ID`, and a sweep's is its path's standard keys.
 */
export interface Subject {
  readonly kind: "character" | "side" | "stage" | "entry" | "sweep" | "variant" | "metric";
  readonly id: string;
}

export function isSameSubject(one: Subject, other: Subject | undefined): boolean {
  return one.kind === other?.kind && one.id === other.id;
}

/** The stretch of a text that names a subject, and how it spells it. */
export interface Mention {
  readonly subject: Subject;
  readonly start: number;
  readonly end: number;
  readonly spelling: "name" | "id" | "position";
  /** In a formula, the id that it is part of, if that has no quotes round it yet. */
  readonly bareId?: { readonly start: number; readonly end: number };
}

/** A text that is one name and nothing else. */
export function wholly(subject: Subject, text: string): Mention {
  return { subject, start: 0, end: text.length, spelling: "name" };
}

/** The subject that a value of this type names. A new type that holds one name is added here. */
export function subjectOf(type: SchemaNode, typed: string): Subject | undefined {
  if (type.type === "side" || type.type === "character") return { kind: type.type, id: toId(typed) };
  if (type.type === "entry") return { kind: "entry", id: `${type.catalog}.${toId(typed.replaceAll("_", "-"))}` };
  return undefined;
}

/** Under `who`, a side's name wins over a character's. */
export function participantOf(typed: string, { cells }: Scenario): Subject {
  const id = toId(typed);
  return { kind: cells.some(({ setup }) => setup.sides.some((side) => side.id === id)) ? "side" : "character", id };
}

/** The mentions in a path's standard spelling. `typed` tells whether a stage was named or numbered. */
export function mentionsInPath({ path, keys, shapes }: PathTarget, typed: string): Mention[] {
  const words = path.split(".");
  // A stage's kind may be left out of a path.
  const skipped = keys.length - words.length;
  return keys.flatMap((key, at): Mention[] => {
    const holder = shapes[at - 1];
    let subject = holder?.type === "map" ? subjectOf(holder.keys, key) : undefined;
    if (holder?.type === "characters") subject = { kind: "character", id: key };
    if (holder?.type === "stages") subject = { kind: "stage", id: key };
    if (subject === undefined) return [];
    const word = at > 1 ? at - skipped : at;
    const start = words.slice(0, word).join(".").length + 1;
    const isNumbered = subject.kind === "stage" && /^\s*\d+\s*$/.test(typed.split(".")[1]);
    return [{ subject, start, end: start + words[word].length, spelling: isNumbered ? "position" : "id" }];
  });
}

/** The mentions in a metric's id, `STAGE/FAMILY.SUBJECT`. Its family says whether the subject is a side. */
export function mentionsInMetric(metric: string, { ruleset, cells }: Scenario): Mention[] {
  if (cells.some(({ setup }) => setup.metrics?.some(({ id }) => id === metric)))
    return [wholly({ kind: "metric", id: metric }, metric)];
  const slash = metric.lastIndexOf("/");
  const stage = cells[0].setup.stages.findIndex(({ id }) => slash > 0 && id === toId(metric.slice(0, slash)));
  const mentions: Mention[] =
    stage < 0 ? [] : [{ subject: { kind: "stage", id: String(stage) }, start: 0, end: slash, spelling: "id" }];
  const families = new Map(Object.entries(ruleset.metrics ?? {}).map(([id, each]) => [looseForm(id), isOfSide(each)]));
  families.set("win", true);
  for (let dot = metric.lastIndexOf("."); dot > slash + 1; dot = metric.lastIndexOf(".", dot - 1)) {
    const isSide = families.get(looseForm(metric.slice(slash + 1, dot)));
    if (isSide === undefined) continue;
    const subject: Subject = { kind: isSide ? "side" : "character", id: toId(metric.slice(dot + 1)) };
    return [...mentions, { subject, start: dot + 1, end: metric.length, spelling: "id" }];
  }
  return mentions;
}

/** The mentions in a value of this field, if it is a formula. A new field that holds one is added here. */
export function mentionsInFormula(field: SchemaNode, text: string, scenario: Scenario): Mention[] | undefined {
  if (field !== METRIC_FORMULA && field !== GIVEN && field !== CONDITION) return undefined;
  // Which ids there are decides where each ends, and a variant may add some.
  for (const { setup } of scenario.cells) {
    const names = compile(scenario.ruleset, setup).instances.map(nameOf);
    const formula = attempt(() => readFormula(text, { names }));
    if (isInputError(formula)) continue;
    return formula.uses.flatMap(({ start, end }) =>
      mentionsInMetric(text.slice(start, end), scenario).map((mention) => ({
        ...mention,
        start: start + mention.start,
        end: start + mention.end,
        bareId: /["'`]/.test(text.charAt(start - 1)) ? undefined : { start, end },
      })),
    );
  }
  return [];
}
