import { ExactSum } from "./counter.ts";
import type { Bounds } from "./tally.ts";

/**
 * One metric over trials that were played twice on the same dice. Each trial gives four whole numbers: the original's
 * total and number of readings, then the changed one's. A figure is its total over its readings, over its scale.
 */
export interface PairTally extends Bounds {
  readonly trials: number;
  /** Readings that a trial can give: the original's, then the changed one's. */
  readonly copies: readonly [number, number];
  readonly scale: number;
  /** The sums of the four numbers, as decimal text. */
  readonly sums: readonly string[];
  /** The sums of their products, as decimal text: entry `4 * i + j` is of numbers `i` and `j`. */
  readonly products: readonly string[];
  /** Trials in which the changed one's value was higher, and lower. */
  readonly up: number;
  readonly down: number;
  /** Trials that gave a reading in only one of the two. */
  readonly unmatched: number;
  /** Trials that gave any reading: the original's, then the changed one's. */
  readonly read: readonly [number, number];
  /** The least and the most that a trial's value was, in either. The two are the wrong way round without a reading. */
  readonly least: number;
  readonly most: number;
}

export function mergePairTallies(a: PairTally, b: PairTally): PairTally {
  const add = (key: "sums" | "products"): string[] => a[key].map((sum, i) => String(BigInt(sum) + BigInt(b[key][i])));
  return {
    ...a,
    trials: a.trials + b.trials,
    sums: add("sums"),
    products: add("products"),
    up: a.up + b.up,
    down: a.down + b.down,
    unmatched: a.unmatched + b.unmatched,
    read: [a.read[0] + b.read[0], a.read[1] + b.read[1]],
    least: Math.min(a.least, b.least),
    most: Math.max(a.most, b.most),
  };
}

export class PairCounter {
  private readonly numbers = new Float64Array(4);
  private readonly sums = Array.from({ length: 4 }, () => new ExactSum());
  private readonly products = Array.from({ length: 16 }, () => new ExactSum());
  private up = 0;
  private down = 0;
  private unmatched = 0;
  private readonly read: [number, number] = [0, 0];
  private least = Number.MAX_VALUE;
  private most = -Number.MAX_VALUE;

  add(total: number, readings: number, changedTotal: number, changedReadings: number): void {
    const { numbers } = this;
    numbers[0] = total;
    numbers[1] = readings;
    numbers[2] = changedTotal;
    numbers[3] = changedReadings;
    for (let i = 0; i < 4; i++) {
      if (numbers[i] === 0) continue;
      this.sums[i].addProduct(numbers[i], 1);
      for (let j = i; j < 4; j++) this.products[4 * i + j].addProduct(numbers[i], numbers[j]);
    }
    const gain = changedTotal * readings - total * changedReadings;
    if (gain > 0) this.up++;
    else if (gain < 0) this.down++;
    else if ((readings === 0) !== (changedReadings === 0)) this.unmatched++;
    if (readings > 0) this.see(0, total / readings);
    if (changedReadings > 0) this.see(1, changedTotal / changedReadings);
  }

  private see(which: number, value: number): void {
    this.read[which]++;
    if (value < this.least) this.least = value;
    if (value > this.most) this.most = value;
  }

  toTally(trials: number, copies: readonly [number, number], scale: number, bounds: Bounds = {}): PairTally {
    const { up, down, unmatched, read, least, most } = this;
    const products = this.products.map((_, at) => {
      const [i, j] = [at >> 2, at & 3];
      return String(this.products[4 * Math.min(i, j) + Math.max(i, j)]);
    });
    const sums = this.sums.map(String);
    return { trials, copies, scale, sums, products, up, down, unmatched, read, least, most, ...bounds };
  }
}
