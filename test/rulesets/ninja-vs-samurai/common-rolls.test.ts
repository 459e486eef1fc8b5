import { describe, it } from "vitest";
import { expectOdds, expectPlay, journey } from "../../support/scripted.ts";

describe("a hazard roll", () => {
  const dive = (rules) => journey({ a: {} }, [{ swim: {} }], { rules });

  it("passes when higher", () => expectPlay(dive(), [3, 2], { "drowned.a": 0 }));
  it("fails on a tie", () => expectPlay(dive(), [3, 3], { "drowned.a": 1 }));
  it("may give ties to the player", () => expectPlay(dive({ hazardTie: "player" }), [3, 3], { "drowned.a": 0 }));
  it("may roll ties again", () => expectPlay(dive({ hazardTie: "reroll" }), [3, 3, 2, 2, 4, 1], { "drowned.a": 0 }));

  it("has the odds of 1d6 against 1d4: 6 lower and 4 tied of 24", async () => {
    await expectOdds(dive(), { "drowned.a": 10 / 24 });
    await expectOdds(dive({ hazardTie: "player" }), { "drowned.a": 6 / 24 });
    await expectOdds(dive({ hazardTie: "reroll" }), { "drowned.a": 6 / 20 });
  });
});

describe("Odds & Evens", () => {
  const hour = (rules) =>
    journey({ a: { sta: 0 } }, [{ exposure: { hours: 1 } }], { rules, environment: { temperature: "100F" } });

  it("goes badly on an odd roll", async () => {
    await expectPlay(hour(), [5, 1], { "collapsed.a": 1 });
    await expectPlay(hour(), [6], { "collapsed.a": 0 });
    await expectOdds(hour(), { "collapsed.a": 1 / 2 });
    await expectOdds(hour({ oddsAndEvensDie: "1d3" }), { "collapsed.a": 2 / 3 });
  });

  it("may be a hazard roll of 1d6 against 1d6", async () => {
    await expectPlay(hour({ oddsAndEvens: "opposed" }), [5, 4], { "collapsed.a": 0 });
    await expectPlay(hour({ oddsAndEvens: "opposed" }), [4, 4, 1], { "collapsed.a": 1 });
    await expectOdds(hour({ oddsAndEvens: "opposed" }), { "collapsed.a": 21 / 36 });
    await expectOdds(hour({ oddsAndEvens: "opposed", hazardTie: "player" }), { "collapsed.a": 15 / 36 });
    await expectOdds(hour({ oddsAndEvens: "opposed", oddsAndEvensGmDie: "1d4" }), { "collapsed.a": 10 / 24 });
  });
});
