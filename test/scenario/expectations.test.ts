import { expect, test } from "vitest";
import { DUEL, faultIn, game, read } from "./support.ts";

const rulesets = [{ ...game, metrics: { anyDown: {}, "diedOf.storm": {} } }];
const START = `${DUEL}variants: { As Written: {} }
sweep: { stages.0.maxRounds: 1..3, environment.water: [calm, [deep, fast]], environment.temperature: [95F] }
expect:
  - `;
const first = (entry, set = []) => read(START + entry, { rulesets, set }).expectations[0];

test("bounds and trends", () => {
  expect(first("{ metric: win.heroes, between: [40%, 3/5] }")).toEqual({
    metric: "win.heroes",
    claim: { type: "bounds", atLeast: 0.4, atMost: 0.6 },
    where: {},
    place: { file: "s.yaml", line: 7, column: 5 },
  });
  const { expectations } = read(
    `${START}{ metric: draw, at most: 0.1, increasingAlong: stages.fight-0.fight.maxRounds }`,
  );
  expect(expectations.map(({ claim }) => claim)).toEqual([
    { type: "bounds", atMost: 0.1 },
    { type: "increasingAlong", path: "stages.0.maxRounds" },
  ]);
});

test.each([
  ["Win.Heroes", "win.heroes"],
  ["The Ford / ANYDOWN.Mr. Li", "the-ford/anyDown.mr-li"],
  ["diedof.storm.Kanuki", "diedOf.storm.kanuki"],
  ["someThing.else", "someThing.else"],
])("the metric %s is %s", (typed, metric) => {
  expect(first(`{ metric: ${typed}, atMost: 1 }`).metric).toBe(metric);
});

test.each([
  ["variant: as-written", { variant: ["As Written"] }],
  ["stages.fight-0.maxRounds: 1..2", { "stages.0.maxRounds": [1, 2] }],
  ["environment.temperature: 35C", { "environment.temperature": ["95F"] }],
  ["environment.water: [Deep, Fast]", { "environment.water": [["deep", "fast"]] }],
  ["environment.water: [[calm], [deep, fast]]", { "environment.water": ["calm", ["deep", "fast"]] }],
])("where %s is spelled as the axes are", (where, spelled) => {
  expect(first(`{ metric: draw, atMost: 1, where: { ${where} } }`).where).toEqual(spelled);
});

test("pinning an axis does not make an expectation bad input", () => {
  const entry = "{ metric: draw, atMost: 1, where: { stages.0.maxRounds: 1 } }";
  expect(first(entry, ["stages.0.maxRounds=3"]).where).toEqual({ "stages.0.maxRounds": [1] });
});

test.each([
  ["{ atMost: 1 }", /needs a metric/],
  ["{ metric: draw }", /claims nothing/],
  ["{ metric: draw, atMots: 1 }", /Did you mean "atMost"\?/],
  ["{ metric: draw, atMost: few }", /takes a number/],
  ["{ metric: draw, between: [0.6, 0.4] }", /Swap them/],
  ["{ metric: draw, between: 0.5 }", /two numbers/],
  ["{ metric: draw, increasingAlong: environment.storm }", /not swept/],
  ["{ metric: draw, atMost: 1, where: { rules.soak: 1 } }", /not swept/],
  ["{ metric: draw, atMost: 1, where: { environment.water: clam } }", /Did you mean "calm"\?/],
])("%s is refused", (entry, message) => {
  expect(faultIn(START + entry)).toMatch(message);
});
