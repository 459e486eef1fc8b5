import { useMemo } from "preact/hooks";
import type { About, Results } from "../../analysis/results.ts";
import type { MetricInfo } from "../../engine/api/metric.ts";
import { phraseOf, stageSuffix } from "../../report/metrics.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { useTools } from "../context.ts";

// A question built from menus is a formula: clauses about one trial, all joined by `and` or all by `or`.

export interface Clause {
  readonly metric: string;
  /** The id of one of the metric's tests. */
  readonly test: string;
  readonly amount: string;
}

export type Joint = "and" | "or";

/** What can be asked of a metric. In `id`, which is a formula, and in `words`, M is the metric and N the amount. */
interface Comparison {
  readonly id: string;
  readonly name: string;
  readonly words: string;
}

const test = (id: string, name: string, words = `M ${name} N`): Comparison => ({ id, name, words });

const NOT = "it is not so that M";
const OF_AN_EVENT = [test("M", "happens", "M"), test("not M", "does not happen", NOT)];
/** With copies, a character's chance is their share. These keep their meaning when the count changes. */
const OF_ONE = [test("M > 0", "happens", "M"), test("M == 0", "does not happen", NOT)];
const OF_COPIES = [
  test("M > 0", "at least one of them", "M (at least one of them)"),
  test("M == 1", "all of them", "M (all of them)"),
  test("M == 0", "none of them", "M (none of them)"),
];
const OF_A_NUMBER = [
  test("M < N", "is under"),
  test("M <= N", "is at most"),
  test("M >= N", "is at least"),
  test("M > N", "is over"),
];

export const IS_AMOUNT = /^-?\d+(\.\d+)?$/;

/** A metric that a question may name, with its label as a phrase. */
interface Topic {
  readonly id: string;
  readonly name: string;
  /** Of its amounts, unless its name gives that away, as “Health left” does. */
  readonly unit?: string;
  readonly tests: readonly Comparison[];
}

/** The whole scenario's metrics, and then each stage's. `copies` are the ids of the characters who are several. */
export function topicsOf(about: About, copies: readonly string[]): Topic[] {
  const testsOf = ({ kind, character }: MetricInfo): Comparison[] => {
    if (kind !== "chance") return OF_A_NUMBER;
    if (character === undefined) return OF_AN_EVENT;
    return copies.includes(character) ? OF_COPIES : OF_ONE;
  };
  return about.metrics
    .filter(({ formula }) => formula === undefined)
    .sort((a, b) => Number(a.stage !== undefined) - Number(b.stage !== undefined))
    .map((metric) => {
      const isAverage = metric.kind !== "chance" && copies.includes(metric.character ?? "");
      const name = phraseOf(about, metric) + stageSuffix(about, metric) + (isAverage ? ", on average," : "");
      const unit = /^\p{Ll}/u.test(metric.unit ?? "") && !name.includes(`${metric.unit}`) ? metric.unit : undefined;
      return { id: metric.id, name, unit, tests: testsOf(metric) };
    });
}

function filled(pattern: string, metric: string, amount: string): string {
  return pattern.replace(/\b[MN]\b/g, (letter) => (letter === "M" ? metric : amount));
}

export function formulaOf(clauses: readonly Clause[], joint: Joint): string {
  const spelled = (id: string): string => (/^[\p{L}][\p{L}\p{N}./-]*$/u.test(id) ? id : `"${id}"`);
  return clauses.map(({ metric, test, amount }) => filled(test, spelled(metric), amount)).join(` ${joint} `);
}

function clauseInWords(clause: string, topics: readonly Topic[]): string | undefined {
  const [, name, amount = ""] = /^(?:not )?"?([^\s"]+)"?(?: \S+ (-?[\d.]+))?$/.exec(clause) ?? [];
  const topic = topics.find(({ id }) => id === name);
  const asked = topic?.tests.find(({ id }) => filled(id, name, amount) === clause.replaceAll('"', ""));
  return topic && asked && filled(asked.words, topic.name, topic.unit ? `${amount} ${topic.unit}` : amount);
}

/** A formula in words, if it is one that the menus could have built. Since none are stored, they follow a rename. */
export function formulaInWords(formula: string, topics: readonly Topic[]): string | undefined {
  const joint = formula.includes(" and ") ? " and " : " or ";
  const clauses = formula.split(joint).map((clause) => clauseInWords(clause, topics));
  return clauses.includes(undefined) ? undefined : clauses.join(`,${joint}`);
}

function copiesIn(scenario: Scenario | undefined): string[] {
  return (scenario?.cells[0].setup.characters ?? []).filter(({ count }) => count > 1).map(({ id }) => id);
}

/** What a question about these results may name. */
export function useTopics(results: Results): Topic[] {
  const copies = copiesIn(useTools().store.checked?.present);
  return useMemo(() => topicsOf(results, copies), [results.metrics, copies.join()]);
}
