import type { CharacterSetup } from "../../engine/api/setup.ts";
import type { Cell } from "../../scenario/scenario.ts";
import { decide, ERROR_RATES } from "../../stats/decision.ts";
import { type Interval, rounded } from "../../stats/figure.ts";
import { intervalOf } from "../../stats/figure-of.ts";
import { exactDifference, signScore } from "../../stats/paired.ts";
import { mergeTallies } from "../../stats/tally.ts";
import { effortOf, looksOf } from "../measure/looks.ts";
import type { Measurement } from "../measure/measurement.ts";
import { StratifiedSample } from "../measure/sample.ts";
import type { Tournament } from "./bouts.ts";
import type { Matchup, Matchups, Rank } from "./schema.ts";

/** Whom each beats, by id. */
type Beats = ReadonlyMap<string, readonly string[]>;

function shortestCycle(beats: Beats, start: string): string[] | undefined {
  // A map is walked in the order of its making, so this goes breadth first.
  const paths = new Map([[start, [start]]]);
  for (const [id, path] of paths) {
    for (const next of beats.get(id) ?? []) {
      if (next === start) return path;
      if (!paths.has(next)) paths.set(next, [...path, next]);
    }
  }
  return undefined;
}

/** Chains in which each beats the next and the last beats the first. Everyone who is in any cycle is in one of these. */
export function cyclesOf(beats: Beats): string[][] {
  const cycles: string[][] = [];
  for (const id of beats.keys()) {
    const cycle = cycles.some((found) => found.includes(id)) ? undefined : shortestCycle(beats, id);
    if (cycle) cycles.push(cycle);
  }
  return cycles;
}

type Standings = Pick<Matchups, "groups" | "pairs" | "ranking" | "beatsAll" | "losesToAll" | "cycles">;
type Played = Omit<Matchup, "favourite">;

/** A pair's figures from its two orders; none if an abort came before both were played alike. */
function playedOf([first, second]: readonly CharacterSetup[], orders: readonly Measurement[]): Played | undefined {
  const { method } = orders[0];
  const trials = orders[0].trials + orders[1].trials;
  const isLopsided = Math.abs(orders[0].trials - orders[1].trials) > Math.max(1, trials / 100);
  if (method === "sample" && (trials === 0 || isLopsided)) return undefined;
  const chance = (...ids: string[]): Interval => {
    const tallies = orders.flatMap(({ tallies }) => ids.flatMap((id) => tallies[id] ?? []));
    const tally = tallies.reduce(mergeTallies);
    return rounded(
      intervalOf({ ...tally, trials: tally.trials / ids.length }, "chance", method === "exact") as Interval,
    );
  };
  const [wins, losses] = [chance(`win.${first.id}`), chance(`win.${second.id}`)];
  return {
    character: first.id,
    opponent: second.id,
    method,
    trials,
    wins,
    losses,
    undecided: chance("draw", "timeout"),
  };
}

function withFavourites(pairs: readonly Played[]): Matchup[] {
  const sampled = pairs.filter(({ method }) => method === "sample");
  const found = decide(
    sampled.map(({ wins, losses, trials }) => signScore(wins.estimate * trials, losses.estimate * trials)),
    ERROR_RATES.verdict,
  );
  const clear = new Set(sampled.filter((_, at) => found[at]));
  return pairs.map((pair) => {
    const lead =
      pair.method === "exact" || clear.has(pair) ? exactDifference(pair.losses.estimate, pair.wins.estimate) : 0;
    return { ...pair, favourite: lead === 0 ? null : lead > 0 ? pair.character : pair.opponent };
  });
}

/** Pairs share their dice, so the limits of a mean are the means of the limits, which holds however they are related. */
function rankOf(id: string, pairs: readonly Matchup[]): Rank[] {
  const own = pairs.filter(({ character, opponent }) => character === id || opponent === id);
  if (own.length === 0) return [];
  const mean = (key: keyof Interval): number =>
    own.reduce((sum, pair) => sum + (pair.character === id ? pair.wins : pair.losses)[key], 0) / own.length;
  const others = (among: readonly Matchup[]): string[] =>
    among.map(({ character, opponent }) => (character === id ? opponent : character));
  return [
    {
      character: id,
      ...rounded({ estimate: mean("estimate"), low: mean("low"), high: mean("high") }),
      beats: others(own.filter(({ favourite }) => favourite === id)),
      losesTo: others(own.filter(({ favourite }) => favourite !== id && favourite !== null)),
    },
  ];
}

/**
 * Sets every character of a field against every other. Coming first in a file can be an advantage, so each pair plays
 * half of its trials in each order.
 */
export async function roundRobin(
  field: readonly CharacterSetup[],
  { scenario, options, sampler, boutOf }: Tournament,
): Promise<{ standings: Standings; cells: Cell[]; isPrecise: boolean }> {
  const { precision = 0, signal } = options;
  const couples = field.flatMap((first, at) => field.slice(at + 1).map((second) => [first, second]));
  const cells = couples.flatMap((couple) =>
    [couple, couple.toReversed()].map((order): Cell => {
      return {
        params: { character: order[0].id, opponent: order[1].id },
        setup: boutOf(order),
      };
    }),
  );

  const samples = couples.map((_, at) => new StratifiedSample([0.5, 0.5], (order) => cells[2 * at + order]));
  const playedIn = (sample: StratifiedSample): Played | undefined =>
    playedOf(couples[samples.indexOf(sample)], sample.strata);
  const played = (): (Played | undefined)[] => samples.map(playedIn);
  const isPrecise = (pair: Played | undefined): boolean =>
    pair !== undefined &&
    [pair.wins, pair.losses, pair.undecided].every(({ low, high }) => (high - low) / 2 <= precision);
  await sampler.measure(samples, looksOf(effortOf(scenario, options)), (sample) => isPrecise(playedIn(sample)));

  const pairs = withFavourites(played().filter((pair) => pair !== undefined));
  if (pairs.length === 0) signal?.throwIfAborted();
  const ranking = field.flatMap(({ id }) => rankOf(id, pairs)).sort((a, b) => b.estimate - a.estimate);
  const withAll = (key: "beats" | "losesTo"): string[] =>
    ranking.filter((rank) => rank[key].length === field.length - 1).map(({ character }) => character);
  const standings = {
    groups: Object.fromEntries(field.filter(({ count }) => count > 1).map(({ id, count }) => [id, count])),
    pairs,
    ranking,
    beatsAll: withAll("beats"),
    losesToAll: withAll("losesTo"),
    cycles: cyclesOf(new Map(ranking.map(({ character, beats }) => [character, beats]))),
  };
  return { standings, cells, isPrecise: played().every(isPrecise) };
}
