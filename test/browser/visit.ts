import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import type { Browser } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { launchChromium } from "./browsers.ts";

export const DUEL = `# An even match.
name: Duel
trials: 500
characters:
  Aiko: { preset: vagabond, side: Heroes } # the hero
  Thug: { preset: street-thug, side: Thugs, count: 2 }
`;

let browser: Browser;
let folder: string;
const written = new Map();
let contexts = [];
let mishaps = [];

beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), "workbench-"));
  browser = await launchChromium();
});
afterEach(async () => {
  await Promise.all(contexts.map((context) => context.close()));
  const seen = mishaps;
  [contexts, mishaps] = [[], []];
  expect(seen, "errors, breaches of the page's policy and requests").toEqual([]);
});
afterAll(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

export function fileWith(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

export function lethality(...words) {
  return execFileSync(process.execPath, [resolve("dist/cli.cjs"), ...words], {
    cwd: folder,
    encoding: "utf8",
    stdio: "pipe",
  });
}

/** A file of the report that the command line writes for this scenario. */
export function reported(text, [command, ...flags], file = "summary.csv") {
  const out = mkdtempSync(join(folder, "report-"));
  lethality(command, fileWith("scenario.yaml", text), ...flags, "--out", out);
  return readFileSync(join(out, file), "utf8");
}

/** The address of a workbench that opens on this scenario, or on its usual one. */
export function workbenchOf(text, out = "workbench.html") {
  if (!written.has(out) || written.get(out) !== text)
    lethality("workbench", ...(text ? [fileWith("opening.yaml", text)] : []), "--no-open", "--out", out);
  written.set(out, text);
  return pathToFileURL(join(folder, out)).href;
}

export const hashOf = (text) => `#scenario=${deflateSync(text).toString("base64url")}`;

/** A page in a fresh profile with the network off. Anything that it logs as an error, or asks for, fails the test. */
export async function visit(address, { prepare, ...options } = {}) {
  const context = await browser.newContext({ offline: true, viewport: { width: 1360, height: 900 }, ...options });
  contexts.push(context);
  context.setDefaultTimeout(Number(process.env.PATIENCE ?? 60_000));
  context.on("weberror", (error) => mishaps.push(error.error().stack));
  context.on("console", (message) => message.type() === "error" && mishaps.push(message.text()));
  context.on("request", (request) => /^(file|blob|data):/.test(request.url()) || mishaps.push(request.url()));
  if (prepare) await context.addInitScript(prepare);
  const page = await context.newPage();
  await page.goto(address);
  return page;
}

export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const field = (within, name) => within.getByLabel(name, { exact: true });
export const tab = (page, name) => page.getByRole("tab", { name }).click();
export const analysis = (page) => page.locator(".views [role=tabpanel]:visible");

export async function verdict(page) {
  return page.locator(".odds [data-state=settled] .verdict").textContent();
}

export async function finding(page) {
  return analysis(page).locator("[data-state=settled]").innerText();
}

export async function yaml(page) {
  await tab(page, "YAML");
  await page.locator(".cm-line").first().waitFor();
  return (await page.locator(".cm-line").allTextContents()).join("\n");
}

export async function downloaded(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return readFileSync(await download.path());
}

export async function csvOf(page) {
  await finding(page);
  return String(await downloaded(page, button(analysis(page), "Download summary.csv")));
}

/** Drags files from the disk onto an element, as the operating system would: the page gets trusted events. */
export async function drop(target, files) {
  const session = await target.page().context().newCDPSession(target.page());
  const { x, y } = await target.boundingBox();
  const data = { items: [], files: Object.entries(files).map((file) => fileWith(...file)), dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: x + 8, y: y + 8, data });
}

export async function choose(within, menu, choice) {
  await button(within, menu).click();
  await within.locator(".popup").getByRole("button", { name: choice }).first().click();
}

export async function encounters(page) {
  await button(page, "Encounters").click();
  const names = await page
    .getByRole("region", { name: "Your encounters" })
    .locator(".choice")
    .evaluateAll((all) => all.map((each) => each.firstChild.textContent));
  await page.keyboard.press("Escape");
  return names;
}
