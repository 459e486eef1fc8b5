import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Results } from "../../analysis/results.ts";
import { capitalised } from "../../common/text.ts";
import { useTools } from "../context.ts";
import { Icon, IconButton } from "../parts/controls.tsx";
import { addQuestion } from "../text/edits/sections.ts";
import { setValue } from "../text/edits/values.ts";
import type { FormEdit } from "../text/rewrite.ts";
import { type Clause, formulaInWords, formulaOf, IS_AMOUNT, type Joint, useTopics } from "./clauses.ts";
import { Select, TextEntry } from "./pickers.tsx";

const MOST_TOPICS = 600;
const JOINTS = [
  { id: "and", name: "All of these" },
  { id: "or", name: "Any of these" },
];

/** Builds a formula from menus, to be a metric of the scenario or the condition on every figure. */
export function QuestionView({ odds }: { odds: Results }): JSX.Element {
  const { store } = useTools();
  const topics = useTopics(odds).slice(0, MOST_TOPICS);
  const [chosen, setChosen] = useState<readonly Partial<Clause>[]>([{}]);
  const [joint, setJoint] = useState<Joint>("and");
  const [name, setName] = useState("");
  if (topics.length === 0) return <p class="empty">This scenario measures nothing to ask about.</p>;
  // What was chosen may have gone from the scenario since.
  const clauses = chosen.map(({ metric, test, amount = "10" }) => {
    const { id, tests, unit } = topics.find((topic) => topic.id === metric) ?? topics[0];
    return { metric: id, tests, unit, test: (tests.find((each) => each.id === test) ?? tests[0]).id, amount };
  });
  const change = (at: number, to: Partial<Clause>): void => setChosen(clauses.with(at, { ...clauses[at], ...to }));
  const bad = clauses.find(({ test, amount }) => test.endsWith("N") && !IS_AMOUNT.test(amount));
  const formula = formulaOf(clauses, joint);
  const words = formulaInWords(formula, topics) ?? formula;
  const act = (edit: FormEdit, done: string): void =>
    store.act(edit, done, { onDone: () => document.getElementById("odds")?.scrollIntoView({ block: "nearest" }) });
  const options = topics.map(({ id, name }) => ({ id, name: capitalised(name.replace(/,$/, "")) }));
  return (
    <>
      {clauses.length > 1 && (
        <div class="inline clause">
          <Select label="In one trial" value={joint} options={JOINTS} onPick={(id) => setJoint(id as Joint)} />
        </div>
      )}
      {clauses.map(({ metric, tests, unit, test, amount }, at) => (
        <fieldset key={at} class="inline clause" aria-label={`Part ${at + 1}`}>
          <Select label="What" value={metric} options={options} onPick={(id) => change(at, { metric: id })} />
          <Select label="How" value={test} options={tests} onPick={(id) => change(at, { test: id })} />
          {test.endsWith("N") && (
            <TextEntry
              label={unit ? `Amount (${unit})` : "Amount"}
              text={amount}
              onEnter={(text) => change(at, { amount: text.trim() })}
            />
          )}
          {clauses.length > 1 && (
            <IconButton
              icon="close"
              label={`Remove part ${at + 1}`}
              onClick={() => setChosen(clauses.toSpliced(at, 1))}
            />
          )}
        </fieldset>
      ))}
      <div class="add">
        <button type="button" onClick={() => setChosen([...clauses, {}])}>
          <Icon name="plus" /> Add a part
        </button>
      </div>
      {bad ? (
        <p class="problem" role="alert">
          An amount is a number, such as 20 or 2.5, and not “{bad.amount}”.
        </p>
      ) : (
        <p class="question">{capitalised(words)}.</p>
      )}
      <div class="inline">
        <TextEntry label="A short name for it, if you like" text={name} onEnter={setName} />
      </div>
      <div class="actions">
        <button
          type="button"
          class="primary"
          disabled={bad !== undefined}
          onClick={() => act(addQuestion(name || words, formula), "The answer stands under the verdict.")}
        >
          How likely is that?
        </button>
        <button
          type="button"
          disabled={bad !== undefined}
          onClick={() =>
            act(setValue(["given"], formula), `Every figure now counts only the trials in which ${words}.`)
          }
        >
          Count only such trials
        </button>
      </div>
    </>
  );
}
