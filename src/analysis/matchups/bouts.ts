import { InputError } from "../../common/input-error.ts";
import { own } from "../../common/plain.ts";
import type { FieldType } from "../../engine/api/field.ts";
import type { AnyRuleset } from "../../engine/api/ruleset.ts";
import type { CharacterSetup, Setup, StageSetup } from "../../engine/api/setup.ts";
import { problemsOf } from "../../engine/compile/resolved-scenario.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import type { Sampler } from "../measure/sampler.ts";
import type { Options } from "../options.ts";

/** Where and how pairs meet. */
export interface Tournament {
  readonly scenario: Scenario;
  readonly options: Options;
  /** Its own trials are the round robin's. */
  readonly sampler: Sampler;
  /** Two characters alone, in this order. */
  boutOf(pair: readonly CharacterSetup[]): Setup;
}

/** The contest that every pair plays, and the options that it could not keep. */
interface Arena {
  readonly stage: StageSetup;
  readonly dropped: readonly string[];
}

function namesSomeone(field: FieldType): boolean {
  if (field.type === "list") return namesSomeone(field.of);
  if (field.type === "map") return namesSomeone(field.keys) || namesSomeone(field.of);
  if (field.type === "record") return Object.values(field.fields).some(namesSomeone);
  return field.type === "side" || field.type === "character";
}

/** A setup's first contest, without the options that name a side or a character, such as who ambushes. */
export function arenaOf(ruleset: AnyRuleset, { stages, given }: Setup, file: string): Arena {
  if (given !== undefined)
    throw new InputError(
      "matchups counts every bout, so it cannot go with given. Leave it out, or add --set given=null.",
      { file },
    );
  const stage = stages.find(({ kind }) => ruleset.stages[kind].contends);
  if (!stage) throw new InputError("It has no stage that a side can win, so there are no matchups.", { file });
  const { options: fields = {} } = ruleset.stages[stage.kind];
  const dropped = Object.keys(stage.options).filter(
    (key) => namesSomeone(fields[key]) && JSON.stringify(stage.options[key]) !== JSON.stringify(fields[key].default),
  );
  const options = Object.entries(stage.options).flatMap(([key, value]) => {
    const kept = dropped.includes(key) ? own(fields, key)?.default : value;
    return kept === undefined ? [] : [[key, kept]];
  });
  return { stage: { ...stage, if: undefined, options: Object.fromEntries(options) }, dropped };
}

/** Two characters alone in the arena, in this order, each as a side named after it. */
export function boutOf(
  ruleset: AnyRuleset,
  setup: Setup,
  { stage }: Arena,
  pair: readonly CharacterSetup[],
  file: string,
): Setup {
  const bout: Setup = {
    ...setup,
    perfect: undefined,
    // Formulas name the scenario's own sides and stages.
    metrics: undefined,
    sides: pair.map(({ id, name }) => ({ id, name })),
    characters: pair.map((character) => ({ ...character, side: character.id })),
    stages: [{ ...stage, who: pair.map(({ id }) => id) }],
  };
  const fault = problemsOf(ruleset, bout).find(({ warning }) => !warning);
  if (fault) throw new InputError(`${pair[0].name} cannot meet ${pair[1].name}: ${fault.message}`, { file });
  return bout;
}
