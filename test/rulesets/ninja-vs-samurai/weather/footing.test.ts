import { describe, it } from "vitest";
import { expectPlay, FIRST, fight } from "../../../support/scripted.ts";

/** With 13 STA to cross 12 yards, each stride of MOV 4 costs one attack of 1 damage. */
const expectStride = (environment, stride, rules = {}) =>
  expectPlay(
    fight({ a: { sta: 13, mov: 4, str: 1 }, b: {} }, { options: { distance: 12 }, environment, rules }),
    FIRST,
    {
      "hea.b": 100 - (13 - 12 / stride),
    },
  );

describe("MOV 4", () => {
  it.each([
    ["rain", 4, 4],
    ["snow", 3, 4],
    ["sleet", 3, 3],
    ["hail", 3, 3],
  ])("in %s is %i, and %i in water", async (precipitation, onLand, inWater) => {
    await expectStride({ precipitation }, onLand);
    await expectStride({ precipitation, water: "calm" }, inWater);
  });

  it.each([
    ["snow", { snowMovement: -2 }],
    ["sleet", { sleetMovement: -2 }],
    ["hail", { hailMovement: -2 }],
  ])("in %s follows %j", (precipitation, rules) => expectStride({ precipitation }, 2, rules));

  it("in water is slowed by what the setting lists", () =>
    expectStride({ precipitation: "snow", water: "calm" }, 3, { slowsInWater: ["snow"] }));
});
