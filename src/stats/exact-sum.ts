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
