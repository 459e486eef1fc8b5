import type { Actor, Dice, OpposedRoll, Reroll, Roll, Tie } from "../../../dice/dice.ts";
import type { AnyChoice, Character, Decider } from "../../api/scene.ts";
import type { Progress } from "../../api/stage.ts";
import type { CompiledStage, CompiledStep } from "../../compile/compiled-stage.ts";
import type { Program } from "../../compile/program.ts";

/** Passes every question on to other dice, and logs what the rule was told. */
class LoggedDice implements Dice {
  private readonly dice: Dice;
  private readonly log: number[];

  constructor(dice: Dice, log: number[]) {
    this.dice = dice;
    this.log = log;
  }

  private logged<Answer extends number | boolean>(answer: Answer): Answer {
    this.log.push(Number(answer));
    return answer;
  }

  roll(sides: number): number {
    return this.logged(this.dice.roll(sides));
  }

  total(roll: Roll): number {
    return this.logged(this.dice.total(roll));
  }

  atMost(roll: Roll, target: number): boolean {
    return this.logged(this.dice.atMost(roll, target));
  }

  successes(count: number, sides: number, target: number): number {
    return this.logged(this.dice.successes(count, sides, target));
  }

  sortedFaces(count: number, sides: number): number[] {
    return this.dice.sortedFaces(count, sides).map((face) => this.logged(face));
  }

  happens(chance: number): boolean {
    return this.logged(this.dice.happens(chance));
  }

  beats(own: Roll, other: Roll, bonus: number, tie: Tie): boolean {
    return this.logged(this.dice.beats(own, other, bonus, tie));
  }

  wins(opposed: OpposedRoll, bonus: number): boolean {
    return this.logged(this.dice.wins(opposed, bonus));
  }

  order<A extends Actor>(roll: Roll, entrants: readonly A[], bonuses: readonly number[], tie: Reroll): A[] {
    const order = this.dice.order(roll, entrants, bonuses, tie);
    for (const entrant of order) this.logged(entrants.indexOf(entrant));
    return order;
  }

  /** The rule is told only the result, and the solver does not roll again for a key that it knows. */
  lumped(key: string, roll: () => readonly number[]): readonly number[] {
    const before = this.log.length;
    const result = this.dice.lumped(key, roll);
    this.log.length = before;
    return result.map((value) => this.logged(value));
  }

  rollFor(actor: Actor): void {
    this.dice.rollFor(actor);
  }
}

/** Where a perfect player's answers come from: the search for the best, or the policy that it found. */
export interface Strategy {
  /** A step is about to be played from the present state. Steps have the same numbers in every program of a cell. */
  openStep(step: number): void;
  /** `log` has what the dice showed and what was chosen since the step opened, which is all that there is to know. */
  decide(log: readonly number[], options: readonly unknown[], chooser: Character): number;
}

/** Makes the choices of the sides that play perfectly, while one contest is undecided. */
export class PerfectPlayer implements Decider {
  strategy!: Strategy;
  readonly sides: readonly string[];
  private readonly log: number[] = [];
  private isInStep = false;

  constructor(sides: readonly string[]) {
    this.sides = sides;
  }

  watch(dice: Dice): Dice {
    return new LoggedDice(dice, this.log);
  }

  decidesFor({ side }: Character): boolean {
    return this.isInStep && this.sides.includes(side);
  }

  decide(options: readonly unknown[], _: AnyChoice, chooser: Character): number {
    const answer = this.strategy.decide(this.log, options, chooser);
    this.log.push(answer);
    return answer;
  }

  playStep(step: number, play: () => Progress): Progress {
    this.log.length = 0;
    this.strategy.openStep(step);
    this.isInStep = true;
    const progress = play();
    this.isInStep = false;
    return progress;
  }
}

/** The sides that play perfectly and have someone in this contest. */
export function perfectSidesIn({ contends, scene }: CompiledStage, { setup }: Program): string[] {
  return (setup.perfect ?? []).filter((side) => contends && scene.cast.some((each) => each.side === side));
}

/** The same stage, with the player told of each step before the contest is decided. */
export function playedBy(player: PerfectPlayer, compiled: CompiledStage): CompiledStage {
  const characters = compiled.scene.everyone.length;
  let steps = 0;
  const followed = (step: CompiledStep): CompiledStep => {
    const { whole, each } = step;
    const first = characters * steps++;
    return {
      ...step,
      whole: whole && ((scene) => player.playStep(first, () => whole(scene))),
      each: each && ((character, scene) => player.playStep(first + character.index, () => each(character, scene))),
    };
  };
  return { ...compiled, begin: compiled.begin.map(followed), tick: compiled.tick.map(followed), decider: player };
}
