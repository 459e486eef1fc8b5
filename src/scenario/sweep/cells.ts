import { InputError, isInputError } from "../../common/input-error.ts";
import type { Plain, PlainRecord } from "../../common/plain.ts";
import { grouped, listOf } from "../../common/text.ts";
import type { Setup } from "../../engine/api/setup.ts";
import { problemsOf } from "../../engine/compile/resolved-scenario.ts";
import { LIMITS } from "../limits.ts";
import { applyEdits, type Edit } from "../merge/edit.ts";
import { describeNotice, Mistakes, mistakesIn, type Notice, ScenarioError } from "../mistakes.ts";
import { type LocatedNode, placeAt } from "../parse/located-node.ts";
import type { Parts } from "../validate/parts.ts";
import { checkKindsAgree, type OnLack, withQuestionsChecked } from "../validate/questions.ts";
import { refuseLikeSides, resolve, strayFoes } from "../validate/resolve.ts";
import type { Axis } from "./axis.ts";
import { showValue } from "./axis.ts";
import { type Grid, VARIANT } from "./grid.ts";

export interface Cell {
  /** Each axis's path and its value here, in the axes' order. */
  readonly params: PlainRecord;
  readonly setup: Setup;
}

/** An axis with the edits that make each of its values. */
interface Dimension {
  readonly axis: Axis;
  readonly edits: readonly (readonly Edit[])[];
}

export function dimensionsOf({ variants, sweeps }: Grid): Dimension[] {
  const swept = sweeps.map(({ axis, edits }) => ({ axis, edits: edits.map((edit) => [edit]) }));
  if (variants.length === 0) return swept;
  const axis = { path: VARIANT, label: "Variant", values: variants.map(({ name }) => name) };
  return [{ axis, edits: variants.map(({ edits }) => edits) }, ...swept];
}

/** A draft's cell, which its ruleset has checked too. The ruleset's mere warnings go to `warn`. */
export function playable(draft: LocatedNode, parts: Parts, warn?: (notice: Notice) => void, onLack?: OnLack): Setup {
  const { ruleset } = parts.schema;
  const mistakes = new Mistakes();
  const setup = mistakes.attempt(() => resolve(draft, parts, mistakes)) ?? mistakes.fail();
  const sides = setup.sides.map(({ id }) => id).join();
  if (!parts.soundSides.has(sides)) refuseLikeSides(setup, draft, mistakes);
  if (warn && setup.sides.length > 2) strayFoes(setup, draft, parts.schema).forEach(warn);
  for (const { path: keys, message, warning } of problemsOf(ruleset, setup)) {
    const path = keys.join(".");
    const notice = { problem: path ? `${path}: ${message}` : message, place: placeAt(draft, keys), path };
    if (warning) warn?.({ ...notice, remark: message });
    else mistakes.add({ ...notice, remark: message, mayFollowFrom: `${keys.slice(0, 2).join(".")}.` });
  }
  mistakes.throwAny();
  parts.soundSides.add(sides);
  return withQuestionsChecked(ruleset, setup, draft, onLack);
}

/** Every combination, with the last axis varying fastest. */
export function cellsOf(grid: Grid, parts: Parts): { cells: Cell[]; notices: Notice[] } {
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
  const warnedOf = new Map<string, { notice: Notice; where: PlainRecord[] }>();
  const lacking = new Map<string, InputError>();
  const add = (draft: LocatedNode, params: PlainRecord): void => {
    const warn = (notice: Notice): void => {
      const warned = warnedOf.get(describeNotice(notice)) ?? { notice, where: [] };
      warned.where.push(params);
      warnedOf.set(describeNotice(notice), warned);
    };
    const setup = playable(applyEdits(draft, grid.last, parts), parts, warn, (id, fault) => {
      if (!lacking.has(id)) lacking.set(id, fault);
      const [path, words] = [`metrics.${id}`, "is left out where a metric that it names is missing."];
      warn({ problem: `${path} ${words}`, place: fault.place, path, fault: words });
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
  const notices = [...warnedOf.values()].map(({ notice, where: [params, ...others] }) => {
    if (others.length + 1 >= count) return notice;
    const more = others.length > 0 ? `, and ${others.length} more` : "";
    return { ...notice, problem: `${notice.problem} (${describeCell(Object.entries(params))}${more})`, params };
  });
  return { cells, notices: withAlikeJoined(notices) };
}

/** Where a ruleset says the same of three characters or more, as of a roster's, the first notice names the others. */
function withAlikeJoined(notices: readonly Notice[]): Notice[] {
  const kinds = new Map<string | Notice, Notice[]>();
  for (const notice of notices) {
    const [section, id, ...keys] = notice.path?.split(".") ?? [];
    const words = notice.remark?.split(" ").filter((word) => word !== id);
    const kind = section === "characters" ? JSON.stringify([keys, words]) : notice;
    kinds.set(kind, [...(kinds.get(kind) ?? []), notice]);
  }
  return [...kinds.values()].flatMap((alike) => {
    const others = [...new Set(alike.map(({ path = "" }) => path.split(".")[1]))].slice(1);
    if (others.length < 2) return alike;
    return { ...alike[0], problem: `${alike[0].problem} The same holds for ${listOf(others, "and")}.` };
  });
}

/** Names the cell in each mistake that the scenario does not have without its variants and sweeps. */
function blame<T>(pairs: readonly [string, Plain][], grid: Grid, parts: Parts, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!isInputError(error) || pairs.length === 0) throw error;
    const own = new Mistakes();
    own.attempt(() => playable(grid.base, parts));
    const inCell = { params: Object.fromEntries(pairs) };
    throw new ScenarioError(
      mistakesIn(error).map((mistake) =>
        own.has(mistake) ? mistake : { ...mistake, ...inCell, problem: `${mistake.problem} (${describeCell(pairs)})` },
      ),
    );
  }
}

function describeCell(pairs: readonly (readonly [string, Plain])[]): string {
  return `in the cell ${pairs.map(([path, value]) => `${path} = ${showValue(value)}`).join(", ")}`;
}
