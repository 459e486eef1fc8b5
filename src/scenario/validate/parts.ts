import { InputError, type Place } from "../../common/input-error.ts";
import { own, type Plain, type PlainRecord } from "../../common/plain.ts";
import { grouped } from "../../common/text.ts";
import { LIMITS } from "../limits.ts";
import { merge } from "../merge/merge.ts";
import { entriesOf, type LocatedNode, locatedAt, toPlain, withValue } from "../parse/located-node.ts";
import type { RecordType, Schema } from "../schema/schema.ts";
import { complete, defaultSources, type UnresolvedReference } from "./complete.ts";
import { NONE, readValue } from "./read-value.ts";

/** Counts the values that making a scenario's cells handles, since input within every other limit can still multiply. */
class WorkLimit {
  private left = Number.POSITIVE_INFINITY;
  private place: Place | undefined;

  /** Outside this, spending is free. */
  during<T>(place: Place, work: () => T): T {
    [this.left, this.place] = [LIMITS.work, place];
    try {
      return work();
    } finally {
      this.left = Number.POSITIVE_INFINITY;
    }
  }

  spend(values: number): void {
    this.left -= values;
    if (this.left >= 0) return;
    const problem = `Written out, this scenario's cells would take more than ${grouped(LIMITS.work)} values.`;
    throw new InputError(`${problem} Sweep fewer values, or split it into several files.`, this.place);
  }
}

/** A whole piece of a cell. The paths of its unresolved references start at the top of the scenario. */
export interface Part<Value = PlainRecord> {
  readonly value: Value;
  readonly unresolved: readonly UnresolvedReference[];
}

interface CharacterPart extends Part {
  readonly name: string;
  readonly preset: string | undefined;
  /** As written. */
  readonly side: string | undefined;
  readonly count: number;
}

type Catalog = Readonly<Record<string, PlainRecord>>;

const NO_DEFAULTS: PlainRecord = {};
/** What a part counts for in the budget: so many values for being one, and more by its length as JSON. */
const PART_COST = 60;
const LETTERS_A_VALUE = 10;
const LOOSE_END_COST = 20;

/** A character with `maxHea` and no `hea` of its own starts unhurt, whatever its preset has. */
function filledToMaximums({ fields }: RecordType, character: LocatedNode): LocatedNode {
  const entries = entriesOf(character);
  const filled = [...entries].flatMap(([key, most]) => {
    const current = own(fields, key)?.maximumOf;
    const isWanted = current !== undefined && (entries.get(current)?.value ?? null) === null;
    return isWanted && most.value !== null && most.value !== NONE ? [[current, most] as const] : [];
  });
  return filled.length === 0 ? character : withValue(character, new Map([...entries, ...filled]));
}

/** Makes the parts of cells from drafts. Parts written alike are the same object, as the engine caches by identity. */
export class Parts {
  readonly schema: Schema;
  readonly budget = new WorkLimit();
  /** The lists of sides that hold no slip, so that a sweep checks each once. */
  readonly soundSides = new Set<string>();
  /** For each type of part, the settings that give it defaults. */
  private readonly sources: ReadonlyMap<RecordType, readonly string[]>;
  private readonly allSources: readonly string[];
  private readonly shared = new Map<string, unknown>();
  private readonly remembered = new WeakMap<object, Map<object, Map<string, unknown>>>();
  private readonly builtIns = new Map<PlainRecord, LocatedNode>();
  private readonly numbers = new Map<object, number>();

  constructor(schema: Schema) {
    const { rules, environment, sheet, entries, options } = schema;
    this.schema = schema;
    const types = [rules, environment, sheet, ...Object.values(entries), ...Object.values(options)];
    this.sources = new Map(types.map((type) => [type, defaultSources(type)]));
    this.allSources = [...new Set([...this.sources.values()].flat())];
  }

  /** The settings, and those of them that give other fields their defaults. */
  rules(draft: LocatedNode): Part & { readonly defaults: PlainRecord } {
    const node = entriesOf(draft).get("rules");
    return this.remember(node, NO_DEFAULTS, "rules", () => {
      const { rules } = this.schema;
      const first = this.whole(rules, node, ["rules"], NO_DEFAULTS);
      const picked = this.allSources.map((key): [string, Plain] => [key, own(first.value, key) ?? null]);
      const defaults = this.share(`defaults ${JSON.stringify(picked)}`, Object.fromEntries(picked));
      const leansOnItself = this.sources.get(rules)?.length !== 0;
      return { ...(leansOnItself ? this.whole(rules, node, ["rules"], defaults) : first), defaults };
    });
  }

  catalogs(draft: LocatedNode, defaults: PlainRecord): Part<Readonly<Record<string, Catalog>>> {
    const all = Object.keys(this.schema.entries).map((key) => [key, this.catalog(draft, key, defaults)] as const);
    return this.gather("catalogs", all);
  }

  character(id: string, node: LocatedNode, defaults: PlainRecord): CharacterPart {
    return this.remember(node, defaults, id, () => {
      const { character, sheet, ruleset } = this.schema;
      const preset = entriesOf(node).get("preset")?.value as string | null | undefined;
      const under = preset ? own(ruleset.presets, preset) : undefined;
      const merged = merge(
        character,
        under && this.builtIn(character, under, `preset ${preset}`),
        filledToMaximums(character, node),
        this.schema,
      );
      return {
        ...this.whole(sheet, merged, ["characters", id], defaults),
        name: String(entriesOf(node).get("name")?.value ?? node.title ?? id),
        preset: under && (preset ?? undefined),
        side: (entriesOf(merged).get("side")?.value ?? undefined) as string | undefined,
        count: Number(entriesOf(merged).get("count")?.value ?? 1),
      };
    });
  }

  options(body: LocatedNode, position: number, kind: string, defaults: PlainRecord): Part {
    const path = ["stages", String(position), kind];
    return this.remember(body, defaults, path.join(), () =>
      this.whole(this.schema.options[kind], body, path, defaults),
    );
  }

  /** The scenario's, or with `stage` a stage's. */
  environment(draft: LocatedNode, defaults: PlainRecord, stage?: { body: LocatedNode; path: readonly string[] }): Part {
    const { environment } = this.schema;
    const general = entriesOf(draft).get("environment");
    const override = entriesOf(stage?.body).get("environment");
    if (stage === undefined || override === undefined || override.value === null) {
      return this.remember(general, defaults, "environment", () =>
        this.whole(environment, general, ["environment"], defaults),
      );
    }
    return this.whole(
      environment,
      merge(environment, general, override, this.schema),
      [...stage.path, "environment"],
      defaults,
    );
  }

  private catalog(draft: LocatedNode, key: string, defaults: PlainRecord): Part<Catalog> {
    const node = entriesOf(draft).get(key);
    return this.remember(node, defaults, key, () => {
      const type = this.schema.entries[key];
      const builtIn = this.schema.ruleset.catalogs?.[key].entries ?? {};
      const written = entriesOf(node);
      const ids = [...new Set([...Object.keys(builtIn), ...written.keys()])];
      const entry = (id: string): Part => {
        const [given, usual] = [written.get(id), own(builtIn, id)];
        return this.remember(given, defaults, `${key}.${id}`, () => {
          const under = usual && this.builtIn(type, usual, `${key}.${id}`);
          return this.whole(type, given ? merge(type, under, given, this.schema) : under, [key, id], defaults);
        });
      };
      const kept = ids.filter((id) => written.get(id)?.value !== null);
      return this.gather(
        key,
        kept.map((id) => [id, entry(id)] as const),
      );
    });
  }

  /** A record of parts that are shared already, and so can be told apart by number. */
  private gather<Value extends object>(
    kind: string,
    parts: readonly (readonly [string, Part<Value>])[],
  ): Part<Record<string, Value>> {
    const numbers = parts.map(([, { value }]) => {
      if (!this.numbers.has(value)) this.numbers.set(value, this.numbers.size);
      return this.numbers.get(value);
    });
    this.budget.spend(parts.length * 3);
    const key = `${kind} ${numbers}`;
    if (this.shared.has(key)) return this.shared.get(key) as Part<Record<string, Value>>;
    const value = Object.fromEntries(parts.map(([id, part]) => [id, part.value]));
    return this.share(key, { value, unresolved: parts.flatMap(([, part]) => part.unresolved) });
  }

  private whole(type: RecordType, node: LocatedNode | undefined, path: readonly string[], defaults: PlainRecord): Part {
    const given = [...entriesOf(node)].filter(([key]) => Object.hasOwn(type.fields, key));
    const written = Object.fromEntries(given.map(([key, item]) => [key, toPlain(item)]));
    const key = JSON.stringify([path, written, this.sources.get(type)?.map((source) => own(defaults, source))]);
    this.budget.spend(PART_COST + key.length / LETTERS_A_VALUE);
    if (this.shared.has(key)) return this.shared.get(key) as Part;
    const unresolved: UnresolvedReference[] = [];
    const value = complete(type, written, undefined, path, { ruleset: this.schema.ruleset, defaults, unresolved });
    this.budget.spend(Object.keys(type.fields).length + unresolved.length * LOOSE_END_COST);
    return this.share(key, { value: value as PlainRecord, unresolved });
  }

  /** A preset or entry of the ruleset, which is written as a user would write it. */
  private builtIn(type: RecordType, written: PlainRecord, subject: string): LocatedNode {
    const { ruleset } = this.schema;
    let node = this.builtIns.get(written);
    node ??= readValue(type, locatedAt(written, { file: `ruleset ${ruleset.id}` }), subject, ruleset);
    this.builtIns.set(written, node);
    return node;
  }

  private share<T>(key: string, fresh: T): T {
    if (!this.shared.has(key)) this.shared.set(key, fresh);
    return this.shared.get(key) as T;
  }

  private remember<T>(node: LocatedNode | undefined, defaults: PlainRecord, role: string, make: () => T): T {
    const byDefaults = this.remembered.get(node ?? this) ?? new Map<object, Map<string, unknown>>();
    const byRole = byDefaults.get(defaults) ?? new Map<string, unknown>();
    if (!byRole.has(role)) {
      this.remembered.set(node ?? this, byDefaults.set(defaults, byRole));
      byRole.set(role, make());
    }
    return byRole.get(role) as T;
  }
}
