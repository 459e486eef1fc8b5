import { describe, it } from "vitest";
import {
  expectAmbushEdge,
  expectEvent,
  expectOdds,
  expectPlay,
  FIRST,
  journey,
  PASS,
  SECOND,
} from "../../../support/scripted.ts";

const waiting = (environment, rounds, rules = {}, a = {}) =>
  journey({ a }, [{ wait: { rounds } }], { environment, rules });
const TORNADO = { storm: "tornadic" };

describe("a storm's duration", () => {
  it.each([
    ["light", 240, { lightStormRounds: 7 }],
    ["medium", 160, { mediumStormRounds: 7 }],
    ["heavy", 120, { heavyStormRounds: 7 }],
    ["tornadic", 40, { tornadicStormRounds: 7 }],
  ])("is for a %s storm %i rounds on a 20", async (storm, rounds, rules) => {
    await expectEvent(waiting({ storm }, 0), [20], { kind: "storm", rounds });
    await expectEvent(waiting({ storm }, 0, rules), [], { kind: "storm", rounds: 7 });
  });

  const stormy = (stages, rules = {}) =>
    journey({ a: {}, b: { sta: 0 } }, stages, {
      environment: { ...TORNADO, temperature: "60F" },
      rules: { tornadoDamage: 1, ...rules },
    });
  const wait = (rounds, environment = {}) => ({ wait: { rounds, environment } });
  const who = ["a"];
  const HOURS = [
    [{ exposure: { who, hours: 1 } }, []],
    [{ deprivation: { who, hours: 1, without: "food" } }, []],
    [{ illness: { who, hours: 1 } }, []],
    [{ rest: { who, naps: 0 } }, []],
    [{ doctor: { who } }, [1]],
  ];

  it("is rolled once, and runs down through fights and waits", () =>
    expectPlay(stormy([wait(1), { fight: { maxRounds: 2 } }, wait(9)]), [3, SECOND, SECOND], { "hea.a": 94 }));

  it("runs down in a fight where only a later stage feels it", () =>
    expectAmbushEdge(
      journey({ a: {}, b: {} }, [{ fight: { maxRounds: 1 } }, { fight: { maxRounds: 1, ambush: "a" } }], {
        environment: { storm: "heavy" },
        rules: { heavyStormRounds: 1 },
      }),
      FIRST,
      0,
    ));

  it("outlasts a wait to hinder a later watch", () =>
    expectAmbushEdge(
      journey({ a: {}, b: {} }, [wait(5), { fight: { maxRounds: 1, ambush: "a" } }], {
        environment: { storm: "heavy" },
      }),
      [1],
      3,
    ));

  it("pauses during a swim, a hurt and a suffocation", () =>
    expectPlay(
      stormy([wait(1), { swim: { who } }, { hurt: { who, damage: 0 } }, { suffocation: { who } }, wait(9)]),
      [2, PASS, PASS],
      { "hea.a": 96 },
    ));

  it.each(HOURS)("is over after %j, unless set otherwise", async (stage, faces) => {
    await expectPlay(stormy([wait(1), stage, wait(9)]), [2, faces], { "hea.b": 99 });
    await expectPlay(stormy([wait(1), stage, wait(9)], { timeEndsStorm: false }), [2, faces], { "hea.b": 96 });
  });

  it("blows itself out on those who march in it, unless set otherwise", async () => {
    await expectPlay(stormy([HOURS[0][0], wait(9)]), [2], { "hea.a": 96, "hea.b": 100 });
    await expectPlay(stormy([HOURS[0][0], wait(9)], { stormOutdoors: false }), [2], { "hea.b": 96 });
  });

  it("is rolled anew for another kind of storm", () =>
    expectPlay(stormy([wait(1, { storm: "light" }), wait(9)]), [20, 1], { "hea.b": 98 }));

  it("is rolled anew for a stage that names its own storm after hours have passed", async () => {
    await expectPlay(stormy([wait(1), HOURS[0][0], wait(9, TORNADO)]), [9, 1], { "hea.b": 97 });
    await expectPlay(stormy([wait(1), wait(9, TORNADO)]), [2], { "hea.b": 96 });
  });
});

describe("a tornado", () => {
  it("deals 1d20 a round until it ends", () => expectPlay(waiting(TORNADO, 5), [1, 20, 7], { "hea.a": 73 }));
  it("has a mean of 10.5", () => expectOdds(waiting(TORNADO, 1), { "hea.a": 89.5 }));

  it("is rolled for each of the living in its path, standing or down", () =>
    expectPlay(
      journey({ a: {}, b: { hea: 5 }, c: { hea: 0 }, d: {} }, [{ wait: { rounds: 1, who: ["a", "b", "c"] } }], {
        environment: TORNADO,
      }),
      [1, 3, 5],
      { "hea.a": 97, "diedOf.storm.b": 1, "hea.d": 100 },
    ));

  it("ignores armour, unless set otherwise", async () => {
    await expectPlay(waiting(TORNADO, 2, {}, { armor: 5 }), [1, 8, 2], { "hea.a": 90 });
    await expectPlay(waiting(TORNADO, 2, { armorStopsStorm: true }, { armor: 5 }), [1, 8, 2], { "hea.a": 97 });
  });
});

describe("hail", () => {
  const hail = (storm, rules = {}) => waiting({ storm, precipitation: "hail" }, 2, { tornadoDamage: 0, ...rules });

  it.each([
    ["light", 100],
    ["medium", 100],
    ["heavy", 99],
    ["tornadic", 99],
  ])("in a %s storm leaves %i HEA", (storm, hea) => expectPlay(hail(storm), [5], { "hea.a": hea }));

  it("does no damage without a storm, nor does rain in one", async () => {
    await expectPlay(hail("none"), [], { "hea.a": 100 });
    await expectPlay(waiting({ storm: "heavy", precipitation: "rain" }, 1), [5], { "hea.a": 100 });
  });

  it("strikes once in a storm, and not the dead", () =>
    expectPlay(
      journey({ a: {}, b: { hea: 0 } }, [{ wait: { rounds: 1 } }, { wait: { rounds: 1 } }], {
        environment: { storm: "heavy", precipitation: "hail" },
        rules: { hailDamage: "1d6" },
      }),
      [5, 4],
      { "hea.a": 96 },
    ));

  it("may strike in other storms", () => expectPlay(hail("light", { hailStorms: ["light"] }), [5], { "hea.a": 99 }));
});
