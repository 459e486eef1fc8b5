// Small scenarios that between them give every setting of the built-in games something to change.
const CATALOGS = {
  weapons: { bow: { atp: 6, range: 10 }, spear: { atp: 3, reach: 3 } },
  techniques: {
    parry: { timing: "reaction", ki: 1, reaction: 2 },
    rush: { timing: "control", ki: 1, control: 1, action: 2, damage: 2 },
    guard: { timing: "control", forfeitControl: true },
  },
};
const FIGHTER = { hea: 40, def: 2, sta: 3, str: 4, ki: 30, mov: 3, awa: 2, ste: 2 };
const who = ["a"];

function scenario(characters, stages, environment = {}, rules = {}) {
  const sheets = Object.entries(characters).map(([id, own]) => [
    id,
    { ...FIGHTER, side: id === "a" ? "x" : "y", ...own },
  ]);
  return { ...CATALOGS, characters: Object.fromEntries(sheets), stages, environment, rules };
}
const fight = (options = {}) => ({ fight: { maxRounds: 30, ...options } });
const duel = (a, b = {}, options = {}, ...rest) => scenario({ a, b }, [fight(options)], ...rest);
const alone = (a, stages, ...rest) => scenario({ a }, stages, ...rest);
const thenFight = (a, stages, ...rest) => scenario({ a, b: {} }, [...stages, fight()], ...rest);

// Surprise decides a fight of one blow.
const FRAIL = { hea: 12, def: 0 };
const ambush = (environment, b = {}) => duel(FRAIL, { ...FRAIL, ...b }, { ambush: "x" }, environment);
const cold = (hours, temperature = "20F") => ({ exposure: { who, hours, environment: { temperature } } });
const swim = (options = {}) => ({ swim: { who, dives: 3, ...options } });
const wait = (rounds) => ({ wait: { rounds } });
const hurt = (damage) => ({ hurt: { who, damage } });
const STORMS = ["light", "medium", "heavy", "tornadic"];
const PRECIPITATIONS = ["rain", "snow", "sleet", "hail"];
const CONDITIONS = ["prone", "stunned", "restrained", "frightened", "blinded", "invisible"];
const CLIMATES = ["desert", "mountains"];

const thirst = { deprivation: { who, without: "water", hours: 120 } };

const FIGHTS = [
  alone({}, [thirst, thirst]),
  alone({ hea: 10 }, [swim()], {}, { helplessCarried: false }),
  duel({ control: 2 }, { def: 4 }),
  { characters: { a: {}, b: {} }, stages: [fight({ maxRounds: 200 })] },
  { ...CATALOGS, characters: { a: { techniques: ["arm-bar"] }, b: {} }, stages: [fight()] },
  duel({ sta: 5, techniques: ["rush", "parry", "hook-kick"] }, { techniques: ["power-strike"] }),
  duel({ techniques: ["critical-hit"] }, { hea: 90 }),
  duel({ weapon: "katana" }, { hea: 150 }),
  duel({ weapon: "katana" }, { armor: 30 }),
  duel({ weapon: "bow", sta: 4, techniques: ["arm-bar"] }, { weapon: "spear" }),
  duel({ weapon: "bow", sta: 2 }),
  duel({ weapon: "bow" }, {}, { distance: 9 }, { precipitation: "rain" }),
  duel({ mov: 0 }, { mov: 0 }, { distance: 9 }),
  ...CONDITIONS.map((condition) => duel({ conditions: [condition] }, {}, { ambush: "x" })),
  scenario({ a: { count: 2, ste: "1d6", techniques: ["guard"] }, b: { count: 2, awa: "1d6" } }, [
    fight({ ambush: "x", distance: 8 }),
  ]),
  scenario({ a: { str: 9, sta: 5 }, b: { hea: 25 }, c: { hea: 25 }, d: { hea: 25 } }, [
    fight({ finishOff: "x", arrives: { c: 20, d: 25 } }),
  ]),
  scenario({ a: { hea: 20, str: 10 }, b: { hea: 15 }, c: { str: 10 } }, [fight({ retreat: { y: 0.5 } })]),
  scenario({ a: { sta: 9, str: 3 }, b: { count: 2, hea: 20 } }, [fight({ finishOff: "x" })]),
  scenario({ a: { sta: 0, hea: 90 }, b: {} }, [cold(9), fight({ finishOff: "y" })]),
];

const WEATHER = [
  ...STORMS.map((storm) => ambush({ storm }, { light: "lantern" })),
  ...STORMS.map((storm) =>
    scenario(
      { a: { ...FRAIL, count: 3 }, b: { ...FRAIL, light: "lantern", count: 3 } },
      [wait(2), fight({ ambush: "x" })],
      { storm },
    ),
  ),
  ...PRECIPITATIONS.map((precipitation) =>
    duel({ light: "torch" }, { light: "lantern" }, { ambush: "x", distance: 12 }, { precipitation }),
  ),
  duel({}, {}, { distance: 12 }, { precipitation: "snow", water: "calm" }),
  ...["rain", "hail"].map((precipitation) => ambush({ precipitation })),
  ambush({ dark: true }),
  ambush({ storm: "heavy", precipitation: "hail" }),
  alone({ armor: 5, hea: 400 }, [wait(9), cold(1), wait(9)], { storm: "tornadic" }),
];

const HARDSHIP = [
  alone({ awa: 1 }, [swim()]),
  alone({ awa: 0 }, [swim({ rescues: 1 })]),
  alone({ hea: 10 }, [swim()]),
  ...["restrained", "frightened"].map((condition) => alone({ conditions: [condition] }, [swim()])),
  alone({ mov: 0 }, [{ swim: { yards: 9 } }]),
  ...["deep", "fast"].map((water) => alone({ mov: 8, count: 2 }, [{ swim: { yards: 20 } }], { water })),
  alone({ sta: 2, hea: 90 }, [cold(12)]),
  alone({ sta: 2 }, [cold(3), cold(3, "60F"), cold(5, "92F")]),
  alone({ sta: 2 }, [cold(9, "34F"), cold(9, "88F")]),
  alone({ sta: 1 }, [cold(6), { rest: {} }]),
  thenFight({ sta: 4 }, [cold(5)]),
  ...CLIMATES.map((climate) => alone({}, [{ exposure: { hours: 2 } }], { climate, season: "winter", night: true })),
  ...["water", "food"].map((without) => alone({}, [{ deprivation: { without, hours: 500 } }])),
  thenFight({}, [{ deprivation: { who, without: "water", hours: 125 } }]),
  alone({}, [{ suffocation: {} }]),
  alone({ armor: 3, count: 2 }, [hurt("2d20")]),
  thenFight({}, [{ illness: { who, hours: 1, penalties: { str: 2 } } }]),
  alone({ def: 0 }, [hurt(35), { rest: {} }, { doctor: {} }, hurt(99)]),
  alone({}, [hurt(25), { rest: {} }]),
  alone({ maxHea: 100 }, [{ doctor: {} }]),
  thenFight({ conditions: { stunned: 3 } }, [cold(1)]),
  duel({ hea: "1d40", maxHea: "40+1d6", bleeding: "1d3", conditions: { prone: 2 } }),
  scenario({ a: { hea: 200, techniques: ["arm-bar"], ki: 4 }, b: { weapon: "katana", hea: 60 } }, [
    hurt(60),
    fight({ maxRounds: 6 }),
    { rest: { who, naps: 7 } },
    wait(3),
    fight(),
  ]),
  scenario({ a: { hea: 200 }, b: { weapon: "katana" } }, [fight({ maxRounds: 4 }), cold(1), wait(3)]),
  alone({ awa: 0 }, [swim(), cold(5)], {}, { oddsAndEvens: "opposed" }),
  alone({ sta: 1 }, [cold(5)], {}, { oddsAndEvens: "opposed" }),
];

const inNanya = (a, stages, environment = {}) => ({
  ruleset: "nanya",
  characters: { a },
  stages,
  environment: { climate: "desert", season: "summer", ...environment },
});
const survive = (hectons) => ({ survive: { hectons } });

export const EVERY_RULE = {
  "ninja-vs-samurai": [...FIGHTS, ...WEATHER, ...HARDSHIP],
  nanya: [
    inNanya({ level: 2 }, [survive(130)]),
    inNanya({ level: 9, lifePoints: 20 }, [survive(130)]),
    inNanya({ lifePoints: 60, climates: { desert: 60 } }, [survive(30), survive(200)]),
    inNanya({ lifePoints: 60, climates: { desert: 300 } }, [survive(900)]),
    ...CLIMATES.flatMap((climate) =>
      ["summer", "winter"].map((season) => inNanya({}, [{ weather: {} }], { climate, season })),
    ),
  ],
};
