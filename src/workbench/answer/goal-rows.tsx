import type { JSX } from "preact";
import { capitalised } from "../../common/text.ts";
import type { MetricInfo } from "../../engine/api/metric.ts";
import { withUnit } from "../../report/words.ts";
import { Icon, IconButton } from "../parts/icon.tsx";
import { Entry, Select } from "./knob-picker.tsx";
import type { Goal, Relation } from "./tune-goal.ts";

const MOST_METRICS = 200;
const RELATIONS = [
  { id: "=", name: "About" },
  { id: ">=", name: "At least" },
  { id: "<=", name: "At most" },
];
/** A relation may also be typed before the value. */
const TYPED = /^\s*(?:([<≤])|([>≥]))?=?\s*/;

interface GoalRowsProps {
  readonly goals: readonly Goal[];
  readonly metrics: readonly MetricInfo[];
  /** The goal to begin with for a metric, or for a new row if none is given. */
  usualFor(metric: string | undefined, at: number): Goal;
  onChange(goals: readonly Goal[]): void;
}

/** The goals of a tuning. Only the first may be a value to come close to, and the others are bounds. */
export function GoalRows({ goals, metrics, usualFor, onChange }: GoalRowsProps): JSX.Element {
  const options = metrics
    .filter(({ id }, at) => at < MOST_METRICS || goals.some(({ metric }) => metric === id))
    .map((metric) => ({ id: metric.id, name: capitalised(withUnit(metric)) }));
  const rowOf = (goal: Goal, at: number): JSX.Element => {
    const change = (to: Partial<Goal>): void => onChange(goals.with(at, { ...goal, ...to }));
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
        <Entry label="Goal" text={goal.value} onEnter={enter} />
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
