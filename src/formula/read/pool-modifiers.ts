// The modifiers that say which dice of a pool count, and for how much.
import { constant, type Expression, isConstant } from "../expression.ts";
import { type FaceTest, hasTest, isScored, type Selector } from "../pool/rules.ts";
import type { FoundModifier } from "./pool-draft.ts";
import { readAmount, readFaceTest } from "./read-face-test.ts";
import { refuseStrictTest } from "./two-meanings.ts";

export function readSelection(found: FoundModifier): void {
  const { reader, mark } = found;
  const amount = mark.length === 1 && !reader.cursor.touching ? undefined : readAmount(reader);
  select({ ...found, mark: { k: "kh", d: "dl" }[mark] ?? mark }, amount ?? constant(1));
}

export function select({ reader: { cursor }, draft, mark, at }: FoundModifier, amount: Expression): void {
  const { numbers } = draft;
  const otherEnd = { dh: numbers.dl, dl: numbers.dh }[mark];
  if (draft.selects && (!otherEnd || numbers[mark as Selector])) {
    cursor.fail("dice take only one of kh, kl, dh and dl, or both dh and dl", at);
  }
  const canGrow = draft.explosion?.mark.startsWith("x");
  if ([numbers.count, amount, otherEnd ?? amount].every(isConstant)) {
    const count = numbers.count.min;
    const kept = mark.startsWith("k") ? amount.min : count - amount.min - (otherEnd?.min ?? 0);
    if (kept > count && !canGrow) cursor.fail(`cannot keep ${kept} when ${draft.text} rolls only ${count}`, at);
    if (kept < 1)
      cursor.fail(`"${mark}${amount.text}" leaves nothing of ${draft.text}. At least one die must count`, at);
  }
  draft.set(mark as Selector, amount, at);
  draft.spelling.push(mark, amount);
}

export function readBareTarget(found: FoundModifier): void {
  const { reader, draft, at } = found;
  if (isScored(draft)) reader.cursor.fail("dice are counted in only one way", at);
  const test = readFaceTest(reader, true) as FaceTest<Expression>;
  refuseStrictTest(reader, `${draft.text}cs`, test, at);
  draft.addTest("success", "cs", test);
}

export function readScoring(found: FoundModifier): void {
  const { reader, draft, mark, at } = found;
  const { cursor } = reader;
  const use = mark === "df" || mark === "f" ? "failure" : mark === "sf" ? "subtract" : "success";
  if (use === "failure" && !hasTest(draft, "success")) {
    cursor.fail(`"${mark}" takes failures from a count of successes, so it follows one, as in "5d10cs>=6df=1"`, at);
  }
  if (use === "failure" ? hasTest(draft, "failure") : isScored(draft)) {
    cursor.fail(
      'dice are counted in only one way. To take failures from successes, write "df". Where "cs" and "cf" only ' +
        "mark criticals, as in Roll20, leave them out",
      at,
    );
  }
  const start = cursor.next;
  const test =
    mark === "even" || mark === "odd"
      ? ({ operator: mark } as const)
      : (readFaceTest(reader, true) as FaceTest<Expression>);
  if (mark === "f") refuseStrictTest(reader, `${draft.text}df`, test, start);
  draft.addTest(use, mark === "f" ? "df" : mark, test);
}
