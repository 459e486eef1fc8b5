import { isMap, isScalar, isSeq, type Pair, type Scalar, type YAMLMap, YAMLSeq } from "yaml";
import { type FieldType, labelOf, typeOfValue } from "../../engine/api/field.ts";
import { findKey } from "../../scenario/parse/keys.ts";
import { findWord, toId } from "../../scenario/parse/names.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import {
  METRIC_FORMULA,
  type RecordType,
  type Schema,
  type SchemaNode,
  schemaOfRuleset,
} from "../../scenario/schema/schema.ts";
import { type Mention, mentionsInFormula, participantOf, type Subject, subjectOf, wholly } from "./mentions.ts";
import { isEmpty, itemSlot, keyText, pairsIn, replace, type Slot, scalarText, takeOut } from "./nodes.ts";
import { followPath } from "./paths.ts";

/** The least part of a scenario that cannot stay once something that it names is gone. */
export interface Dependent {
  /** In the form's words. Undefined where its going is no news, as with a removed character's place in a stage. */
  describe(): string | undefined;
  remove(): void;
  /** No smaller part of it makes sense to remove. */
  readonly isIndivisible?: boolean;
  /** Set if it is a sweep or a variant, whose going is no news to whoever asked for just that. */
  readonly kind?: Subject["kind"];
  /** What it defines, and so takes with it. */
  readonly defines?: Subject;
}

/** A scalar that names something. */
export interface Reference {
  readonly scalar: Scalar;
  /** What the mentions lie in: the scalar's text, or its standard spelling. */
  readonly text: string;
  readonly mentions: readonly Mention[];
  /** Undefined where the scalar gives the name, and so does not depend on it. */
  readonly dependent?: Dependent;
  /** The map that it is a key of. */
  readonly keyIn?: YAMLMap;
  onRename?(): void;
}

/** The two fields whose declared type does not say all: one gives a side its name, and one takes sides and characters. */
const SIDE = /^(characters|sides)\.[^.]+\.side$/;
const WHO = /^stages\..*\.who$/;

/** Gathers the references in values by their declared types. Mentions in paths and metrics are added from outside. */
export class References {
  readonly found: Reference[] = [];
  readonly scenario: Scenario;
  readonly schema: Schema;

  constructor(scenario: Scenario) {
    this.scenario = scenario;
    this.schema = schemaOfRuleset(scenario.ruleset);
  }

  /** A scalar that is one name and nothing else. */
  name(scalar: unknown, subject: Subject | undefined, dependent?: Dependent, keyIn?: YAMLMap): void {
    if (!isScalar(scalar) || isEmpty(scalar) || subject === undefined) return;
    const text = scalarText(scalar);
    this.found.push({ scalar, text, mentions: [wholly(subject, text)], dependent, keyIn });
  }

  /** The value at `path`. `whole` goes if the value cannot do without a name. */
  value(slot: Slot, shape: SchemaNode, path: string, whole?: Dependent): void {
    const node = slot.value;
    const isWho = WHO.test(path);
    const part = (remove: () => void, where = path, item?: unknown): Dependent =>
      whole?.isIndivisible
        ? whole
        : { remove, describe: () => (isWho ? undefined : this.describe(where, whole, item)) };
    switch (shape.type) {
      case "characters":
        for (const [pair, map] of pairsIn(node)) {
          const id = toId(keyText(pair));
          const entry = whole && part(() => takeOut(map, pair), `${path}.${id}`);
          this.name(pair.key, { kind: "character", id }, entry);
          this.value(pair, this.schema.character, `${path}.${id}`, whole);
        }
        break;
      case "stages":
        for (const [at, item] of (isSeq(node) ? node.items : [node]).entries())
          this.value({ value: item }, { type: "stage" }, `${path}.${at}`, whole);
        break;
      case "stage": {
        const written = pairsIn(node).find(([pair]) => findKey(keyText(pair), this.schema.stages))?.[0];
        const kind = written ? findKey(keyText(written), this.schema.stages) : shape.kind;
        // Its keys may stand beside its kind as well as under it.
        for (const body of kind ? [slot, written] : [])
          if (body) this.record(body, this.schema.stages[kind as string], `${path}.${kind}`, whole);
        break;
      }
      case "choice":
        if (shape.orCharacters) this.targets(slot, shape, path, whole);
        break;
      case "metrics":
        for (const [pair, map] of pairsIn(node)) {
          const defines: Subject = { kind: "metric", id: keyText(pair) };
          const metric = {
            defines,
            remove: () => takeOut(map, pair),
            describe: () => `your metric “${keyText(pair)}”`,
          };
          this.scalar(pair.value, METRIC_FORMULA, path, whole?.isIndivisible ? whole : metric);
        }
        break;
      case "record":
        this.record(slot, shape, path, whole);
        break;
      case "list":
        if (!isSeq(node)) {
          const emptied = part(() => replace(slot, Object.assign(new YAMLSeq(), { flow: true })), path, node);
          this.value(slot, shape.of, path, emptied);
        } else {
          for (const [at, item] of node.items.entries())
            this.value(
              itemSlot(node, at),
              shape.of,
              path,
              part(() => takeOut(node, item), path, item),
            );
        }
        break;
      case "map":
        for (const [pair, map] of pairsIn(node)) {
          const inner = `${path}.${toId(keyText(pair))}`;
          const entry = part(() => takeOut(map, pair), inner);
          const isCatalog = Object.hasOwn(this.schema.entries, path);
          this.name(pair.key, subjectOf(shape.keys, keyText(pair)), isCatalog && !whole ? undefined : entry, map);
          this.value(pair, shape.of, inner, entry);
        }
        break;
      default:
        this.scalar(node, shape, path, whole);
    }
  }

  /** A choice that names characters goes back to its default with the last of them. */
  private targets(slot: Slot, choice: FieldType & { type: "choice" }, path: string, whole?: Dependent): void {
    const node = slot.value;
    if (isSeq(node) && node.items.length > 1) this.value(slot, typeOfValue(choice, []), path, whole);
    else if (isSeq(node)) this.scalar(node.items[0], { type: "character" }, path, whole);
    else if (isScalar(node) && !isEmpty(node) && findWord(scalarText(node), choice.choices) === undefined) {
      const text = scalarText(node);
      const subject: Subject = { kind: "character", id: toId(text) };
      // Without brackets, a new name such as "First" would be one of the choices.
      const onRename = (): void => replace(slot, Object.assign(new YAMLSeq(), { flow: true, items: [node] }));
      this.found.push({ scalar: node, text, mentions: [wholly(subject, text)], dependent: whole, onRename });
    }
  }

  private scalar(scalar: unknown, shape: SchemaNode, path: string, dependent?: Dependent): void {
    if (!isScalar(scalar) || isEmpty(scalar)) return;
    const text = scalarText(scalar);
    const mentions = mentionsInFormula(shape, text, this.scenario);
    if (mentions) this.found.push({ scalar, text, mentions, dependent });
    else if (SIDE.test(path)) this.name(scalar, { kind: "side", id: toId(text) });
    else this.name(scalar, WHO.test(path) ? participantOf(text, this.scenario) : subjectOf(shape, text), dependent);
  }

  private record(slot: Slot, { fields, shorthand }: RecordType, path: string, whole?: Dependent): void {
    if (!isMap(slot.value) && shorthand !== undefined) this.value(slot, fields[shorthand], path, whole);
    for (const [pair, map] of pairsIn(slot.value)) {
      const key = findKey(keyText(pair), fields);
      if (key === undefined) continue;
      const inner = `${path}.${key}`;
      const field = { remove: () => takeOut(map, pair), describe: () => this.describe(inner, whole) };
      const isComposite = "of" in fields[key] || "fields" in fields[key];
      this.value(pair, fields[key], inner, fields[key].required || whole?.isIndivisible || isComposite ? whole : field);
    }
  }

  /** An item of a list goes by its first value, as a technique does by its name. */
  private describe(path: string, within?: Dependent, item?: unknown): string {
    const label = followPath(this.scenario, path)?.label ?? labelOf(path.split(".").at(-1) ?? "");
    const own = item ? `${labelOf(scalarText(pairsIn(item)[0]?.[0].value ?? item))} under “${label}”` : `“${label}”`;
    const outer = within?.describe();
    return outer && outer !== `“${label}”` ? `${own}, in ${outer},` : own;
  }
}

/** An entry of a top-level section, which takes the section with it if it is the last. */
export function entryOf(top: YAMLMap, section: Pair, holder: unknown, item: unknown, words: () => string): Dependent {
  return {
    describe: words,
    remove() {
      if (isMap(holder) || isSeq(holder)) takeOut(holder, item);
      if (section.value === item || pairsIn(section.value).length === 0) takeOut(top, section);
    },
  };
}
