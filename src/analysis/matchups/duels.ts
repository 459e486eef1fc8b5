import { sum } from "simple-statistics";
import type { CharacterSetup } from "../../engine/api/setup.ts";
import type { Cell } from "../../scenario/scenario.ts";
import type { Interval } from "../../stats/figure.ts";
import { intervalOf } from "../../stats/figure-of.ts";
import { type Measurement, UNMEASURED } from "../measure/measurement.ts";
import { StratifiedSample } from "../measure/sample.ts";
import type { Point } from "../search/grid.ts";
import type { MeasuredSample } from "../search/problem.ts";
import type { Tournament } from "./bouts.ts";

/** A win counts 1 and a draw or a timeout a half. It is tallied as a chance over two copies, of which a draw hits one. */
export const SCORE = "score";
const WINS = ["win.build", "win.opponent"];

/** Builds, each with the share of the time that it is played. */
export type Mix = readonly { readonly build: Point; readonly share: number }[];

/** Twice the points that a build scored. */
function halvesIn({ tallies }: Measurement): number {
  const [wins, losses] = WINS.map((id) => tallies[id]);
  return wins && losses ? wins.trials + (wins.counts[0] ?? 0) - (losses.counts[0] ?? 0) : 0;
}

/** A build against a mix of builds, in both orders. */
class ScoreSample extends StratifiedSample {
  get measured(): Measurement {
    const { isExact, trials, played: ranges } = this;
    if (!isExact && trials === 0) return UNMEASURED;
    const halves = sum(this.strata.map((each, at) => halvesIn(each) * (isExact ? this.shares[at] : 1)));
    const score = { trials: isExact ? 1 : trials, copies: 2, values: [1], counts: [halves] };
    return { method: isExact ? "exact" : "sample", trials, ranges, tallies: { [SCORE]: score } };
  }
}

/** Scores builds against mixes of builds. */
export class Duels {
  private readonly samples: ScoreSample[] = [];
  private readonly bouts = new Map<string, Cell>();
  private readonly met = new Set<string>();
  private readonly tournament: Tournament;
  private readonly characterOf: (build: Point) => CharacterSetup;

  constructor(tournament: Tournament, characterOf: (build: Point) => CharacterSetup) {
    this.tournament = tournament;
    this.characterOf = characterOf;
  }

  /** How many different pairs have met. */
  get pairs(): number {
    return this.met.size;
  }

  /** All that were played. */
  get trials(): number {
    return sum(this.samples.map(({ trials }) => trials));
  }

  /** A build that is in the mix gets no value, so a search passes it over. */
  sampleOf(build: Point, mix: Mix): MeasuredSample {
    const opponents = mix.some((member) => member.build.join() === build.join()) ? [] : mix;
    const shares = opponents.flatMap(({ share }) => [share / 2, share / 2]);
    const sample = new ScoreSample(shares, (at) => this.boutOf(build, opponents[at >> 1].build, at % 2 === 0), WINS);
    this.samples.push(sample);
    return sample;
  }

  private boutOf(build: Point, opponent: Point, isFirst: boolean): Cell {
    const key = `${build} ${opponent} ${isFirst}`;
    if (!this.bouts.has(key)) {
      this.met.add([build.join(), opponent.join()].sort().join(" "));
      const pair = [
        { ...this.characterOf(build), id: "build" },
        { ...this.characterOf(opponent), id: "opponent" },
      ];
      const params = { character: pair[0].name, opponent: pair[1].name };
      this.bouts.set(key, { params, setup: this.tournament.boutOf(isFirst ? pair : pair.reverse()) });
    }
    return this.bouts.get(key) as Cell;
  }
}

/** A measured score, with its interval at `z`. There is none before any trial. */
export function scoreIn({ tallies, method }: Measurement, z?: number): Interval | undefined {
  return tallies[SCORE] && intervalOf(tallies[SCORE], "chance", method === "exact", z);
}
