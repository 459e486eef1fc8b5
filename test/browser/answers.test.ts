import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import {
  analysis,
  button,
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
  expect(said).toMatch(/^Kanuki wins/);
  expect(unwrapped(lethality("run", "kanuki-vs-thug", ...pins, "--no-report"))).toContain(said);
  await expect.poll(() => page.getByRole("status", { name: "Verdict" }).textContent()).toBe(said);
  expect(await page.getByRole("heading", { level: 1 }).textContent()).toBe("Kanuki vs Street Thug in a storm");
  await analysis(page).locator(".drawing svg").first().waitFor();
});

it("answers every other experiment at a click", async () => {
  const page = await visit(workbenchOf());
  await button(page, "Experiments").click();
  const names = (await page.locator(".popup button").allTextContents()).map((name) => name.trim());
  await page.keyboard.press("Escape");
  expect(names.length).toBeGreaterThan(5);
  for (const name of names) {
    await button(page, "Experiments").click();
    await button(page, name).click();
    await page.getByRole("heading", { name }).waitFor();
    expect(await verdict(page)).toMatch(/\d/);
    for (const part of ["Scene", "Rules", "Sides", "Details"]) await tab(page, part);
    await button(analysis(page), "Download summary.csv").waitFor();
  }
});

it.each(["kanuki-vs-thug", "nanya-climate"])("sweeps %s to the command line's CSV, byte for byte", async (name) => {
  const text = readFileSync(`experiments/${name}.yaml`, "utf8").replace(/^trials: \d+/m, "trials: 300\nseed: 7");
  const page = await visit(workbenchOf(text));
  expect(await csvOf(page)).toBe(reported(text, ["run"]));
});

it("gives the same figures on many workers, and downloads the scenario and its charts", async () => {
  const prepare = 'Object.defineProperty(navigator, "hardwareConcurrency", { value: 5 })';
  const page = await visit(workbenchOf(DUEL), { prepare });
  expect(await csvOf(page)).toBe(reported(DUEL, ["run", "--workers", "1"]));
  expect(String(await downloaded(page, button(page, "Download scenario")))).toBe(DUEL);
  const chart = (format) => downloaded(page, page.getByRole("button", { name: `Download as ${format}` }).first());
  expect(String(await chart("SVG"))).toMatch(/^<svg.*Aiko/s);
  expect((await chart("PNG")).subarray(1, 4).toString()).toBe("PNG");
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
  await button(page, "Tune to an even fight").click();
  await finding(page);
  await field(page, "What to change").selectOption("characters.aiko.hea");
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
});

it("compares with a pinned result on the same dice, as the command line does", async () => {
  const page = await visit(workbenchOf(DUEL));
  await verdict(page);
  await button(page, "Pin to compare").click();
  await field(page, "Strength").fill("9");
  expect(await csvOf(page)).toBe(reported(DUEL, ["compare", "--with", "characters.aiko.str=9"]));
  expect(await field(page, "Changes since the pin").innerText()).toBe("Aiko, Strength: 6 to 9");
  await button(page, "Go back to it").click();
  expect(await yaml(page)).toBe(DUEL);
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
