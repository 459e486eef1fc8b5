const PLAIN = { damage: 0, factor: 1, bleeds: false };

/** The critical table (p. 54). */
export const CRITICAL_HITS = [
  { upTo: 4, ...PLAIN, damage: 4, inflicts: "stunned" },
  { upTo: 6, ...PLAIN, damage: "1d4+2", inflicts: "stunned" },
  { upTo: 8, ...PLAIN, damage: "1d4+4", inflicts: "prone" },
  { upTo: 12, ...PLAIN, damage: "1d4", inflicts: "blinded" },
  { upTo: 14, ...PLAIN, damage: "1d6", inflicts: "frightened" },
  { upTo: 16, ...PLAIN, damage: "1d6", bleeds: true },
  { upTo: 18, ...PLAIN, damage: "1d6+2", bleeds: true },
  { upTo: 20, ...PLAIN, factor: 2, paralyses: "1d6+2" },
] as const;
