import { describe, it } from "vitest";
import { expectPlay, FIRST, journey, times } from "../../support/scripted.ts";

const who = ["b"];
const BOUT = { fight: { maxRounds: 1 } };
const DOCTOR = { doctor: { who } };
/** Each bout costs b this much HEA. */
const wounded = (str, stages, rules = {}) => journey({ a: { str }, b: { hea: 200 } }, stages, { rules });

describe("scarring", () => {
  it.each([
    [49, 0],
    [50, 1],
    [149, 2],
  ])("%i HEA lost in a fight and regained leave %i", (lost, scars) =>
    expectPlay(wounded(lost, [BOUT, DOCTOR]), [FIRST, 1], { "scars.b": scars }),
  );

  it("needs the HEA to be regained", () =>
    expectPlay(wounded(99, [BOUT, { rest: { who } }]), [FIRST, 8], { "scars.b": 0 }));

  it("is counted over the whole trial", async () => {
    await expectPlay(wounded(30, [BOUT, DOCTOR, BOUT, DOCTOR]), times(2, FIRST, 1), { "scars.b": 1 });
    await expectPlay(wounded(30, [BOUT, BOUT, DOCTOR]), [FIRST, FIRST, 1], { "scars.b": 1 });
    await expectPlay(wounded(60, [BOUT, DOCTOR, BOUT, DOCTOR]), times(2, FIRST, 1), { "scars.b": 2 });
  });

  it("does not count HEA lost elsewhere, or the same wound twice", async () => {
    const fall = { hurt: { who, damage: 90 } };
    await expectPlay(wounded(10, [fall, BOUT, DOCTOR]), [FIRST, 1], { "scars.b": 0 });
    await expectPlay(wounded(40, [BOUT, DOCTOR, fall, DOCTOR]), [FIRST, 1, 1], { "scars.b": 0 });
  });

  it("may come at another rate", () =>
    expectPlay(wounded(50, [BOUT, DOCTOR], { healthPerScar: 10 }), [FIRST, 1], { "scars.b": 5 }));

  it("heals the wounds of fights first, unless set otherwise", async () => {
    const mixed = (rules) =>
      wounded(50, [BOUT, { hurt: { who, damage: 50 } }, { rest: { who } }], { napHealing: 60, ...rules });
    await expectPlay(mixed(), FIRST, { "scars.b": 1 });
    await expectPlay(mixed({ healsFirst: "other-wounds" }), FIRST, { "scars.b": 0 });
  });
});
