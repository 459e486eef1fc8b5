import { InputError, isInputError, type Place } from "../../common/input-error.ts";
import { printable, quote } from "../../common/text.ts";
import { LIMITS } from "../limits.ts";
import type { RosterOptions } from "../roster/roster.ts";
import type { RosterSource } from "../roster/table.ts";
import { checkSize } from "./decode.ts";
import { byKey, findKey } from "./keys.ts";
import { describe, entriesOf, isMap, itemsOf, type LocatedNode, pairsOf } from "./located-node.ts";
import { parseFile } from "./parse-yaml.ts";

const ROOT = /^(?:[a-z]:\/|\/{1,2})/i;

/** The path of a file that `from` names. Either may use Windows' backslashes. */
export function besideFile(from: string, path: string): string {
  const [start, step] = [from, path].map((text) => text.replaceAll("\\", "/"));
  return tidyPath(ROOT.test(step) ? step : start.slice(0, start.lastIndexOf("/") + 1) + step);
}

/** Without `.` and `..`, so that one file has one path. */
export function tidyPath(path: string): string {
  const slashed = path.replaceAll("\\", "/");
  const root = ROOT.exec(slashed)?.[0] ?? "";
  const kept: string[] = [];
  for (const part of slashed.slice(root.length).split("/")) {
    if (part === ".." && kept.length > 0 && kept.at(-1) !== "..") kept.pop();
    else if (part !== "" && part !== "." && !(part === ".." && root)) kept.push(part);
  }
  return root + kept.join("/");
}

/** A file's name without its folder or extension. */
export function stemOf(path: string): string {
  return (path.split(/[\\/]/).at(-1) ?? "").replace(/(?<=.)\.[^.]*$/, "");
}

/** `most` is how many bytes the file may have, where that is more than a scenario may. */
export type ReadFile = (path: string, most?: number) => Uint8Array | string;

/** One of the files that make up a scenario. */
export type Layer =
  | { readonly type: "part"; readonly node: LocatedNode }
  | ({ readonly type: "roster"; readonly source: RosterSource } & RosterOptions);

const FILE_KEYS = { version: {}, ruleset: {}, bestiary: {}, include: {}, roster: {} };
const ROSTER_KEYS = {
  file: { meaning: "A CSV, .xlsx or .ods file." },
  side: { meaning: "The side of the rows that give none. Left out, it is party." },
  sheet: { meaning: "Which sheet of a workbook, if several hold characters." },
  encoding: { meaning: "That of a CSV file which is not UTF-8, such as windows-1252." },
  columns: { meaning: "Headers, each with the key that it means, or with skip." },
};

/** A top-level key that is needed before the ruleset, and so the other keys, are known. */
export function earlyKey(node: LocatedNode, key: keyof typeof FILE_KEYS): LocatedNode | undefined {
  const found = [...entriesOf(node)].find(([typed]) => findKey(typed, FILE_KEYS) === key)?.[1];
  return found?.value === null ? undefined : found;
}

/** A scenario and the files that it names, weakest first: each file's includes, then its rosters, then itself. */
export function layersOf(root: LocatedNode, file: string, bytes: number, readFile: ReadFile | undefined): Layer[] {
  const layers: Layer[] = [];
  const included = new Set<string>();
  let [files, total] = [0, bytes];

  const read = (path: string, place: Place): Uint8Array | string => {
    if (readFile === undefined) {
      throw new InputError(
        `Other files cannot be read here, so put what ${quote(path)} holds into the scenario itself.`,
        place,
      );
    }
    if (++files > LIMITS.files) throw new InputError(`A scenario may read at most ${LIMITS.files} other files.`, place);
    let source: Uint8Array | string;
    try {
      source = readFile(path);
    } catch (error) {
      throw isInputError(error) ? new InputError(error.message, place) : error;
    }
    total += source.length;
    checkSize(total, path);
    return source;
  };

  const visit = (node: LocatedNode, from: string, chain: readonly string[]): void => {
    checkTop(node);
    for (const item of itemsOf(earlyKey(node, "include"))) {
      const path = pathIn(item, "include", from);
      if (chain.includes(path)) {
        throw new InputError(
          `These files include each other in a cycle: ${printable([...chain, path].join(" > "))}.`,
          item.place,
        );
      }
      // A file that comes in by two ways counts the first time, lest it undo what was laid over it since.
      if (included.has(path)) continue;
      included.add(path);
      visit(parseFile(read(path, item.place), path), path, [...chain, path]);
    }
    for (const item of itemsOf(earlyKey(node, "roster"))) {
      const given = isMap(item) ? byKey(item, ROSTER_KEYS, "roster") : new Map([["file", item]]);
      const path = pathIn(given.get("file") ?? { value: null, place: item.place }, "A roster's file", from);
      const [side, sheet, encoding, columns] = ["side", "sheet", "encoding", "columns"].map((key) =>
        given.get(key)?.value === null ? undefined : given.get(key),
      );
      layers.push({
        type: "roster",
        source: read(path, item.place),
        file: path,
        side,
        sheet: sheet && (sheet.source ?? String(sheet.value)),
        encoding: encoding && String(encoding.value),
        columns: columns && new Map(pairsOf(columns, "A roster's columns", "{ HEADER: KEY }")),
      });
    }
    layers.push({ type: "part", node });
  };

  visit(root, file, [tidyPath(file)]);
  return layers;
}

function checkTop(node: LocatedNode): void {
  if (node.value !== null && !isMap(node)) {
    const found = typeof node.value === "string" ? "plain text" : describe(node);
    throw new InputError(`A scenario is a map with keys such as characters and stages, not ${found}.`, node.place);
  }
  if (entriesOf(node).has("game") && entriesOf(node).has("attributes"))
    throw new InputError(
      "This is a game file. Name it in a scenario, under ruleset. A folder of scenarios may hold it as NAME.game.yaml.",
      { file: node.place.file },
    );
  const version = earlyKey(node, "version");
  if (version === undefined || (typeof version.value !== "object" && Number(version.value) === 1)) return;
  const advice = Number(version.value) > 1 ? "Upgrade Lethality to read this scenario" : "Write version: 1";
  throw new InputError(`version is ${describe(version)}, but only version 1 is known. ${advice}.`, version.place);
}

export function pathIn(node: LocatedNode, subject: string, from: string): string {
  const path = typeof node.value === "string" ? node.value.trim() : "";
  if (path === "" || path !== printable(path) || path.length > 4096) {
    throw new InputError(`${subject} must be a file's path, not ${describe(node)}.`, node.place);
  }
  return besideFile(from, path);
}
