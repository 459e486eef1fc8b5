import { describe, expect, it } from "vitest";
import { loadScenario, run } from "../../src/index.ts";
import { passingOn, tugOfWar, wrapping } from "../fixtures/plugins.mjs";
import { journey } from "../support/scripted.ts";

describe.each(["sample", "exact"])("a plugin in plain JavaScript, by the %s method,", (method) => {
  const figuresOf = async (data, ...plugins) =>
    (await run(await loadScenario({ data }, { plugins }), { method, trials: 2000 })).cells[0].metrics;

  it("changes nothing by passing every procedure on", async () => {
    const a = { hea: 30, def: 2, sta: 2, techniques: ["arm-bar"], ki: 4 };
    const illness = { illness: { who: ["a"], hours: 1, penalties: { str: 1 } } };
    const data = journey({ a, b: { hea: 25, def: 2 } }, [illness, { fight: { maxRounds: 5 } }, illness]);
    const [changed, usual] = [await figuresOf(data, passingOn), await figuresOf(data)];
    for (const [id, { estimate }] of Object.entries(usual)) expect(changed[id].estimate, id).toBeCloseTo(estimate, 10);
  });

  it("wraps the fight, with its techniques", async () => {
    // Arm Bar is ready in every other round, and its lock ends with the stage.
    const characters = { a: { control: 12, techniques: ["arm-bar"] }, b: {} };
    const figures = await figuresOf(
      journey(characters, [{ inferno: { maxRounds: 3 } }, { inferno: { maxRounds: 1 } }]),
      wrapping,
    );
    expect([figures["hea.a"].estimate, figures["hea.b"].estimate]).toEqual([96, 96 - (7 + 5 + 7 + 7)]);
  });

  it("plays a game of its own", async () => {
    const figures = await figuresOf({ ruleset: "tug", characters: { a: { grip: 1 }, b: {} } }, tugOfWar);
    expect(figures["pulls.a"].estimate).toBeCloseTo((3 * 21) / 36, method === "exact" ? 10 : 1);
  });
});

it("a plugin's metric is reported, though the game has one of that name on request", async () => {
  const wentDown = { type: "chance", label: "{who} went down", of: () => true };
  const plugins = [{ extends: "ninja-vs-samurai", metrics: { wentDown } }];
  const data = journey({ a: {}, b: {} }, [{ fight: { maxRounds: 1 } }]);
  const { cells } = await run(await loadScenario({ data }, { plugins }), { trials: 5 });
  expect(cells[0].metrics["wentDown.a"].estimate).toBe(1);
});
