import { expect, it } from "vitest";
import { MONSTERS } from "../support/bestiary.ts";
import { analysis, button, choose, DUEL, drop, field, finding, verdict, visit, workbenchOf } from "./visit.ts";

it("takes a GM from a dropped bestiary to a safer encounter and its sheet, with no YAML", async () => {
  const page = await visit(workbenchOf(DUEL), {
    prepare: () => Object.assign(window, { print: () => (window.hasPrinted = true) }),
  });
  await drop(page.getByRole("heading", { level: 1 }), { "monsters.json": JSON.stringify(MONSTERS) });
  const bestiary = page.getByRole("region", { name: "Bestiary" });
  const add = async (query, name) => {
    await bestiary.getByRole("searchbox").fill(query);
    await expect.poll(() => bestiary.getByRole("button").count()).toBe(1);
    await bestiary.getByRole("button", { name }).click();
  };
  await add("brute", "Add Bog Brute");
  await add("cr 5", "Add Bog Brute");
  await add("3", /Add Mire Hag.*Not modelled: Evil Eye/);
  expect(await field(page, "Number of Bog Brute").inputValue()).toBe("2");
  expect(await verdict(page)).toMatch(/^Deadly: the party wins/);
  expect(await page.locator(".odds").innerText()).toMatch(/not modelled for Mire Hag: Evil Eye/i);

  await button(page, "Make it safer").click();
  await finding(page);
  await analysis(page)
    .getByRole("button", { name: /^(Use|Apply)/ })
    .first()
    .click();
  await expect.poll(() => verdict(page), { timeout: 60_000 }).not.toMatch(/^(Deadly|Hard)/);

  await choose(page.locator(".odds"), "More", "Print the sheet");
  await expect.poll(() => page.evaluate(() => window.hasPrinted)).toBe(true);
  await page.emulateMedia({ media: "print" });
  expect([await page.locator(".verdict").isVisible(), await bestiary.isVisible()]).toEqual([true, false]);

  await page.emulateMedia({ media: "screen" });
  await page.reload();
  expect(await page.getByRole("article").count()).toBe(6);
});
