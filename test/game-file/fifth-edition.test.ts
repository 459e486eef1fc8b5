import { describe, expect, test } from "vitest";
import { run } from "../../src/analysis/run.ts";
import { BUILT_IN_RULESETS as rulesets } from "../../src/rulesets/index.ts";
import { findMonsters, readBestiary } from "../../src/scenario/bestiary/bestiary.ts";
import { parseScenario } from "../../src/scenario/parse-scenario.ts";
import { attack, MONSTERS, monster } from "../support/bestiary.ts";
import { figuresOf } from "../support/play.ts";

function scenarioWith(blocks, more) {
  const document = JSON.stringify({ ruleset: "fifth-edition", bestiary: "monsters.json", ...more });
  return parseScenario(document, { file: "s.json", rulesets, readFile: () => JSON.stringify(blocks) });
}

/** Exact figures after the first of two stat blocks has had one turn against the second, which never strikes. */
async function afterOneTurn(first, second = {}) {
  const characters = { a: { preset: "a", initiativeBonus: 100 }, b: { preset: "b", actions: "none" } };
  const blocks = [monster("a", first), monster("b", { hit_points: 100, ...second })];
  const scenario = scenarioWith(blocks, { characters, stages: [{ fight: { maxRounds: 1 } }] });
  return (await run(scenario, { method: "exact", trials: 10 })).cells[0].metrics;
}
const damageOf = async (...blocks) => 100 - (await afterOneTurn(...blocks))["hp.b"].estimate;

// With +4 against AC 15, ten faces of the d20 hit, and the 20 rolls its dice twice.
const CLUB = attack("Club", "5 (1d4 + 3) bludgeoning");
const CLUB_DAMAGE = (10 / 20) * 5.5 + (1 / 20) * 2.5;

describe("a stat block", () => {
  test("attacks as its prose says", async () => {
    expect(await damageOf({ actions: [CLUB] })).toBeCloseTo(CLUB_DAMAGE, 8);
  });

  test("makes its Multiattack", async () => {
    const multiattack = { name: "Multiattack", desc: "The beast makes three club attacks." };
    expect(await damageOf({ actions: [multiattack, CLUB] })).toBeCloseTo(3 * CLUB_DAMAGE, 8);
  });

  test.each([
    [{ damage_immunities: ["fire"] }, 0],
    [{ damage_resistances: ["fire"] }, 3],
    [{ damage_vulnerabilities: ["fire"] }, 14],
    [{ damage_resistances: ["bludgeoning, piercing, and slashing from nonmagical weapons"] }, 7],
  ])("with %j takes %d of 7 fire", async (defences, taken) => {
    expect(await damageOf({ actions: [attack("Brand", "7 fire")] }, defences)).toBeCloseTo(taken / 2, 8);
  });

  test("halves a breath on a save, though its fields say none", async () => {
    const breath = {
      name: "Hot Breath",
      desc: "The beast exhales fire in a 15-foot cone. Each creature in that area must make a DC 11 Dexterity saving throw, taking 7 (2d6) fire damage on a failed save, or half as much damage on a successful one.",
      usage: { type: "recharge on roll", dice: "1d6", min_value: 5 },
      dc: { success_type: "none" },
    };
    // Half of the totals of 2d6 are odd, and lose half a point.
    expect(await damageOf({ actions: [CLUB, breath] })).toBeCloseTo(7 / 2 + 3.25 / 2, 8);
  });

  test("parries a hit that it can turn into a miss", async () => {
    const desc = "The beast adds 2 to its AC against one melee attack that would hit it.";
    const characters = { a: { preset: "a", initiativeBonus: 100 }, b: { preset: "b", actions: "parry" } };
    const blocks = [monster("a", { actions: [CLUB] }), monster("b", { reactions: [{ name: "Parry", desc }] })];
    const { document } = scenarioWith(blocks, { characters, stages: [{ fight: { maxRounds: 1 } }] });
    const figures = await figuresOf(document, { method: "exact" });
    expect(20 - figures["hp.b"].estimate).toBeCloseTo(CLUB_DAMAGE - (2 / 20) * 5.5, 8);
  });

  test("has what is not modelled named among the warnings, and its sheet in the results", async () => {
    const results = await run(scenarioWith(MONSTERS, { characters: { a: "mire-hag", b: "bog-rat" } }), { trials: 10 });
    expect(results.warnings).toEqual([expect.stringMatching(/Evil Eye/)]);
    expect(Object.keys(results.scenario.bestiary)).toEqual(["bog-rat", "mire-hag"]);
  });
});

test("a bestiary is searched by name and challenge rating", () => {
  const monsters = readBestiary(JSON.stringify(MONSTERS), "monsters.json");
  const found = (query) => findMonsters(monsters, query).map(({ index }) => index);
  expect([found("bog"), found("cr 1/4"), found("bog 1-5")]).toEqual([
    ["bog-rat", "bog-brute"],
    ["bog-rat"],
    ["bog-brute"],
  ]);
});

test.each([
  ["<html>", /web page/],
  ["[]", /no monsters/],
  [JSON.stringify([monster("a", { hit_points: "many" })]), /hit_points of "a" must be a whole number/],
  [JSON.stringify([monster("a"), monster("a")]), /Two monsters have the index/],
])("a bestiary of %s is refused with the cause", (text, cause) => {
  expect(() => readBestiary(text, "monsters.json")).toThrow(cause);
});

test("a fighter of level 5 has 44 HP, and makes two attacks at +7", async () => {
  const characters = {
    fighter: { preset: "fighter", initiativeBonus: 100, actions: "longsword" },
    post: { hp: 100, ac: 18, actions: "none" },
  };
  const document = { ruleset: "fifth-edition", characters, stages: [{ fight: { maxRounds: 1 } }] };
  const figures = await figuresOf(document, { method: "exact" });
  expect(figures["hp.fighter"].estimate).toBe(44);
  // An 11 hits for 1d8 + 6, and a champion's 19 or 20 adds a d8.
  expect(100 - figures["hp.post"].estimate).toBeCloseTo(2 * (0.5 * 10.5 + 0.1 * 4.5), 8);
});
