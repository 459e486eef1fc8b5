import { InputError } from "../../common/input-error.ts";
import { mapValues, own } from "../../common/plain.ts";
import { suggest } from "../../common/suggest.ts";
import type { Roll } from "../../dice/dice.ts";
import { parseRoll } from "../../formula/parse-roll.ts";
import type { AnyRuleset, Extension, Ruleset } from "./ruleset.ts";
import { faultOf, MERGED_KEYS } from "./ruleset-faults.ts";
import type { Game } from "./scene.ts";

/** What a plugin's function is handed, so that it needs to import nothing but types. */
export interface PluginApi {
  /** Parses dice notation. Do it once, outside the rules. */
  roll(notation: string | number, label?: string): Roll;
  /** A ruleset that is already loaded, such as one whose procedure the plugin wraps. */
  ruleset<G extends Game = Game>(id: string): Ruleset<G> & { readonly procedures: G["procedures"] };
}

/** A plugin's default export. */
export type Plugin<G extends Game = Game> = Ruleset<G> | Extension<G> | ((api: PluginApi) => Ruleset<G> | Extension<G>);

function refuseUnknown(what: string, keys: readonly string[], known: object | undefined): void {
  const stranger = keys.find((key) => own(known as Record<string, unknown>, key) === undefined);
  if (stranger === undefined) return;
  throw new InputError(
    `The ruleset that it extends has no ${what} "${stranger}". ${suggest(stranger, Object.keys(known ?? {}))}`,
  );
}

function extend(base: AnyRuleset, extension: Extension): AnyRuleset {
  const { extends: _, reads, ...changes } = extension;
  refuseUnknown("procedure", Object.keys(changes.procedures ?? {}), base.procedures);
  const merged = Object.fromEntries(MERGED_KEYS.map((key) => [key, { ...base[key], ...changes[key] }]));
  const ruleset: AnyRuleset = { ...base, ...changes, ...merged };
  refuseUnknown("stage with hooks", Object.keys(changes.stageRules ?? {}), { ...base.stageRules, ...changes.stages });
  refuseUnknown("attribute", reads ?? [], ruleset.attributes);
  // The base's stages know only what their own rules read, and an attribute that is not rolled reads as 0.
  const mayReadAny = reads === undefined && [changes.procedures, changes.metrics, changes.stageRules].some(Boolean);
  const isRead = (key: string): boolean =>
    mayReadAny || (reads?.includes(key) ?? false) || !Object.hasOwn(base.attributes, key);
  return {
    ...ruleset,
    title: changes.title ?? `${base.title}, changed by a plugin`,
    stageRules: mapValues<object, object>({ ...base.stageRules, ...changes.stageRules }, (rules, kind) => ({
      ...own<object>(base.stageRules, kind),
      ...rules,
    })),
    attributes: mapValues(ruleset.attributes, (attribute, key) =>
      isRead(key) ? { ...attribute, always: true } : attribute,
    ),
    metrics: { ...base.metrics, ...mapValues(changes.metrics ?? {}, (metric) => ({ always: true, ...metric })) },
    check: (table) => [...(base.check?.(table) ?? []), ...(changes.check?.(table) ?? [])],
  };
}

/** A default export, however the module system wrapped it. */
export function defaultOf(exported: unknown): unknown {
  const isWrapped = typeof exported === "object" && exported !== null && "default" in exported;
  return isWrapped ? defaultOf(exported.default) : exported;
}

const origins = new WeakMap<AnyRuleset, { readonly plugin: unknown; readonly rulesets: readonly AnyRuleset[] }>();

/** Whether they are one ruleset, or were each made by the same plugins in the same order. */
export function isSameRuleset(first: AnyRuleset, second: AnyRuleset): boolean {
  if (first === second) return true;
  const [a, b] = [origins.get(first), origins.get(second)];
  if (!a || !b || a.plugin !== b.plugin || a.rulesets.length !== b.rulesets.length) return false;
  return a.rulesets.every((each, position) => isSameRuleset(each, b.rulesets[position]));
}

/** The rulesets with a plugin's added, or in the place of the one with its id. Nothing is registered anywhere. */
export function withPlugin(rulesets: readonly AnyRuleset[], plugin: unknown): AnyRuleset[] {
  const rulesetOf = (id: string): AnyRuleset => {
    const found = rulesets.find((each) => each.id === id);
    if (found) return found;
    const ids = rulesets.map((each) => each.id);
    throw new InputError(`There is no ruleset "${id}". ${suggest(String(id), ids)}`);
  };
  const made: unknown = typeof plugin === "function" ? plugin({ roll: parseRoll, ruleset: rulesetOf }) : plugin;
  if (typeof made !== "object" || made === null || "then" in made) {
    throw new InputError("A plugin's default export is a ruleset, or a function that returns one at once.");
  }
  const { isPlugin: _, ...declared } =
    "extends" in made ? extend(rulesetOf(made.extends as string), made as Extension) : (made as AnyRuleset);
  const fault = faultOf(declared);
  if (fault) throw new InputError(fault);
  const ruleset: AnyRuleset = { ...declared, isPlugin: true };
  origins.set(ruleset, { plugin, rulesets });
  const isNew = rulesets.every(({ id }) => id !== ruleset.id);
  return isNew ? [...rulesets, ruleset] : rulesets.map((each) => (each.id === ruleset.id ? ruleset : each));
}
