import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import {
  analysis,
  button,
  choose,
  DUEL,
  drop,
  field,
  fileWith,
  finding,
  lethality,
  verdict,
  visit,
  workbenchOf,
  yaml,
} from "./visit.ts";

const AMBUSH = `name: Ambush
trials: 1000
characters:
  Aiko: { preset: vagabond, side: Heroes, target: strongest }
  Goro: { preset: vagabond, side: Heroes, target: strongest }
  Ox: { preset: street-thug, side: Thugs, hea: 300, str: 1 }
  Viper: { preset: vagabond, side: Thugs, hea: 30, str: 12, weapon: katana }
`;

const said = (text, ...flags) =>
  lethality("run", fileWith("said.yaml", text), ...flags, "--no-report").replace(/\s+/g, " ");
const json = (command, text, ...flags) =>
  JSON.parse(lethality(command, fileWith("asked.yaml", text), ...flags, "--json", "--no-report"));
const more = (page, choice) => choose(page.locator(".odds"), "More", choice);

it("takes a dragged workbook as a roster", async () => {
  const page = await visit(workbenchOf(DUEL));
  const workbook = readFileSync("test/fixtures/real-files/party.xlsx");
  await drop(page.getByRole("region", { name: "Side Heroes" }), { "party.xlsx": workbook });
  const { characters } = json("run", "roster: party.xlsx\ntrials: 10\ncharacters: { Foe: { side: foes } }");
  const names = characters.map(({ name }) => name).filter((name) => name !== "Foe");
  expect(names.length).toBeGreaterThan(1);
  if (await button(page, "Keep both").isVisible()) await button(page, "Keep both").click();
  for (const name of names) await page.getByRole("article", { name, exact: true }).waitFor();
  expect(await verdict(page)).toMatch(/\d%/);
});

it("gives exact odds where they are quick, and shows current and full Health", async () => {
  const frail = "{ preset: street-thug, hea: 20, def: 2, sta: 2, str: 4 }";
  const page = await visit(workbenchOf(`trials: 200\ncharacters:\n  Ann: ${frail}\n  Bo: ${frail}\n`));
  await field(page, "Full Health").fill("60");
  await page.getByText("HEA 20 of 60").waitFor();
  const exact = await verdict(page);
  expect(await page.locator(".odds .status").innerText()).toMatch(/^Exact odds/);
  expect(said(await yaml(page), "--method", "exact")).toContain(exact);
  await button(page, "Replay the worst trial").click();
  expect(await finding(page)).toContain("Ann");
});

it("answers a question built from menus, which follows a rename, and counts only chosen trials", async () => {
  const page = await visit(workbenchOf(DUEL));
  await verdict(page);
  await more(page, "Ask your own question");
  await field(page, "What").selectOption("win.heroes");
  await button(page, "Add a part").click();
  await field(field(page, "Part 2"), "What").selectOption("hea.aiko");
  await field(page, "Amount").fill("60");
  await page.keyboard.press("Enter");
  await button(page, "How likely is that?").click();
  const asked = `${DUEL}metrics:\n  question-1: win.heroes and hea.aiko < 60\n`;
  const questions = field(page, "Your questions");
  await verdict(page);
  const { estimate } = json("run", asked).cells[0].metrics["question-1"];
  expect(Number.parseFloat(await questions.locator("b").innerText())).toBeCloseTo(estimate * 100, -0.01);
  await field(page.getByRole("article", { name: "Aiko" }), "Name").fill("Mei");
  await page.keyboard.press("Enter");
  await questions.getByText("Mei's Health left is under 60").waitFor();

  await button(page, "Remove part 1").click();
  await field(page, "What").selectOption("everDown.thug");
  await field(page, "How").selectOption({ label: "at least one of them" });
  await button(page, "Count only such trials").click();
  await expect.poll(() => verdict(page)).toMatch(/^In those trials, /);
  await questions.getByText("Only the trials in which Thug goes down (at least one of them)").waitFor();
  expect(said(await yaml(page))).toContain(await verdict(page));
  expect(await page.getByRole("status", { name: "Verdict" }).textContent()).toMatch(/^Only some trials count/);
  await button(page, "Count all trials").click();
  await page.getByRole("button", { name: /^Remove the question/ }).click();
  expect(await yaml(page)).toBe(DUEL.replace("Aiko", "Mei"));
});

it("tunes to several goals as the command line does", async () => {
  const page = await visit(workbenchOf(DUEL));
  await verdict(page);
  await more(page, "Tune to a close call");
  await field(page, "What to change").selectOption("characters.thug.count");
  await field(page, "Values to try").fill("1..4");
  await page.keyboard.press("Enter");
  const goals = ["--target", "anyDown.heroes>=0.5", "--target", "anyDead.heroes<=0.05"];
  const flags = ["--vary", "characters.thug.count=1..4", ...goals];
  const told = lethality("tune", fileWith("duel.yaml", DUEL), ...flags, "--no-report").replace(/\s+/g, " ");
  await finding(page);
  expect(told).toContain(await analysis(page).locator(".sentences p").first().innerText());
  await button(page, "Remove goal 2").click();
  await button(page, "Add a goal").click();
  expect(await field(page, "And also").inputValue()).toBe("anyDead.heroes");
});

it("gives the styles of play, and applies either side's best plan at a click", async () => {
  const page = await visit(workbenchOf(AMBUSH));
  const written = await verdict(page);
  expect(await page.locator(".odds thead").first().innerText()).toMatch(/as written/i);
  expect(said(AMBUSH)).toContain(written);
  expect(await finding(page)).not.toContain("lethality tactics");
  await more(page, "Find our best plan");
  await button(page, "Use this plan").click();
  const { params } = json("tactics", AMBUSH, "--side", "heroes").best;
  const sets = Object.entries(params).flatMap(([path, value]) => ["--set", `${path}=${JSON.stringify(value)}`]);
  expect(sets.length).toBeGreaterThan(0);
  expect(said(AMBUSH, ...sets)).toContain(await verdict(page));
  await more(page, "Play the enemy well");
  expect(await field(page, "Whose plan").inputValue()).toBe("thugs");
  expect(await finding(page)).toMatch(/Thugs/);
  await button(page.locator("header"), "Undo").click();
  expect(await yaml(page)).toBe(AMBUSH);
});
