import type { Dice } from "../../dice/dice.ts";
import type { Stream } from "../../dice/stream.ts";
import type { AttributeRoll } from "../compile/cast.ts";
import type { Program } from "../compile/program.ts";
import type { Recorder } from "./recorder.ts";

/** Plays one stage of the trial that is under way. */
export type StageLoop = () => void;

/** What the loops of a cell's stages share. */
export interface StageContext {
  readonly program: Program;
  readonly stream: Stream;
  readonly recorder: Recorder;
  /** Attributes are always rolled on seeded dice, even when a replay is given its faces. */
  readonly attributeDice: Dice;
}

export function rollAttribute({ stream, attributeDice }: StageContext, attribute: AttributeRoll): void {
  stream.restart(attribute.diceKey, 0);
  attributeDice.rollFor(attribute.character);
  attribute.roll(attributeDice);
}
