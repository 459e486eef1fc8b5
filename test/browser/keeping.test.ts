import { expect, it } from "vitest";
import {
  analysis,
  button,
  choose,
  DUEL,
  downloaded,
  drop,
  encounters,
  field,
  finding,
  hashOf,
  tab,
  verdict,
  visit,
  workbenchOf,
  yaml,
} from "./visit.ts";

const EDITED = DUEL.replace("count: 2", "count: 3");

it("keeps work across a reload, apart from another page's", async () => {
  const [first, second] = [workbenchOf(DUEL), workbenchOf(DUEL, "other.html")];
  const page = await visit(first);
  await button(page, "One more Thug").click();
  await page.goto(second);
  expect(await yaml(page)).toBe(DUEL);
  await page.goto(first);
  expect(await yaml(page)).toBe(EDITED);
});

it("lets two tabs on one encounter each keep their work, and tells both", async () => {
  const address = workbenchOf(DUEL);
  const first = await visit(address);
  await button(first, "One more Thug").click();
  const second = await first.context().newPage();
  await second.goto(address);
  await second.getByText("This is your saved work.").waitFor();
  await button(first, "One more Thug").click();
  await second.getByText("Another tab has changed this encounter.").waitFor();
  await field(second, "Health").fill("77");
  await second.getByText("this one is now a copy").waitFor();
  for (const page of [first, second]) await page.reload();
  expect(await yaml(first)).toBe(DUEL.replace("count: 2", "count: 4"));
  expect(await yaml(second)).toBe(EDITED.replace("Heroes", "Heroes, hea: 77"));
  await button(first, "Undo").click();
  expect(await yaml(first)).toBe(EDITED);
});

it("keeps a title and a name that are still being typed, and Redo, across a reload", async () => {
  const page = await visit(workbenchOf(DUEL));
  await field(page, "Name").fill("Mina");
  await page.reload();
  await tab(page, "Scene");
  await field(page.getByRole("region", { name: "Title and trials" }), "Name").fill("Night");
  await page.reload();
  await button(page, "Undo").click();
  await page.reload();
  await button(page, "Redo").click();
  expect(await yaml(page)).toBe(DUEL.replace("Aiko", "Mina").replace("Duel", "Night"));
});

it("duplicates, renames, deletes and exports encounters, and opens the export in another browser", async () => {
  const page = await visit(workbenchOf(DUEL));
  await choose(page, "Encounters", "Duplicate");
  await choose(page, "Encounters", "Rename");
  await field(page, "New name").fill("Ford");
  await page.keyboard.press("Enter");
  await choose(page, "Encounters", "Delete Duel");
  await button(page.locator(".notice"), "Undo").click();
  await button(page, "Encounters").click();
  const archive = await downloaded(page, button(page, "Export all"));
  const other = await visit(workbenchOf(DUEL));
  await drop(other.locator("h1"), { "encounters.zip": archive });
  await expect.poll(async () => (await encounters(other)).sort()).toEqual(["Duel", "Ford"]);
});

it("works with storage blocked, and says that nothing is kept", async () => {
  const prepare =
    'Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError"); } })';
  const page = await visit(workbenchOf(DUEL), { prepare });
  await button(page, "One more Thug").click();
  expect(await verdict(page)).toMatch(/Heroes win/);
  await page.getByText("storage is blocked or full").waitFor();
});

it("keeps work through a reload under full storage, and stores it once there is room", async () => {
  const page = await visit(workbenchOf(DUEL));
  page.on("dialog", (dialog) => dialog.accept());
  await page.evaluate(() => {
    for (let [size, key] = [2 ** 22, 0]; size >= 1; key++) {
      try {
        localStorage.setItem(String(key), "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await button(page, "One more Thug").click();
  await page.reload();
  await page.getByText("storage is blocked or full").waitFor();
  await choose(page, "Encounters", /^New$/);
  await page.reload();
  await choose(page, "Encounters", /^Duel/);
  expect([await yaml(page), await page.getByText("Another tab").count()]).toEqual([EDITED, 0]);
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  expect(await page.locator(".kept").textContent()).toBe("");
  expect(await page.evaluate(() => Object.values(localStorage).join())).toContain("count: 3");
});

it("brings back a deleted encounter at Ctrl+Z, and leaves the other's edit alone", async () => {
  const page = await visit(workbenchOf(DUEL));
  await choose(page, "Encounters", "Duplicate");
  await button(page, "One more Thug").click();
  await choose(page, "Encounters", /^Delete Duel$/);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Control+z");
  expect((await encounters(page)).sort()).toEqual(["Duel", "Duel 2"]);
  await choose(page, "Encounters", /^Duel 2/);
  expect(await field(page, "Number of Thug").inputValue()).toBe("3");
});

it("puts the scenario in a link, which opens beside saved work", async () => {
  const address = workbenchOf(DUEL);
  const sender = await visit(address, { permissions: ["clipboard-read", "clipboard-write"] });
  await button(sender, "One more Thug").click();
  await button(sender, "Share").click();
  await expect.poll(() => field(sender, "Link to this scenario").inputValue()).toContain("#scenario=");
  await button(sender, "Copy").click();
  await sender.getByText("Copied.").waitFor();
  const link = await sender.evaluate(() => navigator.clipboard.readText());

  const reader = await visit(address);
  await button(reader, "One fewer Thug").click();
  await reader.goto("about:blank");
  await reader.goto(new URL(link, address).href);
  expect(await verdict(reader)).toBe(await verdict(sender));
  await reader.reload();
  expect(await yaml(reader)).toBe(EDITED);
  await choose(reader, "Encounters", /^Duel (?!Open here)/);
  expect(await yaml(reader)).toContain("count: 1");
  await button(reader, "Open").click();
  await field(reader, "A link from another workbench").fill(`<${link}>.`);
  await reader.keyboard.press("Enter");
  await expect.poll(() => yaml(reader)).toBe(EDITED);
});

it("refuses a link that is damaged or too large, and keeps the work", async () => {
  const address = workbenchOf(DUEL);
  const page = await visit(address + hashOf(DUEL).slice(0, -20));
  expect(await page.locator(".notice").textContent()).toMatch(/damaged/);
  await page.goto(address + hashOf("#".repeat(100_000_000)));
  await expect.poll(() => page.locator(".notice").textContent()).toMatch(/at most 1,000,000 bytes/);
  expect(await yaml(page)).toBe(DUEL);
});

it("shows names as text everywhere", async () => {
  const name = "<u id=marked>x<u>";
  const text = `name: "${name}"\ntrials: 200\ncharacters: { "${name}": vagabond, __proto__: vagabond }\nsweep: { characters.__proto__.def: 1..3 }`;
  const page = await visit(workbenchOf(DUEL) + hashOf(text));
  expect(await verdict(page)).toContain(name);
  await expect.poll(() => analysis(page).locator(".drawing").first().textContent()).toContain(name);
  await button(page, "Replay the worst trial").click();
  expect(await finding(page)).toContain(name);
  for (const part of ["Scene", "YAML"]) await tab(page, part);
  expect(await page.locator("u").count()).toBe(0);
});

it("waits for a click before a huge run, which can be stopped", async () => {
  const page = await visit(workbenchOf(DUEL) + hashOf(DUEL.replace("500", "1000000000000")));
  await page.getByText("This is a large job: 1,000,000,000,000 trials").waitFor();
  await button(page, "Run it").click();
  await page.locator(".odds [data-state=rough]").waitFor();
  await button(page, "Stop").click();
  await page.getByText("Stopped early.").waitFor();
  await button(page, "Go on").waitFor();
});

it("ends a worker whose trials would take for ever, and answers the next scenario", async () => {
  const endless = `trials: 100
characters:
  a: { count: 300, hea: 1000000, str: 1, sta: 50, def: 0 }
  b: { count: 300, hea: 1000000, str: 1, sta: 50, def: 0 }
stages: [fight: { maxRounds: 100000 }]`;
  const page = await visit(workbenchOf(DUEL));
  const before = await verdict(page);
  await tab(page, "YAML");
  const ended = new Promise((resolve) => page.workers().map((worker) => worker.on("close", resolve)));
  await field(page, "The scenario as YAML").fill(endless);
  await page.getByRole("heading", { name: "Scenario" }).waitFor();
  expect(await page.locator(".odds .figures").getAttribute("data-state")).toBe("stale");
  await button(page, "Undo").click();
  await ended;
  expect(await verdict(page)).toBe(before);
});
