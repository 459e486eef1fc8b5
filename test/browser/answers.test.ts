import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { bundledExperiments } from "../../src/node/scenario-files.ts";
import {
  analysis,
  button,
  choose,
  csvOf,
  DUEL,
  downloaded,
  field,
  fileWith,
  finding,
  lethality,
  reported,
  tab,
  verdict,
  visit,
  workbenchOf,
  yaml,
} from "./visit.ts";

const unwrapped = (text) => text.replace(/\s+/g, " ");

it("opens on Kanuki in a storm with the command line's answer, and goes on to the sweep", async () => {
  const page = await visit(workbenchOf());
  const pins = ["--set", "environment.storm=heavy", "--set", "characters.street-thug.count=1"];
  const said = await verdict(page);
  expect(said).toMatch(/^Trivial: Kanuki wins/);
  expect(unwrapped(lethality("run", "kanuki-vs-thug", ...pins, "--method", "auto", "--no-report"))).toContain(said);
  await expect.poll(() => page.getByRole("status", { name: "Verdict" }).textContent()).toBe(said);
  expect(await page.getByRole("heading", { level: 1 }).textContent()).toBe("Kanuki vs Street Thug in a storm");
  await analysis(page).locator(".drawing svg").first().waitFor();
});

it("answers every other experiment at a click", async () => {
  const page = await visit(workbenchOf(DUEL));
  await button(page, "Encounters").click();
  const names = (await page.getByRole("region", { name: "Start from an example" }).locator("button").allTextContents())
    .slice(1)
    .map((name) => name.trim());
  await page.keyboard.press("Escape");
  expect(names.length).toBe(bundledExperiments().length);
  // Other tests make real clicks on these, each of which waits for frames to be painted.
  const press = (control) => control.dispatchEvent("click");
  for (const name of names) {
    await press(button(page, "Encounters"));
    await press(button(page, name));
    await page.getByRole("heading", { name }).waitFor();
    expect(await page.locator(".odds .figures:not([inert]) .verdict").textContent()).toMatch(/\d/);
    for (const part of ["scene", "rules", "sides", "details"]) await press(page.locator(`#tab-${part}`));
    await page.locator("#panel-details [aria-label='Download summary.csv']").waitFor();
  }
});

it.each(["kanuki-vs-thug", "nanya-climate"])("sweeps %s to the command line's CSV, byte for byte", async (name) => {
  const text = readFileSync(`experiments/${name}.yaml`, "utf8").replace(/^trials: \d+/m, "trials: 150\nseed: 7");
  const page = await visit(workbenchOf(text));
  expect(await csvOf(page)).toBe(reported(text, ["run"]));
});

it("gives the same figures on many workers, and downloads the scenario and its charts", async () => {
  const prepare = 'Object.defineProperty(navigator, "hardwareConcurrency", { value: 5 })';
  // Too many to solve, so the page's last word is its sample.
  const crowd = DUEL.replace("count: 2", "count: 7");
  const page = await visit(workbenchOf(crowd), { prepare });
  expect(await csvOf(page)).toBe(reported(crowd, ["run", "--workers", "1"]));
  expect(String(await downloaded(page, button(page, "Download scenario")))).toBe(crowd);
  const chart = (format) => downloaded(page, page.getByRole("button", { name: `Download as ${format}` }).first());
  expect(String(await chart("SVG"))).toMatch(/^<svg.*Aiko/s);
  expect((await chart("PNG")).subarray(1, 4).toString()).toBe("PNG");
});

it("shows the command line's tables, and survival curves", async () => {
  const page = await visit(workbenchOf(DUEL));
  await verdict(page);
  const said = unwrapped(lethality("run", fileWith("duel.yaml", DUEL), "--method", "auto", "--no-report"));
  const rows = await page.locator(".odds tbody tr").allInnerTexts();
  expect(rows.map(unwrapped)).toContainEqual(expect.stringMatching(/^Aiko [\d.]+%/));
  for (const row of rows) expect(said).toContain(unwrapped(row).trim());
  await page
    .getByRole("figure", { name: /^Time until/ })
    .locator(".drawing svg")
    .first()
    .waitFor();
});

it("sweeps a field at a click, and writes the sweep in only when asked", async () => {
  const page = await visit(workbenchOf(DUEL));
  await field(page, "Defense").focus();
  await button(page, "Sweep Defense").click();
  expect(await csvOf(page)).toBe(reported(`${DUEL}sweep: { characters.aiko.def: 1..10 }`, ["run"]));
  expect(await yaml(page)).toBe(DUEL);
  await field(page, "Values").fill("2, 4");
  await page.keyboard.press("Enter");
  await button(page, "Keep in the scenario").click();
  expect(await yaml(page)).toBe(`${DUEL}sweep:\n  characters.aiko.def: [2, 4]\n`);
});

it("tunes to an even fight as the command line does, and takes the value", async () => {
  const page = await visit(workbenchOf(DUEL));
  await verdict(page);
  await choose(page.locator(".odds"), "More", "Tune to an even fight");
  await finding(page);
  await field(page, "What to change").selectOption("characters.aiko.hea");
  const coarse = await field(page, "Values to try").inputValue();
  await finding(page);
  await button(page, "Look closer").click();
  expect(await field(page, "Values to try").inputValue()).not.toBe(coarse);
  const flags = [
    "--vary",
    `characters.aiko.hea=${await field(page, "Values to try").inputValue()}`,
    "--target",
    "win.heroes=0.5",
  ];
  const { best } = JSON.parse(lethality("tune", fileWith("duel.yaml", DUEL), ...flags, "--json", "--no-report"));
  await button(page, `Use ${best.params["characters.aiko.hea"]}`).click();
  expect(await yaml(page)).toContain(`hea: ${best.params["characters.aiko.hea"]} }`);
  expect(unwrapped(lethality("run", fileWith("tuned.yaml", await yaml(page)), "--no-report"))).toContain(
    await verdict(page),
  );
  await field(page, "Goal").fill("96%");
  await choose(page.locator(".odds"), "More", "Tune to an even fight");
  expect([await field(page, "Goal").inputValue(), await field(page, "What to change").inputValue()]).toEqual([
    "50%",
    "",
  ]);
});

it("evens a close duel by the foe's sheet, since a second foe would overshoot", async () => {
  const page = await visit(
    workbenchOf(readFileSync("experiments/fair-katana.yaml", "utf8").replace(/^trials: \d+/m, "trials: 500")),
  );
  await verdict(page);
  await button(page, "Tune to an even fight").click();
  expect(await finding(page)).toMatch(/Soldier wins is about 50%/);
  const levers = await analysis(page).getByRole("button", { name: /^Use / }).allInnerTexts();
  expect(levers).toHaveLength(3);
  expect(levers.filter((lever) => /Soldier|count/i.test(lever))).toEqual([]);
});

it("compares with a pinned result on the same dice, as the command line does", async () => {
  const page = await visit(workbenchOf(DUEL));
  await verdict(page);
  await button(page, "Pin to compare").click();
  await field(page, "Strength").fill("9");
  expect(await csvOf(page)).toBe(reported(DUEL, ["compare", "--with", "characters.aiko.str=9"]));
  expect(await field(page, "Changes since the pin").innerText()).toBe("Aiko, Strength: 6 → 9");
  expect(await page.locator(".pinned p").textContent()).toMatch(/^Pinned: /);
  await button(page, "Go back to it").click();
  expect(await yaml(page)).toBe(DUEL);
  await choose(page, "Encounters", /^New$/);
  await tab(page, "Compare");
  expect(await page.locator(".pinned p").textContent()).toMatch(/^Pinned in “Duel”: /);
});

it("says that a verdict pinned early is rough, until it has sharpened", async () => {
  // Holds back the trials after the first hundred, until the test lets them go.
  const prepare = `{
    const post = Worker.prototype.postMessage;
    const released = new Promise((resolve) => { window.release = resolve; });
    Worker.prototype.postMessage = function (jobs) {
      if (jobs[0].from >= 100) released.then(() => post.call(this, jobs));
      else post.call(this, jobs);
    };
  }`;
  const page = await visit(workbenchOf(DUEL), { prepare });
  await button(page, "Pin to compare").click();
  expect(await page.locator(".pinned p").textContent()).toMatch(/^Pinned: After 100 of 500 trials: /);
  await page.evaluate("release()");
  const sharp = await verdict(page);
  expect(await page.locator(".pinned p").textContent()).toBe(`Pinned: ${sharp}`);
});

it("replays the worst trial, and each in which something happened", async () => {
  const page = await visit(workbenchOf(DUEL));
  const file = fileWith("duel.yaml", DUEL);
  const isTold = async (...flags) => {
    const { lines, trial } = JSON.parse(lethality("replay", file, ...flags, "--json"));
    const expected = lines.map(({ text, detail }) => (detail ? `${text} ${detail}` : text));
    await expect.poll(() => page.locator("[data-state=settled] .story li").allTextContents()).toEqual(expected);
    return trial;
  };
  await verdict(page);
  await button(page, "Replay the worst trial").click();
  const { stories } = JSON.parse(reported(DUEL, ["run"], "results.json"));
  await isTold("--trial", String(stories.worst.trial));
  await field(page, "Which trial").selectOption("down.aiko");
  const first = await isTold("--where", "down.aiko");
  await button(page, "Next such trial").click();
  await isTold("--where", "down.aiko", "--trial", String(first + 1));
});
