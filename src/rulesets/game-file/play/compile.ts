// Compiles a game for a cast. Cells of one shape, as most of a sweep's are, share the result.

import QuickLRU from "quick-lru";
import { mapValues } from "../../../common/plain.ts";
import type { Roll } from "../../../dice/dice.ts";
import { Stream } from "../../../dice/stream.ts";
import { CodeWriter } from "../../../engine/compile/code-writer.ts";
import type { Column, Procedure } from "../code/ir.ts";
import * as ir from "../code/ir.ts";
import { Interpreter } from "../code/pausable.ts";
import { StraightWriter } from "../code/straight.ts";
import type { Quantity, Row } from "../definition.ts";
import { isFlag, isKept, listIn } from "../rules/quantities.ts";
import type { Rulebook } from "../rules/rulebook.ts";
import type { Tactics } from "../rules/tactics.ts";
import type { GameScene, Person } from "../state.ts";
import { DEAD, DOWN, numbersOf, startKey } from "../state.ts";
import { fire } from "./acting.ts";
import type { CastShape } from "./machine.ts";
import { Machine } from "./machine.ts";
import type { Steps } from "./stages.ts";
import { finishRestarts, stepsOf, turn } from "./stages.ts";
import { firstTickOf, judgeStage, recount } from "./status.ts";

export type Part = "open" | keyof Steps;

/**
 * A stage's parts as straight code. Each goes on with the trial's dice, and gives how the contest stands. `load` takes the
 * characters' state into memory, and `save` puts it back.
 */
export type Straight = Record<Part, (dice: Stream, tick: number) => number> &
  Record<"load" | "save", (everyone: readonly Person[], world: object) => void>;

const LEAST_ROWS = 16;

function shapeOfCast({ game, vocabulary }: Rulebook, { table, everyone, rules }: GameScene): CastShape {
  const sheets = table.characters.filter(({ count }) => count > 0).map(({ sheet }) => sheet);
  const varies = (value: unknown): boolean =>
    typeof value === "object" && value !== null && (value as Roll).min !== (value as Roll).max;
  const rolled = game.attributes
    .filter(
      ({ name, value }) =>
        isKept(value) &&
        sheets.some((sheet) =>
          sheet[name]
            ? varies(sheet[name])
            : game.attributes.some((row) => isKept(row.value) && varies(sheet[row.name])),
        ),
    )
    .map(({ name }) => name);
  const isNothing = (quantity: Quantity, value: unknown): boolean =>
    listIn(quantity) ? vocabulary.bitsOf(listIn(quantity) as string, value) === 0 : value === false || value === 0;
  const startsAtZero = ({ name, value }: Row<Quantity>): boolean =>
    !rolled.includes(name) &&
    everyone.every((person) =>
      isKept(value)
        ? (numbersOf(person)[startKey(name)] ?? numbersOf(person)[name]) === 0
        : isNothing(value, person.sheet[name]),
    );
  const sides = new Set(table.characters.map(({ side }) => side)).size;
  return {
    rows: Math.max(LEAST_ROWS, 2 ** Math.ceil(Math.log2(Math.max(everyone.length, sides) + 1))),
    sides,
    tactics: [...new Map(everyone.map(({ kit }) => [(kit as Tactics).key, kit as Tactics])).values()],
    // A number that a sweep takes through 0 would be compiled twice, so only flags and words count among the settings.
    zeros: [
      ...game.attributes.filter(startsAtZero),
      ...game.settings.filter(({ name, value }) => isFlag(value) && rules[name] === false),
    ].map(({ name }) => name),
    rolled,
    requested: table.requested,
  };
}

/** A game compiled for one shape of cast, with the memory that it plays in. One stage at a time has that. */
export class CompiledCast {
  readonly machine: Machine;
  readonly parts: ReadonlyMap<string, Readonly<Record<Part, Procedure>>>;
  /** One character's turn, for measuring its danger. */
  readonly turn: Procedure;
  readonly columns: readonly Column[];
  readonly written: ReadonlySet<Column>;
  readonly wholes: Int32Array;
  readonly decimals: Float64Array;
  readonly interpreter: Interpreter;
  /** Straight code has dice of its own, which V8 can take for a constant. They follow the trial's. */
  readonly stream: Stream;
  /** Whose fixed values are in memory. */
  owner: object | undefined = undefined;
  private readonly straights = new Map<string, Straight | undefined>();

  /** All that starts at 0 is taken to stay so, and the rules that hang on it fold away, until some code changes it. */
  constructor(book: Rulebook, shape: CastShape, kinds: readonly string[]) {
    const changing = new Set<string>();
    for (;;) {
      const machine = new Machine(book, shape, changing, fire);
      const procedureOf = (code: ir.Code): Procedure => ({ parameters: [], body: ir.statementsOf(code) });
      const open = [recount(machine), judgeStage(machine)];
      const parts = new Map(
        kinds.map((kind) => [
          kind,
          mapValues({ open, ...stepsOf(machine, kind) }, procedureOf) as Record<Part, Procedure>,
        ]),
      );
      const actor = ir.local();
      const oneTurn = {
        parameters: [actor],
        body: ir.statementsOf([
          open,
          kinds.includes("fight") && machine.call("turn", [actor], (_, who) => turn(machine, who)),
        ]),
      };
      finishRestarts(machine);
      for (const bit of [DOWN, DEAD]) firstTickOf(machine, bit);
      const { used, written } = ir.columnsIn(
        [...parts.values()].flatMap((each) => Object.values(each).flatMap(({ body }) => body)),
      );
      const woken = [...written].filter(({ isZero }) => isZero);
      for (const { key } of woken) changing.add(key);
      if (woken.length > 0) continue;
      [this.machine, this.parts, this.turn, this.written] = [machine, parts, oneTurn, written];
      this.columns = [...machine.columns.values()].filter((column) => used.has(column) || column.home === "scratch");
      break;
    }
    // The last place holds the tick. With a buffer of its own an array has a fixed address, which V8 can compile in.
    this.wholes = new Int32Array(new ArrayBuffer((this.machine.size + 1) * Int32Array.BYTES_PER_ELEMENT));
    this.decimals = new Float64Array(this.columns.some(({ isDecimal }) => isDecimal) ? this.machine.size : 0);
    this.interpreter = new Interpreter(this.wholes, this.decimals);
    this.stream = new Stream(
      0,
      Array.from({ length: shape.rows }, () => 0),
    );
  }

  /** If it `isTelling`, it tells its events to the scene's story. There is none where making code is forbidden. */
  straight(kind: string, isTelling: boolean): Straight | undefined {
    const key = `${kind} ${isTelling}`;
    if (this.straights.has(key)) return this.straights.get(key);
    const code = new CodeWriter(false, 0);
    const [wholes, decimals, stream] = [this.wholes, this.decimals, this.stream].map((value) => code.constant(value));
    const [tick, host] = [`${wholes}[${this.machine.size}]`, isTelling ? code.constant(this.interpreter) : undefined];
    const writer = new StraightWriter(code, { wholes, decimals, stream, tick, host });
    const lines = (
      columns: readonly Column[],
      line: (cell: string, kept: string, column: Column) => string,
    ): string => {
      const each = (isSingle: boolean, holder: string, row: string): string =>
        columns
          .filter((column) => (column.isSingle ?? false) === isSingle)
          .map((column) => line(writer.cell(column, row), `${holder}[${code.constant(column.key)}]`, column))
          .join(";");
      return `(everyone, world) => { for (let i = 0; i < everyone.length; i++) { const person = everyone[i]; ${each(false, "person", "i + 1")} } ${each(true, "world", "0")} }`;
    };
    const ticks = [DOWN, DEAD].map((bit) => firstTickOf(this.machine, bit));
    const isState = ({ home }: Column): boolean => home === "character" || home === "world";
    const members = [
      ...Object.entries(this.parts.get(kind) ?? {}).map(
        ([part, procedure]) =>
          `${part}: (dice, tick) => { ${stream}.follow(dice); ${tick} = tick; ${writer.nameOf(procedure)}(); return ${writer.cell(this.machine.outcome, "0")}; }`,
      ),
      `load: ${lines(
        this.columns.filter((column) => isState(column) || column.home === "stage" || ticks.includes(column)),
        (cell, kept, column) => `${cell} = ${isState(column) ? kept : 0}`,
      )}`,
      `save: ${lines([...this.written].filter(isState), (cell, kept) => `${kept} = ${cell}`)}`,
    ];
    const straight = code.finish<() => Straight>("stage()", `${writer.source} return { ${members} };`)?.();
    this.straights.set(key, straight);
    return straight;
  }
}

const MOST_KEPT = 40;
const kept = new WeakMap<Rulebook, QuickLRU<string, CompiledCast>>();

export function compiledCast(book: Rulebook, scene: GameScene): CompiledCast {
  const shape = shapeOfCast(book, scene);
  const kinds = [...new Set(scene.table.stages.map(({ kind }) => kind))].sort();
  const key = JSON.stringify([{ ...shape, tactics: shape.tactics.map((each) => each.key) }, kinds]);
  const known = kept.get(book) ?? new QuickLRU({ maxSize: MOST_KEPT });
  const compiled = known.get(key) ?? new CompiledCast(book, shape, kinds);
  kept.set(book, known.set(key, compiled));
  return compiled;
}
