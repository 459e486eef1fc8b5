// The account in tables and a chart: who falls, to what, and who uses what.

import { sum } from "simple-statistics";
import type { Fall } from "../../analysis/account.ts";
import type { Results } from "../../analysis/results.ts";
import { groupBy } from "../../common/plain.ts";
import { capitalised } from "../../common/text.ts";
import type { MetricInfo } from "../../engine/api/metric.ts";
import { stageInWords } from "../../engine/api/setup.ts";
import type { Figure } from "../../stats/figure.ts";
import { stackChart } from "../charts/bars.ts";
import type { Plot } from "../charts/plot.ts";
import { SERIES_COLOURS } from "../charts/theme.ts";
import { compact, formatEstimate, formatSignificant } from "../format.ts";
import { headlineFamilies, isAboutHarm, isJourney } from "../key-metrics.ts";
import { estimateOf, happens, predicateOf, withRole } from "../metrics.ts";
import type { Chart, Table } from "../report.ts";
import { canHappen, castOf, MOST_CHARACTERS } from "./characters.ts";
import { type Sweep, sliceOf } from "./sweep.ts";
import { chanceText } from "./tables.ts";

const MOST_FALLS = 30;
const MOST_FATES = 4;

function nameIn(all: readonly { readonly id: string; readonly name: string }[], id: string | null): string | undefined {
  return all.find((each) => each.id === id)?.name;
}

function stageOf({ stages }: Results, fall: Fall): string | undefined {
  const stage = stages.find(({ id }) => id === fall.stage);
  return stage && stageInWords(stages, stage);
}

/** "Ronin (katana)", or the cause where nobody struck: "drowning". */
function culpritOf({ characters }: Results, { who, by, what, cause }: Fall): string {
  const striker = by === who ? undefined : nameIn(characters, by);
  const means = what?.replaceAll("-", " ");
  if (striker === undefined) return means ?? cause ?? "too rare to say";
  return means ? `${striker} (${means})` : striker;
}

/** The totals of `key`, by what `nameOf` calls each fall, the largest first. */
function tolls(falls: readonly Fall[], key: "down" | "dead", nameOf: (fall: Fall) => string): [string, number][] {
  return [...groupBy(falls, nameOf)]
    .map(([name, some]): [string, number] => [name, sum(some.map((fall) => fall[key]))])
    .filter(([, toll]) => toll > 0)
    .sort((a, b) => b[1] - a[1]);
}

/** Deaths are told where they are a fair part of the falls. */
function gravestOf(falls: readonly Fall[]): "down" | "dead" {
  return sum(falls.map(({ dead }) => dead)) * 5 >= sum(falls.map(({ down }) => down)) ? "dead" : "down";
}

/** A row for each of the first side, or for the `most` who are most at risk: their chances, and what mostly fells them. */
export function fatesTable(sweep: Sweep, most: number): Table[] {
  const { results, lead, ours, keys } = sweep;
  const down = [withRole(results, "everDown"), withRole(results, "down")].find(({ length }) => length > 0) ?? [];
  const hazards = headlineFamilies(results, [lead]).filter(
    ([{ kind, character }]) => kind === "chance" && character !== undefined,
  );
  const spelling = (family: readonly MetricInfo[]): string => family.map((metric) => estimateOf(lead, metric)).join();
  const families = (
    isAboutHarm(results) ? [down, withRole(results, "dead"), ...hazards] : [...hazards, down, withRole(results, "dead")]
  )
    .map((family) => family.filter(({ side }) => side === ours))
    .filter(
      (family, at, all) =>
        family.some((metric) => happens([lead], metric)) &&
        ((isAboutHarm(results) && at < 2) || !all.slice(0, at).some((other) => spelling(other) === spelling(family))),
    )
    .slice(0, MOST_FATES);
  const metricOf = (family: readonly MetricInfo[], id: string): MetricInfo | undefined =>
    family.find(({ character }) => character === id);
  const risk = ({ id }: { id: string }): number =>
    sum(families.map((family) => estimateOf(lead, metricOf(family, id)) ?? 0));
  const cast = castOf(sweep)
    .filter(({ side }) => side === ours)
    .sort((a, b) => risk(b) - risk(a));
  if (families.length === 0 || keys.length === 0) return [];
  const mostlyBy = (who: string): string[] => {
    const falls = results.account?.falls.filter((fall) => fall.who === who && fall.seen[0] + fall.seen[1] > 0) ?? [];
    const where = (fall: Fall): string => (isJourney(results) && fall.stage ? `, in ${stageOf(results, fall)}` : "");
    return results.account
      ? [capitalised(tolls(falls, gravestOf(falls), (fall) => culpritOf(results, fall) + where(fall))[0]?.[0] ?? "")]
      : [];
  };
  const rows = cast.slice(0, most).map(({ id, name }) => [
    name,
    ...families.map((family) => {
      const metric = metricOf(family, id);
      return metric && canHappen(sweep, metric) ? compact(chanceText(sweep, lead.metrics[metric.id])) : "–";
    }),
    ...mostlyBy(id),
  ]);
  const columns = [
    { title: "" },
    ...families.map(([first]) => ({ title: capitalised(predicateOf(results, first)), numeric: true })),
    ...(results.account ? [{ title: "Mostly by" }] : []),
  ];
  return [
    {
      type: "table",
      columns,
      rows,
      notes: cast.length > most ? [`The other ${cast.length - most} are at less risk.`] : [],
    },
  ];
}

/** How often each character used each weapon, technique or action, and for how much damage. */
export function usesTable({ results }: Sweep): Table[] {
  const uses = results.account?.uses ?? [];
  const hasDamage = uses.some(({ damage }) => damage > 0);
  const rows = uses.map(({ who, what, perTrial, damage }, at) => [
    uses[at - 1]?.who === who ? "" : (nameIn(results.characters, who) ?? who),
    capitalised(what.replaceAll("-", " ")),
    // A game that tells no events has only its damage counted.
    perTrial > 0 ? formatSignificant(perTrial, 2) : "",
    ...(hasDamage ? [damage > 0 ? formatSignificant(damage, 2) : ""] : []),
  ]);
  const figures = ["Times", ...(hasDamage ? ["Damage"] : [])].map((title) => ({ title, numeric: true }));
  return rows.length > 0
    ? [{ type: "table", columns: [{ title: "" }, { title: "In a trial" }, ...figures], rows }]
    : [];
}

/** A share of a chance that rests on so many falls, with about the digits that they support. */
function roughly(estimate: number, seen: number): Figure {
  const margin = (2 * estimate) / Math.sqrt(Math.max(1, seen));
  return { estimate, low: Math.max(0, estimate - margin), high: Math.min(1, estimate + margin) };
}

/** Each of the first side's chance to go down, or to die, cut up by what did it. */
export function fallsChart(sweep: Sweep, key: "down" | "dead"): Chart[] {
  const { results, ours } = sweep;
  const all = results.account?.falls.filter((fall) => fall[key] > 0) ?? [];
  const cast = castOf(sweep)
    .filter(({ id, side }) => side === ours && all.some(({ who }) => who === id))
    .slice(0, MOST_CHARACTERS);
  const falls = all.filter(({ who }) => cast.some(({ id }) => id === who));
  const seen = (some: readonly Fall[]): number => sum(some.map((fall) => fall.seen[key === "down" ? 0 : 1]));
  if (seen(falls) === 0) return [];
  const ranked = tolls(falls, key, (fall) => culpritOf(results, fall)).map(([name]) => name);
  const names =
    ranked.length > SERIES_COLOURS.length ? [...ranked.slice(0, SERIES_COLOURS.length - 1), "other"] : ranked;
  const seriesOf = (fall: Fall): number => Math.min(ranked.indexOf(culpritOf(results, fall)), names.length - 1);
  const figureOf = (some: readonly Fall[]): Figure | undefined =>
    some.length > 0 ? roughly(sum(some.map((fall) => fall[key])), seen(some)) : undefined;
  const plot: Plot = {
    name: key === "down" ? "falls" : "deaths",
    title: key === "down" ? "Who goes down, and to what" : "Who dies, and of what",
    subtitle: sliceOf(sweep, []).caveats.join(" "),
    measure: { label: "Chance", kind: "chance" },
    along: { names: cast.map(({ name }) => name) },
    series: { names: names.map(capitalised) },
    points: cast.flatMap(({ id }, at) =>
      names.map((_, series) => ({
        at,
        series,
        figure: figureOf(falls.filter((fall) => fall.who === id && seriesOf(fall) === series)),
      })),
    ),
  };
  return [
    stackChart(
      plot,
      cast.map(({ id }) => figureOf(falls.filter(({ who }) => who === id))),
    ),
  ];
}

/** The likeliest falls of every side. */
export function fallsTable({ results }: Sweep): Table[] {
  const all = results.account?.falls.toSorted((a, b) => b.down + b.dead - (a.down + a.dead)) ?? [];
  const rows = all
    .slice(0, MOST_FALLS)
    .map((fall) => [
      nameIn(results.characters, fall.who) ?? fall.who,
      ...(isJourney(results) ? [capitalised(stageOf(results, fall) ?? "")] : []),
      capitalised(culpritOf(results, fall)),
      ...[fall.down, fall.dead].map((chance, at) =>
        chance > 0 ? formatEstimate(roughly(chance, fall.seen[at]), "chance") : "",
      ),
    ]);
  const columns = [
    ...["Who", ...(isJourney(results) ? ["Stage"] : []), "By"].map((title) => ({ title })),
    ...["Goes down", "Dies"].map((title) => ({ title, numeric: true })),
  ];
  const notes = all.length > MOST_FALLS ? ["These are the likeliest; falls.csv has them all."] : [];
  return rows.length > 0 ? [{ type: "table", title: "Every fall", columns, rows, notes, folded: true }] : [];
}
