import { isIn } from "../../analysis/grade.ts";
import type { Role } from "../../engine/api/metric.ts";
import { heatMap } from "../charts/heat-map.ts";
import type { Point } from "../charts/plot.ts";
import { figureCell, figureNotes } from "../format.ts";
import { estimateOf, happens, withRole } from "../metrics.ts";
import type { Block, Table } from "../report.ts";
import { positionsOf, spread } from "../words.ts";
import { castOf, MOST_CHARACTERS, moreCharactersNotes } from "./characters.ts";
import { featuredSubtitle } from "./featured.ts";
import type { Sweep } from "./sweep.ts";

const MOST_STAGES = 12;
const CHANCE = { label: "Chance", kind: "chance" } as const;

/** The first of these that the game reports tells how the party fares. */
const STATES: readonly (readonly [Role, string])[] = [
  ["standing", "Still standing after each stage"],
  ["down", "Down after each stage"],
  ["dead", "Dead after each stage"],
];

/** The points of a chart, with a row for each character, for those who want their intervals. */
function pointsTable(
  title: string,
  names: readonly string[],
  titles: readonly string[],
  cell: (row: number, column: number) => Point["figure"],
  more: readonly string[],
): Table {
  const rows = names.map((name, row) => [
    name,
    ...titles.map((_, column) => (cell(row, column) ? figureCell(cell(row, column), "chance") : "")),
  ]);
  const columns = [{ title: "Character" }, ...titles.map((each) => ({ title: each, numeric: true }))];
  return { type: "table", title, columns, rows, notes: [...figureNotes(rows), ...more], folded: true };
}

/** Someone can be standing after a lost fight, and not standing though never down. */
function standingNotes({ results, lead }: Sweep): string[] {
  const flees = results.metrics.some((metric) => metric.role === "fled" && happens([lead], metric));
  return [
    ...(flees ? ["Those who flee count as standing."] : []),
    ...(withRole(results, "collapsed").some((metric) => happens([lead], metric))
      ? ["Those who collapse are not standing."]
      : []),
  ];
}

/** How the characters fare from stage to stage. */
export function journeyBlocks(sweep: Sweep): Block[] {
  const { results, lead } = sweep;
  const staged = results.metrics.filter(
    (metric) => metric.stage !== undefined && estimateOf(lead, metric) !== undefined,
  );
  const [role, title] = STATES.find(([each]) => staged.some((metric) => metric.role === each)) ?? [];
  if (title === undefined) return [];
  const metrics = staged.filter((metric) => metric.role === role);
  const all = results.stages.filter(({ id }) => metrics.some(({ stage }) => stage === id));
  const stages = spread(all, MOST_STAGES);
  const everyone = castOf(sweep).filter(({ id }) => metrics.some(({ character }) => character === id));
  const cast = everyone.slice(0, MOST_CHARACTERS);
  const figure = (who: number, when: number): Point["figure"] => {
    const metric = metrics.find(({ character, stage }) => character === cast[who].id && stage === stages[when].id);
    return metric && isIn(stages[when], metric.character) ? lead.metrics[metric.id] : undefined;
  };
  const [names, stageNames] = [cast.map(({ name }) => name), stages.map(({ name }) => name)];
  const cut = [
    ...(role === "standing" ? standingNotes(sweep) : []),
    ...(cast.some(({ id }) => stages.some((stage) => !isIn(stage, id))) ? ["Blank for those not in a stage."] : []),
    ...moreCharactersNotes(everyone.length),
    ...(stages.length < all.length ? [`Shows ${stages.length} of ${all.length} stages.`] : []),
  ];
  return [
    heatMap({
      name: "journey",
      title,
      subtitle: featuredSubtitle(sweep, "The chance for each character.", ...cut),
      measure: CHANCE,
      along: { label: "Stage", names: stageNames },
      series: { names },
      points: positionsOf(cast).flatMap((series) =>
        positionsOf(stages).map((at) => ({ figure: figure(series, at), at, series })),
      ),
    }),
    pointsTable(`${title}, with intervals`, names, stageNames, figure, cut),
  ];
}
