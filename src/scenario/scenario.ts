import type { Plain, PlainRecord } from "../common/plain.ts";
import { type AnyRuleset, rulesetInFull } from "../engine/api/ruleset.ts";
import { familiesMentioned } from "../engine/questions/requested.ts";
import type { Change, Edit } from "./merge/edit.ts";
import type { MergedDocument } from "./merge/merged-document.ts";
import { entriesOf, inOrder, toPlain, warningsIn } from "./parse/located-node.ts";
import { HEADING } from "./schema/schema.ts";
import type { Axis } from "./sweep/axis.ts";
import type { Cell } from "./sweep/cells.ts";
import { cellsOf, dimensionsOf } from "./sweep/cells.ts";
import { featuredOf, type Grid, gridOf } from "./sweep/grid.ts";
import type { Claim, Expectation } from "./validate/expectations.ts";
import { readExpectations, writeExpectation } from "./validate/expectations.ts";
import type { Parts } from "./validate/parts.ts";
import { likeSides } from "./validate/resolve.ts";

export type { Axis, Cell, Change, Claim, Expectation };

/** What a scenario was made from, with the place of every value, so that it can be changed further. */
export interface Origin {
  readonly file: string;
  readonly defaultName: string;
  readonly written: MergedDocument;
  readonly parts: Parts;
  readonly grid: Grid;
  /** Those from reading its files. */
  readonly warnings: readonly string[];
}

/** A checked scenario. Every cell of it can be played. */
export interface Scenario {
  readonly file: string;
  readonly name: string;
  readonly description?: string;
  readonly ruleset: AnyRuleset;
  readonly trials: number;
  readonly seed: number;
  /** `variant` first, then the swept paths. A path pinned by a change stays, with its one value. */
  readonly axes: readonly Axis[];
  /** The last axis varies fastest. */
  readonly cells: readonly Cell[];
  /** The position of the cell nearest to the file's own values, which reports lead with. */
  readonly featured: number;
  readonly expectations: readonly Expectation[];
  /** Each with its place. */
  readonly warnings: readonly string[];
  /** The same scenario as a file that needs no other: includes, roster and changes are folded in. It names no path on disk. */
  readonly document: PlainRecord;
  readonly origin: Origin;
}

export function isScenario(given: unknown): given is Scenario {
  const { cells, ruleset } = (given ?? {}) as Partial<Scenario>;
  return Array.isArray(cells) && typeof ruleset?.stages === "object";
}

/** The scenario with those metrics too that are reported only on request, and that these ids or targets name. */
export function requesting(scenario: Scenario, named: string | readonly string[] = []): Scenario {
  const texts = [named, scenario.cells[0].setup.requested ?? []].flat();
  const requested = familiesMentioned(scenario.ruleset, texts);
  if (requested.length === 0) return scenario;
  return { ...scenario, cells: scenario.cells.map((cell) => ({ ...cell, setup: { ...cell.setup, requested } })) };
}

export function assemble(origin: Omit<Origin, "grid">): Scenario {
  const scenario = origin.parts.budget.during({ file: origin.file }, () => scenarioOf(origin));
  const expected = scenario.expectations.map(({ metric }) => metric);
  return requesting(scenario, expected);
}

function scenarioOf(origin: Omit<Origin, "grid">): Scenario {
  const { file, written, parts } = origin;
  const grid = gridOf(written, parts);
  const { cells, warnings } = cellsOf(grid, parts);
  const expectations = readExpectations(written.expect, grid, parts);
  const {
    name = origin.defaultName,
    description,
    trials = HEADING.trials.default,
    seed = HEADING.seed.default,
  } = written.heading;
  const { ruleset, sections } = parts.schema;
  const titles = { name, ...(description === undefined ? {} : { description }) };
  const body: [string, Plain][] = [
    ...Object.keys(sections).map((key): [string, Plain] => {
      const section = entriesOf(grid.base).get(key);
      return [key, section ? toPlain(section) : null];
    }),
    ["variants", inOrder(grid.variants.map((variant) => [variant.name, writeEdits(variant.edits)]))],
    ["sweep", Object.fromEntries(grid.sweeps.map((sweep) => [sweep.axis.path, sweep.written]))],
    ["set", writeEdits(grid.last)],
    ["expect", expectations.map(writeExpectation)],
  ];
  const given = body.filter(([, value]) => value !== null && Object.keys(value).length > 0);
  const document = {
    version: 1,
    ...titles,
    ruleset: rulesetInFull(ruleset),
    trials,
    seed,
    ...Object.fromEntries(given),
  };
  return {
    file,
    ...titles,
    ruleset,
    trials,
    seed,
    axes: dimensionsOf(grid).map(({ axis }) => axis),
    cells,
    featured: featuredOf(grid, parts),
    expectations,
    warnings: [
      ...new Set([
        ...origin.warnings,
        ...typedWarnings(grid),
        ...grid.warnings,
        ...warnings,
        ...likeSides(cells[0].setup, grid.base),
      ]),
    ],
    document,
    origin: { ...origin, grid },
  };
}

/** About how the values that are played were typed. */
function typedWarnings({ base, variants, sweeps, last }: Grid): string[] {
  const edits = [...variants, ...sweeps].flatMap(({ edits }) => edits);
  return [base, ...[...edits, ...last].map(({ value }) => value)].flatMap(warningsIn);
}

function writeEdits(edits: readonly Edit[]): Plain {
  return inOrder(edits.map(({ path, value }) => [path, toPlain(value)]));
}
