import type { JSX } from "preact";
import type { Results } from "../../analysis/results.ts";
import { findPlans } from "../../analysis/tactics/find-plans.ts";
import type { PlainRecord } from "../../common/plain.ts";
import { counted } from "../../common/text.ts";
import { tacticsReport } from "../../report/analyses/tactics-report.ts";
import { useTools } from "../context.ts";
import { setParams } from "../text/edits/values.ts";
import { isLargeJob, taskKey, useTask } from "../work/use-task.ts";
import { excerptOf, Findings, GreyedWhileStale, type ReportExcerpt, Status, type ViewProps } from "./findings.tsx";
import { Select } from "./pickers.tsx";
import { contenders } from "./tune-goal.ts";

/** About how many runs' worth of trials a search plays. */
const RUNS = 6;

/** Searches for the tactics with which one side wins most often, and writes them in at a click. */
export function PlanView({ present, subject, isWanted, odds }: ViewProps & { odds: Results }): JSX.Element {
  const { store, executor, ask } = useTools();
  const sides = contenders(odds);
  const side = sides.find(({ id }) => id === subject) ?? sides.at(0);
  const effort = { ...present, trials: present.trials * RUNS };
  const task = useTask<ReportExcerpt & { params: PlainRecord; tried: number }>(
    { key: taskKey(present, side?.id), isWanted: isWanted && side !== undefined, isLarge: isLargeJob(effort) },
    async (watch, show) => {
      const results = await findPlans(present, { side: side?.id, executor, ...watch });
      show({ ...excerptOf(tacticsReport(results)), params: results.best.params, tried: results.tried });
    },
  );
  if (side === undefined) return <p class="empty">Nobody fights here, so there is no plan to find.</p>;
  const { params = {}, tried = 0 } = task.value ?? {};
  const use = (): void => store.act(setParams(params, present), `Wrote the plan on the sheets of ${side.name}.`);
  return (
    <>
      <div class="inline">
        <Select label="Whose plan" value={side.id} options={sides} onPick={(id) => ask("plan", id)} />
      </div>
      <Status task={task} size={`about ${counted(effort.trials, "trial")}`}>
        {counted(tried, "plan")} tried.
      </Status>
      <GreyedWhileStale task={task}>
        {task.value && (
          <Findings found={task.value} topic={`plan ${side.name}`}>
            {Object.keys(params).length > 0 && (
              <div class="actions">
                <button type="button" class="primary" onClick={use}>
                  Use this plan
                </button>
              </div>
            )}
          </Findings>
        )}
      </GreyedWhileStale>
    </>
  );
}
