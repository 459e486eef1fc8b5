import { describe, expect, it } from "vitest";
import { figuresOf } from "../../../support/play.ts";
import { expectOdds, expectPlay, fight, SECOND, tiedBy } from "../../../support/scripted.ts";

const duel = (a = {}, rest = {}) => fight({ a, b: {} }, rest);

describe("the Control Roll of a duel", () => {
  it("gives the only turn to the higher roll", async () => {
    await expectPlay(duel(), [7, 6], { "hea.a": 100, "hea.b": 95 });
    await expectPlay(duel(), [6, 7], { "hea.a": 95, "hea.b": 100 });
  });

  it("adds a fighter's own bonus", () => expectPlay(duel({ control: 3 }), tiedBy(3), { "hea.b": 95 }));

  it("counts both fighters' bonuses", () => expectPlay(fight({ a: { control: 3 }, b: { control: -1 } }), tiedBy(4)));

  it("rolls ties again with the same bonuses", () => expectPlay(duel({ control: 3 }), [1, 4, 5, 7], { "hea.b": 95 }));

  it("may roll ties again without them", () =>
    expectPlay(duel({ control: 3 }, { rules: { controlReroll: "plain" } }), [1, 4, 5, 7], { "hea.a": 95 }));

  it("is on 1d12: with +1, 78 of 144 win and 11 tie", () =>
    expectOdds(duel({ control: 1 }), { "hea.b": 100 - (5 * 78) / 133 }));

  it("may be on another die", () => expectPlay(duel({}, { rules: { controlDie: "1d20" } }), [20, 19], { "hea.b": 95 }));

  it("refuses a die that always ties", () =>
    expect(figuresOf(duel({}, { rules: { controlDie: 3 } }))).rejects.toThrow(/always ties/));
});

describe("the Control Roll of a group", () => {
  // One hit fells anyone, and each goes for the first in the file.
  const FRAIL = { hea: 15, target: "first" };
  const trio = (c = {}, rules = {}) => fight({ a: FRAIL, b: FRAIL, c: { ...FRAIL, ...c } }, { rules });

  it("gives turns from the highest down, and none to one felled by then", async () => {
    await expectPlay(trio(), [9, 5, 1], { "win.c": 1 });
    await expectPlay(trio(), [5, 1, 9], { "win.b": 1 });
    await expectPlay(trio(), [1, 9, 5], { "win.c": 1 });
  });

  it("has only those who tie roll again, with their bonuses", async () => {
    await expectPlay(trio({ control: 2 }), [9, 1, 7, 5, 4], { "win.b": 1 });
    await expectPlay(trio({ control: 2 }, { controlReroll: "plain" }), [9, 1, 7, 5, 4], { "win.c": 1 });
  });

  it("may give a turn to the winner alone", () =>
    expectPlay(trio({}, { groupTurns: "winner" }), [9, 5, 1], { "down.a": 0, "down.b": 1, "down.c": 0 }));

  it("is a duel's once only two stand at the start of a round", () =>
    expectPlay(fight({ a: {}, b: { hea: 10 }, c: {} }), SECOND, { "hea.a": 95, "hea.c": 100 }));
});
