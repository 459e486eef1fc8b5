import { describePlace, InputError, isInputError } from "../../common/input-error.ts";
import type { Plain, PlainRecord } from "../../common/plain.ts";
import { grouped, listOf } from "../../common/text.ts";
import type { Setup } from "../../engine/api/setup.ts";
import { problemsOf } from "../../engine/compile/resolved-scenario.ts";
import { LIMITS } from "../limits.ts";
import { applyEdits, type Edit } from "../merge/edit.ts";
import { type LocatedNode, placeAt } from "../parse/located-node.ts";
import type { Parts } from "../validate/parts.ts";
import { checkKindsAgree, type OnLack, withQuestionsChecked } from "../validate/questions.ts";
import { resolve } from "../validate/resolve.ts";
import type { Axis } from "./axis.ts";
import { showValue } from "./axis.ts";
import { type Grid, VARIANT } from "./grid.ts";

interface Warning {
  readonly path: readonly string[];
  readonly message: string;
}

const MOST_APART = 2;

/** Where a ruleset says the same of many characters, as of a bestiary's, the first warning names the others. */
export function withAlikeJoined(warnings: readonly Warning[]): Warning[] {
  const kinds = new Map<string, Warning[]>();
  for (const warning of warnings) {
    const [section, id, ...rest] = warning.path;
    const words = warning.message.split(" ");
    const kind = JSON.stringify(section === "characters" ? [rest, words.filter((word) => word !== id)] : warning);
    const alike = kinds.get(kind) ?? [];
    alike.push(warning);
    kinds.set(kind, alike);
  }
  return [...kinds.values()].flatMap((alike) => {
    const [first] = alike;
    const others = [...new Set(alike.map(({ path }) => path[1]))].slice(1);
    if (others.length < MOST_APART) return alike;
    return { ...first, message: `${first.message.replace(/\.$/, "")}. The same holds for ${listOf(others, "and")}.` };
  });
}

export interface Cell {
  /** Each axis's path and its value here, in the axes' order. */
  readonly params: PlainRecord;
  readonly setup: Setup;
}

/** An axis with the edits that make each of its values. */
export interface Dimension {
  readonly axis: Axis;
  readonly edits: readonly (readonly Edit[])[];
}

export function dimensionsOf({ variants, sweeps }: Grid): Dimension[] {
  const swept = sweeps.map(({ axis, edits }) => ({ axis, edits: edits.map((edit) => [edit]) }));
  if (variants.length === 0) return swept;
  const axis = { path: VARIANT, label: "Variant", values: variants.map(({ name }) => name) };
  return [{ axis, edits: variants.map(({ edits }) => edits) }, ...swept];
}

/** A draft's cell, which its ruleset has checked too. Mere warnings go to `warn`. */
export function playable(draft: LocatedNode, parts: Parts, warn?: (warning: string) => void, onLack?: OnLack): Setup {
  const setup = resolve(draft, parts);
  const problems = problemsOf(parts.schema.ruleset, setup);
  const worded = (path: readonly string[], message: string): string =>
    path.length > 0 ? `${path.join(".")}: ${message}` : message;
  const fault = problems.find(({ warning }) => !warning);
  if (fault) throw new InputError(worded(fault.path, fault.message), placeAt(draft, fault.path));
  for (const { path, message } of warn ? withAlikeJoined(problems) : []) {
    warn?.(`${describePlace(placeAt(draft, path))}: ${worded(path, message)}`);
  }
  return withQuestionsChecked(parts.schema.ruleset, setup, draft, onLack);
}

/** Every combination, with the last axis varying fastest. */
export function cellsOf(grid: Grid, parts: Parts): { cells: Cell[]; warnings: string[] } {
  const dimensions = dimensionsOf(grid);
  const count = dimensions.reduce((product, { edits }) => product * edits.length, 1);
  const place = grid.sweeps.at(-1)?.edits[0].place ?? grid.base.place;
  if (count > LIMITS.cells) {
    throw new InputError(
      `This makes ${grouped(count)} cells; the limit is ${grouped(LIMITS.cells)}. Sweep fewer values.`,
      place,
    );
  }
  const cells: Cell[] = [];
  const warnedOf = new Map<string, PlainRecord[]>();
  const lacking = new Map<string, InputError>();
  const add = (draft: LocatedNode, params: PlainRecord): void => {
    const warn = (warning: string): void => {
      if (!warnedOf.has(warning)) warnedOf.set(warning, []);
      warnedOf.get(warning)?.push(params);
    };
    const setup = playable(applyEdits(draft, grid.last, parts), parts, warn, (id, fault) => {
      if (!lacking.has(id)) lacking.set(id, fault);
      warn(
        `${describePlace(fault.place ?? place)}: metrics.${id} is left out where a metric that it names is missing.`,
      );
    });
    cells.push({ params, setup });
  };
  let size = 0;
  const descend = (draft: LocatedNode, pairs: readonly [string, Plain][]): void => {
    const dimension = dimensions.at(pairs.length);
    if (dimension === undefined) {
      const params = Object.fromEntries(pairs);
      blame(pairs, grid, parts, () => add(draft, params));
      const { characters, stages } = cells[cells.length - 1].setup;
      size += characters.length * stages.length;
      // The first cell stands for all, so that most refusals come at once.
      if (size * (cells.length === 1 ? count : 1) <= LIMITS.size) return;
      const problem = `Cells times characters times stages may come to at most ${grouped(LIMITS.size)}.`;
      throw new InputError(`${problem} Sweep fewer values, or use count for characters that are alike.`, place);
    }
    for (const [at, edits] of dimension.edits.entries()) {
      const further: [string, Plain][] = [...pairs, [dimension.axis.path, dimension.axis.values[at]]];
      descend(
        blame(further, grid, parts, () => applyEdits(draft, edits, parts)),
        further,
      );
    }
  };
  descend(grid.base, []);
  const setups = cells.map(({ setup }) => setup);
  for (const [id, fault] of lacking)
    if (!setups.some(({ metrics }) => metrics?.some((each) => each.id === id))) throw fault;
  checkKindsAgree(setups, placeAt(grid.base, ["metrics"]));
  const warnings = [...warnedOf].map(([warning, [params, ...others]]) => {
    if (others.length + 1 >= count) return warning;
    const more = others.length > 0 ? `, and ${others.length} more` : "";
    return `${warning} (${describeCell(Object.entries(params))}${more})`;
  });
  return { cells, warnings };
}

/** Names the cell in an error, unless the scenario has the same fault without its variants and sweeps. */
function blame<T>(pairs: readonly [string, Plain][], grid: Grid, parts: Parts, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!isInputError(error) || pairs.length === 0 || error.message === faultOf(grid.base, parts)) throw error;
    throw new InputError(`${error.problem} (${describeCell(pairs)})`, error.place);
  }
}

function faultOf(draft: LocatedNode, parts: Parts): string | undefined {
  try {
    playable(draft, parts);
    return undefined;
  } catch (error) {
    if (isInputError(error)) return error.message;
    throw error;
  }
}

function describeCell(pairs: readonly (readonly [string, Plain])[]): string {
  return `in the cell ${pairs.map(([path, value]) => `${path} = ${showValue(value)}`).join(", ")}`;
}
