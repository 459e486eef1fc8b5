// How much danger a cell holds for the first side, and the grade that this earns.

import { mapValues } from "../common/plain.ts";
import type { MetricInfo, Role } from "../engine/api/metric.ts";
import { writtenAt } from "../scenario/change-scenario.ts";
import { DANGERS, type Danger, type Grade, type Thresholds, USUAL_THRESHOLDS } from "../scenario/grades.ts";
import { toPlain } from "../scenario/parse/located-node.ts";
import type { Scenario } from "../scenario/scenario.ts";
import type { About, CellResult, Results } from "./results.ts";

type Stage = About["stages"][number];

/** Whether a character takes part in a stage. Results that do not say have everyone take part. */
export function isIn({ who }: Stage, character: string | undefined): boolean {
  return who === undefined || who.some((id) => id === character);
}

export function isSideIn({ characters }: Pick<About, "characters">, stage: Stage, side: string | undefined): boolean {
  return characters.some((character) => character.side === side && isIn(stage, character.id));
}

/** The ids of the sides that take part in anything. The first is the one whose story an answer tells. */
export function sidesInPlay(about: Pick<About, "sides" | "stages" | "characters">): string[] {
  return about.sides.map(({ id }) => id).filter((side) => about.stages.some((stage) => isSideIn(about, stage, side)));
}

/** The chance of each danger to the first side. One that the game does not measure is left out. */
export function dangersOf(about: About, { metrics }: Pick<CellResult, "metrics">): { [Each in Danger]?: number } {
  const [ours] = sidesInPlay(about);
  const chances = (role: Role, isWanted: (metric: MetricInfo) => boolean): number[] =>
    about.metrics.flatMap((metric) =>
      metric.role === role && isWanted(metric) ? (metrics[metric.id]?.estimate ?? []) : [],
    );
  const own = (role: Role): number[] => chances(role, ({ side, stage }) => side === ours && stage === undefined);
  const defeats = about.stages.flatMap((stage) => {
    const isHere = (metric: MetricInfo): boolean => metric.stage === stage.id || about.stages.length === 1;
    const [win] = chances("win", (metric) => isHere(metric) && metric.side === ours);
    if (win === undefined || !isSideIn(about, stage, ours)) return [];
    const rivals = chances("win", (each) => isHere(each) && each.side !== ours && isSideIn(about, stage, each.side));
    // With nobody to lose to, as in a skill challenge, any other end than a win is a defeat.
    if (rivals.length === 0) return 1 - win - (chances("skipped", isHere)[0] ?? 0);
    return rivals.reduce((sum, chance) => sum + chance);
  });
  const seen = {
    dies: [...own("anyDead"), ...own("dead")],
    loses: [...defeats, ...own("wiped")],
    down: [own("anyDown"), own("everDown"), own("down")].find(({ length }) => length > 0) ?? [],
  };
  return mapValues(seen, (each) => (each.length > 0 ? Math.max(...each) : undefined));
}

interface Graded {
  readonly grade: Grade;
  /** The gravest danger that reached the grade's threshold. */
  readonly reason?: Danger;
}

/** There is no grade where the game measures no danger, or where only some trials count. */
export function gradeOf(
  about: About,
  cell: Pick<CellResult, "metrics" | "given">,
  own: Results["thresholds"] = {},
): Graded | undefined {
  const chances = dangersOf(about, cell);
  if (cell.given || Object.values(chances).every((chance) => chance === undefined)) return undefined;
  for (const grade of Object.keys(USUAL_THRESHOLDS) as (keyof Thresholds)[]) {
    const reason = (Object.keys(DANGERS) as Danger[]).find(
      (danger) =>
        (chances[danger] ?? -1) >=
        (own[grade]?.[danger] ?? (USUAL_THRESHOLDS as Thresholds)[grade][danger] ?? Infinity),
    );
    if (reason) return { grade, reason };
  }
  return { grade: "trivial" };
}

/** Those that the scenario sets, if it sets any. */
export function thresholdsOf(scenario: Scenario): Results["thresholds"] {
  const written = writtenAt(scenario, scenario.cells[scenario.featured], ["grades"]);
  return written?.value ? (toPlain(written) as Results["thresholds"]) : undefined;
}
