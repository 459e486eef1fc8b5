import { sum } from "simple-statistics";
import { describe, expect, test } from "vitest";
import { run } from "../../src/analysis/run.ts";
import { game } from "../game-file/support.ts";
import { figuresOf, scenarioOf } from "../support/play.ts";

const BRIDGE = {
  characters: {
    Aiko: { side: "party", hea: 150, def: 8, sta: 7, str: 6, weapon: "katana" },
    Mina: { side: "party", hea: 60, def: 3, sta: 5, str: 3 },
    Ronin: { side: "foes", hea: 130, def: 6, sta: 6, str: 6, weapon: "katana" },
    Thug: { side: "foes", preset: "street-thug" },
  },
  stages: ["fight", { swim: { who: "party", dives: 2 } }],
  trials: 2500,
};
const bridge = run(scenarioOf(BRIDGE));

describe("the account", () => {
  test("has each character's falls add up to its chances", async () => {
    const { account, cells } = await bridge;
    for (const who of ["aiko", "mina", "ronin"]) {
      const falls = account.falls.filter((fall) => fall.who === who);
      expect(sum(falls.map(({ dead }) => dead))).toBeCloseTo(cells[0].metrics[`dead.${who}`].estimate, 8);
      expect(sum(falls.map(({ down }) => down))).toBeCloseTo(cells[0].metrics[`everDown.${who}`].estimate, 8);
    }
    expect(account.falls).toContainEqual(expect.objectContaining({ who: "aiko", stage: "swim-1", cause: "drowning" }));
  });

  test("names the hand and counts the uses of a fight with no dice", async () => {
    const actions = { jab: { lose: { "target.hp": 1 } }, slam: { limit: 1, lose: { "target.hp": 4 } } };
    const characters = { a: { actions: ["slam", "jab"] }, b: { hp: 7, actions: "jab" } };
    const { account } = await run(scenarioOf({ ruleset: game({ actions }), characters, trials: 10 }));
    expect(account.falls).toMatchObject([{ who: "b", stage: "fight-0", by: "a", cause: "jab", down: 1, dead: 0 }]);
    expect(account.uses).toEqual([
      { who: "a", what: "slam", perTrial: 1, damage: 4 },
      { who: "a", what: "jab", perTrial: 3, damage: 3 },
      { who: "b", what: "jab", perTrial: 3, damage: 3 },
    ]);
  });
});

test("each style agrees with a run under its params", async () => {
  const { styles } = await bridge;
  expect(styles.length).toBeGreaterThan(1);
  for (const { params, metrics } of styles) {
    const apart = await figuresOf({ ...BRIDGE, set: params });
    expect(metrics["dead.mina"].estimate).toBe(apart["dead.mina"].estimate);
  }
});

describe("what never happened", () => {
  const hit = { lose: { "target.hp": 1 } };
  const duel = (rules, a = {}) => ({ ruleset: game(rules), characters: { a, b: { actions: "none" } } });
  const fighter = { hea: 60, def: 2, sta: 5, str: 5 };

  test.each([
    [
      { characters: { Archer: { ...fighter, sta: 2, weapon: "bow" }, b: fighter } },
      "characters.archer.weapon",
      /a shot costs 3 STA, and it has 2/,
    ],
    [{ characters: { a: fighter, b: fighter }, rules: { drowningDamage: 3 } }, "rules.drowningDamage", /nothing/],
    [
      { characters: { a: fighter, b: fighter }, environment: { water: "fast" } },
      "environment.water",
      /changes nothing/,
    ],
    [
      duel({ actions: { hit, heal: { target: "self", gain: { hp: 1 } } } }, { actions: ["hit", "heal"] }),
      "characters.a.actions",
      /never uses .*hit comes before it/i,
    ],
    [duel({ actions: { nuke: { takes: 2, ...hit }, hit } }), "ruleset.actions.nuke", /takes 2 actions/],
    [
      duel({ actions: { hit: { outcomes: { hit: { when: "hp > 0", ...hit }, crit: { when: "hp > 5", ...hit } } } } }),
      "ruleset.actions.hit.outcomes.crit",
      /crit/,
    ],
    [
      duel({
        attributes: { power: 1 },
        conditions: { angry: { lasts: 0, modifiers: { power: 9 } } },
        actions: {
          rage: { target: "self", takes: 0, limit: 1, inflict: "angry" },
          hit: { lose: { "target.hp": "power" } },
        },
      }),
      "ruleset.conditions.angry",
      /changes nothing/,
    ],
  ])("is named (%#)", async (document, path, text) => {
    const { unused } = await run(scenarioOf(document), { trials: 100 });
    expect(unused).toContainEqual(expect.objectContaining({ path, text: expect.stringMatching(text) }));
  });

  test("is not an action that is used as a step of another", async () => {
    const abilities = { claw: { use: "hit" }, flurry: ["claw", "claw"] };
    const document = duel({ actions: { hit: { template: true, ...hit } } }, { abilities, actions: ["flurry", "claw"] });
    expect((await run(scenarioOf(document), { trials: 100 })).unused).toEqual([]);
  });

  test("is not what another cell of the sweep uses", async () => {
    const characters = { a: { ...fighter, sta: 2, weapon: "bow" }, b: fighter };
    const { unused } = await run(scenarioOf({ characters, sweep: { "characters.a.sta": [2, 6] } }), { trials: 100 });
    expect(unused).toEqual([]);
  });
});
