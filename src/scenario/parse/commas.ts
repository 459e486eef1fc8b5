import { quote } from "../../common/text.ts";

/** An item of a list in brackets. */
export interface ListItem {
  readonly text: string;
  /** Whether a bare comma, without a space, joins it to the item before. */
  readonly isTight: boolean;
}

/** How many times the last value a next one can be, before `1,248` looks more like one number than like two. */
const LONGEST_STRIDE = 10;

/**
 * YAML ends an item at every comma, even the one in `[500, 1,248]`. Lists such as `[1,2,3]` and `[50,100,150]` mean
 * what they say, so a comma is in doubt only where the list's spacing, its order or a leading zero speaks against it.
 */
export function doubtfulComma(items: readonly ListItem[]): { advice: string; isAmbiguous: boolean } | undefined {
  const pairs = items.flatMap(({ text, isTight }, at) => {
    const left = isTight ? /(?:^[+-]?|[ (+*-]|\.\.)(\d+)$/.exec(items[at - 1].text.slice(-20))?.[1] : undefined;
    const right = /^\d+(?![\dd])/i.exec(text)?.[0];
    if (left === undefined || right === undefined) return [];
    return { at, left, right, mayGroup: /^[1-9]\d{0,2},\d{3}$/.test(`${left},${right}`) };
  });
  if (pairs.length === 0) return undefined;
  const grouping = pairs.filter(({ mayGroup }) => mayGroup);
  const allGroup = grouping.length === pairs.length;
  const isSpaced = items.some(({ isTight }, at) => at > 0 && !isTight);
  const leap = grouping.find(({ left, right }) => Number(right) > LONGEST_STRIDE * Number(left));
  const padded = grouping.find(({ right }) => right.startsWith("0"));
  const apart = items.map(({ text }) => Number.parseFloat(text));
  const isOrdered = ascends(apart) || ascends(apart.toReversed());
  const ascendsWith = (joined: readonly { at: number }[], mark: string): boolean => {
    const places = new Set(joined.map(({ at }) => at));
    const text = items.map((item, at) => (places.has(at) ? mark : "\n") + item.text).join("");
    return ascends(text.trim().split("\n").map(Number.parseFloat));
  };

  const { at } = padded ?? leap ?? pairs[0];
  const [left, right] = [items[at - 1].text, items[at].text];
  const doubt = (mark: string, isAmbiguous: boolean): { advice: string; isAmbiguous: boolean } => ({
    advice: `Write ${quote(left + mark + right)} for one value, or ${quote(`${left}, ${right}`)} for two.`,
    isAmbiguous,
  });
  if (padded || (isSpaced && allGroup && (leap || !isOrdered))) return doubt("", true);
  if (isSpaced && !isOrdered && ascendsWith(pairs, ".")) return doubt(".", true);
  if (leap === undefined) return undefined;
  if (!isOrdered) {
    const short = grouping.filter((pair) => pair.left.length < 3);
    return doubt("", ascendsWith(short, ""));
  }
  return items.length === 2 && /^\d+$/.test(left) ? doubt("", false) : undefined;
}

function ascends(values: readonly number[]): boolean {
  return values.every((value, at) => at === 0 || value > values[at - 1]);
}
