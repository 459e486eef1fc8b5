import { describe, it } from "vitest";
import { expectEdge, expectOdds, expectPlay, FIRST, fight, HIT, MISS, times } from "../../../support/scripted.ts";

const duel = (a = {}, b = {}, rules = {}) => fight({ a, b: { def: 1, ...b } }, { rules });

describe("an attack", () => {
  it("hits for STR when the Action Roll is higher", () => expectPlay(duel(), [FIRST, 4, 3], { "hea.b": 95 }));
  it("is blocked on a tie", () => expectPlay(duel(), [FIRST, 4, 4], { "hea.b": 100 }));

  it("may win ties, or roll them again", async () => {
    await expectPlay(duel({}, {}, { attackTie: "attacker" }), [FIRST, 4, 4], { "hea.b": 95 });
    await expectPlay(duel({}, {}, { attackTie: "reroll" }), [FIRST, 4, 4, 2, 1], { "hea.b": 95 });
  });

  it("is 1d6 against 1d6", async () => {
    await expectOdds(duel({ control: 12 }), { "hea.b": 100 - (5 * 15) / 36 });
    await expectOdds(duel({ control: 12 }, {}, { actionDie: "1d8" }), { "hea.b": 100 - (5 * 27) / 48 });
    await expectOdds(duel({ control: 12 }, {}, { reactionDie: "1d4" }), { "hea.b": 100 - (5 * 14) / 24 });
  });

  it("counts both fighters' own bonuses", () => expectEdge(duel({ action: 5 }, { reaction: 2 }), FIRST, 3));

  it("costs the defender 1 DEF, and hits unopposed when none is left", () =>
    expectPlay(duel({ sta: 5 }, { def: 2 }), [FIRST, HIT, MISS], { "hea.b": 80 }));

  it("meets a DEF that refills each round", () =>
    expectPlay(fight({ a: {}, b: { def: 1 } }, { options: { maxRounds: 2 } }), times(2, FIRST, MISS), {
      "hea.b": 100,
    }));
});

describe("DEF against several attackers", () => {
  const pair = (rules) => fight({ a: { count: 2 }, b: { def: 1, sta: 0 } }, { rules });

  it("is one pool", () => expectPlay(pair(), [3, 2, 1, MISS], { "hea.b": 95 }));
  it("may refill for each", () =>
    expectPlay(pair({ defensePool: "per-attacker" }), [3, 2, 1, MISS, MISS], { "hea.b": 100 }));
});

describe("house rules for DEF", () => {
  it("may add to Reaction Rolls, rounded down", () =>
    expectEdge(duel({}, { def: 5 }, { reactionPerDef: 0.5 }), FIRST, -2));

  it("may add to armour, rounded down, however much DEF is spent", () =>
    expectPlay(duel({ sta: 2 }, { def: 5, armor: 1 }, { soakPerDef: 0.5 }), [FIRST, HIT, HIT], { "hea.b": 96 }));
});
