import type { CharacterSetup } from "../../engine/api/setup.ts";
import type { Cell } from "../../scenario/scenario.ts";
import { decide, ERROR_RATES } from "../../stats/decision.ts";
import { type Interval, rounded } from "../../stats/figure.ts";
import { intervalOf } from "../../stats/figure-of.ts";
import { exactDifference, signScore } from "../../stats/paired.ts";
import { mergeTallies } from "../../stats/tally.ts";
import { effortOf, looksOf } from "../measure/looks.ts";
import { type Measurement, type Range, sampleCells, solveCells, UNMEASURED } from "../measure/measurement.ts";
import type { Tournament } from "./bouts.ts";

/** Whom each beats, by id. */
export type Beats = ReadonlyMap<string, readonly string[]>;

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

/** Two characters, by id. The three chances add up to 1. */
export interface Matchup {
  readonly character: string;
  readonly opponent: string;
  readonly method: "sample" | "exact";
  readonly trials: number;
  readonly wins: Interval;
  readonly losses: Interval;
  /** A draw or a timeout. */
  readonly undecided: Interval;
  /** The one that clearly wins more often than it loses, allowing for the number of pairs; `null` if neither does. */
  readonly favourite: string | null;
}

/** A character's mean chance to win, over all its opponents. */
export interface Rank extends Interval {
  readonly character: string;
  readonly beats: readonly string[];
  readonly losesTo: readonly string[];
}

/** How a field of characters fared against each other. */
export interface Standings {
  /** The characters that fight as several copies, with their counts. */
  readonly groups: { readonly [id: string]: number };
  /** Each pair once. */
  readonly pairs: readonly Matchup[];
  /** Best first. */
  readonly ranking: readonly Rank[];
  readonly beatsAll: readonly string[];
  readonly losesToAll: readonly string[];
  /** In each, every character beats the next, and the last beats the first. */
  readonly cycles: readonly (readonly string[])[];
}

type Played = Omit<Matchup, "favourite">;

/** A pair's figures from its two orders; none if an abort came before both were played alike. */
function playedOf([first, second]: readonly CharacterSetup[], orders: readonly Measurement[]): Played | undefined {
  const { method } = orders[0];
  const trials = orders[0].trials + orders[1].trials;
  if (method === "sample" && (trials === 0 || Math.abs(orders[0].trials - orders[1].trials) > 1)) return undefined;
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
  { scenario, options, context, boutOf }: Tournament,
): Promise<{ standings: Standings; cells: Cell[]; isPrecise: boolean }> {
  const { seed, file } = scenario;
  const { method = "sample", precision = 0, signal } = options;
  const couples = field.flatMap((first, at) => field.slice(at + 1).map((second) => [first, second]));
  const cells = couples.flatMap((couple) =>
    [couple, couple.toReversed()].map((order): Cell => {
      return {
        params: { character: order[0].id, opponent: order[1].id },
        setup: boutOf(order),
      };
    }),
  );

  const solved = await solveCells(cells, method, file, context);
  let measured = solved.map((order, at) => (solved[at ^ 1].method === "exact" ? order : UNMEASURED));
  const played = (): (Played | undefined)[] =>
    couples.map((couple, at) => playedOf(couple, measured.slice(2 * at, 2 * at + 2)));
  const isPrecise = (pair: Played | undefined): boolean =>
    pair !== undefined &&
    [pair.wins, pair.losses, pair.undecided].every(({ low, high }) => (high - low) / 2 <= precision);
  let from = 0;
  for (const to of looksOf(effortOf(scenario, options))) {
    const open = played().map((pair) => !isPrecise(pair));
    if (signal?.aborted || !open.includes(true)) break;
    const middle = from + Math.ceil(to / 2) - Math.ceil(from / 2);
    const half = (cell: number): Range | undefined =>
      !open[cell >> 1] ? undefined : cell % 2 ? [middle, to] : [from, middle];
    measured = await sampleCells(cells, measured, half, seed, context);
    from = to;
  }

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
