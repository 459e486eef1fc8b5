import type { Plain, PlainRecord } from "../common/plain.ts";
import { type AnyRuleset, rulesetInFull } from "../engine/api/ruleset.ts";
import { familiesMentioned } from "../engine/questions/requested.ts";
import { sheetsNamedIn } from "./bestiary/presets.ts";
import type { Change, Edit } from "./merge/edit.ts";
import type { MergedDocument } from "./merge/merged-document.ts";
import { describeNotice, Mistakes, type Notice } from "./mistakes.ts";
import { entriesOf, inOrder, toPlain } from "./parse/located-node.ts";
import { HEADING } from "./schema/schema.ts";
import type { Axis } from "./sweep/axis.ts";
import type { Cell } from "./sweep/cells.ts";
import { cellsOf, dimensionsOf } from "./sweep/cells.ts";
import { featuredOf, type Grid, gridOf } from "./sweep/grid.ts";
import type { Claim, Expectation } from "./validate/expectations.ts";
import { readExpectations, writeExpectation } from "./validate/expectations.ts";
import type { Parts } from "./validate/parts.ts";

export type { Axis, Cell, Change, Claim, Expectation };

/** What a scenario was made from, with the place of every value, so that it can be changed further. */
export interface Origin {
  readonly file: string;
  readonly defaultName: string;
  readonly written: MergedDocument;
  readonly parts: Parts;
  readonly grid: Grid;
  /** The presets that its `bestiary` added to the game. */
  readonly bestiary: Readonly<Record<string, PlainRecord>>;
  /** Those from reading its files. */
  readonly warnings: readonly string[];
  /** The warnings about its cells, as data. */
  readonly notices: readonly Notice[];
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

/** Makes and checks every cell. Any `mistakes` from reading its files are thrown together with those found here. */
export function assemble(origin: Omit<Origin, "grid" | "notices">, mistakes = new Mistakes()): Scenario {
  const scenario = origin.parts.budget.during({ file: origin.file }, () => scenarioOf(origin, mistakes));
  const expected = scenario.expectations.map(({ metric }) => metric);
  return requesting(scenario, expected);
}

function scenarioOf(origin: Omit<Origin, "grid" | "notices">, mistakes: Mistakes): Scenario {
  const { file, written, parts } = origin;
  const before = mistakes.count;
  const grid = mistakes.attempt(() => gridOf(written, parts, mistakes)) ?? mistakes.fail();
  // An expectation about a sweep that was left out would seem to be a mistake too.
  const expectations = mistakes.count > before ? [] : readExpectations(written.expect, grid, parts, mistakes);
  const { cells, notices: ofCells } = mistakes.attempt(() => cellsOf(grid, parts)) ?? mistakes.fail();
  mistakes.throwAny();
  const notices = [...grid.notices, ...ofCells];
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
  body.push(["bestiary", sheetsNamedIn(body, origin.bestiary)]);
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
    warnings: [...new Set([...origin.warnings, ...notices.map(describeNotice)])],
    document,
    origin: { ...origin, grid, notices },
  };
}

function writeEdits(edits: readonly Edit[]): Plain {
  return inOrder(edits.map(({ path, value }) => [path, toPlain(value)]));
}
