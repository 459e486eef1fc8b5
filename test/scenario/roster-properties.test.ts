import fc from "fast-check";
import { writeXlsx } from "hucre";
import { expect, test } from "vitest";
import { isInputError } from "../../src/common/input-error.ts";
import { BUILT_IN_RULESETS } from "../../src/rulesets/index.ts";
import { parseRoster, unpackRoster } from "../../src/scenario/roster/roster.ts";

const KEYS = ["name", "side", "hea", "def", "sta"];
const NAMES = ["Ann", "Bo", "Boss", "Max", "Ki", "Dai", "Ōmi"];
const figure = fc.constantFrom(1, 2, 3, 4, 50, 100);
const order = (items) => fc.shuffledSubarray(items, { minLength: items.length });

const tables = fc.shuffledSubarray(NAMES, { minLength: 1 }).chain((names) =>
  fc.record({
    characters: fc.tuple(
      ...names.map((name) =>
        fc.record(
          { name: fc.constant(name), side: fc.constantFrom("party", "foes"), hea: figure, def: figure, sta: figure },
          { noNullPrototype: true },
        ),
      ),
    ),
    keys: order(KEYS),
    above: fc.constantFrom([], [[]], [["Our table"], []]),
    left: fc.nat(2),
    gap: fc.nat(names.length),
  }),
);

function rowsOf({ characters, keys, above, left, gap }) {
  const body = characters.map((character) => keys.map((key) => character[key])).toSpliced(gap, 0, []);
  return [...above, keys, ...body].map((row) => [...Array(left).fill(""), ...row]);
}

const charactersIn = (source) => parseRoster(source, { file: "r", ruleset: BUILT_IN_RULESETS[0] }).characters;

test("a table that is shuffled and padded gives the same characters", () => {
  const property = fc.property(tables, fc.constantFrom(",", ";", "\t", " , "), (table, delimiter) => {
    const lines = rowsOf(table).map((row) => row.join(delimiter));
    expect(charactersIn(lines.join("\r\n"))).toEqual(table.characters);
  });
  fc.assert(property, { seed: 20, numRuns: 300 });
});

test("a table that has lost a cell gives the same characters or a refusal", () => {
  const property = fc.property(tables, fc.nat(KEYS.length - 1), (table, at) => {
    const rows = rowsOf({ ...table, gap: 0 });
    rows.at(-1).splice(table.left + at, 1);
    expect(() => charactersIn(rows.join("\n"))).toThrow(expect.toSatisfy(isInputError));
  });
  fc.assert(property, { seed: 21, numRuns: 200 });
});

test("a workbook whose equal cells are merged gives the same characters", async () => {
  const property = fc.asyncProperty(tables, async (table) => {
    const rows = rowsOf(table);
    const merges = [];
    for (let column = table.left; column < table.left + KEYS.length; column++)
      for (let row = table.above.length + 1; row < rows.length - 1; row++) {
        if (!rows[row][column] || rows[row][column] !== rows[row + 1][column]) continue;
        merges.push({ startRow: row, endRow: row + 1, startCol: column, endCol: column });
        rows[++row][column] = null;
      }
    const bytes = await writeXlsx({ sheets: [{ name: "Cast", rows, merges }] });
    expect(charactersIn(await unpackRoster(bytes, "r"))).toEqual(table.characters);
  });
  await fc.assert(property, { seed: 22, numRuns: 40 });
});
