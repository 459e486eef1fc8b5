import fc from "fast-check";
import { expect, test } from "vitest";
import { changesBetween } from "../../../src/analysis/compare/what-changed.ts";
import { changeText } from "../../../src/report/analyses/change-words.ts";
import { changeScenario } from "../../../src/scenario/change-scenario.ts";
import { scenarioOf } from "../../support/play.ts";

const SHEET = { hea: 100, def: 3, sta: 3, str: 3 };
const DUEL = { characters: { Aiko: SHEET, Goro: SHEET } };
const between = (before, after) => changesBetween(scenarioOf(before), scenarioOf(after));
const aiko = (more) => ({ characters: { Aiko: { ...SHEET, ...more }, Goro: SHEET } });

test.each([
  [{ rules: { attackTie: "attacker" } }, ["Attack tie: defender → attacker"]],
  [{ rules: { attackTie: "Defender" }, name: "Another title", seed: 9 }, []],
  [{ weapons: { katana: { atp: 7 } } }, ["Katana, ATP: 20 → 7"]],
  [aiko({ hea: 120 }), ["Aiko, Health: 100 → 120"]],
  [aiko({ techniques: ["hook-kick"] }), ["Aiko, Techniques: added Hook kick"]],
  [{ characters: { ...DUEL.characters, Mina: SHEET } }, ["Mina: added"]],
  [{ characters: { Aiko: SHEET, Taro: { ...SHEET, count: 2 } } }, ["Taro, Name: Goro → Taro", "Taro, Count: 1 → 2"]],
  [{ characters: { Goro: SHEET, Aiko: SHEET } }, ["Characters: Aiko + Goro → Goro + Aiko"]],
  [{ environment: { dark: true } }, ["Darkness: no → yes"]],
  [{ given: "win.aiko" }, ["Given: none → win.aiko"]],
  [{ metrics: { long: "rounds > 9" } }, ["Metrics, long: none → rounds > 9"]],
])("%j is told as %j", (edit, texts) => {
  expect(between(DUEL, { ...DUEL, ...edit }).map(changeText)).toEqual(texts);
});

test("a change to a game file is told once, and not again for each sheet that follows it", () => {
  const game = (hp, need, title) => ({
    ruleset: {
      game: "g",
      title,
      settings: { need },
      attributes: { hp: 5 },
      down: "hp <= 0",
      presets: { orc: { hp } },
      actions: { hit: { outcomes: { hit: { when: "1d6 >= need", lose: { "target.hp": 1 } } } } },
    },
    characters: { a: { preset: "orc" }, b: { preset: "orc" } },
  });
  expect(between(game(7, 4, "Old"), game(9, 3, "New"))).toMatchObject([
    { path: "ruleset.settings.need", from: 4, to: 3 },
    { path: "ruleset.presets.orc.hp", from: 7, to: 9 },
  ]);
});

test("the changes, given to --set, turn the first version into the second", () => {
  const version = fc.record({
    rules: fc.record({
      attackTie: fc.constantFrom("attacker", "defender"),
      knockoutAt: fc.integer({ min: 5, max: 7 }),
    }),
    characters: fc.record({ a: fc.record({ def: fc.nat(2), count: fc.constantFrom(1, 2) }), b: fc.constant({}) }),
    stages: fc.tuple(fc.record({ fight: fc.record({ maxRounds: fc.constantFrom(10, 20) }) })),
    environment: fc.record({ dark: fc.boolean() }),
  });
  const property = fc.property(version, version, (first, second) => {
    const [before, after] = [first, second].map((document) => scenarioOf(JSON.parse(JSON.stringify(document))));
    const changes = changesBetween(before, after).map(({ path, to }) => ({ path, value: to }));
    expect(changeScenario(before, changes).cells[0].setup).toEqual(after.cells[0].setup);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});
