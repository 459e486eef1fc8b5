import type { Results } from "../../analysis/results.ts";
import type { MetricInfo, Role } from "../../engine/api/metric.ts";
import { formatSignificant } from "../../report/format.ts";
import { contestsOf, keyMetrics } from "../../report/key-metrics.ts";
import { estimateOf, overall, withRole } from "../../report/metrics.ts";
import { saferGoal } from "../../report/run/answer.ts";
import { Sweep } from "../../report/run/sweep.ts";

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

/** What the main button asks for: safety if the encounter is hard or worse, and otherwise an even fight. */
export function usualTuning(odds: Results | undefined): { label: string; goals: GoalRow[] } {
  const safer = odds && saferGoal(new Sweep(odds));
  if (safer) return { label: "Make it safer", goals: [safer] };
  const rivals = odds ? lastContestWins(odds).length : 2;
  return { label: rivals === 2 ? "Tune to an even fight" : "Tune the odds", goals: [] };
}
