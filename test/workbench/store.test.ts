import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { removeCharacter } from "../../src/workbench/text/edits/cast.ts";
import { setValue } from "../../src/workbench/text/edits/values.ts";
import { tabOn } from "./support.ts";

const duel = (hea) => `characters:\n  a: { hea: ${hea} }\n  b: {}\n`;
const health = (hea) => setValue(["characters", "a", "hea"], hea);

describe("typing in a box", () => {
  it("is one step of Undo", () => {
    const { store } = tabOn(duel(100));
    for (const hea of [1, 12, 120]) store.preview("box", health(hea));
    store.undo();
    expect(store.text).toBe(duel(100));
    store.redo();
    expect(store.text).toBe(duel(120));
  });

  it("changes nothing if it ends in a refusal, though its first keys were good", () => {
    const { store, reload } = tabOn(duel(130));
    for (const hea of [1, 12]) store.preview("box", health(hea));
    expect(store.preview("box", health("12O"), "characters.a.hea")).toMatch(/^This cannot be "12O"/);
    expect(reload().store.work).toEqual({ text: duel(130), past: [], future: [] });
  });
});

describe("Undo", () => {
  it("reaches back past the fiftieth click, and survives a reload with Redo", () => {
    const { store, reload } = tabOn(duel(999));
    for (let hea = 1; hea <= 60; hea++) store.edit(health(hea));
    store.undo();
    const again = reload().store;
    again.redo();
    expect(again.text).toBe(duel(60));
    while (again.work.past.length > 0) again.undo();
    expect(again.text).toBe(duel(999));
  });

  it("takes back each sitting of YAML by itself", () => {
    const { store } = tabOn(duel(100));
    for (const hea of [1, 12]) store.type(duel(hea));
    store.stopTyping();
    store.type(duel(7));
    store.undo();
    expect(store.text).toBe(duel(12));
  });
});

it("keeps text that cannot be read, and lets no form edit overwrite it", () => {
  const { store, reload } = tabOn(duel(100));
  store.type("characters: [");
  expect(store.isInStep).toBe(false);
  expect(store.edit(health(5))).toMatch(/YAML/);
  expect(reload().store.text).toBe("characters: [");
});

it("changes nothing until a question is answered", () => {
  const text = `${duel(1)}  c: {}\nsweep: { characters.c.def: 1..2 }\n`;
  const { store } = tabOn(text);
  store.act(removeCharacter("c"));
  expect([store.text, store.question.details]).toEqual([text, ["The sweep of C's Defense will be removed."]]);
  store.question.answers[0].choose();
  expect([store.text, store.question]).toEqual([duel(1), undefined]);
});

describe("a refusal", () => {
  const refusal = (name, path, value) => {
    const { store } = tabOn(readFileSync(`experiments/${name}.yaml`, "utf8"));
    const problem = store.edit(setValue(path.split("."), value), { here: path });
    expect(store.work.past).toEqual([]);
    return problem;
  };

  it("comes even where a sweep hides the value", () => {
    expect(refusal("kanuki-vs-thug", "characters.street-thug.count", 1000)).toMatch(/the limit is 1,000/);
    expect(refusal("heat-and-cold", "environment.temperature", undefined)).toMatch(/needs a temperature/);
  });

  it.each([
    ["drowning", "stages.0.swim.dives", 3],
    ["drowning", "characters.swimmer.hea", "2q6"],
    ["heat-and-cold", "environment.temperature", undefined],
    ["heat-and-cold", "stages.0.exposure.hours", undefined],
    ["fair-katana", "rules.controlDie", 3],
    ["fair-katana", "characters.soldier.def", -1],
    ["fair-katana", "rules.criticalTable.7.upTo", 19],
    ["fair-katana", "stages.0.fight.who", ["soldier"]],
    ["nanya-climate", "environment.climate", "none"],
  ])("in %s, of %s, names no path, key or flag", (name, path, value) => {
    const problem = refusal(name, path, value);
    expect(problem).toMatch(/^[^a-z].*\.$/);
    expect(problem).not.toMatch(/\w\.\w|`|--|null|upTo/);
  });
});
