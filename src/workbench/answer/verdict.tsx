import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Results } from "../../analysis/results.ts";
import { capitalised, counted } from "../../common/text.ts";
import { compact, formatEstimate, formatInterval, formatNumber } from "../../report/format.ts";
import { formulaMetrics } from "../../report/key-metrics.ts";
import { answerOf } from "../../report/run/answer.ts";
import { Sweep } from "../../report/run/sweep.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { useTools } from "../context.ts";
import { IconButton } from "../parts/controls.tsx";
import { removeQuestion, removeSection } from "../text/edits/sections.ts";
import { Cautions } from "./cautions.tsx";
import { formulaInWords, useTopics } from "./clauses.ts";
import { Blocks } from "./findings.tsx";

/** The answers to the scenario's own metrics, and the condition that every figure is under. */
function OwnQuestions({ results }: { results: Results }): JSX.Element {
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
              {capitalised(words ?? id)}{" "}
              {!words && <small>{kind === "chance" ? formula : `the mean of ${formula}`}</small>}
            </span>
            {metrics[id] && (
              <span class="chance">
                <b>{compact(formatEstimate(metrics[id], kind))}</b> <small>{formatInterval(metrics[id], kind)}</small>
              </span>
            )}
            <IconButton
              icon="close"
              label={`Remove the question: ${words ?? id}`}
              onClick={() => store.act(removeQuestion(id), "Removed the question.")}
            />
          </li>
        );
      })}
    </ul>
  );
}

/** The verdict for a place with nothing beside it, where it must say itself that it is rough, or of some trials only. */
export function loneVerdict(results: Results, { trials }: Scenario): string {
  const [cell] = results.cells;
  const verdict = (cell.given ? "Only some trials count. " : "") + answerOf(new Sweep(results)).verdict;
  return cell.method === "sample" && cell.trials < trials
    ? `After ${formatNumber(cell.trials)} of ${counted(trials, "trial")}: ${verdict}`
    : verdict;
}

/** The answer for the form's own values. */
export function VerdictCard({ results }: { results: Results }): JSX.Element {
  const { grade, verdict, notices, blocks } = useMemo(() => answerOf(new Sweep(results)), [results]);
  return (
    <>
      <p class="verdict" data-grade={grade}>
        {verdict}
      </p>
      <Cautions cautions={notices} />
      <OwnQuestions results={results} />
      <Blocks blocks={blocks} />
    </>
  );
}
