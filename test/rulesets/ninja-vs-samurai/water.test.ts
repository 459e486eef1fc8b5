import { describe, it } from "vitest";
import { expectAmbushEdge, expectPlay, FAIL, FIRST, fight, journey, PASS, times } from "../../support/scripted.ts";

const crossing = (water, characters = { a: { mov: 12 } }, rules = {}) =>
  journey(characters, [{ swim: { yards: 24 } }], { environment: { water }, rules });

describe("water takes from MOV 12, over 24 yards", () => {
  it("nothing when calm", () => expectPlay(crossing("calm"), times(2, PASS)));
  it("1d4 when deep", () => expectPlay(crossing("deep"), [4, 1, times(3, PASS)]));
  it("1d4+2 when fast", async () => {
    await expectPlay(crossing("fast"), [2, times(3, PASS)]);
    await expectPlay(crossing("fast"), [4, times(4, PASS)]);
    await expectPlay(crossing("fast"), [3, times(4, PASS)]);
  });
  it("both when both", () => expectPlay(crossing(["deep", "fast"]), [4, 1, 4, times(12, PASS)]));

  it("what the settings say", () =>
    expectPlay(
      crossing(["deep", "fast"], undefined, { deepWaterMovement: 1, deepWaterAwareness: 0, fastWaterMovement: 7 }),
      times(6, PASS),
    ));

  it("the same from everyone, or a roll from each", async () => {
    const pair = { a: { mov: 12, count: 2 } };
    await expectPlay(crossing("fast", pair), [4, times(8, PASS)]);
    await expectPlay(crossing("fast", pair, { waterRoll: "each" }), [4, 1, times(7, PASS)]);
  });

  it("for that stage only", () =>
    expectPlay(journey({ a: { mov: 12 } }, [{ swim: { environment: { water: "fast" } } }, { swim: { yards: 24 } }]), [
      4,
      times(3, PASS),
    ]));
});

describe("deep water's second 1d4", () => {
  const deep = (a) => journey({ a }, [{ swim: {} }], { environment: { water: "deep" } });

  it("comes off everyone's AWA", () =>
    expectPlay(deep({ awa: 5, count: 2 }), [1, 3, times(6, FAIL)], { "drowned.a": 1 }));
  it("takes AWA no lower than 0", () => expectPlay(deep({ awa: 1 }), [1, 4, FAIL], { "drowned.a": 1 }));

  it("is added to STE", async () => {
    const ambush = (awa) => fight({ a: {}, b: { awa } }, { options: { ambush: "a" }, environment: { water: "deep" } });
    await expectAmbushEdge(ambush(4), [1, 3], 3 - 1);
    await expectAmbushEdge(ambush(1), [1, 3], 3 - 0);
  });
});

it("water slows a fight, and only that fight", () => {
  const stage = (environment) => ({ fight: { maxRounds: 1, distance: 6, environment } });
  return expectPlay(
    journey({ a: { sta: 4, mov: 6 }, b: {} }, [stage({ water: "fast" }), stage({})]),
    [2, FIRST, FIRST],
    {
      "fight-0/hea.b": 95,
      "hea.b": 80,
    },
  );
});
