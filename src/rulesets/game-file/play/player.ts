// Plays one stage of one cell on compiled code: straight through when it is sampled, and otherwise step by step.

import { SeededDice } from "../../../dice/seeded-dice.ts";
import { Stream } from "../../../dice/stream.ts";
import type { Progress } from "../../../engine/api/stage.ts";
import type { Column } from "../code/ir.ts";
import * as ir from "../code/ir.ts";
import type { Rulebook } from "../rules/rulebook.ts";
import type { GameScene, Person } from "../state.ts";
import { DEAD, numbersOf, STAGE_STATE, STATUS, UNOPENED } from "../state.ts";
import type { Part, Straight } from "./compile.ts";
import { type CompiledCast, compiledCast } from "./compile.ts";
import type { Steps } from "./stages.ts";
import { firstTickOf, healthIn } from "./status.ts";
import { dangerOf } from "./targets.ts";

/** A character's danger is what its enemies lose in so many of its first turns. */
const DANGER_TURNS = 200;

export class StagePlayer {
  private readonly scene: GameScene;
  private readonly compiled: CompiledCast;
  private readonly wholes: Int32Array;
  /** The memory as the cell starts, with its fixed values. */
  private readonly image: { readonly wholes: Int32Array; readonly decimals: Float64Array };
  private readonly inState: Record<"character" | "world" | "stage", Column[]>;
  private readonly outcomeAt: number;
  /** Only for a scene that nobody reads, decides or solves. */
  private readonly straight: Straight | undefined;

  constructor(book: Rulebook, scene: GameScene) {
    const compiled = compiledCast(book, scene);
    const { machine, columns, wholes, decimals } = compiled;
    this.scene = scene;
    this.compiled = compiled;
    this.wholes = wholes;
    this.outcomeAt = machine.outcome.address;
    this.image = { wholes: new Int32Array(wholes.length), decimals: new Float64Array(decimals.length) };
    this.image.wholes.set(machine.listsIn(scene));
    for (const { address, isSingle, isDecimal, valueIn } of columns) {
      const memory = isDecimal ? this.image.decimals : this.image.wholes;
      if (isSingle) memory[address] = valueIn?.(scene, scene.everyone[0]) ?? 0;
      else if (valueIn)
        for (const person of scene.everyone) memory[address + person.index + 1] = valueIn(scene, person);
    }
    const living = (home: Column["home"]): Column[] => columns.filter((column) => column.home === home);
    this.inState = { character: living("character"), world: living("world"), stage: living("stage") };
    if (scene.kind === "fight" && columns.some(({ key }) => key === "its danger")) this.measureDanger();
    const isWatched = scene.stepwise || scene.story?.isRead;
    this.straight = isWatched ? undefined : compiled.straight(scene.kind, scene.story !== undefined);
  }

  /** On dice of its own, against enemies who are fresh. */
  private measureDanger(): void {
    const { compiled, scene, image } = this;
    const { machine, interpreter, wholes } = compiled;
    const stream = new Stream(
      1,
      scene.everyone.map(({ index }) => index),
    );
    const practice = {
      everyone: scene.everyone,
      dice: new SeededDice(stream),
      now: 1,
      reached: (tick: number) => tick <= 1,
    } as unknown as GameScene;
    const [actor, sum] = [ir.local(), ir.local()];
    const summed = machine.each("enemies", actor, (row) =>
      ir.set(sum, ir.op(sum, "+", healthIn(machine.frame(row), row))),
    );
    const enemyHealth = { parameters: [actor], body: ir.statementsOf([summed, ir.store(machine.outcome, 0, sum)]) };
    const healthLeft = (row: number): number =>
      interpreter.play(enemyHealth, practice, [], row) && wholes[this.outcomeAt];
    const dangers = new Map<string, number>();
    compiled.decimals.set(image.decimals);
    for (const { id, index } of scene.cast) {
      for (let turn = dangers.has(id) ? DANGER_TURNS : 0; turn < DANGER_TURNS; turn++) {
        wholes.set(image.wholes);
        stream.startTrial(turn);
        stream.restart(0, 0);
        const before = healthLeft(index + 1);
        interpreter.play(compiled.turn, practice, [], index + 1);
        dangers.set(id, (dangers.get(id) ?? 0) + before - healthLeft(index + 1));
      }
    }
    for (const { id, index } of scene.cast) image.wholes[dangerOf(machine).address + index + 1] = dangers.get(id) ?? 0;
    compiled.owner = undefined;
  }

  private claim(): void {
    const { compiled, image } = this;
    if (compiled.owner === this) return;
    compiled.owner = this;
    compiled.wholes.set(image.wholes);
    compiled.decimals.set(image.decimals);
    compiled.interpreter.scene = this.scene;
    compiled.interpreter.writeBack = (row) => this.save(this.scene.everyone[row - 1]);
    if (this.straight) compiled.stream.takeActors((this.scene.dice as SeededDice).stream);
  }

  /** Takes the state into memory. What never changes is read only of the cast, as the solver has not rolled it for others. */
  private load(): void {
    const { wholes, scene, inState, compiled } = this;
    const { everyone, cast, state } = scene;
    this.claim();
    for (const column of inState.character)
      for (const person of compiled.written.has(column) ? everyone : cast)
        wholes[column.address + person.index + 1] = numbersOf(person)[column.key];
    for (const { address, key } of inState.world) wholes[address] = numbersOf(scene.world)[key];
    let at = 0;
    for (const { address, isSingle } of inState.stage)
      for (let row = 0; row <= (isSingle ? 0 : everyone.length); row++) wholes[address + row] = state.memory[at++] ?? 0;
    this.run("open", []);
  }

  private save(person: Person): void {
    for (const column of this.inState.character)
      if (this.compiled.written.has(column))
        numbersOf(person)[column.key] = this.wholes[column.address + person.index + 1];
  }

  private run(part: Part, paused: readonly number[]): number[] {
    const { compiled, scene } = this;
    return compiled.interpreter.play(
      (compiled.parts.get(scene.kind) as Record<Part, ir.Procedure>)[part],
      scene,
      paused,
    );
  }

  /** How the contest stands. Straight code takes the state into memory as it is first asked, and keeps it there to the end. */
  judge(): number {
    const { straight, scene } = this;
    if (scene.state.outcome !== UNOPENED) return scene.state.outcome;
    if (straight) {
      this.claim();
      straight.load(scene.everyone, scene.world);
      scene.state.outcome = straight.open((scene.dice as SeededDice).stream, 0);
    } else this.load();
    return this.wholes[this.outcomeAt];
  }

  play(part: keyof Steps): Progress {
    const { straight, scene } = this;
    if (straight === undefined) return this.playPausably(part);
    const { stream } = scene.dice as SeededDice;
    if (part === "tick") scene.state.outcome = straight.tick(stream, scene.now);
    else scene.state.outcome = part === "begin" ? straight.begin(stream, scene.now) : straight.end(stream, scene.now);
    if (part === "end" || scene.story) straight.save(scene.everyone, scene.world);
  }

  private playPausably(part: keyof Steps): Progress {
    const { scene, wholes, inState } = this;
    const { state, everyone } = scene;
    this.load();
    const paused = this.run(part, state.paused);
    for (const person of everyone) this.save(person);
    for (const { address, key } of inState.world) numbersOf(scene.world)[key] = wholes[address];
    const memory = inState.stage.flatMap(({ address, isSingle }) => [
      ...wholes.subarray(address, address + 1 + (isSingle ? 0 : everyone.length)),
    ]);
    state.memory = memory.some(Boolean) && (part !== "end" || paused.length > 0) ? memory : STAGE_STATE.memory;
    state.paused = paused;
    state.outcome = wholes[this.outcomeAt];
    return paused.length > 0 ? "again" : undefined;
  }

  isEveryoneDead(): boolean {
    const { straight, scene, wholes, compiled } = this;
    return scene.cast.every(
      (person) =>
        (straight ? wholes[compiled.machine.status.address + person.index + 1] : numbersOf(person)[STATUS]) & DEAD,
    );
  }

  firstTicks(bit: number): Int32Array {
    const { address } = firstTickOf(this.compiled.machine, bit);
    return this.wholes.subarray(address + 1, address + this.compiled.machine.shape.rows);
  }
}
