/** A scenario's `bestiary`: sheets from files or written in place, which become presets of its game. */
import { InputError, isInputError } from "../../common/input-error.ts";
import type { Plain, PlainRecord } from "../../common/plain.ts";
import { quote } from "../../common/text.ts";
import type { AnyRuleset } from "../../engine/api/ruleset.ts";
import { pathIn, type ReadFile } from "../parse/layers.ts";
import { entriesOf, isMap, itemsOf, type LocatedNode, toPlain } from "../parse/located-node.ts";
import { looseForm, toId } from "../parse/names.ts";
import { schemaOfRuleset } from "../schema/schema.ts";
import { readValue } from "../validate/read-value.ts";
import { BESTIARY_BYTES, readBestiary } from "./bestiary.ts";

export type Sheets = Readonly<Record<string, PlainRecord>>;

/** The game that a bestiary's monsters are written for, and so the game of a scenario that names no other. */
export const BESTIARY_GAME = "fifth-edition";

export function withPresets(ruleset: AnyRuleset, sheets: Sheets): AnyRuleset {
  return Object.keys(sheets).length === 0 ? ruleset : { ...ruleset, presets: { ...ruleset.presets, ...sheets } };
}

/** A changed copy of the game serves too, and is known by an attribute that every monster's sheet gives. */
export function takesMonsters(ruleset: AnyRuleset): boolean {
  return Object.hasOwn(ruleset.attributes, "conSave");
}

export function sheetsInFile(source: string | Uint8Array, file: string, ruleset: AnyRuleset): Sheets {
  if (!takesMonsters(ruleset))
    throw new InputError(`These monsters are for the ruleset ${BESTIARY_GAME}, and not ${quote(ruleset.id)}.`, {
      file,
    });
  return Object.fromEntries(readBestiary(source, file).map(({ index, sheet }) => [index, sheet]));
}

function sheetsUnder(node: LocatedNode, ruleset: AnyRuleset, readFile: ReadFile | undefined): Sheets {
  if (isMap(node)) {
    const sheets = [...entriesOf(node)].map(([name, sheet]) => {
      readValue(schemaOfRuleset(ruleset).sheet, sheet, `bestiary.${name}`, ruleset);
      return [toId(name), toPlain(sheet) ?? {}];
    });
    return Object.fromEntries(sheets);
  }
  const path = pathIn(node, "bestiary", node.place.file);
  if (readFile === undefined)
    throw new InputError("Other files cannot be read here, so put the monsters' sheets under bestiary.", node.place);
  try {
    return sheetsInFile(readFile(path, BESTIARY_BYTES), path, ruleset);
  } catch (error) {
    throw isInputError(error) && error.place === undefined ? new InputError(error.message, node.place) : error;
  }
}

/** Takes what each of a scenario's files has under `bestiary`. A later sheet replaces an earlier one of its name. */
export function bestiaryOf(nodes: readonly LocatedNode[], ruleset: AnyRuleset, readFile: ReadFile | undefined): Sheets {
  return Object.assign({}, ...nodes.flatMap(itemsOf).map((node) => sheetsUnder(node, ruleset, readFile)));
}

function wordsIn(value: Plain): string[] {
  return typeof value === "object" && value !== null
    ? Object.values(value).flatMap(wordsIn)
    : [looseForm(String(value))];
}

/** The sheets that a scenario names anywhere, which it must hold if it is to stand alone. */
export function sheetsNamedIn(document: Plain, sheets: Sheets): Sheets {
  const words = new Set(wordsIn(document));
  return Object.fromEntries(Object.entries(sheets).filter(([id]) => words.has(looseForm(id))));
}
