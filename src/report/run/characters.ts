import type { About } from "../../analysis/results.ts";
import { capitalised } from "../../common/text.ts";
import type { MetricInfo, Role } from "../../engine/api/metric.ts";
import { counted, figureCell, figureNotes } from "../format.ts";
import { isIn } from "../key-metrics.ts";
import { estimateOf, familiesOf, nameOf, overall } from "../metrics.ts";
import type { Table } from "../report.ts";
import { withUnit } from "../words.ts";
import type { Sweep } from "./sweep.ts";
import { timeNotes } from "./tables.ts";

export const MOST_CHARACTERS = 30;
const MOST_COLUMNS = 6;
const FIRST_ROLES: readonly (Role | undefined)[] = ["down", "dead", "health"];
/** Ways to be out of a fight without going down. */
const OTHER_ENDS: readonly (Role | undefined)[] = ["collapsed", "fled"];
/** The journey's section has these. */
const TOLD_ELSEWHERE: readonly (Role | undefined)[] = ["standing", "causeOfDeath"];

/** What the labels of a family say once the name is taken out: "drowns", "Health". */
function withoutName(about: About, metric: MetricInfo): string {
  const name = nameOf(about, metric) ?? metric.label;
  const { label } = metric;
  const rest = label.startsWith(name)
    ? label.slice(name.length).replace(/^['’]s\b/, "")
    : label.replace(` ${name}`, metric.kind === "time" ? " one" : " each");
  return capitalised(withUnit({ ...metric, label: rest.trim() || label }));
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
    FIRST_ROLES.includes(role)
      ? FIRST_ROLES.indexOf(role)
      : OTHER_ENDS.includes(role)
        ? 3
        : headline
          ? 4
          : kind === "chance"
            ? 5
            : 6;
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
      return metric ? figureCell(lead.metrics[metric.id], metric.kind) : "";
    }),
  ]);
  const firsts = families.map(([first]) => first);
  const columns = [
    { title: "Character" },
    ...firsts.map((metric) => ({ title: withoutName(results, metric), numeric: true })),
  ];
  const hasBoth = firsts.some(({ role }) => role === "down") && firsts.some(({ role }) => role === "dead");
  const notes = [
    ...(hasBoth ? ["The dead count as down too."] : []),
    ...(firsts.some(({ role }) => role === "collapsed") ? ["To collapse is not to go down."] : []),
    ...figureNotes(rows),
    ...timeNotes(firsts),
    ...moreCharactersNotes(cast.length),
  ];
  return [{ type: "table", title: "Each character", columns, rows, notes }];
}
