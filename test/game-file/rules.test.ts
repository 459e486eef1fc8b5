import { describe, expect, test } from "vitest";
import { figuresOf } from "../support/play.ts";
import { expectOdds, expectPlay } from "../support/scripted.ts";
import { chainValue, DUEL, fightOf, game } from "./support.ts";

const IDLE = { actions: "none" };
const FOE = { ...IDLE, side: "foes" };
const usesIn = ({ events }) =>
  events.filter(({ kind }) => kind === "action").map(({ name, target }) => `${name} ${target}`);

describe("the core", () => {
  test("a roll is made once, dice at each mention, and the first outcome that holds happens", async () => {
    const characters = { a: { hp: 30, bonus: 1 }, b: { hp: 30, ac: 25 } };
    await expectPlay(fightOf(DUEL, characters, 2), [[20, 3, 4], [10, 5], 19, 9], { "hp.b": 22, "hp.a": 25 });
  });

  test("the weakest is the nearest to down, however down is written", async () => {
    const actions = { hit: { gain: { "target.wounds": 1 } } };
    const characters = {
      a: {},
      b: { ...FOE, hp: 9, wounds: 4 },
      c: { ...FOE, hp: 4, wounds: 2 },
      d: { ...FOE, hp: 3 },
    };
    const extras = [
      { down: "wounds >= hp" },
      { down: "not (hp > wounds) or wounds > 99" },
      { down: "beaten", derived: { beaten: "hp - wounds < 1" } },
    ];
    for (const extra of extras) {
      const ruleset = game({ attributes: { wounds: 0 }, actions, ...extra });
      expect(usesIn(await expectPlay(fightOf(ruleset, characters), []))).toEqual(["hit c"]);
    }
    const byHealth = game({ attributes: { wounds: 0 }, actions, health: "hp" });
    expect(usesIn(await expectPlay(fightOf(byHealth, characters), []))).toEqual(["hit d"]);
  });

  test("amounts are worked out before any is applied, and a loss below 0 heals nobody", async () => {
    const actions = { drain: { lose: { "target.hp": "target.hp", mana: "mana - 4" }, gain: { hp: "target.hp" } } };
    const ruleset = game({ attributes: { mana: 1 }, actions });
    await expectPlay(fightOf(ruleset, { a: {}, b: { hp: 4 } }), [], { "hp.a": 14, "mana.a": 1, "win.a": 1 });
  });

  test("outcomes that are named by numbers keep their order", async () => {
    const outcomes = [{ 6: { when: "die = 6", lose: { "target.hp": 5 } } }, { 1: { lose: { "target.hp": 1 } } }];
    const ruleset = game({ actions: { hit: { rolls: { die: "1d6" }, outcomes } } });
    await expectPlay(fightOf(ruleset, { a: {}, b: {} }), [6, 2], { "hp.b": 5, "hp.a": 9 });
  });

  test("a name may be that of a function, of a built-in name or of an object's member", async () => {
    const attributes = { mod: 1, round: 2, enemies: 3, constructor: 4 };
    const actions = { hit: { lose: { "target.hp": "mod + round + mod(enemies, 2) + constructor" } } };
    await expectPlay(fightOf(game({ attributes, actions }), { a: {}, b: {} }), [], { "hp.b": 2 });
  });

  test("an attribute that a scenario gives as dice is rolled once a trial", async () => {
    const ruleset = game({ attributes: { power: 0 }, actions: { hit: { lose: { "target.hp": "power" } } } });
    await expectOdds(fightOf(ruleset, { a: { power: "1d6" }, b: IDLE }, 2), { "win.a": 2 / 6 });
  });
});

describe("actions", () => {
  const tap = { lose: { "target.hp": 1 } };

  test("costs, limits, free actions and long ones decide what a turn holds", async () => {
    const actions = {
      blast: { ...tap, takes: 2, cost: { mana: 2 } },
      jab: { ...tap, limit: { perTurn: 1, perFight: 2 } },
      flick: { ...tap, takes: 0 },
      tap,
    };
    const ruleset = game({ attributes: { mana: 3 }, actionsPerTurn: 3, actions });
    const played = await expectPlay(fightOf(ruleset, { a: {}, b: { ...IDLE, hp: 99 } }, 3), [], { "mana.a": 1 });
    expect(usesIn(played).join().replaceAll(" b", "")).toBe("blast,jab,flick,jab,flick,tap,tap,flick,tap,tap,tap");
  });

  test("a limit starts anew in the next fight, and a cost does not", async () => {
    const actions = { once: { ...tap, limit: 1 }, paid: { lose: { "target.hp": 10 }, cost: { mana: 1 } } };
    const stages = [{ fight: { maxRounds: 3 } }, { fight: { maxRounds: 3 } }];
    const characters = { a: {}, b: { ...IDLE, hp: 50 } };
    await expectPlay({ ruleset: game({ attributes: { mana: 1 }, actions }), characters, stages }, [], { "hp.b": 38 });
  });

  test("each repeat picks its target anew, and the price is paid once", async () => {
    const flurry = { ...tap, times: 3, cost: { ki: 1 }, when: "ki > 0" };
    const ruleset = game({ attributes: { ki: 1 }, actions: { flurry } });
    const played = await expectPlay(fightOf(ruleset, { a: {}, b: FOE, c: { ...FOE, hp: 1 } }), [], { "ki.a": 0 });
    expect(usesIn(played)).toEqual(["flurry c", "flurry b", "flurry b"]);
  });

  test("an action reaches its own side, or everyone, and the fallen only if it says so", async () => {
    const characters = { a: { side: "us" }, b: { ...IDLE, side: "us", hp: 0 }, c: FOE };
    const reached = async (action) => {
      const ruleset = game({ actions: { tap: { ...tap, ...action } } });
      return usesIn(await expectPlay(fightOf(ruleset, characters), [])).join();
    };
    expect(await reached({ target: "ally" })).toBe("tap a");
    expect(await reached({ target: "ally", when: "not target.isSelf" })).toBe("");
    expect(await reached({ target: "allies", reachesDown: true })).toBe("tap a,tap b");
    expect(await reached({ target: "everyone" })).toBe("tap a,tap c");
  });

  test("bounds hold, and a fall is remembered after healing", async () => {
    const actions = {
      hit: { lose: { "target.hp": 50 } },
      heal: { target: "ally", reachesDown: true, gain: { "target.hp": 50 } },
    };
    const ruleset = game({ attributes: { hp: { default: 10, min: 0, max: "start.hp" } }, actions });
    const characters = { foe: {}, a: { ...IDLE, side: "us", hp: 4 }, b: { side: "us", actions: "heal" } };
    const values = { "hp.a": 4, "down.a": 0, "everDown.a": 1, "anyDown.us": 1, "roundsToDown.a": 1 };
    await expectPlay(fightOf(ruleset, characters), [], values);
    await expectOdds(fightOf(ruleset, characters), values);
  });

  test("the next of several actions a turn starts from the solver's merged states", async () => {
    const ruleset = { ...DUEL, actionsPerTurn: 3 };
    const blows = [
      [0, 9 / 20],
      ...[1, 2].map((damage) => [damage, 10 / 20 / 2]),
      [2, 1 / 80],
      [3, 2 / 80],
      [4, 1 / 80],
    ];
    const wins = chainValue([12, 14, 0], ([a, b, at]) =>
      a <= 0 || b <= 0
        ? Number(a > 0)
        : blows.map(([damage, chance]) => [chance, at < 3 ? [a, b - damage, at + 1] : [a - damage, b, (at + 1) % 6]]),
    );
    await expectOdds(
      { ruleset, characters: { a: { hp: 12, damage: "1d2" }, b: { hp: 14, damage: "1d2" } } },
      { "win.a": wins },
    );
  });
});

describe("conditions", () => {
  const curse = { limit: 1, inflict: "target.cursed" };
  const hit = { lose: { "target.hp": "power" } };
  const cursing = (cursed) => game({ attributes: { power: 1 }, actions: { curse, hit }, conditions: { cursed } });
  const [witch, victim] = [{ actions: "curse", hp: 50 }, { actions: "hit" }];

  test("one lasts so many of its bearer's turns, whoever goes first", async () => {
    for (const characters of [
      { witch, victim },
      { victim, witch },
    ]) {
      const during = (cursed) => fightOf(cursing({ lasts: 2, ...cursed }), characters, 5);
      await expectPlay(during({ skipsTurn: true }), [], { "hp.witch": 47 });
      await expectPlay(during({ modifiers: { power: 10 } }), [], { "hp.witch": 25 });
      await expectPlay(during({ effect: { lose: { hp: "1d4" } } }), [2, 3], { "hp.victim": 5 });
    }
  });

  test("nothing happens once one side is left", async () => {
    const characters = { witch: { hp: 50, power: 10 }, victim: { actions: "curse" } };
    const ruleset = cursing({ effect: { lose: { hp: 20 } } });
    await expectPlay(fightOf(ruleset, { ...characters, victim: { hp: 21, actions: "curse" } }, 5), [], {
      "win.witch": 1,
      "hp.witch": 30,
    });
  });

  test("one with a length ends with the fight, and one without goes on to count its own clock", async () => {
    const stages = [{ fight: { maxRounds: 1 } }, { wait: { who: "victim", hours: 3 } }, { fight: { maxRounds: 1 } }];
    const played = (cursed, values) => {
      const ruleset = { ...cursing(cursed), stages: { wait: { clock: "hour" } } };
      return expectPlay({ ruleset, characters: { victim, witch }, stages }, [], values);
    };
    await played({ lasts: 9, skipsTurn: true }, { "hp.witch": 48 });
    await played({ clock: "hour", effect: { lose: { hp: "hour" } } }, { "hp.victim": 4, "cursed.victim": 1 });
  });
});

describe("stages with no enemy", () => {
  const cold = {
    clock: "hour",
    lasts: 3,
    options: { dc: 4 },
    outcomes: { chilled: { when: "1d6 < dc", lose: { hp: 1 } } },
  };
  const ruleset = game({ dead: "hp < 0", actions: undefined, stages: { cold } });

  test("each hour is a trial of its own, and the dead are left alone", async () => {
    const characters = { a: { hp: 1 } };
    await expectOdds({ ruleset, characters }, { "down.a": 7 / 8, "dead.a": 1 / 2, "hp.a": 1 / 8 - 1 / 2 });
    await expectOdds({ ruleset, characters, stages: [{ cold: { hours: 1, dc: 6 } }] }, { "down.a": 5 / 6 });
    await expectPlay({ ruleset, characters }, [1, 1], { "hoursToDown.a": 1, "hoursToDeath.a": 2 });
  });
});

describe("choices", () => {
  test("a line's when picks the action and narrows the target, and a rule picks among the rest", async () => {
    const ruleset = game({ actions: { finish: { set: { "target.hp": 0 } }, tap: { lose: { "target.hp": 1 } } } });
    const foes = { b: { ...FOE, hp: 9 }, c: { ...FOE, hp: 4 }, d: { ...FOE, hp: 3 } };
    const usesBy = async (a) => usesIn(await expectPlay(fightOf(ruleset, { a, ...foes }, 3), [])).join();
    const actions = [{ use: "finish", when: "target.hp < 5" }, "tap"];
    expect(await usesBy({ actions, target: "strongest" })).toBe("finish c,finish d,tap b");
    expect(await usesBy({ actions: [{ use: "finish", when: "round = 2" }, "tap"], target: ["c"] })).toBe(
      "tap c,finish c,tap d",
    );
  });

  test("perfect play takes the best action in each position", async () => {
    // Against a foe that fells it in two blows, the hero has two tries: a sure 1, or 3 half the time.
    const actions = {
      jab: { lose: { "target.hp": 1 } },
      swing: { outcomes: { hit: { when: "1d2 = 2", lose: { "target.hp": 3 } } } },
    };
    const document = (hp) => ({
      ruleset: game({ actions }),
      characters: { hero: { hp: 2 }, foe: { hp, actions: "jab" } },
    });
    await expectOdds(document(4), { "win.hero": 0 });
    await expectOdds({ ...document(4), play: { hero: "perfect" } }, { "win.hero": 1 / 2 });
    await expectOdds({ ...document(3), play: { hero: "perfect" } }, { "win.hero": 3 / 4 });
    const sampled = await figuresOf({ ...document(3), play: { hero: "perfect" } }, { method: "sample", trials: 2000 });
    expect(sampled["win.hero"].estimate).toBeCloseTo(3 / 4, 1);
  });

  test("perfect play picks the targets of an action on several", async () => {
    const actions = {
      sweep: { target: "enemies", upTo: 2, lose: { "target.hp": 5 } },
      slay: { set: { "target.hp": 0 } },
    };
    const characters = {
      hero: { actions: "sweep" },
      rat: { ...FOE, hp: 1, count: 2 },
      killer: { side: "foes", hp: 5, actions: "slay" },
    };
    await expectOdds({ ruleset: game({ actions }), characters }, { "win.hero": 0 });
    await expectOdds({ ruleset: game({ actions }), characters, play: { hero: "perfect" } }, { "win.hero": 1 });
  });
});

describe.each(["sample", "exact"])("starting down, by the %s method,", (method) => {
  const everDown = async (ruleset, hp, stages) => {
    const figures = await figuresOf({ ruleset, characters: { a: { hp } }, stages, trials: 400 }, { method });
    return figures["everDown.a"].estimate;
  };
  const stages = { heal: { gain: { hp: 5 } }, harm: { lose: { hp: 9 } } };

  test("is not going down, until one gets up and falls", async () => {
    const found = [];
    for (const kinds of [["harm"], ["heal"], ["heal", "harm"]]) found.push(await everDown(game({ stages }), 0, kinds));
    expect(found).toEqual([0, 0, 1]);
  });

  test("may be rolled, and down may divide", async () => {
    const ruleset = game({ stages, attributes: { size: 2 }, down: "hp / size <= 0" });
    // Of 0, 1, 2 and 3, the first two start down.
    expect(await everDown(ruleset, "1d4-1", ["harm"])).toBeCloseTo(0.5, 0.8);
  });
});
