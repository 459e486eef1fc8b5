import { InputError } from "../../common/input-error.ts";
import type { PlainRecord } from "../../common/plain.ts";
import { labelOf } from "../../engine/api/field.ts";
import { type AnyRuleset, rulesetInFull } from "../../engine/api/ruleset.ts";
import type { CharacterSetup } from "../../engine/api/setup.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { aboutOf } from "../about.ts";
import { briefly } from "../measure/looks.ts";
import { Sampler } from "../measure/sampler.ts";
import { applyOptions, type Options } from "../options.ts";
import { endingOf, RESULTS_VERSION } from "../results.ts";
import { type Choices, heldBeside } from "../search/varied.ts";
import { arenaOf, boutOf, type Tournament } from "./bouts.ts";
import { searchBuilds } from "./builds.ts";
import { roundRobin } from "./round-robin.ts";
import type { Matchups } from "./schema.ts";

/** A scenario of these characters, each on a side of its own, in the ruleset's first kind of contest. */
export function fieldDocument(ruleset: AnyRuleset, name: string, characters: readonly PlainRecord[]): PlainRecord {
  const kind = Object.keys(ruleset.stages).find((each) => ruleset.stages[each].contends);
  if (kind === undefined) throw new InputError(`${ruleset.title} has no stage that a side can win, so no matchups.`);
  if (characters.length < 2) throw new InputError(`Matchups need two or more characters; got ${characters.length}.`);
  return {
    name,
    ruleset: rulesetInFull(ruleset),
    characters: characters.map(({ side, ...rest }) => rest),
    stages: [{ [kind]: {} }],
  };
}

/** A scenario of every preset of a ruleset. */
export function presetsDocument(ruleset: AnyRuleset): PlainRecord {
  const characters = Object.keys(ruleset.presets ?? {}).map((preset) => ({
    name: preset
      .split("-")
      .map((word) => labelOf(word))
      .join(" "),
    preset,
  }));
  return fieldDocument(ruleset, `Every preset of ${ruleset.title}`, characters);
}

const MOST_CHARACTERS = 100;

/** With `vary`, the field is the legal builds of one character. */
export interface MatchupsOptions extends Options, Partial<Choices> {}

function presentIn({ cells, featured, file }: Scenario): CharacterSetup[] {
  const field = cells[featured].setup.characters.filter(({ count }) => count > 0);
  if (field.length >= 2 && field.length <= MOST_CHARACTERS) return field;
  throw new InputError(`Matchups need from 2 to ${MOST_CHARACTERS} characters; it has ${field.length}.`, { file });
}

/** Sets the characters of the featured cell, or the builds of one of them, against each other in its first contest. */
export async function matchups(given: Scenario, asked: MatchupsOptions = {}): Promise<Matchups> {
  const options = briefly(given, asked);
  const { vary, subjectTo } = options;
  if (subjectTo !== undefined && vary === undefined)
    throw new InputError("It is about the varied paths, so give --vary too.", { file: "--subject-to" });
  const scenario = applyOptions(given, options);
  const { ruleset, seed, file } = scenario;
  const { setup } = scenario.cells[scenario.featured];
  const arena = arenaOf(ruleset, setup, file);
  const tournament: Tournament = {
    scenario,
    options,
    sampler: Sampler.of(scenario, { ...options, method: options.method ?? "sample" }),
    boutOf: (pair) => boutOf(ruleset, setup, arena, pair, file),
  };
  const found = vary && (await searchBuilds({ vary, subjectTo }, tournament));
  const { standings, cells, isPrecise } = await roundRobin(found?.field ?? presentIn(scenario), tournament);
  const builds = found?.buildsGiven(standings.pairs);
  return {
    version: RESULTS_VERSION,
    analysis: "matchups",
    ...aboutOf(scenario, seed, cells),
    params: heldBeside(scenario, builds?.varied ?? []),
    arena: { stage: arena.stage.id, dropped: arena.dropped },
    ...standings,
    ...(builds && { builds }),
    ...endingOf(options, isPrecise),
  };
}
