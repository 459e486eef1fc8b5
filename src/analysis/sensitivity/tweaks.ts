// The small changes that `sensitivity` tries: a point of an attribute, a technique, a tactic, a reading.

import type { z } from "zod";
import { isInputError } from "../../common/input-error.ts";
import { own, type Plain, type PlainRecord } from "../../common/plain.ts";
import { type FieldType, labelOf, type Setting } from "../../engine/api/field.ts";
import type { AnyRuleset } from "../../engine/api/ruleset.ts";
import type { CharacterSetup, Setup } from "../../engine/api/setup.ts";
import { attributesRead } from "../../engine/compile/program.ts";
import { problemsOf } from "../../engine/compile/resolved-scenario.ts";
import { parseRoll } from "../../formula/parse-roll.ts";
import { changeCell } from "../../scenario/change-scenario.ts";
import type { Cell, Scenario } from "../../scenario/scenario.ts";
import type { ReliedOn } from "../results.ts";
import { characterTactics, tacticsOf } from "../tactics/tactics.ts";
import type * as schema from "./schema.ts";

export interface Tweak extends z.infer<typeof schema.tweak> {}

/** A change that was not tried, and why. */
export interface NotVaried {
  readonly change: string;
  readonly reason: string;
}

export type Proposal = Tweak | NotVaried;

/** A cell with a tweak, or the ruleset's objection to it. */
export function tweaked(
  scenario: Scenario,
  { path, value }: Pick<Tweak, "path" | "value">,
  cell: Cell = scenario.cells[scenario.featured],
): Setup | string {
  try {
    const setup = changeCell(scenario, cell, [{ path, value }]);
    const known = problemsOf(scenario.ruleset, cell.setup).map(({ message }) => message);
    return problemsOf(scenario.ruleset, setup).find(({ message }) => !known.includes(message))?.message ?? setup;
  } catch (error) {
    if (!isInputError(error)) throw error;
    return error.problem.replace(/\.$/, "");
  }
}

/** Something on a sheet that is counted in points: an attribute, or one key of an attribute that is a map. */
export interface Score {
  readonly character: CharacterSetup;
  readonly key: string;
  readonly path: string;
  /** What one point of it is called, such as "STA". */
  readonly name: string;
  readonly value: number | string;
  /** The least that it may be. */
  readonly floor: number;
}

/** A number or dice, with points added: `100+1d20+1`. */
export function plus(value: number | string, points: number): number | string {
  if (typeof value === "number") return Number((value + points).toPrecision(15));
  const sum = `${points < 0 ? "" : "+"}${points}`;
  return /[<>=]/.test(value) ? `(${value})${sum}` : value + sum;
}

export function boundsOf(value: number | string): { readonly min: number; readonly max: number } {
  return typeof value === "number" ? { min: value, max: value } : parseRoll(value);
}

function isCounted({ type }: FieldType, value: Plain | undefined): value is number | string {
  return ["integer", "number", "dice"].includes(type) && (typeof value === "number" || typeof value === "string");
}

/** `additions` are the entries that it will be tried with, which may read an attribute that nothing reads now. */
export function scoresOf(
  scenario: Scenario,
  character: CharacterSetup,
  additions: readonly Tweak[],
): (Score | NotVaried)[] {
  const { ruleset, cells, featured } = scenario;
  const isRead = attributesRead(ruleset, cells[featured].setup);
  const readers = additions.flatMap((tweak) => {
    const setup = tweak.type === "with" && tweaked(scenario, tweak);
    return typeof setup === "object" ? attributesRead(ruleset, setup) : [];
  });
  return Object.entries(ruleset.attributes).flatMap(([key, attribute]): (Score | NotVaried)[] => {
    const name = attribute.unit && /^\p{L}+$/u.test(attribute.unit) ? attribute.unit : labelOf(key, attribute);
    const skip = (reason: string): NotVaried[] => [{ change: `${character.name}: ${name}`, reason }];
    const written = own(character.sheet, key);
    if (!isRead(character.id, key))
      return skip(
        readers.some((reads) => reads(character.id, key))
          ? "only what it lacks would use it"
          : "no stage here reads it",
      );
    if (written === undefined) return skip("it is left out, so there is no figure to add to");
    const field = attribute.type === "map" ? attribute.of : attribute;
    const floor = Math.max(attribute.floor ?? -Infinity, ("min" in field ? field.min : undefined) ?? -Infinity);
    const path = `characters.${character.id}.${key}`;
    const parts =
      attribute.type === "map"
        ? Object.entries(written as PlainRecord).map(([part, value]) => ({
            path: `${path}.${part}`,
            name: `${name} (${part})`,
            value,
          }))
        : [{ path, name, value: written }];
    return parts.flatMap(({ value, ...part }): (Score | NotVaried)[] =>
      isCounted(field, value) ? [{ ...part, character, key, value, floor }] : skip("it is not counted in points"),
    );
  });
}

/** One point more, and one less. */
export function stepsOf({ character, path, name, value, floor }: Score): Proposal[] {
  return [1, -1].map((points) => {
    const change = `${character.name}: ${points > 0 ? "+" : "−"}1 ${name}`;
    if (points < 0 && boundsOf(value).min + points < floor) return { change, reason: `it would go below ${floor}` };
    return { change, type: points > 0 ? "more" : "less", path, value: plus(value, points), character: character.id };
  });
}

/** The catalog that the items of a list name, alone or as the shorthand of a record. */
function catalogOf(item: FieldType): string | undefined {
  if (item.type === "entry") return item.catalog;
  return item.type === "record" && item.shorthand ? catalogOf(item.fields[item.shorthand]) : undefined;
}

function entryIn(item: Plain, type: FieldType): string {
  const isRecord = type.type === "record" && type.shorthand !== undefined && typeof item === "object";
  return String(isRecord ? (item as PlainRecord)[type.shorthand] : item);
}

/**
 * A character without each catalog entry that it has, such as a technique or its weapon. With `adding`, also with
 * each that a list of its lacks, put last so that it displaces nothing.
 */
export function entryTweaks(ruleset: AnyRuleset, setup: Setup, character: CharacterSetup, adding: boolean): Tweak[] {
  return Object.entries(ruleset.traits ?? {}).flatMap(([key, trait]) => {
    const written = own(character.sheet, key);
    const tweak = (type: "with" | "without", entry: string, value: Plain): Tweak => ({
      // What is added to a tactic has no condition on its use, which may be far from its best use.
      change: `${character.name}: ${type === "with" && trait.tactic ? "always uses" : type} ${labelOf(entry)}`,
      type,
      path: `characters.${character.id}.${key}`,
      value,
      character: character.id,
    });
    if (trait.type === "entry") return written && !trait.required ? [tweak("without", String(written), "none")] : [];
    const catalog = trait.type === "list" ? catalogOf(trait.of) : undefined;
    if (trait.type !== "list" || catalog === undefined) return [];
    const items = (written ?? []) as readonly Plain[];
    const had = new Set(items.map((item) => entryIn(item, trait.of)));
    const lacked = adding ? Object.keys(setup.catalogs[catalog]).filter((entry) => !had.has(entry)) : [];
    const others = (entry: string): Plain[] => items.filter((item) => entryIn(item, trait.of) !== entry);
    return [
      ...[...had].map((entry) => tweak("without", entry, others(entry))),
      ...lacked.map((entry) => tweak("with", entry, [...items, entry])),
    ];
  });
}

/** The plain alternatives to the tactics of these characters, but for those that `known` has in other words. */
export function tacticTweaks(
  ruleset: AnyRuleset,
  setup: Setup,
  chosen: readonly CharacterSetup[],
  known: readonly Proposal[],
): Tweak[] {
  const isChosen = (id: string): boolean => chosen.some((character) => character.id === id);
  const keyOf = ({ path, value }: Tweak): string => JSON.stringify([path, value]);
  const had = new Set(known.flatMap((each) => ("path" in each ? keyOf(each) : [])));
  const tactics = setup.sides.flatMap(({ id: side }) => {
    if (setup.perfect?.includes(side)) return [];
    const isWhole = setup.characters.every((each) => each.side !== side || isChosen(each.id));
    return (isWhole ? tacticsOf : characterTactics)(ruleset, setup, side);
  });
  return tactics
    .filter(({ characters }) => characters.every(isChosen))
    .flatMap(({ who, path, plain, characters, words }) =>
      plain.map(
        (value): Tweak => ({
          change: `${who}: ${words(value)}`,
          type: "tactic",
          path,
          value,
          ...(characters.length === 1 && { character: characters[0] }),
        }),
      ),
    )
    .filter((tweak) => !had.has(keyOf(tweak)));
}

/** Every other choice; a point more and less of a whole number or dice; half, and half as much again, of a rate. */
export function alternativesTo(setting: Setting, value: Plain | undefined): Plain[] {
  if (setting.type === "choice") return setting.choices.filter((choice) => choice !== value);
  if (setting.type === "flag") return [!value];
  if (typeof value !== "number" && typeof value !== "string") return [];
  if (setting.type === "temperature") {
    const [degrees, unit] = [Number(String(value).slice(0, -1)), String(value).slice(-1)];
    return [1, -1].map((step) => `${plus(degrees, step)}${unit}`);
  }
  const { min = -Infinity, max = Infinity } =
    setting.type === "share" ? { min: 0, max: 1 } : (setting as { min?: number; max?: number });
  const scaled = (factor: number): number => Number((Number(value) * factor).toPrecision(15));
  const isWhole = setting.type === "integer" || setting.type === "dice";
  const isRate = setting.type === "number" || setting.type === "share";
  // A rate of 0 is a rule that is switched off, which no factor would switch on.
  const rates = value === 0 ? [setting.type === "share" ? 0.5 : 1] : [scaled(1.5), scaled(0.5)];
  const others = isWhole ? [plus(value, 1), plus(value, -1)] : isRate ? rates : [];
  return others.filter((other) => other !== value && boundsOf(other).min >= min && boundsOf(other).max <= max);
}

/** The other ways to take each reading and assumption that a cell relies on. */
export function readingTweaks(ruleset: AnyRuleset, { rules }: Setup, reliedOn: readonly ReliedOn[]): Proposal[] {
  return reliedOn.flatMap(({ key, basis }): Proposal[] => {
    const setting = own(ruleset.settings, key);
    if (!setting || (basis !== "reading" && basis !== "assumed")) return [];
    const now = own(rules, key);
    const others = alternativesTo(setting, now);
    if (others.length === 0) return [{ change: labelOf(key, setting), reason: "it has no one obvious alternative" }];
    return others.map((value) => {
      const isStep = setting.type === "dice" && typeof value === "string";
      const step = String(value).slice(-2).replace("-", "−");
      const change = `${labelOf(key, setting)}: ${isStep ? step : value === true ? "yes" : value === false ? "no" : value}`;
      return { change, type: basis, path: `rules.${key}`, value };
    });
  });
}
