// Results of a made-up game, built by hand, so that reports can be tested without the engine.

export function exact(estimate) {
  return { estimate, low: estimate, high: estimate };
}

/** With Wilson's interval. */
export function sampled(events, trials) {
  const z = 1.959964;
  const centre = (events + (z * z) / 2) / (trials + z * z);
  const half = (z / (trials + z * z)) * Math.sqrt((events * (trials - events)) / trials + (z * z) / 4);
  const few = Math.min(events, trials - events) < 30 ? { fewEvents: true } : {};
  const [low, high] = [events === 0 ? 0 : centre - half, events === trials ? 1 : centre + half];
  return { estimate: events / trials, low, high, events, ...few };
}

export const NO_FIGURE = { estimate: null, low: null, high: null };

/** A quarter at `middle` less 1, half at `middle` and a quarter at 1 more. */
export function around(middle, margin = 0.02) {
  const at = (p, value) => ({ p, ...exact(value) });
  return {
    estimate: middle,
    low: middle - margin,
    high: middle + margin,
    sd: Math.SQRT1_2,
    quantiles: [at(0.05, middle - 1), at(0.25, middle - 1), at(0.5, middle), at(0.75, middle), at(0.95, middle + 1)],
    histogram: { values: [middle - 1, middle, middle + 1], shares: [0.25, 0.5, 0.25] },
  };
}

/** The same times, in `share` of all trials. */
export function timed(middle, share) {
  const estimate = [1, 1 - share / 4, 1 - (share * 3) / 4, 1 - share];
  const band = (by) => estimate.map((each) => Math.max(0, Math.min(1, each + by)));
  return {
    ...around(middle),
    survival: { times: [0, middle - 1, middle, middle + 1], estimate, low: band(-0.003), high: band(0.003) },
  };
}

export function axis(path, label, values) {
  return { path, label, values, ...(values.every((value) => typeof value === "number") && { numbers: values }) };
}

/** `figuresOf` gives a cell's figures from its params. */
export function madeResults({ axes = [], figuresOf, method = "sample", copies = {}, ...rest }) {
  const grid = axes.reduce(
    (all, { path, values }) => all.flatMap((params) => values.map((value) => ({ ...params, [path]: value }))),
    [{}],
  );
  const trials = method === "exact" ? 0 : 100_000;
  const tally = ({ id, character }) => [
    id,
    { trials: trials || 1, copies: copies[character] ?? 1, values: [], counts: [] },
  ];
  const tallies = Object.fromEntries(rest.metrics.map(tally));
  return {
    version: 1,
    name: "Trouble at the bridge",
    seed: 7,
    tool: { name: "lethality", version: "1.0.0" },
    ruleset: { id: "bridges", title: "Bridges and Trolls", credit: "A game made up for these tests." },
    scenario: { name: "Trouble at the bridge", trials },
    featured: 0,
    sides: [],
    characters: [],
    stages: [{ id: "brawl-0", name: "brawl-0", kind: "brawl" }],
    reliedOn: [],
    notes: [],
    axes,
    cells: grid.map((params) => ({ params, method, trials, ranges: [], metrics: figuresOf(params), tallies })),
    ...rest,
  };
}

export function metric(id, kind, label, more = {}) {
  return { id, family: id.replace(/^.*\//, "").replace(/\.[^.]*$/, ""), kind, label, ...more };
}

/** Ada against three trolls. She loses with chance `lossOf(params)`, and dies in a tenth of her losses. */
export function brawl({ lossOf = () => 0.25, hero = "Ada", ...rest } = {}) {
  const chance = (p) => (rest.method === "exact" ? exact(p) : sampled(Math.round(p * 100_000), 100_000));
  const ada = { character: "ada", side: "goats" };
  return madeResults({
    sides: [
      { id: "goats", name: "goats" },
      { id: "trolls", name: "trolls" },
    ],
    characters: [
      { id: "ada", name: hero, side: "goats" },
      { id: "troll", name: "Troll", side: "trolls" },
    ],
    copies: { troll: 3 },
    metrics: [
      metric("won.goats", "chance", "Win for goats", { role: "win", side: "goats", headline: true }),
      metric("won.trolls", "chance", "Win for trolls", { role: "win", side: "trolls", headline: true }),
      metric("turns", "mean", "turns taken", { role: "length", unit: "turns" }),
      metric("out.ada", "chance", `${hero} goes down`, { role: "down", ...ada }),
      metric("slain.ada", "chance", `${hero} dies`, { role: "dead", ...ada }),
      metric("turnsToFall.ada", "time", `turns until ${hero} falls`, { unit: "turns", ...ada }),
      metric("out.troll", "chance", "Troll goes down", { role: "down", character: "troll", side: "trolls" }),
      metric("anyOut.trolls", "chance", "a troll goes down", { role: "anyDown", side: "trolls" }),
      metric("anySlain.trolls", "chance", "A troll dies", { role: "anyDead", side: "trolls" }),
    ],
    figuresOf(params) {
      const loss = lossOf(params);
      return {
        "won.goats": chance(1 - loss),
        "won.trolls": chance(loss),
        turns: around(5, rest.method === "exact" ? 0 : 0.02),
        "out.ada": chance(loss),
        "slain.ada": chance(loss / 10),
        "turnsToFall.ada": loss > 0 ? timed(4, loss) : NO_FIGURE,
        "out.troll": chance(0.8),
        "anyOut.trolls": chance(0.9),
        "anySlain.trolls": chance(0),
      };
    },
    ...rest,
  });
}

/** Three stages, each of which fells a tenth of everyone. The nth walker dies of cold n% of the time, and of falls 2%. */
export function trek(names = ["Ada", "Bo", "Cy"], rest = {}) {
  const stages = ["march", "ford", "climb"].map((id) => ({ id, name: id, kind: id }));
  const characters = names.map((name, i) => ({ id: `c${i}`, name, side: "party" }));
  const chance = (percent) => sampled(Math.round(percent * 1000), 100_000);
  const entries = [
    [
      metric("anyOut.party", "chance", "someone in the party goes down", { role: "anyDown", side: "party" }),
      chance(60),
    ],
    [metric("anySlain.party", "chance", "someone in the party dies", { role: "anyDead", side: "party" }), chance(11)],
    ...characters.flatMap(({ id, name }, i) => {
      const own = { character: id, side: "party" };
      const cause = (word) =>
        metric(`killedBy.${word}.${id}`, "chance", `${name} dies of ${word}`, {
          role: "causeOfDeath",
          cause: word,
          ...own,
        });
      return [
        [metric(`slain.${id}`, "chance", `${name} dies`, { role: "dead", ...own }), chance(i + 3)],
        [cause("cold"), chance(i + 1)],
        [cause("falls"), chance(2)],
        [cause("thirst"), chance(0)],
        ...stages.map((stage, at) => [
          metric(`${stage.id}/up.${id}`, "chance", `${name} stands`, { role: "standing", stage: stage.id, ...own }),
          chance(90 - 10 * at),
        ]),
      ];
    }),
  ];
  return madeResults({
    sides: [{ id: "party", name: "party" }],
    characters,
    stages,
    metrics: entries.map(([info]) => info),
    figuresOf: () => Object.fromEntries(entries.map(([{ id }, figure]) => [id, figure])),
    ...rest,
  });
}
