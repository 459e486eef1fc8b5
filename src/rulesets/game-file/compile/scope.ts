import { describePlace, InputError } from "../../../common/input-error.ts";
import { grouped, quote } from "../../../common/text.ts";
import { type Formula, FormulaError, type Name, readFormula } from "../../../formula/formula.ts";
import { clockReader } from "../../clock-reader.ts";
import type { Located, LocatedText } from "../definition.ts";
import { GAME_LIMITS } from "../limits.ts";
import type { Meaning } from "./quantities.ts";
import { refuse } from "./refuse.ts";
import { call, mentions, read, sizeOf, type Term, varying } from "./term.ts";

/** What a formula may do where it stands. */
export interface Use {
  readonly want?: "truth";
  readonly dice?: boolean;
  /** Why it may not mention `target.`, if it may not. */
  readonly noTarget?: string;
  /** It is about one character, wherever that is, and cannot count those around it. */
  readonly isAlone?: boolean;
  /** What a replay calls its dice. */
  readonly label?: string;
}

/** The tick being played. */
export const TICK = varying(read("scene", "now"));

export const NO_TARGET = "There is no target here.";

export interface Read extends Meaning {
  readonly term: Extract<Term, { kind: "formula" }>;
}

interface Entry {
  /** Left out for a name that every game has, which gives way to one of the game's own. */
  readonly declared?: Located;
  /** A table is called with one number. */
  readonly takes?: number;
  meaning(): Meaning;
}

const WORD = /^\p{L}[\p{L}\p{M}\p{N}_]*(?:-[\p{L}\p{M}\p{N}_]+)*$/u;
const KEYWORD = /^(?:and|or|not|true|false|target|self|start|[dw](?:\d+|f))$/i;

export function checkName(name: string, at: Located): void {
  if (!WORD.test(name))
    refuse(at, "needs a name that a formula can hold: a letter, and then letters, digits or _, as in toHit.");
  if (KEYWORD.test(name)) refuse(at, `cannot be called ${quote(name)}, which means something else in a formula.`);
}

export function checkSize(term: Term, at: Located): void {
  if (sizeOf(term) <= GAME_LIMITS.terms) return;
  const limit = grouped(GAME_LIMITS.terms);
  refuse(at, `has more than ${limit} terms, with its derived values and modifiers written out. Simplify it.`);
}

/** The names that some formulas see. A name's meaning is worked out when it is first mentioned. */
export class Scope {
  /** Shared with the scopes inside it. */
  readonly log: { readonly warnings: Set<string>; readonly resolving: Map<string, Located>; terms: number };
  private readonly entries: Map<string, Entry>;

  constructor(outer?: Scope) {
    this.log = outer?.log ?? { warnings: new Set(), resolving: new Map(), terms: 0 };
    this.entries = new Map(outer?.entries);
  }

  has(id: string): boolean {
    return this.entries.has(id);
  }

  isDeclared(id: string): boolean {
    return this.entries.get(id)?.declared !== undefined;
  }

  names(): Name[] {
    return [...this.entries].map(([id, entry]) => ({ ...lazyName(id, entry) }));
  }

  /** Adds a name that the game declares `at` some place, or else a built-in one. */
  define(id: string, make: () => Meaning, at?: Located, takes?: number): void {
    const earlier = this.entries.get(id);
    if (earlier && !at) return;
    if (earlier?.declared && at) refuse(at, `has the same name as ${earlier.declared.path}. Rename one.`);
    let known: Meaning | undefined;
    this.entries.set(id, { declared: at, takes, meaning: () => (known ??= this.resolve(id, make, at)) });
  }

  meaningOf(id: string): Meaning {
    return (this.entries.get(id) as Entry).meaning();
  }

  warn({ path, place }: Located, warning: string): void {
    this.log.warnings.add(`${describePlace(place)}: ${path}: ${warning}`);
  }

  read(written: LocatedText, use: Use = {}): Read {
    const formula = this.formulaOf(written, use);
    const operands = formula.uses.map(({ id, index }) => {
      const { term } = this.meaningOf(id);
      return term === TICK ? varying(call(clockReader(formula, index), read("scene"))) : term;
    });
    const options = { owner: written.path, place: written.place, label: use.label };
    const term = { kind: "formula", formula, options, operands } as const;
    checkSize(term, written);
    formula.uses.forEach(({ id }, place) => {
      if (use.noTarget && mentions(operands[place], "target")) refuse(written, `cannot use ${id}. ${use.noTarget}`);
      if (use.isAlone && mentions(operands[place], "scene"))
        refuse(written, `cannot use ${id}. It may depend only on the character itself and the settings.`);
    });
    return { term, type: formula.type, isDice: formula.tree.hasDice };
  }

  /** Counts a term that is about to be compiled against the limit for the whole game. */
  counted(term: Term, at: Located): Term {
    this.log.terms += sizeOf(term);
    if (this.log.terms <= GAME_LIMITS.allTerms) return term;
    return refuse(at, `takes the game past ${grouped(GAME_LIMITS.allTerms)} terms in all. Simplify it.`);
  }

  private formulaOf({ text, path, place }: LocatedText, { want, dice }: Use): Formula {
    const names = [...this.entries].map(([id, entry]) => lazyName(id, entry));
    try {
      return readFormula(text, { names, numbers: "whole", dice, want, title: path });
    } catch (error) {
      throw error instanceof FormulaError ? new InputError(error.problem, place) : error;
    }
  }

  private resolve(id: string, make: () => Meaning, at: Located | undefined): Meaning {
    const { resolving } = this.log;
    if (!at) return make();
    if (resolving.has(id)) {
      const ids = [...resolving.keys()];
      const last = ids[ids.length - 1];
      refuse(
        resolving.get(last) as Located,
        `depends on itself: ${[last, ...ids.slice(ids.indexOf(id))].join(" > ")}.`,
      );
    }
    if (resolving.size === GAME_LIMITS.depth)
      refuse(at, `ends a chain of more than ${GAME_LIMITS.depth} names that each depend on the next.`);
    resolving.set(id, at);
    try {
      const meaning = make();
      checkSize(meaning.term, at);
      return meaning;
    } finally {
      resolving.delete(id);
    }
  }
}

/** The reader asks a name's type only where it is mentioned, so names may be declared in any order. */
function lazyName(id: string, { meaning, takes }: Entry): Name {
  return {
    id,
    takes,
    get type() {
      return meaning().type;
    },
    get isWhole() {
      return meaning().isWhole;
    },
    get isDice() {
      return meaning().isDice;
    },
  };
}
