import { isIn } from "../../analysis/grade.ts";
import { counted } from "../../common/text.ts";
import type { MetricInfo, Role } from "../../engine/api/metric.ts";
import { figureNotes } from "../format.ts";
import { estimateOf, familiesOf, happens, overall, predicateOf } from "../metrics.ts";
import type { Table } from "../report.ts";
import type { Sweep } from "./sweep.ts";
import { metricTitle, runCell, timeNotes } from "./tables.ts";

export const MOST_CHARACTERS = 30;
const MOST_COLUMNS = 6;
const FIRST_ROLES: readonly (Role | undefined)[] = ["everDown", "down", "dead", "health"];
/** Ways to be out of a fight without going down. */
const OTHER_ENDS: readonly (Role | undefined)[] = ["everCollapsed", "collapsed", "fled"];
/** The journey's section has these. */
const TOLD_ELSEWHERE: readonly (Role | undefined)[] = ["standing", "causeOfDeath"];

/** False for what was never seen, and belongs to stages that the character is in none of. */
export function canHappen({ results, lead }: Sweep, metric: MetricInfo): boolean {
  const stages = results.stages.filter(({ id }) =>
    results.metrics.some(({ family, stage }) => family === metric.family && stage === id),
  );
  return happens([lead], metric) || stages.length === 0 || stages.some((stage) => isIn(stage, metric.character));
}

/** Those who take part in the featured cell, with their number where there are copies. */
export function castOf({ results, lead }: Sweep): { id: string; side: string; name: string }[] {
  return results.characters.flatMap(({ id, side, name }) => {
    const own = results.metrics.find((metric) => metric.character === id && estimateOf(lead, metric) !== undefined);
    const copies = own && (lead.tallies[own.id]?.copies ?? 1);
    return copies && results.stages.some((stage) => isIn(stage, id))
      ? [{ id, side, name: copies > 1 ? `${name} (each of ${copies})` : name }]
      : [];
  });
}

export function moreCharactersNotes(count: number): string[] {
  return count > MOST_CHARACTERS
    ? [`These are the first ${MOST_CHARACTERS} of ${counted(count, "character")}; summary.csv has them all.`]
    : [];
}

/** A row for each character of the featured cell, and a column for each of the metrics that tell most about them. */
export function charactersTable(sweep: Sweep): Table[] {
  const { results, lead } = sweep;
  const cast = castOf(sweep);
  const values = (family: readonly MetricInfo[]): string => family.map((metric) => estimateOf(lead, metric)).join();
  const rank = ([{ role, headline, kind }]: MetricInfo[]): number =>
    [...FIRST_ROLES.map((each) => each === role), OTHER_ENDS.includes(role), headline, kind === "chance", true].indexOf(
      true,
    );
  const own = overall(results).filter(
    ({ character, role }) => character !== undefined && !TOLD_ELSEWHERE.includes(role),
  );
  const families = familiesOf(own)
    .sort((a, b) => rank(a) - rank(b))
    .filter((family, i, all) => {
      const isNews =
        family.some((metric) => estimateOf(lead, metric)) &&
        !all.slice(0, i).some((other) => values(other) === values(family));
      return isNews || FIRST_ROLES.includes(family[0].role) || (family[0].headline && family[0].kind === "chance");
    })
    .slice(0, MOST_COLUMNS);
  if (cast.length === 0 || families.length === 0) return [];
  const rows = cast.slice(0, MOST_CHARACTERS).map(({ id, name }) => [
    name,
    ...families.map((family) => {
      const metric = family.find(({ character }) => character === id);
      return metric && canHappen(sweep, metric) ? runCell(metric, lead.metrics[metric.id]) : "–";
    }),
  ]);
  const firsts = families.map(([first]) => first);
  const columns = [
    { title: "Character" },
    ...firsts.map((metric) => ({
      title: metricTitle({ ...metric, label: predicateOf(results, metric) }),
      numeric: true,
    })),
  ];
  const hasBoth = firsts.some(({ role }) => role === "down") && firsts.some(({ role }) => role === "dead");
  const notes = [
    ...(hasBoth ? ["The dead count as down too."] : []),
    ...(firsts.some(({ role }) => role === "collapsed" || role === "everCollapsed")
      ? ["To collapse is not to go down."]
      : []),
    ...figureNotes(rows),
    ...timeNotes(firsts),
    ...moreCharactersNotes(cast.length),
  ];
  return [{ type: "table", title: "Each character", columns, rows, notes }];
}
