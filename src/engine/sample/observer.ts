import type { Dice } from "../../dice/dice.ts";
import type { Stream } from "../../dice/stream.ts";
import type { Character, Story } from "../api/scene.ts";
import type { CompiledStage, CompiledStep } from "../compile/compiled-stage.ts";

/** Follows a trial as it is played. */
export interface Observer extends Story {
  /** The dice for the stages. */
  diceOn(stream: Stream): Dice;
  openStage(compiled: CompiledStage): void;
  skipStage(compiled: CompiledStage): void;
  openTick(compiled: CompiledStage): void;
  /** `character` is the one for whom an `each` step was played. */
  closeStep(step: CompiledStep, character?: Character): void;
  settled(compiled: CompiledStage, isSettled: boolean): void;
  closeTicks(): void;
  closeStage(compiled: CompiledStage, outcome: number): void;
}
