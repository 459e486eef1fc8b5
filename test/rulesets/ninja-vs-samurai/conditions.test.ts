import { describe, it } from "vitest";
import { BADLY, expectEdge, expectPlay, FIRST, fight, HIT, journey, PASS } from "../../support/scripted.ts";

const duel = (own, other, rules = {}) => fight({ a: { conditions: own }, b: { def: 1, conditions: other } }, { rules });

describe("conditions in an attack", () => {
  it.each([
    ["prone", -3, 2],
    ["stunned", 0, 2],
    ["restrained", 0, 2],
    ["frightened", -3, 0],
    ["blinded", -3, 3],
    ["invisible", 0, -4],
  ])("%s is worth %i to its own attacks and %i to those against it", async (condition, own, against) => {
    await expectEdge(duel([condition], []), FIRST, own);
    await expectEdge(duel([], [condition]), FIRST, against);
  });

  it("add up", () => expectEdge(duel(["prone", "frightened"], ["stunned", "restrained"]), FIRST, -2));

  it.each([
    [{ proneAction: -7 }, ["prone"], [], -7],
    [{ frightenedAction: -7 }, ["frightened"], [], -7],
    [{ blindedAction: -7 }, ["blinded"], [], -7],
    [{ proneAttacked: 7 }, [], ["prone"], 7],
    [{ stunnedAttacked: 7 }, [], ["stunned"], 7],
    [{ restrainedAttacked: 7 }, [], ["restrained"], 7],
    [{ blindedReaction: -7 }, [], ["blinded"], 7],
    [{ invisibleAttacked: -7 }, [], ["invisible"], -9],
    [{ invisibleReaction: 7 }, [], ["invisible"], -9],
  ])("follow %j", (rules, own, other, edge) => expectEdge(duel(own, other, rules), FIRST, edge));

  it("make the prone easier to hit only from within 5 feet", () =>
    expectEdge(
      fight(
        { a: { weapon: "bow", sta: 3 }, b: { def: 1, conditions: ["prone"] } },
        { weapons: { bow: { atp: 1, range: 9 } }, options: { distance: 1 } },
      ),
      FIRST,
      0,
    ));
});

describe("an inflicted condition", () => {
  const techniques = { stun: { inflicts: "stunned" }, trip: { inflicts: "prone" } };
  /** a hits in every round, using these techniques in turn. */
  const after = (uses, maxRounds, rules = {}, b = {}) =>
    fight(
      { a: { techniques: uses.map((use, i) => ({ use, when: { round: i + 1 } })) }, b: { def: 1, ...b } },
      { techniques, rules, options: { maxRounds } },
    );
  const INFLICTED = [FIRST, HIT, BADLY];

  it("lasts to the end of the next round", async () => {
    await expectEdge(after(["stun"], 2), [INFLICTED, FIRST], 2);
    await expectEdge(after(["stun"], 3), [INFLICTED, FIRST, HIT, FIRST], 0);
  });

  it("may last longer", () =>
    expectEdge(after(["stun"], 3, { conditionRounds: 2 }), [INFLICTED, FIRST, HIT, FIRST], 2));

  it("restarts its timer when inflicted again, and counts once", async () => {
    await expectEdge(after(["stun", "stun"], 3), [INFLICTED, INFLICTED, FIRST], 2);
    await expectEdge(after(["stun", "stun"], 4), [INFLICTED, INFLICTED, FIRST, HIT, FIRST], 0);
  });

  it("has a timer of its own", async () => {
    await expectEdge(after(["stun", "trip"], 3, { proneAttacked: 7 }), [INFLICTED, INFLICTED, FIRST], 7);
  });

  it("does not end one that the character always has", () =>
    expectEdge(after(["stun"], 3, {}, { conditions: ["stunned"] }), [INFLICTED, FIRST, HIT, FIRST], 2));

  it("ends with the fight", () =>
    expectPlay(
      journey({ a: { techniques: ["hook-kick"] }, b: {} }, [{ fight: { maxRounds: 1 } }, { swim: { who: ["b"] } }]),
      [FIRST, BADLY, PASS],
      { "drowned.b": 0 },
    ));
});
