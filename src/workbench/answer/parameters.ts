import { isInputError } from "../../common/input-error.ts";
import type { Plain, PlainRecord } from "../../common/plain.ts";
import { type Fields, type FieldType, labelOf } from "../../engine/api/field.ts";
import { parseRoll } from "../../formula/parse-roll.ts";
import { axisOver, changeCell, parseChange, valueAt } from "../../scenario/change-scenario.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { schemaOfRuleset } from "../../scenario/schema/schema.ts";
import { NONE, takesNone } from "../../scenario/validate/read-value.ts";
import { optionsOf } from "../form/options.ts";
import { attempt, FILE } from "../text/check.ts";
import { valueLine } from "../text/nodes.ts";
import { stageTitle } from "../text/paths.ts";
import { isBulky } from "../work/use-task.ts";

/** A field that can be swept. */
export interface Parameter {
  readonly path: string;
  readonly group: string;
  readonly label: string;
  readonly field: FieldType;
  readonly value: Plain | undefined;
}

const MOST_CHARACTERS = 40;

export function isTunable({ type }: FieldType): boolean {
  return type === "integer" || type === "number" || type === "dice" || type === "share";
}

export function isSweepable(field: FieldType): boolean {
  return isTunable(field) || ["flag", "choice", "entry", "side", "temperature"].includes(field.type);
}

function parametersIn(
  group: string,
  path: string,
  fields: Fields = {},
  values: PlainRecord = {},
  owner = "",
): Parameter[] {
  return Object.entries(fields).flatMap(([key, field]): Parameter[] => {
    // A label that is clear under its topic in the form may be shared by others in one long list.
    const isShared = Object.values(fields).some(
      (other) => other !== field && field.label && other.label === field.label,
    );
    const label = owner + (isShared ? labelOf(key) : labelOf(key, field));
    if (field.type !== "map") return [{ path: `${path}.${key}`, group, label, field, value: values[key] }];
    return Object.entries(values[key] ?? {}).map(([id, value]) => {
      return { path: `${path}.${key}.${id}`, group, label: `${label}, ${id}`, field: field.of, value };
    });
  });
}

/** The fields of a scenario's one cell. Of many characters, and of the catalogs, only what `wanted` names is sure to be there. */
export function parametersOf(present: Scenario, wanted: string): Parameter[] {
  const { ruleset, cells } = present;
  const { characters, stages, rules, catalogs } = cells[0].setup;
  const schema = schemaOfRuleset(ruleset);
  const [section, id] = wanted.split(".");
  const environment = valueAt(present, cells[0], "environment") as PlainRecord;
  const sheetFields = { count: { ...schema.character.fields.count, label: "Number" }, ...schema.sheet.fields };
  const entry = Object.hasOwn(catalogs, section) ? catalogs[section][id] : undefined;
  return [
    ...characters
      .filter((each, at) => at < MOST_CHARACTERS || each.id === id)
      .flatMap(({ id, name, count, sheet }) =>
        parametersIn(name, `characters.${id}`, sheetFields, { count, ...sheet }, `${name}: `),
      ),
    ...parametersIn("Surroundings", "environment", ruleset.environment, environment),
    ...stages.flatMap(({ name, kind, options, environment: own, ownEnvironment }, at) => {
      const title = stageTitle({ name, kind }, at);
      const [group, path] = [`Stage ${at + 1}: ${title}`, `stages.${at}.${kind}`];
      const isOffered = (parameter: Parameter): boolean =>
        parameter.path === wanted || ownEnvironment.some((key) => parameter.path.endsWith(`.${key}`));
      return [
        ...parametersIn(group, path, ruleset.stages[kind].options, options, stages.length > 1 ? `${title}: ` : ""),
        ...parametersIn(group, `${path}.environment`, ruleset.environment, own, `${title}: `).filter(isOffered),
      ];
    }),
    ...(entry
      ? parametersIn(labelOf(section), `${section}.${id}`, schema.entries[section].fields, entry, `${labelOf(id)}: `)
      : []),
    ...parametersIn("Rules", "rules", ruleset.settings, rules),
  ].filter(({ field }) => isSweepable(field));
}

const FACES = [4, 6, 8, 10, 12, 20];
const TEMPERATURES: Readonly<Record<string, string>> = {
  F: "0F..120F by 20",
  C: "-20C..50C by 10",
  K: "250K..320K by 10",
};

/** The least of 1, 2, 5, 10, 20 and so on that is not below `size`. */
function roundStep(size: number): number {
  const power = 10 ** Math.floor(Math.log10(size));
  return power * ([1, 2, 5].find((step) => step * power >= size) ?? 10);
}

/** A range from about nothing to `reach` times the present value, in about so many steps, as a scenario writes one. */
function rangeFor({ path, field, value }: Parameter, reach: number, steps: number): string {
  if (field.type === "share") return `0..1 by ${roundStep(1 / steps)}`;
  const { min = 0, max = Infinity } = field as { min?: number; max?: number };
  const now = typeof value === "string" ? parseRoll(value).max : Number(value ?? 0);
  const top = Math.min(max, Math.max(now * reach, field.type === "number" ? 1 : 4 * reach));
  const step = Math.max(field.type === "number" ? 0 : 1, roundStep(top / steps));
  // Nobody at all, or no Health, is seldom what is asked about.
  const isFromZero = min <= 0 && (now <= 0 || !path.startsWith("characters.") || field.type === "number");
  const first = isFromZero ? Math.max(min, Math.min(0, now)) : Math.max(min, step);
  return `${first}..${top}${step === 1 ? "" : ` by ${step}`}`;
}

/** A finer range between the neighbours of the best of some whole numbers, if they skipped any there. */
export function rangeAround(best: Plain, tried: readonly Plain[]): string | undefined {
  if (!tried.every(Number.isInteger)) return undefined;
  const sorted = (tried as readonly number[]).toSorted((a, b) => a - b);
  const at = sorted.indexOf(best as number);
  const near = sorted.slice(Math.max(0, at - 1), at + 2);
  const [low, high] = [near[0], near[near.length - 1]];
  if (high - low < near.length) return undefined;
  const step = Math.max(1, roundStep((high - low) / 20));
  return `${low}..${high}${step === 1 ? "" : ` by ${step}`}`;
}

/** The same roll with each of the usual dice. A character's rolled attribute is more of a number, and has none. */
function otherDice({ path, value }: Parameter): string[] | undefined {
  if (typeof value !== "string" || !/d\d/.test(value) || path.startsWith("characters.")) return undefined;
  const rolls = FACES.map((faces) => value.replace(/d\d+/g, `d${faces}`));
  return rolls.includes(value) ? rolls : [...rolls, value];
}

/** Those of some values that can be played. If under two can, all stay, so that the reason is told. */
function playable(text: string, { path }: Parameter, present: Scenario): string {
  const written = valuesIn(text);
  const all = Array.isArray(written) ? written : attempt(() => axisOver(present, path, written).values);
  if (isInputError(all) || isBulky(present)) return text;
  const kept = all.filter(
    (value) => !isInputError(attempt(() => changeCell(present, present.cells[0], [{ path, value }]))),
  );
  return kept.length === all.length || kept.length < 2 ? text : valueLine(kept);
}

function usualValues(parameter: Parameter, { cells, ruleset }: Scenario, range: () => string): string {
  const { field, value } = parameter;
  if (field.type === "flag") return "[false, true]";
  if (field.type === "temperature") return TEMPERATURES[String(value ?? "F").slice(-1)];
  const options = optionsOf(field, cells[0].setup)?.map(({ id }) => id);
  if (options) return valueLine(takesNone(field, ruleset) ? [NONE, ...options] : options);
  const dice = otherDice(parameter);
  return dice ? valueLine(dice) : range();
}

/** What a sweep of this field starts with, or with a greater `reach` and more `steps` a tuning. */
export function valuesFor(parameter: Parameter, present: Scenario, { reach = 2, steps = 12 } = {}): string {
  return playable(
    usualValues(parameter, present, () => rangeFor(parameter, reach, steps)),
    parameter,
    present,
  );
}

/** Values as typed for a sweep. The brackets round a list may be left out, and a comma may group thousands. */
export function valuesIn(text: string): Plain {
  const typed = text.trim();
  // `1,000` and `1,250` are one number each, but `100,200,300` is a list.
  const joined = typed.replace(/(?<![\d,])\d{1,3}(,\d{3})+(?!,?\d)/g, (number) =>
    /,0|^\d,\d+$/.test(number) ? number.replaceAll(",", "") : number,
  );
  const list = joined.includes(",") && !joined.startsWith("[") ? `[${joined}]` : joined;
  return parseChange(`values=${list}`, FILE).value;
}
