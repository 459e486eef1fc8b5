import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Replay, replay } from "../../analysis/replay.ts";
import { capitalised, counted } from "../../common/text.ts";
import { formatNumber } from "../../report/format.ts";
import { happens, overall } from "../../report/metrics.ts";
import { storyHtml } from "../../report/render/html.ts";
import { useTools } from "../context.ts";
import { taskKey, useTask } from "../work/use-task.ts";
import { GreyedWhileStale, Markup, Status, type ViewProps } from "./findings.tsx";
import { Select } from "./pickers.tsx";

const MOST_EVENTS = 200;
const MOST_LINES = 4000;

/** A very long trial keeps its beginning and its end. */
function shortened(told: Replay): Replay {
  const { lines } = told;
  const gap = { kind: "note", text: "The middle of this trial is left out." } as const;
  if (lines.length <= MOST_LINES) return told;
  return { ...told, lines: [...lines.slice(0, MOST_LINES / 2), gap, ...lines.slice(-MOST_LINES / 2)] };
}

export function ReplayView({ present, subject, isWanted, odds }: ViewProps): JSX.Element {
  const { executor, ask } = useTools();
  const [search, setSearch] = useState({ key: "", from: 1 });
  const events = odds ? overall(odds).filter((metric) => metric.kind === "chance" && happens(odds.cells, metric)) : [];
  const where = events.find(({ id }) => id === subject)?.id;
  const searchKey = taskKey(present, where);
  const worst = odds?.cells[0].worst?.trial;
  const hasNone = odds?.cells[0].given !== undefined && worst === undefined;
  const trial = where ? (search.key === searchKey ? search.from : 1) : (worst ?? 0) + 1;
  const task = useTask<Replay | null>(
    { key: taskKey(present, where, trial), isWanted: isWanted && !hasNone },
    async (watch, show) => show((await replay(present, { trial, where, executor, ...watch })) ?? null),
  );
  if (hasNone) return <p class="empty">No trial was of the kind that you count, so there is none to replay.</p>;
  const told = task.value;
  const played = odds?.cells[0].trials ?? 0;
  const among = played < present.trials ? `, of the first ${formatNumber(played)}` : "";
  const options = [
    { id: "", name: `The worst for ${present.cells[0].setup.sides[0].name}${among}` },
    ...events.slice(0, MOST_EVENTS).map(({ id, label }) => ({ id, name: capitalised(label) })),
  ];
  return (
    <>
      <div class="inline">
        <Select label="Which trial" value={where ?? ""} options={options} onPick={(id) => ask("replay", id)} />
        {where && (
          <button type="button" onClick={() => setSearch({ key: searchKey, from: told ? told.trial + 1 : 1 })}>
            {told === null ? "Back to the first" : "Next such trial"}
          </button>
        )}
      </div>
      <Status task={task} size={counted(present.trials, "trial")}>
        {told
          ? `Trial ${formatNumber(told.trial)} of ${formatNumber(present.trials)}, seed ${told.seed}.`
          : "No later trial has that."}
      </Status>
      <GreyedWhileStale task={task}>{told && <Markup html={storyHtml(shortened(told))} />}</GreyedWhileStale>
    </>
  );
}
