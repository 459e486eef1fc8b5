/** How many times a die marked `!` is rolled again at most, unless the notation gives a depth. */
export const DEFAULT_EXPLOSION_DEPTH = 10;

export const MAX_CHARACTERS = 1000;
/** Brackets and signs inside one another. */
export const MAX_NESTING = 50;
/** In the whole expression, explosions not counted. */
export { MAX_DICE } from "../dice/dice.ts";
export const MAX_SIDES = 100_000;
/** As in `1d(1d6)`. */
export const MAX_ROLLED_SIDES = 100;
/** A die that is rerolled until it stands must do so at 1 face in this many. */
export const MAX_REROLLS_PER_FACE = 100;
export const MAX_EXPLOSION_DEPTH = 100;
/** Either side of 0, for every part of an expression, so that all its arithmetic fits 32 bits. */
export const MAX_TOTAL = 1_000_000_000;

/** Different totals in a distribution, or in any part of one. */
export const MAX_DISTINCT_TOTALS = 250_000;
/** For one distribution. A step is about one multiplication and addition; counted, so every machine agrees. */
export const MAX_STEPS = 400_000_000;
