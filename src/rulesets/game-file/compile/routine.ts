import type { Roll } from "../../../dice/dice.ts";
import { Captures, conditionCode, valueCode } from "../../../formula/compile/code.ts";
import { interpretFormula } from "../../../formula/compile/compile.ts";
import type { GameScene, Person } from "../game.ts";
import { call, listOfAll, type Term, termsIn } from "./term.ts";

/** A term as a function. It may be called without the arguments that the term does not mention. */
export type Routine<Value = number> = (
  actor: Person,
  target?: Person,
  scene?: GameScene,
  given?: readonly number[],
) => Value;

type FormulaTerm = Extract<Term, { kind: "formula" }>;

function meaningOf({ formula, operands }: FormulaTerm, index: number): Term {
  return operands[formula.uses.findIndex((use) => use.index === index)];
}

let made = 0;

/** Every key and value reaches the code as a capture, so it holds nothing of the game file's text. */
function generatedRoutine<Value>(whole: Term, isTest: boolean): Routine<Value> | undefined {
  const captures = new Captures();
  const formulaCode = (term: FormulaTerm, coder: typeof valueCode): string =>
    coder(term.formula, {
      ...term.options,
      captures,
      dice: "scene.dice",
      name: (index, given) => code(meaningOf(term, index), given),
    });
  const test = (term: Term): string => (term.kind === "formula" ? formulaCode(term, conditionCode) : `!!${code(term)}`);

  function code(term: Term, given: readonly string[] = []): string {
    const [first, second, third] = term.operands;
    switch (term.kind) {
      case "number":
        return `(${term.value})`;
      case "read":
        return term.root + term.path.map((key) => `[${captures.name(key)}]`).join("");
      case "local":
        return `local${term.slot}`;
      case "let":
        return `(local${term.slot} = ${code(first)})`;
      case "write":
        return `(${term.root}[${captures.name(term.key)}] = ${code(first)})`;
      case "roll":
        return `scene.dice.total(${code(first)})`;
      case "call":
        return `${captures.name(term.callee)}(${[...term.operands.map((operand) => code(operand)), ...given]})`;
      case "if":
        return `(${test(first)} ? ${code(second)} : ${code(third)})`;
      case "sequence":
        return `(${["0", ...term.operands.map((operand) => code(operand))]})`;
      case "formula":
        return formulaCode(term, valueCode);
    }
  }

  const locals = new Set(termsIn(whole).flatMap((term) => (term.kind === "let" ? `let local${term.slot} = 0;` : [])));
  const body = isTest ? test(whole) : code(whole);
  // Equal sources would share what V8 learns of them, though their captures are different keys.
  return captures.evaluate(
    `function routine${made++}(actor, target, scene, given) { ${[...locals].join(" ")} return ${body}; }`,
  );
}

interface Frame {
  readonly actor: Person;
  readonly target: Person | undefined;
  readonly scene: GameScene;
  readonly given: readonly number[] | undefined;
  readonly locals: number[];
}

type Closure = (frame: Frame, ...given: number[]) => number;
type Fields = Record<string | number, unknown>;

function closureOf(term: Term): Closure {
  const operands = term.operands.map(closureOf);
  const [first, second, third] = operands;
  switch (term.kind) {
    case "number":
      return () => term.value;
    case "read":
      return (frame) => term.path.reduce<unknown>((held, key) => (held as Fields)[key], frame[term.root]) as number;
    case "local":
      return ({ locals }) => locals[term.slot];
    case "let":
      return (frame) => (frame.locals[term.slot] = first(frame));
    case "write":
      return (frame) => ((frame[term.root] as Fields)[term.key] = first(frame));
    case "roll":
      return (frame) => frame.scene.dice.total(first(frame) as unknown as Roll);
    case "call":
      return (frame, ...given) => term.callee(...operands.map((operand) => operand(frame)), ...given) as number;
    case "if":
      return (frame) => (first(frame) ? second(frame) : third(frame));
    case "sequence":
      return (frame) => operands.reduce((_, operand) => operand(frame), 0);
    case "formula":
      return interpretFormula<Frame>(term.formula, {
        ...term.options,
        name: (index) => operands[term.operands.indexOf(meaningOf(term, index))],
        dice: ({ scene }) => scene.dice,
      });
  }
}

/** The same without generated code, for a page that forbids it. */
function interpretedRoutine<Value>(term: Term, isTest: boolean): Routine<Value> {
  const closure = closureOf(term);
  return (actor, target, scene, given) => {
    const value = closure({ actor, target, scene: scene as GameScene, given, locals: [] });
    return (isTest ? Boolean(value) : value) as Value;
  };
}

export function routineOf<Value = number>(term: Term): Routine<Value> {
  return generatedRoutine(term, false) ?? interpretedRoutine(term, false);
}

export function testOf(term: Term): Routine<boolean> {
  return generatedRoutine(term, true) ?? interpretedRoutine(term, true);
}

/** A routine that only the solver or a replay calls, and that is made when it is first called. */
export function lazyRoutineOf<Value = number>(make: () => Term): Routine<Value> {
  let routine: Routine<Value> | undefined;
  return (actor, target, scene, given) => {
    routine ??= routineOf(make());
    return routine(actor, target, scene, given);
  };
}

/** Gives all of the trial's state that the term's value depends on. */
export function inputsOf(term: Term): Routine<readonly number[]> {
  return lazyRoutineOf(() => call(listOfAll, ...new Set(termsIn(term).filter(({ varies }) => varies))));
}
