import { describe, it } from "vitest";
import { expectPlay, journey } from "../../../support/scripted.ts";

const fall = (rules) =>
  journey({ a: { armor: 4 }, z: { hea: 0 }, b: { hea: 3 } }, [{ hurt: { damage: "1d6" } }], { rules });

describe("a hurt", () => {
  it("is rolled for each of the living, and ignores armour", () =>
    expectPlay(fall(), [6, 3], { "hea.a": 94, "diedOf.hurt.b": 1, "diedOf.hurt.z": 0 }));

  it("may be rolled once for all", () => expectPlay(fall({ hurtRoll: "shared" }), [2], { "hea.a": 98, "hea.b": 1 }));

  it("may be lessened by armour", async () => {
    await expectPlay(fall({ armorStopsHurt: true }), [6, 1], { "hea.a": 98 });
    await expectPlay(fall({ armorStopsHurt: true }), [1, 1], { "hea.a": 100 });
  });
});
