import type { CharacterSetup } from "../../engine/api/setup.ts";
import type { Cell } from "../../scenario/scenario.ts";
import { type Measurement, mergeMeasurements, type Range, solveCells, UNMEASURED } from "../measure/measurement.ts";
import type { Point } from "../search/grid.ts";
import { cellMeasurer, type Measurer } from "../search/problem.ts";
import type { Tournament } from "./bouts.ts";

/** A win counts 1 and a draw or a timeout a half. It is tallied as a chance over two copies, of which a draw hits one. */
export const SCORE = "score";
const WINS = ["win.build", "win.opponent"];
/** A range as short as this is cut into only so many slices, since each takes a bout to be set up. */
const SHORT = { trials: 128, slices: 8 };

/** Builds, each with the share of the time that it is played. */
export type Mix = readonly { readonly build: Point; readonly share: number }[];

interface Duel {
  readonly build: Point;
  readonly opponent: Point;
  readonly isFirst: boolean;
}

function scored({ tallies, method, trials, ranges }: Measurement): Measurement {
  const [wins, losses] = WINS.map((id) => tallies[id]);
  if (!wins || !losses) return UNMEASURED;
  const halves = wins.trials + (wins.counts[0] ?? 0) - (losses.counts[0] ?? 0);
  return {
    method,
    trials,
    ranges,
    tallies: { [SCORE]: { trials: wins.trials, copies: 2, values: [1], counts: [halves] } },
  };
}

/** None before any trial. */
export function scoreIn({ tallies }: Measurement): number | undefined {
  const tally = tallies[SCORE];
  return tally?.trials ? tally.counts[0] / (2 * tally.trials) : undefined;
}

/** Cuts a range in these shares, by systematic sampling. The rounding varies with the range, so that it evens out. */
function slicesOf([from, to]: Range, shares: readonly number[]): Range[] {
  const units = to - from > SHORT.trials ? to - from : SHORT.slices;
  const offset = (0.5 + (from % 1e6) * Math.SQRT2) % 1;
  let [sum, start] = [0, from];
  return shares.map((share, at) => {
    sum += share;
    const reached = at === shares.length - 1 ? units : Math.min(units, Math.floor(sum * units + offset));
    const slice: Range = [start, from + Math.round(((to - from) * reached) / units)];
    start = slice[1];
    return slice;
  });
}

/** Scores builds against mixes of builds, in both orders. It leaves the trials before `firstTrial` unused. */
export class Duels {
  /** All that were played. */
  trials = 0;
  private readonly met = new Set<string>();
  private readonly solved = new Map<string, Measurement>();
  private readonly tournament: Tournament;
  private readonly characterOf: (build: Point) => CharacterSetup;
  private readonly firstTrial: number;

  constructor(tournament: Tournament, characterOf: (build: Point) => CharacterSetup, firstTrial: number) {
    this.tournament = tournament;
    this.characterOf = characterOf;
    this.firstTrial = firstTrial;
  }

  /** How many different pairs have met. */
  get pairs(): number {
    return this.met.size;
  }

  /** Measures the builds outside a mix against it. Those in it get no value, so a search passes them over. */
  against(mix: Mix): Measurer<Point> {
    const members = new Set(mix.map(({ build }) => build.join()));
    const mixFor = (build: Point): Mix => (members.has(build.join()) ? [] : mix);
    return {
      solve: (builds) => this.solve(builds.map((build) => ({ build, mix: mixFor(build) }))),
      sample: (work) =>
        this.sample(work.map(({ candidate, range }) => ({ build: candidate, mix: mixFor(candidate), range }))),
    };
  }

  /** A score is exact only if all its bouts can be solved. */
  async solve(work: readonly { readonly build: Point; readonly mix: Mix }[]): Promise<Measurement[]> {
    const { scenario, options, context } = this.tournament;
    const { method = "sample" } = options;
    if (method === "sample") return work.map(() => UNMEASURED);
    const keyOf = ({ build, opponent, isFirst }: Duel): string => `${build} ${opponent} ${isFirst}`;
    const duels = work.map(({ build, mix }) => duelsOf(build, mix));
    const due = duels.flat().filter((duel) => !this.solved.has(keyOf(duel)));
    const cells = due.map((duel) => this.cellOf(duel));
    for (const [at, measured] of (await solveCells(cells, method, scenario.file, context)).entries())
      this.solved.set(keyOf(due[at]), scored(measured));
    return duels.map((parts) => {
      const scores = parts.map(
        (duel) => (scoreIn(this.solved.get(keyOf(duel)) ?? UNMEASURED) ?? Number.NaN) * duel.share,
      );
      const halves = 2 * scores.reduce((sum, score) => sum + score, 0);
      if (parts.length === 0 || Number.isNaN(halves)) return UNMEASURED;
      return {
        method: "exact",
        trials: 0,
        ranges: [],
        tallies: { [SCORE]: { trials: 1, copies: 2, values: [1], counts: [halves] } },
      };
    });
  }

  async sample(
    work: readonly { readonly build: Point; readonly mix: Mix; readonly range: Range }[],
  ): Promise<Measurement[]> {
    const { scenario, context } = this.tournament;
    const slices = work.flatMap(({ build, mix, range: [from, to] }, owner) => {
      const duels = duelsOf(build, mix);
      const ranges = slicesOf(
        [this.firstTrial + from, this.firstTrial + to],
        duels.map(({ share }) => share),
      );
      return duels
        .map((candidate, at) => ({ owner, candidate, range: ranges[at] }))
        .filter(({ range }) => range[1] > range[0]);
    });
    const measurer = cellMeasurer((duel: Duel) => this.cellOf(duel), { ...scenario, method: "sample" }, context);
    const merged = work.map(() => UNMEASURED);
    for (const [at, piece] of (await measurer.sample(slices, WINS)).entries()) {
      this.trials += piece.trials;
      merged[slices[at].owner] = mergeMeasurements(merged[slices[at].owner], scored(piece));
    }
    return merged;
  }

  private cellOf({ build, opponent, isFirst }: Duel): Cell {
    this.met.add([build.join(), opponent.join()].sort().join(" "));
    const pair = [
      { ...this.characterOf(build), id: "build" },
      { ...this.characterOf(opponent), id: "opponent" },
    ];
    const params = { character: pair[0].name, opponent: pair[1].name };
    return { params, setup: this.tournament.boutOf(isFirst ? pair : pair.reverse()) };
  }
}

function duelsOf(build: Point, mix: Mix): (Duel & { readonly share: number })[] {
  return mix.flatMap(({ build: opponent, share }) =>
    [true, false].map((isFirst) => ({ build, opponent, isFirst, share: share / 2 })),
  );
}
