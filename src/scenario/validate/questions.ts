import { InputError, type Place } from "../../common/input-error.ts";
import type { AnyRuleset } from "../../engine/api/ruleset.ts";
import type { Setup } from "../../engine/api/setup.ts";
import { compile } from "../../engine/compile/program.ts";
import { QuestionError } from "../../engine/questions/questions.ts";
import { formulasIn } from "../../engine/questions/requested.ts";
import { ScenarioError } from "../mistakes.ts";
import { entriesOf, type LocatedNode, placeAt } from "../parse/located-node.ts";

/** Hears of a formula metric that a cell goes without, since it names a metric that the cell lacks. */
export type OnLack = (id: string, fault: InputError) => void;

/** A draft's `metrics` and `given`. */
export function questionsIn(draft: LocatedNode): Pick<Setup, "metrics" | "given"> {
  const written = entriesOf(draft);
  const metrics = [...entriesOf(written.get("metrics"))].flatMap(([id, { value }]) =>
    typeof value === "string" ? { id, formula: value } : [],
  );
  const given = written.get("given")?.value;
  return { ...(metrics.length > 0 && { metrics }), ...(typeof given === "string" && { given }) };
}

/** The cell with its formulas read, and each formula metric's kind noted. */
export function withQuestionsChecked(ruleset: AnyRuleset, setup: Setup, draft: LocatedNode, onLack?: OnLack): Setup {
  if (formulasIn(setup).length === 0) return setup;
  try {
    const kinds = new Map(compile(ruleset, setup).instances.map(({ info }) => [info.id, info.kind]));
    const metrics = setup.metrics?.map((metric) => ({ ...metric, isChance: kinds.get(metric.id) === "chance" }));
    return metrics ? { ...setup, metrics } : setup;
  } catch (error) {
    if (!(error instanceof QuestionError)) throw error;
    const fault = new ScenarioError([
      { problem: error.problem, place: placeAt(draft, error.path), path: error.path.join(".") },
    ]);
    const [section, id] = error.path;
    if (section !== "metrics" || !error.lacksMetric) throw fault;
    onLack?.(id, fault);
    const metrics = setup.metrics?.filter((metric) => metric.id !== id);
    try {
      return withQuestionsChecked(ruleset, { ...setup, metrics }, draft, onLack);
    } catch (further) {
      // A given or an if that names the metric fails for this one's cause.
      throw further instanceof InputError && further.problem.includes(`there is no name "${id}"`) ? fault : further;
    }
  }
}

/** One id must be the same kind of figure in all the cells that are set side by side. */
export function checkKindsAgree(setups: readonly Setup[], place: Place): void {
  const kinds = new Map<string, boolean | undefined>();
  for (const { id, formula, isChance } of setups.flatMap(({ metrics = [] }) => metrics)) {
    if (kinds.has(id) && kinds.get(id) !== isChance) {
      throw new InputError(
        `metrics.${id} is a chance in one cell and a mean in another. Write "(${formula}) > 0" for a chance, or "(${formula}) * 1" for a mean.`,
        place,
      );
    }
    kinds.set(id, isChance);
  }
}
