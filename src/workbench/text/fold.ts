import { isMap, isScalar } from "yaml";
import { warningsOf } from "../../analysis/about.ts";
import { isInputError } from "../../common/input-error.ts";
import { isGamePath } from "../../scenario/game-file/read-game.ts";
import { decode } from "../../scenario/parse/decode.ts";
import { pathIn, type ReadFile } from "../../scenario/parse/layers.ts";
import { locatedAt } from "../../scenario/parse/located-node.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import type { ScenarioSource } from "../page.ts";
import { attempt, checkText } from "./check.ts";
import { withGame } from "./game.ts";
import { documentOf, nodeOf, pairIn, printed, scenarioText } from "./nodes.ts";

/** The file's own text, with a roster's characters and the name that it took from its file written into it. */
function ownText(text: string, { document: whole, name }: Scenario): string {
  const document = documentOf(text);
  const top = document.contents;
  if (!isMap(top) || document.errors.length > 0) return text;
  const [roster, characters, title] = ["roster", "characters", "name"].map((key) => pairIn(top, key));
  if (roster === undefined && title !== undefined) return text;
  if (roster !== undefined) {
    const holder = characters ?? roster;
    if (isScalar(holder.key)) holder.key.value = "characters";
    holder.value = nodeOf(document, whole.characters, 1);
    top.items = top.items.filter((pair) => pair === holder || pair !== roster);
  }
  if (title === undefined) top.items.unshift(document.createPair("name", name));
  // An anchor may have gone with the characters, and then it cannot be printed.
  try {
    return printed(document);
  } catch {
    return text;
  }
}

/** A scenario's text with that of the game file that it names, comments and all, if that can be read. */
export function withNamedGame(text: string, file: string, readFile: ReadFile | undefined): string {
  const named = documentOf(text).get("ruleset");
  if (readFile === undefined || typeof named !== "string" || !isGamePath(named) || !/^ruleset: *\S/m.test(text))
    return text;
  const game = attempt(() => {
    const path = pathIn(locatedAt(named, { file }), "ruleset", file);
    return decode(readFile(path), path);
  });
  return isInputError(game) ? text : withGame(text, game);
}

/** A scenario as YAML that needs no other file. It keeps the file's comments wherever that text says the same. */
function foldedText(source: string | Uint8Array, scenario: Scenario, readFile?: ReadFile): string {
  const { file } = scenario;
  const text = /\.jsonc?$/i.test(file)
    ? ""
    : attempt(() => withNamedGame(ownText(decode(source, file), scenario), file, readFile));
  const checked = isInputError(text) ? text : checkText(text, [scenario.ruleset]);
  const isSame =
    !isInputError(checked) && JSON.stringify(checked.scenario.document) === JSON.stringify(scenario.document);
  return isSame ? (text as string) : scenarioText(scenario.document);
}

/** A warning about a roster's rows or columns could not be found again in the folded text, so it is kept beside it. */
export function folded(source: string | Uint8Array, scenario: Scenario, readFile?: ReadFile): ScenarioSource {
  const isOfAnotherFile = (warning: string): boolean => !warning.startsWith(`${scenario.file}:`);
  return {
    text: foldedText(source, scenario, readFile),
    ...warningsOf({ warnings: scenario.origin.warnings.filter(isOfAnotherFile) }),
  };
}
