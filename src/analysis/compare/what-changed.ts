// What differs between two versions of a scenario. It reads the checked cells and not the text, so it sees through
// includes, rosters and presets, and a new comment or spelling is no change.

import type { z } from "zod";
import { isSame, own, type Plain, type PlainRecord } from "../../common/plain.ts";
import { type Fields, labelOf } from "../../engine/api/field.ts";
import type { AnyRuleset } from "../../engine/api/ruleset.ts";
import type { Named, Setup } from "../../engine/api/setup.ts";
import { stageInWords } from "../../engine/api/setup.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import type * as schema from "./schema.ts";

export interface ChangedValue extends z.infer<typeof schema.changedValue> {}

/** A part of a cell that holds values: its rules, a character, a stage, a weapon. */
interface Part {
  readonly path: string;
  readonly name?: string;
  readonly values: PlainRecord;
  readonly fields?: Fields;
}

/** These keys of a game file are for its readers, and change no roll. */
const PROSE = ["title", "credit", "meaning", "label", "page", "basis"];

function isRecord(value: Plain | undefined): value is PlainRecord {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The innermost values that differ, each with the keys that lead to it. A list counts as one value. */
function differences(from: Plain = null, to: Plain = null, keys: string[] = []): [string[], Plain, Plain][] {
  if (isSame(from, to)) return [];
  if (!isRecord(from) || !isRecord(to)) return [[keys, from, to]];
  return Object.keys({ ...from, ...to }).flatMap((key) => differences(own(from, key), own(to, key), [...keys, key]));
}

function changesInPart(before: Part | undefined, after: Part | undefined): ChangedValue[] {
  const { path, name, fields } = (after ?? before) as Part;
  if (!before || !after) return [{ path, label: name ?? path, from: before?.name ?? null, to: after?.name ?? null }];
  return differences(before.values, after.values).map(([[key, ...inner], from, to]) => ({
    path: [path, key, ...inner].filter(Boolean).join("."),
    label: [name, labelOf(key, own(fields, key)), ...inner].filter(Boolean).join(", "),
    from,
    to,
  }));
}

/** Matches items by id. Those that are left over are matched in order, as the same item under a new name. */
function matched<Item extends Named>(
  before: readonly Item[],
  after: readonly Item[],
  isAlike: (a: Item, b: Item) => boolean,
): [Item | undefined, Item | undefined][] {
  const gone = before.filter(({ id }) => !after.some((each) => each.id === id));
  const pairs = after.map((item): [Item | undefined, Item | undefined] => {
    const same = before.find(({ id }) => id === item.id);
    const renamed = same ? -1 : gone.findIndex((each) => isAlike(each, item));
    return [same ?? (renamed < 0 ? undefined : gone.splice(renamed, 1)[0]), item];
  });
  return [...pairs, ...gone.map((item): [Item, undefined] => [item, undefined])];
}

function changesInCell(ruleset: AnyRuleset, before: Setup, after: Setup): ChangedValue[] {
  const setups = [before, after];
  const both = (part: (setup: Setup) => Part | undefined): ChangedValue[] => changesInPart(part(before), part(after));
  const entries = Object.entries(ruleset.catalogs ?? {}).flatMap(([catalog, { fields }]) =>
    Object.keys({ ...before.catalogs[catalog], ...after.catalogs[catalog] }).flatMap((id) =>
      both(({ catalogs }) => {
        const values = own(catalogs[catalog], id);
        return values && { path: `${catalog}.${id}`, name: labelOf(id), values, fields };
      }),
    ),
  );
  const sheet = { ...ruleset.attributes, ...ruleset.traits };
  const isSameSeat = (a: Named, b: Named): boolean =>
    before.characters.findIndex(({ id }) => id === a.id) === after.characters.findIndex(({ id }) => id === b.id);
  const characters = matched(before.characters, after.characters, isSameSeat).flatMap((pair) => {
    // A character who is alone on a side of its own name takes that side along to a new name.
    const isAlone = pair.every((each) => each?.side === each?.id);
    const [was, is] = pair.map((each) => {
      if (!each) return undefined;
      const { id, name, side, count } = each;
      const values = { name, count, ...(!isAlone && { side }), ...each.sheet };
      return { path: `characters.${id}`, name, values, fields: sheet };
    });
    return changesInPart(was, is);
  });
  const stages = matched(before.stages, after.stages, (a, b) => a.kind === b.kind).flatMap((pair) => {
    const ownKeys = pair.flatMap((stage) => stage?.ownEnvironment ?? []);
    const [was, is] = pair.map((stage, at) => {
      if (!stage) return undefined;
      const { characters: cast, stages: all } = setups[at];
      const who = stage.who.length === cast.length ? "everyone" : stage.who;
      const weather = Object.entries(stage.environment);
      const environment = Object.fromEntries(weather.filter(([key]) => ownKeys.includes(key)));
      const values = { who, if: stage.if ?? null, ...stage.options, environment };
      const fields = own(ruleset.stages, stage.kind)?.options;
      return {
        own: {
          path: `stages.${all.indexOf(stage)}.${stage.kind}`,
          name: labelOf(stageInWords(all, stage)),
          values,
          fields,
        },
        shared: {
          path: "environment",
          values: Object.fromEntries(weather.filter(([key]) => !ownKeys.includes(key))),
          fields: ruleset.environment,
        },
      };
    });
    return [...changesInPart(was?.own, is?.own), ...(was && is ? changesInPart(was.shared, is.shared) : [])];
  });
  const sharedOrder = (part: "characters" | "stages", { [part]: items }: Setup): string[] =>
    items.filter(({ id }) => setups.every((each) => each[part].some((item) => item.id === id))).map(({ name }) => name);
  const others = both((setup) => ({
    path: "",
    values: {
      characters: sharedOrder("characters", setup),
      stages: sharedOrder("stages", setup),
      metrics: Object.fromEntries((setup.metrics ?? []).map(({ id, formula }) => [id, formula])),
      given: setup.given ?? null,
      play: setup.perfect ? `perfect for ${setup.perfect.join(", ")}` : "as written",
    },
  }));
  const rules = both(({ rules: values }) => ({ path: "rules", values, fields: ruleset.settings }));
  return [...rules, ...entries, ...characters, ...stages, ...others];
}

function changesInGame({ gameFile: before }: AnyRuleset, { gameFile: after }: AnyRuleset): ChangedValue[] {
  if (!before || !after) return [];
  // The order of outcomes and actions decides which is taken, so a new order is a change too.
  const reordered = (from: Plain | undefined, to: Plain | undefined, keys: string[]): [string[], Plain, Plain][] => {
    if (!isRecord(from) || !isRecord(to)) return [];
    const [was, is] = [from, to].map((map) => Object.keys(map).filter((key) => key in from && key in to));
    const isMoved = ["outcomes", "actions", "rolls"].includes(keys.at(-1) ?? "") && !isSame(was, is);
    const inner = is.flatMap((key) => reordered(from[key], to[key], [...keys, key]));
    return isMoved ? [[keys, was, is], ...inner] : inner;
  };
  return [...differences(before.document, after.document), ...reordered(before.document, after.document, [])]
    .filter(([keys, from, to]) => !(PROSE.includes(keys.at(-1) ?? "") && typeof (from ?? to) === "string"))
    .map(([keys, from, to]) => ({
      path: ["ruleset", ...keys].join("."),
      label: labelOf(keys.filter((key) => key !== "default" && key !== "outcomes").join(", ")),
      from,
      to,
    }));
}

/** Whether a value only follows another: a sheet its preset or a rule's default, or a maximum its attribute. */
function follows(change: ChangedValue, cause: ChangedValue, { attributes, traits }: AnyRuleset): boolean {
  if (change === cause || !isSame([change.from, change.to], [cause.from, cause.to])) return false;
  const keys = change.path.split(".");
  const key = keys[keys.length - 1];
  if (cause.path.startsWith("ruleset.")) return keys[0] !== "ruleset" && cause.path.split(".").includes(key);
  const { defaultFrom, maximumOf } = own(attributes, key) ?? own(traits, key) ?? {};
  return cause.path === `rules.${defaultFrom}` || cause.path === keys.with(-1, `${maximumOf}`).join(".");
}

/** Everything that is played otherwise in `after`, the game first. `cells` are the pairs to look at. */
export function changesBetween(
  before: Scenario,
  after: Scenario,
  cells: readonly { readonly original: Setup; readonly changed: Setup }[] = [
    { original: before.cells[before.featured].setup, changed: after.cells[after.featured].setup },
  ],
): ChangedValue[] {
  const [old, game] = [before.ruleset, after.ruleset];
  if (old.id !== game.id && !(old.gameFile && game.gameFile))
    return [{ path: "ruleset", label: "Game", from: old.title, to: game.title }];
  const [was, is] = [before, after].map(({ axes }) => new Map(axes.map((axis) => [axis.path, axis])));
  const sweeps = [...new Map([...was, ...is]).values()].flatMap(({ path, label }) => {
    const [from, to] = [was, is].map((axes) => axes.get(path)?.values ?? null);
    return isSame(from, to) ? [] : { path: `sweep.${path}`, label: `Sweep of ${label}`, from, to };
  });
  const inCells = cells.flatMap(({ original, changed }) => changesInCell(game, original, changed));
  const byPath = new Map<string, ChangedValue>();
  for (const change of [...changesInGame(old, game), ...inCells, ...sweeps])
    if (!byPath.has(change.path)) byPath.set(change.path, change);
  const all = [...byPath.values()];
  return all.filter((change) => !all.some((cause) => follows(change, cause, game)));
}

/** The changes of several scenarios, each once. Those that reach the most come first. */
export function changesInAll(all: readonly { file: string; changes?: readonly ChangedValue[] }[]): ChangedValue[] {
  const found = new Map<string, ChangedValue & { files: string[] }>();
  for (const { file, changes = [] } of all) {
    for (const change of changes) {
      const key = JSON.stringify([change.path, change.from, change.to]);
      found.set(key, { ...change, files: [...(found.get(key)?.files ?? []), file] });
    }
  }
  return [...found.values()].sort((a, b) => b.files.length - a.files.length);
}

/** Spacing makes no difference. */
export function isSameFormula(a: string | undefined, b: string | undefined): boolean {
  return a?.replace(/\s/g, "") === b?.replace(/\s/g, "");
}
