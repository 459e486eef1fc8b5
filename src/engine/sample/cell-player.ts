import { specialised } from "../../common/generated.ts";
import type { Tally } from "../../stats/tally.ts";
import type { AnyRuleset } from "../api/ruleset.ts";
import type { Setup } from "../api/setup.ts";
import type { Program } from "../compile/program.ts";
import { programToPlay } from "../exact/perfect/perfect-program.ts";
import type { Trials, Worst } from "../job.ts";
import { Tallier } from "./tallier.ts";
import { TrialRunner } from "./trial-runner.ts";
import { TrialRanking } from "./worst-trial.ts";

/** Plays and counts the trials of one cell. */
class CellPlayer {
  readonly program: Program;
  readonly runner: TrialRunner;
  /** Plays one trial, and adds it to the count. */
  readonly count: (trial: number) => void;
  private readonly tallier: Tallier;
  private readonly ranking: TrialRanking;
  private worst: Worst | undefined = undefined;
  private held = 0;

  /** Unless `isShared`, its code is compiled anew for this one cell, which pays over many trials. */
  constructor(program: Program, seed: number, metrics: readonly string[] | undefined, isShared: boolean) {
    this.program = program;
    this.runner = new TrialRunner(program, seed, undefined, isShared);
    const tallied = program.instances.filter(({ info }) => metrics?.includes(info.id) ?? true);
    this.tallier = new Tallier(tallied, this.runner.readings, isShared);
    this.ranking = new TrialRanking(program);
    const count = (trial: number): void => this.playAndCount(trial);
    this.count = isShared ? count : specialised(count);
  }

  startCount(): void {
    this.tallier.clear();
    this.worst = undefined;
    this.held = 0;
  }

  counted(): { tallies: Record<string, Tally>; worst: Worst | undefined; held: number } {
    return { tallies: this.tallier.tallies(), worst: this.worst, held: this.held };
  }

  private playAndCount(trial: number): void {
    const { ranking, runner } = this;
    runner.play(trial);
    if (!runner.counts()) return;
    this.held++;
    this.tallier.add();
    if (this.worst === undefined || ranking.exceeds(runner.readings, this.worst.badness)) this.noteWorst(trial);
  }

  private noteWorst(trial: number): void {
    this.worst = { trial, badness: this.ranking.of(this.runner.readings) };
  }
}

/** A smaller job is not worth writing its cell out as a key. */
const LEAST_TRIALS_TO_KEY = 300;
/** A pair of cells, and the pair before. */
const MOST_KEPT = 4;

interface KeptPlayer {
  readonly player: CellPlayer;
  readonly setup: Setup;
  /** The rest that it was made for. */
  readonly terms: string;
  /** The setup as text, by which a worker knows it again in the copy that comes with each job. */
  readonly key: string | undefined;
}

let kept: KeptPlayer[] = [];

/** A player for some trials of a cell. A cell often comes in many jobs, and they share one. */
export function playerFor(
  ruleset: AnyRuleset,
  setup: Setup,
  job: Trials & { readonly metrics?: readonly string[] },
): CellPlayer {
  const { seed, from, to, isLong = false, metrics } = job;
  const terms = JSON.stringify([seed, isLong, metrics]);
  const alike = kept.filter((each) => each.terms === terms && each.player.program.ruleset === ruleset);
  let found = alike.find((each) => each.setup === setup);
  if (!found) {
    const key = isLong || to - from >= LEAST_TRIALS_TO_KEY ? JSON.stringify(setup) : undefined;
    found = alike.find((each) => key !== undefined && each.key === key) ?? {
      player: new CellPlayer(programToPlay(ruleset, setup, metrics), seed, metrics, !isLong),
      setup,
      terms,
      key,
    };
  }
  kept = [found, ...kept.filter((each) => each !== found)].slice(0, MOST_KEPT);
  return found.player;
}
