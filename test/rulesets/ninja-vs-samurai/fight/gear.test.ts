import { describe, it } from "vitest";
import { expectOdds, expectPlay, FIRST, fight, tiedBy, WELL } from "../../../support/scripted.ts";

const weapons = { club: { atp: 7 }, spear: { atp: 1, reach: 3 }, bow: { atp: 9, range: 20 } };
const duel = (a, b = {}, rules = {}) => fight({ a, b }, { weapons, rules });

describe("a weapon", () => {
  it("adds its ATP to STR", () => expectPlay(duel({ weapon: "club" }), FIRST, { "hea.b": 88 }));
  it("may take STR's place", () =>
    expectPlay(duel({ weapon: "club" }, {}, { weaponDamage: "replace" }), FIRST, { "hea.b": 93 }));

  it("the katana has ATP 20 and reach 1, and bleeds 1d4", async () => {
    await expectPlay(duel({ weapon: "katana" }), [tiedBy(1), WELL], { "hea.b": 75 });
    await expectOdds(duel({ weapon: "katana", control: 12 }), { "hea.b": 75 - 2.5 / 2 });
  });
});

describe("reach", () => {
  it("adds to the Control Roll against the unarmed", () => expectPlay(duel({ weapon: "spear" }), tiedBy(3)));
  it("is lost to any armed enemy", () => expectPlay(duel({ weapon: "spear" }, { weapon: "club" }), tiedBy(0)));

  it("is not lost to one who is down, or to an ally", async () => {
    await expectPlay(fight({ a: { weapon: "spear" }, b: {}, c: { weapon: "club", hea: 10 } }, { weapons }), tiedBy(3));
    await expectPlay(fight({ a: { weapon: "spear" }, b: {}, c: { weapon: "club", side: "a" } }, { weapons }), [
      1,
      4,
      12,
      FIRST,
    ]);
  });

  it("is not lost to a bow, unless set otherwise", async () => {
    await expectPlay(duel({ weapon: "spear" }, { weapon: "bow" }), tiedBy(3));
    await expectPlay(duel({ weapon: "spear" }, { weapon: "bow" }, { bowCountsAsArmed: true }), tiedBy(0));
  });
});

describe("armour", () => {
  it("comes off each hit, after technique and weapon", () =>
    expectPlay(duel({ weapon: "club", sta: 2, techniques: ["arm-bar"] }, { armor: 11 }), FIRST, { "hea.b": 96 }));
  it("never heals", () => expectPlay(duel({}, { armor: 15 }), FIRST, { "hea.b": 100 }));
});
