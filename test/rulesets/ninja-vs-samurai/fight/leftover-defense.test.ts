import { describe, it } from "vitest";
import { expectPlay, FIRST, fight, HIT, journey, MISS, SECOND, tiedBy } from "../../../support/scripted.ts";

/** Round 1 is a's, against 5 DEF. In round 2 its first attack misses. */
const expectCarried = (sta, attacks, carried, rules = {}) =>
  expectPlay(fight({ a: { sta }, b: { def: 5 } }, { options: { maxRounds: 2 }, rules }), [
    FIRST,
    attacks,
    tiedBy(-carried),
    MISS,
  ]);

describe("leftover DEF", () => {
  it("is carried by the target of the last STA, hit or miss", async () => {
    await expectCarried(2, [HIT, HIT], 3);
    await expectCarried(2, [HIT, MISS], 3);
    await expectCarried(1, [MISS], 4);
  });

  it("is not carried when the turn ends early", () => expectCarried(2, [MISS], 0));
  it("may be carried by everyone attacked", () => expectCarried(2, [MISS], 4, { leftoverDefense: "always" }));
  it("may be carried by nobody", () => expectCarried(2, [HIT, HIT], 0, { leftoverDefense: "never" }));

  it("is never carried by one who was not attacked", () =>
    expectPlay(
      fight({ a: { sta: 0, def: 4 }, b: {} }, { options: { maxRounds: 2 }, rules: { leftoverDefense: "always" } }),
      [FIRST, tiedBy(0)],
    ));

  it("serves one Control Roll", () =>
    expectPlay(fight({ a: {}, b: { def: 5, sta: 0 } }, { options: { maxRounds: 3 } }), [
      [FIRST, MISS],
      SECOND,
      [tiedBy(0), MISS],
    ]));

  it("is gone even if nobody rolled", () =>
    expectPlay(
      fight(
        { a: { techniques: [{ use: "prophet", when: { round: 2 } }] }, b: { def: 5, sta: 0 } },
        { options: { maxRounds: 3 } },
      ),
      [FIRST, MISS, tiedBy(0), MISS],
    ));

  it("is what is left at the end of the round", () =>
    // a's only STA earns it, and b's first miss spends one more. So c's 1 + 3 ties with a's 4.
    expectPlay(
      fight({ a: { side: "x" }, b: { side: "x", sta: 2 }, c: { def: 5, sta: 0 } }, { options: { maxRounds: 2 } }),
      [3, 2, 1, MISS, MISS, 4, 12, 1, FIRST, MISS, MISS],
    ));

  it("ends with the fight", () =>
    expectPlay(journey({ a: {}, b: { def: 5 } }, [{ fight: { maxRounds: 1 } }, { fight: { maxRounds: 1 } }]), [
      [FIRST, MISS],
      [tiedBy(0), MISS],
    ]));
});
