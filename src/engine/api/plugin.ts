import { InputError } from "../../common/input-error.ts";
import { mapValues, own } from "../../common/plain.ts";
import { suggest } from "../../common/suggest.ts";
import type { Roll } from "../../dice/dice.ts";
import { parseRoll } from "../../formula/parse-roll.ts";
import type { AnyRuleset, Extension, Ruleset } from "./ruleset.ts";
import { faultOf, MERGED_KEYS } from "./ruleset-faults.ts";
import type { Game, State } from "./scene.ts";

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
    // A plugin's attribute keeps its key, even if the base has since gained a trait of that name.
    traits: Object.fromEntries(
      Object.entries(ruleset.traits ?? {}).filter(([key]) => !own(changes.attributes, key) || own(changes.traits, key)),
    ),
    title: changes.title ?? `${base.title}, changed by a plugin`,
    stageRules: mapValues<object, object>({ ...base.stageRules, ...changes.stageRules }, (rules, kind) => ({
      ...own<object>(base.stageRules, kind),
      ...rules,
    })),
    attributes: mapValues(ruleset.attributes, (attribute, key) =>
      isRead(key) ? { ...attribute, always: true } : attribute,
    ),
    metrics: mapValues(ruleset.metrics ?? {}, (metric, family) => {
      // A plugin's metric is its own, even if the base has since gained one of that name to report on request.
      const inBase = own(base.metrics, family);
      return inBase && (inBase === metric || !inBase.onRequest) ? metric : { always: true, ...metric };
    }),
    check: (table) => [...(base.check?.(table) ?? []), ...(changes.check?.(table) ?? [])],
  };
}

/**
 * A plugin may play another ruleset's stages through their `kit` and `plan` alone, and need not name the rules and the
 * state that those rely on.
 */
function withBorrowed(ruleset: AnyRuleset, lender: AnyRuleset): AnyRuleset {
  const lent = Object.values(lender.stages);
  const state: State = Object.assign({}, ...lent.map(({ characterState }) => characterState));
  if (Object.keys(state).length === 0 && lender.stageRules === undefined) return ruleset;
  return {
    ...ruleset,
    stageRules: { ...lender.stageRules, ...ruleset.stageRules },
    stages: mapValues(ruleset.stages ?? {}, (stage) =>
      lent.includes(stage) ? stage : { ...stage, characterState: { ...state, ...stage.characterState } },
    ),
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
  const asked = new Set<AnyRuleset>();
  const rulesetOf = (id: string): AnyRuleset => {
    const found = rulesets.find((each) => each.id === id);
    if (found) {
      asked.add(found);
      return found;
    }
    throw new InputError(
      `There is no ruleset "${id}". ${suggest(
        String(id),
        rulesets.map((each) => each.id),
      )}`,
    );
  };
  const made: unknown = typeof plugin === "function" ? plugin({ roll: parseRoll, ruleset: rulesetOf }) : plugin;
  if (typeof made !== "object" || made === null || "then" in made) {
    throw new InputError("A plugin's default export is a ruleset, or a function that returns one at once.");
  }
  const { isPlugin: _, ...declared } =
    "extends" in made ? extend(rulesetOf(made.extends as string), made as Extension) : (made as AnyRuleset);
  // Only one that keeps all of a ruleset's state can be playing its stages.
  const lenders = [...asked].filter(({ state = {} }) =>
    Object.keys(state).every((key) => key in (declared.state ?? {})),
  );
  const whole = lenders.reduce(withBorrowed, declared);
  const fault = faultOf(whole);
  if (fault) throw new InputError(fault);
  const ruleset: AnyRuleset = { ...whole, isPlugin: true };
  origins.set(ruleset, { plugin, rulesets });
  const isNew = rulesets.every(({ id }) => id !== ruleset.id);
  return isNew ? [...rulesets, ruleset] : rulesets.map((each) => (each.id === ruleset.id ? ruleset : each));
}
