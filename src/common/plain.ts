/** What JSON can hold. */
export type Plain = null | boolean | number | string | readonly Plain[] | PlainRecord;
export type PlainRecord = { readonly [key: string]: Plain };

/** Looks up a key that a user wrote, so that `constructor` finds nothing. */
export function own<T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return record !== undefined && Object.hasOwn(record, key) ? record[key] : undefined;
}

export function mapValues<T, U>(
  record: Readonly<Record<string, T>>,
  change: (value: T, key: string) => U,
): Record<string, U> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}

/** Text as it is, and anything else as JSON. */
export function spelled(value: Plain | undefined): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** The items by their keys, in the order in which the keys first come. Node 20 has no `Map.groupBy`. */
export function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return groups;
}

/** Whether two values are written alike. */
export function isSame(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}
