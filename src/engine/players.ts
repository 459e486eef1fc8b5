import { Player } from "./player.ts";
import { compile, type Program } from "./program.ts";
import type { AnyRuleset } from "./ruleset.ts";
import type { Setup } from "./setup.ts";

/** A smaller job is not worth the look-up. */
const LEAST_TRIALS_TO_KEEP = 2000;
/** About a tenth of a second's worth, after which compiling a cell for itself pays. */
const TRIALS_BEFORE_SPECIALISING = 60_000;
/** A pair of cells, and the pair before. */
const MOST_KEPT = 4;

export interface Seat {
  readonly program: Program;
  readonly player: Player;
}

interface Kept extends Seat {
  readonly key: string;
  trials: number;
}

let kept: Kept[] = [];

/** A player for so many trials of a cell. A large cell comes in many jobs, and they share one. */
export function playerFor(ruleset: AnyRuleset, setup: Setup, seed: number, trials: number): Seat {
  const seat = (): Seat => {
    const program = compile(ruleset, setup);
    return { program, player: new Player(program, seed) };
  };
  if (trials < LEAST_TRIALS_TO_KEEP) return seat();
  const key = JSON.stringify([seed, setup]);
  const found = kept.find((each) => each.key === key && each.program.ruleset === ruleset) ?? {
    ...seat(),
    key,
    trials: 0,
  };
  kept = [found, ...kept.filter((each) => each !== found)].slice(0, MOST_KEPT);
  const wasSpecialised = found.trials >= TRIALS_BEFORE_SPECIALISING;
  found.trials += trials;
  if (!wasSpecialised && found.trials >= TRIALS_BEFORE_SPECIALISING) found.player.specialise();
  return found;
}
