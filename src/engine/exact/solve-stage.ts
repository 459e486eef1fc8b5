import { BackwardPass, type Likelihood } from "./backward-pass.ts";
import { AbsorbingStates, type Arrival, historiesAtEnd, openingsOf, type Stratum, stratify } from "./between-stages.ts";
import { type ExactTally, StageTally } from "./exact-tally.ts";
import { ForwardPass, type TickListener } from "./forward-pass.ts";
import type { MarkovChain, SolverContext } from "./markov-chain.ts";
import type { StageScript } from "./script.ts";

export interface SolvedStage {
  readonly exits: AbsorbingStates;
  /** Under a `given`, nothing is tallied until this is called with the likelihood of the `given` after the stage. */
  readonly passBackward?: (afterwards: Likelihood) => Generator<void, Likelihood>;
}

/** A rule that is not a function of its state and its dice takes other paths each time that it is played. */
function refuseLeaks(kind: string, total: number): void {
  if (Math.abs(total - 1) < 1e-6) return;
  throw new RangeError(
    `the chances of the stage "${kind}" add up to ${total.toPrecision(3)}, not 1: a rule may use only its dice and its declared state`,
  );
}

/**
 * Carries every arrival to the end of the stage, tallying its metrics on the way. `beforeOpening` is given the states in
 * which the stage can open.
 */
export function* solveStage(
  context: SolverContext,
  script: StageScript,
  chain: MarkovChain,
  arrivals: readonly Arrival[],
  exactTally: ExactTally,
  beforeOpening: (states: readonly number[]) => Generator<void, void>,
): Generator<void, SolvedStage> {
  const { budget, program } = context;
  const { compiled, watches } = script;
  const later = program.compiledStages.slice(compiled.scene.position + 1);
  const contestFollows = later.some(({ contends }) => contends);
  const isClockRead = watches.some(({ clock }) => clock === compiled.clock);
  const stageTally = new StageTally(context, script, exactTally);
  const historiesOf = historiesAtEnd(context, script, chain);
  const backwardPass = program.questions?.given && new BackwardPass(context, script, chain, stageTally, historiesOf);
  const forwardPass = new ForwardPass(chain, script, budget, backwardPass?.visitLog);
  const exits = new AbsorbingStates(budget);
  let total = 0;

  const listenerOf = (stratum: Stratum, tick: number): TickListener => {
    const { earlier } = stratum;
    const historyAt = historiesOf(stratum, tick);
    const tallying = backwardPass ? undefined : stageTally.listenerOf(stratum, tick, historyAt);
    return {
      happen: tallying?.happen ?? (() => {}),
      finish(state, extraTime, chance) {
        total += chance;
        tallying?.finish(state, extraTime, chance);
        if (later.length === 0) return;
        const history = historyAt(state);
        exits.add(state, history, chance, () => ({
          clocks: earlier.clocks.map(
            (time, clock) => time + (clock === compiled.clock && isClockRead ? tick + extraTime : 0),
          ),
          length: contestFollows ? earlier.length + (compiled.contends ? tick : 0) : 0,
          history,
        }));
      },
    };
  };

  const readBaseline = exactTally.baselineReader(stageTally.instances);
  const baselineOf = (state: number): readonly number[] => {
    if (program.compiledStages.length === 1) return [];
    budget.spend("paths", 2);
    chain.restore(state);
    return readBaseline();
  };
  const strata: Stratum[] = [];
  for (const arrival of arrivals) {
    const rolled = yield* forwardPass.rollAttributes(arrival.distribution);
    const states = openingsOf(context, script, chain, rolled.states, arrival.earlier.history);
    const own = stratify({ states, chances: rolled.chances }, arrival.earlier, baselineOf);
    backwardPass?.noteArrival(arrival, rolled.states, states, own);
    for (const stratum of own) strata.push(stratum);
  }
  yield* beforeOpening(strata.flatMap(({ distribution }) => distribution.states));

  for (let tick = 0, live = strata; live.length > 0; tick++) {
    for (const stratum of live) {
      stratum.distribution = yield* forwardPass.playTick(stratum.distribution, tick, listenerOf(stratum, tick));
      backwardPass?.noteTick(stratum);
      budget.spend("pushes", 200 + script.done);
    }
    live = live.filter(({ distribution }) => distribution.states.length > 0);
  }

  refuseLeaks(compiled.scene.kind, total);
  if (backwardPass) return { exits, passBackward: (afterwards) => backwardPass.passBackward(afterwards) };
  yield* stageTally.close(chain);
  return { exits };
}
