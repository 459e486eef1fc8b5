import { InputError } from "../common/input-error.ts";
import type { FaceSource } from "./dice.ts";
import { type Listener, RolledDice } from "./rolled-dice.ts";

/** Shows the given faces in turn, then those of `afterwards`. */
class Script implements FaceSource {
  used = 0;
  private readonly faces: readonly number[];
  private readonly afterwards: FaceSource;

  constructor(faces: readonly number[], afterwards: FaceSource) {
    this.faces = faces;
    this.afterwards = afterwards;
  }

  roll(sides: number): number {
    if (this.used === this.faces.length) return this.afterwards.roll(sides);
    const face = this.faces[this.used++];
    if (Number.isInteger(face) && face >= 1 && face <= sides) return face;
    throw new InputError(`face ${this.used} of the given dice is ${face}, but the die rolled there is a d${sides}`);
  }
}

/** Dice that play a list of faces: a book's worked example, or a table's real rolls. */
export class ScriptedDice extends RolledDice {
  private readonly script: Script;

  constructor(faces: readonly number[], afterwards: FaceSource, listener?: Listener) {
    const script = new Script(faces, afterwards);
    super(script, listener);
    this.script = script;
  }

  /** How many of the given faces have been rolled. */
  get used(): number {
    return this.script.used;
  }
}
