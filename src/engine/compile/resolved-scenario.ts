import QuickLRU from "quick-lru";
import { own, type Plain, type PlainRecord } from "../../common/plain.ts";
import type { Roll } from "../../dice/dice.ts";
import { parseRoll } from "../../formula/parse-roll.ts";
import { durationsIn, type Fields, type FieldType, toKelvin } from "../api/field.ts";
import type { AnyRuleset } from "../api/ruleset.ts";
import type { ResolvedScenario } from "../api/scene.ts";
import type { Problem, Setup } from "../api/setup.ts";
import { requestedFamilies } from "../questions/requested.ts";
import { type Shape, shapeOf } from "./shape.ts";

const MOST_ROLLS_KEPT = 2000;
const rolls = new QuickLRU<string, Roll>({ maxSize: MOST_ROLLS_KEPT });
const shapes = new WeakMap<Fields, Shape>();

/** Cells share their rolls, and with them the odds worked out so far. */
function rollOf(notation: string | number, label: string | undefined): Roll {
  const key = `${label}\n${notation}`;
  let roll = rolls.get(key);
  if (!roll) {
    roll = parseRoll(notation, label);
    rolls.set(key, roll);
  }
  return roll;
}

/** Turns stored values into what rules see: rolls, Kelvin, and catalog entries. */
class Hydrator {
  private readonly ruleset: AnyRuleset;
  private readonly catalogs: Setup["catalogs"];
  private readonly done = new WeakMap<PlainRecord, Map<Fields, object>>();
  private readonly entries = new Map<string, object>();

  constructor(ruleset: AnyRuleset, catalogs: Setup["catalogs"]) {
    this.ruleset = ruleset;
    this.catalogs = catalogs;
  }

  record<T extends object>(fields: Fields, stored: PlainRecord): T {
    const known = this.done.get(stored) ?? new Map<Fields, object>();
    let record = known.get(fields);
    if (!record) {
      const shape = shapes.get(fields) ?? shapeOf(Object.keys(fields));
      shapes.set(fields, shape);
      record = shape.make<object>(this.values(fields, stored));
      this.done.set(stored, known.set(fields, record));
    }
    return record as T;
  }

  private values(fields: Fields, stored: PlainRecord): unknown[] {
    return Object.entries(fields).map(([key, field]) => this.value(field, own(stored, key), field.label));
  }

  private entry(catalog: string, id: string): object {
    const key = `${catalog}\n${id}`;
    let entry = this.entries.get(key);
    if (!entry) {
      const fields = this.ruleset.catalogs?.[catalog].fields ?? {};
      const values = this.values(fields, this.catalogs[catalog][id]);
      entry = shapeOf(["id", ...Object.keys(fields)]).make<object>([id, ...values]);
      this.entries.set(key, entry);
    }
    return entry;
  }

  private value(field: FieldType, stored: Plain | undefined, label: string | undefined): unknown {
    if (stored === undefined || stored === null) return undefined;
    switch (field.type) {
      case "dice":
        return rollOf(stored as string | number, label);
      case "temperature":
        return toKelvin(stored as string);
      case "entry":
        return this.entry(field.catalog, stored as string);
      case "list": {
        const items = stored as readonly Plain[];
        if (!field.durations || items.every((item) => typeof item === "string"))
          return items.map((item) => this.value(field.of, item, label));
        const words = [...durationsIn(items)].map(([word, time]) => [this.value(field.of, word, label), time] as const);
        const lasting = words.flatMap(([word, time]) => (time === undefined ? [word] : []));
        return Object.assign(lasting, { timed: new Map(words.filter(([, time]) => time)) });
      }
      case "map":
        return new Map(Object.entries(stored).map(([key, item]) => [key, this.value(field.of, item, label)]));
      case "record":
        return this.record(field.fields, stored as PlainRecord);
      case "choice":
        // The declared string itself, which compares by address.
        return Array.isArray(stored) ? stored : field.choices.find((choice) => choice === stored);
      case "number":
      case "integer":
        // A whole number that came through JSON or a worker may be held as a double, which slows every rule that reads it.
        return stored === ((stored as number) | 0) ? (stored as number) | 0 : stored;
      default:
        return stored;
    }
  }
}

const NO_FIELDS: Fields = {};

interface Cache {
  readonly sheet: Fields;
  readonly hydrators: WeakMap<Setup["catalogs"], Hydrator>;
}

const caches = new WeakMap<AnyRuleset, Cache>();

/** A setup as its rules see it. Parts that cells share are made only once. */
export function resolvedScenarioOf(ruleset: AnyRuleset, setup: Setup): ResolvedScenario {
  const cache = caches.get(ruleset) ?? {
    sheet: { ...ruleset.attributes, ...ruleset.traits },
    hydrators: new WeakMap(),
  };
  const hydrator: Hydrator = cache.hydrators.get(setup.catalogs) ?? new Hydrator(ruleset, setup.catalogs);
  cache.hydrators.set(setup.catalogs, hydrator);
  caches.set(ruleset, cache);
  return {
    rules: hydrator.record(ruleset.settings ?? NO_FIELDS, setup.rules),
    characters: setup.characters.map(({ id, name, side, count, sheet }) => ({
      id,
      name,
      side,
      count,
      sheet: hydrator.record(cache.sheet, sheet),
    })),
    stages: setup.stages.map(({ id, name, kind, who, options, environment, ownEnvironment }, position) => ({
      id,
      name,
      kind,
      position,
      who,
      options: hydrator.record(ruleset.stages[kind].options ?? NO_FIELDS, options),
      environment: hydrator.record(ruleset.environment ?? NO_FIELDS, environment),
      ownEnvironment,
    })),
    requested: requestedFamilies(ruleset, setup),
  };
}

/** What the ruleset and its stages have against a setup whose fields are each in order. */
export function problemsOf(ruleset: AnyRuleset, setup: Setup): Problem[] {
  const table = resolvedScenarioOf(ruleset, setup);
  const inStages = table.stages.flatMap((stage) =>
    (ruleset.stages[stage.kind].check?.(stage, table) ?? []).map((problem) => ({
      ...problem,
      path: ["stages", String(stage.position), stage.kind, ...problem.path],
    })),
  );
  return [...(ruleset.check?.(table) ?? []), ...inStages];
}
