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
