import { describe, expect, test } from "vitest";
import { BUILT_IN_RULESETS as rulesets } from "../../src/rulesets/index.ts";
import { parseRoster } from "../../src/scenario/roster/roster.ts";
import { game, read, refusalOf } from "./support.ts";

const roster = (text, ruleset = rulesets[0]) => parseRoster(text, { file: "r.csv", ruleset });
const namesIn = ({ characters }) => characters.map(({ name }) => name).join(" ");
const HEADER = "name,side,hea,def,sta\n";
const TWO = `${HEADER}Ann,heroes,157,10,9\nBob,thugs,150,4,6\n`;

test.each(["1/8/2026", "2026-01-08", "2026/1/8", "31-12-26", "8.1.2026", "8-Jan", "Jan 8", "1/8/2026 0:00", "1-8"])(
  "%s is refused as a date",
  (cell) => {
    expect(refusalOf(() => roster(`name,str\nAnn,${cell}`))).toMatch(/^r\.csv:2: .*a date/);
  },
);

test.each(["10-2-1", "100-20-50", "2026-30-40", "48/2/2"])("%s is still arithmetic", (cell) => {
  expect(roster(`name,hea\nAnn,${cell}`).characters).toEqual([{ name: "Ann", hea: cell }]);
});

test.each([
  ['name,hea,notes\nRen,100,stands 5\'10" tall\nAki,90, "a, b"\nTom,80,ok', "Ren Aki Tom"],
  ['name,hea,notes\nRen,100,"a, b" ', "Ren"],
  ['name;hea;notes\nRen;100;\t"a; ""b"""\t\nAki;90;6"', "Ren Aki"],
  ['name,hea\n"Mad" Jack,100\nAki "Ox",90', '"Mad" Jack Aki "Ox"'],
])("quotes in %j", (text, names) => {
  expect(namesIn(roster(text))).toBe(names);
});

test.each([
  ["Players,Max HP", "Ann,45"],
  ["monster,Hit Points Max", "Ann,45"],
  ["Party Member Name,Max. Health", "Ann,45"],
  ["name,HP (max)", "Ann,45"],
  ["name,Current HP", "Ann,45"],
  ["Monsters\nname,hea", "Ann,45"],
])("the header %j", (header, row) => {
  expect(roster(`${header}\n${row}`).characters).toEqual([{ name: "Ann", hea: 45 }]);
});

test.each([
  ["Player,Character,Max HP,HP", "Sue,Ann,60,45"],
  ["Player Name,Weapon Name,Hero,Max HP,Current HP", "Sue,Biter,Ann,60,45"],
  ["name,HP (current),HP (max)", "Ann,45,60"],
  ["name,Health left,Hit Points Maximum", "Ann,45,60"],
  ["name,hea,maxHea", "Ann,45,60"],
  ["name,HP", "Ann,45/60"],
  ["name,HP", "Ann,45 of 60"],
])("the header %j over %j gives Health and its most", (header, row) => {
  expect(roster(`${header}\n${row}`).characters).toEqual([{ name: "Ann", hea: 45, maxHea: 60 }]);
});

test.each([
  "stunned: 2; prone",
  "Stunned 2; Prone",
  "stunned (2 rounds) | prone",
  "stunned for 2 rounds; prone",
  "stunned:2; prone",
])("the conditions %j", (cell) => {
  expect(roster(`name,conditions\nAnn,${cell}`).characters[0].conditions).toEqual([{ stunned: 2 }, "prone"]);
});

test("a ruleset's own alias outranks a looser reading", () => {
  const maxHea = { type: "dice", aliases: ["max hp"], meaning: "For a test." };
  const ruleset = { ...game, attributes: { ...game.attributes, maxHea } };
  expect(roster("name,Max HP,HP\nAnn,60,45", ruleset).characters).toEqual([{ name: "Ann", hea: 45, maxHea: 60 }]);
});

test.each([
  "name,Ann,Bob\nside,heroes,thugs\nhea,157,150\ndef,10,4\nsta,9,6",
  "Our table\n;Ann;Bob\nside;heroes;thugs\nHP;157;150\ndef;10;4\nsta;9;6",
  "Stat,Ann,Bob\nside,heroes,thugs\nhea,157,150\ndef,10,4\nsta,9,6",
  "side,heroes,thugs\nname,Ann,Bob\nhea,157,150\ndef,10,4\nsta,9,6",
])("a column for each character: %j", (text) => {
  expect(roster(text).characters).toEqual(roster(TWO).characters);
});

test("a fault in such a column names its own line, and a character called Ki turns nothing round", () => {
  expect(refusalOf(() => roster("name,Ann,Bob\nhea,5,6\ndef,1,many"))).toMatch(/^r\.csv:3: Bob's def/);
  expect(namesIn(roster("name,notes\nKi,a\nAnn,b\nBob,c"))).toBe("Ki Ann Bob");
});

test("what a ruleset says of many characters, it says once", () => {
  const csv = ["name,side,hea", ...Array.from({ length: 60 }, (_, at) => `rat${at},${at % 2 ? "x" : "y"},1`)].join(
    "\n",
  );
  expect(read("roster: r.csv", { rulesets, files: { "r.csv": csv } }).warnings).toEqual([
    expect.stringMatching(/^r\.csv:2: .*rat0 starts down.*The same holds for rat1, .* and 47 more\.$/),
  ]);
});

test.each(["roster", "include"])("a file that is no %s is not echoed", (key) => {
  for (const secret of ["TOKEN=hunter2\nB=1", "username\nhunter2", "!hunter2", "] hunter2"]) {
    expect(refusalOf(() => read(`${key}: .env`, { files: { ".env": secret } }))).not.toMatch(/hunter2/);
  }
});

describe("no row is ever left out", () => {
  test.each([
    "Sum,,307,14,15",
    "Gesamt,,307,14,15",
    "Yhteensä,,307,14,15",
    ",,307,14,15",
    "Average,,153.5,7,7.5",
    "Party total,all,300,14,15",
    "Saved last Monday",
    "Cy,thugs,6,9",
    "Cy,,150,4,6",
  ])("%j is refused by its line", (row) => {
    expect(refusalOf(() => roster(TWO + row))).toMatch(/^r\.csv:4: .* (Remove|Give) it/);
  });

  test.each([
    ["a twin with an odd name", "A,x,150,4,6\nAverage Joe,x,150,4,6\nMax,x,150,4,6"],
    ["a boss worth two henchmen", "A,x,50,2,3\nB,x,50,2,3\nBoss,x,100,4,6"],
    ["a middle tier", "Weak,x,50,2,3\nStrong,x,150,4,9\nMiddling,x,100,3,6"],
  ])("%s is a character", (_, rows) => {
    expect(roster(HEADER + rows).characters).toHaveLength(3);
  });
});

const withRoster = (text, csv) => read(text, { rulesets, files: { "r.csv": csv } });

test("a side beside the file fills the blanks", () => {
  const { cells } = withRoster("roster: { file: r.csv, side: thugs }", `${TWO}Cy,,150,4,6`);
  expect(cells[0].setup.characters.map(({ side }) => side)).toEqual(["heroes", "thugs", "thugs"]);
});

test.each([
  ["shift_jis", "91be9859", "太郎"],
  ["windows-1251", "c8e2e0ed", "Иван"],
  ["windows-1250", "4d69636861b3", "Michał"],
  ["macintosh", "47729aa765", "Größe"],
])("a file in %s is refused until its encoding is given", (encoding, hex, name) => {
  const bytes = Buffer.concat([Buffer.from("name,hea\n"), Buffer.from(hex, "hex"), Buffer.from(",50")]);
  expect(refusalOf(() => withRoster("roster: r.csv", bytes))).toMatch(/CSV UTF-8.*encoding/);
  const { cells } = withRoster(`roster: { file: r.csv, encoding: ${encoding} }\nstages: [rest]`, bytes);
  expect(cells[0].setup.characters[0].name).toBe(name);
});

test.each([
  ["hp", "45 (6d10 + 12)", { hea: 45 }],
  ["hp", "6d10+12 (45)", { hea: 45 }],
  ["hp", "45 (bloodied at 22)", { hea: 45 }],
  ["def", "7 (1d8+3)", { def: "1d8+3" }],
])("a stat block's %s of %s", (header, cell, figures) => {
  expect(roster(`name,${header}\nBo,${cell}`).characters).toEqual([{ name: "Bo", ...figures }]);
});

test("a score with its bonus is refused", () => {
  expect(refusalOf(() => roster("name,def\nBo,16 (+3)"))).toMatch(/holds two numbers/);
});

describe("columns", () => {
  const D20 = "ruleset: d20-fantasy\nroster:";

  test("are read by their usual names", () => {
    const csv = "Name,Side,Hit Points,Armor Class,Damage,Qty,Notes\nOrc,foes,15,13,1d12,3,angry\nAnn,us,9,9,1d4,1,";
    const { cells, warnings } = withRoster(`${D20} r.csv`, csv);
    expect(cells[0].setup.characters[0]).toMatchObject({ count: 3, sheet: { hp: 15, ac: 13, weapon: "1d12" } });
    expect(warnings).toEqual([]);
  });

  test("of numbers that nothing reads are refused, until they are mapped or skipped", () => {
    const csv = "name,side,Vigour,Age\nOrc,foes,15,30\nAnn,us,9,20";
    expect(refusalOf(() => withRoster(`${D20} r.csv`, csv))).toMatch(/"Vigour" and "Age" of numbers are not read/);
    const { cells } = withRoster(`${D20} { file: r.csv, columns: { Vigour: hp, Age: skip } }`, csv);
    expect(cells[0].setup.characters.map(({ sheet }) => sheet.hp)).toEqual([15, 9]);
  });

  test("that are misspelled are refused", () => {
    expect(refusalOf(() => roster("name,wepon\nAnn,katana"))).toMatch(/"wepon" is not read. Did you mean weapon/);
  });
});
