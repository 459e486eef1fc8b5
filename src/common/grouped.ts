/** 10000 as "10,000", without the start-up cost of `toLocaleString`. */
export function grouped(count: number): string {
  return Number.isInteger(count) ? String(count).replace(/\B(?=(\d{3})+$)/g, ",") : String(count);
}
