/** Where some input came from: a file with its line, or a flag such as `--set`. */
export interface Place {
  readonly file: string;
  readonly line?: number;
  readonly column?: number;
}

export function describePlace({ file, line, column }: Place): string {
  return [file, line, line === undefined ? undefined : column].filter((part) => part !== undefined).join(":");
}

/** Something the user can put right. The command line prints its message alone and exits 2. */
export class InputError extends Error {
  override readonly name = "InputError";
  /** What is wrong and what would be right, without the place. */
  readonly problem: string;
  readonly place: Place | undefined;

  constructor(problem: string, place?: Place) {
    super(place ? `${describePlace(place)}: ${problem}` : problem);
    this.problem = problem;
    this.place = place;
  }
}

/** By name, since a plugin or a worker may hold another copy of the class. */
export function isInputError(error: unknown): error is InputError {
  return error instanceof Error && error.name === "InputError";
}

/** What was thrown, in words. A plugin can throw anything, even null. */
export function describeThrown(thrown: unknown): string {
  if (thrown instanceof Error) return thrown.message;
  const shown =
    typeof thrown === "object" && thrown !== null
      ? `{ ${Object.entries(thrown)
          .map(([key, value]) => `${key}: ${String(value)}`)
          .join(", ")} }`
      : String(thrown);
  return `it threw ${shown.slice(0, 200)}`;
}
