// The forms with two meanings that show only in a whole pool, or in what follows it.
import { counted } from "../../common/text.ts";
import { hasTest, isScored } from "../pool/rules.ts";
import { testInWords } from "../words.ts";
import { type PoolDraft, textOf } from "./pool-draft.ts";
import type { Reader } from "./reader.ts";
import { operatorOf } from "./symbols.ts";
import { type Meaning, refuseTwoMeanings, warn } from "./two-meanings.ts";

/** Once a pool has been read, and before what follows it is. */
export function warnOfOtherMeanings(reader: Reader, draft: PoolDraft): void {
  const { cursor } = reader;
  const { text } = draft;
  if (cursor.touching && cursor.peek(/^!=/)) {
    const face = cursor.peek(/^!=\d+/)?.slice(2) ?? "...";
    const exploding =
      draft.selects || draft.explosion ? `${textOf(draft.spelling.slice(0, 3))}x=${face}` : `${text}x=${face}`;
    refuseTwoMeanings(
      reader,
      cursor.next,
      `${text}!=${face}`,
      [`(${text}) != ${face}`, 'for "is not"'],
      [exploding, `to explode on ${face}`],
    );
  }
  warnOfDigitDice(reader, draft);
  warnOfKeptExplosions(reader, draft);
  warnOfOrder(reader, draft);
  warnOfCriticalMark(reader, draft);
  warnOfTimes(reader, draft);
  warnOfComparison(reader, draft);
}

function warnOfDigitDice(reader: Reader, { numbers: { count, sides } }: PoolDraft): void {
  const digits = { "66": "1d6*10+1d6", "666": "1d6*100+1d6*10+1d6" }[sides.text];
  if (!digits) return;
  const here: Meaning = [`${count.text}d(${sides.text})`, `is a die with ${sides.text} sides`];
  warn(reader, `${count.text}d${sides.text}`, here, [digits, "is a six-sided die for each digit"]);
}

function warnOfKeptExplosions(reader: Reader, { explosion, selects, spelling, text, numbers, shown }: PoolDraft): void {
  if (!selects || !explosion || !/^!(?!!)/.test(explosion.mark)) return;
  const depth = /\d+$/.exec(spelling[explosion.piece] as string)?.[0];
  const hasRange = /^[<>=]/.test(textOf(spelling.slice(explosion.piece + 1)));
  const top = hasRange ? "" : `=${shown ? Math.max(...shown) : numbers.sides.text}`;
  const marked = (mark: string): string =>
    textOf(spelling.with(explosion.piece, depth ? `${mark}depth${depth}` : mark));
  warn(
    reader,
    text,
    [marked(`!${explosion.mark}`), "adds a die's explosions to that die before any are kept or dropped"],
    [
      marked(`x${top}`),
      `makes each explosion a die of its own${explosion.mark === "!p" ? ' (which "x" does without the -1)' : ""}`,
    ],
  );
}

function warnOfOrder({ warnings }: Reader, draft: PoolDraft): void {
  const { spelling, explosion } = draft;
  const clamp = spelling.findIndex((piece) => piece === "min" || piece === "max");
  const reroll = spelling.findIndex((piece) => piece === "ro" || piece === "rr");
  if (explosion ? clamp < 0 && reroll < 0 : clamp < 0 || reroll < clamp) return;
  warnings.push(
    `Dice rollers disagree about the order of the modifiers in "${draft.text}". Here every roll, an explosion's too, is ` +
      "first rerolled, then tested for an explosion, and then held to its min and max. Others apply each modifier " +
      "once to the whole pool, which this notation cannot say.",
  );
}

/** `1d20cs>19+5`, from a Roll20 macro. */
function warnOfCriticalMark(reader: Reader, draft: PoolDraft): void {
  const { spelling, numbers, text } = draft;
  const piece = spelling.findIndex((each) => each === "cs" || each === "cf");
  const isOneD20 = numbers.sides.text === "20" && (numbers.kh ?? numbers.kl ?? numbers.count).text === "1";
  const isLikely = spelling[piece + 1] === ">" || spelling[piece + 1] === "<" || reader.cursor.peek(/^[-+]/);
  if (piece < 0 || !isOneD20 || !isLikely || hasTest(draft, "failure")) return;
  const plain = textOf(spelling.toSpliced(piece, 3));
  const here: Meaning = [
    `(${plain} ${textOf(spelling.slice(piece + 1, piece + 2))} ${textOf(spelling.slice(piece + 2, piece + 3))})`,
    "is 1 or 0",
  ];
  warn(reader, text, here, [plain, "only marks a critical, and gives the face"]);
}

/** In Foundry, "x" explodes. `1d20x2` is a book's "times 2", since nobody explodes on a 2 alone. */
function warnOfTimes(reader: Reader, { text, numbers: { sides }, explosion }: PoolDraft): void {
  const { cursor } = reader;
  const typed =
    cursor.touching && !explosion ? cursor.peek(/^x(?: *[-+] *\d*(?:d\d+)?|\d+(?:[<>]?=?\d+)?(?![\d.%d]))/) : undefined;
  if (!typed) return;
  const rest = typed.slice(1).trim();
  const [, depth, range] = /^(\d+)([<>=].*)$/.exec(rest) ?? [];
  const here: Meaning = [`${text}*${rest}`, "multiplies"];
  if (range)
    warn(reader, text + typed, here, [
      `${text}x${range}depth${depth}`,
      `explodes at most ${counted(Number(depth), "time")}`,
    ]);
  else if (rest === sides.text) warn(reader, text + typed, here, [`${text}x=${rest}`, `explodes on ${rest}`]);
  else if (/^[-+]/.test(rest))
    warn(reader, text + typed, here, [
      `${text}!${rest}`,
      `explodes, and then ${rest[0] === "+" ? "adds" : "subtracts"}`,
    ]);
}

/** `5d10>=8`. With spaces and a number that no one die can show, as in `2d6 >= 7`, it can only be about the total. */
function warnOfComparison(reader: Reader, draft: PoolDraft): void {
  const { cursor } = reader;
  const { text, numbers, shown } = draft;
  const [typed, symbol, digits] =
    /^([<>=]=|<>|[<>=≥≤]) *(-?\d+)$/.exec(cursor.peek(/^[<>=≥≤]+ *-?\d+(?![\d.%]| *[dw][\d%f({ ])/) ?? "") ?? [];
  if (!typed || isScored(draft)) return;
  const operator = operatorOf(symbol);
  const isStrict = operator === ">" || operator === "<";
  const dropped = (numbers.dh?.min ?? 0) + (numbers.dl?.min ?? 0);
  const isOneDie = ((numbers.kh ?? numbers.kl)?.max ?? numbers.count.max - dropped) <= 1;
  const isFace = shown ? shown.includes(Number(digits)) : Number(digits) <= numbers.sides.max;
  const followsDepth = /!\d+$/.test(text);
  if (cursor.touching ? isOneDie && !isStrict && !followsDepth : isOneDie || !isFace) return;
  const faces = testInWords(operator, digits);
  const loosely = testInWords(isStrict ? `${operator}=` : operator, digits);
  const inRoll20 = isStrict ? ` (in Roll20, ${loosely}: "${text}cs${operator}=${digits}")` : "";
  let elsewhere: Meaning = [`${text}cs${operator}${digits}`, `counts the dice that show ${faces}${inRoll20}`];
  if (followsDepth) elsewhere = [text.replace(/!(\d+)$/, `x${operator}${digits}depth$1`), `explodes on ${faces}`];
  else if (isOneDie) elsewhere = [`${text} ${operator}= ${digits}`, `asks whether it is ${loosely}`];
  const here: Meaning = [`(${text}) ${operator} ${digits}`, `asks whether the total is ${faces}`];
  warn(reader, `${text}${cursor.touching ? "" : " "}${typed}`, here, elsewhere);
}
