import { expect, it } from "vitest";
import { cellResultOf } from "../../src/analysis/measure/measurement.ts";
import { sharedTallies } from "../../src/stats/tally.ts";

const ones = (count, trials = 100) => ({ trials, copies: 1, values: [1], counts: [count] });

it("equal tallies become one object, and no others do", () => {
  const given = () => ({ a: ones(7), b: ones(8), c: ones(7, 200), d: { ...ones(7), ceiling: 5 }, e: ones(7) });
  const [first, second] = [sharedTallies(given()), sharedTallies(given())];
  expect(first).toEqual(given());
  expect(new Set([...Object.values(first), ...Object.values(second)]).size).toBe(4);
});

it("cells of a large sweep share figures, which are those of a small one", () => {
  const kinds = new Map([
    ["won", "chance"],
    ["lost", "chance"],
    ["roundsToDown", "time"],
  ]);
  const cell = (method, among) => {
    const tallies = sharedTallies({ won: ones(1, 1), lost: ones(1, 1), roundsToDown: ones(1, 1) });
    return cellResultOf({}, { method, trials: 1, ranges: [], tallies }, kinds, among).metrics;
  };
  for (const method of ["sample", "exact"]) expect(cell(method, 10_000)).toEqual(cell(method, 1));
  expect(cell("sample", 10_000).won).toBe(cell("sample", 10_000).lost);
});
