import { expect, it } from "vitest";
import { parse } from "yaml";
import {
  button,
  choose,
  csvOf,
  DUEL,
  drop,
  encounters,
  field,
  reported,
  tab,
  verdict,
  visit,
  workbenchOf,
  yaml,
} from "./visit.ts";

const region = (page, name) => page.getByRole("region", { name, exact: true });

it("builds a scenario by form that the command line answers alike, and keeps the comments", async () => {
  const page = await visit(workbenchOf(DUEL));
  await field(page, "Health").fill("100+2d6");
  await field(page, "Weapon").selectOption("katana");
  await choose(page.getByRole("group", { name: "Techniques" }), "Add", /^Arm bar/);
  await choose(page.getByRole("group", { name: "Techniques" }), "Add", /^Prophet/);
  await button(page, "Try Prophet earlier").click();
  await page.getByText("Prophet", { exact: true }).click();
  await field(page, "Round").fill("2");
  await choose(region(page, "Side Thugs"), "Add a character", /^Soldier/);
  await button(page, "One fewer Thug").click();
  await tab(page, "Scene");
  await field(page, "Storm").selectOption("tornadic");
  await button(page, "Deep").click();
  await field(page, "Ambush").selectOption("thugs");
  await choose(page.getByRole("group", { name: "Retreat" }), "Add", "Thugs");
  await choose(page, "Add a stage", /^Swim/);
  await button(page, "Move Swim earlier").click();
  await tab(page, "Rules");
  await page.getByText("Who wins when the Action Roll and the Reaction Roll tie.").waitFor();
  await field(page, "Attack tie").selectOption("attacker");

  const meant = `name: Duel
trials: 500
rules: { attackTie: attacker }
characters:
  Aiko:
    { preset: vagabond, side: Heroes, hea: 100+2d6, weapon: katana, techniques: [{ use: prophet, when: { round: 2 } }, arm-bar] }
  Thug: { preset: street-thug, side: Thugs }
  Soldier: { preset: soldier, side: Thugs }
environment: { storm: tornadic }
stages: [{ swim: { who: heroes } }, { fight: { ambush: thugs, retreat: { thugs: 1/2 }, environment: { water: deep } } }]`;
  expect(await csvOf(page)).toBe(reported(meant, ["run"]));
  expect(await yaml(page)).toMatch(/^# An even match.\nname: Duel\n.*# the hero\n {2}Thug/s);
});

it("starts a character wounded, and with a condition for so many rounds", async () => {
  const page = await visit(workbenchOf(DUEL));
  await page.locator(".sheet").locator("summary", { hasText: /^More/ }).click();
  await field(page, "Full Health").fill("130");
  await button(page, "Blinded").click();
  await button(page, "Stunned").click();
  await field(page, "Stunned only for (rounds)").fill("2");
  await page.keyboard.press("Enter");
  expect(await yaml(page)).toMatch(/maxHea: 130.*conditions: \[blinded, \{ stunned: 2 \}\]/s);
});

it("can add a stage of every kind", async () => {
  const page = await visit(workbenchOf(DUEL.replace("500", "20")));
  await tab(page, "Scene");
  await button(page, "Add a stage").click();
  const kinds = await page.locator(".popup button").count();
  await page.keyboard.press("Escape");
  for (let kind = 0; kind < kinds; kind++) {
    await button(page, "Add a stage").click();
    await page.locator(".popup button").nth(kind).click();
  }
  expect(await page.locator(".stage-card").count()).toBe(kinds + 1);
  expect(await verdict(page)).toMatch(/%/);
});

it("makes a weapon, a technique and a table's row without YAML, from a blank start", async () => {
  const page = await visit(workbenchOf(DUEL));
  await choose(page, "Encounters", /^New$/);
  await field(page, "Weapon").selectOption("new entry");
  await field(page, "Name of the weapon").fill("Long Spear");
  await field(page, "ATP").fill("12");
  await choose(page.getByRole("group", { name: "Techniques" }), "Add", /^A new technique/);
  await field(page, "Name of the technique").fill("Lunge");
  await field(page, "Damage").fill("3");
  await page.locator("summary", { hasText: "More" }).click();
  await field(page, "Target").selectOption("by name");
  await button(page, "Take Foe off the list").waitFor();
  await tab(page, "Rules");
  const tables = region(page, "Tables");
  await tables.locator("summary", { hasText: "Critical table" }).click();
  await button(tables, "Add a row").click();
  await field(tables, "Up to").fill("30");
  expect(await yaml(page)).toMatch(
    /weapon: long-spear, techniques: \[lunge\], target: \[foe\].*long-spear: { atp: 12 }.*lunge: { damage: 3 }.*upTo: 20.*upTo: 30/s,
  );
});

it("removes one stage at a double click, and asks before it takes more than was asked for", async () => {
  const stages = "stages: [fight, wait: { rounds: 1 }, wait: { rounds: 2 }, wait: { rounds: 3 }]\n";
  const page = await visit(workbenchOf(`${DUEL}${stages}sweep: { stages.3.rounds: [3, 4] }\n`));
  await tab(page, "Scene");
  await button(page, "Remove Wait").first().dblclick();
  expect(await page.locator(".stage-card").count()).toBe(3);
  await button(page, "Remove Wait").last().click();
  expect(await page.getByRole("dialog").textContent()).toContain("The sweep of Rounds in Wait will be removed.");
  await button(page, "Cancel").click();
  expect(await yaml(page)).toContain("stages.2.rounds");
});

it("completes a key and its value in the YAML, and shares the page's Undo", async () => {
  const page = await visit(workbenchOf(DUEL));
  await tab(page, "YAML");
  await field(page, "The scenario as YAML").press("Control+End");
  await page.keyboard.type("rules: { attackT");
  await page.getByRole("option", { name: "attackTie" }).click();
  await page.keyboard.type("rer");
  await page.getByRole("option", { name: "reroll" }).click();
  const typed = await yaml(page);
  expect(typed).toBe(`${DUEL}rules: { attackTie: reroll}`);
  await page.keyboard.press("Control+z");
  await expect.poll(() => yaml(page)).not.toBe(typed);
  await page.keyboard.press("Control+y");
  await expect.poll(() => yaml(page)).toBe(typed);
});

it("has a form for Nanya too", async () => {
  const text =
    "name: Trek\nruleset: nanya\ntrials: 500\ncharacters: { Ida: {} }\nenvironment: { climate: desert }\nstages: [survive: { hectons: 50 }]\n";
  const page = await visit(workbenchOf(text));
  await choose(page.getByRole("group", { name: "Climate skill" }), "Add", /^Desert/);
  await field(page, "Desert").fill("60");
  expect(await csvOf(page)).toBe(
    reported(text, ["run", "--method", "auto", "--set", "characters.ida.climates.desert=60"]),
  );
});

it("keeps a refused value in its box with the reason, and out of the scenario", async () => {
  const page = await visit(workbenchOf(DUEL));
  await field(page, "Health").selectText();
  await page.keyboard.type("12O");
  await page.keyboard.press("Escape");
  expect(await field(page, "Health").inputValue()).toBe("118");
  await field(page, "Health").selectText();
  await page.keyboard.type("2q6");
  await page.keyboard.press("Tab");
  expect(await page.getByRole("alert").textContent()).toMatch(/^This cannot be "2q6"\. .* It is still 118\.$/);
  await field(page, "Defense").fill("7");
  await page.keyboard.press("Tab");
  expect([await field(page, "Health").inputValue(), await page.getByRole("alert").count()]).toEqual(["2q6", 1]);
  expect(await yaml(page)).toBe(DUEL.replace("Heroes", "Heroes, def: 7"));
  await page.locator(".notice").getByText("Health is still 118.").waitFor();
});

it("keeps the YAML and the form in step, and shows a mistake at its line with the figures greyed", async () => {
  const page = await visit(workbenchOf(DUEL));
  const before = await verdict(page);
  await tab(page, "YAML");
  const faulty = DUEL.replace("count: 2", "cuont: 5");
  await field(page, "The scenario as YAML").fill(faulty);
  expect(await page.locator(".odds .figures").getAttribute("data-state")).toBe("stale");
  await expect.poll(() => page.locator("#yaml-problem").textContent()).toMatch(/^Line 6: .*Did you mean "count"/);
  await expect.poll(() => page.locator(".cm-lintRange-error").textContent()).toBe("cuont");
  expect(await page.getByRole("status", { name: "Verdict" }).textContent()).toBe("");
  await page.reload();
  expect(await yaml(page)).toBe(faulty);
  await field(page, "The scenario as YAML").fill(DUEL.replace("count: 2", "count: 5"));
  expect(await verdict(page)).not.toBe(before);
  await tab(page, "Sides");
  expect(await field(page, "Number of Thug").inputValue()).toBe("5");
});

it("takes a roster dragged from the disk and dropped on a side, and says what is wrong with a bad one", async () => {
  const page = await visit(workbenchOf(DUEL));
  await drop(region(page, "Side Heroes"), { "party.csv": "Name;HP;Notes\r\nGoro;130;big\r\nMina;104;quick\r\n" });
  await region(page, "Side Heroes").getByRole("article", { name: "Mina" }).waitFor();
  expect(await page.locator(".notice").textContent()).toMatch(/Put 2 characters on “Heroes”/);
  await drop(page.locator("h1"), { "bad.csv": "name,hea\nJin,lots\n" });
  await expect.poll(() => page.locator(".notice").textContent()).toMatch(/bad.csv:2/);
  expect(await yaml(page)).toBe(`${DUEL}  Goro: { side: Heroes, hea: 130 }\n  Mina: { side: Heroes, hea: 104 }\n`);
});

it("opens a dropped scenario with its roster, beside the work", async () => {
  const page = await visit(workbenchOf(DUEL));
  const night = "trials: 100\nroster: shared/party.csv\ncharacters: { thug: street-thug }\n";
  await button(page, "One more Thug").click();
  await drop(page.locator("h1"), { "party.csv": "name,hea\nGoro,130\n", "night.yaml": night });
  await page.getByRole("heading", { name: "night" }).waitFor();
  await page.getByRole("article", { name: "Goro" }).waitFor();
  expect(await encounters(page)).toEqual(["night", "Duel"]);
});

it("works by keyboard alone, with focus in sight", async () => {
  const page = await visit(workbenchOf(DUEL));
  const reach = async (control) => {
    for (let presses = 0; !(await control.evaluate((element) => element === document.activeElement)); presses++) {
      expect(presses).toBeLessThan(60);
      await page.keyboard.press("Tab");
    }
    expect(await control.evaluate((element) => getComputedStyle(element).outlineStyle)).toBe("solid");
  };
  await reach(page.getByRole("tab", { name: "Sides" }));
  await page.keyboard.press("ArrowRight");
  await reach(field(page, "Distance (yards)"));
  await page.keyboard.press("ArrowUp");
  await reach(button(page, "Sweep Distance (yards)"));
  await reach(button(page, "Tune Distance (yards)"));
  await reach(button(page, "Add a stage"));
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await page.getByText("2. Swim").waitFor();
  expect(await field(page, "Stage 2").locator("summary").first().innerText()).toContain("swim-1");
  await page.keyboard.press("Control+z");
  expect(await yaml(page)).toMatch(/distance: 1 }\n$/);
});

it.each(["Add a stage", "Encounters", "More"])("walks the whole menu %s by its arrow keys, both ways", async (name) => {
  const page = await visit(workbenchOf(DUEL));
  await verdict(page);
  await tab(page, "Scene");
  await button(page, name).press("ArrowDown");
  const items = await page.locator(".popup .choice").allTextContents();
  const walk = async (key) => {
    const met = [];
    for (const _ of items) {
      await page.keyboard.press(key);
      met.push(await page.evaluate(() => document.activeElement.textContent));
    }
    return met;
  };
  expect(items.length).toBeGreaterThan(3);
  expect(await walk("ArrowDown")).toEqual(items);
  expect(await walk("ArrowUp")).toEqual([...items.slice(0, -1).reverse(), items.at(-1)]);
  await page.keyboard.press("Escape");
  expect(await page.evaluate(() => document.activeElement.textContent)).toBe(name);
});

it("keeps a river's cold water out of the march that is added later", async () => {
  const page = await visit(workbenchOf("trials: 200\ncharacters: { Ume: soldier }\nstages: [swim]\n"));
  await tab(page, "Scene");
  await button(page, "Cold").click();
  await choose(page, "Add a stage", /^Exposure/);
  const { environment, stages } = parse(await yaml(page));
  expect([environment.water, stages[0].swim.environment]).toEqual([undefined, { water: ["cold"] }]);
});

it("gives a new Exposure stage a climate, so that the one picked next counts", async () => {
  const page = await visit(workbenchOf(DUEL));
  await tab(page, "Scene");
  await choose(page, "Add a stage", /^Exposure/);
  await field(region(page, "Surroundings"), "Climate").selectOption("mountains");
  expect(await yaml(page)).toMatch(/environment:\n {2}climate: mountains\n {2}season: winter\n$/);
});

it("keeps the keyboard's focus when a button moves, disables or removes itself", async () => {
  const page = await visit(workbenchOf(DUEL.replace("Heroes", "Heroes, techniques: [arm-bar, side-snap, prophet]")));
  const hasFocus = (control) => expect.poll(() => control.evaluate((it) => it === document.activeElement)).toBe(true);
  await button(page, "Try Prophet earlier").press("Enter");
  await expect.poll(() => page.locator(".entries > li").nth(1).textContent()).toContain("Prophet");
  await hasFocus(button(page, "Try Prophet earlier"));
  await page.keyboard.press("Enter");
  await hasFocus(page.locator("summary", { hasText: "Prophet" }));
  await button(page, "Remove Side snap").press("Enter");
  await hasFocus(button(page, "Remove Arm bar"));
  await page.locator("summary", { hasText: "More" }).click();
  await choose(region(page, "Side Heroes"), "Add a character", /^Soldier/);
  await field(page, "On side").selectOption("thugs");
  await hasFocus(region(page, "Side Thugs").getByRole("button", { name: /^Aiko/ }));
  expect(await yaml(page)).toContain("techniques: [prophet, arm-bar]");
});

it("takes a roster from the file picker", async () => {
  const page = await visit(workbenchOf(DUEL));
  const [picker] = await Promise.all([
    page.waitForEvent("filechooser"),
    choose(region(page, "Side Thugs"), "Add a character", /^From a roster/),
  ]);
  await picker.setFiles({ name: "gang.csv", mimeType: "text/csv", buffer: Buffer.from("name,hea\nJin,90\n") });
  await region(page, "Side Thugs").getByRole("article", { name: "Jin" }).waitFor();
  expect(await yaml(page)).toBe(`${DUEL}  Jin: { side: Thugs, hea: 90 }\n`);
});

it("fits a phone in the dark, with a name on every control", async () => {
  const long = DUEL.replace("Thug:", `${"Thug".repeat(20)}:`).replace("Duel", "Duel".repeat(30));
  const page = await visit(workbenchOf(long), {
    viewport: { width: 375, height: 700 },
    hasTouch: true,
    colorScheme: "dark",
  });
  const fits = async (view) => {
    expect(await page.evaluate(() => document.documentElement.scrollWidth), view).toBe(375);
    const unnamed = /^\s*- (button|textbox|searchbox|combobox|checkbox|tab)\b(?! ")/m;
    expect(await page.locator("body").ariaSnapshot()).not.toMatch(unnamed);
  };
  await page.locator(".drawing svg").first().waitFor();
  expect(await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme)).toBe("dark");
  for (const part of ["Sides", "Scene", "Rules", "YAML", "Sweep"]) await tab(page, part).then(() => fits(part));
  await tab(page, "Rules");
  await page.getByRole("heading", { name: "Every rule" }).evaluate((heading) => heading.scrollIntoView());
  await tab(page, "Scene");
  expect((await page.getByRole("heading", { name: "Surroundings" }).boundingBox()).y).toBeGreaterThan(0);
  for (const name of ["Make it safer", "Pin to compare", "Replay the worst trial", "Encounters", "Open", "Share"]) {
    await button(page, name).click();
    await fits(name);
    await page.keyboard.press("Escape");
  }
});
