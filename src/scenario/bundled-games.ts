/** The games that a scenario may name with no file. `npm run generate` copies their text here, so that a browser has it. */

import type { AnyRuleset } from "../engine/api/ruleset.ts";
import TEXTS from "./bundled-games.json" with { type: "json" };
import { readGame } from "./game-file/read-game.ts";
import { parseFile } from "./parse/parse-yaml.ts";

export const BUNDLED_GAMES: readonly string[] = Object.keys(TEXTS);
const read: Record<string, AnyRuleset> = {};

/** It is read when it is first asked for, so that no other game waits for it. */
export function bundledGame(name: string): AnyRuleset {
  read[name] ??= readGame(parseFile((TEXTS as Record<string, string>)[name], `${name}.game.yaml`), () => {}, true);
  return read[name];
}
