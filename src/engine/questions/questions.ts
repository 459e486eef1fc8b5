import { InputError, isInputError } from "../../common/input-error.ts";
import { quote } from "../../common/text.ts";
import { compileFormula } from "../../formula/compile/compile.ts";
import { boundsGiven } from "../../formula/expression.ts";
import { type Formula, FormulaError, readFormula } from "../../formula/formula.ts";
import type { FormulaMetric, Setup } from "../api/setup.ts";
import type { MetricInstance } from "../compile/metric-instances.ts";
import { NO_VALUE } from "../compile/readings.ts";
import { nameOf, rangeOf, valueReader } from "./names.ts";

/** Tallies hold whole numbers, so a fraction is counted in these parts. Every divisor up to 16 goes into it. */
const PARTS_OF_ONE = 720_720_000;

type Evaluate = (readings: Float64Array) => number;

/** A formula about one trial. */
export interface Question {
  readonly text: string;
  /** The metrics that it names, itself or through a formula metric, in the results' order. */
  readonly inputs: readonly MetricInstance[];
  readonly holds: (readings: Float64Array) => boolean;
}

/** A formula that cannot be read. `path` leads to it from the top of the scenario. */
export class QuestionError extends InputError {
  readonly path: readonly string[];
  /** It names a metric that this cell lacks, and that another cell may have. */
  readonly lacksMetric: boolean;

  constructor(problem: string, path: readonly string[], lacksMetric = false) {
    super(problem);
    this.path = path;
    this.lacksMetric = lacksMetric;
  }
}

interface Derived {
  readonly instance: MetricInstance;
  readonly inputs: readonly MetricInstance[];
  readonly evaluate: Evaluate;
  /** In the trial at hand, unrounded. */
  value: number;
}

/** The formulas of one cell, read against its metrics. A mistake in one is a `QuestionError`. */
export class Questions {
  /** The cell's metrics, with those of formulas last. */
  readonly instances: MetricInstance[];
  readonly given: Question | undefined;
  readonly where: Question | undefined;
  /** By stage: its `if`. */
  readonly conditions: readonly (Question | undefined)[];
  private readonly derived: Derived[] = [];
  private readonly setup: Setup;

  constructor(setup: Setup, instances: readonly MetricInstance[]) {
    const { metrics = [], given, where, stages } = setup;
    this.setup = setup;
    this.instances = [...instances];
    for (const metric of metrics) this.addMetric(metric);
    this.conditions = stages.map((_, position) => this.conditionOfStage(position));
    this.given = given === undefined ? undefined : this.question(given, ["given"]);
    this.where = where === undefined ? undefined : this.question(where, ["where"]);
  }

  /** The metrics that are named by the formulas still to be asked after this stage. */
  inputsAfter(stage: number): MetricInstance[] {
    const asked = [...this.derived, this.given, ...this.conditions.slice(stage + 1)];
    const inputs = new Set(asked.flatMap((each) => each?.inputs ?? []));
    return this.instances.filter((instance) => inputs.has(instance));
  }

  /** Adds the formula metrics' readings to the others. */
  answer(readings: Float64Array): void {
    for (let i = 0; i < this.derived.length; i++) {
      const each = this.derived[i];
      const { slot, scale = 1, info } = each.instance;
      each.value = each.evaluate(readings);
      const reading = Math.round(each.value * scale) + 0;
      if (Math.abs(reading) > Number.MAX_SAFE_INTEGER) {
        throw new InputError(
          `The metric ${info.id} came to ${each.value}, which is too large to count. Scale it down.`,
        );
      }
      readings[slot] = Number.isNaN(reading) ? NO_VALUE : reading;
    }
  }

  private addMetric({ id, formula: text }: FormulaMetric): void {
    const path = ["metrics", id];
    const taken = this.instances.find(({ info }) => info.id.toLowerCase() === id.toLowerCase());
    if (taken) throw new QuestionError(`There is a metric ${quote(taken.info.id)} already. Rename this one.`, path);
    const formula = this.read(text, path);
    const isChance = formula.type === "truth";
    const scale = isChance || formula.tree.isWhole ? undefined : PARTS_OF_ONE;
    const { min, max } = boundsGiven(formula.tree, (index) => rangeOf(this.instances[index]));
    const [floor, ceiling] = [Math.floor(min * (scale ?? 1)) + 0, Math.ceil(max * (scale ?? 1)) + 0];
    const last = this.instances.at(-1);
    const instance: MetricInstance = {
      info: { id, family: id, kind: isChance ? "chance" : "mean", label: isChance ? `${id} holds` : id, formula: text },
      source: { type: "formula" },
      stage: -1,
      members: [],
      slot: last ? last.slot + last.copies : 0,
      copies: 1,
      scale,
      bounds: isChance
        ? {}
        : { ...(Number.isFinite(floor) && { floor }), ...(Number.isFinite(ceiling) && { ceiling }) },
    };
    this.derived.push({ instance, inputs: this.inputsOf(formula), evaluate: this.evaluator(formula), value: 0 });
    this.instances.push(instance);
  }

  private conditionOfStage(position: number): Question | undefined {
    const { if: text, kind, name } = this.setup.stages[position];
    if (text === undefined) return undefined;
    const path = ["stages", String(position), kind, "if"];
    const question = this.question(text, path);
    const early = question.inputs.find(({ stage }) => stage >= position);
    if (!early) return question;
    throw new QuestionError(
      `The if of the stage ${name} needs ${early.info.id}, which is not known yet. Name an earlier stage's metric, or one with no stage, which means the state so far.`,
      path,
    );
  }

  /** A bare id of a number or a time asks whether it was above 0, or happened. */
  private question(text: string, path: readonly string[]): Question {
    const bare = this.instances.find(({ info }) => info.id.toLowerCase() === text.trim().toLowerCase());
    const spelled = bare && (bare.info.kind === "time" ? ">= 0" : "> 0");
    const formula = bare ? readFormula(`x ${spelled}`, { names: [{ id: "x" }] }) : this.read(text, path, "truth");
    const named = bare ? [bare] : this.instances;
    const inputs = this.inputsOf(formula, named);
    const needed = this.derived.filter(({ instance }) => inputs.includes(instance));
    const evaluate = this.evaluator(formula, named);
    const holds = (readings: Float64Array): boolean => {
      for (let i = 0; i < needed.length; i++) needed[i].value = needed[i].evaluate(readings);
      return evaluate(readings) === 1;
    };
    return { text, inputs, holds };
  }

  private read(text: string, path: readonly string[], want?: "truth"): Formula {
    const title = path.join(".");
    try {
      return readFormula(text, { names: this.instances.map(nameOf), want, title });
    } catch (error) {
      if (!(error instanceof FormulaError)) throw isInputError(error) ? new QuestionError(error.problem, path) : error;
      const advice = this.adviceOn(text.slice(error.offset));
      throw new QuestionError(error.problem + advice, path, !advice && error.reason.startsWith("there is no name"));
    }
  }

  /** For a fault at the start of `rest` whose cause the language cannot see. */
  private adviceOn(rest: string): string {
    const word = /^[^\s()<>=!+*,]+/.exec(rest)?.[0];
    const instance = this.instances.find(({ info }) => info.id === word);
    if (instance?.info.kind === "chance" && instance.copies > 1) {
      return `\n${word} is the share of ${instance.copies} copies. Write ${word} > 0 for any of them, or ${word} == 1 for all.`;
    }
    const isLater = !instance && this.setup.metrics?.some(({ id }) => id === word);
    return isLater ? "\nA formula may name only the formula metrics above it." : "";
  }

  private inputsOf({ uses }: Formula, named: readonly MetricInstance[] = this.instances): MetricInstance[] {
    const inputs = new Set(uses.map(({ index }) => named[index]));
    for (const each of this.derived) if (inputs.has(each.instance)) for (const input of each.inputs) inputs.add(input);
    return this.instances.filter((instance) => inputs.has(instance));
  }

  /** Compiled when first used, since most cells are compiled several times only to be described. */
  private evaluator(formula: Formula, named: readonly MetricInstance[] = this.instances): Evaluate {
    const name = (index: number): Evaluate => {
      const derived = this.derived.find(({ instance }) => instance === named[index]);
      return derived ? () => derived.value : valueReader(named[index]);
    };
    let evaluate: Evaluate | undefined;
    return (readings) => {
      evaluate ??= compileFormula(formula, { name, divisionByZero: "NaN" });
      return evaluate(readings);
    };
  }
}
