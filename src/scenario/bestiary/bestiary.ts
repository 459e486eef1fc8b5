/** A bestiary is a file of monsters in the JSON format of 5e-bits/5e-database. */
import { InputError } from "../../common/input-error.ts";
import type { PlainRecord } from "../../common/plain.ts";
import { grouped, printable, quote } from "../../common/text.ts";
import { looseForm, toId } from "../parse/names.ts";
import { sheetOfMonster } from "./sheet.ts";
import { checkedStatBlock } from "./stat-block.ts";

export const BESTIARY_BYTES = 20_000_000;

export interface Monster {
  /** Its name as a preset. */
  readonly index: string;
  readonly name: string;
  readonly challenge: number;
  readonly sheet: PlainRecord;
  /** What could matter in a fight and is left out. The sheet holds the same list. */
  readonly unmodelled: readonly string[];
}

/** No scenario or results file is a list, or has hit points at its top. The first few hundred bytes are enough. */
export function looksLikeBestiary(text: string): boolean {
  return /^\s*(?:\[\s*\{|\{\s*"index"\s*:)/.test(text);
}

function parsed(source: string | Uint8Array, file: string): unknown {
  if (source.length > BESTIARY_BYTES)
    throw new InputError(`A bestiary may be at most ${grouped(BESTIARY_BYTES)} bytes.`, { file });
  const text = typeof source === "string" ? source.replace(/^\ufeff/, "") : new TextDecoder().decode(source);
  try {
    return JSON.parse(text);
  } catch (error) {
    const cause = /^\s*</.test(text)
      ? "it is a web page. Download the raw file"
      : printable((error as Error).message.slice(0, 200));
    throw new InputError(`A bestiary is JSON in UTF-8, and this is not: ${cause}.`, { file });
  }
}

/** Reads a list of stat blocks, or a single one. */
export function readBestiary(source: string | Uint8Array, file: string): Monster[] {
  const blocks = [parsed(source, file)].flat();
  if (blocks.length === 0) throw new InputError("This bestiary has no monsters.", { file });
  const seen = new Set<string>();
  return blocks.map((given, position) => {
    const block = checkedStatBlock(given, position, file);
    const index = toId(block.index);
    if (seen.has(looseForm(index)))
      throw new InputError(`Two monsters have the index ${quote(index)}. Give one of them another.`, { file });
    seen.add(looseForm(index));
    return { index, name: block.name, challenge: block.challenge_rating ?? 0, ...sheetOfMonster(block) };
  });
}

/** 0.25 as "1/4". */
export function challengeInWords(challenge: number): string {
  return challenge > 0 && challenge < 1 ? `1/${Math.round(1 / challenge)}` : String(challenge);
}

const RATING = /(?:\bcr ?|(?<!\S))(\d+(?:[./]\d+)?)(?: ?(?:-|–|\.\.|to) ?(\d+(?:[./]\d+)?))?(?!\S)/;

function ratingOf(typed: string): number {
  const [over, under = 1] = typed.split("/").map(Number);
  return over / under;
}

/** Those that fit a query such as `dragon cr 5-8` or `1/2`, from the weakest up. */
export function findMonsters(monsters: readonly Monster[], query: string): Monster[] {
  const [rating = "", from, to = from] = RATING.exec(query.toLowerCase()) ?? [];
  const [least, most] = from === undefined ? [0, Infinity] : [ratingOf(from), ratingOf(to)];
  const words = query
    .toLowerCase()
    .replace(rating, " ")
    .split(/[\s,]+/)
    .filter((word) => word !== "cr")
    .map(looseForm);
  return monsters
    .filter(({ challenge }) => challenge >= least && challenge <= most)
    .filter(({ name, index }) => words.every((word) => looseForm(`${name}|${index}`).includes(word)))
    .sort((a, b) => a.challenge - b.challenge || a.name.localeCompare(b.name, "en"));
}
