import type { JSX } from "preact";
import type { Results } from "../../analysis/results.ts";
import { capitalised, counted } from "../../common/text.ts";
import type { Odds } from "../../dice/opposed.ts";
import type { MetricInfo } from "../../engine/api/metric.ts";
import { compact, formatEstimate, formatInterval, formatNumber } from "../../report/format.ts";
import { formulaMetrics } from "../../report/key-metrics.ts";
import { Sweep } from "../../report/run/sweep.ts";
import { type Fates, verdictFigures, verdictOf } from "../../report/verdict.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import type { Figure } from "../../stats/figure.ts";
import { useTools } from "../context.ts";
import { IconButton } from "../parts/controls.tsx";
import { removeQuestion, removeSection } from "../text/edits/sections.ts";
import { copiesIn, formulaInWords, type Topic, topicsOf, useTopics } from "./clauses.ts";

/** A figure with its interval. It is a chance unless `kind` says otherwise. */
function Chance({ figure, kind = "chance" }: { figure: Figure; kind?: MetricInfo["kind"] }): JSX.Element {
  return (
    <span class="chance">
      <b>{compact(formatEstimate(figure, kind))}</b> <small>{formatInterval(figure, kind)}</small>
    </span>
  );
}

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
            {metrics[id] && <Chance figure={metrics[id]} kind={kind} />}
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

function seriesOf({ sides }: Results, side: string | undefined): string {
  return side === undefined ? "" : `series-${sides.findIndex(({ id }) => id === side) % 6}`;
}

function widthOf(figure: Figure | undefined): { width: string } {
  return { width: `${(figure?.estimate ?? 0) * 100}%` };
}

function WinBar({ results, odds: { name, outcomes } }: { results: Results; odds: Odds }): JSX.Element {
  return (
    <div class="wins">
      {name && <h3>{name}</h3>}
      <ul>
        {outcomes.map(({ label, side, figure }) => (
          <li key={label} class={seriesOf(results, side)}>
            <span>{label}</span> <Chance figure={figure} />
          </li>
        ))}
      </ul>
      <div class="tug" aria-hidden="true">
        {outcomes.map(({ label, side, figure }) => (
          <i key={label} class={seriesOf(results, side)} style={widthOf(figure)} />
        ))}
      </div>
    </div>
  );
}

function FatesTable({ results, fates: { titles, rows } }: { results: Results; fates: Fates }): JSX.Element {
  return (
    <table class="fates" aria-label="Each character's chances">
      <thead>
        <tr>
          {["Character", ...titles].map((title) => (
            <th key={title} scope="col">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ id, name, side, figures }) => (
          <tr key={id} class={seriesOf(results, side)}>
            <th scope="row">{name}</th>
            {figures.map((figure, at) => (
              <td key={titles[at]}>
                {figure && <Chance figure={figure} />}
                <div class="meter" aria-hidden="true">
                  <i style={widthOf(figure)} />
                </div>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** A sentence that starts with the scenario's `given`, with that in the words of the menus. */
function withGivenInWords(sentence: string, { cells: [{ given }] }: Results, topics: () => readonly Topic[]): string {
  const words = given && formulaInWords(given.formula, topics());
  return words ? sentence.replace(`Given ${given.formula}`, () => `Given that ${words}`) : sentence;
}

/** The verdict for a place with no count of trials beside it, where one that is still rough must say so itself. */
export function loneVerdict(results: Results, scenario: Scenario): string {
  const { trials } = scenario;
  const [cell] = results.cells;
  const headline = verdictOf(new Sweep(results)).headline.join(" ");
  const verdict = withGivenInWords(headline, results, () => topicsOf(results, copiesIn(scenario)));
  return cell.method === "sample" && cell.trials < trials
    ? `After ${formatNumber(cell.trials)} of ${counted(trials, "trial")}: ${verdict}`
    : verdict;
}

/** The answer for the form's own values. */
export function VerdictCard({ results }: { results: Results }): JSX.Element {
  const sweep = new Sweep(results);
  const { odds, fates, notes } = verdictFigures(sweep);
  const [answer, ...ranges] = verdictOf(sweep).headline;
  const topics = useTopics(results);
  const inWords = (sentence: string): string => withGivenInWords(sentence, results, () => topics);
  return (
    <>
      <p class="verdict">
        {inWords(answer)}
        {ranges.length > 0 && <span class="range"> {ranges.join(" ")}</span>}
      </p>
      <OwnQuestions results={results} />
      {odds.map((each) => (
        <WinBar key={each.name} results={results} odds={each} />
      ))}
      {fates.rows.length > 0 && <FatesTable results={results} fates={fates} />}
      {notes.length > 0 && <p class="note">{inWords(notes.join(" "))}</p>}
    </>
  );
}
