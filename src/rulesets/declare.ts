import type { Setting } from "../engine/api/field.ts";

/** The items, or none: for spreading into a plan the steps and topics that a scenario calls for. */
export function onlyIf<T>(holds: unknown, ...items: T[]): T[] {
  return holds ? items : [];
}

/** Bounds that keep every sum of a user's numbers inside the engine's 32 bits. */
export const MOST_POINTS = 1_000_000;
export const MOST_BONUS = 10_000;
const MOST_TICKS = 100_000;

export const POINTS = { type: "integer", min: 0, max: MOST_POINTS } as const;
export const BONUS = { type: "integer", min: -MOST_BONUS, max: MOST_BONUS } as const;
export const TICKS = { type: "integer", min: 0, max: MOST_TICKS } as const;
export const INTERVAL = { type: "integer", min: 1, max: MOST_TICKS } as const;
/** A die that is compared with another. */
export const DIE = { type: "dice", min: -MOST_BONUS, max: MOST_BONUS } as const;
/** Dice for damage, healing or a length of time. */
export const AMOUNT = { type: "dice", min: 0, max: MOST_POINTS } as const;
export const RATE = { type: "number", min: 0, max: 100 } as const;

/** Gives settings the topic and page that they share. A setting is from the book unless it says otherwise. */
export function section<const Declared extends Record<string, Setting>>(
  topic: string | undefined,
  page: string,
  settings: Declared,
): Declared {
  return Object.fromEntries(
    Object.entries(settings).map(([key, setting]) => [key, { basis: "book", topic, page, ...setting }]),
  ) as Declared;
}
