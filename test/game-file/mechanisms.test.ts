import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { replay } from "../../src/analysis/replay.ts";
import BUNDLED from "../../src/scenario/bundled-games.json";
import { figuresOf, scenarioOf } from "../support/play.ts";
import { expectOdds, expectPlay } from "../support/scripted.ts";
import { chainValue, fightOf, game, totalsOf } from "./support.ts";

const rules = (text) => game(parse(text));
const IDLE = { actions: "none" };

/** With no dice, sampling, the solver and a replay must all give these very values. */
async function expectAlways(document, values) {
  await expectOdds(document, values);
  await expectPlay(document, [], values);
  const sampled = await figuresOf(document, { trials: 3 });
  for (const [id, value] of Object.entries(values)) expect(sampled[id].estimate, id).toBe(value);
}

describe("triggers", () => {
  test("change an amount that is about to be lost, by a word in a list", () => {
    const ruleset = rules(`
      words: { element: [fire, cold, steel] }
      attributes: { deals: { oneOf: element, default: steel }, resists: { listOf: element } }
      arguments: { type: { oneOf: element } }
      actions:
        wound: { template: true, lose: { target.hp: 5 } }
        hit: { use: wound, type: deals }
        resist: { on: { losing: hp }, forced: true, when: cause.type in resists, set: { amount: amount / 2 } }`);
    const characters = { a: { deals: "fire", resists: ["fire"] }, b: { resists: ["fire", "cold"] } };
    return expectAlways(fightOf(ruleset, characters), { "hp.a": 5, "hp.b": 8 });
  });

  test("let the fallen burst, and so end in a draw", () => {
    const ruleset = rules(`
      actions:
        hit: { lose: { target.hp: 10 } }
        burst: { on: down, forced: true, target: enemies, lose: { target.hp: 3 } }`);
    return Promise.all([
      expectAlways(fightOf(ruleset, { a: {}, b: {} }), { "hp.a": 7, "win.a": 1 }),
      expectAlways(fightOf(ruleset, { a: { hp: 3 }, b: {} }), { draw: 1 }),
    ]);
  });

  test("let a troll that is down but not out get up again", () => {
    const ruleset = rules(`
      attributes: { hp: { default: 10, min: 0, max: start.hp }, regen: 0 }
      out: regen = 0
      actions:
        hit: { lose: { target.hp: 10 } }
        regenerate: { on: startOfTurn, forced: true, gain: { hp: regen } }`);
    return expectAlways(fightOf(ruleset, { hero: { hp: 100 }, troll: { regen: 10 } }, 20), {
      "win.troll": 1,
      rounds: 10,
    });
  });

  test("answer what happens to an ally", () => {
    const ruleset = rules(`
      actions:
        hit: { lose: { target.hp: 1 } }
        avenge: { on: { lost: hp }, of: allies, target: enemy, lose: { target.hp: 4 } }`);
    const characters = {
      foe: { actions: "hit" },
      ward: { side: "us", hp: 5, ...IDLE },
      guard: { side: "us", actions: "avenge" },
    };
    return expectAlways(fightOf(ruleset, characters, 2), { "hp.foe": 2, "hp.ward": 3 });
  });

  describe("that are a choice", () => {
    // One parry against two blows of 1d4, with 4 HP.
    const duel = (actions, more = {}) => ({
      ...fightOf(
        rules(`
          attributes: { hp: 4, breath: 1 }
          actions:
            hit: { lose: { target.hp: 1d4 } }
            parry: { on: { losing: hp }, cost: { breath: 1 }, set: { amount: 0 } }`),
        { a: { actions: "hit" }, b: { actions } },
        2,
      ),
      ...more,
    });

    test("are taken whenever they can be, or as a tactic says", async () => {
      await expectOdds(duel(["parry"]), { "win.a": 1 / 4 });
      // Only a 4 and then another 4 get through.
      await expectOdds(duel([{ use: "parry", when: "amount >= hp" }]), { "win.a": 1 / 16 });
    });

    test("are decided by perfect play", () =>
      expectOdds(duel(["parry"], { play: { b: "perfect" } }), { "win.a": 1 / 16 }));

    test("are told in a replay", async () => {
      const { lines } = await replay(scenarioOf(duel(["parry"])), { dice: [3, 2] });
      expect(lines.map(({ text }) => text).join(" ")).toMatch(/b uses parry/);
    });
  });
});

describe("conditions", () => {
  test("end on a save as the bearer's turn ends, so it loses that turn", () => {
    const ruleset = rules(`
      conditions: { held: { skipsTurn: true, endOfTurn: { outcomes: { saves: { when: 1d4 = 4, cure: held } } } } }
      actions: { hold: { limit: 1, inflict: target.held }, hit: { lose: { target.hp: 1 } } }`);
    return expectOdds(fightOf(ruleset, { a: { actions: "hold" }, b: { actions: "hit" } }, 2), { "hp.a": 10 - 1 / 4 });
  });

  test("last until the bearer's next turn starts", () => {
    const ruleset = rules(`
      attributes: { hp: 50, power: 1 }
      conditions: { reckless: { until: startOfTurn, modifiers: { power: 10 } } }
      actions:
        rage: { target: self, takes: 0, limit: 1, inflict: reckless }
        hit: { lose: { target.hp: power } }`);
    return expectAlways(fightOf(ruleset, { a: {}, b: IDLE }, 3), { "hp.b": 50 - 11 - 1 - 1 });
  });

  test("last until the end of the source's next turn", () => {
    const ruleset = rules(`
      attributes: { hp: 50 }
      conditions: { stunned: { until: source.endOfNextTurn, skipsTurn: true } }
      actions:
        stun: { limit: 1, inflict: target.stunned }
        hit: { lose: { target.hp: "if(target.stunned, 10, 1)" } }`);
    return expectAlways(fightOf(ruleset, { monk: {}, b: { actions: "hit" } }, 3), { "hp.b": 39, "hp.monk": 48 });
  });

  test("end when their source falls", () => {
    const ruleset = rules(`
      conditions: { held: { skipsTurn: true, endsWhen: source.down } }
      actions: { grab: { limit: 1, inflict: target.held }, hit: { lose: { target.hp: 1 } } }`);
    const characters = {
      crab: { side: "foes", hp: 1, actions: "grab", target: "first" },
      rock: { side: "foes", ...IDLE },
      ann: { side: "us", actions: "hit" },
      bo: { side: "us", actions: "hit" },
    };
    // Ann loses her first turn. Bo fells the crab, and both hit the rock in the second round.
    return expectAlways(fightOf(ruleset, characters, 2), { "hp.rock": 8 });
  });

  test.each([
    ["a set under a modifier is not baked in", "set: { target.str: target.str - 1 }", { "str.a": 9 }],
    ["HP follows a lower maximum", "lose: { target.maxHp: 15 }", { "hp.a": 5 }],
  ])("%s", (_, change, values) => {
    const ruleset = rules(`
      attributes: { hp: { default: 20, min: 0, max: maxHp }, maxHp: 20, str: 10 }
      conditions: { enlarged: { lasts: 1, modifiers: { str: 4 } } }
      actions:
        enlarge: { target: self, limit: 1, inflict: enlarged }
        drain: { limit: 1, ${change} }`);
    return expectAlways(fightOf(ruleset, { a: { actions: "enlarge" }, b: { actions: "drain" } }, 3), values);
  });
});

test("a sheet's abilities give arguments to one action, and a list of them is a multiattack", () => {
  const ruleset = rules(`
    arguments: { damage: { dice: 0 } }
    actions: { strike: { template: true, lose: { target.hp: damage } } }`);
  const abilities = { bite: { use: "strike", damage: 1 }, claw: { use: "strike", damage: 5 } };
  const troll = { abilities: { ...abilities, all: ["bite", "claw", "claw"] }, actions: "all" };
  return expectAlways(fightOf(ruleset, { troll, b: { hp: 50 } }), { "hp.b": 39 });
});

test("a flag can change in play", () => {
  const ruleset = rules(`
    attributes: { raging: false }
    actions:
      rage: { target: self, when: not raging, set: { raging: true } }
      hit: { lose: { target.hp: "if(raging, 3, 1)" } }`);
  return expectAlways(fightOf(ruleset, { a: {}, b: IDLE }, 3), { "hp.b": 4, "raging.a": 1 });
});

test("a side with no enemy wins or loses by its counters", () => {
  const characters = {
    ann: { side: "party", skill: 2, actions: "attempt" },
    bo: { side: "party", skill: 2, actions: "attempt" },
  };
  // Each attempt is even, so six successes come before three failures if at most two of eight fail.
  return expectOdds({ ruleset: "skill-challenge", characters }, { "win.party": (1 + 8 + 28) / 256 });
});

test("a counter of the table is shared by all sides", () => {
  const ruleset = rules(`
    counters: { fury: { of: table } }
    actions: { hit: { gain: { fury: 1 }, lose: { target.hp: fury } } }`);
  return expectAlways(fightOf(ruleset, { a: {}, b: {} }, 2), { "hp.b": 10 - 0 - 2, "hp.a": 10 - 1 - 3, fury: 4 });
});

test("a place in the order can be changed", () => {
  const ruleset = rules(`
    attributes: { hp: 3, speed: 0 }
    initiative: speed
    actions:
      hit: { lose: { target.hp: 1 } }
      trip: { limit: 1, takes: 0, set: { place: 1 }, target: self }`);
  const characters = { a: { speed: 1, actions: "hit" }, b: { actions: ["trip", "hit"] } };
  // A strikes first in round 1, and B in the other two.
  return expectAlways(fightOf(ruleset, characters, 5), { "win.b": 1, "hp.b": 1 });
});

test("a question about a group counts the others on the side", () => {
  const ruleset = rules(`
    attributes: { hp: 50, brave: false }
    actions: { hit: { lose: { target.hp: "1 + 10 * count(allies, brave) + 100 * any(enemies, brave)" } } }`);
  const characters = { a: { side: "us", brave: true }, b: { side: "us", brave: true, count: 2, ...IDLE }, c: IDLE };
  return expectAlways(fightOf(ruleset, characters), { "hp.c": 29 });
});

test("one die of a pool can be asked for", () => {
  const ruleset = rules(`
    actions: { hit: { rolls: { pool: 3d6 }, lose: { target.hp: "nth(pool, 1) - nth(pool, 2)" } } }`);
  // The highest of 3d6 averages 119/24, and the middle one 7/2.
  return expectOdds(fightOf(ruleset, { a: {}, b: IDLE }), { "hp.b": 10 - (119 / 24 - 7 / 2) });
});

test("a volley of some hundreds plays", async () => {
  const ruleset = rules("actions: { fire: { times: 300, lose: { target.hp: 1d6cs>=4 } } }");
  const figures = await figuresOf(fightOf(ruleset, { a: {}, b: { hp: 500, ...IDLE } }), { trials: 400 });
  expect(figures["hp.b"].estimate).toBeCloseTo(350, -0.5);
});

test("a hero who starts at 0 HP makes its death saves", () =>
  expectOdds(
    { ruleset: "d20-fantasy", characters: { ann: { preset: "fighter", hp: 0 } }, stages: ["aftermath"] },
    { "dead.ann": 0.404875, "standing.ann": 0.181375 },
  ));

test("the bundled duel with a parry agrees with a Markov chain", async () => {
  const wants = [(blow, hp) => blow >= 6 || blow >= hp, () => true];
  const winOf = (first) =>
    chainValue({ hp: [12, 12], breath: [2, 2], turn: first }, ({ hp, breath, turn }) => {
      if (hp.some((left) => left <= 0)) return hp[0] > 0 ? 1 : 0;
      const hit = 1 - turn;
      return totalsOf(1, 8).map(([blow, chance]) => {
        const parries = breath[hit] > 0 && wants[hit](blow, hp[hit]);
        const after = parries
          ? { hp, breath: breath.with(hit, breath[hit] - 1) }
          : { hp: hp.with(hit, hp[hit] - blow), breath };
        return [chance, { ...after, turn: hit }];
      });
    });
  // The first in the file wins a tie of initiative.
  const expected = (21 / 40) * winOf(0) + (19 / 40) * winOf(1);
  await expectOdds({ ruleset: "parry-duel", characters: { a: "patient", b: "nervous" } }, { "win.a": expected });
});

test("the bundled games are those in games/ (npm run generate writes them)", () => {
  const written = readdirSync("games").map((name) => [name.split(".")[0], readFileSync(`games/${name}`, "utf8")]);
  expect(BUNDLED).toEqual(Object.fromEntries(written));
});
