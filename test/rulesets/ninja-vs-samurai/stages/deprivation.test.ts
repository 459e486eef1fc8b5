import { describe, expect, it } from "vitest";
import { figuresOf } from "../../../support/play.ts";
import { expectEdge, expectOdds, expectPlay, FAIL, FIRST, journey, PASS, SECOND } from "../../../support/scripted.ts";

const without = (need, hours, a = {}, rules = {}) =>
  journey({ a: { sta: 2, ...a } }, [{ deprivation: { without: need, hours } }], { rules });

describe("deprivation's first roll", () => {
  it.each([
    ["water", 2, 98],
    ["food", 2, 168],
    ["both", 2, 98],
    [["water", "food"], 80, 168],
    ["water", 80, 176],
  ])("without %s, at STA %i, comes at hour %i", async (need, sta, hour) => {
    await expectPlay(without(need, hour - 1, { sta }), []);
    await expectPlay(without(need, hour, { sta }), PASS);
  });

  it("comes again every 12 hours until it fails", async () => {
    await expectPlay(without("water", 121), [PASS, PASS]);
    await expectPlay(without("water", 122), [PASS, PASS, PASS]);
    await expectPlay(without("water", 145), FAIL);
  });

  it("is 1d6 against 1d4, as is the second", () =>
    // With STA 0, the first loss of HEA is at 96 + 48 + 24.
    expectOdds(without("water", 168, { sta: 0 }), { "hea.a": 100 - 20 * (10 / 24) ** 2 }));

  it("needs something to go without", () => expect(async () => figuresOf(without([], 1))).rejects.toThrow(/water/));
});

describe("deprivation's course", () => {
  it("is a second failure 48 hours on, 1 STA each 12 hours, and then 20 HEA each 24", async () => {
    // 98 + 48 = 146; STA is gone at 170; HEA goes at 194, 218, 242, 266 and 290.
    await expectPlay(without("water", 193), [FAIL, FAIL], { "hea.a": 100 });
    await expectPlay(without("water", 194), [FAIL, FAIL], { "hea.a": 80 });
    await expectPlay(without("water", 999), [FAIL, FAIL], { "hoursToDeath.a": 290, "diedOf.thirst.a": 1 });
  });

  it("repeats the second roll too", () =>
    expectPlay(without("food", 999), [PASS, FAIL, PASS, FAIL], {
      "hoursToDeath.a": 168 + 12 + 48 + 12 + 24 + 120,
      "diedOf.hunger.a": 1,
    }));

  it("goes on through a coma", () =>
    expectPlay(without("water", 999, { hea: 25, sta: 0 }), [FAIL, FAIL], { "hoursToDeath.a": 96 + 48 + 48 }));

  it("leaves the dead alone", () => expectPlay(without("water", 999, { hea: 0 }), []));

  it("has every figure as a setting", async () => {
    const rules = {
      thirstHours: 10,
      hungerHours: 20,
      deprivationDie: "1d20",
      deprivationGmDie: "1d12",
      deprivationRetryHours: 3,
      deprivationSecondRollHours: 7,
      deprivationStaminaHours: 5,
      deprivationDamageHours: 100,
      deprivationDamage: 50,
    };
    const faces = [13, 12, 12, 12, 1, 1];
    await expectPlay(without("water", 999, {}, rules), faces, { "hoursToDeath.a": 12 + 3 + 7 + 10 + 200 });
    await expectPlay(without("food", 999, {}, rules), faces, { "hoursToDeath.a": 20 + 3 + 7 + 10 + 200 });
  });
});

describe("deprivation in a later fight", () => {
  const thenFight = (hours, between = [], rules = {}, a = {}, b = { def: 1 }) =>
    journey(
      { a: { def: 1, ...a }, b },
      [{ deprivation: { without: "food", hours, who: ["a"] } }, ...between, { fight: { maxRounds: 1 } }],
      { rules },
    );

  it.each([
    [168, 1],
    [179, 1],
    [180, 2],
    [204, 8],
  ])("after %i hours is -%i on Action and Reaction Rolls", async (hours, penalty) => {
    await expectEdge(thenFight(hours), [FAIL, FIRST], -penalty);
    await expectEdge(thenFight(hours), [FAIL, SECOND], penalty);
  });

  it("doubles from the failure, not from the first roll", () => expectEdge(thenFight(191), [PASS, FAIL, FIRST], -1));

  it("has its size and pace as settings", () =>
    expectEdge(thenFight(178, [], { deprivationPenalty: 3, deprivationDoublingHours: 5 }), [FAIL, FIRST], -12));

  it("is not eased by a shorter spell of it", () =>
    expectEdge(
      thenFight(204, [{ deprivation: { without: "food", hours: 168, who: ["a"] } }], { deprivationCarries: false }),
      [FAIL, FAIL, FIRST],
      -8,
    ));

  it("ends with rest", () => expectEdge(thenFight(204, [{ rest: { who: ["a"] } }]), [FAIL, FIRST], 0));

  it("has cost STA, unless set otherwise", async () => {
    const weakened = (rules) => thenFight(168 + 48 + 24, [], rules, { sta: 5, str: 1 }, {});
    await expectPlay(weakened(), [FAIL, FAIL, FIRST], { "hea.b": 97 });
    await expectPlay(weakened({ lostStaminaCarries: false }), [FAIL, FAIL, FIRST], { "hea.b": 95 });
  });
});

it("two spells in a row are the same as one long one", async () => {
  const thirst = (...hours) =>
    figuresOf(
      journey(
        { a: { hea: 60 } },
        hours.map((each) => ({ deprivation: { without: "water", hours: each } })),
      ),
      { method: "exact" },
    );
  const [apart, whole] = [await thirst(110, 90), await thirst(200)];
  expect(whole["hea.a"].estimate).toBeLessThan(60);
  for (const id of ["hea.a", "dead.a"]) expect(apart[id].estimate).toBeCloseTo(whole[id].estimate, 9);
});
