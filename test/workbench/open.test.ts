import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { archiveOf } from "../../src/workbench/state/files.ts";
import { linkTo, textInLink } from "../../src/workbench/state/link.ts";
import { openFiles } from "../../src/workbench/state/open.ts";
import { tabOn } from "./support.ts";

const DUEL = "name: Duel\ncharacters:\n  Aiko: { side: Party, hea: 100 }\n  orc: { name: Grok, side: Orcs }\n";

async function opened(files, destination, tab = tabOn(DUEL)) {
  const given = Object.entries(files).map(([name, content]) => new File([content], name));
  await openFiles(tab.campaign, given, destination);
  return tab;
}
const cast = ({ store }) =>
  store.checked.present.cells[0].setup.characters.map(({ name, side, sheet }) => `${name} ${side} ${sheet.hea}`);

describe("a roster", () => {
  it("starts a side of its own when asked to, whatever the others are called", async () => {
    expect(cast(await opened({ "party.csv": "name,hea\nUg,9\n" }, "new side"))).toContain("Ug party-2 9");
  });

  it.each([
    ["Keep both", ["Aiko party 100", "Grok orcs 100+1d20", "Orc 2 party 9"]],
    ["Replace their figures", ["Aiko party 100", "Grok orcs 9"]],
  ])("asks about a character who is there already: %s", async (label, expected) => {
    const tab = await opened({ "a.csv": "name,hea\nOrc,9\n" });
    expect([tab.store.text, tab.store.question.details]).toEqual([DUEL, ["Grok is already on the side Orcs."]]);
    tab.store.question.answers.find((answer) => answer.label === label).choose();
    expect(cast(tab)).toEqual(expected);
  });

  it("replaces only the figures that it gives", async () => {
    const armed = DUEL.replace("hea: 100", "preset: soldier, hea: 100, weapon: katana, armor: 2");
    const { store } = await opened({ "a.csv": "Name;Health\nAiko;77\n" }, undefined, tabOn(armed));
    store.question.answers[1].choose();
    expect(store.text).toBe(armed.replace("100", "77"));
  });

  it("is refused for a weapon that is not known, with the one that was meant", async () => {
    const { store } = await opened({ "a.csv": "name,weapon\nJin,katanna\n" });
    expect([store.text, store.notice.text]).toEqual([DUEL, expect.stringMatching(/a\.csv:2.*"katana"/)]);
  });

  it("is refused with the line of a value that only the ruleset can fault", async () => {
    const { store } = await opened({ "a.csv": "name,def\nJin,2\nKen,-3\n" });
    expect([store.text, store.notice.text]).toEqual([DUEL, expect.stringMatching(/a\.csv:3: /)]);
  });

  it("gives its warnings, which go when it does", async () => {
    const { store, reload } = await opened({ "a.csv": "name,hea,shoe size\nC,9,11\n" });
    expect(store.notice.details.join()).toMatch(/shoe size/);
    store.undo();
    expect([store.notice, reload().store.notice]).toEqual([undefined, undefined]);
  });
});

it.each([
  ["package.json", '{ "name": "x", "version": "1.0.0", "scripts": { "test": "vitest" }, "type": "module" }'],
  ["empty.yaml", ""],
])("does not take %s for an encounter", async (name, text) => {
  const { campaign, store } = await opened({ [name]: text });
  expect([campaign.list().map(({ text }) => text), store.notice.tone]).toEqual([[DUEL], "refused"]);
});

it("names the encounter in an export that has a mistake, and keeps its title", async () => {
  const all = [
    { name: "峠", text: "name: 峠\ncharacters: { a: { hae: 1 } }\n" },
    { name: "Duel", text: DUEL },
  ];
  const { campaign, store } = await opened({ "encounters.zip": archiveOf(all) });
  expect(
    campaign
      .list()
      .map(({ name }) => name)
      .sort(),
  ).toEqual(["Duel", "峠"]);
  expect(store.notice.details).toEqual([expect.stringMatching(/峠\.yaml.*hae/)]);
});

it("opens a scenario and then, one by one, the files that it names", async () => {
  const tab = await opened({
    "night.yaml": "include: ../rules.yaml\nroster: ../shared/party.csv\ncharacters: { b: {} }\n",
  });
  expect(tab.store.notice.text).toMatch(/needs rules.yaml/);
  await opened({ "rules.yaml": "rules: { attackTie: attacker }" }, undefined, tab);
  await opened({ "party.csv": "name,hea\nGoro,130\n" }, undefined, tab);
  expect(cast(tab)).toContain("Goro party 130");
  expect(tab.store.checked.scenario.document).toMatchObject({ name: "night", rules: { attackTie: "attacker" } });
});

it("opens what was exported, each encounter as it was", async () => {
  const all = [`# 侍\n${DUEL}`, DUEL.replace("100", "5"), "characters: ["].map((text) => ({ name: "Duel", text }));
  const { campaign } = await opened({ "encounters.zip": archiveOf(all) });
  expect(new Set(campaign.list().map(({ text }) => text))).toEqual(new Set(all.map(({ text }) => text)));
  expect((await opened({ "bad.zip": "PK" })).store.notice.text).toMatch(/damaged/);
});

describe("a link", () => {
  const linkOf = (text) => `#scenario=${deflateSync(text).toString("base64url")}`;

  it("carries the text, comments and all, and no folder of the sender's", async () => {
    const text = `# 侍 ~~~???\n${DUEL}`;
    const link = await linkTo(text, "file:///home/gm/w.html#old");
    expect(link).toMatch(/^workbench.html#scenario=/);
    expect(await textInLink(link)).toBe(text);
  });

  it("of the first workbench opens", async () => {
    const [saved] = Object.values(JSON.parse(readFileSync("test/fixtures/workbench-1/local-storage.json", "utf8")));
    expect(await textInLink(readFileSync("test/fixtures/workbench-1/link.txt", "utf8"))).toBe(JSON.parse(saved).text);
  });

  it("opens as mail leaves it", async () => {
    const link = linkOf(DUEL);
    for (const mailed of [`${link}.`, `<${link}>`, `Try ${link} tonight`, `${link.slice(0, 40)}\n${link.slice(40)}`])
      expect(await textInLink(mailed)).toBe(DUEL);
  });

  it("is refused past the limit on a scenario's size", async () => {
    expect(await textInLink(linkOf("#".repeat(1_000_000)))).toHaveLength(1_000_000);
    await expect(textInLink(linkOf("#".repeat(20_000_000)))).rejects.toThrow(/at most 1,000,000 bytes/);
  });

  it.each(["#scenario=", "#scenario=%%%", linkOf(DUEL).slice(0, -8)])("is refused when damaged: %s", async (link) => {
    await expect(textInLink(link)).rejects.toThrow(/damaged or cut short/);
  });
});
