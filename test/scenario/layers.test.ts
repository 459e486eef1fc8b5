import { expect, test } from "vitest";
import { besideFile } from "../../src/scenario/parse/layers.ts";
import { DUEL, faultIn, read, setupOf } from "./support.ts";

test("later wins: preset, include, roster, file, variant, sweep, --set", () => {
  const all = {
    include: "characters: { a: { preset: soldier, hea: 1 } }",
    roster: "name,hea\na,2",
    file: "hea: 3",
    variant: "variants: { v: { characters.a.hea: 4 } }",
    sweep: "sweep: { characters.a.hea: [5] }",
    set: "characters.a.hea=6",
  };
  const none = {
    include: "characters: { a: soldier }",
    roster: "name,ki\na,1",
    file: "",
    variant: "",
    sweep: "",
    set: "seed=1",
  };
  const healths = [0, 1, 2, 3, 4, 5, 6].map((count) => {
    const { include, roster, file, variant, sweep, set } = {
      ...none,
      ...Object.fromEntries(Object.entries(all).slice(0, count)),
    };
    const text = `${sweep}\n${variant}\ncharacters: { A: { ${file} } }\nroster: r.csv\ninclude: i.yaml`;
    return setupOf(text, { files: { "i.yaml": include, "r.csv": roster }, set: [set] }).characters[0].sheet.hea;
  });
  expect(healths).toEqual([118, 1, 2, 3, 4, 5, 6]);
});

test("paths are relative to the file that names them, and the document holds none", () => {
  const files = {
    "game/shared/all.yaml": "name: Shared\nroster: [party.csv, { file: foes/orcs.csv, side: Orcs }]",
    "game/shared/party.csv": "name,side,hea\nAnn,party,5\nSpy,orcs,6",
    "game/shared/foes/orcs.csv": "name,count\nOrc,3",
  };
  const { cells, document } = read("include: ..\\shared\\all.yaml", { file: "game\\one\\raid.yaml", files });
  expect(cells[0].setup.characters.map(({ id, side }) => `${id} ${side}`)).toEqual([
    "ann party",
    "spy orcs",
    "orc orcs",
  ]);
  expect(document.name).toBe("raid");
  expect(JSON.stringify(document)).not.toMatch(/csv|yaml|shared/);
});

test.each([
  ["a.yaml", "b.yaml", "b.yaml"],
  ["../a.yaml", "../b.yaml", "../../b.yaml"],
  ["/x/y/a.yaml", "./../../../b.yaml", "/b.yaml"],
  ["x/a.yaml", "/b.yaml", "/b.yaml"],
  ["C:\\x\\a.yaml", "..\\b.yaml", "C:/b.yaml"],
  ["\\\\server\\share\\a.yaml", "b.yaml", "//server/share/b.yaml"],
])("from %s, %s is %s", (from, path, joined) => {
  expect(besideFile(from, path)).toBe(joined);
});

test("a file included by two ways counts the first time", () => {
  const files = {
    "base.yaml": "rules: { soak: 1, attackTie: attacker }",
    "left.yaml": "include: base.yaml\nrules: { soak: 2 }",
    "right.yaml": "include: ./base.yaml",
  };
  expect(setupOf(`${DUEL}include: [left.yaml, right.yaml]`, { files }).rules).toMatchObject({
    soak: 2,
    attackTie: "attacker",
  });
});

test("maps merge, lists replace and null removes", () => {
  const files = {
    "base.yaml": `${DUEL}rules: { soak: 1 }\nenvironment: { water: [deep, fast], storm: heavy }
variants: { a: {}, b: {} }\nsweep: { rules.actionDie: [1, 2], environment.dark: [true, false] }`,
  };
  const text = `include: base.yaml\nrules:\ncharacters: { thug: null }\nenvironment: { water: calm, storm: null }
variants: { a: null, c: {} }\nsweep: { rules.actionDie: [3], environment.dark: null }`;
  const { axes, cells } = read(text, { files });
  expect(axes.map(({ values }) => values)).toEqual([["b", "c"], [3]]);
  expect(cells[0].setup).toMatchObject({
    rules: { soak: 1 },
    characters: [{ id: "kanuki" }],
    stages: [{ environment: { water: ["calm"], storm: "none" } }],
  });
});

test("a fault is placed in the file that has it", () => {
  const files = { "a.yaml": "\ninclude: s.yaml", "b.yaml": "\nrules: { soak: x }", "c.csv": "name,weapon\n\nAnn,club" };
  expect(faultIn("include: a.yaml", { files })).toMatch(/^a\.yaml:2:10: .*cycle: s\.yaml > a\.yaml > s\.yaml/);
  expect(faultIn("include: b.yaml", { files })).toMatch(/^b\.yaml:2:16: rules\.soak/);
  expect(faultIn("roster: c.csv", { files })).toMatch(/^c\.csv:3: .*"club"/);
  expect(faultIn("\nroster: d.csv", { files })).toBe("s.yaml:2:9: There is no file d.csv.");
});
