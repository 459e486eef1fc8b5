import type { EnumeratingDice } from "../../dice/enumerating-dice.ts";
import { SKIPPED, UNDECIDED } from "../compile/compiled-stage.ts";
import type { Program } from "../compile/program.ts";
import type { SolverBudget } from "./budget.ts";
import type { Histories } from "./history.ts";
import type { FirstTimeEvent, Registers, StageScript } from "./script.ts";
import { RowTable, Snapshots } from "./states.ts";

/** A state's row: these three, then a snapshot for the world and for each character, then each character's marks. */
const [PLACE, OUTCOME, STAGE_STATE, SHARED] = [0, 1, 2, 3];
export const FOR_EVER = 2 ** 30;
const UNEXPLORED = -1;
/** The numbers that a state of two characters takes, with its transitions; the limits are stated in such states. */
const NUMBERS_PER_STATE = 40;

export function doubled<T extends Int32Array | Float64Array>(array: T): T {
  const larger = new (array.constructor as new (length: number) => T)(array.length * 2);
  larger.set(array);
  return larger;
}

/** What the chains of all the stages have in common. */
export interface SolverContext {
  readonly program: Program;
  readonly dice: EnumeratingDice;
  readonly budget: SolverBudget;
  /** The snapshots of the world, and then those of each character. */
  readonly snapshots: readonly Snapshots[];
  /** Only a scenario with formulas keeps histories. */
  readonly histories?: Histories;
}

/**
 * The states of one stage, and the chances of going from each to the next. A state's transitions are found by playing its
 * step down every path, and kept for as long as the clock would give that step the same answers.
 */
export class MarkovChain {
  /** By state: the step that it is at, the last tick at which its transitions hold, and where they are. */
  place = new Int32Array(64);
  validUntil = new Int32Array(64);
  firstTransition = new Int32Array(64);
  transitionCount = new Int32Array(64);
  hasTiming = new Int32Array(64);
  /** By transition. */
  target = new Int32Array(64);
  chance = new Float64Array(64);
  /** For the states that `hasTiming`: the events of their step, and the time that it adds. */
  readonly timing = new Map<number, { readonly events: readonly FirstTimeEvent[]; readonly extraTime: number }>();
  readonly registers: Registers;
  readonly stageState: Snapshots;

  private readonly context: SolverContext;
  private readonly script: StageScript;
  private readonly table: RowTable;
  private readonly row: Int32Array;
  private transitions = 0;
  private explored = 0;
  private paths = 0;
  /** By state: its latest transition from anywhere, to merge the paths that end alike. */
  private lastTransitionTo = new Int32Array(64);
  private footprint = 0;

  constructor(context: SolverContext, script: StageScript) {
    const characters = context.snapshots.length - 1;
    this.context = context;
    this.script = script;
    this.table = new RowTable(SHARED + 1 + 2 * characters);
    this.row = new Int32Array(this.table.width);
    this.registers = {
      outcome: UNDECIDED,
      marks: this.row.subarray(SHARED + 1 + characters),
      events: [],
      extraTime: 0,
    };
    this.stageState = new Snapshots(script.compiled.state);
    this.footprint = this.snapshotFootprint();
  }

  get size(): number {
    return this.table.size;
  }

  /** How many ways the dice of a step have fallen, on average. */
  get pathsPerStep(): number {
    return this.paths / Math.max(1, this.explored);
  }

  /** The state at the stage's start, with the characters and the world as they are now. */
  enter(marks: Int32Array): number {
    this.script.compiled.state.reset();
    this.registers.marks.set(marks);
    this.registers.outcome = UNDECIDED;
    return this.save(0);
  }

  /** The same state at the stage's opening, but bound to skip the stage. */
  skipping(state: number): number {
    this.restore(state);
    this.registers.outcome = SKIPPED;
    return this.save(this.place[state]);
  }

  restore(state: number): void {
    const { registers, row, table } = this;
    const { snapshots, program } = this.context;
    for (let i = 0; i < row.length; i++) row[i] = table.rows[state * row.length + i];
    this.stageState.restore(row[STAGE_STATE]);
    for (let i = 0; i < snapshots.length; i++) snapshots[i].restore(row[SHARED + i]);
    registers.outcome = row[OUTCOME];
    this.script.compiled.scene.winner = registers.outcome >= 0 ? program.setup.sides[registers.outcome].id : undefined;
  }

  private save(place: number): number {
    const { row, table } = this;
    const { snapshots } = this.context;
    row[PLACE] = place;
    row[OUTCOME] = this.registers.outcome;
    row[STAGE_STATE] = this.stageState.save();
    for (let i = 0; i < snapshots.length; i++) row[SHARED + i] = snapshots[i].save();
    const known = table.size;
    const state = table.idOf(row);
    if (state === known) this.add(state, place);
    return state;
  }

  private snapshotFootprint(): number {
    return this.context.snapshots.reduce((sum, each) => sum + each.footprint, this.stageState.footprint);
  }

  private add(state: number, place: number): void {
    if (state === this.place.length) {
      for (const key of ["place", "validUntil", "firstTransition", "transitionCount", "hasTiming"] as const)
        this[key] = doubled(this[key]);
      this.lastTransitionTo = doubled(this.lastTransitionTo);
    }
    this.place[state] = place;
    this.validUntil[state] = UNEXPLORED;
    this.lastTransitionTo[state] = UNEXPLORED;
    const footprint = this.snapshotFootprint();
    this.context.budget.spend(
      "states",
      Math.max(1, (this.row.length + footprint - this.footprint) / NUMBERS_PER_STATE),
    );
    this.footprint = footprint;
  }

  /** Finds the state's transitions at this tick. */
  explore(state: number, tick: number): void {
    const { registers } = this;
    const { budget, dice, snapshots } = this.context;
    const { scene } = this.script.compiled;
    const step = this.script.instructions[this.place[state]];
    const first = this.transitions;
    scene.tick = tick;
    scene.sameUntil = FOR_EVER;
    registers.extraTime = 0;
    this.explored++;
    do {
      this.paths++;
      this.restore(state);
      this.link(first, this.save(step(registers)), dice.chance);
      budget.spend("paths", Math.max(1, snapshots.length / 3) + dice.effort / 50);
      dice.effort = 0;
    } while (dice.nextPath());

    this.firstTransition[state] = first;
    this.transitionCount[state] = this.transitions - first;
    this.validUntil[state] = scene.sameUntil;
    // Only the engine's own steps have timing, and they roll no dice.
    this.hasTiming[state] = registers.events.length > 0 || registers.extraTime !== 0 ? 1 : 0;
    if (this.hasTiming[state])
      this.timing.set(state, { events: registers.events.splice(0), extraTime: registers.extraTime });
  }

  private link(first: number, target: number, chance: number): void {
    if (this.lastTransitionTo[target] >= first) {
      this.chance[this.lastTransitionTo[target]] += chance;
      return;
    }
    if (this.transitions === this.target.length) {
      this.target = doubled(this.target);
      this.chance = doubled(this.chance);
    }
    this.lastTransitionTo[target] = this.transitions;
    this.target[this.transitions] = target;
    this.chance[this.transitions++] = chance;
  }
}
