import { InputError } from "../../../common/input-error.ts";
import type { Scene } from "../../api/scene.ts";
import { RowTable, type Snapshots } from "../states.ts";
import type { Strategy } from "./perfect-player.ts";

/** Numbers the positions of a contest: a place in its script, with all the state that rules can read. */
export class Positions {
  private readonly snapshots: readonly Snapshots[];
  private readonly table: RowTable;
  private readonly row: Int32Array;

  /** `snapshots` are the stage's, the world's, and then each character's. */
  constructor(snapshots: readonly Snapshots[]) {
    this.snapshots = snapshots;
    this.table = new RowTable(1 + snapshots.length);
    this.row = new Int32Array(this.table.width);
  }

  get size(): number {
    return this.table.size;
  }

  /** The present position. `targets` hold the state, if another program of the cell is being played. */
  at(place: number, targets?: readonly object[]): number {
    const { row, snapshots } = this;
    row[0] = place;
    for (let i = 0; i < snapshots.length; i++) row[1 + i] = snapshots[i].save(targets?.[i]);
    return this.table.idOf(row);
  }

  placeOf(position: number): number {
    return this.table.rows[position * this.table.width];
  }

  restore(position: number): void {
    const { snapshots, table } = this;
    for (let i = 0; i < snapshots.length; i++) snapshots[i].restore(table.rows[position * table.width + 1 + i]);
  }
}

const NO_CHANGE = -1;

/**
 * The best option at each decision of a contest. A decision is a position, and what has been rolled and chosen since
 * its step opened. The best option may change with the tick, as a timeout nears or reinforcements come.
 */
export class Policy {
  readonly positions: Positions;
  /** By step: its place in the script. */
  readonly places: number[] = [];
  /** By decision: the option at the earliest tick worked out so far. It is -1 where a log leads to no decision. */
  readonly options: number[] = [];
  /** A trie of logs: each row is the row before, and one more entry. */
  private readonly logs = new RowTable(2);
  private readonly row = new Int32Array(2);
  /** By decision: its earliest change. A change is three entries of `changes`: from which tick, to what, and the next. */
  private readonly firstChanges: number[] = [];
  private readonly changes: number[] = [];

  constructor(positions: Positions) {
    this.positions = positions;
  }

  decisionAt(position: number, log: readonly number[]): number {
    const { row } = this;
    row[0] = -1;
    for (let i = -1; i < log.length; i++) {
      row[1] = i < 0 ? position : log[i];
      row[0] = this.logs.idOf(row);
    }
    while (this.options.length < this.logs.size) {
      this.options.push(-1);
      this.firstChanges.push(NO_CHANGE);
    }
    return row[0];
  }

  /** Takes another option at this tick and before. Ticks are worked out from the last to the first. */
  prefer(decision: number, option: number, tick: number): void {
    const next = this.firstChanges[decision];
    this.firstChanges[decision] = this.changes.length;
    this.changes.push(tick + 1, this.options[decision], next);
    this.options[decision] = option;
  }

  /** Follows the policy in a scene. `targets` are as for `Positions.at`. */
  strategyIn(scene: Scene, targets?: readonly object[]): Strategy {
    const { changes } = this;
    let position = 0;
    return {
      openStep: (step) => {
        position = this.positions.at(this.places[step], targets);
      },
      decide: (log) => {
        const decision = this.decisionAt(position, log);
        let option = this.options[decision];
        if (option < 0) throw new InputError("Perfect play has no answer here, as the rules' dice cannot lead to it.");
        for (let at = this.firstChanges[decision]; at !== NO_CHANGE && scene.reached(changes[at]); at = changes[at + 2])
          option = changes[at + 1];
        return option;
      },
    };
  }
}
