import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compare } from "../../src/analysis/compare/compare.ts";
import { run } from "../../src/analysis/run.ts";
import { tacticsOf } from "../../src/analysis/tactics/tactics.ts";
import { compile } from "../../src/engine/compile/program.ts";
import { workerPool } from "../../src/node/pool.ts";
import { readScenario } from "../../src/node/scenario-files.ts";
import { BUILT_IN_RULESETS } from "../../src/rulesets/index.ts";
import { scenarioOf, scratch } from "../support/play.ts";
import { DUEL, DUEL_FILE, fightOf, game } from "./support.ts";

const read = (file) => readScenario(file, BUILT_IN_RULESETS);
const dealing = (damage) =>
  scenarioOf(fightOf(game({ actions: { hit: { lose: { "target.hp": damage } } } }), { a: {}, b: {} }));

test("the duel solves exactly", async () => {
  const { cells } = await run(read(DUEL_FILE), { method: "exact" });
  expect(cells[0].metrics["win.fighter"].estimate).toBeCloseTo(0.65219, 6);
});

test("results hold the game, and play again alike without its file", async () => {
  const results = await run(read(DUEL_FILE), { trials: 200 });
  expect(results.scenario.ruleset).toEqual(DUEL);
  expect(JSON.stringify(results)).not.toContain("duel.game.yaml");
  expect((await run(scenarioOf(results.scenario), { trials: 200 })).cells).toEqual(results.cells);
});

test("a path starts from the file that names it", () => {
  const folder = scratch();
  mkdirSync(join(folder, "parts"));
  writeFileSync(join(folder, "parts/g.game.yaml"), JSON.stringify(DUEL));
  writeFileSync(join(folder, "parts/base.yaml"), "ruleset: g.game.yaml\ncharacters: { a: {}, b: {} }");
  writeFileSync(join(folder, "s.yaml"), "include: parts/base.yaml\nsweep: { rules.criticalAt: 19..20 }");
  expect(read(join(folder, "s.yaml")).cells.map(({ setup }) => setup.rules.criticalAt)).toEqual([19, 20]);
});

test("two games of one id stay apart, here and on workers", async () => {
  const executor = await workerPool({ workers: 2 });
  try {
    for (const options of [{}, { executor }]) {
      const left = async (damage) =>
        (await run(dealing(damage), { trials: 2500, ...options })).cells[0].metrics["hp.b"];
      expect([(await left(1)).estimate, (await left(4)).estimate]).toEqual([9, 6]);
      const { cells } = await compare(dealing(1), { with: dealing(4), trials: 100, ...options });
      expect(cells[0].changed["hp.b"].estimate - cells[0].original["hp.b"].estimate).toBe(-3);
    }
  } finally {
    await executor.close();
  }
});

test("only the attributes that a rule or a tactic reads are rolled", () => {
  const ruleset = game({ attributes: { luck: 0, nerve: 0, grit: 0 }, stages: { cold: { lose: { hp: "grit" } } } });
  const a = { luck: "1d6", nerve: "1d6", grit: "1d6", actions: [{ use: "hit", when: "nerve > 1" }] };
  const scenario = scenarioOf({ ruleset, characters: { a, b: {} }, stages: ["fight", { cold: { who: "a" } }] });
  const { compiledStages } = compile(scenario.ruleset, scenario.cells[0].setup);
  expect(compiledStages.flatMap(({ rolls }) => rolls.map(({ key }) => key))).toEqual(["nerve", "grit"]);
});

test("the tactics that are tried never leave a character without its attack", () => {
  const { ruleset, cells } = read("d20-fantasy");
  const tactics = tacticsOf(ruleset, cells[0].setup, "party");
  expect(tactics.map(({ path }) => path).sort()).toEqual([
    "characters.cleric.actions",
    "characters.wizard.actions",
    "sides.party.target",
  ]);
  for (const { written, neighboursOf } of tactics.filter(({ key }) => key === "actions"))
    for (const list of neighboursOf(written)) expect(list).toContainEqual({ use: "attack" });
});
