// Cuts a space that is too large to race down to a few finalists.
import { ERROR_RATES, zFor } from "../../stats/decision.ts";
import type { Measurement } from "../measure/measurement.ts";
import type { Sampler } from "../measure/sampler.ts";
import { costOf, excessOf, figureFor, metricsIn } from "./goals.ts";
import { figuresOf, type MeasuredSample, type OpenSpace, type Problem } from "./problem.ts";

/** The trials of each round of halving. Setting a candidate up takes as long as some hundred, so fewer would save little. */
const ROUNDS = [128, 512, 2048];
/** One in so many goes on to the next round. */
const THINNING = 4;
/** What solving a candidate is charged, in trials. */
const SOLVING = 500;

/** Each climb starts from the best of so many random candidates, in turn. A small draw can find a narrow peak. */
const DRAWS = [96, 12, 4];
/** The restarts end after so many climbs in a row that found nothing better. */
const PATIENCE = 24;
/** The share of the budget that is kept for the last climb. */
const LAST_CLIMB = 0.3;
/** Coordinate ascent may overrun the budget so many times, as it ends only when no part can be improved. */
const ASCENT = 3;
/** A climb ends when it has tried the moves from its best `width` candidates, ranked after so many rounds. */
const SCOUTING = { width: 1, rounds: 2 };
const THOROUGH = { width: 12, rounds: Infinity };
const FINALISTS = 12;

/** A candidate that has been played, with its measurement after each round that it reached. */
interface Tried<Candidate> {
  readonly candidate: Candidate;
  readonly sample: MeasuredSample;
  readonly rounds: Measurement[];
}

/**
 * Successive halving (Karnin, Koren and Somekh, 2013), with a memory: a candidate never plays a round twice. All play
 * the same trials in a round, and are compared on those alone.
 */
class SuccessiveHalving<Candidate> {
  trials = 0;
  /** The trials, with solving counted in. */
  spent = 0;
  private readonly known = new Map<string, Tried<Candidate>>();
  private readonly looks: readonly number[];
  private readonly space: OpenSpace<Candidate>;
  private readonly problem: Problem<Candidate>;
  private readonly sampler: Sampler;

  constructor(space: OpenSpace<Candidate>, problem: Problem<Candidate>) {
    this.space = space;
    this.problem = problem;
    this.looks = [...new Set(ROUNDS.map((trials) => Math.min(trials, problem.cap)))];
    this.sampler = problem.sampler.reserve("search", Math.max(...this.looks));
  }

  get all(): Tried<Candidate>[] {
    return [...this.known.values()];
  }

  enter(candidates: readonly Candidate[]): Tried<Candidate>[] {
    const { sampleOf, goals } = this.problem;
    return candidates.map((candidate) => {
      const key = this.space.keyOf(candidate);
      const tried = this.known.get(key) ?? { candidate, sample: sampleOf(candidate, metricsIn(goals)), rounds: [] };
      this.known.set(key, tried);
      return tried;
    });
  }

  /** Best first, with ties as given. A bound is read at the end of its interval that `at` names. */
  rank(field: readonly Tried<Candidate>[], round: number, at: "best" | "estimate" | "worst"): Tried<Candidate>[] {
    const { target, bounds } = this.problem.goals;
    // With the benefit of a wide interval, nearly everything would keep a bound.
    const z = at === "best" ? zFor(ERROR_RATES.hunch, 1) : undefined;
    const merits = field.flatMap((tried) => {
      const measured = tried.rounds[Math.min(round, this.looks.length - 1)];
      if (!measured) return [];
      const figures = figuresOf(measured, this.problem, z);
      if (!figures) return { tried, excess: Number.MAX_VALUE, cost: 0 };
      return { tried, excess: excessOf(figures, bounds, at), cost: costOf(figureFor(figures, target), target) };
    });
    return merits.sort((a, b) => a.excess - b.excess || a.cost - b.cost).map(({ tried }) => tried);
  }

  /** The best of a field, best first: at least `keep` of them, which have all played so many `rounds`, or all there are. */
  async halve(field: readonly Tried<Candidate>[], keep: number, rounds = Infinity): Promise<Tried<Candidate>[]> {
    const last = Math.min(rounds, this.looks.length) - 1;
    let left = [...new Set(field)];
    for (let round = 0; ; round++) {
      await this.play(left, round);
      if (round === last) return this.rank(left, round, "estimate");
      const most = Math.max(keep, Math.ceil(left.length / THINNING));
      // Luck in an early round must not put out all that are near a bound, nor all that are safely inside it.
      const promoted = new Set(
        (["best", "estimate"] as const).flatMap((at) => this.rank(left, round, at).slice(0, most)),
      );
      left = left.filter((tried) => promoted.has(tried));
    }
  }

  private async play(field: readonly Tried<Candidate>[], round: number): Promise<void> {
    if (this.sampler.context.signal?.aborted) return;
    const due = field.filter(({ rounds }) => rounds.length === round);
    const samples = due.map(({ sample }) => sample);
    if (round === 0) await this.sampler.solve(samples);
    await this.sampler.grow(samples, this.looks[round]);
    for (const { sample, rounds } of due) {
      const played = sample.trials - (rounds.at(-1)?.trials ?? 0);
      this.trials += played;
      this.spent += sample.isExact && round === 0 ? SOLVING : played;
      rounds.push(sample.measured);
    }
  }
}

interface Shortlist<Candidate> {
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

/** Hill climbing with random restarts, then one wider climb from the best that any of them saw. */
export async function hillClimb<Candidate>(
  space: OpenSpace<Candidate>,
  problem: Problem<Candidate>,
): Promise<Shortlist<Candidate>> {
  const { starts = [], coordinates, budget } = space;
  const { signal } = problem.sampler.context;
  const halving = new SuccessiveHalving(space, problem);
  const mayGoOn = (limit: number): boolean => halving.spent < limit && !signal?.aborted;

  const climb = async (from: readonly Tried<Candidate>[], { width, rounds }: typeof SCOUTING, limit: number) => {
    const explored = new Set<Tried<Candidate>>();
    let leaders = await halving.halve(from, width, rounds);
    while (mayGoOn(limit)) {
      const next = leaders.slice(0, width).find((tried) => !explored.has(tried));
      if (!next) break;
      explored.add(next);
      const newcomers = await halving.halve(halving.enter(space.movesFrom(next.candidate)), width + 1, rounds);
      leaders = halving.rank([...new Set([...leaders.slice(0, width), ...newcomers])], rounds - 1, "estimate");
    }
    return leaders.slice(0, 1);
  };

  // Coordinate ascent. One pass can improve every part, for the price of one step that tries all moves at once.
  const ascend = async (parts: NonNullable<typeof coordinates>) => {
    let [best] = await halving.halve(halving.enter(starts), 1, SCOUTING.rounds);
    for (let turn = 0, idle = 0; best && idle < parts.length && mayGoOn(budget * ASCENT); turn++) {
      const moves = await halving.halve(halving.enter(parts[turn % parts.length](best.candidate)), 3, SCOUTING.rounds);
      const [next = best] = await halving.halve([best, ...moves.slice(0, 2)], Infinity);
      idle = next === best ? idle + 1 : 0;
      best = next;
    }
    return best ? [best] : [];
  };

  const scouting = budget * (1 - LAST_CLIMB);
  const first = coordinates ? await ascend(coordinates) : halving.enter(starts);
  let peaks = first.length > 0 ? await climb(first, SCOUTING, scouting) : [];
  for (let turn = 0, idle = 0; peaks.length === 0 || (idle < PATIENCE && mayGoOn(scouting)); turn++) {
    const drawn = Array.from({ length: DRAWS[turn % DRAWS.length] }, () => space.draw());
    const [best] = peaks;
    peaks = await halving.halve([...peaks, ...(await climb(halving.enter(drawn), SCOUTING, scouting))], Infinity);
    idle = peaks[0] === best ? idle + 1 : 0;
    if (signal?.aborted) break;
  }
  const promising = halving.rank(halving.all, SCOUTING.rounds - 1, "estimate").slice(0, 4 * FINALISTS);
  await climb([...peaks, ...promising], THOROUGH, Math.max(budget, halving.spent + budget * LAST_CLIMB));

  // An abort may leave nobody in the last round.
  const round = signal?.aborted ? 0 : Infinity;
  const { all } = halving;
  const best = new Set(
    (["estimate", "worst"] as const).flatMap((at) => halving.rank(all, round, at).slice(0, FINALISTS)),
  );
  const spellings = all.flatMap(({ rounds: [first] }) => {
    const figures = first && figuresOf(first, problem);
    return figures ? JSON.stringify([...figures]) : [];
  });
  return {
    finalists: all.filter((tried) => best.has(tried)).map(({ candidate }) => candidate),
    leaders: [...best].map(({ candidate, sample }) => ({ candidate, measured: sample.measured })),
    tried: all.length,
    trials: halving.trials,
    isFlat: new Set(spellings).size === 1,
  };
}
