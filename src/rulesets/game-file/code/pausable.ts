// Runs the intermediate form so that it can stop at a pause and go on later, for the solver and for replays. It makes
// no code, so it also samples on a page that forbids that.

import type { StoryEvent } from "../../../engine/api/scene.ts";
import { MAX_TOTAL } from "../../../formula/limits.ts";
import type { GameScene, Person } from "../state.ts";
import {
  type Column,
  columnsIn,
  type Host,
  IS_NARRATED,
  localsIn,
  OPERATIONS,
  type Procedure,
  type Statement,
  type Term,
} from "./ir.ts";

type Frame = number[];
type Evaluate = (frame: Frame, run: Interpreter) => number;

/** A statement of a flat list. `play` gives the place of the next one. */
interface Instruction {
  play: Evaluate;
  readonly reads: readonly Term[];
  readonly sets: readonly Term[];
  /** The places that it can go to. */
  readonly next: number[];
}

/** What a lump has been seen to depend on: addresses in memory, and readings of the clock. */
type Inputs = Set<number | Evaluate>;

const PAUSED = -1;
let lumpsMade = 0;

/** The memory of one stage of one cell, and the step that is being played on it. */
export class Interpreter implements Host {
  readonly wholes: Int32Array;
  readonly decimals: Float64Array;
  readonly options: number[] = [];
  readonly phrases: string[] = [];
  event: StoryEvent | undefined = undefined;
  scene!: GameScene;
  writeBack: Host["writeBack"] = () => {};
  /** There has been a roll or a choice in this step. */
  hasBranched = false;
  /** The places and live locals of the paused procedures, the outermost last. */
  stack: number[] = [];
  /** Their whole frames, as narration may read a local that the rules no longer need. */
  readonly frames: Frame[] = [];
  readonly inputsOfLumps = new Map<object, Inputs>();
  /** Those of the lump that is being rolled. */
  inputs: Inputs | undefined = undefined;
  /** The columns that it writes. */
  lumped: readonly Column[] = [];

  constructor(wholes: Int32Array, decimals: Float64Array) {
    this.wholes = wholes;
    this.decimals = decimals;
  }

  person(row: number): Person {
    return this.scene.everyone[row - 1];
  }

  /** Plays from the start, or from where it `paused`. It gives where it has paused now, which is empty at the end. */
  play(procedure: Procedure, scene: GameScene, paused: readonly number[], ...values: number[]): number[] {
    this.scene = scene;
    this.hasBranched = false;
    this.stack = [...paused];
    this.inputs = undefined;
    routineOf(procedure).run(this, values);
    return this.stack;
  }
}

const routines = new WeakMap<Procedure, Routine>();

function routineOf(procedure: Procedure): Routine {
  let routine = routines.get(procedure);
  if (!routine) {
    routine = new Routine(procedure);
    routines.set(procedure, routine);
  }
  return routine;
}

function playAll(instructions: readonly Instruction[], frame: Frame, run: Interpreter): void {
  for (let place = 0; place < instructions.length; ) place = instructions[place].play(frame, run);
}

/** A procedure as a flat list of closures. */
class Routine {
  private readonly slots = new Map<Term, number>();
  private readonly instructions: Instruction[];
  private readonly result: Term | undefined;
  private readonly blank: Frame;
  /** By place, the slots of the locals that may be read after it, before they are set again. */
  private live: number[][] | undefined;

  constructor({ parameters, body, result }: Procedure) {
    for (const parameter of parameters) this.slotOf(parameter);
    this.result = result;
    this.instructions = this.flattened(body);
    if (result) this.slotOf(result);
    this.blank = Array.from(this.slots, () => 0);
  }

  /** Gives its result, or nothing if it paused. */
  run(run: Interpreter, values: readonly number[]): number | undefined {
    const { instructions } = this;
    let frame = this.blank.slice();
    let place = 0;
    if (run.stack.length === 0) for (let i = 0; i < values.length; i++) frame[i] = values[i];
    else {
      if (run.scene.story) frame = run.frames.pop() as Frame;
      place = run.stack.pop() as number;
      for (const slot of this.liveAfter(place)) frame[slot] = run.stack.pop() as number;
    }
    while (place < instructions.length) {
      const next = instructions[place].play(frame, run);
      if (next === PAUSED) {
        const live = this.liveAfter(place);
        for (let i = live.length - 1; i >= 0; i--) run.stack.push(frame[live[i]]);
        run.stack.push(place);
        if (run.scene.story) run.frames.push(frame);
        return undefined;
      }
      place = next;
    }
    return this.result ? frame[this.slotOf(this.result)] : 0;
  }

  private slotOf(local: Term): number {
    if (!this.slots.has(local)) this.slots.set(local, this.slots.size);
    return this.slots.get(local) as number;
  }

  /** Live-variable analysis. States that differ only in a local that is never read again must merge. */
  private liveAfter(place: number): number[] {
    if (this.live) return this.live[place];
    const { instructions } = this;
    const before = [...instructions.map(({ reads }) => new Set(reads)), new Set(this.result ? [this.result] : [])];
    const after = ({ next }: Instruction): Set<Term> => new Set(next.flatMap((to) => [...before[to]]));
    for (let isGrowing = true; isGrowing; ) {
      isGrowing = false;
      for (let at = instructions.length - 1; at >= 0; at--) {
        const { size } = before[at];
        for (const local of after(instructions[at])) if (!instructions[at].sets.includes(local)) before[at].add(local);
        isGrowing ||= before[at].size > size;
      }
    }
    this.live = instructions.map((instruction) => [...after(instruction)].map((local) => this.slotOf(local)));
    return this.live[place];
  }

  private flattened(body: readonly Statement[]): Instruction[] {
    const list: Instruction[] = [];
    /** For each open scope, the jumps that leave it. */
    const exits = new Map<object, number[][]>();
    const jump = (next: number[] = []): number[] => {
      list.push({ play: () => next[0], reads: [], sets: [], next });
      return next;
    };
    const add = (statement: Statement): void => {
      const { operands, bodies } = statement;
      const start = list.length;
      if (statement.kind === "leave") exits.get(statement.label)?.push(jump());
      else if (statement.kind === "scope") {
        const leaving: number[][] = [];
        exits.set(statement.label, leaving);
        bodies[0].forEach(add);
        if (statement.repeats) jump([start]);
        for (const next of leaving) next.push(list.length);
      } else if (statement.kind === "if" && operands[0] !== IS_NARRATED) {
        const [test, next] = [this.evaluator(operands[0]), [start + 1]];
        list.push({
          play: (frame, run) => next[test(frame, run) ? 0 : 1],
          reads: localsIn(operands).outer,
          sets: [],
          next,
        });
        bodies[0].forEach(add);
        const skipping = bodies[1].length > 0 ? jump() : [];
        next.push(list.length);
        bodies[1].forEach(add);
        skipping.push(list.length);
      } else {
        const { own, outer } = localsIn(statement.kind === "lump" ? bodies[0] : operands);
        const sets = statement.local ? [statement.local] : [...own];
        list.push({ play: this.player(statement, start + 1), reads: outer, sets, next: [start + 1] });
      }
    };
    body.forEach(add);
    return list;
  }

  private player(statement: Statement, next: number): Evaluate {
    const { operands, bodies, local } = statement;
    const values = operands.map((operand) => this.evaluator(operand));
    const [first, second] = values;
    const slot = local ? this.slotOf(local) : -1;
    switch (statement.kind) {
      case "set":
        return (frame, run) => {
          frame[slot] = first(frame, run);
          return next;
        };
      case "store": {
        const { address } = statement.column;
        return (frame, run) => {
          run.wholes[address + first(frame, run)] = second(frame, run);
          return next;
        };
      }
      case "call":
        return (frame, run) => {
          const given = run.stack.length > 0 ? [] : values.map((value) => value(frame, run));
          const result = routineOf(statement.procedure).run(run, given);
          if (result === undefined) return PAUSED;
          if (local) frame[slot] = result;
          return next;
        };
      case "rollFor":
        return (frame, run) => {
          run.scene.dice.rollFor(run.person(first(frame, run)));
          return next;
        };
      case "pause":
        return (_, run) => (run.hasBranched && run.scene.stepwise ? PAUSED : next);
      case "lump":
        return this.lumpPlayer(statement, next);
      default: {
        const narration = this.flattened(bodies[0]);
        return (frame, run) => {
          if (run.scene.story) playAll(narration, frame, run);
          return next;
        };
      }
    }
  }

  /**
   * The solver works a lump out once for each key, which must hold all that it depends on. That is learnt by watching
   * what it reads. When it reads something new, later keys are longer, so no result is ever found under too short a key.
   */
  private lumpPlayer(lump: Statement & { kind: "lump" }, next: number): Evaluate {
    const [body, id] = [this.flattened(lump.bodies[0]), lumpsMade++];
    const locals = localsIn(lump.bodies[0]);
    const [own, outer] = [[...locals.own], locals.outer].map((list) => list.map((each) => this.slotOf(each)));
    const { column } = lump;
    const written = [...columnsIn(lump.bodies[0]).written];
    let kept: number[] | undefined;
    return (frame, run) => {
      const { scene, wholes } = run;
      if (!scene.stepwise) {
        playAll(body, frame, run);
        return next;
      }
      kept ??= own.filter((slot) => this.liveAfter(next - 1).includes(slot));
      const inputs: Inputs = run.inputsOfLumps.get(lump) ?? new Set();
      run.inputsOfLumps.set(lump, inputs);
      let key = `${id} ${scene.position}`;
      for (const slot of outer) key += ` ${frame[slot]}`;
      for (const input of inputs) key += ` ${typeof input === "number" ? wholes[input] : input(frame, run)}`;
      const result = scene.dice.lumped(key, () => {
        for (const slot of own) frame[slot] = 0;
        [run.inputs, run.lumped] = [inputs, written];
        playAll(body, frame, run);
        run.inputs = undefined;
        const rows = column ? wholes.subarray(column.address, column.address + scene.everyone.length + 1) : [];
        return [...(kept as number[]).map((slot) => frame[slot]), ...rows];
      });
      for (let i = 0; i < kept.length; i++) frame[kept[i]] = result[i];
      if (column) wholes.set(result.slice(kept.length), column.address);
      run.hasBranched = true;
      return next;
    };
  }

  private evaluator(term: Term): Evaluate {
    const operands = term.operands.map((operand) => this.evaluator(operand));
    const [first, second, third] = operands;
    const valuesOf = (frame: Frame, run: Interpreter): number[] => operands.map((operand) => operand(frame, run));
    switch (term.kind) {
      case "number": {
        const { value } = term;
        return () => value;
      }
      case "local": {
        const slot = this.slotOf(term);
        return (frame) => frame[slot];
      }
      case "load": {
        const { column } = term;
        const { address, home } = column;
        if (column.isDecimal) return (frame, run) => run.decimals[address + first(frame, run)];
        if (home === "fixed") return (frame, run) => run.wholes[address + first(frame, run)];
        return (frame, run) => {
          const at = address + first(frame, run);
          if (run.inputs !== undefined && !run.lumped.includes(column)) run.inputs.add(at);
          return run.wholes[at];
        };
      }
      case "operation": {
        const operate = OPERATIONS[term.operator];
        return (frame, run) => operate(first(frame, run), second(frame, run));
      }
      case "branch":
        return (frame, run) => (first(frame, run) ? second(frame, run) : third(frame, run));
      case "apply":
        return (frame, run) => term.apply(...valuesOf(frame, run));
      case "limited":
        return (frame, run) => {
          const value = first(frame, run);
          return Math.abs(value) > MAX_TOTAL ? term.refuse(value) : value;
        };
      case "roll":
        return (frame, run) => {
          run.hasBranched = true;
          return run.scene.dice.total(term.rollFor(...valuesOf(frame, run)));
        };
      case "die":
        return (frame, run) => {
          run.hasBranched = true;
          return run.scene.dice.roll(first(frame, run));
        };
      case "tick": {
        const read: Evaluate = (_, run) => {
          run.inputs?.add(read);
          return term.read(run.scene);
        };
        return read;
      }
      case "block": {
        const body = this.flattened(term.body);
        return (frame, run) => {
          playAll(body, frame, run);
          return first(frame, run);
        };
      }
      case "ask":
        return (frame, run) => Number(term.ask(run, ...valuesOf(frame, run)) ?? 0);
    }
  }
}
