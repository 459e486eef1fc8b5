/** The most that input may hold. docs/scenarios.md states each, and a test keeps the two in step. */
export const LIMITS = {
  /** Of a scenario together with its includes and rosters. */
  bytes: 1_000_000,
  files: 100,
  nesting: 32,
  aliases: 2_000,
  /** In one file, with its aliases written out. */
  values: 100_000,
  /** Copies included. */
  characters: 1_000,
  columns: 200,
  /** Of a workbook's sheet, blank ones among them. */
  sheetRows: 10_000,
  /** Of a whole workbook, without its pictures. */
  unpackedBytes: 20_000_000,
  stages: 100,
  /** That a scenario adds to, or changes in, one catalog. */
  entries: 500,
  /** In one variant, or under `set`. */
  changes: 200,
  axes: 32,
  expectations: 500,
  /** Formulas under `metrics`. */
  metrics: 100,
  cells: 10_000,
  rangeLength: 10_000,
  /** Cells times characters (without copies) times stages. */
  size: 500_000,
  /** The values handled in making all the cells, not counting those that they share. */
  work: 5_000_000,
  trials: 1_000_000_000_000,
  seed: Number.MAX_SAFE_INTEGER,
  nameLength: 200,
  descriptionLength: 10_000,
  /** For a field that states no bound of its own, as state is held in 32 bits. */
  number: 1_000_000_000,
} as const;
