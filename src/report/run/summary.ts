import { rulesBlocks } from "../analyses/moves.ts";
import type { Block, Summary } from "../report.ts";
import { paramsText, shellWord } from "../words.ts";
import type { Room } from "./answer.ts";
import { answerOf, saferGoal } from "./answer.ts";
import type { Effect } from "./effects.ts";
import { effectSentence, effectsOf } from "./effects.ts";
import { cautionsOf, methodText } from "./method.ts";
import { hasFigures, type Sweep } from "./sweep.ts";
import { cellsTable, gridMetric, gridTable } from "./tables.ts";

// The top of a run's report, which is all that a terminal shows.

const MOST_ROWS = 20;
const MOST_GRID_COLUMNS = 8;
/** With more cells than this, a grid of one metric reads better than a row for each. */
const FEW_CELLS = 12;
const MOST_READINGS = 3;

/** Whether a terminal can hold the whole grid, one method got it all, and it has every figure that is quoted. */
function suitsGrid(sweep: Sweep, effects: readonly Effect[]): boolean {
  const { cells } = sweep.results;
  const [across, down] = sweep.swept.map((axis) => sweep.size(axis)).sort((a, b) => a - b);
  const metric = gridMetric(sweep, effects);
  return (
    cells.length > FEW_CELLS &&
    across <= MOST_GRID_COLUMNS &&
    down <= MOST_ROWS &&
    cells.every(({ method }) => method === cells[0].method) &&
    effects.every(({ change }) => !change?.isKey || change.metric === metric)
  );
}

function effectBlocks(sweep: Sweep, effects: readonly Effect[]): Block[] {
  if (sweep.swept.length === 0 || sweep.keys.length === 0 || !hasFigures(sweep.lead)) return [];
  const grid = suitsGrid(sweep, effects) ? gridTable(sweep, effects) : undefined;
  return [
    { type: "list", items: effects.map((effect) => effectSentence(sweep, effect)) },
    grid ?? cellsTable(sweep, effects, MOST_ROWS, true),
  ];
}

/** The featured cell's answer, then what the sweep changed. `named` is how a command names the scenario. */
export function sweepSummary(sweep: Sweep, room: Room, named?: readonly string[], effects = effectsOf(sweep)): Summary {
  const { results, lead } = sweep;
  const { verdict, notices, blocks } = answerOf(sweep, room);
  const goal = hasFigures(lead) ? saferGoal(sweep) : undefined;
  const target = named && goal && goal.metric + goal.relation + goal.value;
  const readings = results.readings ? rulesBlocks(results.readings, () => results, MOST_READINGS) : [];
  return {
    title: results.name,
    cautions: cautionsOf(results),
    context: [paramsText(results.axes, lead.params), methodText(lead)].filter(Boolean).join("; "),
    answer: [verdict],
    notices,
    blocks: [...blocks, ...readings, ...effectBlocks(sweep, effects)],
    advice: target
      ? [`To make it safer: lethality tune ${[...named, "--target", target].map(shellWord).join(" ")}`]
      : [],
  };
}
