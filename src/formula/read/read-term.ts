import { grouped } from "../../common/text.ts";
import { constant, contentsOf, type Expression, FALSE, TRUE, TRUTH_BOUNDS, UNBOUNDED } from "../expression.ts";
import type { Name } from "../formula.ts";
import { MAX_TOTAL } from "../limits.ts";
import { callText, readArguments, readBuiltIn, refuseFunction } from "./read-call.ts";
import { readGroup } from "./read-group.ts";
import { nextWord, refuseUnknown, takeName } from "./read-name.ts";
import { readPool } from "./read-pool.ts";
import type { Reader } from "./reader.ts";

/** German rules write "W". */
const DICE = /^[dw](?:(?![a-eg-z])|c(?![a-z]))/;
/** Where there are names, a "d" that starts a word is more likely a slip for one of them. */
const DICE_AMONG_NAMES = /^[dw](?:[\d%({]|f(?![a-z]))/;
const LABEL = /^\[(?!\[)[^\]]*\]/;

/** A number, a name, a call, dice or something in brackets, with any labels such as `[fire]`. */
export function readTerm(reader: Reader): Expression {
  const { cursor } = reader;
  const term = readBuiltIn(reader) ?? readMention(reader) ?? readGroup(reader) ?? readCounted(reader);
  while (cursor.take(LABEL));
  return term;
}

export function readMention(reader: Reader): Expression | undefined {
  const { cursor, language, fractions } = reader;
  const start = cursor.next;
  const index = takeName(reader);
  if (index === undefined) return undefined;
  const name = language.names?.[index] as Name;
  const { id, type = "number", isWhole = type === "truth" || language.numbers === "whole", isDice = false } = name;
  if (isDice && !language.dice) cursor.fail(`${id} stands for dice, and no dice can be rolled here`, start);
  const part = { index, type, isWhole, hasNames: true, ...(type === "truth" ? TRUTH_BOUNDS : UNBOUNDED) };
  const { takes } = name;
  if (!takes) return fractions.note({ kind: "name", text: id, hasDice: isDice, ...part }, start);
  const given = fractions.within(false, () => readArguments(reader, id, start, takes));
  const operands = given.map(({ value }) => value);
  const hasDice = isDice || contentsOf(operands).hasDice;
  return fractions.note({ kind: "call", text: callText(id, given), operands, hasDice, ...part }, start);
}

/** A number or brackets, which may turn out to be a number of dice. */
function readCounted(reader: Reader): Expression {
  const { cursor, language } = reader;
  const start = cursor.next;
  const count = readBracketed(reader) ?? readNumber(reader);
  const isDice = cursor.peek(language.names && !count ? DICE_AMONG_NAMES : DICE);
  if (!isDice) return count ?? readWord(reader);
  if (!language.dice) cursor.fail("no dice can be rolled here", start);
  cursor.take(/^[dw]/);
  return readPool(reader, count ?? constant(1), start);
}

export function readBracketed(reader: Reader): Expression | undefined {
  const { cursor } = reader;
  const start = cursor.next;
  const opening = cursor.take(reader.language.dice ? /^(?:\(|\[\[)/ : /^\(/);
  if (opening === undefined) return undefined;
  const inner = reader.nested(start, () => (opening === "(" ? reader.either() : reader.pasted()));
  reader.close(opening, opening === "(" ? ")" : "]]", start);
  return { ...inner, text: `(${inner.text})` };
}

function readNumber({ cursor, fractions }: Reader): Expression | undefined {
  const start = cursor.next;
  const typed = cursor.take(/^(?:\d+(?:\.\d+)?|\.\d+)(?: ?%)?/)?.replace(" ", "");
  if (typed === undefined) return undefined;
  const value = Number(typed.replace("%", "e-2"));
  if (value > MAX_TOTAL) cursor.fail(`a number may be at most ${grouped(MAX_TOTAL)}`, start);
  const mark = typed.search(/[.%]/);
  return fractions.note(constant(value, mark < 0 ? undefined : typed), start + mark);
}

function readWord(reader: Reader): Expression {
  const { cursor, language } = reader;
  const word = nextWord(reader);
  const truth = [TRUE, FALSE].find(({ text }) => text === word?.toLowerCase());
  if (truth && cursor.takeText(truth.text)) return truth;
  if (word && cursor.rest[word.length] === "(") refuseFunction(reader, word);
  if (word && language.names && !/^(?:and|or|not)$/i.test(word)) refuseUnknown(reader, word);
  return cursor.expected(language.names ? "a name or a number" : 'a number or dice, such as "3" or "2d6"');
}
