// An expression in plain words, so that its writer can see that it was read as it was meant.
import { grouped, listOf } from "../common/text.ts";
import { type Expression, isConstant, type Operation } from "./expression.ts";
import { isComparison } from "./operators.ts";
import { hasTest, isScored, type PoolRules, type TestUse } from "./pool/rules.ts";

const TESTS: Readonly<Record<string, string>> = {
  ">=": "# or more",
  "<=": "# or less",
  ">": "more than #",
  "<": "less than #",
  "=": "#",
  "!=": "anything but #",
  highest: "its highest face",
  lowest: "its lowest face",
  even: "an even number",
  odd: "an odd number",
};
const COMPARISONS: Readonly<Record<string, string>> = {
  ">=": "at least",
  "<=": "at most",
  ">": "more than",
  "<": "less than",
  "=": "equal to",
  "!=": "not equal to",
};
const ROUNDINGS = {
  floor: "rounded down",
  ceil: "rounded up",
  round: "rounded to the nearest whole number",
  abs: "without its sign",
};

/** "8 or more" */
export function testInWords(operator: string, target = ""): string {
  return TESTS[operator].replace("#", () => target);
}

export function inWords(expression: Expression): string {
  return expression.type === "truth" && !isConstant(expression)
    ? `1 if ${claim(expression)}, and otherwise 0`
    : amount(expression);
}

function claim(part: Expression): string {
  if (part.kind === "operation")
    return `${operand(part.operands[0])} is ${COMPARISONS[part.operator]} ${operand(part.operands[1])}`;
  if (part.kind !== "branch") return part.text;
  const [condition, then, otherwise] = part.operands.map((each) =>
    each.kind === "branch" ? `(${claim(each)})` : claim(each),
  );
  if (then === "false" && otherwise === "true") return `it is not so that ${condition}`;
  if (otherwise === "false") return `${condition} and ${then}`;
  return then === "true" ? `${condition} or ${otherwise}` : `${then} when ${condition}, and otherwise ${otherwise}`;
}

function amount(part: Expression): string {
  switch (part.kind) {
    case "pool":
      return poolInWords(part.rules, grouped);
    case "computed":
      return poolInWords(part.rules, (number) => (isConstant(number) ? grouped(number.min) : `(${inWords(number)})`));
    case "group":
      return `the total of the ${part.end} ${part.count} of ${listOf(part.operands.map(operand), "and")}`;
    case "operation":
      return operationInWords(part);
    case "unary":
      return part.operator === "snap"
        ? inWords(part.operands[0])
        : `${inWords(part.operands[0])}, ${ROUNDINGS[part.operator]}`;
    case "branch":
      return `${operand(part.operands[1])} if ${claim(part.operands[0])}, and otherwise ${operand(part.operands[2])}`;
    default:
      return part.text.replace(/^\(+|\)+$/g, "");
  }
}

/** In brackets, unless it is plain enough to need none. */
function operand(part: Expression): string {
  if (part.kind === "unary" && part.operator === "snap") return operand(part.operands[0]);
  const words = inWords(part);
  const isPlain = part.kind === "constant" || (part.kind === "pool" && !isScored(part.rules) && !words.includes(", "));
  return isPlain || /^-[\d.]+$/.test(words) ? words : `(${words})`;
}

function operationInWords({ operator, operands: [left, right], text }: Operation): string {
  if (/^\(*-[\d.]+\)*$/.test(text)) return text.replace(/[()]/g, "");
  const adds = (sign: string): boolean => sign === "+" || sign === "-";
  const isRun = left.kind === "operation" && adds(left.operator) && adds(operator);
  const [a, b] = [isRun ? amount(left) : operand(left), operand(right)];
  if (isComparison(operator)) return `${a} is ${COMPARISONS[operator]} ${b}`;
  return {
    "+": `${a} plus ${b}`,
    "-": a === "0" ? `minus ${b}` : `${a} minus ${b}`,
    "*": `${a} times ${b}`,
    "/": `${a} divided by ${b}, rounded down`,
    fraction: `${a} divided by ${b}`,
    min: `the lower of ${a} and ${b}`,
    max: `the higher of ${a} and ${b}`,
    mod: `the remainder of ${a} divided by ${b}`,
  }[operator];
}

function poolInWords<N>(rules: PoolRules<N>, say: (number: N) => string): string {
  const { numbers, shown, tests } = rules;
  const faces = (wanted: TestUse): string =>
    listOf(
      tests
        .filter(({ use }) => use === wanted)
        .map(({ operator, target }) => testInWords(operator, target === undefined ? "" : say(target))),
    );
  const count = say(numbers.count);
  const isOne = count === "1";
  const noun = isOne ? "die" : "dice";
  const dice = `${isOne ? "one" : count} ${shown ? `${noun} with the faces ${shown.join(" ")}` : `${noun} of ${say(numbers.sides)} sides`}`;
  const clauses: string[] = [];
  if (hasTest(rules, "reroll")) {
    clauses.push(
      `rerolling ${rules.rerollsRepeat ? "for as long as a die shows" : "once if a die shows"} ${faces("reroll")}`,
    );
  }
  if (numbers.depth !== undefined) {
    const extra = rules.compounds ? "adding another roll to a die" : "rolling another die";
    const when = rules.compounds ? "when it shows" : "whenever one shows";
    const depth = say(numbers.depth);
    clauses.push(
      `${extra}${rules.penetrates ? " at -1" : ""} ${when} ${faces("explode")} (${depth === "1" ? "once" : `up to ${depth} times`} a die)`,
    );
  }
  if (numbers.min !== undefined) clauses.push(`counting no roll as less than ${say(numbers.min)}`);
  if (numbers.max !== undefined) clauses.push(`counting no roll as more than ${say(numbers.max)}`);
  for (const key of ["kh", "kl", "dh", "dl"] as const) {
    const number = numbers[key];
    if (number === undefined) continue;
    clauses.push(
      `${key[0] === "k" ? "keeping" : "dropping"} the ${key[1] === "h" ? "highest" : "lowest"} ${say(number)}`.replace(
        / 1$/,
        "",
      ),
    );
  }
  if (hasTest(rules, "subtract")) clauses.push(`subtracting each that shows ${faces("subtract")}`);
  if (hasTest(rules, "failure")) clauses.push(`taking 1 off for each that shows ${faces("failure")}`);
  const isCounted = isScored(rules) && !hasTest(rules, "subtract");
  const whole = isCounted ? `how many of ${dice} show ${faces("success")}` : isOne ? dice : `the total of ${dice}`;
  return [whole, ...clauses].join(", ");
}
