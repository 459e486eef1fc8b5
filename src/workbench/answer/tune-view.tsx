import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Results } from "../../analysis/results.ts";
import { tune } from "../../analysis/tune/tune.ts";
import type { Plain } from "../../common/plain.ts";
import { capitalised, counted } from "../../common/text.ts";
import type { MetricInfo } from "../../engine/api/metric.ts";
import { tuneReport } from "../../report/analyses/tune-report.ts";
import { overall } from "../../report/metrics.ts";
import { valueText, withUnit } from "../../report/words.ts";
import { useTools } from "../context.ts";
import { Icon, IconButton } from "../parts/controls.tsx";
import { setValue } from "../text/edits/values.ts";
import { isLargeJob, taskKey, useTask } from "../work/use-task.ts";
import { excerptOf, Findings, GreyedWhileStale, type ReportExcerpt, Status, type ViewProps } from "./findings.tsx";
import { isTunable, parametersOf, rangeAround, valuesFor, valuesIn } from "./parameters.ts";
import { ParameterPicker, Select, TextEntry } from "./pickers.tsx";
import { type GoalRow, type Relation, usualGoal, usualParameter } from "./tune-goal.ts";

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

/** Finds the value of one field that best meets some goals. */
export function TuneView({ scenario, present, subject, isWanted, odds, first }: TuneProps): JSX.Element {
  const { store, executor, ask } = useTools();
  const [range, setRange] = useState({ path: "", text: "" });
  const [chosen, setChosen] = useState(first);
  const parameters = useMemo(
    () => parametersOf(present, subject).filter(({ field }) => isTunable(field)),
    [present, subject],
  );
  const parameter =
    parameters.find(({ path }) => path === subject) ?? usualParameter(parameters, { scenario, present }, odds);
  const { path } = parameter;
  const usual = useMemo(() => valuesFor(parameter, present, { reach: 3, steps: 40 }), [parameter]);
  const values = range.path === path ? range.text : usual;
  const metrics = overall(odds);
  // A goal lapses with its metric, as when a side is removed.
  const kept = chosen.filter(({ metric }) => metrics.some(({ id }) => id === metric));
  const goals = kept.length > 0 ? kept : [usualGoal(odds, undefined, 0)];
  const target = goals.map(({ metric, relation, value }) => metric + relation + value);

  const task = useTask<ReportExcerpt & { best: Plain; effort: string; finer?: string }>(
    { key: taskKey(present, path, values, target), isWanted, isLarge: isLargeJob(present) },
    async (watch, show) => {
      const tuning = await tune(present, { vary: { [path]: valuesIn(values) }, target, executor, ...watch });
      watch.signal.throwIfAborted();
      const effort = `${counted(tuning.candidates.length, "value")} tried, in ${counted(tuning.trials, "trial")}.`;
      const [best, ...tried] = [tuning.best, ...tuning.candidates].map(({ params }) => Object.values(params)[0]);
      show({ ...excerptOf(tuneReport(tuning)), best, effort, finer: rangeAround(best, tried) });
    },
  );
  const { best, finer } = task.value ?? {};
  const use = (): void => {
    // The search would otherwise move with the value that it found.
    ask("tune", path);
    setRange({ path, text: values });
    setChosen(goals);
    store.act(setValue(path.split("."), best), `Set to ${valueText(best)}.`);
  };
  return (
    <>
      <div class="inline">
        <ParameterPicker
          label="What to change"
          parameters={parameters}
          path={path}
          onPick={(next) => ask("tune", next)}
        />
        <TextEntry label="Values to try" text={values} onEnter={(text) => setRange({ path, text })} />
      </div>
      <GoalRows goals={goals} metrics={metrics} usualFor={(id, at) => usualGoal(odds, id, at)} onChange={setChosen} />
      <Status task={task} size={`up to ${counted(present.trials, "trial")} for each value`}>
        {task.value?.effort}
      </Status>
      <GreyedWhileStale task={task}>
        {task.value && (
          <Findings found={task.value} topic={`tune ${parameter.label}`}>
            <div class="actions">
              <button type="button" class="primary" disabled={best === parameter.value} onClick={use}>
                {best === parameter.value ? "The scenario has" : "Use"} {valueText(best)}
              </button>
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
