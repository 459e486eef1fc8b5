import { expect, it } from "vitest";
import { analysis, button, DUEL, field, finding, hashOf, tab, verdict, visit, workbenchOf, yaml } from "./visit.ts";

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

it("works with storage blocked, and says that nothing is kept", async () => {
  const prepare =
    'Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError"); } })';
  const page = await visit(workbenchOf(DUEL), { prepare });
  await button(page, "One more Thug").click();
  expect(await verdict(page)).toMatch(/Heroes win/);
  await page.getByText("This browser keeps nothing").waitFor();
});

it("puts the scenario in a link, which opens over saved work without losing it", async () => {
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
  await reader.goto(link);
  expect(await verdict(reader)).toBe(await verdict(sender));
  await reader.reload();
  expect(await yaml(reader)).toBe(EDITED);
  await button(reader, "Undo").click();
  expect(await yaml(reader)).toContain("count: 1");
  await button(reader, "Open").click();
  await field(reader, "A link from another workbench").fill(link);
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
