/** Every total that can come up, ascending, each with its chance (above 0). */
export interface Distribution {
  readonly values: readonly number[];
  readonly chances: readonly number[];
}

/** Anything that can show the face of one die, from 1 to `sides`. */
export interface FaceSource {
  roll(sides: number): number;
}

/** A parsed dice expression, such as `100+1d20`. A plain number is a roll too. */
export interface Roll {
  /** The expression in its standard spelling. */
  readonly text: string;
  /** What a replay calls it, such as "Action Roll". */
  readonly label: string | undefined;
  readonly min: number;
  readonly max: number;
  /** Rolls each die in reading order, and gives the total. */
  throwWith(faces: FaceSource): number;
  /** Exact, and worked out only once. */
  distribution(): Distribution;
}
