// The modifiers that act on each roll of a die.
import { constant, isConstant } from "../expression.ts";
import { DEFAULT_EXPLOSION_DEPTH } from "../limits.ts";
import { hasTest } from "../pool/rules.ts";
import { type FoundModifier, textOf } from "./pool-draft.ts";
import { readAmount, readFaceTest } from "./read-face-test.ts";
import { COMPARISON } from "./symbols.ts";
import { refusePlainReroll, refuseStrictTest, warnOfDepth } from "./two-meanings.ts";

/** Some rollers take modifiers in the order written, and some in an order of their own. */
function refuseAfterSelection({ reader, draft, mark, at }: FoundModifier): void {
  if (!draft.selects) return;
  const first = draft.spelling.findIndex((piece) => typeof piece === "string" && /^[kd][hl]$/.test(piece));
  const moved = textOf(draft.spelling.toSpliced(first, 0, mark));
  reader.cursor.fail(
    `dice are rerolled and explode before any are kept, so "${mark}" comes first, as in "${moved}"`,
    at,
  );
}

export function readExplosion(found: FoundModifier): void {
  const { reader, draft, mark, at } = found;
  const { cursor } = reader;
  const dice = draft.text;
  if (draft.explosion) cursor.fail("a die explodes in only one way", at);
  refuseAfterSelection(found);
  if (draft.spelling.includes("F")) cursor.fail(`Fudge dice cannot explode. Leave out the "${mark}"`, at);
  if (draft.numbers.sides.max === 1)
    cursor.fail(`a die with 1 side would explode every time. Leave out the "${mark}"`, at);
  const detached = cursor.touching ? undefined : cursor.peek(/^\d+/);
  if (detached) {
    cursor.fail(
      `write "${dice}${mark}depth${detached}" for an explosion depth of ${detached}, or "${dice}${mark}+${detached}" to add it`,
    );
  }
  draft.explosion = { mark, piece: draft.spelling.length };
  draft.compounds = mark.startsWith("!!");
  draft.penetrates = mark.endsWith("p");
  draft.numbers.depth = constant(mark === "xo" ? 1 : DEFAULT_EXPLOSION_DEPTH);

  const isFoundry = mark.startsWith("x");
  const start = cursor.next;
  const number = isFoundry ? undefined : cursor.takeNumber();
  if (number !== undefined) {
    draft.set("depth", constant(number), start);
    warnOfDepth(reader, draft, mark, number, at);
    draft.addTest("explode", `${mark}${number}`, { operator: "highest" });
    return;
  }
  const test = isFoundry || cursor.peek(COMPARISON) ? readFaceTest(reader, false) : undefined;
  if (test && !isFoundry) refuseStrictTest(reader, dice + mark, test, start);
  // A bare "x" is spelt out, so that nothing after it can be taken for a factor.
  const top = draft.shown ? constant(Math.max(...draft.shown)) : draft.numbers.sides;
  const spelt = isFoundry && isConstant(top) ? ({ operator: "=", target: top } as const) : undefined;
  draft.addTest("explode", mark, test ?? spelt ?? { operator: "highest" });
}

export function readDepth({ reader, draft, at }: FoundModifier): void {
  if (!draft.explosion) reader.cursor.fail('"depth" limits explosions, so it follows one, as in "1d6!depth3"', at);
  const start = reader.cursor.next;
  const depth = readAmount(reader) ?? reader.cursor.expected("how often a die may explode");
  const isGiven = draft.spelling.some((piece) => typeof piece === "string" && /^(?:depth|xo|!\d+)$/.test(piece));
  if (isGiven) reader.cursor.fail("these dice have a depth already", at);
  draft.set("depth", depth, start);
  draft.spelling.push("depth", depth);
}

export function readReroll(found: FoundModifier): void {
  const { reader, draft, mark, at } = found;
  const dice = draft.text;
  const start = reader.cursor.next;
  const test = readFaceTest(reader, false) ?? { operator: "lowest" };
  if (mark === "r") refusePlainReroll(reader, dice, test, at);
  if (mark === "ro") refuseStrictTest(reader, dice + mark, test, start);
  refuseAfterSelection(found);
  if (hasTest(draft, "reroll") && !(draft.rerollsRepeat && mark === "rr")) {
    reader.cursor.fail('only "rr" may come twice. For several faces give a range, as in "ro<=2"', at);
  }
  draft.rerollsRepeat = mark === "rr";
  draft.addTest("reroll", mark, test);
}

export function readClamp({ reader, draft, mark, at }: FoundModifier): void {
  const key = mark as "min" | "max";
  if (draft.numbers[key]) reader.cursor.fail(`"${mark}" comes once`, at);
  const amount = readAmount(reader) ?? reader.cursor.expected(`a number after "${mark}"`);
  draft.set(key, amount, at);
  draft.spelling.push(mark, amount);
}
