/** The most that a game file may hold or do. docs/games.md states each, and a test keeps the two in step. */
export const GAME_LIMITS = {
  /** Of the file, and of a game in place as JSON. */
  bytes: 100_000,
  /** In any one map or list, such as the actions or a table's rows. */
  entries: 200,
  /** Numbers, names and operators in a formula or an effect, with derived values and modifiers written out. */
  terms: 2_000,
  /** The same, in the whole game. */
  allTerms: 100_000,
  /** Derived values, conditions and modifiers that lead on to one another. */
  depth: 20,
  /** Rounds among them. */
  clocks: 4,
  /** Actions in a turn, and repeats of an action. */
  repeats: 1000,
  /** Triggers that each set off the next. */
  chain: 25,
  /** In one list of words. */
  words: 31,
  ticks: 100_000,
} as const;
