// The columns and procedures of one compiled cast. Rules are lowered against it, and ask it for what they need.

import type { Roll } from "../../../dice/dice.ts";
import type { Code, Column, Procedure, Term } from "../code/ir.ts";
import * as ir from "../code/ir.ts";
import type { Span } from "../rules/actions.ts";
import type { Rulebook } from "../rules/rulebook.ts";
import type { Frame } from "../rules/scope.ts";
import type { Tactics } from "../rules/tactics.ts";
import type { GameScene, Person } from "../state.ts";
import { DEAD, numbersOf, STATUS, startKey } from "../state.ts";
import type { fire } from "./acting.ts";

/** All that a cell's code depends on. Cells of one shape differ only in the values of their fixed columns. */
export interface CastShape {
  /** The rows of a column, with row 0. */
  readonly rows: number;
  readonly sides: number;
  readonly tactics: readonly Tactics[];
  /** The attributes and settings that start at 0 for everyone, and the attributes that dice decide for someone. */
  readonly zeros: readonly string[];
  readonly rolled: readonly string[];
  readonly requested: readonly string[];
}

export type Pool = "enemies" | "allies" | "everyone";

export class Machine {
  readonly book: Rulebook;
  readonly shape: CastShape;
  readonly columns = new Map<string, Column>();
  /** The counts of uses, by when they start again. */
  readonly counters = new Map<Column, Span | "perAnyTurn">();
  /** Every list of rows, one after another: the cast, and each side's allies and enemies. */
  readonly lists: Column;
  /** How many stand on each side. Row 0 has them all. */
  readonly standing: Column;
  readonly status: Column;
  readonly outcome: Column;
  /** Sets off an event's triggers. Those are actions, whose effects set off others, so the rules reach them through here. */
  readonly fire: typeof fire;
  size: number;
  /** The columns that start at 0 and have been found to change. Left out, none is taken for 0. */
  private readonly changing: ReadonlySet<string> | undefined;
  private readonly procedures = new Map<unknown, Procedure>();
  private readonly rolls: Roll[] = [];

  constructor(book: Rulebook, shape: CastShape, changing?: ReadonlySet<string>, fires: typeof fire = () => false) {
    this.fire = fires;
    this.book = book;
    this.shape = shape;
    this.changing = changing;
    this.lists = { key: "the lists", address: 0, home: "fixed" };
    this.size = shape.rows * (shape.sides + 1);
    this.standing = this.column("those standing", "scratch");
    this.status = this.column(STATUS, "character");
    this.outcome = this.column("the outcome", "scratch", { isSingle: true });
  }

  column(key: string, home: Column["home"], options: Omit<Column, "key" | "address" | "home"> = {}): Column {
    let column = this.columns.get(key);
    if (!column) {
      const isZero = (options.isZero ?? this.shape.zeros.includes(key)) && this.changing?.has(key) === false;
      column = { ...options, key, home, isZero, address: this.size };
      if (!isZero) this.size += options.isSingle ? 1 : this.shape.rows;
      this.columns.set(key, column);
    }
    return column;
  }

  /** Something that each character keeps, and that starts at 0. */
  state(key: string): Column {
    return this.column(key, "character", { isZero: true });
  }

  attribute(name: string, key = name): Column {
    const isRolled = this.shape.rolled.includes(name);
    const usual = (_: GameScene, person: Person): number => {
      const written = person.sheet[name] as Roll | undefined;
      if (written) return (written.min + written.max) >> 1;
      return isRolled ? 1 : numbersOf(person)[this.book.changed.has(name) ? startKey(name) : name];
    };
    const home = isRolled || (key === name && this.book.changed.has(name)) ? "character" : "fixed";
    return this.column(key, home, { valueIn: usual, isZero: this.shape.zeros.includes(name) });
  }

  start(name: string): Column {
    return this.attribute(name, this.book.changed.has(name) ? startKey(name) : name);
  }

  counter(key: string, span: Span | "perAnyTurn"): Column {
    const column = this.column(key, "stage");
    this.counters.set(column, span);
    return column;
  }

  /** A value of the cell for each row, or with `isSingle` for all. */
  fixed(key: string, valueIn: Column["valueIn"], row?: Term): Term {
    return ir.load(this.column(key, "fixed", { valueIn, isSingle: !row }), row);
  }

  placeOfRoll(roll: Roll): number {
    const place = this.rolls.findIndex(({ text, label }) => text === roll.text && label === roll.label);
    return place < 0 ? this.rolls.push(roll) - 1 : place;
  }

  readonly rollAt = (place: number): Roll => this.rolls[place];

  /** Whether a character has a bit of `STATUS`. */
  is(bit: number, row: Term): Term {
    return bit === DEAD && !this.book.game.dead ? ir.ZERO : ir.op(ir.op(ir.load(this.status, row), "&", bit), "!=", 0);
  }

  sideOf(row: Term): Term {
    return this.fixed("its side", (_, { sideIndex }) => sideIndex + 1, row);
  }

  standingWith(row: Term): Term {
    return ir.load(this.standing, this.sideOf(row));
  }

  get castSize(): Term {
    return this.fixed("the cast's size", ({ cast }) => cast.length);
  }

  /** Goes through some of the stage's cast in file order. The actor is among its allies. */
  each(pool: Pool, actor: Term, body: (row: Term, leave: ir.Statement) => Code): Code {
    const { rows } = this.shape;
    const allies = ({ cast }: GameScene, { side }: Person): number => cast.filter((each) => each.side === side).length;
    const offset = (key: string, length: (scene: GameScene, person: Person) => number): Term =>
      this.fixed(key, (scene, person) => (person.sideIndex + 1) * rows + length(scene, person), actor);
    const [first, last] =
      pool === "everyone"
        ? [ir.ZERO, ir.op(this.castSize, "-", 1)]
        : pool === "allies"
          ? [offset("its first ally", () => 0), offset("its last ally", (scene, person) => allies(scene, person) - 1)]
          : [offset("its first enemy", allies), offset("its last enemy", ({ cast }) => cast.length - 1)];
    return ir.count(first, last, (at, leave) => {
      const row = ir.local();
      const code = body(row, leave);
      return !ir.isEmpty(code) && [ir.set(row, ir.load(this.lists, at)), code];
    });
  }

  /** The rows of `lists`. */
  listsIn({ cast }: GameScene): number[] {
    const { rows, sides } = this.shape;
    const ofSides = Array.from({ length: sides }, (_, side) =>
      cast.toSorted((a, b) => Number(b.sideIndex === side) - Number(a.sideIndex === side)),
    );
    return [cast, ...ofSides].flatMap((list) => Array.from({ length: rows }, (_, at) => (list[at]?.index ?? -1) + 1));
  }

  /** A frame about one character and nobody else. */
  frame(actor: Term, depth = ir.ZERO): Frame {
    return {
      machine: this,
      actor,
      target: actor,
      asker: actor,
      other: actor,
      depth,
      names: new Map(),
      what: "",
      isCredited: false,
    };
  }

  /** Calls the procedure of this key, which is made at its first call. One that comes to nothing is not called. */
  call(
    key: unknown,
    operands: readonly Term[],
    make: (result: Term, ...parameters: Term[]) => Code,
    result?: Term,
  ): Code {
    let procedure = this.procedures.get(key);
    if (!procedure) {
      procedure = { parameters: operands.map(ir.local), body: UNFINISHED, result: ir.local() };
      this.procedures.set(key, procedure);
      procedure.body = ir.statementsOf(make(procedure.result as Term, ...procedure.parameters));
    }
    return procedure.body.length > 0 && ir.call(procedure, operands, result);
  }

  /** Gives a procedure that has been called another body. */
  redefine(key: unknown, make: (result: Term, ...parameters: Term[]) => Code): void {
    const procedure = this.procedures.get(key);
    if (procedure) procedure.body = ir.statementsOf(make(procedure.result as Term, ...procedure.parameters));
  }
}

/** The body of a procedure that calls itself while it is being made. */
const UNFINISHED = [ir.PAUSE];
