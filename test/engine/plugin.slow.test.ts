import { describe, expect, test } from "vitest";
import d20 from "../../examples/d20.ts";
import washedAshore from "../../examples/washed-ashore.ts";
import { runWith } from "../../src/analysis/run.ts";
import { loadScenario, replay, run, workerPool } from "../../src/index.ts";

const SWIM = { characters: { a: { hea: 100, awa: 0 } }, stages: [{ swim: {} }] };
const load = (data, plugin) => loadScenario({ data }, { plugins: [plugin] });
const exactly = async (scenario) => (await run(scenario, { method: "exact" })).cells[0].metrics;

/** Each round, everyone loses a life on a 1 on 1d2. */
function toss(each, { dice }) {
  if (each.lives > 0 && dice.roll(2) === 1) each.lives--;
}

const coins = (changes = {}, step = toss) => ({
  id: "coins",
  title: "Coins",
  attributes: { lives: { type: "integer", default: 1, meaning: "Lives." } },
  stages: {
    toss: {
      meaning: "Toss.",
      clock: "toss",
      contends: (each) => each.lives > 0,
      plan: () => ({ ticks: 50, tick: [{ each: step }] }),
    },
  },
  ...changes,
});
const TOSS = { ruleset: "coins", characters: { a: {}, b: {} }, trials: 50 };

test("the d20 example's fighter wins 0.652190 of the time", async () => {
  const figures = await exactly(await loadScenario("examples/d20-duel.yaml", { plugins: [d20] }));
  expect(figures["win.fighter"].estimate).toBeCloseTo(0.65219, 6);
});

describe("an extension", () => {
  test("replaces one rule, and the attribute that it reads is rolled", async () => {
    // Surfacing fails 10 times in 24. With STA 1d4, 1d8 is at most STA 5 times in 16.
    const figures = await exactly(await load(SWIM, washedAshore));
    expect(figures["drowned.a"].estimate).toBeCloseTo((10 / 24) * (11 / 16), 11);
    expect(figures["down.a"].estimate).toBeCloseTo(10 / 24, 11);
  });

  test("that does not say what it reads has every attribute rolled", async () => {
    const drown = (swimmer, scene) => scene.procedures.wound(swimmer, swimmer.car, "drowning", scene);
    const { cells } = await run(await load(SWIM, { extends: "ninja-vs-samurai", procedures: { drown } }), {
      trials: 2000,
    });
    expect(cells[0].metrics["hea.a"].histogram.values).toEqual([92, 93, 94, 95, 96, 97, 98, 99, 100]);
  });

  test("is asked at every attack and every hit", async () => {
    let [picks, hits] = [0, 0];
    const plugin = (api) => {
      const { pickTarget, pastArmor } = api.ruleset("ninja-vs-samurai").procedures;
      const procedures = {
        pickTarget: (...given) => ++picks && pickTarget(...given),
        pastArmor: (...given) => ++hits && pastArmor(...given),
      };
      return { extends: "ninja-vs-samurai", procedures };
    };
    const characters = { a: { hea: 50, sta: 3, str: 1, control: 100 }, b: { hea: 50, def: 0 } };
    const scenario = await load({ characters, stages: [{ fight: { maxRounds: 1 } }] }, plugin);
    await runWith(scenario, { trials: 1 }, { withoutStories: true, figuresOnly: true });
    expect([picks, hits]).toEqual([3, 3]);
  });

  test("is refused by an executor that has the ruleset unchanged", async () => {
    const executor = await workerPool({ workers: 1 });
    await expect(run(await load(SWIM, washedAshore), { executor })).rejects.toThrow(/same plugins/);
  });
});

test("a game that tells no story is replayed by its rolls and changes", async () => {
  const { lines } = await replay(await load(TOSS, coins()), { dice: [2, 1] });
  expect(lines.slice(1)).toEqual([
    { kind: "tick", text: "Toss 1" },
    { kind: "event", text: "A roll is made.", detail: "1d2: 2" },
    { kind: "event", text: "b: lives 1 to 0.", detail: "1d2: 1" },
    { kind: "event", text: "It is a win for a after 1 toss." },
  ]);
});

describe("a faulty plugin is refused", () => {
  test.each([
    [undefined, /default export is a ruleset/],
    [coins({ metric: {} }), /unknown key "metric".*"metrics"/],
    [coins({ state: { name: 0 } }), /has "name" already/],
    [coins({ state: { luck: 0.5 } }), /luck must start as a whole number/],
    [coins({ attributes: { lives: { type: "int", meaning: "" } } }), /attributes\.lives needs a type/],
    [{ extends: "ninja" }, /no ruleset "ninja".*ninja-vs-samurai/],
    [{ extends: "ninja-vs-samurai", procedures: { drowns() {} } }, /no procedure "drowns".*"drown"/],
  ])("as it loads: %#", async (plugin, message) => {
    await expect(load(TOSS, plugin)).rejects.toThrow(message);
  });

  test.each([
    ["keeps undeclared state", (each) => Object.assign(each, { memory: 1 }), "sample", /not extensible/],
    ["holds a fraction", (each) => Object.assign(each, { lives: 0.5 }), "exact", /"lives" of a is 0\.5/],
    ["never finishes a step", () => "again", "sample", /returned "again"/],
    ["never finishes a step, solved", () => "again", "exact", /goes on repeating/],
  ])("when it %s", async (_, step, method, message) => {
    await expect(run(await load(TOSS, coins({}, step)), { method })).rejects.toThrow(message);
  });
});
