import { solve } from "yalps";
import { ERROR_RATES, zFor } from "../../stats/decision.ts";
import type { Sampler } from "../measure/sampler.ts";
import type { Point } from "../search/grid.ts";
import type { MeasuredSample } from "../search/problem.ts";
import { type Duels, type Mix, scoreIn } from "./duels.ts";

/** The trials of a pair at first. */
const ROUGH = 1000;
/** Below this a rough score clearly loses to the mix. Any other build might belong in it, and gets all its trials. */
const CONTENDER = 0.5 - zFor(ERROR_RATES.remark, 1) * Math.sqrt(0.25 / ROUGH);

/** The builds found so far, which have all met each other: the restricted game of the double oracle method. */
export class Pool {
  readonly builds: Point[] = [];
  /** For each build, its score against each earlier one. */
  private readonly samples: MeasuredSample[][] = [];
  private readonly duels: Duels;
  private readonly sampler: Sampler;

  constructor(duels: Duels, sampler: Sampler) {
    this.duels = duels;
    this.sampler = sampler;
  }

  has(build: Point): boolean {
    return this.builds.some((each) => each.join() === build.join());
  }

  async add(builds: readonly Point[]): Promise<void> {
    for (const build of builds) {
      if (this.has(build)) continue;
      const row = this.builds.map((other) => this.duels.sampleOf(build, [{ build: other, share: 1 }]));
      await this.sampler.solve(row);
      this.samples.push(row);
      this.builds.push(build);
    }
    await this.play(() => true, Math.min(this.sampler.trials, ROUGH));
  }

  /** The equilibrium of the pool, largest share first. */
  mix(): Mix {
    const shares = equilibriumOf(this.builds.map((_, a) => this.builds.map((_, b) => this.score(a, b))));
    const all = this.builds.map((build, at) => ({ build, share: shares[at] }));
    return all.filter(({ share }) => share > 0).sort((a, b) => b.share - a.share);
  }

  /** The builds outside the mix, with the best against it first. */
  runnersUp(): Point[] {
    const scores = this.scoresAgainstMix();
    const members = this.mix().map(({ build }) => build);
    const ranked = [...this.builds.keys()].sort((a, b) => scores[b] - scores[a]).map((at) => this.builds[at]);
    return ranked.filter((build) => !members.includes(build));
  }

  /** Plays the pairs that the mix rests on to the cap, and those of `doubted` too. Says whether there were any. */
  async refine(doubted?: Point): Promise<boolean> {
    for (let hasPlayed = false; ; hasPlayed = true) {
      const [scores, members] = [this.scoresAgainstMix(), this.mix().map(({ build }) => build)];
      const matters = (a: number, b: number): boolean =>
        members.includes(this.builds[b]) && (scores[a] >= CONTENDER || this.builds[a].join() === doubted?.join());
      if (!(await this.play((a, b) => matters(a, b) || matters(b, a), this.sampler.trials))) return hasPlayed;
    }
  }

  private score(a: number, b: number): number {
    if (a === b) return 0.5;
    return a > b ? (scoreIn(this.samples[a][b].measured)?.estimate ?? 0.5) : 1 - this.score(b, a);
  }

  private scoresAgainstMix(): number[] {
    const mix = this.mix().map(({ build, share }) => ({ at: this.builds.indexOf(build), share }));
    return this.builds.map((_, a) => mix.reduce((sum, { at, share }) => sum + share * this.score(a, at), 0));
  }

  /** Brings the chosen pairs up to so many trials. Says whether any trial was played. */
  private async play(isChosen: (a: number, b: number) => boolean, trials: number): Promise<boolean> {
    const due = this.samples.flatMap((row, a) =>
      row.filter((sample, b) => !sample.isExact && sample.trials < trials && isChosen(a, b)),
    );
    await this.sampler.grow(due, trials);
    return due.length > 0 && !this.sampler.context.signal?.aborted;
  }
}

/** A share below this is the linear program's rounding. */
const LEAST_SHARE = 1e-6;

/**
 * The equilibrium of a symmetric zero-sum game, where `scores[a][b]` is what `a` gets against `b`, from 0 to 1: the
 * shares in which to play them so that nobody scores over a half. It is the usual linear program (Dantzig, 1951).
 */
export function equilibriumOf(scores: readonly (readonly number[])[]): number[] {
  // With every payoff raised by 1 the value is positive, and the weights are the shares over the value.
  const { status, variables } = solve({
    direction: "maximize",
    objective: -1,
    constraints: scores.map((_, row) => [row, { max: 1 }] as const),
    variables: scores.map((_, column) => {
      const payoffs = scores.map((against, row): [number, number] => [row, 1 + against[column]]);
      return [column, [[-1, 1] as [number, number], ...payoffs]] as const;
    }),
  });
  if (status !== "optimal") throw new RangeError(`the linear program for an equilibrium is ${status}`);
  const weights = new Map(variables.filter(([, weight]) => weight > LEAST_SHARE));
  const total = [...weights.values()].reduce((sum, weight) => sum + weight, 0);
  return scores.map((_, column) => (weights.get(column) ?? 0) / total);
}
