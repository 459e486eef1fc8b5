import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { check } from "../../src/workbench/text/check.ts";
import {
  addCharacters,
  addStage,
  addSweep,
  moveStage,
  removeCharacter,
  renameSide,
  setValue,
} from "../../src/workbench/text/edits.ts";
import { rewrite } from "../../src/workbench/text/rewrite.ts";

// Printing drops a comma before a closing bracket.
const KANUKI = readFileSync("experiments/kanuki-vs-thug.yaml", "utf8").replace(/,(\n\s*})/g, "$1");
const DUEL = "characters:\n  a: { hea: 100 }\n  b: { hea: 90 }\n";

const attempt = (text, edit) => rewrite(text, check(text), edit);
function edited(text, edit) {
  const result = attempt(text, edit);
  if (result instanceof Error) throw result;
  return { ...result, setup: result.checked.present.cells[0].setup };
}
const set = (text, path, value) => edited(text, setValue(path.split("."), value));
const health = ({ setup }) => setup.characters.map(({ id, sheet }) => `${id} ${sheet.hea}`);

describe("a field's edit", () => {
  it("changes that value and not one other letter", () => {
    expect(set(KANUKI, "characters.street-thug.count", 3).text).toBe(KANUKI.replace("count: 1 }", "count: 3 }"));
    expect(set(KANUKI, "trials", 500).text).toBe(KANUKI.replace("trials: 10000 #", "trials: 500 #"));
  });

  it("answers the form's value even where the sweep leaves it out", () => {
    const { setup, checked } = set(KANUKI, "characters.street-thug.count", 12);
    expect(setup.characters[1].count).toBe(12);
    expect(checked.scenario.cells).toHaveLength(40);
  });

  it("finds a key however it was spelled", () => {
    const text = "Characters:\n  Mr. Li:\n    Hit Points: 100 # tough\n  b: street-thug\n";
    expect(set(text, "characters.mr-li.hea", 7).text).toBe(text.replace("100", "7"));
    expect(set(text, "characters.b.hea", 7).text).toContain("b: { preset: street-thug, hea: 7 }");
  });

  it("gives a field back to its preset", () => {
    const text = "characters:\n  a: { preset: kanuki, hea: 1 }\n  b: { hea: 90 }\n";
    expect(health(set(text, "characters.a.hea", undefined))).toEqual(["a 157", "b 90"]);
  });

  it("reaches characters that are written as a list", () => {
    const text = "characters:\n  - { name: Aiko, hea: 100 }\n  - Goro: { hea: 90 }\n  - street-thug\n";
    expect(health(set(text, "characters.goro.hea", 7))).toEqual(["aiko 100", "goro 7", "street-thug 107"]);
  });

  it.each([
    ["a", ["a 7", "b 100", "c 100"]],
    ["b", ["a 100", "b 7", "c 100"]],
    ["c", ["a 100", "b 100", "c 7"]],
  ])("changes %s alone of those who share an anchor", (id, expected) => {
    const text = "characters:\n  a: &base { hea: 100 }\n  b: *base\n  c: { <<: *base, def: 2 }\n";
    expect(health(set(text, `characters.${id}.hea`, 7))).toEqual(expected);
  });

  it.each(["", "stages:\n", "stages: [fight]\n", "stages: fight\n", "stages:\n  - fight:\n"])(
    "reaches the option of a stage written as %j",
    (stages) => {
      expect(set(DUEL + stages, "stages.0.fight.distance", 5).setup.stages[0].options.distance).toBe(5);
    },
  );

  it("reaches a key beside a stage's kind", () => {
    const text = `${DUEL}stages:\n  - fight: {}\n    name: Brawl\n`;
    expect(set(text, "stages.0.fight.name", "Duel").text).toBe(text.replace("Brawl", "Duel"));
  });

  it("takes the place of a line under set, and is refused where it would have no effect", () => {
    expect(health(set(`${DUEL}set: { characters.a.hea: 1 }\n`, "characters.a.hea", 7))).toContain("a 7");
    const masked = attempt(`${DUEL}set: { characters.a: { hea: 1 } }\n`, setValue(["characters", "a", "hea"], 7));
    expect(masked.message).toMatch(/overrides this/);
  });

  it("is refused, with the reason, where the value is wrong", () => {
    expect(attempt(DUEL, setValue(["environment", "temperature"], 95)).message).toMatch(/95F/);
  });

  it("writes afresh, and says so, a text that the YAML library would garble", () => {
    const result = set("characters:\n  a: { ki: 1,248 }\n  b: {}\n", "characters.a.hea", 7);
    expect(result.setup.characters[0].sheet).toMatchObject({ hea: 7, ki: 1248 });
    expect(result.note).toMatch(/afresh/);
  });

  it("keeps brackets and spaces inside text", () => {
    expect(set(DUEL, "name", "a [ b ] c").checked.scenario.name).toBe("a [ b ] c");
  });
});

describe("a change of cast", () => {
  it("takes out, and names, what referred to a removed character", () => {
    const withSoldier = edited(KANUKI, addCharacters([{ name: "Soldier", preset: "soldier", side: "Thugs" }]));
    const { checked, note, text } = edited(withSoldier.text, removeCharacter("street-thug"));
    expect(checked.scenario.axes.map(({ path }) => path)).toEqual(["environment.storm"]);
    expect(note).toMatch(/sweep and expect/);
    expect(text).toContain("# How many street thugs");
  });

  it("takes a lost side out of the stages", () => {
    const text = `${DUEL}  c: {}\nstages:\n  - fight: { ambush: c, distance: 4, retreat: { c: 1/2, b: 1/4 } }\n`;
    const { options } = edited(text, removeCharacter("c")).setup.stages[0];
    expect([options.ambush, options.distance, options.retreat]).toEqual([undefined, 4, { b: 0.25 }]);
  });

  it("renames a side wherever it is named", () => {
    const text = `${DUEL}stages:\n  - fight: { ambush: b, retreat: { b: 1/2 } }\nexpect:\n  - { metric: win.b, atLeast: 0.1 }\n  - { metric: dead.b, atMost: 0.9 }\n`;
    const { setup, checked } = edited(text, renameSide("b", "Red Hand"));
    expect(setup.stages[0].options).toMatchObject({ ambush: "red-hand", retreat: { "red-hand": 0.5 } });
    expect(checked.scenario.expectations.map(({ metric }) => metric)).toEqual(["win.red-hand", "dead.b"]);
  });

  it("replaces a character of the same name, and can put newcomers first", () => {
    const rows = [
      { name: "B", hea: 1 },
      { name: "c", hea: 2 },
    ];
    expect(health(edited(DUEL, addCharacters(rows, true)))).toEqual(["c 2", "a 100", "b 1"]);
  });
});

describe("stages and sweeps", () => {
  it("sends only the first side on a stage that is added to a fight", () => {
    const added = edited(DUEL, addStage("hurt", { damage: 10 }));
    const { stages } = edited(added.text, moveStage(1, 0)).setup;
    expect(stages.map(({ kind, who }) => `${kind} ${who}`)).toEqual(["hurt a", "fight a,b"]);
  });

  it("keeps whom the other stages touch when a fight is added", () => {
    const { stages } = edited(`${DUEL}stages:\n  - hurt: { damage: 1 }\n`, addStage("fight", {})).setup;
    expect(stages.map(({ kind, who }) => `${kind} ${who}`)).toEqual(["hurt a,b", "fight a,b"]);
  });

  it("adds a sweep, or replaces that of the same path", () => {
    const once = edited(DUEL, addSweep("characters.a.def", "1..3"));
    expect(edited(once.text, addSweep("characters.a.def", [4, 5])).text).toBe(
      `${DUEL}sweep:\n  characters.a.def: [4, 5]\n`,
    );
  });
});
