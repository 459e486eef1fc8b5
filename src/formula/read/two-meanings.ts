// Dice notation that rollers read in different ways. Each form is refused, with a spelling for each of its meanings.
import { counted } from "../../common/text.ts";
import { type Expression, isConstant } from "../expression.ts";
import { type FaceTest, hasTest, isScored } from "../pool/rules.ts";
import { testInWords } from "../words.ts";
import { COMPARISON, type Cursor, operatorOf } from "./cursor.ts";
import { type Modifier, type PoolDraft, STEPS, spellingOf, textOf } from "./pool-draft.ts";

/** How to write a meaning so that it has no other, and what it is. */
type Meaning = readonly [spelling: string, words: string];

export function refuseTwoMeanings(cursor: Cursor, at: number, typed: string, first: Meaning, second: Meaning): never {
  return cursor.fail(
    `dice rollers disagree about "${typed}". Write "${first[0]}" ${first[1]}, or "${second[0]}" ${second[1]}`,
    at,
  );
}

/** Roll20 reads `>` as "at least" and `<` as "at most". This gives both readings, the strict one first. */
function strictReadings({ operator, target }: FaceTest<Expression>): Meaning[] | undefined {
  if (!target || (operator !== ">" && operator !== "<")) return undefined;
  const step = operator === ">" ? 1 : -1;
  const beyond = isConstant(target) ? String(target.min + step) : `(${target.text}${step > 0 ? "+" : "-"}1)`;
  return [beyond, target.text].map((face) => [`${operator}=${face}`, testInWords(`${operator}=`, face)]);
}

/** `3d6!>4`, where `before` is "3d6!". */
export function refuseStrictTest(cursor: Cursor, before: string, test: FaceTest<Expression>, at: number): void {
  const [strict, loose] =
    strictReadings(test)?.map(([faces, words]): Meaning => [before + faces, `for ${words}`]) ?? [];
  if (strict) refuseTwoMeanings(cursor, at, before + textOf(spellingOf(test)), strict, loose);
}

/** Foundry's "r" rerolls once, and Roll20's repeats. */
export function refusePlainReroll(cursor: Cursor, dice: string, test: FaceTest<Expression>, at: number): never {
  const typed = textOf(spellingOf(test)).replace(/^=/, "");
  const same: Meaning = [typed, testInWords(test.operator, test.target?.text)];
  const [once, repeated] = strictReadings(test) ?? [same, same];
  return refuseTwoMeanings(
    cursor,
    at,
    `${dice}r${typed}`,
    [`${dice}ro${once[0]}`, `to reroll once if a die shows ${once[1]}`],
    [`${dice}rr${repeated[0]}`, `to reroll for as long as it shows ${repeated[1]}`],
  );
}

/** The last number of `3d6!3` may be a depth or a face. */
export function refuseNumberedExplosion(cursor: Cursor, dice: string, mark: string, number: number, at: number): never {
  return refuseTwoMeanings(
    cursor,
    at,
    `${dice}${mark}${number}`,
    [`${dice}${mark}depth${number}`, `to explode at most ${counted(number, "time")}`],
    [`${dice}${mark === "!" ? "x" : mark}=${number}`, `to explode on ${number}`],
  );
}

/** Checks the forms that show only in a whole pool, or in what follows it. The cursor stands after the pool. */
export function refuseAmbiguousPool(cursor: Cursor, draft: PoolDraft, start: number, isPasted: boolean): void {
  refuseDigitDice(cursor, draft, start);
  refuseKeptExplosions(cursor, draft);
  refuseOtherOrder(cursor, draft);
  refuseCriticalMark(cursor, draft);
  if (!cursor.touching) return;
  refuseTimesOrExplosion(cursor, draft);
  refuseTouchingComparison(cursor, draft, isPasted);
}

function refuseDigitDice(cursor: Cursor, { numbers: { count, sides } }: PoolDraft, at: number): void {
  if (!/^([468])\1\1?$/.test(sides.text)) return;
  const digits = [...sides.text].map((die, place) => `1d${die}${["*100", "*10", ""].at(place - sides.text.length)}`);
  refuseTwoMeanings(
    cursor,
    at,
    `${count.text}d${sides.text}`,
    [`${count.text}d(${sides.text})`, `for ${sides.text} sides`],
    [digits.join("+"), "for a die for each digit"],
  );
}

function inOrder(modifiers: readonly Modifier[]): Modifier[] {
  return modifiers.toSorted((a, b) => STEPS.indexOf(a.step) - STEPS.indexOf(b.step));
}

/** `5d10!kh2` */
function refuseKeptExplosions(cursor: Cursor, draft: PoolDraft): void {
  const explosion = draft.modifier("explode");
  if (!explosion || !draft.modifier("select") || !/^!(?!!)/.test(explosion.mark)) return;
  const spelt = (mark: string): string =>
    draft.textWith(inOrder(draft.modifiers).map((each) => (each === explosion ? { ...each, mark } : each)));
  refuseTwoMeanings(
    cursor,
    explosion.at,
    draft.text,
    [spelt(`!${explosion.mark}`), "to add a die's explosions to that die"],
    [
      spelt(explosion.rest.length > 0 ? "x" : `x=${draft.highestFace}`),
      `to make each explosion a die of its own${draft.penetrates ? ", without the -1" : ""}`,
    ],
  );
}

/** Some rollers apply modifiers in the order written. That agrees with ours only when they are written in ours. */
function refuseOtherOrder(cursor: Cursor, draft: PoolDraft): void {
  const { modifiers } = draft;
  const late = modifiers.find(({ step }, place) => {
    const isAfter = (earlier: Modifier): boolean =>
      earlier.step !== "score" && STEPS.indexOf(earlier.step) > STEPS.indexOf(step);
    return (step === "reroll" || step === "explode") && modifiers.slice(0, place).some(isAfter);
  });
  if (!late) return;
  const rule = "each roll is rerolled, explodes and is held to its min and max, in that order, before any are kept";
  cursor.fail(`${rule}. Write "${draft.textWith(inOrder(modifiers))}"`, late.at);
}

/** `1d20cs>19+5`, from a Roll20 macro. */
function refuseCriticalMark(cursor: Cursor, draft: PoolDraft): void {
  const { numbers, modifiers } = draft;
  const critical = modifiers.find(({ mark }) => mark === "cs" || mark === "cf");
  const isOneD20 = numbers.sides.text === "20" && (numbers.kh ?? numbers.kl ?? numbers.count).text === "1";
  if (!critical || !isOneD20 || hasTest(draft, "failure")) return;
  const [operator, ...target] = critical.rest;
  if (operator !== ">" && operator !== "<" && !cursor.peek(/^[-+]/)) return;
  const plain = draft.textWith(modifiers.filter((each) => each !== critical));
  const asTruth: Meaning = [`(${plain} ${operator} ${textOf(target)})`, "for 1 or 0"];
  refuseTwoMeanings(cursor, critical.at, draft.text, asTruth, [plain, "if it only marks a critical"]);
}

/** In Foundry, "x" explodes. `1d20x2` is a book's "times 2", since nobody explodes on a 2 alone. */
function refuseTimesOrExplosion(cursor: Cursor, draft: PoolDraft): void {
  const typed = cursor.peek(/^x(?: *[-+] *\d*(?:d\d+)?|\d+(?:[<>]?=?\d+)?(?![\d.%d]))/);
  if (!typed || draft.modifier("explode")) return;
  const { text } = draft;
  const rest = typed.slice(1).trim();
  const [, depth, range] = /^(\d+)([<>=].*)$/.exec(rest) ?? [];
  let explosion: Meaning;
  if (range) explosion = [`${text}x${range}depth${depth}`, `to explode at most ${counted(Number(depth), "time")}`];
  else if (rest === draft.highestFace) explosion = [`${text}x=${rest}`, `to explode on ${rest}`];
  else if (/^[-+]/.test(rest))
    explosion = [`${text}!${rest}`, `to explode and then ${rest[0] === "+" ? "add" : "subtract"}`];
  else return;
  refuseTwoMeanings(cursor, cursor.next, text + typed, [`${text}*${rest}`, "to multiply"], explosion);
}

/** `5d10>=8` may count successes. One die counts as it compares, and no roller counts against a rolled target. */
function refuseTouchingComparison(cursor: Cursor, draft: PoolDraft, isPasted: boolean): void {
  const symbol = cursor.peek(COMPARISON);
  if (!symbol || isScored(draft)) return;
  const { text, numbers } = draft;
  const operator = operatorOf(symbol);
  const after = cursor.rest.slice(symbol.length).trimStart();
  const target = /^(?:-?[\p{L}\p{N}_.]+|\([^()]*\))/u.exec(after)?.[0] ?? "...";
  const refuse = (words: string, other: Meaning): never =>
    refuseTwoMeanings(cursor, cursor.next, text + symbol + target, [`${text} ${operator} ${target}`, words], other);
  if (symbol === "!=") refuse('for "is not"', [`${draft.textWith([])}x=${target}`, `to explode on ${target}`]);
  if (/^\d*[dw][\d%]/i.test(after)) return;
  const dropped = (numbers.dh?.min ?? 0) + (numbers.dl?.min ?? 0);
  const kept = (numbers.kh ?? numbers.kl)?.max ?? numbers.count.max - dropped;
  const faces = testInWords(operator, target);
  if (kept > 1)
    refuse("to compare the total", [`${text}cs${operator}${target}`, `to count the dice that show ${faces}`]);
  if (isPasted && (operator === ">" || operator === "<")) {
    refuse(`for ${faces}`, [
      `${text} ${operator}= ${target}`,
      `for ${testInWords(`${operator}=`, target)}, as in Roll20`,
    ]);
  }
}
