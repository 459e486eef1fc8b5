import { mapValues, type Plain, type PlainRecord, spelled } from "../../common/plain.ts";
import type { Field, Fields, FieldType } from "../../engine/api/field.ts";
import type { AnyRuleset } from "../../engine/api/ruleset.ts";
import { GRADES } from "../grades.ts";
import { LIMITS } from "../limits.ts";

export type RecordType = Extract<FieldType, { type: "record" }>;

/** What a path can lead to: a field, or one of the parts of a scenario that no field can describe. */
export type SchemaNode =
  | FieldType
  | { readonly type: "characters" | "stages" | "metrics" }
  /** A map of one key, the stage's kind. `kind` is that of the stage that is there now. */
  | { readonly type: "stage"; readonly kind?: string };

/** All that a scenario for one ruleset may hold. */
export interface Schema {
  readonly ruleset: AnyRuleset;
  /** The top-level keys that make up a cell. */
  readonly sections: { readonly [key: string]: SchemaNode & { readonly meaning: string } };
  readonly rules: RecordType;
  readonly environment: RecordType;
  readonly sheet: RecordType;
  /** The sheet, after name, preset, side and count. */
  readonly character: RecordType;
  readonly entries: { readonly [catalog: string]: RecordType };
  readonly options: { readonly [kind: string]: RecordType };
  /** The options, after name, who and environment. */
  readonly stages: { readonly [kind: string]: RecordType & { readonly meaning: string } };
}

/** The keys that hold for every cell. */
export const HEADING = {
  name: { type: "text", meaning: "The title of the report. Left out, it is the file's name." },
  description: { type: "text", meaning: "What the scenario asks, for the report." },
  trials: { type: "integer", min: 1, max: LIMITS.trials, default: 100_000, meaning: "Trials for each cell." },
  seed: { type: "integer", min: 0, max: LIMITS.seed, default: 1, meaning: "The same seed gives the same numbers." },
} as const satisfies Fields;

const METRICS = {
  type: "metrics",
  meaning: 'Metrics of your own, each an id with a formula about one trial: pyrrhic: "win.party and anyDead.party".',
} as const;
/** These three are text that is read as a formula. */
export const GIVEN: Field = { type: "text", meaning: "A formula. Every figure is over the trials in which it held." };
export const CONDITION: Field = {
  type: "text",
  label: "Only if",
  meaning: "A formula about the trial so far. The stage is skipped unless it holds.",
};
export const METRIC_FORMULA: Field = { type: "text", meaning: "A formula about one trial." };

export const PLAY = {
  type: "map",
  keys: { type: "side" },
  of: { type: "choice", choices: ["written", "perfect"] },
  label: "Play",
  meaning: "For a side, whether it follows its written tactics or makes every choice so as to win most often.",
} as const satisfies Field;

const schemas = new WeakMap<AnyRuleset, Schema>();

export function schemaOfRuleset(ruleset: AnyRuleset): Schema {
  let schema = schemas.get(ruleset);
  if (schema === undefined) {
    schema = drawOutline(ruleset);
    schemas.set(ruleset, schema);
  }
  return schema;
}

function drawOutline(ruleset: AnyRuleset): Schema {
  const rules = { ...record(ruleset.settings), meaning: "Readings of the rules, and house rules." };
  const environment = { ...record(ruleset.environment), meaning: "The surroundings, unless a stage gives its own." };
  const sheet = record({ ...ruleset.attributes, ...ruleset.traits });
  const entries = mapValues(ruleset.catalogs ?? {}, ({ fields }) => record(fields));
  const options = mapValues(ruleset.stages, (stage) => record(stage.options));
  const catalogs = mapValues(ruleset.catalogs ?? {}, ({ meaning }, catalog) => {
    return { type: "map", keys: { type: "entry", catalog }, of: entries[catalog], meaning } as const;
  });
  const common: Fields = {
    name: { type: "text", meaning: "What reports and paths call the stage." },
    who: { type: "list", of: { type: "character" }, meaning: "The characters or sides that it touches." },
    environment: { ...environment, meaning: "Overrides the scenario's environment, key by key." },
    if: CONDITION,
  };
  return {
    ruleset,
    sections: {
      rules,
      ...catalogs,
      characters: { type: "characters", meaning: "Who takes part, by name." },
      environment,
      stages: { type: "stages", meaning: "What happens, in order." },
      metrics: METRICS,
      given: GIVEN,
      play: PLAY,
      grades: GRADES,
    },
    rules,
    environment,
    sheet,
    character: { ...record({ ...identityOf(ruleset), ...sheet.fields }), shorthand: "preset" },
    entries,
    options,
    stages: mapValues(ruleset.stages, ({ meaning, options }) => ({ ...record({ ...common, ...options }), meaning })),
  };
}

function identityOf({ presets = {} }: AnyRuleset): Record<string, Field> {
  return {
    name: { type: "text", meaning: "What reports call the character." },
    preset: { type: "choice", choices: Object.keys(presets), meaning: "Ready-made figures to start from." },
    side: { type: "text", aliases: ["team", "faction"], meaning: "Its side. Left out, it is a side of its own." },
    count: { type: "integer", min: 0, max: LIMITS.characters, default: 1, meaning: "How many copies there are." },
  };
}

function record(fields: Fields = {}): RecordType {
  return { type: "record", fields };
}

/** The shape of what lies under a key that is known to be right. */
export function nodeWithin(shape: SchemaNode, key: string, schema: Schema): SchemaNode {
  switch (shape.type) {
    case "characters":
      return schema.character;
    case "metrics":
      return METRIC_FORMULA;
    case "stages":
      return { type: "stage" };
    case "stage":
      return schema.stages[key];
    case "record":
      return shape.fields[key];
    default:
      return (shape as Extract<FieldType, { of: FieldType }>).of;
  }
}

function isDefault(part: Plain, usual: Plain | undefined): boolean {
  const isEmpty = (value: Plain | undefined): boolean => ["null", "[]", "{}", "none"].includes(spelled(value ?? null));
  return spelled(part) === spelled(usual) || (isEmpty(part) && isEmpty(usual));
}

/** A whole value as a person would write it: without what goes without saying, and in shorthand where it can be. */
export function compact(type: FieldType, value: Plain): Plain {
  if (type.type === "list" && Array.isArray(value)) return value.map((item) => compact(type.of, item));
  if (type.type !== "record" || typeof value !== "object" || value === null) return value;
  const told = Object.entries(value as PlainRecord)
    .filter(([key, part]) => !isDefault(part, type.fields[key].default))
    .map(([key, part]) => [key, compact(type.fields[key], part)] as const);
  return told.length === 1 && told[0][0] === type.shorthand ? told[0][1] : Object.fromEntries(told);
}
