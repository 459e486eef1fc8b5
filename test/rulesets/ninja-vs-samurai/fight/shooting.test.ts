import { describe, it } from "vitest";
import { expectPlay, FIRST, fight, MISS, times } from "../../../support/scripted.ts";

const archer = (a, distance, { b = {}, ...rest } = {}) =>
  fight({ a: { weapon: "bow", ...a }, b }, { weapons: { bow: { atp: 9, range: 20 } }, options: { distance }, ...rest });

describe("a shot", () => {
  it("costs 3 STA and deals ATP alone, up to its range", () =>
    expectPlay(archer({ sta: 6 }, 20), FIRST, { "hea.b": 82 }));
  it("may cost another amount", () =>
    expectPlay(archer({ sta: 6 }, 20, { rules: { shotCost: 2 } }), FIRST, { "hea.b": 73 }));

  it("is an ordinary attack otherwise", async () => {
    await expectPlay(archer({ sta: 6 }, 20, { b: { def: 2 } }), [FIRST, MISS], { "hea.b": 100 });
    await expectPlay(archer({ sta: 3 }, 20, { b: { armor: 4 } }), FIRST, { "hea.b": 95 });
  });

  it("takes a technique's damage, unless set otherwise", async () => {
    const a = { sta: 3, techniques: ["arm-bar"] };
    await expectPlay(archer(a, 20), FIRST, { "hea.b": 89 });
    await expectPlay(archer(a, 20, { rules: { shotsTakeTechniqueDamage: false } }), FIRST, { "hea.b": 91 });
  });
});

describe("an archer", () => {
  it("ends its turn with too little STA for another shot", () =>
    expectPlay(archer({ sta: 5 }, 0), FIRST, { "hea.b": 91 }));
  it("may fight on unarmed instead", () =>
    expectPlay(archer({ sta: 5 }, 0, { rules: { tooTiredToShoot: "unarmed" } }), FIRST, { "hea.b": 81 }));
  it("acts as unarmed with STA under 3", () => expectPlay(archer({ sta: 2 }, 0), FIRST, { "hea.b": 90 }));
  it("may do nothing instead", () =>
    expectPlay(archer({ sta: 2 }, 0, { rules: { unableToShoot: "ends-turn" } }), FIRST, { "hea.b": 100 }));
  it("shoots at another archer with no gap between them", () =>
    expectPlay(archer({ sta: 3 }, 0, { b: { weapon: "bow" } }), FIRST, { "hea.b": 91 }));
  it("closes in until it is in range", () => expectPlay(archer({ sta: 6 }, 21), FIRST, { "hea.b": 91 }));
});

describe("shooting in bad weather", () => {
  it.each([
    ["rain", 91],
    ["snow", 91],
    ["sleet", 91],
    ["hail", 82],
  ])("%s leaves a target 11 yards off with %i HEA", async (precipitation, hea) => {
    await expectPlay(archer({ sta: 6 }, 11, { environment: { precipitation } }), FIRST, { "hea.b": hea });
    await expectPlay(archer({ sta: 6 }, 10, { environment: { precipitation } }), FIRST, { "hea.b": 82 });
  });

  it("has rain's share of the range as a setting", () =>
    expectPlay(archer({ sta: 6 }, 15, { environment: { precipitation: "rain" }, rules: { rainRange: 0.75 } }), FIRST, {
      "hea.b": 82,
    }));

  it.each([
    ["light", 91],
    ["medium", 91],
    ["heavy", 85],
    ["tornadic", 85],
  ])("a %s storm leaves the target with %i HEA", (storm, hea) =>
    expectPlay(archer({ sta: 3 }, 0, { environment: { storm }, rules: { tornadoDamage: 0 } }), [1, FIRST], {
      "hea.b": hea,
    }),
  );

  it("is possible again when the storm ends", () =>
    expectPlay(
      archer({ sta: 3 }, 0, {
        environment: { storm: "heavy" },
        rules: { heavyStormRounds: 2 },
        options: { maxRounds: 3 },
      }),
      times(3, FIRST),
      { "hea.b": 100 - 15 - 15 - 9 },
    ));
});
