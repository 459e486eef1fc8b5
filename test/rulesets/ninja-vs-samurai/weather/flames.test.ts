import { describe, it } from "vitest";
import { BADLY, expectOdds, expectPlay, journey, WELL } from "../../../support/scripted.ts";

const carrying = (light, environment, rules = {}, stages = 1) =>
  journey({ a: { light } }, Array(stages).fill({ wait: { rounds: 0 } }), { environment, rules });

describe("the chance that a flame goes out", () => {
  it.each([
    [{}, 0, 0],
    [{ storm: "light" }, 0, 0],
    [{ storm: "medium" }, 0, 0],
    [{ storm: "heavy" }, 1, 1 / 4],
    [{ storm: "tornadic" }, 1, 1],
    [{ precipitation: "rain" }, 1 / 2, 0],
    [{ precipitation: "snow" }, 1 / 2, 0],
    [{ precipitation: "sleet" }, 1 / 2, 1 / 2],
    [{ precipitation: "hail" }, 0, 0],
    [{ storm: "heavy", precipitation: "sleet" }, 1, 1 - (3 / 4) * (1 / 2)],
  ])("in %j is %d for a torch and %d for a lantern", async (environment, torch, lantern) => {
    await expectOdds(carrying("torch", environment), { "lightOut.a": torch });
    await expectOdds(carrying("lantern", environment), { "lightOut.a": lantern });
    await expectOdds(carrying("none", environment), { "lightOut.a": 0 });
  });
});

describe("a lantern in a heavy storm", () => {
  const lantern = (rules, stages) => carrying("lantern", { storm: "heavy" }, rules, stages);

  it("rolls Odds & Evens half of the time", async () => {
    await expectPlay(lantern(), [1, 50, BADLY], { "lightOut.a": 1 });
    await expectPlay(lantern(), [1, 51], { "lightOut.a": 0 });
    await expectPlay(lantern({ lanternsAtRisk: 0.6 }), [1, 60, BADLY], { "lightOut.a": 1 });
  });

  it("may always roll", () => expectPlay(lantern({ heavyStormLanterns: "all-roll" }), [1, BADLY], { "lightOut.a": 1 }));
  it("is tested once in a storm", () => expectPlay(lantern({}, 2), [1, 51], { "lightOut.a": 0 }));
});

describe("a flame in precipitation", () => {
  it("is tested in each stage, and stays out", () =>
    expectPlay(carrying("torch", { precipitation: "rain" }, {}, 3), [WELL, BADLY], { "lightOut.a": 1 }));

  it("is put out by what the settings list", async () => {
    await expectPlay(carrying("torch", { precipitation: "rain" }, { dousesTorches: [] }), [], { "lightOut.a": 0 });
    await expectPlay(carrying("lantern", { precipitation: "rain" }, { dousesLanterns: ["rain"] }), [BADLY], {
      "lightOut.a": 1,
    });
  });
});
