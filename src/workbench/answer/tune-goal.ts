import type { Results } from "../../analysis/results.ts";
import type { MetricInfo, Role } from "../../engine/api/metric.ts";
import { formatSignificant } from "../../report/format.ts";
import { contestsOf, keyMetrics } from "../../report/key-metrics.ts";
import { estimateOf, overall, withRole } from "../../report/metrics.ts";
import type { CheckedText } from "../text/check.ts";
import type { Parameter } from "./parameters.ts";

/** The chance of winning of each side in the last contest, which is the one that the scenario's `win` speaks of. */
export function lastContestWins(odds: Results): MetricInfo[] {
  const wins = contestsOf(odds, odds.cells).at(-1)?.wins ?? [];
  return withRole(odds, "win").filter(({ side }) => wins.some((win) => win.side === side));
}

/** The sides that take part in any contest. */
export function contenders(odds: Results): Results["sides"] {
  const wins = contestsOf(odds, odds.cells).flatMap((contest) => contest.wins);
  return odds.sides.filter(({ id }) => wins.some(({ side }) => side === id));
}

/** One field can even a fight of two sides. Among more, it can give only one side its share. */
export function tuneLabel(odds: Results | undefined): string {
  const rivals = odds ? lastContestWins(odds) : undefined;
  if (rivals === undefined || rivals.length === 2) return "Tune to an even fight";
  const name = odds?.sides.find(({ id }) => id === rivals[0]?.side)?.name;
  return rivals.length < 2 ? "Tune the odds" : `Tune ${name} to 1 win in ${rivals.length}`;
}

/** Below this chance of winning, a second foe is usually far too much. */
const WALKOVER = 0.95;

/**
 * A number that the scenario sweeps; or else how many of the commonest foe there are, or the first attribute of a lone
 * foe who is a match; or else what a stage asks.
 */
export function usualParameter(
  parameters: readonly Parameter[],
  { scenario, present }: CheckedText,
  odds: Results,
): Parameter {
  const { characters } = present.cells[0].setup;
  const [, ...others] = lastContestWins(odds);
  const foes = characters.filter(({ side }) => others.some((win) => win.side === side));
  // Among many sides, a change to one foe is mostly a gift to the others, so the first side itself is changed.
  const own = characters.find(({ side }) => others.length > 1 && side === lastContestWins(odds)[0].side);
  const [foe] = own ? [own] : foes.sort((a, b) => b.count - a.count);
  const isMatch = foe?.count === 1 && (estimateOf(odds.cells[0], lastContestWins(odds)[0]) ?? 1) < WALKOVER;
  const key = own || isMatch ? Object.keys(present.ruleset.attributes)[0] : "count";
  const paths = [...scenario.axes.map(({ path }) => path).reverse(), `characters.${foe?.id}.${key}`];
  const named = paths.flatMap((path) => parameters.find((parameter) => parameter.path === path) ?? []);
  return (
    named[0] ?? parameters.find(({ path, value }) => path.startsWith("stages.") && value !== undefined) ?? parameters[0]
  );
}

export type Relation = "=" | "<=" | ">=";

export interface GoalRow {
  readonly metric: string;
  readonly relation: Relation;
  /** As typed, such as 5%. */
  readonly value: string;
}

const RARE = "5%";

function ofFirstSide(odds: Results, role: Role): MetricInfo | undefined {
  return withRole(odds, role).find(({ side }) => side === odds.sides[0].id);
}

/** Someone on the first side probably goes down, but a death is rare. */
export function closeCall(odds: Results): GoalRow[] | undefined {
  const [down, dead] = [ofFirstSide(odds, "anyDown"), ofFirstSide(odds, "anyDead")];
  if (down === undefined || dead === undefined) return undefined;
  return [
    { metric: down.id, relation: ">=", value: "50%" },
    { metric: dead.id, relation: "<=", value: RARE },
  ];
}

/** What to begin with for the goal at a position. The first is an even fight, and a further one keeps deaths rare. */
export function usualGoal(odds: Results, id: string | undefined, at: number): GoalRow {
  const metrics = overall(odds);
  const usual = at === 0 ? lastContestWins(odds)[0] : ofFirstSide(odds, "anyDead");
  const metric = metrics.find((each) => each.id === id) ?? usual ?? keyMetrics(odds, odds.cells)[0] ?? metrics[0];
  const goal = (value: string, bound: Relation): GoalRow => ({
    metric: metric.id,
    relation: at === 0 ? "=" : bound,
    value,
  });
  if (metric.role === "win") return goal(`${Math.round(100 / Math.max(2, lastContestWins(odds).length))}%`, ">=");
  if (metric.kind === "chance") return goal(at === 0 ? "50%" : RARE, "<=");
  return goal(formatSignificant(estimateOf(odds.cells[0], metric) ?? 1, 2), "<=");
}
