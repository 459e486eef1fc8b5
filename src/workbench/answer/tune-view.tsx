import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Results } from "../../analysis/results.ts";
import type { LeverSearch, Tuning } from "../../analysis/tune/schema.ts";
import type { TuneOptions } from "../../analysis/tune/tune.ts";
import { tune } from "../../analysis/tune/tune.ts";
import type { PlainRecord } from "../../common/plain.ts";
import { capitalised, counted } from "../../common/text.ts";
import type { MetricInfo } from "../../engine/api/metric.ts";
import { analysisReport } from "../../report/analyses/analysis-report.ts";
import { leverText } from "../../report/analyses/levers-report.ts";
import { contestsOf } from "../../report/key-metrics.ts";
import { overall } from "../../report/metrics.ts";
import { valueText, withUnit } from "../../report/words.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { useTools } from "../context.ts";
import { Icon, IconButton } from "../parts/controls.tsx";
import { setParams } from "../text/edits/values.ts";
import { isLargeJob, taskKey, useTask } from "../work/use-task.ts";
import { excerptOf, Findings, GreyedWhileStale, type ReportExcerpt, Status, type ViewProps } from "./findings.tsx";
import { isTunable, parametersOf, rangeAround, valuesFor, valuesIn } from "./parameters.ts";
import { ParameterPicker, Select, TextEntry } from "./pickers.tsx";
import { type GoalRow, type Relation, usualGoal } from "./tune-goal.ts";

const MOST_METRICS = 200;
const RELATIONS = [
  { id: "=", name: "About" },
  { id: ">=", name: "At least" },
  { id: "<=", name: "At most" },
];
/** A relation may also be typed before the value. */
const TYPED = /^\s*(?:([<≤])|([>≥]))?=?\s*/;

interface GoalRowsProps {
  readonly goals: readonly GoalRow[];
  readonly metrics: readonly MetricInfo[];
  /** The goal to begin with for a metric, or for a new row if none is given. */
  usualFor(metric: string | undefined, at: number): GoalRow;
  onChange(goals: readonly GoalRow[]): void;
}

/** The goals of a tuning. Only the first may be a value to come close to, and the others are bounds. */
function GoalRows({ goals, metrics, usualFor, onChange }: GoalRowsProps): JSX.Element {
  const options = metrics
    .filter(({ id }, at) => at < MOST_METRICS || goals.some(({ metric }) => metric === id))
    .map((metric) => ({ id: metric.id, name: capitalised(withUnit(metric)) }));
  const rowOf = (goal: GoalRow, at: number): JSX.Element => {
    const change = (to: Partial<GoalRow>): void => onChange(goals.with(at, { ...goal, ...to }));
    const enter = (text: string): void => {
      const [typed, under, over] = TYPED.exec(text) as RegExpExecArray;
      change({ value: text.slice(typed.length), relation: under ? "<=" : over ? ">=" : goal.relation });
    };
    return (
      <fieldset key={at} class="inline clause" aria-label={`Goal ${at + 1}`}>
        <Select
          label={at === 0 ? "What to aim at" : "And also"}
          value={goal.metric}
          options={options}
          onPick={(id) => change(usualFor(id, at))}
        />
        <Select
          label="Should be"
          value={goal.relation}
          options={RELATIONS.slice(at === 0 ? 0 : 1)}
          onPick={(id) => change({ relation: id as Relation })}
        />
        <TextEntry label="Goal" text={goal.value} onEnter={enter} />
        {goals.length > 1 && (
          <IconButton icon="close" label={`Remove goal ${at + 1}`} onClick={() => onChange(goals.toSpliced(at, 1))} />
        )}
      </fieldset>
    );
  };
  return (
    <>
      {goals.map(rowOf)}
      <div class="add">
        <button type="button" onClick={() => onChange([...goals, usualFor(undefined, goals.length)])}>
          <Icon name="plus" /> Add a goal
        </button>
      </div>
    </>
  );
}

interface TuneProps extends ViewProps {
  readonly odds: Results;
  /** The goals to begin with. With none, it is an even fight. */
  readonly first: readonly GoalRow[];
}

/** What a search found: its report, and for each answer what to call its button and what to write. */
interface Found extends ReportExcerpt {
  readonly effort: string;
  readonly answers: readonly { readonly label: string; readonly params: PlainRecord }[];
  /** A closer range of the field's values, if the search skipped some. */
  readonly finer?: string;
}

async function search(present: Scenario, options: TuneOptions): Promise<Found> {
  const results = (await tune(present, options)) as Tuning | LeverSearch;
  options.signal?.throwIfAborted();
  const excerpt = excerptOf(analysisReport(results));
  if ("levers" in results) {
    const answers = results.levers.map((lever) => ({ label: leverText(lever), params: lever.params }));
    return { ...excerpt, effort: `${counted(results.tried, "change")} tried.`, answers };
  }
  const { best, candidates, noEffect, outcome } = results;
  const [value, ...tried] = [best, ...candidates].map(({ params }) => Object.values(params)[0]);
  const answers = noEffect || outcome === "unreachable" ? [] : [{ label: valueText(value), params: best.params }];
  return {
    ...excerpt,
    effort: `${counted(candidates.length, "value")} tried.`,
    answers,
    finer: rangeAround(value, tried),
  };
}

/** Finds the smallest changes that meet some goals, or the best value of one field. */
export function TuneView({ present, subject, isWanted, odds, first }: TuneProps): JSX.Element {
  const { store, executor, ask } = useTools();
  const [range, setRange] = useState({ path: "", text: "" });
  const [chosen, setChosen] = useState(first);
  const parameters = useMemo(
    () => parametersOf(present, subject).filter(({ field }) => isTunable(field)),
    [present, subject],
  );
  const parameter = parameters.find(({ path }) => path === subject);
  const path = parameter?.path ?? "";
  const usual = useMemo(() => parameter && valuesFor(parameter, present, { reach: 3, steps: 40 }), [parameter]);
  const values = range.path === path ? range.text : (usual ?? "");
  const wins = contestsOf(odds, odds.cells).flatMap((contest) => contest.wins);
  const metrics = [...new Set([...overall(odds), ...wins])];
  // A goal lapses with its metric, as when a side is removed.
  const kept = chosen.filter(({ metric }) => metrics.some(({ id }) => id === metric));
  const goals = kept.length > 0 ? kept : [usualGoal(odds, undefined, 0)];
  const target = goals.map(({ metric, relation, value }) => metric + relation + value);

  const task = useTask<Found>(
    { key: taskKey(present, path, values, target), isWanted, isLarge: isLargeJob(present) },
    async (watch, show) =>
      show(await search(present, { vary: parameter && { [path]: valuesIn(values) }, target, executor, ...watch })),
  );
  const { answers = [], finer } = task.value ?? {};
  const use = ({ label, params }: Found["answers"][number]): void => {
    // The search would otherwise move with the value that it found.
    setRange({ path, text: values });
    setChosen(goals);
    store.act(setParams(params, present), `Done: ${label}.`);
  };
  return (
    <>
      <div class="inline">
        <ParameterPicker
          label="What to change"
          parameters={parameters}
          path={path}
          none="The foes, the stages or the weather"
          onPick={(next) => ask("tune", next)}
        />
        {parameter && <TextEntry label="Values to try" text={values} onEnter={(text) => setRange({ path, text })} />}
      </div>
      <GoalRows goals={goals} metrics={metrics} usualFor={(id, at) => usualGoal(odds, id, at)} onChange={setChosen} />
      <Status task={task} size={`up to ${counted(present.trials, "trial")} for each value`}>
        {task.value?.effort}
      </Status>
      <GreyedWhileStale task={task}>
        {task.value && (
          <Findings found={task.value} topic={`tune ${parameter?.label ?? ""}`}>
            <div class="actions">
              {answers.map((answer, at) => (
                <button
                  key={answer.label}
                  type="button"
                  class={at === 0 ? "primary" : undefined}
                  disabled={parameter && answer.params[path] === parameter.value}
                  onClick={() => use(answer)}
                >
                  Use {answer.label}
                </button>
              ))}
              {finer && (
                <button type="button" onClick={() => setRange({ path, text: finer })}>
                  Look closer
                </button>
              )}
            </div>
          </Findings>
        )}
      </GreyedWhileStale>
    </>
  );
}
