import type { Holder, Value } from "../holder.ts";
import { RowTable } from "./row-table.ts";

/** Numbers the states that one holder takes, and puts it back into any of them. */
export class Snapshots {
  readonly holder: Holder;
  private readonly table: RowTable;
  private readonly row: Int32Array;
  private readonly values: Value[];
  private readonly isList: readonly boolean[];
  /** A row holds a list as its place here. */
  private readonly lists: (readonly number[])[] = [Object.freeze([])];
  private readonly listIds = new Map<string | readonly number[], number>();
  private listNumbers = 0;
  /** The state that the holder is in, unless a step has run since. */
  private present = -1;

  constructor(holder: Holder) {
    const { initial } = holder.layout;
    this.holder = holder;
    this.table = new RowTable(initial.length);
    this.row = new Int32Array(initial.length);
    this.values = [...initial];
    this.isList = initial.map((value) => typeof value !== "number");
  }

  /** Roughly how many 32-bit numbers it keeps. */
  get footprint(): number {
    return this.table.size * this.table.width + this.listNumbers;
  }

  private listId(list: readonly number[]): number {
    if (list.length === 0) return 0;
    const key = this.listIds.has(list) ? list : list.join();
    let id = this.listIds.get(key);
    if (id === undefined) {
      id = this.lists.push(Object.freeze([...list])) - 1;
      this.listIds.set(key, id).set(this.lists[id], id);
      this.listNumbers += 40 + 4 * list.length;
    }
    return id;
  }

  save(): number {
    const { holder, isList, row, table, values } = this;
    holder.layout.shape.save(holder.target, values);
    const start = this.present * table.width;
    let isSame = start >= 0;
    for (let i = 0; i < row.length; i++) {
      const value = isList[i] ? this.listId(values[i] as number[]) : (values[i] as number);
      row[i] = value;
      if (row[i] !== value) {
        throw new RangeError(
          `state holds 32-bit whole numbers, but "${holder.layout.keys[i]}" of ${holder.name} is ${value}`,
        );
      }
      isSame &&= table.rows[start + i] === value;
    }
    if (!isSame) this.present = table.idOf(row);
    return this.present;
  }

  /** Every step must be followed by `save`, which is how this knows when there is nothing to do. */
  restore(id: number): void {
    if (id === this.present) return;
    const { holder, isList, table, values } = this;
    for (let i = 0; i < values.length; i++) {
      const value = table.rows[id * table.width + i];
      values[i] = isList[i] ? this.lists[value] : value;
    }
    holder.layout.shape.load(holder.target, values);
    this.present = id;
  }

  /** How many values each key has taken. */
  variety(): { key: string; values: number }[] {
    const { rows, size, width } = this.table;
    return this.holder.layout.keys.map((key, i) => {
      const seen = new Set<number>();
      for (let id = 0; id < size; id++) seen.add(rows[id * width + i]);
      return { key, values: seen.size };
    });
  }
}
