import damerauLevenshtein from "damerau-levenshtein";
import { listOf, quote } from "./text.ts";

/** The candidate that `word` is most likely a slip for, if any is close. */
export function closest(word: string, candidates: Iterable<string>): string | undefined {
  const typed = word.toLowerCase();
  let best: string | undefined;
  let fewest = Number.POSITIVE_INFINITY;
  for (const candidate of candidates) {
    const meant = candidate.toLowerCase();
    const [short, long] = typed.length < meant.length ? [typed, meant] : [meant, typed];
    const allowed = long.length < 2 ? 0 : Math.min(3, Math.max(1, Math.floor(long.length / 3)));
    const slips =
      long.length - short.length <= allowed ? damerauLevenshtein(typed, meant).steps : Number.POSITIVE_INFINITY;
    // A word cut short or run on ("thug" for "street-thug") ranks behind any plain slip.
    const isPart = short.length >= 3 && (long.startsWith(short) || long.endsWith(short));
    const score = slips <= allowed ? slips : isPart ? 3 + long.length - short.length : Number.POSITIVE_INFINITY;
    if (score < fewest) [best, fewest] = [candidate, score];
  }
  return best;
}

/**
 * Whether a near word is likelier to be a word in its own right. One changed letter makes another short word ("size" and
 * "side"), and abbreviations are near to everything ("CR" and "car", "Con" and "control", "Status" and "sta").
 */
export function isFarFetched(word: string, near: string): boolean {
  const [short, long] = [word.toLowerCase(), near.toLowerCase()].sort((a, b) => a.length - b.length);
  const lettersOf = (text: string): string => [...text].sort().join("");
  if (lettersOf(short) === lettersOf(long)) return false;
  if (short.length === long.length) return short.length <= 4 || short[0] !== long[0];
  return short.length < 3 || (short.length === 3 && long.length > 4);
}

/** A sentence on what would be right: `Did you mean "heavy"?`, or else the candidates. Empty if there are none. */
export function suggest(word: string, candidates: Iterable<string>): string {
  const all = [...candidates];
  const near = closest(word, all);
  if (near !== undefined) return `Did you mean ${quote(near)}?`;
  return all.length === 0 ? "" : `Use ${listOf(all)}.`;
}
