import type { Tally } from "../stats/tally.ts";
import { Badness } from "./badness.ts";
import { specialised } from "./generated.ts";
import type { Worst } from "./job.ts";
import { Player } from "./player.ts";
import type { Program } from "./program.ts";
import { Tallier } from "./tallier.ts";

/** Plays and counts the trials of one cell. */
export class Sampler {
  readonly program: Program;
  readonly player: Player;
  /** Plays one trial, and adds it to the count. */
  count: (trial: number) => void;
  private readonly tallier: Tallier;
  private readonly badness: Badness;
  private worst: Worst | undefined = undefined;
  private isSpecialised = false;

  constructor(program: Program, seed: number) {
    this.program = program;
    this.player = new Player(program, seed);
    this.tallier = new Tallier(program.gauges, program.slots);
    this.badness = new Badness(program);
    this.count = (trial) => this.playAndCount(trial);
  }

  /** Has this one cell compiled anew, which pays over many trials. */
  specialise(): void {
    if (this.isSpecialised) return;
    this.isSpecialised = true;
    this.player.specialise();
    this.count = specialised(this.count);
  }

  startCount(): void {
    this.tallier.clear();
    this.worst = undefined;
  }

  counted(): { tallies: Record<string, Tally>; worst: Worst | undefined } {
    return { tallies: this.tallier.tallies(), worst: this.worst };
  }

  private playAndCount(trial: number): void {
    const { badness, player } = this;
    player.play(trial);
    this.tallier.add(player.readings);
    if (this.worst === undefined || badness.exceeds(player.readings, this.worst.badness)) this.noteWorst(trial);
  }

  private noteWorst(trial: number): void {
    this.worst = { trial, badness: this.badness.of(this.player.readings) };
  }
}
