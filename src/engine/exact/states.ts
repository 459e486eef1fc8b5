import type { StateRecord, Value } from "../compile/state-record.ts";

/** Numbers each distinct row of whole numbers, from 0, in the order first seen. */
export class RowTable {
  readonly width: number;
  size = 0;
  /** Row `id` starts at `id * width`. The array is replaced as it grows. */
  rows: Int32Array;
  /** Open addressing: an id plus 1, or 0 for a free place. */
  private places = new Int32Array(64);

  constructor(width: number) {
    this.width = width;
    this.rows = new Int32Array(32 * width);
  }

  private placeOf(source: Int32Array, from: number): number {
    const { places, rows, width } = this;
    let hash = 0;
    for (let i = 0; i < width; i++) {
      hash = Math.imul(hash ^ source[from + i], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    for (let place = hash & (places.length - 1); ; place = (place + 1) & (places.length - 1)) {
      if (places[place] === 0) return place;
      const start = (places[place] - 1) * width;
      let same = 0;
      while (same < width && rows[start + same] === source[from + same]) same++;
      if (same === width) return place;
    }
  }

  idOf(row: Int32Array): number {
    const place = this.placeOf(row, 0);
    if (this.places[place] !== 0) return this.places[place] - 1;
    this.rows.set(row, this.size * this.width);
    this.places[place] = ++this.size;
    if (this.size * 2 === this.places.length) this.grow();
    return this.size - 1;
  }

  private grow(): void {
    const rows = new Int32Array(this.rows.length * 2);
    rows.set(this.rows);
    this.rows = rows;
    this.places = new Int32Array(this.places.length * 2);
    for (let id = 0; id < this.size; id++) this.places[this.placeOf(rows, id * this.width)] = id + 1;
  }
}

/** Numbers the states that one state record takes, and puts it back into any of them. */
export class Snapshots {
  readonly record: StateRecord;
  private readonly table: RowTable;
  private readonly row: Int32Array;
  private readonly values: Value[];
  private readonly isList: readonly boolean[];
  /** A row holds a list as its place here. */
  private readonly lists: (readonly number[])[] = [Object.freeze([])];
  private readonly listIds = new Map<string | readonly number[], number>();
  private listNumbers = 0;
  /** The state that the state record is in, unless a step has run since. */
  private present = -1;

  constructor(record: StateRecord) {
    const { initial } = record.layout;
    this.record = record;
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

  /** `source` is the same record of another program of the cell. Once given one, it can no longer `restore`. */
  save(source = this.record.target): number {
    const { record, isList, row, table, values } = this;
    record.layout.shape.save(source, values);
    const start = this.present * table.width;
    let isSame = start >= 0;
    for (let i = 0; i < row.length; i++) {
      const value = isList[i] ? this.listId(values[i] as number[]) : (values[i] as number);
      row[i] = value;
      if (row[i] !== value) {
        throw new RangeError(
          `state holds 32-bit whole numbers, but "${record.layout.keys[i]}" of ${record.name} is ${value}`,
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
    const { record, isList, table, values } = this;
    for (let i = 0; i < values.length; i++) {
      const value = table.rows[id * table.width + i];
      values[i] = isList[i] ? this.lists[value] : value;
    }
    record.layout.shape.load(record.target, values);
    this.present = id;
  }

  /** How many values each key has taken. */
  variety(): { key: string; values: number }[] {
    const { rows, size, width } = this.table;
    return this.record.layout.keys.map((key, i) => {
      const seen = new Set<number>();
      for (let id = 0; id < size; id++) seen.add(rows[id * width + i]);
      return { key, values: seen.size };
    });
  }
}
