import { isInputError } from "../../common/input-error.ts";
import { grouped } from "../../common/text.ts";
import { EnumeratingDice, TooLarge } from "../../dice/enumerating-dice.ts";
import type { AnyRuleset } from "../api/ruleset.ts";
import type { AttributeRoll } from "../compile/cast.ts";
import { compile, type Program, type Rolling } from "../compile/program.ts";
import type { JobOf, ResultOf } from "../job.ts";
import type { Likelihood } from "./backward-pass.ts";
import type { AbsorbingStates, Arrival } from "./between-stages.ts";
import { OverBudget, SolverBudget } from "./budget.ts";
import { ExactTally } from "./exact-tally.ts";
import { Histories, unsolvable } from "./history.ts";
import { MarkovChain, type SolverContext } from "./markov-chain.ts";
import { PerfectPlay } from "./perfect/perfect-play.ts";
import type { Policy } from "./perfect/policy.ts";
import { MOST_TIME_FAMILIES, scriptOf } from "./script.ts";
import { type SolvedStage, solveStage } from "./solve-stage.ts";
import { Snapshots } from "./states.ts";
import { UnrolledAttribute, UnrolledGuard } from "./unrolled-guard.ts";

/** Carries the states in which one stage ended into the next. `entries` is filled with what each becomes. */
function* handOver(
  exits: AbsorbingStates,
  from: MarkovChain,
  to: MarkovChain,
  entries: Map<number, number>,
  budget: SolverBudget,
): Generator<void, Arrival[]> {
  const arrivals: Arrival[] = [];
  for (const { earlier, chances } of exits.byElapsed.values()) {
    const held = new Map<number, number>();
    for (const [exit, chance] of chances) {
      let entry = entries.get(exit);
      if (entry === undefined) {
        from.restore(exit);
        entry = to.enter(from.registers.marks);
        entries.set(exit, entry);
        budget.spend("paths", 2);
      }
      held.set(entry, (held.get(entry) ?? 0) + chance);
      if (budget.isTimeToPause()) yield;
    }
    arrivals.push({ earlier, distribution: { states: [...held.keys()], chances: [...held.values()] } });
  }
  return arrivals;
}

function setOut({ program: { clocks }, histories }: SolverContext, chain: MarkovChain): Arrival {
  const distribution = { states: [chain.enter(chain.registers.marks)], chances: [1] };
  return { earlier: { clocks: clocks.map(() => 0), length: 0, history: histories?.start }, distribution };
}

/** The state in which a trial sets out. */
const FIRST_STATE = 0;

interface StagePass {
  readonly passBackward: NonNullable<SolvedStage["passBackward"]>;
  /** What each state in which the stage before ended became in this one. */
  readonly entries: ReadonlyMap<number, number>;
}

/** Tallies the stages under a `given`, last first, and gives the chance that it holds. */
function* backwardPassOver(passes: readonly StagePass[], histories: Histories): Generator<void, number> {
  let likelihood: Likelihood = (_, history) => (history && histories.answersOf(history).counts ? 1 : 0);
  for (const { passBackward, entries } of passes.toReversed()) {
    const atStart: Likelihood = yield* passBackward(likelihood);
    likelihood = (exit, history) => atStart(entries.get(exit) ?? FIRST_STATE, history);
  }
  return likelihood(FIRST_STATE, histories.start);
}

/** Above what one attack takes, with a d20 and its damage dice. The engine's own steps, of one path each, lower the mean. */
const MANY_PATHS = 200;

const ADVICE_ON_LIMITS = " With the time and memory to spare, --solver-limit 4 allows four times the usual work.";

/** For a plugin's author, who alone can change its steps. */
function adviceOnSteps({ isPlugin }: AnyRuleset, chain: MarkovChain | undefined): string {
  const paths = Math.round(chain?.pathsPerStep ?? 0);
  if (!isPlugin || paths < MANY_PATHS) return "";
  return ` The dice of one step fell in ${grouped(paths)} ways on average, and states merge only between steps. Make the plugin's steps smaller, such as one for each attack, or return "again" between rolls.`;
}

/** Names the parts of the state that took the most values, and the attributes that were rolled. */
function whatMadeItLarge(
  { program, snapshots }: SolverContext,
  chain: MarkovChain | undefined,
  position: number,
): string {
  const widest = [...snapshots, ...(chain ? [chain.stageState] : [])]
    .flatMap((each) => each.variety().map(({ key, values }) => ({ what: `${key} of ${each.record.name}`, values })))
    .filter(({ values }) => values > 2)
    .sort((a, b) => b.values - a.values)
    .slice(0, 4)
    .map(({ what, values }) => `${what} (${grouped(values)})`);
  const rolled = new Set(
    program.compiledStages
      .slice(0, position + 1)
      .flatMap(({ rolls }) => rolls.map(({ character, key }) => `${character.id}.${key}`)),
  );
  const { scene, ticks } = program.compiledStages[position];
  return [
    `It had come to tick ${scene.tick} of ${ticks} in the stage ${scene.name}, with ${scene.cast.length} in it.`,
    widest.length > 0 && `The most values were taken by ${widest.join(", ")}.`,
    rolled.size > 0 &&
      `Rolled attributes multiply the states: fix ${[...rolled].slice(0, 8).join(", ")}${rolled.size > 8 ? " and more" : ""}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** With `wantsPoliciesOnly` it stops once perfect play is worked out, and gives no tallies. */
type SolveRequest = Omit<JobOf<"solve">, "kind"> & { readonly wantsPoliciesOnly?: boolean };

export interface Solution extends Pick<Rolling, "isEarly"> {
  readonly result: ResultOf<"solve">;
  /** By stage, if the cell has perfect play and all of it was worked out. */
  readonly policies?: readonly (Policy | undefined)[];
}

function* solveProgram(
  program: Program,
  { limits, wantsPoliciesOnly }: SolveRequest,
  guard: UnrolledGuard,
  perfectPlay: PerfectPlay,
): Generator<void, ResultOf<"solve">> {
  const dice = new EnumeratingDice();
  const budget = new SolverBudget(limits);
  const snapshots = [program.world, ...program.cast.records].map((record) => new Snapshots(record));
  const { questions } = program;
  const cause = questions && unsolvable(questions);
  // Of the formulas, only a stage's `if` bears on a policy.
  if (cause && (!wantsPoliciesOnly || program.compiledStages.some(({ isConditional }) => isConditional)))
    return { tooLarge: cause, isForFormula: true };
  const histories = questions && new Histories(program, questions, budget);
  const context = { program, dice, budget, snapshots, histories };
  const exactTally = new ExactTally(program);
  let chain: MarkovChain | undefined;
  let position = 0;
  try {
    const passes: StagePass[] = [];
    let exits: AbsorbingStates | undefined;
    for (const compiled of perfectPlay.compiledStages) {
      if (wantsPoliciesOnly && perfectPlay.isSolved) return { tallies: {} };
      position = compiled.scene.position;
      guard.openStage(compiled.rolls);
      compiled.scene.handOver(dice, undefined, true, compiled.decider);
      const script = scriptOf(program, compiled, dice);
      if (script.watches.some(({ family }) => family >= MOST_TIME_FAMILIES)) {
        throw new TooLarge(`it has more than ${MOST_TIME_FAMILIES} families of times`);
      }
      const previous = chain;
      const present = new MarkovChain(context, script);
      chain = present;
      const entries = new Map<number, number>();
      const arrivals: Arrival[] =
        exits && previous ? yield* handOver(exits, previous, chain, entries, budget) : [setOut(context, chain)];
      const solved: SolvedStage = yield* solveStage(context, script, chain, arrivals, exactTally, (states) =>
        perfectPlay.solveStage(context, script, present, states),
      );
      exits = solved.exits;
      if (solved.passBackward) passes.push({ passBackward: solved.passBackward, entries });
    }
    if (!histories || passes.length === 0) return { tallies: exactTally.tallies() };
    const held = yield* backwardPassOver(passes, histories);
    return { tallies: exactTally.tallies(held), held };
  } catch (error) {
    // Dice with too many totals to list can still be sampled.
    if (isInputError(error)) return { tooLarge: `${error.message}.` };
    if (!(error instanceof TooLarge)) throw error;
    return {
      tooLarge: `${error.message}. ${whatMadeItLarge(context, chain, position)}${adviceOnSteps(program.ruleset, chain)}${error instanceof OverBudget ? ADVICE_ON_LIMITS : ""}`,
      cannotBeSampled: !perfectPlay.isSolved,
    };
  }
}

/**
 * Exact tallies, from the same rules that sampling plays. It yields now and then, so that it can be stopped. When a
 * plugin uses an attribute that its `reads` omits, it starts again with that one rolled.
 */
export function* solve(ruleset: AnyRuleset, job: SolveRequest): Generator<void, Solution> {
  const omitted = new Set<string>();
  const nameOf = ({ character, key }: AttributeRoll): string => `${character.id}.${key}`;
  const isEarly = (roll: AttributeRoll): boolean => omitted.has(nameOf(roll));
  for (;;) {
    const guard = new UnrolledGuard();
    const program = compile(ruleset, job.setup, {
      isEarly,
      guarded: ruleset.isPlugin && ((character, rolls) => guard.guarded(character, rolls)),
    });
    try {
      const perfectPlay = new PerfectPlay(program, job.limits);
      const result = yield* solveProgram(program, job, guard, perfectPlay);
      return {
        result,
        isEarly,
        policies: job.setup.perfect && perfectPlay.isSolved ? perfectPlay.policies : undefined,
      };
    } catch (error) {
      if (!(error instanceof UnrolledAttribute)) throw error;
      omitted.add(nameOf(error.roll));
    }
  }
}
