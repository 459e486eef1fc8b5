import { describe, it } from "vitest";
import { BADLY, expectAmbushEdge, fight, WELL } from "../../../support/scripted.ts";

/** The modifier on b's Awareness test. Its AWA is 0, so each of these takes the total below 0. */
const expectWatch = (environment, modifier, { light = "none", rules = {}, before = [] } = {}) =>
  expectAmbushEdge(
    fight({ a: {}, b: { light } }, { options: { ambush: "a" }, environment, rules: { tornadoDamage: 0, ...rules } }),
    [environment.storm ? 1 : [], before],
    0 - modifier,
  );

describe("Awareness tests", () => {
  it.each([
    [{ storm: "light" }, 0],
    [{ storm: "medium" }, 0],
    [{ storm: "heavy" }, -3],
    [{ storm: "tornadic" }, -4],
    [{ precipitation: "rain" }, -1],
    [{ precipitation: "snow" }, -1],
    [{ precipitation: "sleet" }, -1],
    [{ precipitation: "hail" }, -2],
    [{ dark: true }, -2],
    [{ storm: "heavy", precipitation: "rain", dark: true }, -6],
  ])("in %j have %i", (environment, modifier) => expectWatch(environment, modifier));

  it.each([
    [{ storm: "medium" }, { mediumStormAwareness: -7 }, "torch"],
    [{ storm: "heavy" }, { heavyStormAwareness: -7 }],
    [{ storm: "tornadic" }, { tornadicStormAwareness: -7 }],
    [{ precipitation: "rain" }, { rainAwareness: -7 }],
    [{ precipitation: "hail" }, { hailAwareness: -7 }],
    [{ dark: true }, { darkAwareness: -7 }],
  ])("in %j follow %j", (environment, rules, light = "none") => expectWatch(environment, -7, { rules, light }));

  it("in a medium storm have -1 for those who see by a flame", async () => {
    await expectWatch({ storm: "medium" }, -1, { light: "torch" });
    await expectWatch({ storm: "medium" }, 0, { light: "torch", rules: { seesByFlame: "in-the-dark" } });
    await expectWatch({ storm: "medium", dark: true }, -1, { light: "torch", rules: { seesByFlame: "in-the-dark" } });
  });

  it("in the dark are saved by a light, if it survives the weather first", async () => {
    await expectWatch({ dark: true }, 0, { light: "lantern" });
    await expectWatch({ dark: true, precipitation: "rain" }, -1, { light: "torch", before: WELL });
    await expectWatch({ dark: true, precipitation: "rain" }, -3, { light: "torch", before: BADLY });
  });
});
