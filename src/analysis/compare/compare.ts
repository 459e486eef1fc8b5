import { InputError } from "../../common/input-error.ts";
import { mapValues, type PlainRecord } from "../../common/plain.ts";
import { listOf } from "../../common/text.ts";
import { isSameRuleset } from "../../engine/api/plugin.ts";
import { isScenario, type Scenario } from "../../scenario/scenario.ts";
import type { Figure } from "../../stats/figure.ts";
import { aboutOf } from "../about.ts";
import { type Analysis, endingOf } from "../analysis-results.ts";
import { kindsOf } from "../cell-result.ts";
import { redefinedMetrics } from "../changed-questions.ts";
import { applyOptions } from "../check-options.ts";
import type { Options } from "../options.ts";
import { type About, RESULTS_VERSION } from "../results.ts";
import { warningsOf } from "../warnings.ts";
import { type Contrast, contrastPlan, contrastsOf, isPreciseContrast } from "./contrast.ts";
import { type Against, type LineUp, lineUpChanges, lineUpScenarios, lineUpVariants } from "./line-up.ts";
import { type Difference, judged } from "./verdicts.ts";

export interface CompareOptions extends Options {
  /** One combined change, as values by path, or a second scenario. Left out, each variant is set against the first. */
  readonly with?: PlainRecord | Scenario;
}

export interface ComparedCell extends Pick<Contrast, "given"> {
  readonly params: PlainRecord;
  readonly method: "sample" | "exact";
  /** Each was played twice. 0 when exact. */
  readonly trials: number;
  /** For the metrics that have a value in both. */
  readonly differences: { readonly [id: string]: Difference };
  readonly original: { readonly [id: string]: Figure };
  readonly changed: { readonly [id: string]: Figure };
}

/** What `compare` gives. Its `axes` and `featured` are those of its own cells. */
export interface Comparison extends Analysis<"compare"> {
  readonly against: Against;
  /** What a reader must know about how the two were lined up. */
  readonly cautions: readonly string[];
  /** The characters that never have more than one copy. */
  readonly singles: readonly string[];
  readonly cells: readonly ComparedCell[];
}

/** The first pairing that has the most of the featured cell's values. */
function featuredOf({ pairings, axes }: LineUp, ...scenarios: Scenario[]): number {
  const wanted = scenarios.reduce<PlainRecord>(
    (so, { cells, featured }) => Object.assign({}, cells[featured].params, so),
    {},
  );
  const likeness = pairings.map(
    ({ params }) => axes.filter(({ path }) => JSON.stringify(params[path]) === JSON.stringify(wanted[path])).length,
  );
  return likeness.indexOf(Math.max(...likeness));
}

/** A caution about the metrics that only one of the two has. Two with none in common are refused. */
function unsharedMetrics(ours: About, theirs: About, file: string): string[] {
  const [first, second] = [ours, theirs].map(({ metrics }) => new Set(metrics.map(({ id }) => id)));
  const lone = [...first, ...second].filter((id) => !first.has(id) || !second.has(id));
  if (lone.length === first.size + second.size) {
    const advice = "Metrics are matched by id, so give the characters and sides the same names in both.";
    throw new InputError(`The two have no metric in common. ${advice}`, { file });
  }
  return lone.length > 0 ? [`Not compared, as only one of the two has them: ${listOf(lone, "and")}.`] : [];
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
  const unshared = unsharedMetrics(aboutOriginals, aboutChanged, second.file);
  const redefined = redefinedMetrics(aboutOriginals, aboutChanged).map(
    ({ id, was, is }) => `${id} is ${was} in the original, and ${is} in the changed version.`,
  );
  const played = [...originals, ...changed];
  const about = isOneGame ? aboutOf(scenario, seed, played) : aboutOriginals;
  const plan = contrastPlan(scenario, options, kindsOf(about), second);
  const contrasts = await contrastsOf(pairings, plan);
  const differences = judged(contrasts.flatMap(({ gaps }) => Object.values(gaps)));
  const several = new Set(played.flatMap(({ setup }) => setup.characters.flatMap((c) => (c.count > 1 ? c.id : []))));
  return {
    version: RESULTS_VERSION,
    analysis: "compare",
    ...about,
    ...warningsOf(scenario, second),
    axes,
    featured: featuredOf(lineUp, scenario, second),
    against,
    cautions: [...lineUp.cautions, ...unshared, ...redefined],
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
}
