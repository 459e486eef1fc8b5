import { type Document, isCollection, isMap, isNode, isPair, type Pair, type YAMLMap, type YAMLSeq } from "yaml";
import { metricsOf } from "../../analysis/about.ts";
import { InputError, isInputError, type Place } from "../../common/input-error.ts";
import { own } from "../../common/plain.ts";
import { looseForm } from "../../scenario/parse/names.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { attempt, type CheckedText, checkText } from "./check.ts";
import { findReferences } from "./find-references.ts";
import { inFormWords } from "./form-words.ts";
import { documentOf, keyText, printed, scenarioText } from "./nodes.ts";
import { Revision } from "./revision.ts";

/** How many levels down each section's entries lie. In a stage it is an option, or one item of it. */
const ENTRIES: Readonly<Record<string, { least: number; most: number; what: string }>> = {
  sweep: { least: 1, most: 1, what: "A sweep" },
  set: { least: 1, most: 1, what: "A fixed value" },
  expect: { least: 1, most: 1, what: "An expectation" },
  metrics: { least: 1, most: 1, what: "A metric of your own" },
  given: { least: 0, most: 0, what: "The condition under “given”" },
  variants: { least: 2, most: 2, what: "A variant's change" },
  stages: { least: 3, most: 4, what: "A stage's option" },
};

function covers(item: unknown, offset: number): boolean {
  const ends = (isPair(item) ? [item.key, item.value] : [item]).flatMap((node) => (isNode(node) && node.range) || []);
  return offset >= Math.min(...ends) && offset < Math.max(...ends);
}

/** The collections that lead to an offset, each with the item of it that does. */
function trailTo(document: Document, offset: number): [YAMLMap | YAMLSeq, unknown][] {
  const trail: [YAMLMap | YAMLSeq, unknown][] = [];
  for (let node: unknown = document.contents; isCollection(node); ) {
    const item: unknown = node.items.find((each) => covers(each, offset));
    if (item === undefined) break;
    trail.push([node, item]);
    node = isPair(item) ? item.value : item;
  }
  return trail;
}

/** The text without the entry at `place`, if a scenario can do without it. A stage without `who` would touch everyone. */
function pruned(text: string, place: Place | undefined): { text: string; what: string } | undefined {
  if (place?.line === undefined) return undefined;
  const before = text.split("\n").slice(0, place.line - 1);
  const document = documentOf(text);
  const trail = trailTo(
    document,
    before.reduce((sum, line) => sum + line.length + 1, (place.column ?? 1) - 1),
  );
  const section = trail.length > 0 ? looseForm(keyText(trail[0][1] as Pair)) : "";
  const entries = own(ENTRIES, section);
  const isWho = trail.some(([, item]) => isPair(item) && looseForm(keyText(item)) === "who");
  if (entries === undefined || trail.length <= entries.least || isWho) return undefined;
  const [holder, item] = trail[Math.min(entries.most, trail.length - 1)];
  holder.items.splice((holder.items as unknown[]).indexOf(item), 1);
  const [top, pair] = trail[0];
  if (isMap(top) && trail[1]?.[0].items.length === 0) top.items = top.items.filter((other) => other !== pair);
  return { text: printed(document), what: entries.what };
}

/** What the form does to the text. Either method refuses the edit by throwing an `InputError`. */
export interface FormEdit {
  apply(revision: Revision): void;
  /** Lines that it leaves without a meaning may go too. */
  readonly prunes?: boolean;
  /** Looks the result over, and gives any consequences that show only there. */
  review?(after: CheckedText, before: CheckedText): readonly string[];
}

export interface Rewritten {
  readonly text: string;
  readonly checked: CheckedText;
  /** What else it changes, which the user must agree to. */
  readonly consequences: readonly string[];
  readonly notes: readonly string[];
}

const MOST_PRUNED = 50;

function hasMetric({ ruleset, cells }: Scenario, metric: string): boolean {
  return cells.some(({ setup }) => metricsOf(ruleset, setup).some(({ id }) => id === metric));
}

/** Without the expectations about figures that are no longer reported, such as drowning once the swim is gone. */
function withoutLostMetrics(text: string, after: CheckedText, { before, consequences }: Revision): string {
  const { scenario } = after;
  const earlier = before.scenario.expectations.filter(({ metric }) => !hasMetric(before.scenario, metric));
  const lost = scenario.expectations.filter(
    ({ metric }) => !earlier.some((each) => each.metric === metric) && !hasMetric(scenario, metric),
  );
  if (lost.length === 0) return text;
  const revision = new Revision(documentOf(text), after);
  revision.writeAliasesOut();
  const isLost = (typed: string): boolean => lost.some(({ metric }) => looseForm(metric) === looseForm(typed));
  for (const { text: typed, dependent } of findReferences(revision.top, scenario))
    if (dependent?.isIndivisible && isLost(typed)) revision.drop(dependent);
  for (const consequence of revision.consequences) consequences.add(consequence);
  return printed(revision.document);
}

/** Throws the first fault that the edit left, unless taking out lines that depended on the old state mends it. */
function mended(edited: string, revision: Revision, prunes: boolean): { text: string; checked: CheckedText } {
  let first: InputError | undefined;
  for (let [text, count] = [edited, 0]; ; count++) {
    const checked = checkText(text);
    if (!isInputError(checked)) {
      const shorter = prunes && count < MOST_PRUNED ? withoutLostMetrics(text, checked, revision) : text;
      if (shorter === text) return { text, checked };
      text = shorter;
      continue;
    }
    first ??= checked;
    const shorter = prunes && count < MOST_PRUNED ? pruned(text, checked.place) : undefined;
    if (shorter === undefined) throw first;
    const why = inFormWords(checked.problem, revision.before.scenario);
    revision.consequences.add(`${shorter.what} will be removed. ${why}`);
    text = shorter.text;
  }
}

function edited(source: string, before: CheckedText, edit: FormEdit): Rewritten | InputError {
  return attempt(() => {
    const revision = new Revision(documentOf(source), before);
    edit.apply(revision);
    const { text, checked } = mended(printed(revision.document), revision, edit.prunes ?? false);
    // A sweep hides a fault in the value that it replaces, but the verdict is for that value.
    if (checked.ownFault && !before.ownFault) throw checked.ownFault;
    const consequences = [...revision.consequences, ...(edit.review?.(checked, before) ?? [])];
    return { text, checked, consequences, notes: revision.notes };
  });
}

/** Scenarios may be written in ways that the YAML library would not print back, such as `{ ki: 1,248 }`. */
function survivesPrinting(text: string): boolean {
  const document = documentOf(text);
  return document.errors.length === 0 && !isInputError(checkText(printed(document)));
}

/** The text after an edit, with its comments and order kept. An edit that would spoil the scenario is refused. */
export function rewrite(text: string, before: CheckedText, edit: FormEdit): Rewritten | InputError {
  const result = documentOf(text).errors.length === 0 ? edited(text, before, edit) : undefined;
  if (result && (!isInputError(result) || survivesPrinting(text))) return result;
  const afresh = edited(scenarioText(before.scenario.document), before, edit);
  if (isInputError(afresh)) return afresh;
  return {
    ...afresh,
    consequences: ["The YAML will be written afresh, without its comments.", ...afresh.consequences],
  };
}

export function refuseEdit(problem: string): never {
  throw new InputError(problem);
}
