// Writes the intermediate form out as JavaScript for sampling. The source holds numbers and names of its own making, and
// reaches all else as constants, so nothing of a game's text is in it.

import type { CodeWriter } from "../../../engine/compile/code-writer.ts";
import { MAX_TOTAL } from "../../../formula/limits.ts";
import { type Column, IS_NARRATED, localsIn, OPERATIONS, type Procedure, type Statement, type Term } from "./ir.ts";

const INFIX: Partial<Record<keyof typeof OPERATIONS, string>> = { "+": "+", "-": "-", "&": "&" };
const COMPARISONS: typeof INFIX = { ">": ">", ">=": ">=", "<": "<", "<=": "<=", "=": "===", "!=": "!==" };

/** The names by which the code reaches its surroundings. */
interface Surroundings {
  readonly wholes: string;
  readonly decimals: string;
  readonly stream: string;
  readonly tick: string;
  /** Only for code that tells its events. */
  readonly host?: string;
}

/** Gathers the functions of one program. Parts that come out alike share a function. */
export class StraightWriter {
  readonly code: CodeWriter;
  readonly around: Surroundings;
  private readonly bySource = new Map<string, string>();
  private readonly procedures = new Map<Procedure, string>();
  private readonly declarations: string[] = [];

  constructor(code: CodeWriter, around: Surroundings) {
    this.code = code;
    this.around = around;
  }

  get source(): string {
    return this.declarations.join("\n");
  }

  nameOf(procedure: Procedure): string {
    let name = this.procedures.get(procedure);
    if (name === undefined) {
      name = `procedure${this.procedures.size}`;
      this.procedures.set(procedure, name);
      this.declare(name, new FunctionWriter(this).write(procedure));
    }
    return name;
  }

  nameOfPart(part: Procedure): string {
    const source = new FunctionWriter(this).write(part);
    let name = this.bySource.get(source);
    if (name === undefined) {
      name = `part${this.bySource.size}`;
      this.bySource.set(source, name);
      this.declare(name, source);
    }
    return name;
  }

  cell({ address, isDecimal }: Column, row: string): string {
    return `${isDecimal ? this.around.decimals : this.around.wholes}[${row === "0" ? address : `${row} + ${address} | 0`}]`;
  }

  /** V8 takes a `const` for a constant, and can then inline the function. */
  private declare(name: string, source: string): void {
    this.declarations.push(`const ${name} = ${source};`);
  }
}

class FunctionWriter {
  private readonly program: StraightWriter;
  private readonly names = new Map<object, string>();
  private readonly variables: string[] = ["t"];

  constructor(program: StraightWriter) {
    this.program = program;
  }

  write({ parameters, body, result }: Procedure): string {
    parameters.forEach((parameter, place) => void this.names.set(parameter, `p${place}`));
    const source = `${this.statements(body)}${result ? ` return ${this.value(result)};` : ""}`;
    const variables = this.variables.map((name) => `${name} = 0`);
    return `(${parameters.map((_, place) => `p${place}`)}) => { let ${variables}; ${source} }`;
  }

  private name(thing: object, isVariable = true): string {
    let name = this.names.get(thing);
    if (name === undefined) {
      name = `v${this.names.size}`;
      this.names.set(thing, name);
      if (isVariable) this.variables.push(name);
    }
    return name;
  }

  private values(terms: readonly Term[]): string[] {
    return terms.map((term) => this.value(term));
  }

  private calling(body: readonly Statement[], result: Term): string {
    const { outer } = localsIn([...body, result], this.program.around.host !== undefined);
    return `${this.program.nameOfPart({ parameters: outer, body, result })}(${this.values(outer)})`;
  }

  private statements(body: readonly Statement[]): string {
    return body.map((statement) => this.statement(statement)).join("\n");
  }

  private statement(statement: Statement): string {
    const { operands, bodies, local } = statement;
    const [first, second] = operands;
    switch (statement.kind) {
      case "set":
        return `${this.name(local as Term)} = ${this.value(first)};`;
      case "store":
        return `${this.program.cell(statement.column, this.value(first))} = ${this.value(second)};`;
      case "if": {
        if (first.kind === "ask")
          return this.statements(bodies[first === IS_NARRATED && this.program.around.host ? 0 : 1]);
        const [then, otherwise] = bodies.map((body) => this.statements(body));
        return `if (${this.test(first)}) { ${then} }${otherwise && ` else { ${otherwise} }`}`;
      }
      case "scope":
        return `${this.name(statement.label, false)}: ${statement.repeats ? "for (;;) " : ""}{ ${this.statements(bodies[0])} }`;
      case "leave":
        return `break ${this.name(statement.label, false)};`;
      case "call":
        return `${local ? `${this.name(local)} = ` : ""}${this.program.nameOf(statement.procedure)}(${this.values(operands)});`;
      case "lump":
        return this.statements(bodies[0]);
      case "rollFor":
        return `${this.program.around.stream}.switchTo(${this.value(first)} - 1);`;
      case "pause":
        return "";
    }
  }

  private test(term: Term): string {
    if (term.kind === "number") return String(term.value !== 0);
    if (term.kind === "operation" && COMPARISONS[term.operator])
      return `(${this.values(term.operands).join(` ${COMPARISONS[term.operator]} `)})`;
    if (term.kind !== "branch") return `(${this.value(term)} !== 0)`;
    const [test, then, otherwise] = term.operands.map((operand) => this.test(operand));
    if (then === "false" && otherwise === "true") return `!${test}`;
    if (otherwise === "false") return then === "true" ? test : `(${test} && ${then})`;
    return then === "true" ? `(${test} || ${otherwise})` : `(${test} ? ${then} : ${otherwise})`;
  }

  /** Each operand is written once, in reading order, since it may roll dice. */
  private value(term: Term): string {
    const { code, around } = this.program;
    const { operands } = term;
    switch (term.kind) {
      case "number":
        return term.value < 0 ? `(${term.value})` : String(term.value);
      case "local":
        return this.name(term);
      case "load":
        return this.program.cell(term.column, this.value(operands[0]));
      case "operation":
        return this.operation(term);
      case "branch":
        return `(${this.test(operands[0])} ? ${this.value(operands[1])} : ${this.value(operands[2])})`;
      case "apply":
        return `${code.constant(term.apply)}(${this.values(operands)})`;
      case "limited":
        return `((t = ${this.value(operands[0])}) > ${MAX_TOTAL} || t < -${MAX_TOTAL} ? ${code.constant(term.refuse)}(t) : t)`;
      case "roll": {
        const { rollFor, spelledOut } = term;
        if (spelledOut) return this.value(spelledOut);
        const roll =
          operands.length > 0 ? `${code.constant(rollFor)}(${this.values(operands)})` : code.constant(rollFor());
        return `${roll}.throwWith(${around.stream})`;
      }
      case "die":
        return `${around.stream}.roll(${this.value(operands[0])})`;
      case "tick":
        return around.tick;
      case "block":
        if (term.body.some(({ kind }) => kind !== "set")) return this.calling(term.body, operands[0]);
        return `(${term.body.map((each) => this.statement(each).slice(0, -1))}, ${this.value(operands[0])})`;
      case "ask":
        return around.host ? `${code.constant(term.ask)}(${[around.host, ...this.values(operands)]})` : "0";
    }
  }

  private operation(term: Term & { kind: "operation" }): string {
    const { operator } = term;
    if (COMPARISONS[operator]) return `(+${this.test(term)})`;
    const [left, right] = this.values(term.operands);
    if (INFIX[operator]) return `(${left} ${operator} ${right})`;
    if (operator === "min" || operator === "max") return `Math.${operator}(${left}, ${right})`;
    return `${this.program.code.constant(OPERATIONS[operator])}(${left}, ${right})`;
  }
}
