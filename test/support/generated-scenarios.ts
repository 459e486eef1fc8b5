import fc from "fast-check";
import { TECHNIQUES } from "../../src/rulesets/ninja-vs-samurai/fight/rules/techniques.ts";
import { SETTINGS } from "../../src/rulesets/ninja-vs-samurai/index.ts";
import { CONDITIONS } from "../../src/rulesets/ninja-vs-samurai/sheet-techniques.ts";

const between = (min, max) => fc.integer({ min, max });
const some = (fields, requiredKeys = []) => fc.record(fields, { requiredKeys, noNullPrototype: true });
const one = fc.constantFrom;
/** Mostly left out, so that a scenario has a few twists and not all. */
const seldom = (arbitrary) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 2 }, { arbitrary, weight: 1 });
const plain = (value) => JSON.parse(JSON.stringify(value));

const switches = Object.entries(SETTINGS).flatMap(([key, setting]) =>
  (setting.choices ?? (setting.type === "flag" ? [true, false] : [])).map((value) => [key, value]),
);
const rules = fc.array(one(...switches), { maxLength: 10 }).map(Object.fromEntries);
const techniques = fc.uniqueArray(one(...Object.keys(TECHNIQUES.entries)), { maxLength: 2 });

/** `size` is the most HEA above the knockout. */
export const character = (size) =>
  some(
    {
      hea: between(11, 10 + size),
      def: between(0, 2),
      sta: between(0, 3),
      str: between(2, 9),
      mov: between(1, 4),
      awa: one(0, 2, "1d2"),
      ste: between(0, 3),
      ki: one(0, 5, 10),
      weapon: seldom(one("katana", "bow")),
      armor: seldom(between(1, 4)),
      techniques: seldom(techniques),
      conditions: seldom(fc.uniqueArray(one(...CONDITIONS), { maxLength: 2 })),
      light: seldom(one("torch", "lantern")),
      target: one("weakest", "strongest", "first", "random"),
    },
    ["hea", "def", "sta", "str", "mov", "awa", "ste", "ki"],
  );

export const environment = some({
  storm: seldom(one("medium", "heavy", "tornadic")),
  precipitation: seldom(one("rain", "snow", "sleet", "hail")),
  dark: fc.boolean(),
  water: seldom(fc.subarray(["deep", "fast", "cold"])),
});

/** The options of each kind of stage. `length` scales those that have one. */
export const STAGES = (length) => ({
  fight: some(
    {
      maxRounds: between(1, 3 * length),
      ambush: seldom(one("red", "blue")),
      distance: seldom(between(1, 6)),
      finishOff: seldom(one("red", "blue")),
      retreat: seldom(fc.constant({ blue: 0.5 })),
      arrives: seldom(fc.constant({ b: 2 })),
    },
    ["maxRounds"],
  ),
  swim: some({ yards: between(0, 5), hours: between(0, 2), rescues: between(0, 1) }),
  exposure: some(
    {
      hours: between(0, 3 * length),
      environment: one({ temperature: "100F" }, { temperature: "60F" }, { climate: "swamp", season: "winter" }),
    },
    ["hours", "environment"],
  ),
  deprivation: some({ without: one("water", "food", "both"), hours: between(90, 230) }, ["without", "hours"]),
  suffocation: fc.constant({}),
  wait: some({ rounds: between(0, 2 * length) }, ["rounds"]),
  hurt: some({ damage: one("1d4", "2d3+4", "1d2*12") }, ["damage"]),
  illness: some(
    {
      chance: one(0.3, 1),
      damage: one(4, "1d2*5"),
      everyHours: between(2, 5),
      penalties: fc.constant({ str: 3, sta: 1 }),
      hours: between(0, 12),
      treatedAfterHours: between(0, 12),
    },
    ["hours"],
  ),
  rest: some({ naps: between(0, 2) }),
  doctor: fc.constant({}),
});

export const WEAPONS = { bow: { atp: 7, range: 4 } };

/** Scenarios of Ninja vs. Samurai with these kinds of stage, in order. */
export function scenarioWith(kinds, { size, length, copies, fewerFaces = {} }) {
  const stages = fc.tuple(
    ...kinds.map((kind) => STAGES(length)[kind].map((options) => ({ [kind]: { ...options, who: ["red", "blue"] } }))),
  );
  return fc
    .tuple(rules, character(size), character(size), between(1, copies), environment, stages)
    .map(([rules, a, b, count, environment, stages]) =>
      plain({
        rules: { ...fewerFaces, ...rules },
        weapons: WEAPONS,
        characters: { a: { ...a, side: "red" }, b: { ...b, side: "blue", count } },
        environment,
        stages,
      }),
    );
}

export const anyJourney = fc
  .array(one(...Object.keys(STAGES(1))), { maxLength: 3 })
  .chain((kinds) =>
    scenarioWith([...kinds.slice(0, 2), "fight", ...kinds.slice(2)], { size: 60, length: 15, copies: 3 }),
  );

export const nanyaScenario = fc
  .tuple(
    some({ lifePoints: between(1, 12), climates: fc.constant({ desert: 6, swamp: "1d2*10" }) }),
    some({ effectRollWhenInsane: one("ignored", "protects"), safeHectonsRenew: fc.boolean() }),
    fc.array(fc.tuple(one("survive", "survive", "weather"), one("desert", "swamp", "wet"), between(0, 15)), {
      minLength: 1,
      maxLength: 2,
    }),
  )
  .map(([a, rules, stages]) => ({
    ruleset: "nanya",
    rules: { ...rules, insanityPerHecton: 25, skillDie: "1d3*4", lifePointsDie: "1d4*3" },
    characters: { a },
    stages: stages.map(([kind, climate, hectons], i) => ({
      [kind]: {
        ...(kind === "survive" && { hectons }),
        environment: { climate: i > 0 && climate === "wet" ? "swamp" : climate, season: "summer" },
      },
    })),
  }));
