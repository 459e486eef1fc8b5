import { describe, expect, test } from "vitest";
import { DUEL, faultIn, read } from "./support.ts";

const axisOf = (line) => read(`${DUEL}sweep:\n  ${line}`).axes[0];
const JOURNEY = `${DUEL}stages: [swim: { name: Ford, who: heroes, environment: { water: deep } }, fight]\n`;

test("every combination is a cell, and the last path varies fastest", () => {
  const { axes, cells, featured } = read(`${DUEL}environment: { storm: heavy }
variants:
  weak: { characters.kanuki.hea: 50 }
  as written: {}
sweep:
  Environment . Storm: [Light, HEAVY]
  characters.thug.count: 0..2`);
  expect(axes).toEqual([
    { path: "variant", label: "Variant", values: ["weak", "as written"] },
    { path: "environment.storm", label: "Storm", values: ["light", "heavy"] },
    { path: "characters.thug.count", label: "Street Thug count", values: [0, 1, 2], numbers: [0, 1, 2] },
  ]);
  expect(cells).toHaveLength(12);
  expect(cells[5].params).toEqual({ variant: "weak", "environment.storm": "heavy", "characters.thug.count": 2 });
  const { characters, stages } = cells[5].setup;
  expect([characters[0].sheet.hea, stages[0].environment.storm, characters[1].count]).toEqual([50, "heavy", 2]);
  expect(cells[featured].params).toEqual({
    variant: "as written",
    "environment.storm": "heavy",
    "characters.thug.count": 1,
  });
});

test("the featured cell is the nearest on a number line", () => {
  expect(read(`${DUEL}sweep: { characters.kanuki.hea: 100..200 by 25 }`).featured).toBe(2);
  expect(read(`${DUEL}sweep: { rules.heatAt: [20C, 30C, 40C] }`).featured).toBe(1);
  expect(read(`${DUEL}sweep: { characters.thug: [soldier, street-thug] }`).featured).toBe(1);
});

test.each([
  ["characters.thug.hea: 0..100 by 40", [0, 40, 80]],
  ["characters.thug.hea: 1,000 to 1,001", [1000, 1001]],
  ["characters.thug.hea: 3..1", [3, 2, 1]],
  ["characters.thug.hea: [1..2, 1D6, 10 .. 20 by 10]", [1, 2, "1d6", 10, 20]],
  ["rules.soak: 0..0.4 by 0.1", [0, 0.1, 0.2, 0.3, 0.4]],
  ["stages.0.retreat.thugs: 0%..100% by 50%", [0, 0.5, 1]],
  ["environment.temperature: 70F..90F by 10", ["70F", "80F", "90F"]],
  ["environment.temperature: −0.3..0 °C by 0.1C", ["-0.3C", "-0.2C", "-0.1C", "0C"]],
  ["environment.water: [Calm, [deep, FAST]]", ["calm", ["deep", "fast"]]],
  ["characters.thug.weapon: [none, Katana]", ["none", "katana"]],
  ["environment: { storm: light }", ["light"]],
])("%s", (line, values) => {
  expect(axisOf(line).values).toEqual(values);
});

test("axes are labelled in words, with units", () => {
  expect(axisOf("characters.Kanuki.awa: 1..2").label).toBe("Kanuki's Awareness");
  expect(axisOf("characters.thug.HP: 1..2").path).toBe("characters.thug.hea");
  expect(axisOf("techniques.arm-bar.ki: 1..2").label).toBe("Arm bar's Ki");
  expect(axisOf("rules.heatAt: [95F, 100C]")).toMatchObject({ label: "Heat at", unit: "°F", numbers: [95, 212] });
  expect(read(`${JOURNEY}sweep: { stages.ford.yards: [5] }`).axes[0]).toMatchObject({
    path: "stages.ford.yards",
    label: "Yards (Ford)",
    unit: "yards",
  });
});

test("a preset can be swept under a character's own figures", () => {
  const { cells } = read("characters: { a: { ki: 1 } }\nsweep: { characters.a.preset: [soldier, street-thug] }");
  expect(cells.map(({ setup }) => setup.characters[0].sheet)).toMatchObject([
    { hea: 118, ki: 1 },
    { hea: 107, ki: 1 },
  ]);
});

test("cells share what they have in common", () => {
  const [a, b, c] = read(`${DUEL}sweep: { rules.soak: 0..1, characters.thug.count: 1..2 }`).cells.map(
    ({ setup }) => setup,
  );
  expect(a.rules).toBe(b.rules);
  for (const other of [b, c]) {
    expect(other.catalogs).toBe(a.catalogs);
    expect(other.characters[0].sheet).toBe(a.characters[0].sheet);
    expect(other.characters[1].sheet).toBe(a.characters[1].sheet);
    expect(other.stages[0].options).toBe(a.stages[0].options);
    expect(other.stages[0].environment).toBe(a.stages[0].environment);
  }
});

test("a sweep follows its path in each variant's own stages", () => {
  const { cells } = read(`${JOURNEY}variants:
  first: {}
  last: { stages: [fight, swim: { name: ford, who: thugs }] }
sweep: { stages.ford.yards: [7] }`);
  expect(cells.map(({ setup }) => setup.stages.map(({ options }) => options.yards))).toEqual([
    [7, undefined],
    [undefined, 7],
  ]);
});

describe("a value that is never played", () => {
  test("a path that a stage masks", () => {
    expect(read(`${JOURNEY}sweep: { environment.water: [calm, fast] }`).warnings).toEqual([
      expect.stringMatching(/^s\.yaml:5:10: .*environment\.water.*"Ford"/),
    ]);
    expect(read(JOURNEY, { set: ["environment={water: calm}"] }).warnings).toHaveLength(1);
    expect(read(JOURNEY, { set: ["environment.storm=heavy"] }).warnings).toEqual([]);
  });

  test("a variant that a sweep overrules", () => {
    const fault = faultIn(`${DUEL}variants: { a: { rules.soak: 5 } }\nsweep: { rules.soak: 1..2 }`);
    expect(fault).toMatch(/^s\.yaml:4:18: rules\.soak is also swept/);
  });

  test("a sweep that a change replaces", () => {
    const fault = faultIn(`${DUEL}sweep: { stages.0.maxRounds: 1..2 }`, { set: ["stages=[fight]"] });
    expect(fault).toMatch(/^--set: .*stages\.0\.maxRounds would have no effect/);
  });
});

test.each([
  ["sweep: { characters.thug.count: [1, 0..2] }", /has 1 twice/],
  ["sweep: { environment.temperature: [95F, 35C] }", /has 35C twice/],
  ["sweep: { environment.water: [calm, [calm]] }", /twice/],
  ["sweep: { stages.0.ambush: [heroes], stages.fight-0.fight.ambush: [thugs] }", /swept twice/],
  ["sweep: { characters.thug.count: [] }", /no values/],
  ["sweep: { characters.thug.count: 1..3 by 0 }", /step must be/],
  ["sweep: { characters.thug.count: 1..3 by 0.5 }", /whole number/],
  ["sweep: { characters.thug.hea: 1d4..1d8 }", /ends of a range are numbers/],
  ["sweep: { rules.soak: 0.1..0.5 }", /passes its end/],
  ["sweep: { rules.heatAt: 10C..90F }", /same unit/],
  ["sweep:\n  characters.thug.count: 1, 2", /in brackets/],
  ["sweep: { trials: [1, 2] }", /cannot differ between cells/],
  ["sweep: { storm: [heavy] }", /Did you mean "environment\.storm"\?/],
  ["variants: { a: { seed: 2 } }", /cannot differ between cells/],
  ["variants: { A b: {}, a-b: {} }", /same id/],
  ["sweep:\n  stages.0.ambush: [heroes,\n    ghosts]", /^s\.yaml:6:5: .*\(in the cell stages\.0\.ambush = ghosts\)$/],
  ["variants: { alone: { characters.thug: null } }\nsweep: { characters.thug.hea: [1] }", /"thug" is not among/],
  ["stages: [fight: { ambush: x }]\nsweep: { rules.soak: 1..2 }", /Use heroes or thugs\.$/],
])("%j is refused", (rest, message) => {
  expect(faultIn(DUEL + rest)).toMatch(message);
});

test("what the ruleset finds is placed, with the cell that has it", () => {
  const sweep = (yards) => `${JOURNEY}sweep:\n  stages.ford.yards: [${yards}]`;
  expect(faultIn(sweep("5, 2000"))).toBe(
    "s.yaml:6:26: stages.0.swim.yards: Nobody swims so far. (in the cell stages.ford.yards = 2000)",
  );
  expect(read(sweep("5, 200")).warnings).toEqual([
    "s.yaml:6:26: stages.0.swim.yards: That is a long way. (in the cell stages.ford.yards = 200)",
  ]);
});
