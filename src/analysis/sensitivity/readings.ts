// Ranks a game's settings by how far another value of each moves any headline figure of any scenario.
import type { z } from "zod";
import { own, type Plain } from "../../common/plain.ts";
import { labelOf, type Setting } from "../../engine/api/field.ts";
import { compile } from "../../engine/compile/program.ts";
import { type Cell, requesting, type Scenario } from "../../scenario/scenario.ts";
import { aboutOf } from "../about.ts";
import { aboutFolder, inTurn, type Legend, legendOf, pairedMove, sizeOf, tellingOf } from "../compare/moves.ts";
import { judged, PairSample } from "../measure/contrast.ts";
import { trialsForPrecision } from "../measure/looks.ts";
import { kindsOf } from "../measure/measurement.ts";
import { Sampler } from "../measure/sampler.ts";
import { applyOptions, type Options } from "../options.ts";
import type * as schema from "./schema.ts";
import { alternativesTo, tweaked } from "./tweaks.ts";

export interface RuleEffect extends z.infer<typeof schema.ruleEffect> {}
export interface RuleRanking extends z.infer<typeof schema.ruleRanking> {}

interface RankingOptions extends Options {
  /** The metrics to watch. Left out, each scenario's headline figures. */
  readonly metrics?: readonly string[];
  /** Also the book's own rules and the house rules, and not only the readings and assumptions. */
  readonly allRules?: boolean;
}

const USUAL_TRIALS = 2000;
/** A value that changes none of so many trials, or of a quarter of all if that is more, gets no further ones. */
const FEWEST_TO_DISMISS = 500;
const VERDICTS: readonly RuleEffect["verdict"][] = ["moves", "unclear", "idle", "untried", "unused"];

/** One setting in one scenario. It has no `cell` if no stage there reads it. */
interface Candidate {
  readonly key: string;
  readonly setting: Setting;
  readonly cell?: Cell;
  readonly from: Plain;
  readonly others: readonly Plain[];
}

/** One more on every fighter's die may cancel out where a larger die does not, so a die is tried at another size too. */
function valuesFor(setting: Setting, value: Plain): Plain[] {
  const [, dice, faces] = (setting.type === "dice" && /^(\d*d)(\d+)$/.exec(String(value))) || [];
  return [...alternativesTo(setting, value), ...(dice ? [`${dice}${2 * Number(faces)}`] : [])];
}

/** Each setting is tried in the featured cell, or else in the first cell that reads it. */
function candidatesIn({ ruleset, cells, featured }: Scenario, { allRules }: RankingOptions): Candidate[] {
  const firstCells = new Map<string | undefined, Cell>();
  for (const cell of [cells[featured], ...cells]) {
    const topics = compile(ruleset, cell.setup).compiledStages.flatMap(({ plan }) => plan.topics ?? []);
    for (const topic of [undefined, ...topics]) if (!firstCells.has(topic)) firstCells.set(topic, cell);
  }
  return Object.entries(ruleset.settings ?? {})
    .filter(([, { basis }]) => allRules || basis === "reading" || basis === "assumed")
    .map(([key, setting]) => {
      const cell = firstCells.get(setting.topic);
      const from = own(cell?.setup.rules, key) ?? null;
      return { key, setting, cell, from, others: cell ? valuesFor(setting, from) : [] };
    });
}

async function tryAll(scenario: Scenario, candidates: readonly Candidate[], options: RankingOptions) {
  const { seed, cells, featured, trials } = scenario;
  const about = aboutOf(scenario, seed);
  const usual = legendOf(about, cells[featured].setup);
  const legend: Legend = { ...usual, headlines: options.metrics ?? usual.headlines };
  const kinds = kindsOf({ metrics: about.metrics.filter(({ id }) => legend.headlines.includes(id)) });
  const tries = candidates.flatMap(({ key, cell, from, others }) =>
    others.flatMap((to) => {
      const changed = cell && tweaked(scenario, { path: `rules.${key}`, value: to }, cell);
      if (typeof changed !== "object" || !cell) return [];
      return {
        key,
        from,
        to,
        params: cell.params,
        sample: new PairSample({ params: cell.params, original: cell.setup, changed }, kinds),
      };
    }),
  );
  const samples = tries.map(({ sample }) => sample);
  const sampler = Sampler.of(scenario, options);
  await sampler.solve(samples);
  const firstLook = Math.min(trials, Math.max(FEWEST_TO_DISMISS, trials >> 2));
  await sampler.growUntil(samples, [firstLook, trials], (open) =>
    open.filter((sample) => Object.values(sample.contrast().gaps).some(({ differing }) => differing)),
  );
  const results = tries.map(({ sample, ...tried }) => ({ ...tried, gaps: sample.contrast().gaps }));
  return { scenario, candidates, legend, kinds, tries: results };
}

export async function rankRules(name: string, given: readonly Scenario[], asked: RankingOptions): Promise<RuleRanking> {
  const { precision, trials = precision === undefined ? USUAL_TRIALS : trialsForPrecision(precision), ...rest } = asked;
  const options = { ...rest, trials };
  const scenarios = given.map((each) => requesting(applyOptions(each, options), options.metrics ?? []));
  const played = await inTurn(
    scenarios.map((scenario) => ({ scenario, candidates: candidatesIn(scenario, options) })),
    ({ candidates }) => trials * candidates.flatMap(({ others }) => others).length,
    options,
    ({ scenario, candidates }, onProgress) => tryAll(scenario, candidates, { ...options, onProgress }),
  );
  const differences = judged(played.flatMap(({ tries }) => tries.flatMap(({ gaps }) => Object.values(gaps))));
  const rules = new Map<string, RuleEffect>();
  for (const { scenario, candidates, legend, kinds, tries } of played) {
    for (const { key, setting, cell } of candidates) {
      const own = tries.filter((each) => each.key === key);
      const moves = own.flatMap(({ from, to, params, gaps }) => {
        const all = Object.entries(gaps).flatMap(([id, gap]) =>
          pairedMove(params, id, kinds.get(id) ?? "mean", gap, differences.get(gap)),
        );
        return tellingOf(all, legend).map((move) => ({
          ...move,
          from,
          to,
          ...(given.length > 1 && { file: scenario.file }),
        }));
      });
      const differs = own.some(({ gaps }) => Object.values(gaps).some(({ differing }) => differing));
      const here =
        moves.length > 0 ? "moves" : differs ? "unclear" : own.length > 0 ? "idle" : cell ? "untried" : "unused";
      const id = `${scenario.ruleset.id} ${key}`;
      const { basis = "book", meaning, page } = setting;
      const { verdict: elsewhere = here, moves: earlier = [] } = rules.get(id) ?? {};
      rules.set(id, {
        key,
        label: labelOf(key, setting),
        basis,
        meaning,
        ...(page && { page }),
        verdict: VERDICTS.find((verdict) => verdict === here || verdict === elsewhere) ?? here,
        moves: [...earlier, ...moves].sort((a, b) => sizeOf(b) - sizeOf(a)),
      });
    }
  }
  const rankOf = ({ verdict, moves }: RuleEffect): number => (moves[0] ? -sizeOf(moves[0]) : VERDICTS.indexOf(verdict));
  return {
    analysis: "sensitivity",
    ...aboutFolder(name, scenarios, options),
    trials,
    rules: [...rules.values()].sort((a, b) => rankOf(a) - rankOf(b)),
    scenarios: played.map(({ scenario, legend }) => ({ file: scenario.file, name: scenario.name, legend })),
  };
}

/** The readings and assumptions that a run relies on, ranked. */
export async function rankReadings(scenario: Scenario, options: RankingOptions): Promise<RuleEffect[]> {
  const { rules } = await rankRules(scenario.name, [scenario], options);
  return rules.filter(({ verdict }) => verdict !== "unused");
}
