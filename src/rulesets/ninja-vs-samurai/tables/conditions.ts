export const CONDITIONS = ["prone", "stunned", "restrained", "frightened", "blinded", "invisible"] as const;

export type Condition = (typeof CONDITIONS)[number];

/** A character's conditions are one number, with a bit for each. */
export function bitOf(condition: Condition): number {
  return 1 << CONDITIONS.indexOf(condition);
}
