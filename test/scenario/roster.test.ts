import { expect, test } from "vitest";
import { parseRoster } from "../../src/scenario/roster/roster.ts";
import { game, refusalOf } from "./support.ts";

const roster = (text) => parseRoster(text, { file: "party.csv", ruleset: game });
const CLEAN = [
  { name: "Ann", hea: 1248, awa: "1d4" },
  { name: "Mr. Li", hea: 90 },
];

test.each([
  ["commas", "name,hea,awa\nAnn,1248,1d4\nMr. Li,90,\n"],
  ["semicolons and a grouped number", "name;hea;awa\r\nAnn;1,248;1d4\r\nMr. Li;90;\r\n"],
  ["semicolons and German numbers", "name;hea;awa\r\nAnn;1.248;1d4\r\nMr. Li;90,0;\r\n"],
  ["tabs and mixed line ends", "name\thea\tawa\rAnn\t1248\t1d4\r\nMr. Li\t90\t"],
  ["a sep line", "sep=;\nname;hea;awa\nAnn;1248;1d4\nMr. Li;90;"],
  [
    "a title with a stray quote, and blank rows",
    '"Our party, by name\n,,\nname,hea,awa\n\nAnn,1248,1d4\n,,\nMr. Li,90,',
  ],
  ["case, padding and aliases", ' NAME , Health (HP) , AWA \n Ann , "1,248" , 1D4 \n Mr.  Li , 90 , '],
  ["columns in another order, and empty ones", ",awa,HP,Character,\n,1d4,1248,Ann,\n,,90,Mr. Li,"],
  ["the header again", "name,hea,awa\nAnn,1248,1d4\nname,hea,awa\nMr. Li,90,"],
  ["a Markdown table", "| name | hea | awa |\n|---|---|---|\n| Ann | 1248 | 1d4 |\n| Mr. Li | 90 | |"],
])("%s", (_, text) => {
  expect(roster(text)).toMatchObject({ characters: CLEAN, unread: [] });
});

test.each([
  ["techniques", "Arm Bar; prophet", { techniques: ["arm-bar", "prophet"] }],
  ["techniques", '"arm-bar, prophet"', { techniques: ["arm-bar", "prophet"] }],
  ["techniques", "arm-bar|prophet", { techniques: ["arm-bar", "prophet"] }],
  ["techniques", '"[{use: prophet, when: {round: 1}}]"', { techniques: [{ use: "prophet", when: { round: 1 } }] }],
  ["climates", "desert: 40; polar: 5", { climates: { desert: 40, polar: 5 } }],
  ["climates", "{desert: 40}", { climates: { desert: 40 } }],
  ["climates.polar,Climates.Semi Arid", "5,6", { climates: { "semi-arid": 6, polar: 5 } }],
  ["preset,side,count", "Street Thug,Foes,3", { preset: "street-thug", side: "Foes", count: 3 }],
])("the column %s takes %s", (header, cell, figures) => {
  expect(roster(`name,${header}\nAnn,${cell}`).characters).toEqual([{ name: "Ann", ...figures }]);
});

test.each([
  ['Title\n\nname,notes,hea\nAnn,"two\nlines",5\nBob,,many', /^party\.csv:6: Bob's hea cannot be "many"/],
  ["name,hea\nAnn,1.248", /^party\.csv:2: .*ambiguous: the dot may group thousands/],
  ["name;hea\nAnn;1,5", /^party\.csv:2: .*a whole number/],
  ["name,hea\nAnn,1,248", /^party\.csv:2: .* has 3 cells/],
  ["name,hea,ki,awa\nAnn,1,248,3,\nBob,1,2,3", /^party\.csv:2: .* has 5 cells/],
  ['name,hea\nAnn,5\n"Bob,6\nCy,7', /^party\.csv:3: A quote/],
  ["name,hea\nAnn,5\nANN,6", /^party\.csv:3: .*same id/],
  ["name,hea,ki\n,5,6", /^party\.csv:2: This row has no name/],
  ["name,hea,HP\nAnn,5,6", /both mean hea/],
  ["who,hea\nAnn,5", /column called name/],
  ["side,hea\nheroes,5\nthugs,4", /column called name/],
  ["name,hea\nAnn,TRUE", /not a number/],
  ["name,hea\n", /no characters/],
  ["", /empty/],
  ["PK\u0003\u0004\u0000", /not plain text/],
])("%j is refused", (text, message) => {
  expect(refusalOf(() => roster(text))).toMatch(message);
});
