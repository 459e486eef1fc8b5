import type { Expression, Operation } from "../../../formula/expression.ts";
import type { Term } from "../code/ir.ts";
import * as ir from "../code/ir.ts";
import type { GameDefinition } from "../definition.ts";
import { ALONE } from "./names.ts";
import type { Frame, Read, Scope } from "./scope.ts";

/** What makes one character weaker than another. */
export interface Health {
  value(frame: Frame): Term;
  /** The name that it rises and falls with, if it is as simple as that. */
  readonly name?: string;
  /** The comparison in `down` that it was taken from. */
  readonly test?: Operation;
}

/** How far the first comparison in a truth is from making it hold: `hp` for `hp <= 0`, `7 - wounds` for `wounds >= 7`. */
function marginOf(whole: Read, part: Expression, isNegated: boolean): Health | undefined {
  if (part.kind === "branch") {
    const [first, then, otherwise] = part.operands;
    const isNot = then.max === 0 && otherwise.min === 1;
    return (
      marginOf(whole, first, isNegated !== isNot) ??
      marginOf(whole, then.min === then.max ? otherwise : then, isNegated)
    );
  }
  const derived = part.kind === "name" && whole.meaningOf(part)?.read;
  if (derived) return marginOf(derived, derived.tree, isNegated);
  if (part.kind !== "operation" || part.type !== "truth") return undefined;
  const [left, right] = part.operands;
  // An equality is met from above if it is with 0, as in "hp = 0", and otherwise from below, as in "wounds = 3".
  const isMetFromBelow = part.operator === "=" ? right.min !== 0 : part.operator.startsWith(">") !== isNegated;
  const [more, less] = isMetFromBelow ? [right, left] : [left, right];
  return {
    value: (frame) => ir.op(whole.lower(more, frame), "-", whole.lower(less, frame)),
    name: more.kind === "name" ? more.text : undefined,
    test: isNegated ? undefined : part,
  };
}

export function healthOf({ health, down }: GameDefinition, scope: Scope): Health | undefined {
  const margin = down && scope.read(down, ALONE);
  const found = margin && marginOf(margin, margin.tree, false);
  if (!health) return found;
  const { value, tree } = scope.read(health, { has: [] });
  return { value, name: tree.kind === "name" ? tree.text : undefined, test: found?.test };
}
