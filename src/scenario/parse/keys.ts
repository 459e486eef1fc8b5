import { closest, isFarFetched, suggest } from "../../common/suggest.ts";
import { listOf, quote } from "../../common/text.ts";
import { Mistakes } from "../mistakes.ts";
import { entriesOf, keyPlaceOf, type LocatedNode } from "./located-node.ts";
import { looseForm } from "./names.ts";

/** The keys that a map may have. */
export type Keys = { readonly [key: string]: { readonly aliases?: readonly string[]; readonly meaning?: string } };

const spellings = new WeakMap<Keys, ReadonlyMap<string, string>>();

/** The declared key that a user means: in any case, with any spaces, `_` or `-`, or by an alias. */
export function findKey(typed: string, keys: Keys): string | undefined {
  return Object.hasOwn(keys, typed) ? typed : spellingsOf(keys).get(looseForm(typed));
}

/** The declared key that `typed` is nearly a spelling of. */
export function nearKey(typed: string, keys: Keys): string | undefined {
  const loose = looseForm(typed);
  const likely = [...spellingsOf(keys).keys()].filter((spelling) => !isFarFetched(loose.slice(0, 200), spelling));
  const near = closest(loose, likely);
  return near === undefined ? undefined : spellingsOf(keys).get(near);
}

export function suggestKey(typed: string, keys: Keys): string {
  if (/^[^:]+[:=]./.test(typed)) return "Put a colon and a space between a key and its value.";
  if (/[“”‘’]/.test(typed)) return 'Use straight quotes (") in place of curly ones.';
  if (typed.startsWith("//") || typed.startsWith("/*")) return "A comment starts with #.";
  const [near, all] = [nearKey(typed, keys), Object.keys(keys)];
  if (near !== undefined) return suggest(near, all);
  return all.length === 0 ? "It takes none." : `Use ${listOf(all)}.`;
}

/** A map's entries under their declared keys, in the declared order. Wrong keys go to `noted`, or else are thrown. */
export function byKey(
  node: LocatedNode,
  keys: Keys,
  subject: string,
  advise = suggestKey,
  noted?: Mistakes,
): Map<string, LocatedNode> {
  const mistakes = noted ?? new Mistakes();
  const found = new Map<string, [string, LocatedNode]>();
  for (const [typed, item] of entriesOf(node)) {
    const key = findKey(typed, keys);
    const refuse = (fault: string): void =>
      mistakes.add({ problem: `${subject} ${fault}`, place: keyPlaceOf(item), path: subject, fault });
    const earlier = found.get(key ?? "");
    if (key === undefined) refuse(`has no key ${quote(typed)}. ${advise(typed, keys)}`);
    else if (earlier) refuse(`gives ${key} twice, as ${quote(earlier[0])} and ${quote(typed)}. Keep one.`);
    else found.set(key, [typed, item]);
  }
  if (!noted) mistakes.throwAny();
  const ordered = new Map<string, LocatedNode>();
  for (const key of Object.keys(keys)) {
    const pair = found.get(key);
    if (pair !== undefined) ordered.set(key, pair[1]);
  }
  return ordered;
}

function spellingsOf(keys: Keys): ReadonlyMap<string, string> {
  let known = spellings.get(keys);
  if (known === undefined) {
    const aliases = Object.entries(keys).flatMap(([key, { aliases = [] }]) => aliases.map((alias) => [alias, key]));
    const all = [...aliases, ...Object.keys(keys).map((key) => [key, key])];
    known = new Map(all.map(([spelling, key]) => [looseForm(spelling), key]));
    spellings.set(keys, known);
  }
  return known;
}
