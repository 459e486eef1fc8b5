import type { JSX } from "preact";
import type { Results } from "../../analysis/results.ts";
import { capitalised } from "../../common/text.ts";
import { formulaMetrics } from "../../report/key-metrics.ts";
import { useTools } from "../context.ts";
import { IconButton } from "../parts/icon.tsx";
import { removeQuestion, removeSection } from "../text/edits/extras.ts";
import { Chance } from "./chance.tsx";
import { formulaInWords } from "./clauses.ts";
import { useTopics } from "./use-topics.ts";

/** The answers to the scenario's own metrics, and the condition that every figure is under. */
export function OwnQuestions({ results }: { results: Results }): JSX.Element {
  const { store } = useTools();
  const topics = useTopics(results);
  const [{ metrics, given }] = results.cells;
  return (
    <ul class="questions" aria-label="Your questions">
      {given && (
        <li>
          <span>Only the trials in which {formulaInWords(given.formula, topics) ?? given.formula}</span>
          <IconButton
            icon="close"
            label="Count all trials"
            onClick={() => store.act(removeSection("given"), "Every trial counts again.")}
          />
        </li>
      )}
      {formulaMetrics(results).map(({ id, kind, formula = "" }) => {
        const words = kind === "chance" ? formulaInWords(formula, topics) : undefined;
        return (
          <li key={id}>
            <span>
              {words ? capitalised(words) : formula} <small>{kind === "chance" ? id : `the mean, as ${id}`}</small>
            </span>
            {metrics[id] && <Chance figure={metrics[id]} kind={kind} />}
            <IconButton
              icon="close"
              label={`Remove ${id}`}
              onClick={() => store.act(removeQuestion(id), `Removed ${id}.`)}
            />
          </li>
        );
      })}
    </ul>
  );
}
