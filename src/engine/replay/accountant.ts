import type { Actor, Dice } from "../../dice/dice.ts";
import { SeededDice } from "../../dice/seeded-dice.ts";
import type { Stream } from "../../dice/stream.ts";
import type { Metric, Role } from "../api/metric.ts";
import type { AnyRuleset } from "../api/ruleset.ts";
import type { Character } from "../api/scene.ts";
import type { CompiledStage, CompiledStep } from "../compile/compiled-stage.ts";
import type { Program } from "../compile/program.ts";
import { programToPlay } from "../exact/perfect/perfect-program.ts";
import type { JobOf, Ledger } from "../job.ts";
import type { Observer } from "../sample/observer.ts";
import { TrialRunner } from "../sample/trial-runner.ts";

// Counts what happens in narrated trials: who falls to what, and who uses what. Ordinary trials pay nothing for it.

/**
 * The facts that follow each kind of event in a ledger's key. One that is not known is empty.
 * - `down`, `dead`: who, stage, by, cause, what. Only a character's first fall is counted.
 * - `used`, `dealt`: who, what.
 * - `happened`: what.
 * - `unable`: who, what, stage, reason.
 * - `work`: nothing. It counts each character in each tick.
 */
export type LedgerEntry = "down" | "dead" | "used" | "dealt" | "happened" | "unable" | "work";

type Test = (character: Character) => boolean | number;

class Accountant implements Observer {
  readonly isRead = false;
  readonly lastTotal = 0;
  /** Of the trial under way. */
  readonly counts = new Map<string, number>();
  private readonly everyone: readonly Character[];
  private readonly isDown: Test;
  private readonly isDead: Test;
  private readonly healthOf: Test;
  private stage: CompiledStage | undefined;
  /** By character, as of the last look. */
  private readonly seen: { isDown: boolean; isDead: boolean; hasFallen: boolean; health: number; felledBy?: string }[];
  /** Who inflicted a condition, by its bearer and its name. */
  private readonly sources = new Map<string, Actor>();

  constructor({ cast, ruleset }: Program) {
    const metrics: Metric[] = Object.values(ruleset.metrics ?? {});
    const of = (role: Role): Test | undefined =>
      metrics.find((each) => each.role === role && each.type !== "world")?.of;
    const standing = of("standing");
    this.everyone = cast.everyone;
    this.isDead = of("dead") ?? (() => false);
    this.isDown = of("down") ?? of("dead") ?? ((character) => standing !== undefined && !standing(character));
    this.healthOf = of("health") ?? (() => 0);
    this.seen = cast.everyone.map(() => ({ isDown: false, isDead: false, hasFallen: false, health: 0 }));
  }

  openTrial(): void {
    this.counts.clear();
    this.sources.clear();
    for (const each of this.seen) [each.hasFallen, each.felledBy] = [false, undefined];
  }

  private count(entry: LedgerEntry, facts: string, amount = 1): void {
    const key = `${entry}\n${facts}`;
    this.counts.set(key, (this.counts.get(key) ?? 0) + amount);
  }

  private idOf(actor: Actor | undefined): string {
    return actor ? this.everyone[actor.index].id : "";
  }

  private look(character: Character): void {
    const seen = this.seen[character.index];
    seen.isDown = Boolean(this.isDown(character));
    seen.isDead = Boolean(this.isDead(character));
    seen.health = Number(this.healthOf(character));
  }

  used(who: Actor, what: string): void {
    this.count("used", `${this.idOf(who)}\n${what}`);
  }

  harmed(who: Actor, amount: number, cause: string, by?: Actor, what: string = cause): void {
    const character = this.everyone[who.index];
    const seen = this.seen[who.index];
    const { isDown: wasDown, isDead: wasDead } = seen;
    const culprit = this.idOf(by ?? this.sources.get(`${who.index} ${cause}`));
    if (culprit && amount > 0) this.count("dealt", `${culprit}\n${what}`, amount);
    this.look(character);
    const falls = seen.isDown && !wasDown && !seen.hasFallen;
    if (seen.isDown && !wasDown) seen.felledBy = culprit && `${culprit}\n${cause}\n${what}`;
    if (!falls && seen.isDead === wasDead) return;
    // One who dies of its wounds dies by the hand that felled it.
    const [feller, , weapon] = (!culprit && wasDown && seen.felledBy ? seen.felledBy : `${culprit}\n\n${what}`).split(
      "\n",
    );
    const facts = `${character.id}\n${this.stage?.scene.id}\n${feller}\n${cause}\n${weapon}`;
    if (falls) this.count("down", facts);
    if (seen.isDead && !wasDead) this.count("dead", facts);
    seen.hasFallen ||= falls;
  }

  inflicted(who: Actor, condition: string, by?: Actor): void {
    this.happened(condition);
    if (by) this.sources.set(`${who.index} ${condition}`, by);
  }

  happened(what: string): void {
    this.count("happened", what);
  }

  unable(who: Actor | undefined, what: string, reason: string): void {
    this.count("unable", `${this.idOf(who)}\n${what}\n${this.stage?.scene.id}\n${reason}`);
  }

  openStage(compiled: CompiledStage): void {
    this.stage = compiled;
    for (const character of this.everyone) this.look(character);
    for (const each of this.seen) if (!each.isDown) each.felledBy = undefined;
  }

  /** A game that tells nothing still gets an account. Its harm is put down to whoever acted, or to the only enemy. */
  closeStep(_: CompiledStep, actor?: Character): void {
    const { scene, contends } = this.stage as CompiledStage;
    for (const character of scene.cast) {
      const { health, isDown, isDead } = this.seen[character.index];
      const lost = health - Number(this.healthOf(character));
      if (lost === 0 && isDown === Boolean(this.isDown(character)) && isDead === Boolean(this.isDead(character)))
        continue;
      const enemies = contends ? scene.enemiesOf(character) : [];
      const isLone = enemies.every(({ id }) => id === enemies[0].id);
      this.harmed(character, lost, scene.kind, actor && actor !== character ? actor : isLone ? enemies[0] : undefined);
    }
  }

  openTick({ scene }: CompiledStage): void {
    this.count("work", "", scene.cast.length);
  }

  diceOn(stream: Stream): Dice {
    return new SeededDice(stream);
  }

  // Nobody reads the lines.
  say(): void {}
  record(): void {}
  note(): void {}
  between(): void {}
  skipStage(): void {}
  settled(): void {}
  closeTicks(): void {}
  closeStage(): void {}
}

export function takeAccount(ruleset: AnyRuleset, { setup, seed, from, to }: JobOf<"account">): Ledger {
  const program = programToPlay(ruleset, setup);
  const accountant = new Accountant(program);
  const runner = new TrialRunner(program, seed, accountant);
  const counts = new Map<string, number>();
  let trials = 0;
  for (let trial = from; trial < to; trial++) {
    accountant.openTrial();
    runner.play(trial);
    if (!runner.counts()) continue;
    trials++;
    for (const [key, count] of accountant.counts) counts.set(key, (counts.get(key) ?? 0) + count);
  }
  return { trials, counts: Object.fromEntries(counts) };
}
