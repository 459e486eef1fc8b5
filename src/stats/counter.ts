import type { Clusters } from "./tally.ts";

/** A sum of products of whole numbers that stays exact past 2^53, and stays quick below it. */
export class ExactSum {
  private small = 0;
  private large = 0n;

  addProduct(a: number, b: number): void {
    const product = a * b;
    if (Math.abs(product) + Math.abs(this.small) <= Number.MAX_SAFE_INTEGER) this.small += product;
    else {
      this.large += BigInt(this.small) + BigInt(a) * BigInt(b);
      this.small = 0;
    }
  }

  toString(): string {
    return String(this.large + BigInt(this.small));
  }
}

/** Values between these are counted in an array, which is quicker than a map. A blow often takes health below 0. */
const [LEAST_DENSE, MOST_DENSE] = [-32, 4096];

/** Counts how often each whole value comes up. Its size follows the values' range, never their number. */
export class ValueCounter {
  private readonly dense: number[] = [];
  private sparse: Map<number, number> | undefined = undefined;

  clear(): void {
    this.dense.fill(0);
    this.sparse = undefined;
  }

  add(value: number, weight: number): void {
    const place = (value - LEAST_DENSE) | 0;
    if (place + LEAST_DENSE === value && place >= 0 && place < this.dense.length) this.dense[place] += weight;
    else this.addRare(value, weight);
  }

  private addRare(value: number, weight: number): void {
    if (!Number.isSafeInteger(value)) throw new RangeError(`a metric must give whole numbers, and gave ${value}`);
    if (value >= LEAST_DENSE && value < MOST_DENSE) {
      while (this.dense.length <= value - LEAST_DENSE) this.dense.push(0);
      this.dense[value - LEAST_DENSE] += weight;
    } else {
      this.sparse ??= new Map();
      this.sparse.set(value, (this.sparse.get(value) ?? 0) + weight);
    }
  }

  counted(): { values: number[]; counts: number[] } {
    const values: number[] = [];
    for (let place = 0; place < this.dense.length; place++) if (this.dense[place] > 0) values.push(place + LEAST_DENSE);
    if (this.sparse) {
      for (const value of this.sparse.keys()) values.push(value);
      values.sort((a, b) => a - b);
    }
    return { values, counts: values.map((value) => this.sparse?.get(value) ?? this.dense[value - LEAST_DENSE]) };
  }
}

/** Sums what a tally needs of each trial when a character has several copies. */
export class ClusterCounter {
  private ss = new ExactSum();
  private sn = new ExactSum();
  private nn = new ExactSum();
  private trials = 0;

  clear(): void {
    [this.ss, this.sn, this.nn] = [new ExactSum(), new ExactSum(), new ExactSum()];
    this.trials = 0;
  }

  /** Adds so many `trials`, each with this total over this many readings. */
  add(total: number, readings: number, trials: number): void {
    if (readings === 0) return;
    this.ss.addProduct(total * trials, total);
    this.sn.addProduct(total * trials, readings);
    this.nn.addProduct(readings * trials, readings);
    this.trials += trials;
  }

  counted(): Clusters {
    return { ss: String(this.ss), sn: String(this.sn), nn: String(this.nn), trials: this.trials };
  }
}
