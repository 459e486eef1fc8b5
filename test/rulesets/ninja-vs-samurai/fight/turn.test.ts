import { describe, it } from "vitest";
import { expectPlay, FIRST, fight, HIT, MISS } from "../../../support/scripted.ts";

const duel = (rules) => fight({ a: { sta: 3 }, b: { def: 3 } }, { rules });

describe("a turn", () => {
  it("is up to STA attacks", () => expectPlay(duel(), [FIRST, HIT, HIT, HIT], { "hea.b": 85 }));
  it("ends if its first attack fails", () => expectPlay(duel(), [FIRST, MISS], { "hea.b": 100 }));
  it("goes on after a later one fails", () => expectPlay(duel(), [FIRST, HIT, MISS, HIT], { "hea.b": 90 }));
  it("may end on any miss", () => expectPlay(duel({ turnEndsOn: "any-miss" }), [FIRST, HIT, MISS], { "hea.b": 95 }));
  it("is nothing with STA 0", () => expectPlay(fight({ a: { sta: 0 }, b: {} }), FIRST, { "hea.b": 100 }));

  it("has a first attack and full STA anew each round", () =>
    expectPlay(
      fight({ a: { sta: 2 }, b: { def: 2 } }, { options: { maxRounds: 3 } }),
      [FIRST, HIT, HIT, FIRST, MISS, FIRST, HIT, HIT],
      { "hea.b": 80 },
    ));

  it("ends when no enemy stands", () =>
    expectPlay(fight({ a: { sta: 9 }, b: { hea: 20 } }), FIRST, { "hea.b": 10, "win.a": 1 }));
});

describe("the target", () => {
  const foes = (a, [b, c, d] = [50, 40, 60]) => {
    const foe = (hea) => ({ hea, side: "foes", sta: 0 });
    return fight({ a, b: foe(b), c: foe(c), d: foe(d) });
  };
  const ORDER = [4, 3, 2, 1];
  const left = (b, c, d) => ({ "hea.b": b, "hea.c": c, "hea.d": d });

  it("is the weakest", () => expectPlay(foes({}), ORDER, left(50, 35, 60)));
  it("may be the strongest", () => expectPlay(foes({ target: "strongest" }), ORDER, left(50, 40, 55)));
  it("may be the first", () => expectPlay(foes({ target: "first" }), ORDER, left(45, 40, 60)));
  it("may be drawn for each attack", () =>
    expectPlay(foes({ target: "random", sta: 2 }), [ORDER, 3, 1], left(45, 40, 55)));
  it("is drawn from those standing", () =>
    expectPlay(foes({ target: "random" }, [10, 40, 60]), [3, 2, 1, 1], left(10, 35, 60)));
  it("is not drawn when only one stands", () =>
    expectPlay(foes({ target: "random" }, [10, 10, 60]), FIRST, left(10, 10, 55)));
  it("is the earlier of equals", () => expectPlay(foes({}, [50, 40, 40]), ORDER, left(50, 35, 40)));
  it("is picked anew before each attack", () =>
    expectPlay(foes({ target: "strongest", sta: 3 }, [60, 40, 60]), ORDER, left(50, 40, 55)));
  it("is never one who is down", () => expectPlay(foes({ sta: 2 }, [50, 15, 60]), ORDER, left(45, 10, 60)));
});
