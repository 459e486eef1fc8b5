import { describe, it } from "vitest";
import {
  BADLY,
  expectEdge,
  expectPlay,
  FIRST,
  fight,
  HIT,
  journey,
  MISS,
  SECOND,
  tiedBy,
  times,
  WELL,
} from "../../../support/scripted.ts";

/** a has the techniques, of which `move` is the scenario's own. */
const using = (move, a = {}, b = {}, { rounds = 1, rules } = {}) =>
  fight({ a: { techniques: ["move"], ...a }, b }, { techniques: { move }, options: { maxRounds: rounds }, rules });

describe("a technique's Ki", () => {
  it("is spent whether or not it works", () =>
    expectPlay(using({ ki: 4, damage: 3 }, {}, { def: 1 }), [FIRST, MISS], { "kiSpent.a": 4, "hea.b": 100 }));

  it("is paid for an unopposed attack, down to the last point", async () => {
    await expectPlay(using({ ki: 4, damage: 3 }, { ki: 8, sta: 3 }), FIRST, { "kiSpent.a": 8, "hea.b": 79 });
    await expectPlay(using({ ki: 4, damage: 3 }, { ki: 7, sta: 3 }), FIRST, { "kiSpent.a": 4, "hea.b": 82 });
  });

  it("does not come back, unless care is set to bring it", async () => {
    const bout = { fight: { maxRounds: 1 } };
    for (const care of ["rest", "doctor"]) {
      const twice = (rules) =>
        journey({ a: { ki: 4, techniques: ["downward-elbow"] }, b: {} }, [bout, { [care]: { who: ["a"] } }, bout], {
          rules,
        });
      const faces = [FIRST, care === "doctor" ? [1] : [], FIRST];
      await expectPlay(twice(), faces, { "kiSpent.a": 4 });
      await expectPlay(twice({ kiReturns: "with-care" }), faces, { "kiSpent.a": 8 });
    }
  });
});

describe("an action technique", () => {
  it("adds to the Action Roll", () => expectEdge(using({ action: 3 }, {}, { def: 1 }), FIRST, 3));
  it("lasts one roll", () => expectEdge(using({ action: 3, recharge: 1 }, { sta: 2 }, { def: 2 }), [FIRST, HIT], 0));

  it("inflicts its condition on a hit, when Odds & Evens goes badly", async () => {
    const stun = using({ inflicts: "stunned", recharge: 1 }, { sta: 2 }, { def: 2 });
    await expectEdge(stun, [FIRST, HIT, BADLY], 2);
    await expectEdge(stun, [FIRST, HIT, WELL], 0);
    await expectPlay(stun, [FIRST, MISS]);
  });
});

describe("a reaction technique", () => {
  const PARRY = { timing: "reaction", ki: 2, reaction: 3 };

  it("adds to the Reaction Roll", () => expectEdge(using(PARRY, { def: 1 }), SECOND, -3));
  it("is paid only when DEF is spent", () =>
    expectPlay(using(PARRY, { def: 2 }, { sta: 5 }), [SECOND, HIT, HIT], { "kiSpent.a": 4 }));
});

describe("a control technique", () => {
  const STANCE = { timing: "control", recharge: 5 };

  it("adds to the Control Roll", () =>
    expectPlay(using({ ...STANCE, control: 4, ki: 1 }), tiedBy(4), { "kiSpent.a": 1 }));

  it("lasts the round", async () => {
    await expectEdge(using({ ...STANCE, action: 2 }, { sta: 2 }, { def: 2 }), [FIRST, HIT], 2);
    await expectEdge(using({ ...STANCE, reaction: 2 }, { def: 2 }, { sta: 2 }), [SECOND, HIT], -2);
    await expectPlay(using({ ...STANCE, damage: 2 }, { sta: 2 }, {}, { rounds: 2 }), [FIRST, FIRST], { "hea.b": 76 });
  });

  it("may last one roll", async () => {
    const rules = { controlTechniqueLasts: "one-roll" };
    await expectPlay(using({ ...STANCE, damage: 2 }, { sta: 2 }, {}, { rules }), FIRST, { "hea.b": 88 });
    await expectEdge(using({ ...STANCE, reaction: 2 }, { def: 2 }, { sta: 2 }, { rules }), [SECOND, HIT], 0);
  });

  it("lends its effects to the round's hits", async () => {
    await expectPlay(using({ ...STANCE, inflicts: "prone", bleeds: 3 }), [FIRST, BADLY, WELL], { "hea.b": 92 });
    await expectPlay(using({ ...STANCE, critical: true }), [FIRST, 12, 1], { "hea.b": 91 });
  });

  it("is not declared by one who is down", () =>
    expectPlay(fight({ a: {}, b: {}, c: { hea: 10, techniques: ["prophet"] } }), FIRST, { "kiSpent.c": 0 }));
});

describe("forfeiting control", () => {
  const PROPHET = { techniques: ["prophet"] };

  it("gives a duel's turn away with no roll", async () => {
    await expectPlay(fight({ a: PROPHET, b: {} }), [], { "hea.a": 95 });
    await expectPlay(fight({ a: {}, b: PROPHET }), [], { "hea.b": 95 });
  });

  it("is rolled as usual when both do it", () => expectPlay(fight({ a: PROPHET, b: PROPHET }), FIRST, { "hea.b": 95 }));

  it("comes last in a group", () =>
    expectPlay(fight({ a: { ...PROPHET, hea: 20 }, b: { count: 2 } }), [12, 2, 1], { "down.a": 1, "hea.b": 100 }));
});

describe("recharge", () => {
  const spent = (recharge, a, rounds, rules) => using({ ki: 1, recharge }, { str: 0, ...a }, {}, { rounds, rules });

  it("of 0 never locks", () => expectPlay(spent(0, { sta: 3 }, 1), FIRST, { "kiSpent.a": 3 }));

  it("locks for the rest of this round and the next N", async () => {
    await expectPlay(spent(2, { sta: 3 }, 3), times(3, FIRST), { "kiSpent.a": 1 });
    await expectPlay(spent(2, { sta: 3 }, 4), times(4, FIRST), { "kiSpent.a": 2 });
  });

  it("may count the user's own next N attacks", async () => {
    await expectPlay(spent(2, { sta: 3 }, 1, { rechargeUnit: "action" }), FIRST, { "kiSpent.a": 1 });
    await expectPlay(spent(2, { sta: 4 }, 1, { rechargeUnit: "action" }), FIRST, { "kiSpent.a": 2 });
  });

  it("then counts its reactions too, and no rounds", async () => {
    const rules = { rechargeUnit: "action" };
    await expectPlay(spent(1, { def: 1 }, 3, rules), [FIRST, SECOND, MISS, FIRST], { "kiSpent.a": 2 });
    await expectPlay(spent(1, { def: 0 }, 4, rules), [FIRST, SECOND, SECOND, FIRST], { "kiSpent.a": 1 });
  });

  it("is one lock however often a technique is listed", () =>
    expectPlay(spent(1, { sta: 2, techniques: ["move", "move"] }, 1), FIRST, { "kiSpent.a": 1 }));

  it("ends with the fight", () =>
    expectPlay(
      journey({ a: { techniques: ["prophet"] }, b: {} }, [{ fight: { maxRounds: 1 } }, { fight: { maxRounds: 1 } }]),
      [],
      { "kiSpent.a": 20 },
    ));
});

describe("the choice of technique", () => {
  it("is the first that is unlocked and can be paid for", () =>
    expectPlay(
      fight({ a: { sta: 3, ki: 7, techniques: ["flying-side-kick", "downward-elbow", "arm-bar"] }, b: {} }),
      FIRST,
      { "kiSpent.a": 6, "hea.b": 100 - 8 - 7 - 5 },
    ));

  const when = (condition, a = {}, b = {}, rounds = 1, timing = "action") =>
    using({ ki: 1, timing }, { techniques: [{ use: "move", when: condition }], ...a }, b, { rounds });

  it("may wait for one round", async () => {
    await expectPlay(when({ round: 2 }, {}, {}, 3), [FIRST, SECOND, FIRST], { "kiSpent.a": 0 });
    await expectPlay(when({ round: 2 }, {}, {}, 3), times(3, FIRST), { "kiSpent.a": 1 });
  });

  it("may wait until HEA is below a figure", async () => {
    await expectPlay(when({ heaBelow: 100 }), FIRST, { "kiSpent.a": 0 });
    await expectPlay(when({ heaBelow: 101 }), FIRST, { "kiSpent.a": 1 });
  });

  it("may keep Ki back", () => expectPlay(when({ kiAbove: 98 }, { sta: 5 }), FIRST, { "kiSpent.a": 2 }));

  it("may wait until the target's DEF left is below a figure", () =>
    expectPlay(when({ targetDefBelow: 1 }, { sta: 5 }, { def: 2 }), [FIRST, HIT, HIT], { "kiSpent.a": 3 }));

  it.each(["action", "control"])("may wait for a condition of the target, at %s timing", async (timing) => {
    await expectPlay(when({ targetIs: "prone" }, {}, { conditions: ["prone"] }, 1, timing), FIRST, { "kiSpent.a": 1 });
    await expectPlay(when({ targetIs: "prone" }, {}, { conditions: ["stunned"] }, 1, timing), FIRST, {
      "kiSpent.a": 0,
    });
  });
});
