import { own } from "../../common/plain.ts";
import { zFor } from "../../stats/decision.ts";
import { type Measurement, mergeMeasurements, type Range } from "../measure/measurement.ts";
import { byMerit } from "./choose.ts";
import { excessOf, type Figures, metricsIn } from "./goals.ts";
import { figuresOf, type Problem } from "./problem.ts";
import type { Block, Standing } from "./standing.ts";
import { areAlike, mayBeBest } from "./survivors.ts";

const FIRST_LOOK = 96;
const GROWTH = 1.4;
/** At each look, the chance of dropping the best that the race accepts. Early on, being surer costs little. */
const RISK = { early: 0.001, late: 0.006, from: 1000 };
const BLOCKS_IN_A_LOOK = 4;
/** Setting up a block costs some trials' time, so a large field plays each look whole. */
const MOST_IN_BLOCKS = 64;
/** Thousands may tie for a highest or a lowest. So many of them go on: `fewest`, or what `trials` in all allow. */
const CROWD = { fewest: 32, trials: 2_000_000 };

/** A candidate in a race, with what is known of it. */
export interface Runner<Candidate> {
  readonly candidate: Candidate;
  measured: Measurement;
  /** By metric. */
  readonly blocks: ReadonlyMap<string, Block[]>;
}

export interface Finish<Candidate> {
  readonly runners: readonly Runner<Candidate>[];
  /** Those that were never shown to be worse than another. */
  readonly finalists: readonly Runner<Candidate>[];
  /** No goal's metric was seen to differ between any two. */
  readonly isFlat: boolean;
}

export function standingsOf<Candidate>(
  { measured, blocks }: Runner<Candidate>,
  problem: Problem<Candidate>,
  z?: number,
): Figures<Standing> | undefined {
  const figures = figuresOf(measured, problem, z);
  const standing = (id: string) => ({ tally: measured.tallies[id], blocks: blocks.get(id) ?? [] });
  return figures && new Map([...figures].map(([id, figure]) => [id, { ...figure, ...standing(id) }]));
}

function cut([from, to]: Range, pieces: number): Range[] {
  const edge = (at: number): number => from + Math.floor(((to - from) * at) / pieces);
  return Array.from({ length: pieces }, (_, at): Range => [edge(at), edge(at + 1)]).filter(([a, b]) => b > a);
}

/** Plays one look for the `runners`, adding to their measurements and their blocks. */
async function playLook<Candidate>(
  runners: readonly Runner<Candidate>[],
  look: Range,
  { measurer, kinds, goals }: Problem<Candidate>,
): Promise<void> {
  const ranges = cut(look, runners.length > MOST_IN_BLOCKS ? 1 : BLOCKS_IN_A_LOOK);
  const work = runners.flatMap((runner) => ranges.map((range) => ({ runner, candidate: runner.candidate, range })));
  for (const [at, piece] of (await measurer.sample(work, metricsIn(goals))).entries()) {
    const { runner } = work[at];
    runner.measured = mergeMeasurements(runner.measured, piece);
    for (const [id, blocks] of piece.trials > 0 ? runner.blocks : []) {
      const { values = [], counts = [], copies = 0, trials = 0 } = own(piece.tallies, id) ?? {};
      const total = values.reduce((sum, value, at) => sum + value * counts[at], 0);
      const readings = kinds.get(id) === "chance" ? trials * copies : counts.reduce((sum, n) => sum + n, 0);
      blocks.push({ trials: piece.trials, total, readings });
    }
  }
}

/**
 * Plays all the candidates a little, drops those that are clearly worse than another, and plays the rest for longer,
 * until one is left or the cap is reached. Solved candidates take part with intervals of no width. After `patience`
 * trials, a candidate is given up if one of the goals' metrics has had no value.
 */
export async function race<Candidate>(
  candidates: readonly Candidate[],
  problem: Problem<Candidate>,
  patience: number,
): Promise<Finish<Candidate>> {
  const { goals, cap, measurer, signal } = problem;
  const ids = metricsIn(goals);
  const runners = (await measurer.solve(candidates)).map((measured, at): Runner<Candidate> => {
    return { candidate: candidates[at], measured, blocks: new Map(ids.map((id) => [id, []])) };
  });
  const isSampled = ({ measured }: Runner<Candidate>): boolean => measured.method === "sample";
  let [field, isFlat, noneDropped] = [runners, false, true];
  for (let from = 0; from < cap; ) {
    const to = Math.min(cap, Math.max(FIRST_LOOK, Math.ceil(from * GROWTH)));
    await playLook(field.filter(isSampled), [from, to], problem);
    if (signal?.aborted) return { runners, finalists: field, isFlat: false };
    from = to;

    const z = zFor(2 * (to < RISK.from ? RISK.early : RISK.late), field.length - 1);
    const read = field.map((runner) => ({ runner, figures: standingsOf(runner, problem, z) }));
    const placed = read.flatMap(({ runner, figures }) => (figures ? { runner, figures } : []));
    const standings = placed.map(({ figures }) => figures);
    const waiting = read.flatMap(({ runner, figures }) => {
      const mayCome = ids.every((id) => own(runner.measured.tallies, id)?.copies);
      return !figures && mayCome && isSampled(runner) && to < patience ? runner : [];
    });
    const stays = mayBeBest(standings, goals, z);
    let left = placed.filter(({ figures }) => stays(figures));
    noneDropped &&= left.length === placed.length;
    isFlat = noneDropped && placed.length > 1 && areAlike(standings, z);
    if (goals.target.value === undefined && field.some(isSampled))
      left = byMerit(left, goals).slice(0, Math.max(CROWD.fewest, CROWD.trials / to));

    const staying = new Set([...left.map(({ runner }) => runner), ...waiting]);
    field = field.filter((runner) => staying.has(runner));
    const isSettled = left.every(
      ({ figures }) => excessOf(figures, goals.bounds, "worst") === 0 || excessOf(figures, goals.bounds, "best") > 0,
    );
    if (!field.some(isSampled) || (field.length === 1 && waiting.length === 0 && isSettled)) break;
  }
  return { runners, finalists: field, isFlat };
}
