import type { z } from "zod";
import { InputError } from "../../common/input-error.ts";
import { suggest } from "../../common/suggest.ts";
import { quote } from "../../common/text.ts";
import type { MetricInfo } from "../../engine/api/metric.ts";
import type { CharacterSetup, Setup } from "../../engine/api/setup.ts";
import { toId } from "../../scenario/parse/names.ts";
import { requesting, type Scenario } from "../../scenario/scenario.ts";
import { NO_FIGURE } from "../../stats/figure.ts";
import { aboutOf } from "../about.ts";
import {
  type Contrast,
  type ContrastPlan,
  contrastPlan,
  contrastsOf,
  isClear,
  isPreciseContrast,
  judged,
} from "../measure/contrast.ts";
import { briefly } from "../measure/looks.ts";
import { applyOptions, type Options } from "../options.ts";
import { endingOf, metricNamed, RESULTS_VERSION } from "../results.ts";
import { type ExchangeRate, exchangeRates, healthOf } from "./exchange.ts";
import type * as schema from "./schema.ts";
import {
  entryTweaks,
  type NotVaried,
  type Proposal,
  readingTweaks,
  type Score,
  scoresOf,
  stepsOf,
  tacticTweaks,
  tweaked,
} from "./tweaks.ts";

export interface SensitivityOptions extends Options {
  readonly metric: string;
  /** Varies the readings and assumptions that the scenario relies on, in place of the characters. Tactics are varied either way. */
  readonly readings?: boolean;
  /** The characters or sides to vary. Left out, all. */
  readonly who?: readonly string[];
}

export interface Sensitivity extends z.infer<typeof schema.sensitivity> {}
export type Effect = Sensitivity["effects"][number];

function charactersNamed({ characters, sides }: Setup, who: readonly string[]): CharacterSetup[] {
  const ids = new Set([...characters, ...sides].map(({ id }) => id));
  const stray = who.find((name) => !ids.has(toId(name)));
  if (stray !== undefined)
    throw new InputError(`${quote(stray)} is no character or side. ${suggest(stray, ids)}`, { file: "--who" });
  return characters.filter(({ id, side }) => who.some((name) => [id, side].includes(toId(name))));
}

/** The character whose point of view a metric takes: its own, the first of its side, or the first of all. */
function subjectOf(present: readonly CharacterSetup[], { character, side }: MetricInfo): CharacterSetup[] {
  const about = present.filter((each) =>
    character ? each.id === character : side === undefined || each.side === side,
  );
  return about.slice(0, 1);
}

function isScore(each: Score | NotVaried): each is Score {
  return "path" in each;
}

/** Tries the changes that the ruleset accepts, and says why of the others. */
async function tryOut(
  scenario: Scenario,
  proposals: readonly Proposal[],
  plan: ContrastPlan,
): Promise<Pick<Sensitivity, "original" | "effects" | "notVaried"> & { isPrecise: boolean }> {
  const [metric] = plan.kinds.keys();
  const notVaried: NotVaried[] = [];
  const tried = proposals.flatMap((tweak) => {
    const changed = "reason" in tweak ? tweak.reason : tweaked(scenario, tweak);
    if (typeof changed === "string") notVaried.push({ change: tweak.change, reason: changed });
    return typeof changed === "string" || "reason" in tweak ? [] : { tweak, changed };
  });
  const { setup } = scenario.cells[scenario.featured];
  const pairings = tried.map(({ tweak, changed }) => ({
    params: { [tweak.path]: tweak.value },
    original: setup,
    changed,
  }));
  // With nothing to vary, the metric itself is still worth knowing.
  const contrasts = await contrastsOf(
    tried.length > 0 ? pairings : [{ params: {}, original: setup, changed: setup }],
    plan,
  );
  const differences = judged(contrasts.flatMap(({ gaps }) => gaps[metric] ?? []));
  const effects = tried.flatMap(({ tweak }, at): Effect[] => {
    const { method, trials, gaps, given } = contrasts[at];
    const difference = differences.get(gaps[metric]);
    if (difference) return [{ ...tweak, ...difference, method, trials, ...(given && { given }) }];
    const isCutShort = method === "sample" && trials === 0 && plan.sampler.context.signal?.aborted;
    notVaried.push({
      change: tweak.change,
      reason: isCutShort ? "the run was interrupted" : `${metric} then has no value`,
    });
    return [];
  });
  const weightOf = ({ method, trials }: Contrast): number => (method === "exact" ? Number.MAX_VALUE : trials);
  const [surest] = contrasts.toSorted((a, b) => weightOf(b) - weightOf(a));
  return {
    original: surest.gaps[metric]?.original ?? NO_FIGURE,
    effects: effects.sort((a, b) => Math.abs(b.estimate) - Math.abs(a.estimate)),
    notVaried,
    isPrecise: contrasts.every((contrast) => isPreciseContrast(contrast, plan)),
  };
}

/** Ranks small changes to the featured cell by how far each moves a metric. Each is simulated, on the same dice. */
export async function sensitivity(given: Scenario, asked: SensitivityOptions): Promise<Sensitivity> {
  const options = briefly(given, asked);
  const scenario = requesting(applyOptions(given, options), options.metric);
  const { ruleset, seed, file } = scenario;
  const { readings = false, who = [], precision } = options;
  const cell = scenario.cells[scenario.featured];
  const { setup } = cell;
  const about = aboutOf(scenario, seed, [cell]);
  const metric = metricNamed(String(options.metric), about.metrics, { file: "--metric" });
  if (readings && who.length > 0) throw new InputError("--readings varies rules, not characters. Leave out --who.");
  if (precision !== undefined && metric.kind !== "chance")
    throw new InputError(`--precision is for chances, and ${metric.id} is a mean. Use --trials.`);

  const chosen = readings ? [] : who.length > 0 ? charactersNamed(setup, who) : setup.characters;
  const present = chosen.filter(({ count }) => count > 0);
  const subjects = who.length > 0 ? present : subjectOf(present, metric);
  const entriesOf = (character: CharacterSetup) => entryTweaks(ruleset, setup, character, subjects.includes(character));
  const scores = new Map(present.map((character) => [character, scoresOf(scenario, character, entriesOf(character))]));
  const changes = readings
    ? readingTweaks(ruleset, setup, about.reliedOn)
    : chosen.flatMap((character): Proposal[] => {
        const own = scores.get(character);
        if (!own) return [{ change: character.name, reason: "its count is 0" }];
        const steps = own.flatMap((score) => (isScore(score) ? stepsOf(score) : score));
        return [...steps, ...entriesOf(character)];
      });
  const proposals = [...changes, ...tacticTweaks(ruleset, setup, readings ? setup.characters : chosen, changes)];
  const plan = contrastPlan(scenario, options, new Map([[metric.id, metric.kind]]));
  const { isPrecise, original, effects, notVaried } = await tryOut(scenario, proposals, plan);
  if (original.estimate === null) {
    options.signal?.throwIfAborted();
    const advice = setup.given === undefined ? "Try a chance." : `It may be that ${setup.given} never held.`;
    throw new InputError(`${metric.id} has no value here, as there was nothing to measure. ${advice}`, { file });
  }

  const rates = { more: [] as ExchangeRate[], less: [] as ExchangeRate[] };
  for (const subject of subjects) {
    const own = scores.get(subject)?.filter(isScore) ?? [];
    const health = healthOf(own, scenario, about.metrics);
    for (const way of ["more", "less"] as const) {
      const priced = effects.flatMap((effect) => {
        const score = own.find(({ path }) => path === effect.path);
        return score && score !== health && effect.type === way && isClear(effect) ? { score, effect } : [];
      });
      if (health) rates[way].push(...(await exchangeRates(scenario, health, priced, plan, way === "more" ? 1 : -1)));
    }
  }
  return {
    version: RESULTS_VERSION,
    analysis: "sensitivity",
    ...about,
    metric: metric.id,
    readings,
    params: cell.params,
    original,
    effects,
    rates: rates.more,
    lossRates: rates.less,
    notVaried,
    ...endingOf(options, isPrecise),
  };
}
