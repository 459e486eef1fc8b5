import { mapValues, type PlainRecord } from "../../common/plain.ts";
import type { AnyRuleset } from "../../engine/api/ruleset.ts";
import { BUNDLED_GAMES } from "../bundled-games.ts";
import { OTHER_KEYS } from "../merge/merged-document.ts";
import { EXPECTATION_KEYS } from "../validate/expectations.ts";
import { listOrLone, mapOf, NUMBER_TEXT, propertiesOf, schemaOf } from "./field-schema.ts";
import { ANY_GAME, DRAFT_7, gameDefinitions } from "./game-schema.ts";
import { HEADING, PLAY, type Schema, schemaOfRuleset } from "./schema.ts";

const NULL = { type: "null" };
const TEXT = { type: "string" };
const FORMULA = { type: ["string", "number", "null"] };
const OBJECT = { type: ["object", "null"] };
const GAME_PATH = { type: "string", pattern: "\\.([yY][aA]?[mM][lL]|[jJ][sS][oO][nN][cC]?)$" };
const RANGE = { type: "string", pattern: "\\.\\." };

/** A JSON Schema for editors. It knows only standard spellings, so it is stricter than the reader. */
export function scenarioSchema(rulesets: readonly AnyRuleset[]): PlainRecord {
  const all = [...rulesets, ANY_GAME];
  const choices = all.map(({ id }, position): PlainRecord => {
    const names: PlainRecord = {
      type: "object",
      properties: {
        ruleset:
          id === ANY_GAME.id ? { anyOf: [GAME_PATH, { enum: BUNDLED_GAMES }, { type: "object" }] } : { const: id },
      },
      ...(position === 0 ? {} : { required: ["ruleset"] }),
    };
    // biome-ignore lint/suspicious/noThenProperty: JSON Schema's own keyword
    return { if: names, then: { $ref: `#/definitions/${id}` } };
  });
  const ruleset: PlainRecord = {
    description: OTHER_KEYS.ruleset.meaning,
    anyOf: [{ enum: [...rulesets.map(({ id }) => id), ...BUNDLED_GAMES] }, TEXT, { $ref: "#/definitions/game" }],
  };
  return {
    $schema: DRAFT_7,
    title: "Lethality scenario",
    type: "object",
    properties: { ruleset },
    allOf: choices,
    definitions: {
      ...Object.fromEntries(all.flatMap((each) => definitionsOf(schemaOfRuleset(each)))),
      ...gameDefinitions(),
      expectation: expectation(),
    },
  };
}

function definitionsOf(schema: Schema): [string, PlainRecord][] {
  const { ruleset, sections, character, rules, environment } = schema;
  const ref = (name: string): PlainRecord => ({ $ref: `#/definitions/${ruleset.id}.${name}` });
  const named = (entry: PlainRecord): PlainRecord => ({ type: "object", additionalProperties: entry });
  const rosterFile = {
    ...mapOf({ file: TEXT, side: TEXT, sheet: TEXT, encoding: TEXT, columns: named(TEXT) }),
    required: ["file"],
  };
  const presets = Object.keys(ruleset.presets ?? {});
  const catalogs = mapValues(schema.entries, (entry, catalog) => {
    const known = mapValues(ruleset.catalogs?.[catalog].entries ?? {}, () => ref(catalog));
    return {
      entry: schemaOf(entry, ruleset),
      section: { anyOf: [{ ...named(ref(catalog)), properties: known }, NULL] },
    };
  });
  const keys: Record<string, PlainRecord> = {
    $schema: TEXT,
    version: { const: 1 },
    ruleset: {},
    ...propertiesOf(HEADING, ruleset),
    bestiary: listOrLone({ anyOf: [TEXT, OBJECT] }),
    include: listOrLone(TEXT),
    roster: listOrLone({ anyOf: [TEXT, rosterFile] }),
    rules: ref("rules"),
    ...mapValues(catalogs, ({ section }) => section),
    characters: {
      anyOf: [
        named(ref("character")),
        { type: "array", items: { anyOf: [ref("character"), named(ref("character"))] } },
        NULL,
      ],
    },
    environment: ref("environment"),
    stages: { anyOf: [{ type: "array", minItems: 1, items: ref("stage") }, ref("stage"), NULL] },
    metrics: { ...named(FORMULA), type: ["object", "null"] },
    given: FORMULA,
    play: schemaOf(PLAY, ruleset),
    variants: listOrLone({ ...named(ref("changes")), type: ["object", "null"] }),
    sweep: paths(schema, (value) => ({
      anyOf: [{ type: "array", minItems: 1, items: { anyOf: [value, RANGE] } }, value, RANGE],
    })),
    set: ref("changes"),
    expect: listOrLone({ anyOf: [{ $ref: "#/definitions/expectation" }, NULL] }),
  };
  const meanings: Readonly<Record<string, { meaning: string }>> = { ...OTHER_KEYS, ...sections };
  const definitions: Record<string, PlainRecord> = {
    environment: schemaOf(environment, ruleset),
    ...(ruleset === ANY_GAME
      ? ofAnyGame(schema)
      : {
          rules: schemaOf(rules, ruleset),
          character: { anyOf: [mapOf(propertiesOf(character.fields, ruleset)), { enum: [...presets, null] }] },
          stage: stage(schema, ref("environment")),
        }),
    changes: listOrLone(paths(schema, (value) => value)),
    ...mapValues(catalogs, ({ entry }) => entry),
  };
  return [
    [ruleset.id, mapOf(mapValues(keys, (schema, key) => described(schema, meanings[key].meaning)))],
    ...Object.entries(definitions).map(([name, schema]): [string, PlainRecord] => [`${ruleset.id}.${name}`, schema]),
  ];
}

/** Only the game file knows its settings, attributes, presets and stages, so any are let through. */
function ofAnyGame({ character, ruleset }: Schema): Record<string, PlainRecord> {
  const properties = propertiesOf(character.fields, ruleset);
  const preset = { description: character.fields.preset.meaning, type: ["string", "number", "null"] };
  return {
    rules: OBJECT,
    character: { anyOf: [{ type: "object", properties: { ...properties, preset } }, preset] },
    stage: { type: ["string", "object"] },
  };
}

/** Draft 7 ignores whatever stands beside a reference. */
function described(schema: PlainRecord, description: string): PlainRecord {
  return "$ref" in schema ? { description, allOf: [schema] } : { ...schema, description };
}

function stage({ stages, ruleset }: Schema, environment: PlainRecord): PlainRecord {
  const bodies = mapValues(stages, ({ fields, meaning }) => {
    const properties = {
      ...propertiesOf(fields, ruleset),
      environment: described(environment, fields.environment.meaning),
    };
    return {
      ...mapOf(properties),
      type: ["object", "null"],
      description: meaning,
      properties: properties as Record<string, PlainRecord>,
    };
  });
  const { name, who, environment: own, if: condition } = Object.values(bodies)[0].properties;
  const kinds = Object.keys(stages);
  return {
    anyOf: [
      { enum: kinds },
      {
        ...mapOf({ ...bodies, name, who, environment: own, if: condition }),
        oneOf: kinds.map((kind) => ({ required: [kind] })),
      },
    ],
  };
}

/** A map by path. Paths under rules and environment are spelled out; the rest hold names that only the file knows. */
function paths(
  { ruleset, sections, rules, environment }: Schema,
  wrap: (value: PlainRecord) => PlainRecord,
): PlainRecord {
  const known = Object.entries({ rules, environment }).flatMap(([section, { fields }]) =>
    Object.keys(propertiesOf(fields, ruleset)).map((key) => {
      const value = { $ref: `#/definitions/${ruleset.id}.${section}/properties/${encodeURIComponent(key)}` };
      return [`${section}.${key}`, wrap(value)];
    }),
  );
  const open = Object.keys(sections).filter(
    (key) => (key !== "rules" || ruleset === ANY_GAME) && key !== "environment",
  );
  const pattern = `^((${open.join("|")})(\\.|$)|(rules|environment)($|\\.[^.]+\\.))`;
  return { ...mapOf(Object.fromEntries(known)), type: ["object", "null"], patternProperties: { [pattern]: {} } };
}

function expectation(): PlainRecord {
  const bound = { anyOf: [{ type: "number" }, NUMBER_TEXT] };
  const types = {
    metric: TEXT,
    atLeast: bound,
    atMost: bound,
    between: { type: "array", items: bound, minItems: 2, maxItems: 2 },
    increasingAlong: TEXT,
    decreasingAlong: TEXT,
    where: { type: "object" },
  };
  const properties = mapValues(EXPECTATION_KEYS, ({ meaning }, key) =>
    described(types[key as keyof typeof types], meaning),
  );
  return { ...mapOf(properties), required: ["metric"] };
}
