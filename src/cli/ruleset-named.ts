import { InputError, type Place } from "../common/input-error.ts";
import { suggest } from "../common/suggest.ts";
import { quote } from "../common/text.ts";
import type { AnyRuleset } from "../engine/api/ruleset.ts";
import { bundledGames, gamePath } from "../node/game-files.ts";
import { readInput } from "../node/scenario-files.ts";
import { BESTIARY_BYTES } from "../scenario/bestiary/bestiary.ts";
import { BESTIARY_GAME, type Sheets, sheetsInFile, withPresets } from "../scenario/bestiary/presets.ts";
import { BUNDLED_GAMES, bundledGame } from "../scenario/bundled-games.ts";
import { isGamePath, parseGame } from "../scenario/game-file/read-game.ts";
import type { Warn } from "../scenario/parse/decode.ts";
import { findWord } from "../scenario/parse/names.ts";

/** The one that `--ruleset` means: one that is loaded, a game file, or a bundled game. */
export function rulesetNamed(typed: string, rulesets: readonly AnyRuleset[], warn: Warn, place?: Place): AnyRuleset {
  const ids = rulesets.map(({ id }) => id);
  const found = rulesets.find(({ id }) => id === findWord(typed, ids));
  if (found) return found;
  const builtIn = findWord(typed, BUNDLED_GAMES);
  if (builtIn) return bundledGame(builtIn);
  const bundled = findWord(typed, bundledGames());
  const file = isGamePath(typed) ? typed : bundled && gamePath(bundled);
  if (file) return parseGame(readInput(file), file, warn);
  const advice = `${suggest(typed, [...ids, ...bundledGames()])} Or give the path of a game file.`;
  throw new InputError(`There is no ruleset ${quote(typed)}. ${advice}`, place);
}

export interface GameFlags {
  readonly ruleset?: string;
  readonly bestiary?: readonly string[];
}

/** The game that `--ruleset` and `--bestiary` mean, if either is given, with the monsters among its presets. */
export function gameOfFlags(
  { ruleset: typed, bestiary: files = [] }: GameFlags,
  rulesets: readonly AnyRuleset[],
  warn: Warn,
): { ruleset: AnyRuleset; bestiary: Sheets } | undefined {
  if (typed === undefined && files.length === 0) return undefined;
  const game = rulesetNamed(typed ?? BESTIARY_GAME, rulesets, warn, { file: "--ruleset" });
  const bestiary = Object.assign({}, ...files.map((file) => sheetsInFile(readInput(file, BESTIARY_BYTES), file, game)));
  return { ruleset: withPresets(game, bestiary), bestiary };
}
