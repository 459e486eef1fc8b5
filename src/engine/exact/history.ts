import { SKIPPED, UNDECIDED } from "../compile/compiled-stage.ts";
import type { MetricInstance } from "../compile/metric-instances.ts";
import type { Program } from "../compile/program.ts";
import { type Reader, readerOf } from "../compile/reader.ts";
import { isDifference, readsState, slotsOf } from "../compile/readings.ts";
import type { Question, Questions } from "../questions/questions.ts";
import type { SolverBudget } from "./budget.ts";

/** What formulas need of a trial's past, which its state does not tell. Equal histories are one object. */
export interface History {
  readonly id: number;
  /** The last contest's outcome, and the ticks of all contests. Each keeps its first value unless a formula names it. */
  readonly outcome: number;
  readonly length: number;
  /** The readings of `slots`. */
  readonly slots: readonly number[];
  readonly readings: readonly number[];
}

/** How a trial that has ended answers the formulas. */
interface FormulaAnswers {
  /** Whether `given` held. */
  readonly counts: boolean;
  /** The value of each formula metric. */
  readonly readings: readonly number[];
}

/** Says why the solver cannot follow these formulas, if so. */
export function unsolvable(questions: Questions): string | undefined {
  const time = questions.inputsAfter(-1).find(({ info }) => info.kind === "time");
  return time && `a formula names the time ${time.info.id}, and the solver does not keep when things happened.`;
}

/** Keeps, from stage to stage, only the readings that a formula will still ask for. */
export class Histories {
  readonly start: History;
  readonly metrics: readonly MetricInstance[];
  /** A contest may be skipped, so the last that is played is known only at the end. */
  readonly decidesOutcome: boolean;
  private readonly program: Program;
  private readonly questions: Questions;
  private readonly budget: SolverBudget;
  private readonly readings: Float64Array;
  private readonly overall: readonly MetricInstance[];
  private readonly readOverall: Reader;
  private readonly known = new Map<string, History>();
  private readonly answers = new Map<History, FormulaAnswers>();

  constructor(program: Program, questions: Questions, budget: SolverBudget) {
    this.program = program;
    this.questions = questions;
    this.budget = budget;
    this.readings = new Float64Array(program.slots);
    this.overall = program.instances.filter(({ stage }) => stage < 0);
    this.readOverall = readerOf(program, this.overall, this.readings);
    this.metrics = this.overall.filter(({ source }) => source.type === "formula");
    this.decidesOutcome = program.compiledStages.some(({ contends, isConditional }) => contends && isConditional);
    this.start = this.historyOf(UNDECIDED, 0, [], []);
  }

  private historyOf(outcome: number, length: number, slots: readonly number[], readings: readonly number[]): History {
    const key = `${outcome} ${length} ${slots} ${readings}`;
    let history = this.known.get(key);
    if (!history) {
      history = { id: this.known.size, outcome, length, slots, readings };
      this.known.set(key, history);
      this.budget.spend("states", 2 + slots.length / 10);
    }
    return history;
  }

  private restore({ outcome, length, slots, readings }: History): void {
    slots.forEach((slot, i) => {
      this.readings[slot] = readings[i];
    });
    for (const { source, slot } of this.overall) {
      if (source.type === "outcome") this.readings[slot] = +(source.outcome === outcome);
      if (source.type === "length") this.readings[slot] = length;
    }
  }

  /** Asks a stage's `if` of the present state. */
  holds(condition: Question, history: History): boolean {
    this.readOverall();
    this.restore(history);
    return condition.holds(this.readings);
  }

  /**
   * What is remembered as one stage ends. `ofState` reads the present state, and `withTicks` then adds the stage's
   * length. They are apart because one state may be reached at hundreds of ticks.
   */
  closer(position: number): {
    ofState(history: History, baseline: readonly number[], outcome: number): History;
    withTicks(history: History, ticks: number): History;
  } {
    const { program, readings } = this;
    const { contends } = program.compiledStages[position];
    const isLast = position === program.compiledStages.length - 1;
    const needed = this.questions.inputsAfter(position);
    const needs = (type: string): boolean => needed.some(({ stage, source }) => stage < 0 && source.type === type);
    const [keepsOutcome, keepsLength] = [this.decidesOutcome || needs("outcome"), needs("length")];
    const slots = slotsOf(
      needed.filter((each) => (each.stage < 0 ? isLast && readsState(each) : each.stage <= position)),
    );
    const own = program.instances.filter(({ stage }) => stage === position);
    const [readOwn, differences] = [readerOf(program, own, readings), slotsOf(own.filter(isDifference))];
    const lengthAt = slots.indexOf(own.find(({ source }) => source.type === "length")?.slot ?? -1);
    const timed = new Map<History, History[]>();
    return {
      ofState: (history, baseline, outcome) => {
        this.restore(history);
        if (isLast) this.readOverall();
        readOwn();
        differences.forEach((slot, i) => {
          readings[slot] -= baseline[i];
        });
        for (const { source, slot } of own) {
          if (source.type === "outcome") readings[slot] = +(source.outcome === outcome);
          if (source.type === "length") readings[slot] = 0;
        }
        const last = contends && outcome !== SKIPPED ? outcome : history.outcome;
        const kept = slots.map((slot) => readings[slot]);
        return this.historyOf(keepsOutcome ? last : UNDECIDED, keepsLength ? history.length : 0, slots, kept);
      },
      withTicks: (history, ticks) => {
        if (!contends || (!keepsLength && lengthAt < 0)) return history;
        const byTicks = timed.get(history) ?? [];
        timed.set(history, byTicks);
        byTicks[ticks] ??= this.historyOf(
          history.outcome,
          keepsLength ? history.length + ticks : 0,
          slots,
          lengthAt < 0 ? history.readings : history.readings.with(lengthAt, ticks),
        );
        return byTicks[ticks];
      },
    };
  }

  /** Answers the formulas for the history with which the last stage ended. */
  answersOf(history: History): FormulaAnswers {
    let answers = this.answers.get(history);
    if (!answers) {
      const { questions, readings } = this;
      this.restore(history);
      questions.answer(readings);
      answers = {
        counts: questions.given?.holds(readings) ?? true,
        readings: this.metrics.map(({ slot }) => readings[slot]),
      };
      this.answers.set(history, answers);
    }
    return answers;
  }
}
