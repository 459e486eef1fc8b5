import { describe, expect, it } from "vitest";
import { figuresOf } from "../../../support/play.ts";
import { BADLY, expectOdds, expectPlay, FAIL, journey, PASS, times, WELL } from "../../../support/scripted.ts";

const swim = (a = {}, options = {}, rules = {}, water = "calm") =>
  journey({ a }, [{ swim: options }], { rules, environment: { water } });

describe("a swim", () => {
  it("is one dive, or as many as it says", async () => {
    await expectPlay(swim(), PASS, { "drowned.a": 0 });
    await expectPlay(swim({}, { dives: 3 }), times(3, PASS), { "drowned.a": 0 });
    await expectPlay(swim({}, { dives: 0 }), [], { "drowned.a": 0 });
  });

  it("by yards takes a dive for each MOV, rounded up, with MOV at least 1", async () => {
    await expectPlay(swim({ mov: 3 }, { yards: 7 }), times(3, PASS));
    await expectPlay(swim({ mov: 0 }, { yards: 4 }), times(4, PASS));
    await expectPlay(swim({ mov: 0 }, { yards: 4 }, { leastDiveYards: 2 }), times(2, PASS));
  });

  it("by yards may take a dive for each MOV times STA", () =>
    expectPlay(swim({ mov: 3, sta: 2 }, { yards: 7 }, { diveLength: "stamina" }), times(2, PASS)));

  it("is not slowed by snow", () =>
    expectPlay(swim({ mov: 3 }, { yards: 6, environment: { precipitation: "snow" } }), times(2, PASS)));

  it("takes dives or yards, not both", () =>
    expect(figuresOf(swim({}, { dives: 1, yards: 1 }))).rejects.toThrow(/not both/));

  it("gives AWA more rolls after a failure, and drowns one whose rolls all fail", async () => {
    await expectPlay(swim({ awa: 2 }), [FAIL, FAIL, PASS], { "drowned.a": 0 });
    await expectPlay(swim({ awa: 2 }, { dives: 5 }), times(3, FAIL), {
      "drowned.a": 1,
      "diedOf.drowning.a": 1,
      "hea.a": 0,
    });
  });

  it("gives those rolls back for each dive, or not", async () => {
    await expectPlay(swim({ awa: 1 }, { dives: 2 }), times(2, FAIL, PASS), { "drowned.a": 0 });
    await expectPlay(swim({ awa: 1 }, { dives: 2 }, { drowningChances: "whole-swim" }), [FAIL, PASS, FAIL], {
      "drowned.a": 1,
    });
  });

  it("has the odds of its formula", () =>
    expectOdds(swim({ awa: 2 }, { dives: 3 }), { "drowned.a": 1 - (1 - (10 / 24) ** 3) ** 3 }));

  it("has both dice as settings", () =>
    expectPlay(swim({}, {}, { surfacingDie: "1d20", surfacingGmDie: "1d12" }), [13, 12], { "drowned.a": 0 }));
});

describe("the roll to surface", () => {
  const expectModifier = async (a, modifier, rules = {}, water = "calm") => {
    const document = swim(a, {}, { surfacingDie: "1d100", surfacingGmDie: "1d100", ...rules }, water);
    const before = water === "fast" ? 4 : [];
    await expectPlay(document, [before, 50, 50 + modifier], { "drowned.a": 1 });
    await expectPlay(document, [before, 51, 50 + modifier], { "drowned.a": 0 });
  };

  it("adds the character's own bonus", () => expectModifier({ swim: 2 }, 2));

  it("has -1 in fast water, whatever MOV it lost", async () => {
    await expectModifier({}, -1, {}, "fast");
    await expectModifier({}, -4, { fastWaterSurfacing: -4 }, "fast");
  });

  it("has -3 for the frightened", () => expectModifier({ swim: 1, conditions: ["frightened"] }, -2));

  it("has -3 for the restrained, who lose bonuses but keep penalties", async () => {
    await expectModifier({ swim: 2, conditions: ["restrained"] }, -3);
    await expectModifier({ swim: -2, conditions: ["restrained"] }, -5);
    await expectModifier({ conditions: ["restrained"] }, -1, { restrainedMovement: -1 });
  });

  it("is failed by the stunned", async () => {
    await expectPlay(swim({ awa: 3, conditions: ["stunned"] }), [], { "drowned.a": 1 });
  });

  it("may be no Movement test", () =>
    expectModifier({ conditions: ["stunned", "restrained", "frightened"] }, 0, { surfacingIsMovementTest: false }));
});

describe("drowning", () => {
  it("spares one who is down, who is carried unless set otherwise", async () => {
    await expectPlay(swim({ hea: 10 }), [], { "drowned.a": 0 });
    await expectPlay(swim({ hea: 10 }, {}, { helplessCarried: false }), [], { "drowned.a": 1 });
    await expectPlay(swim({ hea: 10 }, {}, { helplessCarried: false, helplessDrown: false }), [], { "drowned.a": 0 });
  });

  it("is held off by a rope, in file order, which is not wasted on the dead", () =>
    expectPlay(journey({ z: { hea: 0 }, a: {}, b: {}, c: {} }, [{ swim: { rescues: 1 } }]), [PASS, FAIL, FAIL], {
      "drowned.z": 0,
      "drowned.b": 0,
      "drowned.c": 1,
    }));

  it("may be damage in place of death", async () => {
    await expectPlay(swim({}, {}, { drowningDamage: "2d6" }), [FAIL, 3, 4], { "drowned.a": 0, "hea.a": 93 });
    await expectPlay(swim({ hea: 20 }, {}, { drowningDamage: 20 }), FAIL, { "drowned.a": 1 });
  });

  it("ends the swim of one who lives, unless set otherwise", async () => {
    await expectPlay(swim({}, { dives: 3, rescues: 1 }), FAIL, { "drowned.a": 0 });
    await expectPlay(swim({}, { dives: 3, rescues: 1 }, { afterNearDrowning: "swims-on" }), [FAIL, FAIL], {
      "drowned.a": 1,
    });
  });
});

describe("cold water", () => {
  it("is an hour of exposure before the dives, or as many as it says", async () => {
    await expectPlay(swim({}, {}, {}, "cold"), [BADLY, PASS], { "collapsed.a": 0 });
    await expectPlay(swim({}, { hours: 3 }, {}, "cold"), [WELL, WELL, WELL, PASS]);
  });

  it("drowns one who collapses", () =>
    expectPlay(swim({}, { hours: 2 }, {}, "cold"), [BADLY, BADLY, 5], {
      "drowned.a": 1,
      "hoursToCollapse.a": 2,
      "hoursToDeath.a": 2,
    }));
});
