import { describe, expect, it } from "vitest";
import { figuresOf, scenarioOf } from "../../support/play.ts";
import {
  expectAmbushEdge,
  expectEdge,
  expectEvent,
  expectOdds,
  expectPlay,
  FIRST,
  fight,
  journey,
  MISS,
  times,
} from "../../support/scripted.ts";

const who = ["b"];
const DOCTOR = { doctor: {} };
const alone = (a, stages, rules = {}) => journey({ a }, stages, { rules });
const sheetOf = (a, rest = {}) => scenarioOf({ characters: { a, b: {} }, ...rest }).cells[0].setup.characters[0].sheet;

describe("starting wounded", () => {
  const wounded = { hea: 40, maxHea: 130 };

  it("heals up to maxHea, and without it to the starting Health", async () => {
    await expectPlay(alone(wounded, [DOCTOR]), [1], { "hea.a": 130 });
    await expectPlay(alone({ hea: 40 }, [DOCTOR]), [1], { "hea.a": 40 });
    await expectPlay(alone({ hea: 40, maxHea: 60 }, [{ rest: { naps: 3 } }]), [8, 8], { "hea.a": 60 });
  });

  it("scars for the missing HEA, unless set otherwise", async () => {
    await expectPlay(alone(wounded, [DOCTOR]), [1], { "scars.a": 1 });
    await expectPlay(alone(wounded, [DOCTOR], { startingWounds: "other-wounds" }), [1], { "scars.a": 0 });
  });

  it("starts unhurt with maxHea alone, even over a preset or as dice", async () => {
    expect(sheetOf({ preset: "soldier", maxHea: 130 })).toMatchObject({ hea: 130, maxHea: 130 });
    await expectOdds(alone({ hea: null, maxHea: "20+1d4*100" }, [DOCTOR]), { "hea.a": 270, "scars.a": 0 });
  });

  it("rolls maxHea, and solves it", () =>
    // 49, 50, 51 or 52 HEA come back.
    expectOdds(alone({ hea: 40, maxHea: "88+1d4" }, [DOCTOR]), { "hea.a": 90.5, "scars.a": 0.75 }));

  it("keeps HEA above maxHea until it is lost, and warns", async () => {
    const above = { hea: 130, maxHea: 100 };
    await expectPlay(alone(above, [DOCTOR]), [1], { "hea.a": 130, "scars.a": 0 });
    const beaten = journey({ a: { str: 70 }, b: above }, [{ fight: { maxRounds: 1 } }, { doctor: { who } }]);
    await expectPlay(beaten, [FIRST, 1], { "hea.b": 100, "scars.b": 0 });
    expect(scenarioOf(beaten).warnings).toEqual([expect.stringContaining("more HEA than its maxHea")]);
  });

  it("has intervals that reach above the starting Health", async () => {
    const figures = await figuresOf({ ...alone(wounded, [{ rest: { naps: 6 } }]), trials: 200 });
    // Six naps of 1d8*2 give 54 on average.
    expect(figures["hea.a"].low).toBeLessThan(94);
    expect(figures["hea.a"].high).toBeGreaterThan(94);
    expect(figures["scars.a"].high).toBeGreaterThan(figures["scars.a"].estimate);
  });
});

describe("starting to bleed", () => {
  it("costs the severity each round, and adds to a hit", async () => {
    await expectPlay(alone({ bleeding: 3 }, [{ wait: { rounds: 4 } }]), [], { "hea.a": 88 });
    await expectEvent(
      fight({ a: {}, b: { bleeding: 3 } }),
      FIRST,
      { kind: "start", who: "b", bleeding: 3 },
      { "hea.b": 92 },
    );
  });

  it("may be rolled, once", () =>
    // Ten rounds at 3 or 4 take 30 HEA.
    expectOdds(alone({ hea: 30, bleeding: "1d4" }, [{ wait: { rounds: 10 } }]), { "diedOf.bleeding.a": 0.5 }));

  it("stops with rest", () =>
    expectPlay(alone({ bleeding: 3 }, [{ rest: {} }, { wait: { rounds: 4 } }]), [], { "hea.a": 100 }));
});

describe("a condition for so many rounds", () => {
  const stunned = (rounds, before, maxRounds, rules = {}) =>
    journey({ a: {}, b: { def: 1, conditions: { stunned: rounds } } }, [...before, { fight: { maxRounds } }], {
      rules,
    });
  const missed = (rounds) => [times(rounds, FIRST, MISS), FIRST];

  it("holds in just those rounds", async () => {
    await expectEdge(stunned(2, [], 2), missed(1), 2);
    await expectEdge(stunned(2, [], 3), missed(2), 0);
    await expectEdge(stunned(0, [], 1), FIRST, 0);
  });

  it("runs down in a wait, pauses in a fall, and ends with hours or with a fight", async () => {
    await expectEdge(stunned(3, [{ wait: { rounds: 2 } }], 1), FIRST, 2);
    await expectEdge(stunned(3, [{ wait: { rounds: 2 } }], 2), missed(1), 0);
    await expectEdge(stunned(1, [{ hurt: { who, damage: 1 } }], 1), FIRST, 2);
    await expectEdge(stunned(9, [{ rest: { who } }], 1), FIRST, 0);
    await expectEdge(stunned(9, [{ rest: { who } }], 1, { timeEndsConditions: false }), FIRST, 2);
    await expectEdge(stunned(9, [{ fight: { maxRounds: 1 } }], 1), missed(1), 0);
  });

  it("is not cut short by being inflicted again", () => {
    const a = { ki: 4, techniques: ["hook-kick"] };
    const document = fight({ a, b: { def: 1, conditions: { stunned: 3 } } }, { options: { maxRounds: 3 } });
    return expectEdge(document, [FIRST, 6, 1, 1, missed(1)], 2);
  });

  it("counts in an ambush", () =>
    expectAmbushEdge(fight({ a: {}, b: { conditions: { frightened: 1 } } }, { options: { ambush: "a" } }), [], 3));

  it("is solved exactly", () =>
    // a wins control half the time, and then hits on 26 of 36 with +2, or on 15 of 36.
    expectOdds(fight({ a: {}, b: { hea: 11, def: 1, conditions: { stunned: 1 } } }, { options: { maxRounds: 2 } }), {
      "down.b": 1 - (1 - 26 / 72) * (1 - 15 / 72),
    }));

  it("has a path of its own", () => {
    const a = { conditions: ["blinded", { stunned: 2 }] };
    expect(sheetOf(a, { set: { "characters.a.conditions.stunned": 4 } }).conditions).toEqual([
      "blinded",
      { stunned: 4 },
    ]);
    expect(sheetOf(a, { set: { "characters.a.conditions.stunned": null } }).conditions).toEqual(["blinded"]);
    expect(sheetOf({ conditions: { prone: 1, stunned: 2 } }).conditions).toEqual([{ prone: 1 }, { stunned: 2 }]);
  });

  it.each([
    [{ stunned: -1 }, /conditions\.stunned/],
    [{ stuned: 1 }, /stunned/],
    [["stunned", { stunned: 2 }], /twice/],
    ["stunned 2 hours", /cannot be/],
  ])("refuses %j", (conditions, message) => expect(() => sheetOf({ conditions })).toThrow(message));
});

describe("someone who starts down", () => {
  const fallen = { hea: 8, maxHea: 20, side: "party" };
  const asked = { metrics: { fell: "wentDown.a" } };

  it.each(["sample", "exact"])("does not go down, even by dying (%s)", async (method) => {
    const document = { ...alone({ ...fallen, bleeding: 4 }, [{ wait: { rounds: 3 } }]), ...asked, trials: 20 };
    const figures = await figuresOf(document, { method });
    const estimates = Object.fromEntries(Object.entries(figures).map(([id, { estimate }]) => [id, estimate]));
    expect(estimates).toMatchObject({
      "down.a": 1,
      "dead.a": 1,
      "everDown.a": 0,
      "anyDown.party": 0,
      fell: 0,
      "roundsToDown.a": null,
    });
  });

  it("goes down if it gets up and falls again", () =>
    expectOdds(alone(fallen, [DOCTOR, { hurt: { damage: "1d10+5" } }]), { "everDown.a": 0.6, "anyDown.party": 0.6 }));
});
