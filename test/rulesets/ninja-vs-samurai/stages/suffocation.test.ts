import { describe, it } from "vitest";
import { expectOdds, expectPlay, FAIL, FIRST, journey, PASS, times } from "../../../support/scripted.ts";

const choking = (a, rules = {}) => journey({ a }, [{ suffocation: {} }], { rules });

describe("suffocation", () => {
  it("is over on a pass", () => expectPlay(choking({ sta: 0 }), PASS, { "suffocated.a": 0 }));

  it("gives STA more rolls after a failure, and kills if all fail", async () => {
    await expectPlay(choking({ sta: 2 }), [FAIL, FAIL, PASS], { "suffocated.a": 0 });
    await expectPlay(choking({ sta: 2 }), times(3, FAIL), { "suffocated.a": 1, "diedOf.suffocation.a": 1 });
    await expectPlay(choking({ sta: 0 }), FAIL, { "suffocated.a": 1 });
  });

  it("is 1d6 against 1d6", () => expectOdds(choking({ sta: 3 }), { "suffocated.a": (21 / 36) ** 4 }));
  it("leaves the dead alone", () => expectPlay(choking({ hea: 0 }), [], { "suffocated.a": 0 }));

  it("has both dice as settings", () =>
    expectPlay(choking({}, { suffocationDie: "1d20", suffocationGmDie: "1d12" }), [13, 12], { "suffocated.a": 0 }));

  it("costs 1 STA for each extra roll that fails, which stays lost unless set otherwise", async () => {
    const thenFight = (rules) =>
      journey({ a: { sta: 5, str: 1 }, b: {} }, [{ suffocation: { who: ["a"] } }, { fight: { maxRounds: 1 } }], {
        rules,
      });
    const faces = [times(3, FAIL), PASS, FIRST];
    await expectPlay(thenFight(), faces, { "hea.b": 97 });
    await expectPlay(thenFight({ lostStaminaCarries: false }), faces, { "hea.b": 95 });
  });
});
