import { InputError, type Place } from "../../common/input-error.ts";
import { grouped, quote } from "../../common/text.ts";
import { LIMITS } from "../limits.ts";

/** The id that paths and metrics use for a character, side or stage: `Mr. Li` is `mr-li`. */
export function toId(name: string): string {
  return name
    .trim()
    .toLowerCase()
    .normalize("NFC")
    .replace(/[\s./=,]+/g, "-");
}

/** What is left of a key or word when case, spaces, `_` and `-` are ignored. */
export function looseForm(word: string): string {
  return word
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_\-\u2010-\u2015]+/g, "");
}

/** The one of `words` that a user means by `typed`. */
export function findWord(typed: string, words: readonly string[]): string | undefined {
  if (words.includes(typed)) return typed;
  const loose = looseForm(typed);
  return words.find((word) => looseForm(word) === loose);
}

/** Marks that turn text round or take no room. The joiners that Persian and emoji need are not among them. */
const UNSEEN = /[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g;

/** Free text that is safe to show anywhere. Only `prose` keeps its line breaks. */
export function cleanText(text: string, subject: string, place: Place, prose = false): string {
  const limit = prose ? LIMITS.descriptionLength : LIMITS.nameLength;
  const clean = text
    .replace(UNSEEN, "")
    .replace(prose ? /[^\S\n]+/g : /\s+/g, " ")
    .trim()
    .normalize("NFC");
  if (/[\p{Cc}\p{Cs}\ufffe\uffff]/u.test(clean.replaceAll("\n", ""))) {
    throw new InputError(`${subject} ${quote(clean)} holds a control character. Remove it.`, place);
  }
  if (clean.length > limit) throw new InputError(`${subject} is longer than ${grouped(limit)} characters.`, place);
  if (clean === "" && !prose) throw new InputError(`${subject} is empty. Give it some text.`, place);
  return clean;
}

/** Notes a name's id, refusing one that another name already has. */
export function claimId(name: string, taken: Map<string, string>, kinds: string, place: Place): string {
  const id = toId(name);
  const other = taken.get(id);
  if (other !== undefined) {
    const both =
      other === name
        ? `Two ${kinds} are called ${quote(name)}`
        : `The ${kinds} ${quote(other)} and ${quote(name)} have the same id, ${id}`;
    throw new InputError(`${both}. Rename one.`, place);
  }
  taken.set(id, name);
  return id;
}
