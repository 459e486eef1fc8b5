import { describe, expect, it } from "vitest";
import { figuresOf } from "../../../support/play.ts";
import { BADLY, expectOdds, expectPlay, FIRST, fight, journey, SECOND } from "../../../support/scripted.ts";

describe("a fight", () => {
  it("is won by the one side with anyone standing", () =>
    expectPlay(fight({ a: {}, b: { hea: 20 } }, { options: { maxRounds: 9 } }), [FIRST, SECOND, FIRST], {
      "win.a": 1,
      "win.b": 0,
      draw: 0,
      timeout: 0,
      rounds: 3,
      "roundsToDown.b": 3,
      "roundsToDown.a": null,
    }));

  it("times out after maxRounds", () =>
    expectPlay(fight({ a: {}, b: {} }, { options: { maxRounds: 2 } }), [FIRST, FIRST], { timeout: 1, rounds: 2 }));

  it("has 1000 rounds at most", () =>
    expectOdds(journey({ a: { sta: 0 }, b: { sta: 0 } }, [{ fight: {} }]), { timeout: 1, rounds: 1000 }));

  it("still has the end of its last round, and so can be a draw", () =>
    expectPlay(fight({ a: { hea: 20 }, b: { hea: 15 } }, { environment: { storm: "tornadic" } }), [1, FIRST, 10, 10], {
      draw: 1,
      "diedOf.storm.b": 1,
    }));

  it("lasts 0 rounds, with no roll at all, when already decided", async () => {
    const rest = { options: { ambush: "a" }, environment: { storm: "tornadic", water: "deep" } };
    await expectPlay(fight({ a: {}, b: { hea: 10 } }, rest), [], { "win.a": 1, rounds: 0 });
    await expectPlay(fight({ a: { hea: 5 }, b: { hea: 10 } }, rest), [], { draw: 1, rounds: 0 });
  });

  it("does not count the collapsed as standing", () =>
    expectPlay(
      journey({ a: {}, b: { sta: 0 } }, [{ exposure: { hours: 1, who: ["b"] } }, { fight: {} }], {
        environment: { temperature: "0F" },
      }),
      [BADLY, 1],
      { "win.a": 1, rounds: 0, "down.b": 0, "wiped.b": 1 },
    ));

  it("leaves its wounds to the next, and `rounds` counts fights alone", () =>
    expectPlay(
      journey({ a: {}, b: { hea: 20 } }, [{ fight: { maxRounds: 1 } }, { wait: { rounds: 4 } }, { fight: {} }]),
      [FIRST, FIRST],
      { "win.a": 1, rounds: 2, "fight-0/timeout": 1 },
    ));

  it("leaves out those not in its `who`", () =>
    expectPlay(fight({ a: {}, b: { hea: 20 }, c: {} }, { options: { who: ["a", "c"] } }), FIRST, { "hea.c": 95 }));

  it("needs two sides, and its options name those who are in it", async () => {
    await expect(figuresOf(fight({ a: { count: 2 } }))).rejects.toThrow(/at least two sides/);
    for (const option of [{ ambush: "c" }, { finishOff: "c" }, { retreat: { c: 1 } }, { arrives: { c: 2 } }]) {
      const document = fight({ a: {}, b: {}, c: {} }, { options: { who: ["a", "b"], ...option } });
      await expect(figuresOf(document)).rejects.toThrow(/c is not in this fight/);
    }
  });
});
