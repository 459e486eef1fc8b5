import { expect, it } from "vitest";
import { checkText } from "../../src/workbench/text/check.ts";
import { completionsAt } from "../../src/workbench/yaml/completion.ts";

const CAST = "characters:\n  Aiko: { side: Party }\n  Wolf: {}\n";
const { scenario } = checkText(`${CAST}weapons: { spear: {} }\nsweep: { environment.dark: [false, true] }\n`);

/** The cursor is at the bar. */
const at = (text) => completionsAt(text.replace("|", ""), text.indexOf("|"), scenario);

it.each([
  [`${CAST}env|`, "environment"],
  ["characters:\n  a:\n    hea: 1\n    de|\n", "def"],
  ["characters:\n  a: { hea: 1, we| }\n", "weapon"],
  ["characters:\n  a: { Weapon: | }\n", "spear"],
  ["characters:\n  a: str|\n", "street-thug"],
  ["characters:\n  a: { techniques: [arm-bar, pro|] }\n", "prophet"],
  ["characters:\n  a: { techniques: [{ use: prophet, wh| }] }\n", "when"],
  ["rules:\n  attackTie: |\n", "reroll"],
  ["stages:\n  - sw|\n", "swim"],
  ["stages:\n  - fight: { ambush: p| }\n", "party"],
  ["stages:\n  - swim: { who: [a|] }\n", "aiko"],
  ["sweep:\n  characters.|\n", "wolf"],
  ["sweep:\n  environment.storm: [none, h|]\n", "heavy"],
  ["variants:\n  x: { characters.aiko.h| }\n", "hea"],
  ["expect:\n  - { metric: win.| }\n", "win.party"],
  ["expect:\n  - { metric: draw, where: { e| } }\n", "environment.dark"],
])("completes %j with %s", (text, label) => {
  expect(at(text).options.map((option) => option.label)).toContain(label);
});

it("replaces only the word, adds a key's colon, and offers no key twice and nothing in a comment", () => {
  const { from, options } = at("environment: { dark: true, st| }");
  expect(from).toBe("environment: { dark: true, ".length);
  expect(options.find(({ label }) => label === "storm").apply).toBe("storm: ");
  expect(options.map(({ label }) => label)).not.toContain("dark");
  expect(at("# env|")).toBeUndefined();
});
