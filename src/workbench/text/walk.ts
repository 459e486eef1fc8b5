import { type Document, isAlias, isMap, isNode, isSeq, type Pair, visit, YAMLMap, YAMLSeq } from "yaml";
import type { Plain } from "../../common/plain.ts";
import { type FieldType, typeOfValue } from "../../engine/api/field.ts";
import { valueAt } from "../../scenario/change-scenario.ts";
import type { Keys } from "../../scenario/parse/keys.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { compact, nodeWithin, type Schema, type SchemaNode, schemaOfRuleset } from "../../scenario/schema/schema.ts";
import { isEmpty, itemSlot, nodeOf, pairIn, replace, type Slot, scalarText, takeOut } from "./nodes.ts";

function fieldsOf(shape: SchemaNode | undefined): Keys | undefined {
  return shape?.type === "record" ? shape.fields : undefined;
}

/** Finds and changes the parts of a scenario's YAML by their standard keys, and leaves the rest as it was written. */
export class ScenarioYaml {
  readonly document: Document;
  readonly top: YAMLMap;
  readonly schema: Schema;
  private readonly present: Scenario;

  constructor(document: Document, present: Scenario) {
    this.document = document;
    this.top = document.contents as YAMLMap;
    this.present = present;
    this.schema = schemaOfRuleset(present.ruleset);
  }

  /** Undefined takes the key out, so that its preset or default applies again. */
  set(keys: readonly string[], value: Plain | undefined): void {
    const [holder, shape] = this.holderOf(keys);
    const key = keys[keys.length - 1];
    if (value !== undefined) replace(this.slotIn(holder, key, shape), nodeOf(this.document, value));
    else takeOut(holder, isSeq(holder) ? holder.items[Number(key)] : pairIn(holder, key, fieldsOf(shape)));
  }

  /** The list at `keys`. One that came from a preset or a default is written out. */
  list(keys: readonly string[]): YAMLSeq {
    return this.holderOf([...keys, "0"])[0] as YAMLSeq;
  }

  /** A top-level map, made if need be. */
  section(key: string): YAMLMap {
    return this.mapIn(this.pair(this.top, key), undefined, false);
  }

  /** The characters, as a map by name even if they were written as a list. */
  characters(): YAMLMap {
    const slot = this.pair(this.top, "characters");
    const list = this.own(slot);
    if (!isSeq(list)) return this.section("characters");
    const map = new YAMLMap();
    map.items = list.items.map((_, at) => this.listedCharacter(itemSlot(list, at)));
    replace(slot, map);
    return map;
  }

  /** The stages as a list, with the one that is implied written out. */
  stages(): YAMLSeq {
    const slot = this.pair(this.top, "stages");
    const node = this.own(slot);
    if (isSeq(node)) return node;
    const list = new YAMLSeq();
    replace(slot, list);
    list.items.push(isEmpty(node) ? nodeOf(this.document, { [Object.keys(this.schema.stages)[0]]: {} }, 1) : node);
    return list;
  }

  writeAliasesOut(): void {
    visit(this.document, {
      Alias: (_, alias) => {
        const copy = alias.resolve(this.document)?.clone() as YAMLMap;
        visit(copy, { Value: (_, node) => void Object.assign(node, { anchor: undefined }) });
        return Object.assign(copy, { comment: alias.comment, commentBefore: alias.commentBefore });
      },
    });
    visit(this.document, { Value: (_, node) => void Object.assign(node, { anchor: undefined }) });
  }

  private listedCharacter(slot: Slot): Pair {
    const item = this.own(slot) as YAMLMap;
    const name = isMap(item) ? pairIn(item, "name") : undefined;
    const isKeyed = isMap(item) && item.items.length === 1 && (name === undefined || isMap(name.value));
    const pair = isKeyed ? item.items[0] : this.document.createPair(scalarText(name?.value ?? item), item);
    if (name && !isKeyed) takeOut(item, name);
    const comments = [item.commentBefore, isKeyed && item.comment, !isKeyed && (name?.value as YAMLMap)?.comment];
    Object.assign(pair.key as object, { commentBefore: comments.filter(Boolean).join("\n") || undefined });
    item.commentBefore = undefined;
    return pair;
  }

  /** The map or list that holds the last key, and its shape. */
  private holderOf(keys: readonly string[]): [YAMLMap | YAMLSeq, SchemaNode | undefined] {
    const [section] = keys;
    if (keys.length === 1) return [this.top, undefined];
    let shape: SchemaNode = this.schema.sections[section];
    let [holder, at]: [YAMLMap | YAMLSeq, number] = [this.top, 1];
    if (section === "stages") [holder, shape, at] = [this.stageBody(keys), this.schema.stages[keys[2]], 3];
    else holder = section === "characters" ? this.characters() : this.section(section);
    for (; at < keys.length - 1; at++) {
      const slot = this.slotIn(holder, keys[at], shape);
      shape = nodeWithin(shape, keys[at], this.schema);
      // Only a list of characters gives a choice any parts.
      if (shape.type === "choice") shape = typeOfValue(shape, []);
      if (shape.type === "list") holder = this.listIn(slot, shape, keys.slice(0, at + 1));
      else holder = this.mapIn(slot, shape.type === "record" ? shape.shorthand : undefined, true);
    }
    return [holder, shape];
  }

  /** A stage may be its kind alone, and may have some keys beside its kind instead of under it. */
  private stageBody([, position, kind, key]: readonly string[]): YAMLMap {
    const slot = itemSlot(this.stages(), Number(position));
    if (!isMap(this.own(slot))) replace(slot, nodeOf(this.document, { [kind]: {} }, 1));
    const stage = slot.value as YAMLMap;
    return key !== kind && pairIn(stage, key) ? stage : this.mapIn(this.pair(stage, kind), undefined, true);
  }

  private slotIn(holder: YAMLMap | YAMLSeq, key: string, shape: SchemaNode | undefined): Slot {
    return isSeq(holder) ? itemSlot(holder, Number(key)) : this.pair(holder, key, fieldsOf(shape));
  }

  private pair(map: YAMLMap, key: string, keys?: Keys): Pair {
    const found = pairIn(map, key, keys);
    if (found) {
      this.own(found);
      return found;
    }
    const pair = this.document.createPair(key, null);
    map.items.push(pair);
    return pair;
  }

  private mapIn(slot: Slot, shorthand: string | undefined, flow: boolean): YAMLMap {
    const node = this.own(slot);
    if (isMap(node)) return node;
    const map = Object.assign(new YAMLMap(), { flow });
    replace(slot, map);
    if (shorthand !== undefined && !isEmpty(node)) map.items.push(this.document.createPair(shorthand, node));
    return map;
  }

  private listIn(slot: Slot, shape: FieldType, keys: readonly string[]): YAMLSeq {
    const node = this.own(slot);
    if (isSeq(node)) return node;
    const whole = (valueAt(this.present, this.present.cells[0], keys.join(".")) ?? []) as readonly Plain[];
    const items = compact(shape, whole) as readonly Plain[];
    const isLone = !isEmpty(node) && items.length === 1;
    const list = nodeOf(this.document, isLone ? [] : items) as YAMLSeq;
    replace(slot, list);
    if (isLone) list.items.push(node);
    return list;
  }

  /** A slot's node, shared with no other place. Where anchors share it, every alias is written out first. */
  private own(slot: Slot): unknown {
    if (isAlias(slot.value) || (isNode(slot.value) && slot.value.anchor)) this.writeAliasesOut();
    return slot.value;
  }
}
