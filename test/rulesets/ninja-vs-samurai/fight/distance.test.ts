import { describe, it } from "vitest";
import { expectPlay, FIRST, fight, journey, MISS, SECOND, tiedBy, times } from "../../../support/scripted.ts";

const apart = (a, distance, rules = {}, b = {}) => fight({ a, b }, { options: { distance }, rules });

describe("distance", () => {
  it("costs 1 STA for each MOV yards", async () => {
    await expectPlay(apart({ sta: 5, mov: 3 }, 6), FIRST, { "hea.b": 85 });
    await expectPlay(apart({ sta: 5, mov: 3 }, 7), FIRST, { "hea.b": 90 });
  });

  it("closes by at least 1 yard", async () => {
    await expectPlay(apart({ sta: 5, mov: 0 }, 4), FIRST, { "hea.b": 95 });
    await expectPlay(apart({ sta: 5, mov: 0 }, 4, { leastStride: 2 }), FIRST, { "hea.b": 85 });
  });

  it("does not count a move as the first attack", () =>
    expectPlay(apart({ sta: 5 }, 3, {}, { def: 5 }), [FIRST, MISS], { "hea.b": 100 }));

  it("earns no leftover DEF for a last STA spent on moving", () =>
    expectPlay(fight({ a: {}, b: { def: 5 } }, { options: { distance: 3, maxRounds: 2 } }), [FIRST, tiedBy(0), MISS]));

  describe("in a group", () => {
    const group = (rules) => fight({ a: { sta: 2, count: 2 }, b: { sta: 0 } }, { options: { distance: 3 }, rules });

    it("is one gap, which anyone closes for all", () => expectPlay(group(), [3, 2, 1], { "hea.b": 85 }));
    it("may be crossed by each alone", () => expectPlay(group({ gap: "each" }), [3, 2, 1], { "hea.b": 90 }));
  });

  it("is closed from both ends, and anew in the next fight", async () => {
    const stage = { fight: { distance: 6, maxRounds: 2 } };
    for (const rules of [{}, { gap: "each" }]) {
      const document = journey({ a: {}, b: { sta: 2 } }, [stage, stage], { rules });
      await expectPlay(document, times(2, FIRST, SECOND), { "hea.a": 90 });
    }
  });
});
