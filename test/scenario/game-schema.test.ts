import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { readScenario } from "../../src/node/scenario-files.ts";
import { BUILT_IN_RULESETS as rulesets } from "../../src/rulesets/index.ts";
import { parseGame } from "../../src/scenario/game-file/read-game.ts";
import { gameSchema } from "../../src/scenario/schema/game-schema.ts";
import { scenarioSchema } from "../../src/scenario/schema/json-schema.ts";
import { validatorOf } from "./validator.ts";

const [isGame, isScenario] = [validatorOf(gameSchema()), validatorOf(scenarioSchema(rulesets))];
const faults = (validate, data) => (validate(data) ? [] : validate.errors);
const read = (game) => parseGame(JSON.stringify(game), "x.game.json", () => {});
const LEAST = parse("{ game: x, attributes: { hp: 3 }, down: hp <= 0, actions: { hit: { lose: { target.hp: 1 } } } }");
const changed = (text) => ({ ...LEAST, ...parse(text) });

test("the published schema of game files is fresh (npm run generate writes it)", () => {
  expect(JSON.parse(readFileSync("schema/game.schema.json", "utf8"))).toEqual(gameSchema());
});

test.each(readdirSync("games"))("%s passes, and so does its experiment, by path and with the game in place", (name) => {
  expect(faults(isGame, parse(readFileSync(`games/${name}`, "utf8")))).toEqual([]);
  const experiment = `experiments/${name.replace(".game", "")}`;
  expect(faults(isScenario, parse(readFileSync(experiment, "utf8")))).toEqual([]);
  const { document } = readScenario(experiment, rulesets);
  expect(faults(isScenario, document)).toEqual([]);
});

test.each([
  "$schema: game.schema.json",
  "attributes: { hp: 2d6, brave: true, luck: { default: 0.5 }, level: }",
  "attributes: [hp: 3, ac: 10]",
  "initiative: 1d6",
  "initiative: { roll: 1, each: round }",
  "tables: { bonus: { -1: 0, 5: 2 } }",
  "conditions: { prone: }",
  "actions: { hit: { limit: 2, outcomes: [2: { when: 1d2 = 2, lose: { target.hp: 1 } }, 1: {}] } }",
])("the schema and the reader both accept %j", (text) => {
  const game = changed(text);
  expect(read(game).id).toBe("x");
  expect(faults(isGame, game)).toEqual([]);
  expect(faults(isScenario, { ruleset: game })).toEqual([]);
});

test.each([
  "atributes: {}",
  "down:",
  "game:",
  "down: [hp <= 0]",
  "attributes: { hp: { defualt: 3 } }",
  "initiative: { each: round }",
  "initiative: { roll: 1d6, each: turn }",
  "tables: { bonus: { low: 1 } }",
  "tables: { bonus: { 1: 0.5 } }",
  "actions: { hit: { target: foe } }",
  "actions: { hit: { takes: -1 } }",
  "actions: { hit: { lose: target.hp } }",
  "actions: { hit: { outcomes: { miss: { when: } } } }",
  "actions: { hit: { outcomes: { miss: { loose: { hp: 1 } } } } }",
  "presets: { orc: 3 }",
])("the schema and the reader both refuse %j", (text) => {
  const game = changed(text);
  expect(() => read(game)).toThrow(expect.objectContaining({ name: "InputError" }));
  expect([isGame(game), isScenario({ ruleset: game })]).toEqual([false, false]);
});

test.each(["charaters: {}", "trials: many", "characters: { a: { count: -1 } }", "sweep: { rule.x: [1] }", "rules: 3"])(
  "a scenario that names a game file is still held to the keys of every scenario: %j",
  (text) => expect(isScenario({ ruleset: "x.game.yaml", ...parse(text) })).toBe(false),
);
