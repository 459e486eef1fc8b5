import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { CellSample } from "../../analysis/measure/sample.ts";
import { isInputError } from "../../common/input-error.ts";
import { counted } from "../../common/text.ts";
import { runCsvFiles } from "../../report/run/csv-files.ts";
import { effectSentence, effectsOf } from "../../report/run/effects.ts";
import { methodText } from "../../report/run/method.ts";
import { sweepBlocks } from "../../report/run/report.ts";
import { Sweep } from "../../report/run/sweep.ts";
import { sweepCharts } from "../../report/run/sweep-charts.ts";
import { gridFiles, gridTable } from "../../report/run/tables.ts";
import { listed } from "../../report/words.ts";
import { changeScenario } from "../../scenario/change-scenario.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { useTools } from "../context.ts";
import { attempt } from "../text/check.ts";
import { addSweep } from "../text/edits/sections.ts";
import { inFormWords } from "../text/form-words.ts";
import { sharpen } from "../work/odds.ts";
import { isLargeJob, taskKey, useTask } from "../work/use-task.ts";
import { Cautions, likeVariants, warningsBeyond } from "./cautions.tsx";
import { Findings, GreyedWhileStale, type ReportExcerpt, Status, type ViewProps } from "./findings.tsx";
import { parametersOf, valuesFor, valuesIn } from "./parameters.ts";
import { ParameterPicker, TextEntry } from "./pickers.tsx";

function SweepFindings({ swept, isWanted }: { swept: Scenario; isWanted: boolean }): JSX.Element {
  const { executor } = useTools();
  const task = useTask<ReportExcerpt & { method: string }, CellSample[]>(
    { key: taskKey(swept), isWanted, isLarge: isLargeJob(swept) },
    (watch, show, kept) =>
      sharpen(
        swept,
        { executor, ...watch },
        (results) => {
          const sweep = new Sweep(results);
          const effects = effectsOf(sweep);
          show({
            answer: effects.map((effect) => effectSentence(sweep, effect)),
            blocks: [gridTable(sweep, effects) ?? [], sweepBlocks(sweep, effects, sweepCharts(sweep, effects))].flat(),
            csv: { ...runCsvFiles(results), ...gridFiles(sweep, effects) },
            method: `${counted(results.cells.length, "cell")} of ${methodText(sweep.lead)}.`,
          });
        },
        kept,
      ),
  );
  return (
    <>
      <Status task={task} size={`${counted(swept.cells.length, "cell")} of ${counted(swept.trials, "trial")}`}>
        {task.value?.method}
      </Status>
      <GreyedWhileStale task={task}>
        {task.value && (
          <Findings found={task.value} topic={`sweep ${swept.axes.map(({ label }) => label).join(" ")}`} />
        )}
      </GreyedWhileStale>
    </>
  );
}

/** The scenario's own sweep, or one field's, which leaves the scenario as it is until it is kept. */
export function SweepView({ scenario, present, subject, isWanted }: ViewProps): JSX.Element {
  const { store, ask } = useTools();
  const [typed, setTyped] = useState({ path: "", text: "" });
  const parameters = useMemo(() => parametersOf(present, subject), [present, subject]);
  const parameter = parameters.find(({ path }) => path === subject);
  const usual = useMemo(() => parameter && valuesFor(parameter, present), [parameter]);
  const text = typed.path === parameter?.path ? typed.text : usual;
  const swept = useMemo(
    () =>
      parameter
        ? attempt(() => changeScenario(present, [{ path: `sweep.${parameter.path}`, value: valuesIn(text ?? "") }]))
        : scenario,
    [scenario, parameter, text],
  );
  const own =
    scenario.cells.length > 1 ? `As the scenario says: ${listed(scenario.axes.map(({ label }) => label))}` : undefined;
  const keep = (): void => {
    store.act(addSweep(subject, valuesIn(text ?? "")), "The sweep is now part of the scenario.", {
      onDone: () => ask("sweep", ""),
    });
  };
  const cautions = useMemo(
    () => (isInputError(swept) ? [] : [...warningsBeyond(swept, { scenario, present }), ...likeVariants(swept)]),
    [swept],
  );
  return (
    <>
      <div class="inline">
        <ParameterPicker
          label="What to vary"
          parameters={parameters}
          path={parameter?.path ?? ""}
          none={own ?? "Choose a field"}
          onPick={(path) => ask("sweep", path)}
        />
        {parameter && (
          <TextEntry
            label="Values"
            text={text ?? ""}
            onEnter={(next) => setTyped({ path: parameter.path, text: next })}
          />
        )}
        {parameter && !isInputError(swept) && (
          <button type="button" onClick={keep}>
            Keep in the scenario
          </button>
        )}
      </div>
      <Cautions cautions={cautions} />
      {isInputError(swept) ? (
        <p class="problem" role="alert">
          {inFormWords(swept.problem, present)}
        </p>
      ) : swept.cells.length > 1 ? (
        <SweepFindings key={subject} swept={swept} isWanted={isWanted} />
      ) : (
        <p class="empty">A sweep answers the scenario for each of several values of a field, and charts the odds.</p>
      )}
    </>
  );
}
