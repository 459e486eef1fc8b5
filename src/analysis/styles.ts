// How the table plays: the featured cell again, under a few believable ways to pick targets.

import type { MetricInfo, Role } from "../engine/api/metric.ts";
import { cellWith } from "../scenario/change-scenario.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { isClearlyAbove, isMeasured, zForGaps } from "../stats/decision.ts";
import { dangersOf, sidesInPlay } from "./grade.ts";
import { looksUpTo } from "./measure/looks.ts";
import { cellResultOf, kindsOf, withoutTallies } from "./measure/measurement.ts";
import { CellSample } from "./measure/sample.ts";
import type { Sampler } from "./measure/sampler.ts";
import type { About, CellResult, Results } from "./results.ts";
import { type Tactic, tacticsOf } from "./tactics/tactics.ts";

export type Style = NonNullable<Results["styles"]>[number];

type Proposal = Omit<Style, "metrics" | "trials">;
type Figures = Pick<CellResult, "metrics">;

/** Any tactic that has one of these among its choices gives the foes that style. */
const FOES_STYLES = {
  weakest: "foes gang up",
  random: "foes spread out",
  "most-dangerous": "foes go for the most dangerous",
};

/** These make any chance sure to 2 points. */
const STYLE_TRIALS = 2500;
/** In a shorter run, hardly any difference between styles would be clear. */
const FEWEST_TRIALS = 100;
/** The most that are played for a column when a `given` keeps few of them. */
const MOST_TRIALS = 50_000;
const LEAST_DIFFERENCE = 0.02;
const HEADLINE_ROLES: readonly (Role | undefined)[] = ["win", "anyDown", "anyDead", "wiped"];

/** The chances by which styles are told apart. */
function headlineChances(about: About): MetricInfo[] {
  const [ours] = sidesInPlay(about);
  return about.metrics.filter(({ kind, role, side, stage, formula }) => {
    if (formula !== undefined || role === "timeout") return kind === "chance";
    return side === ours && HEADLINE_ROLES.includes(role) && (stage === undefined || role === "win");
  });
}

/** How well the first side does. A death weighs as much as a lost fight, and going down half as much. */
function successOf(about: About, cell: Figures): number {
  const wins = headlineChances(about).filter(({ role }) => role === "win");
  const won = wins.reduce((sum, { id }) => sum + (cell.metrics[id]?.estimate ?? 0), 0) / Math.max(1, wins.length);
  const { dies = 0, down = 0 } = dangersOf(about, cell);
  return won - dies - down / 2;
}

function choicesOf({ field }: Tactic): readonly string[] {
  return field.type === "choice" ? field.choices : [];
}

/** The style as written comes first, and has the name of whichever fixed one it is. */
function foesStyles(tactics: readonly Tactic[]): Proposal[] {
  const offered = Object.entries(FOES_STYLES).flatMap(([choice, words]) => {
    const able = tactics.filter((tactic) => choicesOf(tactic).includes(choice));
    const changed = able.filter(({ plain }) => plain.includes(choice));
    const isWritten = able.length > 0 && able.every(({ written }) => written === choice);
    const params = Object.fromEntries(changed.map(({ path }) => [path, choice]));
    return isWritten || changed.length > 0 ? { words, params, isWritten } : [];
  });
  const written = offered.find(({ isWritten }) => isWritten);
  return [
    { words: written ? `${written.words} (as written)` : "as written", params: {} },
    ...offered.filter(({ isWritten }) => !isWritten).map(({ words, params }) => ({ words, params })),
  ];
}

function figuresOf(about: About, { measured }: CellSample): CellResult {
  return cellResultOf({}, measured, kindsOf(about));
}

/** The first side's best plain rule, if it beats what is written. It is picked by successive halving, on trials of its own. */
async function bestPlainRule(
  scenario: Scenario,
  about: About,
  tactics: readonly Tactic[],
  search: Sampler,
): Promise<Proposal[]> {
  const rules = tactics.flatMap((tactic) =>
    choicesOf(tactic)
      .filter((choice) => tactic.plain.includes(choice))
      .map((choice) => ({
        words: `${tactic.who}: ${tactic.words(choice)}`,
        params: { [tactic.path]: choice },
        side: tactic.side,
      })),
  );
  if (rules.length === 0) return [];
  const metrics = about.metrics.flatMap(({ id, kind, role }) => (kind === "chance" && role ? id : []));
  const [written, ...samples] = [{ params: {} }, ...rules].map(
    ({ params }) => new CellSample(cellWith(scenario, params), { metrics }),
  );
  const success = (sample: CellSample): number => successOf(about, figuresOf(about, sample));
  let best: CellSample[] = [];
  await search.growUntil([written, ...samples], [Math.ceil(search.trials / 4), search.trials], (open) => {
    const rivals = open.filter((sample) => sample !== written);
    best = rivals.toSorted((a, b) => success(b) - success(a)).slice(0, Math.ceil(rivals.length / 2));
    return [written, ...best];
  });
  return best.length > 0 && success(best[0]) - success(written) >= LEAST_DIFFERENCE
    ? [rules[samples.indexOf(best[0])]]
    : [];
}

/**
 * Every style that the featured cell has, on the run's own first trials. None depends on the cell's own figures, so the
 * first shard can play them for all. `differingStyles` then fills in the first, which is the cell as written.
 */
export async function playStyles(scenario: Scenario, about: About, sampler: Sampler): Promise<Style[]> {
  const { setup } = scenario.cells[scenario.featured];
  const trials = Math.min(STYLE_TRIALS, sampler.trials);
  // Against a side that plays perfectly, each style would have to be solved anew.
  if (setup.perfect || trials < FEWEST_TRIALS) return [];
  const [ours] = sidesInPlay(about);
  const tactics = tacticsOf(scenario.ruleset, setup);
  const [own, theirs] = [true, false].map((isOurs) => tactics.filter(({ side }) => (side === ours) === isOurs));
  const [written, ...others] = [
    ...foesStyles(theirs),
    ...(await bestPlainRule(scenario, about, own, sampler.reserve("search", Math.ceil(trials / 5)))),
  ];
  const samples = others.map(({ params }) => new CellSample(cellWith(scenario, params)));
  const kept = ({ measured }: CellSample): number => measured.given?.trials ?? measured.trials;
  await sampler.growUntil(samples, looksUpTo(Math.min(MOST_TRIALS, sampler.trials), trials), (open) =>
    open.filter((sample) => kept(sample) < trials),
  );
  const played = samples.map((sample, at) => ({
    ...others[at],
    trials: kept(sample),
    metrics: withoutTallies(figuresOf(about, sample)).metrics,
  }));
  return played.length > 0 ? [{ ...written, trials: 0, metrics: {} }, ...played] : [];
}

/** The cell as written, and each style that differs from all before it. The first side is shown only playing better. */
export function differingStyles(about: About, cell: CellResult, [written, ...others]: readonly Style[]): Style[] {
  if (!written) return [];
  const chances = headlineChances(about);
  const isAbove = (a: Figures, b: Figures): boolean =>
    chances.some(({ id }) => {
      const [upper, lower] = [a.metrics[id], b.metrics[id]];
      if (!isMeasured(upper) || !isMeasured(lower)) return false;
      return upper.estimate - lower.estimate >= LEAST_DIFFERENCE && isClearlyAbove(upper, lower, zForGaps(1));
    });
  const shown = [{ ...written, trials: cell.given?.trials ?? cell.trials, metrics: withoutTallies(cell).metrics }];
  for (const style of others) {
    const isStrawMan = style.side !== undefined && successOf(about, style) <= successOf(about, cell);
    if (!isStrawMan && shown.every((other) => isAbove(style, other) || isAbove(other, style))) shown.push(style);
  }
  return shown.length > 1 ? shown : [];
}
