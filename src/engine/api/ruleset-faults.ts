import { suggest } from "../../common/suggest.ts";
import { listOf } from "../../common/text.ts";
import { IDENTITY_KEYS } from "../compile/cast.ts";
import type { Field, Fields, FieldType, TacticHints } from "./field.ts";
import type { StageRules, State } from "./hooks.ts";
import type { AnyRuleset } from "./ruleset.ts";

/** The records that an extension adds to, key by key. */
export const MERGED_KEYS = [
  "settings",
  "attributes",
  "traits",
  "presets",
  "catalogs",
  "environment",
  "state",
  "world",
  "procedures",
  "stages",
  "metrics",
] as const;
const RULESET_KEYS = ["id", "title", "credit", ...MERGED_KEYS, "kit", "stageRules", "check"];
const STAGE_KEYS = [
  "meaning",
  "options",
  "state",
  "characterState",
  "clock",
  "contends",
  "touchesEveryone",
  "narrated",
  "kit",
  "plan",
  "check",
];
const FIELD_TYPES = [
  "integer",
  "number",
  "share",
  "dice",
  "temperature",
  "flag",
  "text",
  "formula",
  "choice",
  "side",
  "character",
  "entry",
  "list",
  "map",
  "record",
];
const TACTIC_HINTS = { about: "string", stage: "string", tries: "function", words: "function" };
const TACTIC_KEYS = Object.keys(TACTIC_HINTS);
const METRIC_TYPES = ["chance", "any", "all", "count", "total", "mean", "sum", "time", "world"];
/** What a scenario says of every character, besides its sheet. */
const CHARACTER_KEYS = ["preset", "count"];
const CONTEST_FAMILIES = ["win", "draw", "timeout"];

function* unknownKeys(where: string, value: object, known: readonly string[]): Generator<string> {
  for (const key of Object.keys(value))
    if (!known.includes(key)) yield `${where} has an unknown key "${key}". ${suggest(key, known)}`;
}

function* faultsOfType(where: string, field: FieldType | undefined): Generator<string> {
  if (!field || !FIELD_TYPES.includes(field.type))
    yield `${where} needs a type. ${suggest(String(field?.type), FIELD_TYPES)}`;
  else if (field.type === "choice" && !Array.isArray(field.choices)) yield `${where} needs a list of choices.`;
  else if (field.type === "formula" && !Array.isArray(field.names)) yield `${where} needs a list of names.`;
  else if (field.type === "list" || field.type === "map") yield* faultsOfType(`${where}.of`, field.of);
  else if (field.type === "record") yield* faultsOfFields(where, field.fields);
}

function* faultsOfFields(where: string, fields: Fields | undefined): Generator<string> {
  for (const [key, field] of Object.entries(fields ?? {})) {
    yield* faultsOfType(`${where}.${key}`, field);
    if (typeof field.meaning !== "string") yield `${where}.${key} needs a meaning: a sentence for reports.`;
    if (field.tactic) yield* faultsOfTactic(`${where}.${key}`, field);
  }
}

function* faultsOfTactic(where: string, field: Field): Generator<string> {
  const hints = field.tactic === true ? {} : (field.tactic ?? {});
  if (!where.startsWith("traits.")) yield `${where} cannot be a tactic. Only a trait can.`;
  if (typeof hints !== "object") yield `${where}.tactic must be true, or an object of ${listOf(TACTIC_KEYS)}.`;
  yield* unknownKeys(`${where}.tactic`, hints, TACTIC_KEYS);
  for (const [key, wanted] of Object.entries(TACTIC_HINTS))
    if (![wanted, "undefined"].includes(typeof hints[key as keyof TacticHints]))
      yield `${where}.tactic.${key} must be a ${wanted}.`;
  const isBounded = field.type === "integer" && field.min !== undefined && field.max !== undefined;
  if (!isBounded && !["choice", "flag", "list"].includes(field.type) && hints.tries === undefined)
    yield `${where} is a tactic with no values to try. Give it ${field.type === "integer" ? "a min and a max, or " : ""}tactic.tries.`;
}

function* faultsOfState(where: string, state: State | undefined): Generator<string> {
  for (const [key, value] of Object.entries(state ?? {})) {
    if (![value].flat().every(Number.isInteger))
      yield `${where}.${key} must start as a whole number, or a list of them.`;
  }
}

/** Stages and rules keep their state side by side, so each key needs one owner. A rule may serve several stages. */
function* faultsOfStageState(ruleset: AnyRuleset): Generator<string> {
  const rules = Object.entries((ruleset.stageRules ?? {}) as StageRules).flatMap(([kind, byName]) =>
    Object.entries(byName ?? {}).map(([name, rule]) => ({ where: `stageRules.${kind}.${name}`, rule })),
  );
  for (const { where, rule } of rules)
    if (typeof rule !== "object" || rule === null) yield `${where} must be an object of hooks.`;
  const stages = Object.entries(ruleset.stages);
  const onCharacters = new Map<string, object>();
  for (const key of [...IDENTITY_KEYS, ...Object.keys({ ...ruleset.attributes, ...ruleset.state })])
    onCharacters.set(key, ruleset);
  const onScenes = new Map<string, object>();
  function* claim(owners: Map<string, object>, owner: object, where: string, state: State = {}): Generator<string> {
    yield* faultsOfState(where, state);
    for (const key of Object.keys(state)) {
      if ((owners.get(key) ?? owner) !== owner) yield `${where}.${key} is in use already. Choose another key.`;
      owners.set(key, owner);
    }
  }
  // Stages are played one at a time, so they may share keys with each other.
  for (const [kind, { characterState }] of stages)
    yield* claim(onCharacters, stages, `stages.${kind}.characterState`, characterState);
  for (const kind of Object.keys(ruleset.stageRules ?? {}))
    for (const key of Object.keys(ruleset.stages[kind]?.state ?? {})) onScenes.set(key, stages);
  for (const { where, rule } of rules) {
    yield* claim(onCharacters, rule, `${where}.state`, rule.state);
    yield* claim(onScenes, rule, `${where}.sharedState`, rule.sharedState);
  }
}

function* faults(ruleset: AnyRuleset): Generator<string> {
  yield* unknownKeys("The ruleset", ruleset, RULESET_KEYS);
  for (const key of ["id", "title"] as const)
    if (typeof ruleset[key] !== "string") yield `The ruleset needs ${key}, as text.`;
  if (typeof ruleset.attributes !== "object") yield "The ruleset needs attributes.";
  if (Object.keys(ruleset.stages ?? {}).length === 0) yield "The ruleset needs at least one stage.";
  for (const key of ["settings", "attributes", "traits", "environment"] as const)
    yield* faultsOfFields(key, ruleset[key]);
  if (ruleset.catalogs?.sides) yield 'A catalog cannot be called "sides", as paths to a whole side start with that.';
  for (const [key, catalog] of Object.entries(ruleset.catalogs ?? {}))
    yield* faultsOfFields(`catalogs.${key}.fields`, catalog.fields);
  for (const key of ["state", "world"] as const) yield* faultsOfState(key, ruleset[key]);
  for (const key of Object.keys({ ...ruleset.attributes, ...ruleset.traits, ...ruleset.state })) {
    if ([...IDENTITY_KEYS, ...CHARACTER_KEYS].includes(key))
      yield `Every character has "${key}" already. Choose another key.`;
  }
  for (const [key, { type, roll }] of Object.entries(ruleset.attributes)) {
    if (Object.hasOwn(ruleset.traits ?? {}, key)) yield `"${key}" is both an attribute and a trait. Rename one.`;
    if (type !== "dice" && type !== "integer" && !roll)
      yield `attributes.${key} must be dice or an integer. Anything else is a trait.`;
  }
  for (const [kind, stage] of Object.entries(ruleset.stages)) {
    yield* unknownKeys(`stages.${kind}`, stage, STAGE_KEYS);
    if (typeof stage.plan !== "function") yield `stages.${kind} needs a plan function.`;
    yield* faultsOfFields(`stages.${kind}.options`, stage.options);
    yield* faultsOfState(`stages.${kind}.state`, stage.state);
  }
  yield* faultsOfStageState(ruleset);
  for (const [family, metric] of Object.entries(ruleset.metrics ?? {})) {
    if (CONTEST_FAMILIES.includes(family))
      yield `metrics.${family} is the engine's own. Give the stage a contends function.`;
    if (!METRIC_TYPES.includes(metric.type))
      yield `metrics.${family} needs a type. ${suggest(String(metric.type), METRIC_TYPES)}`;
    if (typeof metric.of !== "function" || typeof metric.label !== "string")
      yield `metrics.${family} needs a label and an of function.`;
    if (metric.type === "time" && Object.values(ruleset.stages).every(({ clock }) => clock !== metric.clock)) {
      yield `metrics.${family} reads the clock "${metric.clock}", which no stage keeps.`;
    }
  }
}

/** The first thing wrong with a plugin's ruleset, which no type checker may have seen. */
export function faultOf(ruleset: AnyRuleset): string | undefined {
  return faults(ruleset).next().value ?? undefined;
}
