import { describe, expect, it } from "vitest";
import { compile } from "../../src/engine/compile/program.ts";
import { sample } from "../../src/engine/sample/sample.ts";
import { BUILT_IN_RULESETS } from "../../src/rulesets/index.ts";
import { EVERY_RULE } from "../support/every-rule.ts";
import { scenarioOf } from "../support/play.ts";

/** Other values for the settings that adding 3 does not suit. */
const OTHERWISE = {
  criticalTable: [{ upTo: 20, damage: 30 }],
  criticalTableDie: "1d10",
  oddsAndEvensDie: "1d3",
  heatAt: "85F",
  coldAt: "36F",
  hailStorms: [],
  slowsInWater: ["snow"],
  dousesTorches: [],
  dousesLanterns: [],
  drowningDamage: 3,
  healthPerScar: 5,
  leastLifePoints: 40,
  alwaysWhiteAt: 10,
  restrainedMovement: 9,
  heavyStormAwareness: 9,
  tornadicStormAwareness: 9,
  rainAwareness: 9,
  hailAwareness: 9,
  mediumStormRounds: 1,
  heavyStormRounds: 1,
  deprivationDamage: 50,
  temperatureDie: "1d10",
  skillDie: 5,
  lifePointsDie: "2d6",
};

/** No rule reads Carry, a light storm has no effect to last, and Red does no more than White. */
const IDLE = ["carDie", "lightStormRounds", "redShare"];

/** Each departure from the default that is tried. */
function departures(key, { type, choices, default: usual }) {
  if (IDLE.includes(key)) return [];
  if (key in OTHERWISE) return [OTHERWISE[key]];
  if (type === "flag") return [!usual];
  if (type === "choice") return choices.filter((choice) => choice !== usual);
  if (type === "share") return [usual > 0.3 ? usual / 4 : usual * 8];
  return [typeof usual === "number" ? usual + 3 : `(${usual})*2+3`];
}

function talliesOf(document) {
  const { ruleset, cells } = scenarioOf(document);
  const { tallies } = sample(ruleset, { kind: "sample", setup: cells[0].setup, seed: 1, from: 0, to: 24 });
  // A metric's bounds follow some settings even where no rule does.
  return JSON.stringify(tallies, (key, value) => (key === "floor" || key === "ceiling" ? undefined : value));
}

describe.each(BUILT_IN_RULESETS)("in $id", ({ id, settings }) => {
  const known = new Map();
  const usualOf = (document) => {
    if (!known.has(document)) known.set(document, talliesOf(document));
    return known.get(document);
  };
  const topicsOf = new Map(
    EVERY_RULE[id].map((document) => {
      const { ruleset, cells } = scenarioOf(document);
      return [document, compile(ruleset, cells[0].setup).compiledStages.flatMap(({ plan }) => plan.topics ?? [])];
    }),
  );
  const cases = Object.entries(settings).flatMap(([key, setting]) =>
    departures(key, setting).map((value) => [key, value, setting.topic]),
  );

  it.each(cases)("%s: %j changes what happens on the same dice", (key, value, topic) => {
    const candidates = EVERY_RULE[id].filter(
      (document) => topic === undefined || topicsOf.get(document).includes(topic),
    );
    const changes = (document) =>
      talliesOf({ ...document, rules: { ...document.rules, [key]: value } }) !== usualOf(document);
    expect(candidates.some(changes)).toBe(true);
  });
});
