import { type Measurement, mergeMeasurements } from "../measure/measurement.ts";
import type { Point } from "../search/grid.ts";
import { type Duels, type Mix, scoreIn } from "./duels.ts";
import { equilibriumOf } from "./equilibrium.ts";

/** The trials of a pair at first. */
const ROUGH = 1000;
/** A build that scores this much against the mix might belong in it, so its pairs with the mix get all their trials. */
const CONTENDER = 0.46;

/** The builds found so far, which have all met each other: the restricted game of the double oracle method. */
export class Pool {
  readonly builds: Point[] = [];
  /** For each build, its score against each earlier one. */
  private readonly measured: Measurement[][] = [];
  private readonly duels: Duels;
  private readonly cap: number;
  private readonly firstTrial: number;

  constructor(duels: Duels, cap: number, firstTrial: number) {
    this.duels = duels;
    this.cap = cap;
    this.firstTrial = firstTrial;
  }

  has(build: Point): boolean {
    return this.builds.some((each) => each.join() === build.join());
  }

  async add(builds: readonly Point[]): Promise<void> {
    for (const build of builds) {
      if (this.has(build)) continue;
      this.measured.push(
        await this.duels.solve(this.builds.map((other) => ({ build, mix: [{ build: other, share: 1 }] }))),
      );
      this.builds.push(build);
    }
    await this.play(() => true, Math.min(this.cap, ROUGH));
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
      if (!(await this.play((a, b) => matters(a, b) || matters(b, a), this.cap))) return hasPlayed;
    }
  }

  private score(a: number, b: number): number {
    if (a === b) return 0.5;
    return a > b ? (scoreIn(this.measured[a][b]) ?? 0.5) : 1 - this.score(b, a);
  }

  private scoresAgainstMix(): number[] {
    const mix = this.mix().map(({ build, share }) => ({ at: this.builds.indexOf(build), share }));
    return this.builds.map((_, a) => mix.reduce((sum, { at, share }) => sum + share * this.score(a, at), 0));
  }

  /** Brings the chosen pairs up to so many trials. Says whether any trial was played. */
  private async play(isChosen: (a: number, b: number) => boolean, trials: number): Promise<boolean> {
    const due = this.measured.flatMap((row, a) =>
      row.flatMap((so, b) => (so.method === "sample" && so.trials < trials && isChosen(a, b) ? { a, b, so } : [])),
    );
    const pieces = await this.duels.sample(
      due.map(({ a, b, so }) => ({
        build: this.builds[a],
        mix: [{ build: this.builds[b], share: 1 }],
        range: [this.firstTrial + so.trials, this.firstTrial + trials],
      })),
    );
    for (const [at, { a, b, so }] of due.entries()) this.measured[a][b] = mergeMeasurements(so, pieces[at]);
    return pieces.some((piece) => piece.trials > 0);
  }
}
