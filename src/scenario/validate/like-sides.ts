import { describePlace } from "../../common/input-error.ts";
import { quote } from "../../common/text.ts";
import type { Named, Setup } from "../../engine/api/setup.ts";
import { type LocatedNode, placeAt } from "../parse/located-node.ts";

const SHORTEST_WORD = 4;

/** A side is free text, so a slip in one ("heros") makes a new side that fights its friends. This warns of those. */
export function likeSides({ sides, characters }: Setup, draft: LocatedNode): string[] {
  const lettersOf = ({ id }: Named): string => id.normalize("NFKC").replace(/[\p{P}\p{Z}]/gu, "");
  const byLetters = new Map(sides.toReversed().map((side) => [lettersOf(side), side]));
  return sides.flatMap((side) => {
    const letters = [...lettersOf(side)];
    const isDroppable = (at: number): boolean => letters.length > SHORTEST_WORD && /\p{L}/u.test(letters[at]);
    const shorter = letters.flatMap((_, at) => (isDroppable(at) ? [letters.toSpliced(at, 1)] : []));
    const twin = [letters, ...shorter]
      .map((word) => byLetters.get(word.join("")))
      .find((other) => other && other !== side);
    // Two who are each a side of their own, such as "thug" and "thug a", are just two names.
    const named = characters.findLast(({ id, side: its }) => (its === side.id || its === twin?.id) && its !== id);
    if (twin === undefined || named === undefined) return [];
    const place = describePlace(placeAt(draft, ["characters", named.id, "side"]));
    return [`${place}: ${quote(side.name)} and ${quote(twin.name)} are two sides. If they are one, spell them alike.`];
  });
}
