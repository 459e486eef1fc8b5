import { describe, expect, it } from "vitest";
import { figuresOf } from "../../../support/play.ts";
import { BADLY, expectOdds, expectPlay, FIRST, journey, times, WELL } from "../../../support/scripted.ts";

const heat = (a, hours, rules = {}, environment = { temperature: "100F" }) =>
  journey({ a }, [{ exposure: { hours } }], { rules, environment });

describe("harsh weather", () => {
  const expectHarsh = (environment, isHarsh, rules = {}, before = []) =>
    expectPlay(heat({}, 1, rules, environment), [before, isHarsh ? WELL : []]);

  it.each([
    ["90F", true],
    ["89.9F", false],
    ["32.1F", false],
    ["32F", true],
    ["0C", true],
    ["273.15K", true],
    ["273.2K", false],
    ["305.4K", true],
  ])("at %s: %s", (temperature, isHarsh) => expectHarsh({ temperature }, isHarsh));

  it("has its thresholds as settings", async () => {
    await expectHarsh({ temperature: "80F" }, true, { heatAt: "80F" });
    await expectHarsh({ temperature: "0F" }, false, { coldAt: "-32F" });
  });

  it("includes cold water, whatever the temperature", async () => {
    await expectHarsh({ temperature: "70F", water: "cold" }, true);
    await expectHarsh({ water: "cold" }, true);
  });

  it("is reported in Kelvin", () => expectPlay(heat({}, 0, {}, { temperature: "95F" }), [], { temperature: 308.15 }));

  it("may be rolled once from Nanya's tables, with the night's drop", async () => {
    const desert = { climate: "desert", season: "summer" };
    await expectPlay(heat({}, 2, {}, desert), [100, WELL, WELL], { temperature: 316.5 });
    await expectPlay(heat({}, 2, {}, { ...desert, night: true }), [100, times(7, 2)], { temperature: 302.5 });
  });

  it("takes a stated temperature before a climate, unless the stage itself gives the climate", async () => {
    const [stated, rolled] = [{ temperature: "300K" }, { climate: "desert", season: "winter" }];
    const staged = (environment, own) =>
      journey({ a: {} }, [{ exposure: { hours: 0, environment: own } }], { environment });
    await expectPlay(staged({ ...stated, ...rolled }, {}), [], { temperature: 300 });
    await expectPlay(staged({}, { ...stated, ...rolled }), [], { temperature: 300 });
    await expectPlay(staged(stated, rolled), [1], { temperature: 283.2 });
  });

  it.each([
    [{}, /needs a temperature/],
    [{ temperature: 95 }, /temperature/],
    [{ climate: "desert" }, /season/],
    [{ climate: "polar", season: "winter" }, /no table/],
  ])("is refused for %j", (environment, message) =>
    expect(async () => figuresOf(heat({}, 1, {}, environment))).rejects.toThrow(message),
  );
});

describe("a harsh hour", () => {
  it("costs 1 STA, and with none to lose brings collapse and 1d20 damage", async () => {
    await expectPlay(heat({ sta: 2 }, 2), [BADLY, BADLY], { "collapsed.a": 0 });
    await expectPlay(heat({ sta: 2 }, 9), [BADLY, BADLY, BADLY, 20], {
      "collapsed.a": 1,
      "standing.a": 0,
      "down.a": 0,
      "hea.a": 80,
      "hoursToCollapse.a": 3,
    });
  });

  it("may bring collapse with the last point", () =>
    expectPlay(heat({ sta: 2 }, 9, { exposureCollapse: "reach-zero" }), [BADLY, BADLY, 1], { "hoursToCollapse.a": 2 }));

  it("gives back one lost point when it goes well, or all", async () => {
    const opening = [BADLY, BADLY, WELL, BADLY, BADLY];
    await expectPlay(heat({ sta: 2 }, 9), [opening, 1], { "hoursToCollapse.a": 5 });
    await expectPlay(heat({ sta: 2 }, 9, { exposureRecovery: "all" }), [opening, BADLY, 1], { "hoursToCollapse.a": 6 });
  });

  it("gives back no more than was lost", () =>
    expectPlay(heat({ sta: 1 }, 9), [BADLY, WELL, WELL, BADLY, BADLY, 1], { "hoursToCollapse.a": 5 }));

  it("may go on hurting the collapsed, to death", () =>
    expectPlay(
      heat({ sta: 1 }, 9, { afterCollapse: "keeps-rolling", collapseDamage: 40 }),
      [BADLY, BADLY, WELL, BADLY, BADLY],
      {
        "diedOf.exposure.a": 1,
        "hoursToDeath.a": 5,
      },
    ));

  it("has the odds of two bad hours running, with STA 1", () =>
    // Of the 16 runs of four hours, 8 have no such pair.
    expectOdds(heat({ sta: 1 }, 4), { "collapsed.a": 1 / 2, "hea.a": 100 - 10.5 / 2 }));
});

describe("STA lost to the weather", () => {
  const hours = (count, temperature) => ({ exposure: { hours: count, who: ["a"], environment: { temperature } } });
  /** Three bad hours, and then a fight whose damage shows the STA left. */
  const expectSta = (between, sta, rules = {}) =>
    expectPlay(
      journey({ a: { sta: 5, str: 1 }, b: {} }, [hours(3, "0F"), ...between, { fight: { maxRounds: 1 } }], { rules }),
      [times(3, BADLY), FIRST],
      { "hea.b": 100 - sta },
    );

  it("stays lost, unless set otherwise", async () => {
    await expectSta([], 2);
    await expectSta([], 5, { lostStaminaCarries: false });
  });

  it("comes back in mild hours, unless set otherwise", async () => {
    await expectSta([hours(2, "60F")], 4);
    await expectSta([hours(99, "60F")], 5);
    await expectSta([hours(2, "60F")], 2, { mildHoursRecover: false });
  });

  it("comes back with rest, unless set otherwise", async () => {
    await expectSta([{ rest: { who: ["a"] } }], 5);
    await expectSta([{ rest: { who: ["a"] } }], 2, { restEndsHardship: false });
  });

  it("does not raise the collapsed in mild hours", () =>
    expectPlay(journey({ a: {} }, [hours(2, "0F"), hours(9, "60F")]), [BADLY, BADLY, 1], { "collapsed.a": 1 }));
});
