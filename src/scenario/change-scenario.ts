import { InputError, type Place } from "../common/input-error.ts";
import type { PlainRecord } from "../common/plain.ts";
import { own, type Plain } from "../common/plain.ts";
import { quote } from "../common/text.ts";
import type { Setup } from "../engine/api/setup.ts";
import { applyEdits, type Edit, editOf, isSamePath, wholeAt } from "./merge/edit.ts";
import { locate } from "./merge/locate.ts";
import { withChange } from "./merge/merged-document.ts";
import { Mistakes } from "./mistakes.ts";
import { findKey } from "./parse/keys.ts";
import { entriesOf, isList, itemsOf, type LocatedNode, locatedAt, toPlain, withValue } from "./parse/located-node.ts";
import { parseYaml } from "./parse/parse-yaml.ts";
import { type Axis, assemble, type Cell, type Change, type Origin, type Scenario } from "./scenario.ts";
import { HEADING } from "./schema/schema.ts";
import { readSweep } from "./sweep/axis.ts";
import { playable } from "./sweep/cells.ts";
import { isVariantPath, VARIANT, variantNamed } from "./sweep/grid.ts";
import { checkKindsAgree } from "./validate/questions.ts";

/** Reads `PATH=VALUE` as given to a flag such as `--set`. The value is YAML. */
export function parseChange(text: string, flag: string): Change {
  const place = { file: flag };
  const equals = text.indexOf("=");
  const [path, value] = [text.slice(0, Math.max(0, equals)).trim(), text.slice(equals + 1)];
  if (path === "") throw new InputError(`${quote(text)} is not PATH=VALUE, such as seed=2.`, place);
  if (value.trim() === "") throw new InputError(`${quote(text)} has no value. To remove one, write null.`, place);
  if (value.trim().startsWith("#")) throw new InputError(`${quote(value)} is a comment in YAML. Quote it.`, place);
  return { path, value: toPlain(keepSpelling(parseYaml(value, flag, place))), place };
}

/** Leaves `1.000` and `007` as text, for the field to judge. */
function keepSpelling(node: LocatedNode): LocatedNode {
  const { value, source } = node;
  if (Array.isArray(value)) return withValue(node, value.map(keepSpelling));
  if (value instanceof Map) return withValue(node, new Map([...value].map(([key, item]) => [key, keepSpelling(item)])));
  const isLossy =
    typeof value === "number" && (!Number.isFinite(value) || /^[+-]?(0\d+|[1-9]\d*\.\d\d0)$/.test(source ?? ""));
  return isLossy ? withValue(node, source ?? null) : node;
}

/** The scenario with further changes, as if each were a `--set`. */
export function changeScenario(scenario: Scenario, changes: readonly Change[]): Scenario {
  const { origin } = scenario;
  const { name, description, trials, seed } = scenario;
  const start = { ...origin.written, heading: { name, description, trials, seed } };
  const written = changes.reduce(
    (so, change) => withChange(so, editOf(change), origin.parts.schema),
    start as Origin["written"],
  );
  return assemble({ ...origin, file: scenario.file, written });
}

/** One cell with changes on top. What they leave alone is shared with the scenario's own cells. */
export function changeCell(scenario: Scenario, cell: Cell, changes: readonly Change[]): Setup {
  const { origin } = scenario;
  const setup = playable(draftOf(origin, cell, changes.map(editOf)), origin.parts);
  checkKindsAgree([cell.setup, setup], { file: scenario.file });
  const { requested } = cell.setup;
  return requested ? { ...setup, requested } : setup;
}

/** The featured cell with these values on top, by path. */
export function cellWith(scenario: Scenario, params: PlainRecord): Cell {
  const changes = Object.entries(params).map(([path, value]) => ({ path, value }));
  return { params, setup: changeCell(scenario, scenario.cells[scenario.featured], changes) };
}

/** The same, or nothing if the ruleset refuses it. */
export function legalCellWith(scenario: Scenario, params: PlainRecord): Cell | undefined {
  return new Mistakes().attempt(() => cellWith(scenario, params));
}

/** What the scenario's writer put under these keys for a cell. Presets and defaults are not among it. */
export function writtenAt({ origin }: Scenario, cell: Cell, keys: readonly string[]): LocatedNode | undefined {
  return keys.reduce<LocatedNode | undefined>(
    (node, key) => (isList(node) ? itemsOf(node)[Number(key)] : entriesOf(node).get(key)),
    draftOf(origin, cell, []),
  );
}

/** What a path comes to in a cell: undefined for a field without a value. A path that leads nowhere is refused. */
export function valueAt(scenario: Scenario, cell: Cell, path: string): Plain | undefined {
  if (isVariantPath(path)) return own(cell.params, VARIANT);
  const key = findKey(path, HEADING);
  if (key !== undefined) return scenario[key as keyof typeof HEADING];
  const { origin } = scenario;
  const draft = draftOf(origin, cell, []);
  return wholeAt(draft, locate(path, { file: scenario.file }, draft, origin.parts.schema).keys, origin.parts);
}

/** Checks a path with a list or range of values, as `sweep` would. A path that is swept keeps its axis's spelling. */
export function axisOver(
  scenario: Scenario,
  path: string,
  values: Plain,
  place: Place = { file: scenario.file },
): Axis {
  const { origin } = scenario;
  const value = locatedAt(values, place);
  if (isVariantPath(path)) {
    return {
      path: VARIANT,
      label: "Variant",
      values: itemsOf(value).map((item) => variantNamed(origin.grid.variants, item).name),
    };
  }
  const { axis, target } = readSweep(
    { path, value, place },
    draftOf(origin, scenario.cells[scenario.featured], []),
    origin.parts,
  );
  const swept = origin.grid.sweeps.find((sweep) => isSamePath(sweep.target, target));
  return swept ? { ...axis, path: swept.axis.path } : axis;
}

function draftOf({ grid, parts, file }: Origin, { params }: Cell, changes: readonly Edit[]): LocatedNode {
  const named = changes.findLast(({ path }) => isVariantPath(path))?.value;
  const variant = named ?? (grid.variants.length > 0 ? locatedAt(params[VARIANT], { file }) : undefined);
  let draft = applyEdits(grid.base, variant ? variantNamed(grid.variants, variant).edits : [], parts);
  const edits = changes.filter(({ path }) => !isVariantPath(path));
  for (const {
    axis,
    edits: [{ place }],
  } of grid.sweeps) {
    draft = applyEdits(draft, [{ path: axis.path, value: locatedAt(params[axis.path], place), place }], parts);
  }
  return applyEdits(draft, [...grid.last, ...edits], parts);
}
