import { InputError } from "../../common/input-error.ts";
import { spelled } from "../../common/plain.ts";
import type { CharacterSetup } from "../../engine/api/setup.ts";
import type { Axis, Scenario } from "../../scenario/scenario.ts";
import { type Interval, rounded, significant } from "../../stats/figure.ts";
import { trialsForPrecision } from "../measure/looks.ts";
import type { Point } from "../search/grid.ts";
import { type Choices, cellMaker, legalGrid, paramsAt, variedAxes } from "../search/varied.ts";
import type { Tournament } from "./bouts.ts";
import { beatsMix, doubleOracle } from "./double-oracle.ts";
import { Duels } from "./duels.ts";
import type { Build, Builds, Matchup } from "./schema.ts";

const RUNNERS_UP = 3;
const place = { file: "--vary" };

/** The character whose sheet all the paths lead into. */
function ownerOf({ cells, featured }: Scenario, varied: readonly Axis[]): CharacterSetup {
  const isOf = ({ id }: CharacterSetup, { path }: Axis): boolean => path.startsWith(`characters.${id}.`);
  const owner = cells[featured].setup.characters.find((character) => isOf(character, varied[0]));
  const stray = varied.find((axis) => !owner || !isOf(owner, axis));
  if (owner && !stray) return owner;
  const example = `characters.${owner?.id ?? cells[featured].setup.characters[0].id}`;
  throw new InputError(`Builds are of one character, so vary only fields of ${example}; got ${stray?.path}.`, place);
}

/** Pairs share their dice, so the limits of a score are the means of its pairs' limits. */
function scoreAgainst(id: string, shares: ReadonlyMap<string, number>, pairs: readonly Matchup[]): Interval {
  const score = { estimate: 0.5, low: 0.5, high: 0.5 };
  for (const { character, opponent, wins, losses } of pairs) {
    if (character !== id && opponent !== id) continue;
    const [other, ours, theirs] = character === id ? [opponent, wins, losses] : [character, losses, wins];
    const half = (shares.get(other) ?? 0) / 2;
    score.estimate += half * (ours.estimate - theirs.estimate);
    score.low += half * (ours.low - theirs.high);
    score.high += half * (ours.high - theirs.low);
  }
  return rounded(score);
}

/** Finds the builds worth playing. They are the `field` of a round robin, whose pairs then give their figures. */
export async function searchBuilds(
  choices: Choices,
  tournament: Tournament,
): Promise<{ readonly field: CharacterSetup[]; buildsGiven(pairs: readonly Matchup[]): Builds }> {
  const { scenario, options, sampler } = tournament;
  const varied = variedAxes(scenario, choices.vary);
  const owner = ownerOf(scenario, varied);
  const grid = legalGrid(varied, choices);
  if (grid.census.count < 2)
    throw new InputError("Only one build satisfies this, so it has nobody to meet.", { file: "--subject-to" });
  const cellOf = cellMaker(scenario, varied);
  const characterOf = (build: Point): CharacterSetup => {
    const { params, setup } = cellOf(build);
    const parts = Object.entries(params).map(
      ([path, value]) => `${path.slice(`characters.${owner.id}.`.length)} ${spelled(value)}`,
    );
    const character = setup.characters.find(({ id }) => id === owner.id);
    if (!character?.count) throw new InputError(`The build with ${parts.join(", ")} has nobody in it.`, place);
    return { ...character, name: parts.join(", ") };
  };

  const { precision } = options;
  const cap = precision === undefined ? scenario.trials : (options.trials ?? trialsForPrecision(precision / 2));
  const duels = new Duels(tournament, characterOf);
  const { mix, challenger, runnersUp } = await doubleOracle(grid, duels, sampler, cap);
  const rest = new Map([...(challenger ? [challenger.build] : []), ...runnersUp].map((build) => [build.join(), build]));
  const entrants = [...mix, ...[...rest.values()].slice(0, RUNNERS_UP).map((build) => ({ build, share: 0 }))];
  const field = entrants.map(({ build }, at) => ({ ...characterOf(build), id: `build-${at + 1}` }));

  const buildsGiven = (pairs: readonly Matchup[]): Builds => {
    const shares = new Map(entrants.map(({ share }, at) => [field[at].id, share]));
    const builds = entrants.map(({ build, share }, at): Build => {
      const { id } = field[at];
      return {
        character: id,
        params: paramsAt(varied, build),
        share: significant(share),
        score: scoreAgainst(id, shares, pairs),
      };
    });
    const subjectTo = [choices.subjectTo ?? []].flat();
    const isUnbeaten = !builds.some(({ score }) => beatsMix(score));
    return {
      of: owner.name,
      varied,
      ...(subjectTo.length > 0 && { subjectTo }),
      count: grid.census.count,
      ...(!grid.census.isWhole && { orMore: true }),
      allMetMix: grid.isListed,
      mix: builds.slice(0, mix.length),
      runnersUp: builds.slice(mix.length),
      dominant: mix.length === 1 && isUnbeaten ? field[0].id : null,
      pairsPlayed: duels.pairs,
      trials: duels.trials,
    };
  };
  return { field, buildsGiven };
}
