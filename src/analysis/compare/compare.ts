import type { z } from "zod";
import { InputError } from "../../common/input-error.ts";
import { mapValues, type Plain, type PlainRecord } from "../../common/plain.ts";
import { grouped, listOf } from "../../common/text.ts";
import { isSameRuleset } from "../../engine/api/plugin.ts";
import { changeCell, changeScenario } from "../../scenario/change-scenario.ts";
import { LIMITS } from "../../scenario/limits.ts";
import { findKey } from "../../scenario/parse/keys.ts";
import { type Axis, type Cell, isScenario, type Scenario } from "../../scenario/scenario.ts";
import { HEADING } from "../../scenario/schema/schema.ts";
import { VARIANT } from "../../scenario/sweep/grid.ts";
import { aboutOf, warningsOf } from "../about.ts";
import {
  type Contrast,
  contrastPlan,
  contrastsOf,
  isPreciseContrast,
  judged,
  type Pairing,
} from "../measure/contrast.ts";
import { kindsOf } from "../measure/measurement.ts";
import { applyOptions, type Options } from "../options.ts";
import { type About, endingOf, RESULTS_VERSION } from "../results.ts";
import type * as schema from "./schema.ts";
import { changesBetween, isSameFormula } from "./what-changed.ts";

export interface Comparison extends z.infer<typeof schema.comparison> {}
export type ComparedCell = Comparison["cells"][number];

/** Which cell is set against which. */
interface LineUp {
  readonly against: Comparison["against"];
  readonly axes: readonly Axis[];
  readonly pairings: readonly Pairing[];
  readonly cautions: readonly string[];
}

const FLAG = { file: "--with" };

function keyOf(params: PlainRecord, axes: readonly Axis[]): string {
  return JSON.stringify(axes.map(({ path }) => params[path]));
}

function narrowed(axis: Axis, keeps: (value: Plain) => boolean): Axis {
  const { values, numbers } = axis;
  const kept = values.map(keeps);
  return {
    ...axis,
    values: values.filter((_, at) => kept[at]),
    ...(numbers && { numbers: numbers.filter((_, at) => kept[at]) }),
  };
}

function lineUpChanges(scenario: Scenario, given: PlainRecord): LineUp {
  const changes = Object.entries(given).map(([path, value]) => ({ path, value, place: FLAG }));
  if (changes.length === 0) throw new InputError("It holds no change. Give a path and its new value.", FLAG);
  const heading = changes.find(({ path }) => findKey(path, { ...HEADING, ruleset: {} }) !== undefined);
  if (heading) {
    const advice = "Change both with --set, or give a second file.";
    throw new InputError(`${heading.path} cannot differ, as it is not part of what is played. ${advice}`, FLAG);
  }
  const changed = changeScenario(scenario, changes);
  const pinned = scenario.axes.filter(
    ({ path, values }) => values.length > 1 && changed.axes.find((axis) => axis.path === path)?.values.length === 1,
  );
  return {
    against: { type: "changes", changes: given },
    axes: scenario.axes,
    pairings: scenario.cells.map((cell) => ({
      params: cell.params,
      original: cell.setup,
      changed: changeCell(scenario, cell, changes),
    })),
    cautions: [
      ...pinned.map(({ path }) => `${path} is swept too, so each of its values is set against the new one.`),
      ...changed.warnings
        .filter((warning) => warning.startsWith(FLAG.file))
        .map((warning) => `In the changed copy: ${warning.replace(/^--with\S* /, "")}`),
    ],
  };
}

function lineUpVariants({ axes, cells, file }: Scenario): LineUp {
  const [variants, ...swept] = axes;
  if (variants?.path !== VARIANT || variants.values.length < 2) {
    const advice = "Give --with PATH=VALUE, a second file, or two or more variants.";
    throw new InputError(`There is nothing to compare it with. ${advice}`, { file });
  }
  const first = String(variants.values[0]);
  const each = cells.length / variants.values.length;
  return {
    against: { type: "variants", first },
    axes: [narrowed(variants, (name) => name !== first), ...swept],
    pairings: cells
      .slice(each)
      .map(({ params, setup }, at) => ({ params, original: cells[at % each].setup, changed: setup })),
    cautions: [],
  };
}

/** Cells meet where they agree on every path that both sweep. A path that only one sweeps meets all of the other's. */
export function lineUpScenarios(scenario: Scenario, other: Scenario): LineUp {
  const sweeps = ({ axes }: Scenario): Axis[] => axes.filter(({ values }) => values.length > 1);
  const has = (axes: readonly Axis[], { path }: Axis): boolean => axes.some((axis) => axis.path === path);
  const [ours, theirs] = [sweeps(scenario), sweeps(other)];
  const shared = ours.filter((axis) => has(theirs, axis));
  const partners = new Map<string, Cell[]>();
  for (const cell of other.cells) {
    const key = keyOf(cell.params, shared);
    partners.get(key)?.push(cell) ?? partners.set(key, [cell]);
  }
  const partnersOf = ({ params }: Cell): Cell[] => partners.get(keyOf(params, shared)) ?? [];
  const count = scenario.cells.reduce((sum, cell) => sum + partnersOf(cell).length, 0);
  const paths = listOf(
    shared.map(({ path }) => path),
    "and",
  );
  if (count === 0 || count > LIMITS.cells) {
    const problem =
      count === 0
        ? `Both files sweep ${paths}, but no cell of one has the values of a cell of the other.`
        : `The two sweeps make ${grouped(count)} pairs of cells; the limit is ${grouped(LIMITS.cells)}.`;
    throw new InputError(`${problem} Sweep the same values in both, or pin a path with --set.`, { file: other.file });
  }
  const onlyTheirs = theirs.filter((axis) => !has(ours, axis));
  const pairings = scenario.cells.flatMap((cell) =>
    partnersOf(cell).map(({ params, setup }) => ({
      params: { ...cell.params, ...Object.fromEntries(onlyTheirs.map(({ path }) => [path, params[path]])) },
      original: cell.setup,
      changed: setup,
    })),
  );
  const axes = [...scenario.axes.filter((axis) => !has(onlyTheirs, axis)), ...onlyTheirs].map((axis) => {
    const met = new Set(pairings.map(({ params }) => JSON.stringify(params[axis.path])));
    return narrowed(axis, (value) => met.has(JSON.stringify(value)));
  });
  const unmet = (cells: readonly Cell[], arm: "original" | "changed"): number =>
    cells.length - new Set(pairings.map((pairing) => pairing[arm])).size;
  const leftOut = unmet(scenario.cells, "original") + unmet(other.cells, "changed");
  const cautions = [
    other.seed !== scenario.seed && `Both were played on the first file's seed, ${scenario.seed}, to share their dice.`,
    leftOut > 0 && `Cells left out, as the other file lacks their ${paths}: ${grouped(leftOut)}.`,
    ...ours
      .filter((axis) => !has(shared, axis))
      .map(({ path }) => `Only the first file sweeps ${path}; the second keeps its own value.`),
    ...onlyTheirs.map(({ path }) => `Only the second file sweeps ${path}; the first keeps its own value.`),
  ];
  return {
    against: { type: "scenario", name: other.name, scenario: other.document },
    axes,
    pairings,
    cautions: cautions.filter((caution) => caution !== false),
  };
}

export interface CompareOptions extends Options {
  /** One combined change, as values by path, or a second scenario. Left out, each variant is set against the first. */
  readonly with?: PlainRecord | Scenario;
  /** Hears the comparison so far, a few times before the end. It changes no result. */
  readonly onLook?: (comparison: Comparison) => void;
}

/** The first pairing that has the most of the featured cell's values. */
export function featuredOf({ pairings, axes }: LineUp, ...scenarios: Scenario[]): number {
  const wanted = scenarios.reduce<PlainRecord>(
    (so, { cells, featured }) => Object.assign({}, cells[featured].params, so),
    {},
  );
  const likeness = pairings.map(
    ({ params }) => axes.filter(({ path }) => JSON.stringify(params[path]) === JSON.stringify(wanted[path])).length,
  );
  return likeness.indexOf(Math.max(...likeness));
}

/** Cautions about the metrics that only one of the two has, or that have two formulas. With none in common they are refused. */
function unlikeMetrics(ours: About, theirs: About, file: string): string[] {
  const [first, second] = [ours, theirs].map(({ metrics }) => new Map(metrics.map(({ id, formula }) => [id, formula])));
  const lone = [...first.keys(), ...second.keys()].filter((id) => !first.has(id) || !second.has(id));
  if (lone.length === first.size + second.size) {
    const advice = "Metrics are matched by id, so give the characters and sides the same names in both.";
    throw new InputError(`The two have no metric in common. ${advice}`, { file });
  }
  const redefined = [...second].flatMap(([id, is]) => {
    const was = first.get(id);
    return was && is && !isSameFormula(was, is)
      ? `${id} is ${was} in the original, and ${is} in the changed version.`
      : [];
  });
  return [
    ...(lone.length > 0 ? [`Not compared, as only one of the two has them: ${listOf(lone, "and")}.`] : []),
    ...redefined,
  ];
}

/** Plays a scenario and a changed copy on the same dice, cell by cell, and gives changed minus original. */
export async function compare(given: Scenario, options: CompareOptions = {}): Promise<Comparison> {
  const scenario = applyOptions(given, options);
  const { seed, file } = scenario;
  const change = options.with;
  const other = change && isScenario(change) ? applyOptions(change, options) : undefined;
  const lineUp = other
    ? lineUpScenarios(scenario, other)
    : change && !isScenario(change)
      ? lineUpChanges(scenario, change)
      : lineUpVariants(scenario);
  const { pairings, axes, against } = lineUp;
  const second = other ?? scenario;
  const isOneGame = isSameRuleset(second.ruleset, scenario.ruleset);
  const areCode = !scenario.ruleset.gameFile && !second.ruleset.gameFile;
  if (areCode && !isOneGame && second.ruleset.id === scenario.ruleset.id)
    throw new InputError("The two have different rulesets of one id. Give both the same plugins.", { file });

  const changed = pairings.map((pairing) => ({ params: pairing.params, setup: pairing.changed }));
  const originals = [...new Set(pairings.map(({ original }) => original))].map((setup) => ({ params: {}, setup }));
  const aboutOriginals = aboutOf(scenario, seed, originals);
  const aboutChanged = aboutOf(second, seed, changed);
  const cautions = [...lineUp.cautions, ...unlikeMetrics(aboutOriginals, aboutChanged, second.file)];
  const played = [...originals, ...changed];
  const about = isOneGame ? aboutOf(scenario, seed, played) : aboutOriginals;
  const plan = contrastPlan(scenario, options, kindsOf(about), second);
  const featured = featuredOf(lineUp, scenario, second);
  const several = new Set(played.flatMap(({ setup }) => setup.characters.flatMap((c) => (c.count > 1 ? c.id : []))));
  const comparisonOf = (contrasts: readonly Contrast[]): Comparison => {
    const differences = judged(contrasts.flatMap(({ gaps }) => Object.values(gaps)));
    return {
      version: RESULTS_VERSION,
      analysis: "compare",
      ...about,
      ...warningsOf(scenario, second),
      axes,
      featured,
      against,
      changes: changesBetween(scenario, second, [pairings[featured]]),
      cautions,
      singles: about.characters.map(({ id }) => id).filter((id) => !several.has(id)),
      cells: contrasts.map(({ method, trials, gaps, given }, at) => ({
        params: pairings[at].params,
        method,
        trials,
        ...(given && { given }),
        differences: Object.fromEntries(
          Object.entries(gaps).flatMap(([id, gap]) => {
            const difference = differences.get(gap);
            return difference ? [[id, difference]] : [];
          }),
        ),
        original: mapValues(gaps, (gap) => gap.original),
        changed: mapValues(gaps, (gap) => gap.changed),
      })),
      ...endingOf(
        options,
        contrasts.every((contrast) => isPreciseContrast(contrast, plan)),
      ),
    };
  };
  const { onLook } = options;
  return comparisonOf(await contrastsOf(pairings, plan, onLook && ((contrasts) => onLook(comparisonOf(contrasts)))));
}
