import type { FaceSource } from "../../dice/dice.ts";
import type { Expression, Pool } from "../expression.ts";
import { type Face, Faces } from "../pool/pool.ts";
import { addsDice, hasTest, keptOf, type PoolRules, rollWorth, scorer, selectionOf } from "../pool/rules.ts";
import { interpreted } from "./interpreted.ts";
import { memoised } from "./memoised.ts";

const MOST_FACES_IN_A_TABLE = 100;

export type Thrower = (source: FaceSource) => number;

/** Compiles an expression with no names into a function that rolls its dice in reading order. */
export function throwerOf(expression: Expression): Thrower {
  return interpreted<FaceSource>(expression, (part, operandsOf) => {
    if (part.kind === "pool") return poolThrower(part);
    if (part.kind !== "computed") return undefined;
    const throwerFor = memoised(part, poolThrower);
    const operands = operandsOf(part);
    return (source) => throwerFor(...operands.map((operand) => operand(source)))(source);
  });
}

function poolThrower({ rules }: Pool): Thrower {
  const { count, sides, depth = 0 } = rules.numbers;
  const selection = selectionOf(rules);
  const score = scorer(rules);
  const throwFace = faceThrower(rules);
  const worth = rollWorth(rules);
  const throwDie: Thrower = (source) => {
    let face = throwFace(source);
    let sum = selection ? face.value : worth(face, false);
    for (let left = depth; left > 0 && face.explodes; left--) {
      face = throwFace(source);
      sum += worth(face, true);
    }
    return sum;
  };
  if (!selection && sides <= MOST_FACES_IN_A_TABLE && !hasTest(rules, "explode", "reroll")) {
    // Each die of a pool of successes is one look-up.
    const worths = new Faces(rules).all().map((face) => (rules.compounds ? score(face.value) : worth(face, false)));
    return (source) => {
      let total = 0;
      for (let die = 0; die < count; die++) total += worths[source.roll(sides) - 1];
      return total;
    };
  }
  if (!selection) {
    const { compounds } = rules;
    return (source) => {
      let total = 0;
      for (let die = 0; die < count; die++) total += compounds ? score(throwDie(source)) : throwDie(source);
      return total;
    };
  }

  const grows = addsDice(rules);
  const { from, skip } = selection;
  // Advantage and disadvantage are common, and need no sorting.
  if (!grows && skip === 0 && keptOf(selection, count) === 1) {
    const better = from === "highest" ? Math.max : Math.min;
    return (source) => {
      let best = throwDie(source);
      for (let die = 1; die < count; die++) best = better(best, throwDie(source));
      return score(best);
    };
  }
  const room = new Int32Array(grows ? count * (depth + 1) : count);
  return (source) => {
    let dice = 0;
    for (let die = 0; die < count; die++) {
      if (!grows) room[dice++] = throwDie(source);
      for (let left = depth; grows && left >= 0; left--) {
        const face = throwFace(source);
        room[dice++] = face.value;
        if (!face.explodes) break;
      }
    }
    (grows ? room.subarray(0, dice) : room).sort();
    const kept = keptOf(selection, dice);
    const first = from === "highest" ? dice - skip - kept : skip;
    let total = 0;
    for (let die = first; die < first + kept; die++) total += score(room[die]);
    return total;
  };
}

/** One roll of one die, with its rerolls. */
function faceThrower(rules: PoolRules): (source: FaceSource) => Face {
  const faces = new Faces(rules);
  const {
    numbers: { sides },
    rerollsRepeat,
  } = rules;
  const table = sides <= MOST_FACES_IN_A_TABLE ? faces.all() : undefined;
  return (source) => {
    for (let isFirst = true; ; isFirst = false) {
      const number = source.roll(sides);
      const face = table ? table[number - 1] : faces.at(number);
      if (!face.isRerolled || !(isFirst || rerollsRepeat)) return face;
    }
  };
}
