// Forms that dice rollers read in different ways. One that has always had a meaning here keeps it, with a warning, and
// any other is refused. Both say how to write each meaning.
import { counted } from "../../common/text.ts";
import { type Expression, isConstant } from "../expression.ts";
import type { FaceTest } from "../pool/rules.ts";
import { testInWords } from "../words.ts";
import { type PoolDraft, spellingOf, textOf } from "./pool-draft.ts";
import type { Reader } from "./reader.ts";

/** How to write a meaning so that it has no other, and what it is. */
export type Meaning = readonly [spelling: string, words: string];

export function refuseTwoMeanings(
  { cursor }: Reader,
  at: number,
  typed: string,
  first: Meaning,
  second: Meaning,
): never {
  return cursor.fail(
    `dice rollers disagree about "${typed}". Write "${first[0]}" ${first[1]}, or "${second[0]}" ${second[1]}`,
    at,
  );
}

export function warn({ warnings }: Reader, typed: string, here: Meaning, elsewhere: Meaning): void {
  const warning =
    `Dice rollers disagree about "${typed}". Here it ${here[1]}: for that, write "${here[0]}". ` +
    `In others it ${elsewhere[1]}: for that, write "${elsewhere[0]}".`;
  if (!warnings.includes(warning)) warnings.push(warning);
}

/** Roll20 reads `>` as "at least" and `<` as "at most". Both readings, as tests with no other: the strict one first. */
function strictReadings({ operator, target }: FaceTest<Expression>): Meaning[] | undefined {
  if (!target || (operator !== ">" && operator !== "<")) return undefined;
  const step = operator === ">" ? 1 : -1;
  const beyond = isConstant(target) ? String(target.min + step) : `(${target.text}${step > 0 ? "+" : "-"}1)`;
  return [beyond, target.text].map((face) => [`${operator}=${face}`, testInWords(`${operator}=`, face)]);
}

export function refuseStrictTest(reader: Reader, before: string, test: FaceTest<Expression>, at: number): void {
  const [strict, loose] =
    strictReadings(test)?.map(([faces, words]): Meaning => [before + faces, `for ${words}`]) ?? [];
  if (strict) refuseTwoMeanings(reader, at, before + textOf(spellingOf(test)), strict, loose);
}

/** Foundry's "r" rerolls once, and Roll20's repeats. */
export function refusePlainReroll(reader: Reader, dice: string, test: FaceTest<Expression>, at: number): never {
  const typed = textOf(spellingOf(test)).replace(/^=/, "");
  const same: Meaning = [typed, testInWords(test.operator, test.target?.text)];
  const [once, repeated] = strictReadings(test) ?? [same, same];
  return refuseTwoMeanings(
    reader,
    at,
    `${dice}r${typed}`,
    [`${dice}ro${once[0]}`, `to reroll once if a die shows ${once[1]}`],
    [`${dice}rr${repeated[0]}`, `to reroll for as long as it shows ${repeated[1]}`],
  );
}

/** The number of `3d6!3`. */
export function warnOfDepth(reader: Reader, draft: PoolDraft, mark: string, number: number, at: number): void {
  const dice = draft.text;
  const times = `at most ${counted(number, "time")}`;
  const [limited, onFace] = [`${dice}${mark}depth${number}`, `${dice}${mark === "!" ? "x" : mark}=${number}`];
  const typed = `${dice}${mark}${number}`;
  if (mark !== "!")
    refuseTwoMeanings(reader, at, typed, [limited, `to explode ${times}`], [onFace, `to explode on ${number}`]);
  warn(reader, typed, [limited, `explodes on the highest face, ${times}`], [onFace, `explodes on ${number}`]);
}
