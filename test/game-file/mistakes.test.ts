import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { run } from "../../src/analysis/run.ts";
import { grouped } from "../../src/common/text.ts";
import type { Fields } from "../../src/engine/api/field.ts";
import { GAME_FORMAT } from "../../src/rulesets/game-file/format.ts";
import { GAME_LIMITS } from "../../src/rulesets/game-file/limits.ts";
import { game, withGameText } from "./support.ts";

const HEAD = "game: g\nattributes: { hp: 10, zero: 0, sword: { dice: 1d8 } }\ndown: hp <= 0\n";
const HIT = "actions: { hit: { lose: { target.hp: 1 } } }\n";
const action = (body) => `${HEAD}actions:\n  hit: { ${body} }\n`;
const lines = (count, line) => Array.from({ length: count }, (_, at) => `  ${line(at)}\n`).join("");

test.each([
  [action("loose: {}"), 5, /no key "loose". Did you mean "lose"/],
  [action("lose: { target.hp: swrod }"), 5, /no name "swrod". Did you mean "sword"/],
  [action("lose: { target.hpp: 1 }"), 5, /no attribute. Did you mean "target.hp"/],
  [action("lose: { target.sword: 1 }"), 5, /not a whole number/],
  [action("when: 1d6 > 3"), 5, /no dice can be rolled here/],
  [action("when: hp"), 5, /a yes or no is needed/],
  [action("when: "), 5, /takes a formula/],
  [action("rolls: { a: b, b: 1d6 }"), 5, /no name "b"/],
  [action("rolls: { hp: 1d6 }"), 5, /same name as attributes.hp/],
  [action("upTo: 2"), 5, /whose target is enemies/],
  [action("target: enemies, rolls: { save: 1d20 + target.hp }"), 5, /under rollsPerTarget/],
  [action("outcomes: { a: {}, b: { when: hp > 1 } }"), 5, /b can never happen/],
  [`${action("inflict: slow")}conditions: { slow: {} }`, 5, /target.slow or self.slow/],
  [`${HEAD}${HIT}derived: { a: b + 1, b: a }`, 5, /depends on itself: b > a > b/],
  [`${HEAD}${HIT}conditions: { hurt: { while: hp < 5, modifiers: { hp: 1 } } }`, 5, /depends on itself/],
  [`${HEAD}${HIT}conditions: { slow: { modifiers: { speed: 1 } } }`, 5, /no attribute or derived value/],
  [`${HEAD}${HIT}conditions: { ill: { lasts: 2, clock: day } }`, 5, /counts in days, which no stage does/],
  [`${HEAD}${HIT}dead: enemies > 3`, 5, /only on the character itself/],
  [`${HEAD}${HIT}initiative: target.hp`, 5, /no target here/],
  [`${HEAD}${HIT}settings: { d6: 1 }`, 5, /means something else/],
  [`${HEAD}${HIT}stages: { cold: { clock: hours } }`, 5, /in the singular/],
  [`${HEAD}${HIT}presets: { orc: { hpp: 3 } }`, 5, /has no key "hpp"/],
  [`${HEAD}${HIT}presets: { orc: { actions: [{ use: hit, when: hpp > 1 }] } }`, 5, /no name "hpp"/],
  [`game: g\nattributes: { hp: 1, side: 1 }\ndown: hp <= 0\n${HIT}`, 2, /every character has already/],
  [`game: g\nattributes: { hp: 1 }\n${HIT}`, 1, /needs down/],
  [action("lose: { hp: 1 }"), 5, /hurts the actor.*self.hp/],
  [action("gain: { target.hp: -1d6 }"), 5, /Write it under lose/],
  [action("lose: { target.hp: 1/2 * hp }"), 5, /rounds down/],
  [action("when: hp / start.hp <= 1/2, lose: { target.hp: 1 }"), 5, /rounds down/],
  [action("lose: { target.hp: 5d10>=zero }"), 5, /cs>=/],
  [action("when: target.hp < 50%, lose: { target.hp: 1 }"), 5, /%/],
  [action('lose: { target.hp: "min(hp, 1,000)" }'), 5, /no separators/],
  ["game: g\nattributes: { hp: 9 }\ndown: hp = 0\nactions: { hit: { lose: { target.hp: 1d8 } } }", 3, /hp <= 0/],
  [
    "game: g\nattributes: { hp: 9, cut: 1d8 }\ndown: hp <= 0\nactions: { hit: { lose: { target.hp: cut } } }",
    2,
    /dice: 1d8.*default: 1d8/,
  ],
  [
    "game: g\nattributes: { hp: { default: 9, min: 0 } }\ndown: hp <= 0\nconditions: { aided: { modifiers: { hp: 5 } } }\nactions: { hit: { lose: { target.hp: 1 }, inflict: self.aided } }",
    4,
    /up for ever/,
  ],
  [`${HEAD}actions:\n  echo: { on: { lossing: hp } }`, 5, /Did you mean "losing"/],
  [`${HEAD}actions:\n  combo: [combo]`, 5, /never ends/],
  [HEAD, 1, /needs actions or stages/],
  [`${HEAD}${HIT}settings:\n${lines(201, (at) => `s${at}: 1`)}`, 5, /at most 200 entries/],
  [`${HEAD}${HIT}derived:\n  a0: hp\n${lines(18, (at) => `a${at + 1}: a${at} + a${at}`)}`, 16, /more than 2,000 terms/],
  [`${HEAD}${HIT}derived:\n${lines(30, (at) => `a${at}: a${at + 1}`)}  a30: 1`, 26, /chain of more than 20/],
])("a mistake has a line and a cause (%#)", (text, line, cause) => {
  expect(() => withGameText(text)).toThrow(cause);
  expect(() => withGameText(text)).toThrow(new RegExp(`^g.game.yaml:${line}:`));
});

test("a huge game is refused", () => {
  expect(() => withGameText(`${HEAD}${HIT}#${"x".repeat(100_000)}`)).toThrow(/at most 100,000 bytes/);
});

test("a mistake in a character's tactics has the scenario's line", () => {
  const scenario = "characters:\n  a: {}\n  b: { actions: [{ use: hit, when: target.hpp > 1 }] }";
  expect(() => withGameText(HEAD + HIT, scenario)).toThrow(/^s.yaml:4:.*Did you mean "target.hp"/s);
});

test.each([
  ["lose: { target.hp: 6 / zero }", /:5:.*"6 \/ zero" of actions.hit.lose.target.hp divides by 0/],
  [
    "set: { target.hp: target.hp * target.hp }",
    /:5:.*"target.hp \* target.hp" of actions.hit.set.target.hp goes beyond/,
  ],
  ["gain: { target.hp: 900000000 }", /:5:.*of actions.hit.gain.target.hp takes hp beyond 1,000,000,000/],
  ["times: 1001, lose: { target.hp: 1 }", /:5:.*of actions.hit.times comes to 1,?001/],
  [
    "lose: { target.hp: 1 } }\n  echo: { on: { lost: hp }, forced: true, target: cause, gain: { target.hp: 1 }, do: hit",
    /:6:.*actions.echo sets off a chain of more than 25 triggers/,
  ],
])("a fault in play names its formula: %s", async (body, message) => {
  for (const method of ["sample", "exact"])
    await expect(run(withGameText(action(body)), { method, trials: 1 })).rejects.toThrow(message);
});

test("the docs state every limit and every key", () => {
  const limits = readFileSync("docs/games.md", "utf8")
    .split(/^## /m)
    .find((part) => part.startsWith("Mistakes and limits"));
  const stated = [...limits.matchAll(/\| ([\d,]+) +\|$/gm)].map(([, figure]) => figure);
  expect(stated.sort()).toEqual(Object.values(GAME_LIMITS).map(grouped).sort());

  const inside = (type) => (type.fields ? keysIn(type.fields) : type.of ? inside(type.of) : []);
  const keysIn = (fields: Fields) => Object.entries(fields).flatMap(([key, field]) => [key, ...inside(field)]);
  const page = readFileSync("docs/games.md", "utf8");
  expect(
    keysIn(GAME_FORMAT).filter((key) => key !== "$schema" && !new RegExp(`\`${key}\`|\\b${key}:`).test(page)),
  ).toEqual([]);
});

test("whoever is sure to start down gets a warning", () => {
  const rules = game({ settings: { limit: 3 }, attributes: { wounds: 0 }, down: "hp <= 0 or wounds >= limit" });
  const characters = { a: { hp: 0 }, b: { wounds: 3 }, c: { wounds: 2 }, d: { hp: "1d4-1" }, e: { hp: 0, count: 0 } };
  const { warnings } = withGameText(JSON.stringify(rules), `characters: ${JSON.stringify(characters)}`);
  expect(warnings.flatMap((warning) => /(\w+) starts down/.exec(warning)?.[1] ?? [])).toEqual(["a", "b"]);
});
