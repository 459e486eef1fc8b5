import { createHash } from "node:crypto";
import { CellSample } from "../../../src/analysis/measure/sample.ts";
import { Sampler } from "../../../src/analysis/measure/sampler.ts";
import { Stream } from "../../../src/dice/stream.ts";
import { LOTTERY, lottery } from "../toys.ts";

/** Six attributes that share 24 points: 118,755 builds, which is 29 choose 5. */
export const [STATS, POINTS] = [["a", "b", "c", "d", "e", "f"], 24];

export function* buildsOf(points, stats, start = []) {
  if (stats === 1) yield [...start, points];
  else for (let spent = 0; spent <= points; spent++) yield* buildsOf(points - spent, stats - 1, [...start, spent]);
}

const luck = (...keys) => createHash("md5").update(keys.join()).digest().readUInt32BE() / 2 ** 32 - 0.5;
const tableOf = (name, pair) =>
  Array.from({ length: 25 }, (_, x) => Array.from({ length: 25 }, (_, y) => luck(name, pair, x >> 1, y >> 1)));
const JOLTS = STATS.map((_, pair) => tableOf("jolts", pair));
const logistic = (x) => 1 / (1 + Math.exp(-x));
const stepsTo = (build, peak) => build.reduce((sum, value, at) => sum + Math.abs(value - peak[at]), 0) / 2;

/** Each gives a build's true chance to win. */
export const LANDSCAPES = {
  /** As in a fight: blows to fell a foe come in whole numbers, so there are terraces, and parts that need each other. */
  terraces([attacks, strength, armour, health, speed, luck]) {
    const rounds = Math.ceil(60 / ((1 + Math.floor(attacks / 3)) * (2 + strength)));
    const lasts = Math.ceil((20 + 6 * health) / Math.max(2, 11 - armour));
    return logistic(1.5 * Math.log((lasts + (speed >= 5 ? 2 : 0)) / rounds) + 0.1 * Math.min(luck, 3) - 1.5);
  },
  /** Three broad hills, and a narrower one that is 6 points higher. */
  decoys(build) {
    const hills = [
      [[4, 4, 4, 4, 4, 4], 0.62, 0.02],
      [[12, 0, 8, 0, 4, 0], 0.64, 0.025],
      [[0, 10, 0, 2, 2, 10], 0.6, 0.02],
      [[1, 2, 1, 13, 6, 1], 0.7, 0.04],
    ];
    return Math.max(0.02, ...hills.map(([peak, top, slope]) => top - slope * stepsTo(build, peak)));
  },
  /** One hill under random jolts for each pair of attributes, which make hundreds of local peaks. */
  jolts(build) {
    const jolt = JOLTS.reduce((sum, table, at) => sum + table[build[at]][build[(at + 1) % 6]], 0);
    return logistic(0.6 - 0.12 * stepsTo(build, [7, 2, 5, 1, 6, 3]) + 0.3 * jolt);
  },
};

/** A search's problem, with builds that win with these chances. No two share any luck, which is the hardest case. */
export function coinsOf(chanceOf, seed, goals, cap) {
  const stream = new Stream(seed);
  const toss = ({ setup: { chance }, from, to }) => {
    let wins = 0;
    for (let trial = from; trial < to; trial++) if (stream.uniform() < chance) wins++;
    problem.played += to - from;
    return { tallies: { win: { trials: to - from, copies: 1, values: [1], counts: [wins] } }, held: to - from };
  };
  const executor = { rulesets: [LOTTERY], lanes: 1, perform: async (jobs) => jobs.map(toss) };
  const problem = {
    played: 0,
    goals,
    cap,
    kinds: new Map([["win", "chance"]]),
    sampler: Sampler.of(lottery({}, { seed, trials: cap }), { executor }),
    sampleOf: (build) => new CellSample({ params: {}, setup: { chance: chanceOf(build), characters: [], stages: [] } }),
  };
  return problem;
}
