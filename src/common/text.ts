export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "1 day", "100,000 trials". */
export function counted(count: number, unit: string): string {
  return `${grouped(count)} ${unit}${count === 1 ? "" : "s"}`;
}

/** 10000 as "10,000", without the start-up cost of `toLocaleString`. */
export function grouped(count: number): string {
  return Number.isInteger(count) ? String(count).replace(/\B(?=(\d{3})+$)/g, ",") : String(count);
}

const LONGEST_ECHO = 60;
const LONGEST_LIST = 12;

/** Escapes whatever a terminal would obey or hide, such as colour codes and right-to-left overrides. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** A user's text as a message may show it: in quotes, shortened and harmless. */
export function quote(text: string): string {
  return `"${printable(text.length > LONGEST_ECHO ? `${text.slice(0, LONGEST_ECHO)}…` : text)}"`;
}

/** "a, b or c", cut short when there are many. */
export function listOf(words: readonly string[], joiner = "or"): string {
  const shown = words.slice(0, LONGEST_LIST).map(printable);
  const last = words.length > LONGEST_LIST ? `${words.length - LONGEST_LIST} more` : shown.pop();
  return shown.length === 0 ? (last ?? "") : `${shown.join(", ")} ${joiner} ${last}`;
}
