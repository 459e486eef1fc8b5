/** Whom each beats, by id. */
export type Beats = ReadonlyMap<string, readonly string[]>;

function shortestCycle(beats: Beats, start: string): string[] | undefined {
  // A map is walked in the order of its making, so this goes breadth first.
  const paths = new Map([[start, [start]]]);
  for (const [id, path] of paths) {
    for (const next of beats.get(id) ?? []) {
      if (next === start) return path;
      if (!paths.has(next)) paths.set(next, [...path, next]);
    }
  }
  return undefined;
}

/** Chains in which each beats the next and the last beats the first. Everyone who is in any cycle is in one of these. */
export function cyclesOf(beats: Beats): string[][] {
  const cycles: string[][] = [];
  for (const id of beats.keys()) {
    const cycle = cycles.some((found) => found.includes(id)) ? undefined : shortestCycle(beats, id);
    if (cycle) cycles.push(cycle);
  }
  return cycles;
}
