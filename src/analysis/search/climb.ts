import { Stream } from "../../dice/stream.ts";
import type { Measurement } from "../measure/measurement.ts";
import { type Climber, Ladder } from "./ladder.ts";
import { figuresOf, type OpenSpace, type Problem, type Random } from "./problem.ts";

/** Each climb starts from the best of so many random candidates, in turn. A small draw can find a narrow peak. */
const DRAWS = [96, 12, 4];
/** The restarts end after so many climbs in a row that found nothing better. */
const PATIENCE = 24;
/** The share of the budget that is kept for the last climb. */
const LAST_CLIMB = 0.3;
/** Coordinate ascent may overrun the budget so many times, as it ends only when no part can be improved. */
const ASCENT = 3;
/** A climb ends when it has tried the moves from its best `width` candidates, ranked on so many rungs. */
const [SCOUTING, THOROUGH] = [
  { width: 1, rungs: 2 },
  { width: 12, rungs: Infinity },
];
const FINALISTS = 12;

export interface Shortlist<Candidate> {
  /** In the order in which they were first played. */
  readonly finalists: readonly Candidate[];
  /** The same, best first, with figures that lean in their favour. */
  readonly leaders: readonly { readonly candidate: Candidate; readonly measured: Measurement }[];
  /** How many were played to find them, and on how many trials. */
  readonly tried: number;
  readonly trials: number;
  /** All that were tried gave the same figures. */
  readonly isFlat: boolean;
}

function randomOf(seed: number): Random {
  const stream = new Stream(seed);
  return (count) => stream.roll(count) - 1;
}

/**
 * Hill climbing with random restarts, then one wider climb from the best that any of them saw. It gives the few
 * candidates that are worth racing.
 */
export async function shortlist<Candidate>(
  space: OpenSpace<Candidate>,
  problem: Problem<Candidate>,
): Promise<Shortlist<Candidate>> {
  const { starts = [], budget } = space;
  const ladder = new Ladder(problem);
  const random = randomOf(problem.seed);
  const climbersOf = (candidates: readonly Candidate[]): Climber<Candidate>[] =>
    candidates.map((candidate) => ladder.climberOf(candidate));
  const mayGoOn = (limit: number): boolean => ladder.spent < limit && !problem.signal?.aborted;

  const climb = async (from: readonly Climber<Candidate>[], { width, rungs }: typeof SCOUTING, limit: number) => {
    const tried = new Set<Climber<Candidate>>();
    let leaders = await ladder.halve(from, width, rungs);
    while (mayGoOn(limit)) {
      const next = leaders.slice(0, width).find((climber) => !tried.has(climber));
      if (!next) break;
      tried.add(next);
      const moves = [...space.neighboursOf(next.candidate), ...(space.leapsFrom?.(next.candidate, random) ?? [])];
      const newcomers = await ladder.halve(climbersOf(moves), width + 1, rungs);
      leaders = ladder.rank([...new Set([...leaders.slice(0, width), ...newcomers])], rungs - 1, "estimate");
    }
    return leaders.slice(0, 1);
  };

  const scouting = budget * (1 - LAST_CLIMB);
  // Coordinate ascent. One pass can improve every part, for the price of one step that tries all moves at once.
  const ascend = async (from: readonly Climber<Candidate>[], { coordinates = [] }: OpenSpace<Candidate>) => {
    let [best] = await ladder.halve(from, 1, SCOUTING.rungs);
    for (let turn = 0, idle = 0; best && idle < coordinates.length && mayGoOn(budget * ASCENT); turn++) {
      const moves = await ladder.halve(climbersOf(coordinates[turn % coordinates.length](best.candidate)), 3, 2);
      const [next = best] = await ladder.halve([best, ...moves.slice(0, 2)], Infinity);
      idle = next === best ? idle + 1 : 0;
      best = next;
    }
    return best ? [best] : [];
  };
  const first = space.coordinates ? await ascend(climbersOf(starts), space) : climbersOf(starts);
  let peaks = first.length > 0 ? await climb(first, SCOUTING, scouting) : [];
  for (let turn = 0, idle = 0; peaks.length === 0 || (idle < PATIENCE && mayGoOn(scouting)); turn++) {
    const drawn = Array.from({ length: DRAWS[turn % DRAWS.length] }, () => space.draw(random));
    const [best] = peaks;
    peaks = await ladder.halve([...peaks, ...(await climb(climbersOf(drawn), SCOUTING, scouting))], Infinity);
    idle = peaks[0] === best ? idle + 1 : 0;
    if (problem.signal?.aborted) break;
  }
  const promising = ladder.rank(ladder.played, SCOUTING.rungs - 1, "estimate").slice(0, 4 * FINALISTS);
  await climb([...peaks, ...promising], THOROUGH, Math.max(budget, ladder.spent + budget * LAST_CLIMB));

  // An abort may leave nobody on the top rung.
  const rung = problem.signal?.aborted ? 0 : Infinity;
  const { played } = ladder;
  const best = new Set(
    (["estimate", "worst"] as const).flatMap((at) => ladder.rank(played, rung, at).slice(0, FINALISTS)),
  );
  const spellings = played.flatMap(({ rungs: [first] }) => {
    const figures = first && figuresOf(first, problem);
    return figures ? JSON.stringify([...figures]) : [];
  });
  return {
    finalists: played.filter((climber) => best.has(climber)).map(({ candidate }) => candidate),
    leaders: [...best].map(({ candidate, rungs }) => ({ candidate, measured: rungs[rungs.length - 1] })),
    tried: played.length,
    trials: ladder.trials,
    isFlat: new Set(spellings).size === 1,
  };
}
