// Reading goes on past a mistake, so that a file's mistakes can all be put right in one edit.
import { describePlace, InputError, isInputError, type Place } from "../common/input-error.ts";
import type { PlainRecord } from "../common/plain.ts";
import type { LocatedNode } from "./parse/located-node.ts";

const MOST_MISTAKES = 20;

/** A mistake or a warning as data, so that a form can word it for itself. */
export interface Notice {
  readonly problem: string;
  readonly place?: Place;
  /** The dotted path of the field that it is about. */
  readonly path?: string;
  /** What is wrong with that field, to follow its name: "needs a value." */
  readonly fault?: string;
  /** In place of a fault, the ruleset's own sentence about that field. */
  readonly remark?: string;
  /** The first cell that it holds in, if it does not hold in all. */
  readonly params?: PlainRecord;
}

export function describeNotice({ place, problem }: Notice): string {
  return place ? `${describePlace(place)}: ${problem}` : problem;
}

interface Mistake extends Notice {
  /** An earlier mistake under this path may be the whole cause of this one, which then goes unsaid. */
  readonly mayFollowFrom?: string;
}

/** One mistake or several. Its place, path and fault are those of the first. */
export class ScenarioError extends InputError {
  readonly mistakes: readonly Mistake[];
  readonly path: string | undefined;
  readonly fault: string | undefined;
  /** What could be read of a value, without its faulty parts. */
  readonly salvage: LocatedNode | undefined;

  constructor(mistakes: readonly Mistake[], salvage?: LocatedNode) {
    const [first, ...others] = mistakes;
    super([first.problem, ...others.map(describeNotice)].join("\n"), first.place);
    this.mistakes = mistakes;
    this.path = first.path;
    this.fault = first.fault;
    this.salvage = salvage;
  }
}

export function fieldError(path: string, fault: string, place: Place): ScenarioError {
  return new ScenarioError([{ problem: `${path} ${fault}`, place, path, fault }]);
}

export function mistakesIn(error: InputError): readonly Mistake[] {
  return error instanceof ScenarioError ? error.mistakes : [{ problem: error.problem, place: error.place }];
}

/** Gathers mistakes, each once. */
export class Mistakes {
  private readonly found: Mistake[] = [];

  get count(): number {
    return this.found.length;
  }

  has(mistake: Mistake): boolean {
    return this.found.some((earlier) => describeNotice(earlier) === describeNotice(mistake));
  }

  add(mistake: Mistake): void {
    const { mayFollowFrom } = mistake;
    const isCause = (earlier: Mistake): boolean =>
      mayFollowFrom !== undefined &&
      earlier.mayFollowFrom === undefined &&
      `${earlier.path}.`.startsWith(mayFollowFrom);
    if (!this.has(mistake) && !this.found.some(isCause)) this.found.push(mistake);
    if (this.found.length >= MOST_MISTAKES) this.throwAny();
  }

  /** The result of the work, or else nothing, with its mistakes noted. */
  attempt<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      this.note(error);
      return undefined;
    }
  }

  /** The value that is read, or else as much of it as is right, with its mistakes noted. */
  salvage(read: () => LocatedNode): LocatedNode | undefined {
    try {
      return read();
    } catch (error) {
      this.note(error);
      return error instanceof ScenarioError ? error.salvage : undefined;
    }
  }

  /** Gives the value if there were no mistakes. Otherwise it is thrown with them, as their salvage. */
  orThrow(value: LocatedNode): LocatedNode {
    this.throwAny(value);
    return value;
  }

  throwAny(salvage?: LocatedNode): void {
    if (this.found.length > 0) this.fail(salvage);
  }

  /** Throws those that were found, in the order of each file's lines. */
  fail(salvage?: LocatedNode): never {
    const files = this.found.map(({ place }) => place?.file);
    const byPlace = ({ place: a }: Mistake, { place: b }: Mistake): number =>
      files.indexOf(a?.file) - files.indexOf(b?.file) || (a?.line ?? 0) - (b?.line ?? 0);
    throw new ScenarioError(this.found.toSorted(byPlace), salvage);
  }

  private note(error: unknown): void {
    if (!isInputError(error)) throw error;
    for (const mistake of mistakesIn(error)) this.add(mistake);
  }
}
