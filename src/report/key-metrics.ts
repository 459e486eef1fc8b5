// Which contests a scenario has, and which few metrics answer its question.
import { isSideIn, sidesInPlay } from "../analysis/grade.ts";
import type { About } from "../analysis/results.ts";
import type { MetricInfo, Role } from "../engine/api/metric.ts";
import { isTiny } from "./format.ts";
import { estimateOf, type Figures, familiesOf, happens, ofStage, overall, withRole } from "./metrics.ts";

/** A draw below this is never told. */
const RAREST_DRAW = 0.0005;
/** Half of the last digit of a chance that is shown as a whole percentage. Less is no news. */
const HALF_A_POINT = 0.005;
/** A timeout is always told, unless it is so rare that only an exact run could know of it. */
const RAREST_TIMEOUT = 1e-9;

const NEARLY_ALWAYS = 0.95;

/** One fight, or whatever else a game's sides can win. */
interface Contest {
  readonly stage: Stage;
  /** A chance for each side that takes part. */
  readonly wins: readonly MetricInfo[];
  /** The timeout and the draw, where they are worth telling. */
  readonly undecided: readonly MetricInfo[];
  /** That the foes have fallen in an earlier stage, where that happens. */
  readonly walkovers: readonly MetricInfo[];
  /** False if they nearly always have. */
  readonly isFought: boolean;
}

type Stage = About["stages"][number];

/** Whether the wins, to the digits that their intervals support, would be seen to fall short without the draw. */
function isMissed(cell: Figures, draw: MetricInfo, wins: readonly MetricInfo[]): boolean {
  const widths = wins.map(({ id }) => (cell.metrics[id]?.high ?? 0) - (cell.metrics[id]?.low ?? 0));
  const least = Math.max(RAREST_DRAW, Math.min(HALF_A_POINT, Math.max(0, ...widths) / 4));
  return (estimateOf(cell, draw) ?? 0) >= least;
}

/** That a stage's `if` does not hold, for each stage where that happens. */
export function skipsOf(about: About, cells: readonly Figures[]): MetricInfo[] {
  return about.stages.flatMap(({ id }) => ofStage(about, id, "skipped")).filter((metric) => happens(cells, metric));
}

function contestOf(about: About, cells: readonly Figures[], stage: Stage, isOnly: boolean): Contest {
  const own = (role: Role): MetricInfo[] => (isOnly ? withRole(about, role) : ofStage(about, stage.id, role));
  const [ours] = sidesInPlay(about);
  const before = about.stages[about.stages.indexOf(stage) - 1];
  // Where the results do not say who was in which of several contests, only winning shows it.
  const isNamed = ({ side }: MetricInfo): boolean =>
    (isOnly || stage.who !== undefined) && isSideIn(about, stage, side);
  const isPresent = ({ id }: MetricInfo): boolean => cells.some((cell) => id in cell.metrics);
  const wins = own("win").filter((win) => happens(cells, win) || (isPresent(win) && isNamed(win)));
  const foesOut = (before ? ofStage(about, before.id, "wiped") : []).filter(
    (each) => each.side !== ours && isNamed(each),
  );
  const isAlways = (metric: MetricInfo): boolean =>
    cells.every((cell) => (estimateOf(cell, metric) ?? 0) >= NEARLY_ALWAYS);
  return {
    stage,
    wins,
    undecided: [
      ...own("timeout").filter((metric) => happens(cells, metric, RAREST_TIMEOUT)),
      ...own("draw").filter((draw) => cells.some((cell) => isMissed(cell, draw, wins))),
    ],
    walkovers: foesOut.length === 1 ? foesOut.filter((metric) => happens(cells, metric, 1 - NEARLY_ALWAYS)) : [],
    isFought: foesOut.length === 0 || !foesOut.every(isAlways),
  };
}

/** The scenario's contests in order, each among those who take part in it in any of these cells. */
export function contestsOf(about: About, cells: readonly Figures[]): Contest[] {
  if (withRole(about, "win").length === 0) return [];
  const staged = about.stages.filter(({ id }) => ofStage(about, id, "win").length > 0);
  const stages = staged.length > 0 ? staged : about.stages.slice(0, 1);
  return stages.map((stage) => contestOf(about, cells, stage, stages.length === 1));
}

const MOST_SIDES = 3;
const MOST_OF_A_FAMILY = 2;

/** The side's one character, if it never has more. */
function loneCharacter(about: About, cells: readonly Figures[], side: string): string | undefined {
  const members = about.characters.filter((character) => character.side === side);
  const own = about.metrics.find(({ character }) => character === members[0]?.id);
  const isAlone = members.length === 1 && own && cells.every((cell) => cell.tallies?.[own.id]?.copies === 1);
  return isAlone ? members[0].id : undefined;
}

/** That someone of a side goes down, and that someone dies. A side of one is called by that one's name. */
export function harmTo(
  about: About,
  cells: readonly Figures[],
  side: string,
): { down?: MetricInfo; dead?: MetricInfo } {
  const lone = loneCharacter(about, cells, side);
  const own = (role: Role): MetricInfo | undefined =>
    lone === undefined ? undefined : withRole(about, role).find(({ character }) => character === lone);
  const shared = (role: Role): MetricInfo | undefined => withRole(about, role).find((metric) => metric.side === side);
  return { down: own("everDown") ?? shared("anyDown") ?? own("down"), dead: own("dead") ?? shared("anyDead") };
}

/** The scenario's own questions, which come before all else. */
export function formulaMetrics(about: About): MetricInfo[] {
  return overall(about).filter(({ formula }) => formula !== undefined);
}

export function isJourney({ stages }: About): boolean {
  return stages.length > 1;
}

/** That a journey ends the whole of a party. */
function wipedOut(about: About, cells: readonly Figures[]): MetricInfo[] {
  const [side] = sidesInPlay(about);
  if (!isJourney(about) || loneCharacter(about, cells, side) !== undefined) return [];
  return withRole(about, "wiped").filter((metric) => metric.side === side && happens(cells, metric));
}

/** Roles that the wording of a contest and of its harm has covered already. */
const CONTEST_ROLES: readonly (Role | undefined)[] = ["win", "draw", "timeout", "length"];
const HARM_ROLES: readonly (Role | undefined)[] = ["anyDown", "anyDead", "everDown", "down", "dead"];

/** Whether going down and dying is the question. Otherwise the stage's own headline says it better: "drowns". */
export function isAboutHarm(about: About): boolean {
  return isJourney(about) || withRole(about, "win").length > 0 || !overall(about).some(({ headline }) => headline);
}

/** The headline metrics that no role speaks for, by family. A game with no roles and no headlines gets its first few. */
export function headlineFamilies(about: About, cells: readonly Figures[]): MetricInfo[][] {
  const all = overall(about).filter(({ role, formula }) => !CONTEST_ROLES.includes(role) && !formula);
  const harm = isAboutHarm(about) ? about.sides.flatMap(({ id }) => Object.values(harmTo(about, cells, id))) : [];
  const isHarmTold = harm.some((metric) => metric !== undefined);
  // Beside who wins and who dies, a mean over only those trials in which someone fell is a detail.
  const marked = all.filter(
    ({ headline, role, kind }) => headline && !(isHarmTold && (HARM_ROLES.includes(role) || kind === "time")),
  );
  if (marked.length > 0 || isHarmTold || withRole(about, "win").length > 0) return familiesOf(marked);
  return familiesOf(all).slice(0, 3);
}

/** Going down and dying, where that is the question. Elsewhere dying alone, if the headlines do not cover it. */
function harmWorthTelling(about: About, cells: readonly Figures[], side: string): MetricInfo[] {
  const { down, dead } = harmTo(about, cells, side);
  if (isAboutHarm(about)) return [down, dead].filter((metric) => metric !== undefined);
  const isSame = (other: MetricInfo): boolean =>
    cells.every((cell) => estimateOf(cell, other) === estimateOf(cell, dead));
  return dead && happens(cells, dead) && !headlineFamilies(about, cells).flat().some(isSame) ? [dead] : [];
}

/** The likeliest of a family's chances, or the first of its means. */
function foremost(family: readonly MetricInfo[], cell: Figures, most = MOST_OF_A_FAMILY): MetricInfo[] {
  if (family.length <= most || family[0].kind !== "chance") return family.slice(0, most);
  return family.toSorted((a, b) => (estimateOf(cell, b) ?? -1) - (estimateOf(cell, a) ?? -1)).slice(0, most);
}

/** With two sides one chance tells both, so it is the first side's unless only the other's keeps its digits. */
function leadingWins({ wins }: Contest, cells: readonly Figures[]): MetricInfo[] {
  if (wins.length !== 2) return wins.slice(0, MOST_SIDES);
  const [first, second] = wins.map((metric) => cells.filter((cell) => isTiny(cell.metrics[metric.id])).length);
  return [wins[second > first ? 1 : 0]];
}

/** The few metrics that answer the scenario's question, best first. `cells` begins with the one to lead with. */
export function keyMetrics(about: About, cells: readonly Figures[]): MetricInfo[] {
  const harm = harmWorthTelling(about, cells, sidesInPlay(about)[0]);
  const contests = contestsOf(about, cells).filter(({ isFought }) => isFought);
  const wins = contests.flatMap((contest) => leadingWins(contest, cells));
  const headlines = headlineFamilies(about, cells).flatMap((family) =>
    foremost(family, cells[0], isJourney(about) ? 1 : MOST_OF_A_FAMILY),
  );
  const [telling, idle] = [true, false].map((is) =>
    headlines.filter((metric) => (metric.kind === "mean" || happens(cells, metric)) === is),
  );
  const chosen = [
    ...formulaMetrics(about),
    ...(isJourney(about)
      ? [...harm.toReversed(), ...wins.slice(-1), ...wipedOut(about, cells), ...wins]
      : [...wins, ...(isAboutHarm(about) ? harm : [])]),
    ...contests.flatMap(({ undecided }) => undecided),
    ...telling,
    ...harm,
    ...withRole(about, "length"),
    ...idle.filter(({ kind }) => kind === "chance"),
  ];
  return chosen.length > 0 ? [...new Set(chosen)] : idle;
}
