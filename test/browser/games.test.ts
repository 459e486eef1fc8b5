import { expect, it } from "vitest";
import {
  button,
  choose,
  DUEL,
  downloaded,
  drop,
  field,
  fileWith,
  finding,
  lethality,
  tab,
  verdict,
  visit,
  workbenchOf,
} from "./visit.ts";

// The first to hit wins. Whoever starts wins p / (1 - (1 - p)²): 2/3 at a half, and 6/11 at a sixth.
const GAME = `# First blood.
game: first-blood
title: First blood
attributes:
  hp: 1
down: hp <= 0
actions:
  strike:
    outcomes:
      hit: { when: 1d6 >= 4, lose: { target.hp: 1 } }
      miss: {}
`;

async function retype(page, line, text) {
  await page.locator(".cm-line", { hasText: line }).click();
  await page.keyboard.press("End");
  await page.keyboard.press("Shift+Home");
  await page.keyboard.insertText(text);
}

it("opens a dragged game file, follows edits to its rules, and keeps them in a reload, a link and a download", async () => {
  const page = await visit(workbenchOf(DUEL));
  await drop(page.getByRole("heading", { level: 1 }), { "mine.yaml": GAME });
  await page.getByRole("heading", { name: "First blood" }).waitFor();
  expect(await verdict(page)).toMatch(/66\.7%|66\.67%/);
  expect(await field(page, "HP").inputValue()).toBe("1");
  await button(page, "Pin to compare").click();
  await tab(page, "Game");
  expect(String(await downloaded(page, button(page, "Download game file")))).toBe(GAME);

  await retype(page, "hit:", "hit: { when: 1d6 >= luck, lose: { target.hp: 1 } }");
  await button(page, "Line 10:").waitFor();
  expect(await page.locator(".cm-line:has(.cm-lintRange-error)").innerText()).toContain("luck");
  await retype(page, "hit:", "hit: { when: 1d6 >= 6, lose: { target.hp: 1 } }");
  await expect.poll(() => verdict(page)).toMatch(/54\.5/);
  expect(await field(page, "Changes since the pin").innerText()).toMatch(/strike.*: 1d6 >= 4 → 1d6 >= 6$/i);
  expect(await finding(page)).toMatch(/\d/);

  const saved = fileWith("alone.yaml", await downloaded(page, button(page, "Download scenario")));
  const { cells } = JSON.parse(lethality("run", saved, "--method", "exact", "--json", "--no-report"));
  expect(cells[0].metrics["win.heroes"].estimate).toBeCloseTo(6 / 11, 9);
  await page.reload();
  expect(await verdict(page)).toMatch(/54\.5/);
  await button(page, "Share").click();
  await expect.poll(() => field(page, "Link to this scenario").inputValue()).toContain("#scenario=");
  const hash = (await field(page, "Link to this scenario").inputValue()).replace(/^[^#]*/, "");
  expect(await verdict(await visit(workbenchOf(DUEL) + hash))).toMatch(/54\.5/);
});

it("starts an encounter in a bundled game, whose form and completion follow it", async () => {
  const page = await visit(workbenchOf(DUEL));
  await choose(page, "Encounters", /^d20 fantasy/);
  expect(await field(page, "AC").inputValue()).toBe("18");
  expect(await verdict(page)).toMatch(/\d/);
  await page.locator("summary", { hasText: "More" }).first().click();
  const actions = page.getByRole("group", { name: "Actions" });
  await choose(actions, "Add", "Heal");
  expect(await actions.locator("summary").first().innerText()).toMatch(/^Heal/);
  await tab(page, "Game");
  await retype(page, "title:", "hea");
  await page.keyboard.press("Control+Space");
  expect(await page.locator(".cm-tooltip-autocomplete li").first().innerText()).toBe("health");
});
