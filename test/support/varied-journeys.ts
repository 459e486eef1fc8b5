import fc from "fast-check";
import { TECHNIQUES } from "../../src/rulesets/ninja-vs-samurai/fight/rules/techniques.ts";
import { CONDITIONS } from "../../src/rulesets/ninja-vs-samurai/sheet-techniques.ts";

const oneOf = (...values) => fc.constantFrom(...values);

/** A record in which each key appears about once in `rarity` times. */
function someOf(fields, rarity = 3) {
  const rarely = (value) =>
    fc.oneof({ arbitrary: fc.constant(undefined), weight: rarity - 1 }, { arbitrary: value, weight: 1 });
  return fc
    .record(Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, rarely(value)])))
    .map((record) => Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined)));
}

const CATALOGS = {
  weapons: { bow: { atp: 9, range: 12 }, spear: { atp: 4, reach: 2 } },
  techniques: {
    parry: { timing: "reaction", ki: 2, reaction: 2, recharge: 1 },
    rush: { timing: "control", ki: 3, control: 3, damage: 2 },
    trip: { harmless: true, inflicts: "prone", recharge: 2 },
  },
};

const technique = fc
  .tuple(
    oneOf(...Object.keys(TECHNIQUES.entries), ...Object.keys(CATALOGS.techniques)),
    someOf({ round: oneOf(1, 40), kiAbove: oneOf(20), heaBelow: oneOf(25), targetDefBelow: oneOf(1) }, 8),
  )
  .map(([use, when]) => ({ use, when }));

/** All but Health is left to be rolled. Heavy armour, STA 0 and a high Reaction bonus make stalemates. */
const character = someOf(
  {
    sta: oneOf(0, "1d4+2"),
    reaction: oneOf(5, 9),
    armor: oneOf(2, 5, 40),
    weapon: oneOf("katana", "bow", "spear"),
    techniques: fc.array(technique, { minLength: 1, maxLength: 2 }),
    conditions: oneOf(...CONDITIONS),
    light: oneOf("torch", "lantern"),
    target: oneOf("strongest", "random"),
  },
  4,
);

const environment = someOf({
  storm: oneOf("light", "medium", "heavy", "tornadic"),
  precipitation: oneOf("rain", "snow", "sleet", "hail"),
  dark: oneOf(true),
  water: fc.subarray(["deep", "fast", "cold"]),
});

const fight = someOf({
  ambush: oneOf("x", "y"),
  distance: oneOf(4, 15),
  finishOff: oneOf("x"),
  retreat: oneOf({ y: 0.5 }),
  arrives: oneOf({ b: 3 }, { b: 40 }),
}).map((options) => ({ fight: { maxRounds: 70, ...options } }));

const who = ["x"];
const other = oneOf(
  { wait: { rounds: 70 } },
  { swim: { who } },
  { swim: { who, yards: 4, rescues: 1 } },
  { exposure: { who, hours: 5, environment: { temperature: "0F" } } },
  { exposure: { who, hours: 70, environment: { climate: "mountains", season: "winter" } } },
  { deprivation: { who, without: "both", hours: 300 } },
  { suffocation: { who } },
  { hurt: { who, damage: "4d10" } },
  { illness: { who, hours: 99, chance: 0.5, damage: "1d12", penalties: { str: 2, ki: 9 } } },
  { illness: { who, hours: 99, damage: 3, everyHours: 8, penalties: { def: 2 }, treatedAfterHours: 40 } },
  { rest: { who, naps: 2 } },
  { doctor: { who } },
);

const houseRules = someOf(
  {
    soakPerDef: oneOf(1),
    reactionPerDef: oneOf(1),
    drowningDamage: oneOf("1d6"),
    oddsAndEvens: oneOf("opposed"),
    attackTie: oneOf("attacker", "reroll"),
    armorStopsStorm: oneOf(true),
    armorStopsHurt: oneOf(true),
    bleedingNeedsDamage: oneOf(false),
    kiReturns: oneOf("with-care"),
    healthPerScar: oneOf(10),
  },
  5,
);

const journey = fc
  .record({
    cast: fc.array(character, { minLength: 2, maxLength: 3 }),
    environment,
    stages: fc.array(fc.oneof(fight, other), { minLength: 1, maxLength: 3 }),
    rules: houseRules,
  })
  .map(({ cast, ...rest }) => ({
    ...CATALOGS,
    characters: Object.fromEntries(
      cast.map((own, i) => ["abc"[i], { side: i === 0 ? "x" : "y", hea: "25+1d20", ...own }]),
    ),
    ...rest,
  }));

/** Scenarios of Ninja vs. Samurai that between them use every stage and rule, and are the same on every run. */
export function variedJourneys(count, seed) {
  return fc.sample(journey, { numRuns: count, seed, unbiased: true });
}
