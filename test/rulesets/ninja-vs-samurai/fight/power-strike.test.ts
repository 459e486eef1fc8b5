import { describe, it } from "vitest";
import { expectPlay, FIRST, fight, MISS, tiedBy } from "../../../support/scripted.ts";

const power = (a = {}, b = {}, rest = {}) => fight({ a: { sta: 4, techniques: ["power-strike"], ...a }, b }, rest);

describe("a Power Strike", () => {
  it("uses all STA at once, for that much more damage and no Ki", () =>
    expectPlay(power(), FIRST, { "hea.b": 91, "kiSpent.a": 0 }));

  it("may give another amount for each STA, rounded down", () =>
    expectPlay(power({ sta: 3 }, {}, { rules: { powerStrikePerSta: 1.5 } }), FIRST, { "hea.b": 91 }));

  it("is only ever a turn's first attack", () =>
    expectPlay(power({ techniques: ["arm-bar", "power-strike"] }), FIRST, { "hea.b": 100 - 7 - 3 * 5 }));

  it("uses what is left after moving", () =>
    expectPlay(power({}, {}, { options: { distance: 3 } }), FIRST, { "hea.b": 92 }));

  it("uses the last STA, so its target carries DEF", () =>
    expectPlay(power({}, { def: 3 }, { options: { maxRounds: 2 } }), [FIRST, MISS, tiedBy(-2), MISS]));
});
