import { isInputError } from "../../common/input-error.ts";
import type { Roll } from "../../dice/dice.ts";
import type { ResolvedScenario } from "../../engine/api/scene.ts";
import type { Problem } from "../../engine/api/setup.ts";
import { isKept } from "./compile/quantities.ts";
import type { Rulebook } from "./compile/rulebook.ts";
import { type FileGame, type Person, startKey } from "./game.ts";

type Sheet = FileGame["sheet"];

/** Whether it is down before anything has happened. That is left open if it hangs on a roll. */
function startsDown(sheet: Sheet, rules: object, state: object, book: Rulebook): boolean {
  const character: Record<string, unknown> = { ...state, sheet, kit: { rules } };
  for (const { name, value } of book.game.attributes) {
    if (!isKept(value)) continue;
    const { min, max } = sheet[name] as Roll;
    if (min !== max && (book.vital.has(name) || book.vital.has(startKey(name)))) return false;
    character[name] = character[startKey(name)] = min;
  }
  try {
    return book.isDown(character as unknown as Person);
  } catch (error) {
    // A fault in the formula is told when it is played.
    if (isInputError(error)) return false;
    throw error;
  }
}

/** Someone who starts down is more often a slip than meant, and the figures would show it as never going down. */
export function problemsIn(
  { characters, rules }: ResolvedScenario<FileGame>,
  state: object,
  book: Rulebook,
): Problem[] {
  return characters
    .filter(({ count, sheet }) => count > 0 && startsDown(sheet, rules, state, book))
    .map(({ id, name }) => ({
      path: ["characters", id],
      message: `${name} starts down, which does not count as going down`,
      warning: true,
    }));
}
