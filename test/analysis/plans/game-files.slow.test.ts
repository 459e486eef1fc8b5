import { expect, test } from "vitest";
import { tactics } from "../../../src/index.ts";
import { DUEL } from "../../game-file/support.ts";
import { figuresOf, scenarioOf } from "../../support/play.ts";

const harmless = (side, hp) => ({ side, hp, actions: "none" });

test("over two fights, a list of targets names the one threat in each, and nobody else", async () => {
  const scenario = scenarioOf({
    ruleset: DUEL,
    trials: 3000,
    characters: {
      hero: { hp: 60, ac: 12, toHit: 8, bonus: 3 },
      sack: harmless("gate", 12),
      knife: { side: "gate", hp: 14, toHit: 8, bonus: 4 },
      door: harmless("gate", 30),
      wall: harmless("lair", 30),
      boss: { side: "lair", hp: 16, toHit: 8, bonus: 6 },
      dog: harmless("lair", 12),
    },
    stages: [{ fight: { name: "first", who: ["hero", "gate"] } }, { fight: { name: "second", who: ["hero", "lair"] } }],
  });
  const { best } = await tactics(scenario, { side: "hero" });
  // The two come to the same here.
  expect(["boss,knife", "most-dangerous"]).toContain([best.params["characters.hero.target"]].flat().sort().join());
});

test("when three sides settle, the solver finds none a better target", async () => {
  const characters = {
    good: { hp: 12, ac: 10, toHit: 8, bonus: 4 },
    bad: { hp: 14, ac: 10, toHit: 4, bonus: 3 },
    ugly: { hp: 10, ac: 10, toHit: -2 },
  };
  const scenario = { ruleset: DUEL, trials: 2000, characters, stages: [{ fight: { maxRounds: 25 } }] };
  const { best, replies } = await tactics(scenarioOf(scenario));
  expect(replies.ending).toBe("settled");
  const exactly = (more) => figuresOf({ ...scenario, set: { ...best.params, ...more } }, { method: "exact" });
  const settled = await exactly({});
  for (const side of Object.keys(characters)) {
    for (const enemy of Object.keys(characters).filter((id) => id !== side)) {
      const other = await exactly({ [`characters.${side}.target`]: [enemy] });
      expect(other[`win.${side}`].estimate).toBeLessThan(settled[`win.${side}`].estimate + 0.01);
    }
  }
});
