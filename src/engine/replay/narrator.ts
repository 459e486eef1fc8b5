import { counted } from "../../common/text.ts";
import type { Dice } from "../../dice/dice.ts";
import type { Rolled } from "../../dice/rolled-dice.ts";
import { ScriptedDice } from "../../dice/scripted-dice.ts";
import { SeededDice } from "../../dice/seeded-dice.ts";
import type { Stream } from "../../dice/stream.ts";
import { labelOf } from "../api/field.ts";
import type { Character, StoryEvent } from "../api/scene.ts";
import type { AttributeRoll } from "../compile/cast.ts";
import { type CompiledStage, DRAW, TIMEOUT } from "../compile/compiled-stage.ts";
import type { Program } from "../compile/program.ts";
import type { StateRecord, Value } from "../compile/state-record.ts";
import type { Observer } from "../sample/observer.ts";
import { describeRolls, type Note, type Thrown } from "./describe-rolls.ts";
import type { Line, Recorded } from "./transcript.ts";

/** Turns a trial into lines. A stage that does not tell its own story is told by its rolls and its changes of state. */
export class Narrator implements Observer {
  readonly isRead = true;
  lastTotal = 0;
  private readonly program: Program;
  private readonly faces: readonly number[] | undefined;
  private readonly write: (line: Line) => void;
  private readonly onEvent: ((event: Recorded) => void) | undefined;
  private scripted: ScriptedDice | undefined;
  private hasRunOut = false;
  private throws: Thrown[] = [];
  private notes: Note[] = [];
  private rollers: readonly [string, string] | undefined;
  /** A tick's heading waits for something to happen in it. */
  private heading: string | undefined;
  private tick = 0;
  private before = new Map<StateRecord, Value[]>();

  constructor(
    program: Program,
    faces: readonly number[] | undefined,
    write: (line: Line) => void,
    onEvent?: (event: Recorded) => void,
  ) {
    this.onEvent = onEvent;
    this.program = program;
    this.faces = faces;
    this.write = write;
  }

  /** How many of the given faces were rolled. */
  get facesUsed(): number {
    return this.scripted?.used ?? 0;
  }

  diceOn(stream: Stream): Dice {
    const listener = (rolled: Rolled): void => this.hear(rolled);
    if (this.faces === undefined) return new SeededDice(stream, listener);
    const afterwards = {
      roll: (sides: number): number => {
        if (!this.hasRunOut) {
          this.record({ kind: "dice-run-out" });
          this.add({ kind: "note", text: "The given dice run out here, and seeded dice take over." });
        }
        this.hasRunOut = true;
        return stream.roll(sides);
      },
    };
    this.scripted = new ScriptedDice(this.faces, afterwards, listener);
    return this.scripted;
  }

  private hear(rolled: Rolled): void {
    if (rolled.kind === "total") this.lastTotal = rolled.total;
    this.throws.push({ rolled, between: this.rollers });
    this.rollers = undefined;
  }

  private add(line: Line): void {
    if (this.heading !== undefined) this.write({ kind: "tick", text: this.heading });
    this.heading = undefined;
    this.write(line);
  }

  record(event: StoryEvent): void {
    this.onEvent?.({ ...event, tick: this.tick, modifiers: [...this.notes] });
  }

  say(text: string, event?: StoryEvent): void {
    if (event) this.record(event);
    const detail = describeRolls(this.throws, this.notes);
    this.throws = [];
    this.notes = [];
    this.add(detail ? { kind: "event", text, detail } : { kind: "event", text });
  }

  note(to: string, amount: number, cause: string): void {
    if (amount !== 0) this.notes.push({ to, amount, cause });
  }

  between(first: string, second: string): void {
    this.rollers = [first, second];
  }

  // The rules put these in words themselves.
  used(): void {}
  harmed(): void {}
  inflicted(): void {}
  happened(): void {}
  unable(): void {}

  openStage(compiled: CompiledStage): void {
    const { name, kind, position } = compiled.scene;
    this.tick = 0;
    const title = name === `${kind}-${position}` ? labelOf(kind) : `${name} (${kind})`;
    this.write({
      kind: "stage",
      text: this.program.compiledStages.length > 1 ? `Stage ${position + 1}: ${title}` : title,
    });
    this.tellAttributes(compiled.rolls);
    const records = compiled.stage.narrated ? [] : [...this.program.cast.records, this.program.world, compiled.state];
    this.before = new Map(records.map((record) => [record, record.values()]));
  }

  skipStage(compiled: CompiledStage): void {
    this.openStage(compiled);
    this.say(`It is skipped, as this does not hold: ${this.program.setup.stages[compiled.scene.position].if}.`);
  }

  private tellAttributes(rolls: readonly AttributeRoll[]): void {
    const told = new Map<Character, string[]>();
    for (const { character, key } of rolls) {
      const value = (character as unknown as Record<string, Value>)[key];
      told.set(character, [
        ...(told.get(character) ?? []),
        `${labelOf(key, this.program.ruleset.attributes[key])} ${value}`,
      ]);
    }
    for (const [{ name }, values] of told) this.say(`${name} is rolled up with ${values.join(", ")}.`);
  }

  openTick({ scene, stage }: CompiledStage): void {
    this.tick = scene.tick;
    this.heading = `${labelOf(stage.clock ?? "tick")} ${scene.tick}`;
  }

  closeStep(): void {
    const changes = [...this.before].flatMap(([record, before]) => {
      const after = record.values();
      this.before.set(record, after);
      const changed = record.layout.keys.flatMap((key, i) =>
        String(before[i]) === String(after[i]) ? [] : `${key} ${before[i]} to ${after[i]}`,
      );
      return changed.length > 0 ? `${record.name}: ${changed.join(", ")}.` : [];
    });
    if (changes.length > 0) this.say(changes.join(" "));
    else if (this.throws.length > 0) this.say(this.throws.length > 1 ? "Dice are rolled." : "A roll is made.");
  }

  settled({ stage }: CompiledStage, isSettled: boolean): void {
    // Asking may have run rules that leave notes.
    this.notes = [];
    this.heading = undefined;
    if (isSettled)
      this.add({ kind: "note", text: `Nothing more can change, so the other ${stage.clock ?? "tick"}s are skipped.` });
  }

  closeTicks(): void {
    this.heading = undefined;
  }

  closeStage({ contends, scene, stage }: CompiledStage, outcome: number): void {
    if (!contends) return;
    const after = `after ${counted(scene.tick, stage.clock ?? "tick")}`;
    if (outcome === TIMEOUT) this.say(`It is a timeout ${after}.`);
    else
      this.say(
        outcome === DRAW
          ? `It is a draw ${after}.`
          : `It is a win for ${this.program.setup.sides[outcome].name} ${after}.`,
      );
  }
}
