import { describe, it } from "vitest";
import { BADLY, expectPlay, FIRST, fight, HIT, journey } from "../../../support/scripted.ts";

const STANDS = { side: "foes", sta: 0 };
/** a's first hit knocks b out, and c keeps the fight from being won. */
const finishing = (a, b = {}, rules = {}) =>
  fight({ a: { str: 3, ...a }, b: { ...STANDS, hea: 13, ...b }, c: STANDS }, { options: { finishOff: "a" }, rules });
const ORDER = [3, 2, 1];

describe("finishing off", () => {
  it("spends the remaining STA on a foe just felled, unopposed and for double damage", () =>
    expectPlay(finishing({ sta: 2 }, { def: 5 }), [ORDER, HIT], { "hea.b": 4, "hea.c": 100 }));

  it("doubles before armour", () => expectPlay(finishing({ sta: 2, str: 5 }, { armor: 2 }), ORDER, { "hea.b": 2 }));

  it("may use another factor", () =>
    expectPlay(finishing({ sta: 2 }, {}, { finishOffFactor: 3 }), ORDER, { "hea.b": 1 }));

  it("goes on until the foe is dead, and then picks a new target", () =>
    expectPlay(finishing({ sta: 4 }), ORDER, { "diedOf.blows.b": 1, "hea.c": 97 }));

  it("does not go back to that foe in a later turn", () => {
    const document = finishing({ sta: 1 });
    document.stages[0].fight.maxRounds = 2;
    return expectPlay(document, [ORDER, FIRST], { "hea.b": 10, "hea.c": 97 });
  });

  it("kills all fallen foes of a side that wins", () =>
    expectPlay(fight({ a: {}, a2: { side: "a", hea: 5 }, b: { hea: 15 } }, { options: { finishOff: "a" } }), FIRST, {
      "diedOf.blows.b": 1,
      "dead.a2": 0,
    }));

  it("is not done by the other side", () =>
    expectPlay(fight({ a: { sta: 5 }, b: { hea: 15 } }, { options: { finishOff: "b" } }), FIRST, { "hea.b": 10 }));

  it("spares those who fled", () =>
    expectPlay(
      fight({ a: {}, b: { ...STANDS, hea: 15 }, c: STANDS }, { options: { finishOff: "a", retreat: { foes: 0.5 } } }),
      ORDER,
      { "dead.b": 1, "dead.c": 0 },
    ));

  it("leaves an earlier death its cause", () =>
    expectPlay(journey({ a: {}, b: {} }, [{ hurt: { damage: 100, who: ["b"] } }, { fight: { finishOff: "a" } }]), [], {
      "diedOf.hurt.b": 1,
    }));

  it("spares one who fled, though the storm then felled it", () =>
    // b falls in round 1 and c flees; d arrives in round 2 and falls, while the tornado knocks c out.
    expectPlay(
      fight(
        { a: {}, b: { ...STANDS, hea: 16 }, c: { ...STANDS, hea: 20 }, d: { ...STANDS, hea: 20 } },
        {
          options: { finishOff: "a", retreat: { foes: 0.5 }, arrives: { d: 2 }, maxRounds: 2 },
          environment: { storm: "tornadic" },
          rules: { tornadoDamage: 5 },
        },
      ),
      [1, ORDER, FIRST],
      { "win.a": 1, "down.c": 1, "dead.c": 0, "dead.d": 1 },
    ));

  it("kills the collapsed too, unless set otherwise", async () => {
    const frozen = (rules) =>
      journey({ a: {}, b: { sta: 0 } }, [{ exposure: { hours: 1, who: ["b"] } }, { fight: { finishOff: "a" } }], {
        environment: { temperature: "0F" },
        rules,
      });
    await expectPlay(frozen(), [BADLY, 1], { "dead.b": 1 });
    await expectPlay(frozen({ finishOffCollapsed: false }), [BADLY, 1], { "dead.b": 0 });
  });
});
