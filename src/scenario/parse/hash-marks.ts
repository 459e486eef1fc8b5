import { quote } from "../../common/text.ts";

const KEY_WITH_HASH = /(?:^|[{,])[ -]*([^\s:#,{}"'-][^:#,{}]* #[^\s:#][^:#]*):(?: |$)/;

/** Advice on a line with a key such as `Thug #1:`, whose end YAML takes for a comment. */
export function hashInKey(line: string): string | undefined {
  const key = /^\s*#/.test(line) ? undefined : KEY_WITH_HASH.exec(line.slice(0, 300))?.[1];
  return key && `The # in ${quote(key)} starts a comment. Put it in quotes.`;
}

/** What a comment took from the unquoted text before it, if it looks like the end of a name: the `#1` of `Thug #1`. */
export function lostToComment(text: string, restOfLine: string): string | undefined {
  return /\p{L}$/u.test(text) ? /^ (#\d+) *$/.exec(restOfLine)?.[1] : undefined;
}
