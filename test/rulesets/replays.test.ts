import { expect, it } from "vitest";
import { replay } from "../../src/analysis/replay.ts";
import { scenarioOf } from "../support/play.ts";
import { variedJourneys } from "../support/varied-journeys.ts";

/** Such as "4 + 2 = 6", where "4 + 2 (Prophet) = 6" is wanted. */
const BARE_MODIFIER = / [+-] \d+\b(?! \()/;
const SLIP = /undefined|NaN|Nothing comes of it|\b1 (rounds|hours|days|dives)\b/;

it("a replay gives every roll its event, and every modifier its cause", async () => {
  for (const document of variedJourneys(150, 2)) {
    const { lines } = await replay(scenarioOf(document));
    const told = lines.map(({ text, detail = "" }) => `${text} [${detail}]`);
    expect(told.filter((line) => BARE_MODIFIER.test(line) || SLIP.test(line))).toEqual([]);
  }
});
