import { describe, it } from "vitest";
import { BADLY, expectPlay, FIRST, fight, HIT, journey, MISS, PASS, SECOND, WELL } from "../../support/scripted.ts";

const weapons = { knife: { bleeds: "1d4" } };
const cut = (a = {}, b = {}, maxRounds = 1, rules = {}) =>
  fight({ a: { weapon: "knife", ...a }, b }, { weapons, rules, options: { maxRounds } });
/** A hit for 5 that starts bleeding of severity 3. */
const CUT = [FIRST, BADLY, 3];

describe("bleeding", () => {
  it("starts when Odds & Evens goes badly, and adds to that very hit", async () => {
    await expectPlay(cut(), CUT, { "hea.b": 92 });
    await expectPlay(cut(), [FIRST, WELL], { "hea.b": 95 });
  });

  it("has its severity rolled once, and adds it to every later hit", () =>
    expectPlay(cut({ sta: 3 }), CUT, { "hea.b": 76 }));

  it("adds to a hit for 0, armour or not", () =>
    expectPlay(cut({ sta: 2, techniques: ["arm-bar"] }, { armor: 6 }), CUT, { "hea.b": 100 - 4 - 3 }));

  it("needs damage past armour to start, unless set otherwise", async () => {
    await expectPlay(cut({}, { armor: 5 }), FIRST, { "hea.b": 100 });
    await expectPlay(cut({}, { armor: 5 }, 1, { bleedingNeedsDamage: false }), CUT, { "hea.b": 97 });
  });

  it("costs its severity at the end of each round in which nothing hit", async () => {
    await expectPlay(cut({}, {}, 3), [CUT, SECOND, SECOND], { "hea.b": 86 });
    await expectPlay(cut({}, { def: 1 }, 2), [FIRST, HIT, BADLY, 3, FIRST, MISS], { "hea.b": 89 });
  });

  it("has a setting for a severity that nothing states", () =>
    expectPlay(
      fight({ a: { techniques: ["critical-hit"] }, b: {} }, { rules: { bleedingSeverity: 9 } }),
      [FIRST, 12, 15, 1],
      {
        "hea.b": 100 - 6 - 9,
      },
    ));

  it("comes before the storm's damage", () =>
    expectPlay(
      journey(
        { a: { weapon: "knife" }, b: { hea: 11 } },
        [{ fight: {} }, { wait: { rounds: 1, environment: { storm: "tornadic" } } }],
        { weapons },
      ),
      [CUT, 1, 20],
      { "diedOf.bleeding.b": 1 },
    ));
});

describe("bleeding after the fight", () => {
  const then = (stages, b = {}, rules = {}) =>
    journey({ a: { weapon: "knife" }, b }, [{ fight: { maxRounds: 1 } }, ...stages, { wait: { rounds: 4 } }], {
      weapons,
      rules,
      environment: { temperature: "60F" },
    });
  const who = ["b"];

  it("goes on", () => expectPlay(then([]), CUT, { "hea.b": 92 - 12 }));
  it("kills one who is down", () => expectPlay(then([], { hea: 18 }), CUT, { "diedOf.bleeding.b": 1, "hea.b": 0 }));

  it.each([
    [{ swim: { who } }, PASS],
    [{ hurt: { who, damage: 0 } }, []],
    [{ suffocation: { who } }, PASS],
  ])("pauses during %j", (stage, faces) => expectPlay(then([stage]), [CUT, faces], { "hea.b": 80 }));

  it.each([
    { exposure: { who, hours: 1 } },
    { deprivation: { who, hours: 1, without: "food" } },
    { illness: { who, hours: 1 } },
  ])("is bound as %j starts, unless set otherwise", async (stage) => {
    await expectPlay(then([stage]), CUT, { "hea.b": 92 });
    await expectPlay(then([stage], {}, { timeBindsWounds: false }), CUT, { "hea.b": 80 });
  });

  it("is always stopped by care", async () => {
    await expectPlay(then([{ rest: { who, naps: 0 } }], {}, { timeBindsWounds: false }), CUT, { "hea.b": 92 });
    await expectPlay(then([{ doctor: { who } }], {}, { timeBindsWounds: false }), [CUT, 1], { "hea.b": 100 });
  });

  it("is not bound by a stage that leaves the character out", () =>
    expectPlay(then([{ rest: { who: ["a"] } }]), CUT, { "hea.b": 80 }));
});
