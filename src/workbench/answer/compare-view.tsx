import type { JSX } from "preact";
import type { Comparison } from "../../analysis/compare/compare.ts";
import { compare } from "../../analysis/compare/compare.ts";
import { changesBetween } from "../../analysis/compare/what-changed.ts";
import type { Results } from "../../analysis/results.ts";
import { counted } from "../../common/text.ts";
import { changeText } from "../../report/analyses/change-words.ts";
import { compareReport } from "../../report/analyses/compare-report.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { useTools } from "../context.ts";
import { isLargeJob, taskKey, useTask } from "../work/use-task.ts";
import { Cautions, maskedSince } from "./cautions.tsx";
import { excerptOf, Findings, GreyedWhileStale, type ReportExcerpt, Status, type ViewProps } from "./findings.tsx";
import { loneVerdict } from "./verdict.tsx";

/** A scenario kept to compare with. */
export interface Pin {
  readonly present: Scenario;
  readonly text: string;
  /** The id of the encounter that it was a version of. */
  readonly encounter: string;
  readonly results: Results;
}

function Differences({ pin, present, isWanted }: ViewProps & { pin: Pin }): JSX.Element {
  const { executor } = useTools();
  const task = useTask<ReportExcerpt & { trials: number }>(
    { key: taskKey(present, pin.present.document), isWanted, isLarge: isLargeJob(present) || isLargeJob(pin.present) },
    async (watch, show) => {
      const onLook = (comparison: Comparison): void =>
        show({ ...excerptOf(compareReport({ ...comparison, changes: [] })), trials: comparison.cells[0].trials });
      const comparison = await compare(pin.present, { with: present, executor, onLook, ...watch });
      watch.signal.throwIfAborted();
      onLook(comparison);
    },
  );
  return (
    <>
      <Status task={task} size={`${counted(present.trials, "trial")}, twice`}>
        From the pinned scenario to this one, over {counted(task.value?.trials ?? 0, "trial")} on the same dice.
      </Status>
      <GreyedWhileStale task={task}>{task.value && <Findings found={task.value} topic="compare" />}</GreyedWhileStale>
    </>
  );
}

export function CompareView(props: ViewProps & { pin: Pin }): JSX.Element {
  const { store, campaign } = useTools();
  const { pin, present } = props;
  const changes = changesBetween(pin.present, present).map(changeText);
  const isOfAnother = pin.encounter !== campaign.current.id;
  const goBack = (): void => {
    const done = "Went back to the pinned scenario.";
    if (isOfAnother) campaign.open({ text: pin.text }, done);
    else store.replace(pin.text, done);
  };
  const isSame = taskKey(pin.present) === taskKey(present);
  return (
    <>
      <div class="pinned">
        <p>
          <b>Pinned{isOfAnother && ` in “${pin.present.name}”`}:</b> {loneVerdict(pin.results, pin.present)}
        </p>
        <button type="button" disabled={isSame} onClick={goBack}>
          Go back to it
        </button>
        <ul aria-label="Changes since the pin">
          {changes.map((change) => (
            <li key={change}>{change}</li>
          ))}
        </ul>
      </div>
      <Cautions cautions={maskedSince(pin.present, props)} />
      {isSame ? (
        <p class="empty">
          Now change anything. Both versions are played on the same dice, so even a small effect shows.
        </p>
      ) : (
        <Differences {...props} />
      )}
    </>
  );
}
