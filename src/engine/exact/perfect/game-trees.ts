import type { Character } from "../../api/scene.ts";
import { UNDECIDED } from "../../compile/compiled-stage.ts";
import { doubled, FOR_EVER, type SolverContext } from "../markov-chain.ts";
import type { Registers, StageScript } from "../script.ts";
import type { Strategy } from "./perfect-player.ts";
import type { Policy } from "./policy.ts";

/** What a loss, a draw or timeout, and a win are worth. They are the first three slots of a list of values. */
export const SCORES = [0, 0.5, 1];
const [LOST, DRAWN, WON] = SCORES.keys();
/** The slot of the first position's value. */
export const FIRST_POSITION = SCORES.length;
/** The codes of a tree's entries. From 0 up a code is a slot, and from `DECISION` down it is a decision. */
export const [OPTION, DECISION] = [-1, -2];

/** One decision on a path through a step. `width` counts its options, and is negative for the side that wants less. */
interface DecisionOnPath {
  readonly decision: number;
  readonly option: number;
  readonly width: number;
}

/**
 * For each position, the tree of one step: its rolls and its decisions. A tree is a run of entries in postfix order. A
 * leaf is a slot with the chance of its path. A decision is `OPTION` and that option's entries, for each option in turn,
 * and then the decision itself with its width.
 */
export class GameTrees implements Strategy {
  /** By entry. */
  codes = new Int32Array(64);
  weights = new Float64Array(64);
  /** Tree `i` is the entries from `starts[i]` up to `starts[i + 1]`. */
  readonly starts = [0];
  /** By tree: the slot of its position, and the last tick at which it holds. */
  readonly slots: number[] = [];
  readonly validUntil: number[] = [];

  private readonly context: SolverContext;
  private readonly script: StageScript;
  private readonly registers: Registers;
  private readonly policy: Policy;
  /** The side whose score the values are. */
  private readonly side: string;
  /** By position: its latest tree. */
  private readonly latest: number[] = [];
  /** The entries since the last `OPTION` or decision, by slot. Paths that end alike share one. */
  private readonly leaves = new Map<number, number>();
  private entries = 0;
  private position = 0;
  private path: DecisionOnPath[] = [];

  constructor(context: SolverContext, script: StageScript, registers: Registers, policy: Policy, side: string) {
    this.context = context;
    this.script = script;
    this.registers = registers;
    this.policy = policy;
    this.side = side;
  }

  openStep(step: number): void {
    this.policy.places[step] = this.policy.positions.placeOf(this.position);
  }

  decide(log: readonly number[], options: readonly unknown[], chooser: Character): number {
    const decision = this.policy.decisionAt(this.position, log);
    // Where nothing is better, a player keeps its Ki and its potions.
    if (this.policy.options[decision] < 0) this.policy.options[decision] = Math.max(0, options.indexOf(undefined));
    const option = this.context.dice.branch(options.length);
    this.path.push({ decision, option, width: chooser.side === this.side ? options.length : -options.length });
    return option;
  }

  /** The position's tree at this tick. Ticks must be asked for in order. */
  treeOf(position: number, tick: number): number {
    while (this.latest.length <= position) this.latest.push(-1);
    if (this.latest[position] < 0 || this.validUntil[this.latest[position]] < tick)
      this.latest[position] = this.explore(position, tick);
    return this.latest[position];
  }

  private explore(position: number, tick: number): number {
    const { budget, dice, snapshots } = this.context;
    const { scene } = this.script.compiled;
    const weight = Math.max(1, snapshots.length / 3);
    scene.tick = tick;
    scene.sameUntil = FOR_EVER;
    scene.winner = undefined;
    this.position = position;
    let before: DecisionOnPath[] = [];
    do {
      this.path = [];
      const slot = this.playStep();
      this.turn(before, this.path);
      this.addLeaf(slot, dice.chance);
      before = this.path;
      budget.spend("paths", weight + dice.effort / 50);
      dice.effort = 0;
    } while (dice.nextPath());
    this.turn(before, []);
    this.leaves.clear();

    budget.spend("states", weight);
    this.starts.push(this.entries);
    this.validUntil.push(scene.sameUntil);
    return this.slots.push(FIRST_POSITION + position) - 1;
  }

  /** Gives the slot that the path leads to. */
  private playStep(): number {
    const { position, registers } = this;
    const { positions } = this.policy;
    positions.restore(position);
    registers.outcome = UNDECIDED;
    const place = this.script.instructions[positions.placeOf(position)](registers);
    registers.events.length = 0;
    if (registers.outcome === UNDECIDED) return FIRST_POSITION + positions.at(place);
    // Judging changes no state, so the snapshots still know what the records hold.
    if (registers.outcome < 0) return DRAWN;
    return this.context.program.setup.sides[registers.outcome].id === this.side ? WON : LOST;
  }

  /** Closes the decisions that the last path passed and this one does not, and opens this one's new options. */
  private turn(before: readonly DecisionOnPath[], path: readonly DecisionOnPath[]): void {
    let same = 0;
    while (same < before.length && before[same].decision === path[same]?.decision) {
      if (before[same].option !== path[same].option) break;
      same++;
    }
    for (let i = before.length - 1; i >= same; i--)
      if (before[i].decision !== path[i]?.decision) this.add(DECISION - before[i].decision, before[i].width);
    for (let i = same; i < path.length; i++) this.add(OPTION, 0);
  }

  private addLeaf(slot: number, chance: number): void {
    const entry = this.leaves.get(slot);
    if (entry === undefined) this.leaves.set(slot, this.add(slot, chance));
    else this.weights[entry] += chance;
  }

  private add(code: number, weight: number): number {
    if (code < 0) this.leaves.clear();
    if (this.entries === this.codes.length) {
      this.codes = doubled(this.codes);
      this.weights = doubled(this.weights);
    }
    this.codes[this.entries] = code;
    this.weights[this.entries] = weight;
    return this.entries++;
  }
}
