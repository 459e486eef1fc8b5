/** At most `most` of the items, evenly spaced from the first to the last. `keep` is a position that must be among them. */
export function spread<T>(items: readonly T[], most: number, keep?: number): T[] {
  if (items.length <= most) return [...items];
  const step = (items.length - 1) / (most - 1);
  const positions = Array.from({ length: most }, (_, i) => Math.round(i * step));
  if (keep !== undefined && !positions.includes(keep)) {
    positions[Math.min(most - 2, Math.max(1, Math.round(keep / step)))] = keep;
  }
  return positions.map((position) => items[position]);
}

export function positionsOf(items: readonly unknown[]): number[] {
  return items.map((_, position) => position);
}
