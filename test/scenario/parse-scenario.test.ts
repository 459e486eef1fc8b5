import { describe, expect, test } from "vitest";
import { toId } from "../../src/scenario/parse/names.ts";
import { parseScenario } from "../../src/scenario/parse-scenario.ts";
import { DUEL, faultIn, game, read, refusalOf, setupOf } from "./support.ts";

const sheetOf = (character) => setupOf(`characters:\n  a: ${character}`).characters[0].sheet;

test("a short file is made whole", () => {
  const scenario = read(DUEL, { file: "tests/big duel.yaml" });
  expect(scenario).toMatchObject({ name: "big duel", trials: 100_000, seed: 1, axes: [], featured: 0, warnings: [] });
  expect(scenario.cells).toEqual([
    {
      params: {},
      setup: {
        ruleset: "toy",
        rules: {
          attackTie: "defender",
          actionDie: "1d6",
          usualHea: "100+1d20",
          soak: 0,
          heatAt: "90F",
          chart: { blue: 0.1, red: 1 },
        },
        catalogs: {
          techniques: { prophet: { ki: 10, damage: 0 }, "arm-bar": { ki: 2, damage: 2 } },
          weapons: { katana: { atp: 20 } },
        },
        sides: [
          { id: "heroes", name: "Heroes" },
          { id: "thugs", name: "thugs" },
        ],
        characters: [
          {
            id: "kanuki",
            name: "Kanuki",
            side: "heroes",
            count: 1,
            sheet: {
              hea: 157,
              awa: "1d4",
              ki: 1248,
              techniques: [{ use: "prophet", when: { round: 1 } }, { use: "arm-bar" }],
            },
          },
          {
            id: "thug",
            name: "Street Thug",
            side: "thugs",
            count: 1,
            sheet: { hea: 107, awa: "1d4", ki: 36, techniques: [] },
          },
        ],
        stages: [
          {
            id: "fight-0",
            name: "fight-0",
            kind: "fight",
            who: ["kanuki", "thug"],
            options: { maxRounds: 1000 },
            environment: { storm: "none", dark: false },
            ownEnvironment: [],
          },
        ],
      },
    },
  ]);
});

describe("characters", () => {
  test("ids follow the contract", () => {
    expect(["Mr. Li", "A/B = C, D", "Élodie", "忍者 1"].map(toId)).toEqual(["mr-li", "a-b-c-d", "élodie", "忍者-1"]);
  });

  test("file order holds, even for names that are numbers", () => {
    const ids = (text) => setupOf(text).characters.map(({ id }) => id);
    expect(ids("characters: { 2: {}, 1: {}, 007: {} }")).toEqual(["2", "1", "007"]);
    expect(ids("characters: [{ name: B, hp: 3 }, { A: soldier }, Street Thug]")).toEqual(["b", "a", "street-thug"]);
  });

  test("own figures lie over the preset's, and null brings back the default", () => {
    expect(sheetOf("Street Thug").hea).toBe(107);
    expect(sheetOf("{ preset: soldier, hea: null, weapon: null, climates: { polar: null, Semi Arid: 5 } }")).toEqual({
      hea: "100+1d20",
      awa: "1d4",
      ki: 0,
      techniques: [],
      climates: { desert: 10, "semi-arid": 5 },
    });
    expect(sheetOf("{ preset: soldier, weapon: None }").weapon).toBeUndefined();
    expect(sheetOf("{ preset: kanuki, techniques: none }").techniques).toEqual([]);
    expect(sheetOf("{ preset: kanuki, techniques: Arm_Bar }").techniques).toEqual([{ use: "arm-bar" }]);
  });

  test("a default can come from a setting", () => {
    expect(setupOf("rules: { usualHea: 50 }\ncharacters: { a: {} }").characters[0].sheet.hea).toBe(50);
  });

  test("names that objects already have are ordinary", () => {
    const text = "characters: { __proto__: {}, constructor: {} }\nstages: [fight: { arrives: { __proto__: 2 } }]";
    const setup = setupOf(text, { set: ["characters.__proto__.hea=5"] });
    expect(setup.characters.map(({ id, sheet }) => [id, sheet.hea])).toEqual([
      ["__proto__", 5],
      ["constructor", "100+1d20"],
    ]);
    expect(Object.entries(setup.stages[0].options.arrives)).toEqual([["__proto__", 2]]);
    expect({}.hea).toBeUndefined();
  });

  test("marks that turn text round are dropped from names", () => {
    expect(setupOf('characters: { "a\\u202eb\\tc": {} }').characters[0].name).toBe("ab c");
  });
});

describe("stages", () => {
  test("every way of writing one means the same", () => {
    const stageOf = (stage) => setupOf(`${DUEL}stages:\n  - ${stage}`).stages[0];
    expect(stageOf("fight")).toEqual(stageOf("fight: {}"));
    expect(stageOf("Fight:")).toEqual(stageOf("fight: {}"));
    expect(stageOf("swim: { yards: 3 }\n    name: The Ford\n    who: Heroes")).toEqual(
      stageOf("swim: { name: The Ford, yards: 3, who: [kanuki] }"),
    );
  });

  test("a stage's environment overrides the scenario's key by key", () => {
    const { stages } = setupOf(`${DUEL}environment: { storm: heavy, temperature: 95F, water: calm }
stages:
  - wait: { rounds: 1, environment: { water: [deep], temperature: null } }
  - swim: { who: [thugs, kanuki] }
  - fight`);
    expect(stages[0].environment).toEqual({ storm: "heavy", water: ["deep"], dark: false });
    expect(stages[0].ownEnvironment).toEqual(["water"]);
    expect(stages[1]).toMatchObject({ id: "swim-1", who: ["kanuki", "thug"], environment: { water: ["calm"] } });
  });
});

test("catalogs take changes and new entries, and records merge over their defaults", () => {
  const { catalogs, rules } = setupOf(`${DUEL}rules: { chart: { red: 1/2 } }
techniques: { Arm Bar: { damage: 5 } }
weapons: { Long Bow: { atp: 9 }, katana: null }`);
  expect(catalogs.techniques["arm-bar"]).toEqual({ ki: 2, damage: 5 });
  expect(catalogs.weapons).toEqual({ "long-bow": { atp: 9 } });
  expect(rules.chart).toEqual({ blue: 0.1, red: 0.5 });
});

test("the order of keys makes no difference to the bytes", () => {
  const one = read("seed: 2\ncharacters: { a: { hea: 1, ki: 2, climates: { desert: 1, polar: 2 } } }");
  const other = read("Characters: { a: { Climates: { POLAR: 2, desert: 1 }, KI: 2, H P: 1 } }\nSeed: 2\n$schema: x");
  expect(JSON.stringify([other.document, other.cells])).toBe(JSON.stringify([one.document, one.cells]));
});

test("anchors and merge keys work", () => {
  const { characters } = setupOf("characters:\n  a: &base { hea: 5, ki: 6 }\n  b: { <<: *base, ki: 7 }\n  c: *base");
  expect(characters.map(({ sheet }) => [sheet.hea, sheet.ki])).toEqual([
    [5, 6],
    [5, 7],
    [5, 6],
  ]);
});

describe("bad input names the place, the cause and what would be right", () => {
  test.each([
    ["environment:\n  storm: hevy", /^s\.yaml:5:10: environment\.storm cannot be "hevy"\. Did you mean "heavy"\?/],
    ["enviroment: {}", /^s\.yaml:4:1: .*Did you mean "environment"\?/],
    ["storm: heavy", /belongs under environment/],
    ["rules: { atackTie: attacker }", /^s\.yaml:4:10: rules has no key "atackTie"\. Did you mean "attackTie"\?/],
    ["rules: { attackTie:attacker }", /colon and a space/],
    ["rules: { attackTie: attacker, attack_tie: defender }", /gives attackTie twice/],
    ["rules: { actionDie: 1d6-1 }", /rolls 0 to 5, and every total must be from 1 up/],
    ["rules: { actionDie: 1d8 plus 3 }", /^s\.yaml:4:21: rules\.actionDie/],
    ["environment: { temperature: 95 }", /with its unit/],
    ["environment: { temperature: -300C }", /absolute zero/],
    ["environment: { dark: perhaps }", /true or false/],
    ["environment: { storm: [heavy] }", /cannot be a list/],
    ["trials: 0", /whole number from 1 to/],
    ["seed: 9007199254740992", /from 0 to 9,007,199,254,740,991/],
    ["seed: 1\nseed: 2", /^s\.yaml:5:1: "seed" is given twice, first on line 4/],
    ["version: 2\nnovelty: 1", /Upgrade/],
    ["ruleset: tov", /Did you mean "toy"\?/],
    ["  Kanuki.: {}\n  kanuki-: {}", /^s\.yaml:5:3: .*same id, kanuki-/],
    ["  bob:", /^s\.yaml:4:3: "bob" is empty, which removes a character/],
    ["  bob:\n  hea: 3", /^s\.yaml:5:3: .*Indent it/],
    ["  bob: { hea: 20-10 }", /range or a sum/],
    ["environment:\n  water: deep, fast", /in brackets/],
    ["  bob: soldeir", /Did you mean "soldier"\?/],
    ["  bob: { count: 1.5 }", /whole number/],
    ["  bob: { weapon: katna }", /^s\.yaml:4:18: .*not among the weapons\. Did you mean "katana"\?/],
    ["  bob: { techniques: [{ when: { round: 1 } }] }", /techniques\.0 needs use/],
    ["  heroes: { side: thugs }", /both a side and a character/],
    ['  "a\\e[2J": {}', /"a\\u001b\[2J" holds a control character/],
    ["weapons: { club: {} }", /^s\.yaml:4:12: weapons\.club needs atp/],
    ["techniques: { prophet: null }", /characters\.kanuki\.techniques\.0\.use names "prophet"/],
    ["stages: []", /from 1 to 100 stages/],
    ["stages: [figth]", /Did you mean "fight"\?/],
    ["stages: [wait]", /stages\.0\.wait needs rounds/],
    ["stages: [wait: 5]", /takes a map/],
    ["stages: [swim, fight]", /stages\.0\.swim must say who/],
    ["stages: [{ swim: {}, fight: {} }]", /both "swim" and "fight"/],
    ["stages:\n- swim:\n  yards: 3", /^s\.yaml:6:3: .*Indent/],
    ["stages: [fight: { name: A }, fight: { name: a }]", /same id/],
    ["stages: [fight: { who: [heros] }]", /Did you mean "heroes"\?/],
    ["stages: [fight: { ambush: thug }]", /no side\. That character's side is "thugs"/],
    ["stages: [fight: { retreat: { foes: 1/3 } }]", /"foes", which is no side\. Use heroes or thugs/],
    ["stages: [fight: { retreat: { thugs: 30 } }]", /share from 0 to 1/],
    ["rules:\n\tsoak: 1", /^s\.yaml:5:1: .*spaces, not tabs/],
    ["rules: !!js/function x", /not valid YAML/],
    ["---\nseed: 2", /one scenario/],
  ])("%j", (rest, message) => {
    expect(faultIn(DUEL + rest)).toMatch(message);
  });

  test("a file that is no scenario", () => {
    expect(faultIn("# nothing")).toMatch(/empty/);
    expect(faultIn("- a")).toMatch(/is a map/);
    expect(faultIn("seed: 1")).toMatch(/no characters/);
  });

  test("a default stage that needs an option", () => {
    const rulesets = [{ ...game, stages: { wait: game.stages.wait } }];
    expect(faultIn(DUEL, { rulesets })).toMatch(/Without stages, a scenario plays one wait stage, which needs rounds/);
  });

  test("other files, where none can be read", () => {
    const parse = () => parseScenario("roster: party.csv", { file: "link", rulesets: [game] });
    expect(refusalOf(parse)).toMatch(/^link:1:9: Other files cannot be read here/);
  });
});
