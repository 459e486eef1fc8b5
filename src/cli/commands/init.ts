import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError } from "../../common/input-error.ts";
import { listOf, printable, quote } from "../../common/text.ts";
import { bundledGames, GAME_FILE, gamePath } from "../../node/game-files.ts";
import { experimentPath } from "../../node/scenario-files.ts";
import { writeFailure } from "../../node/write-failure.ts";
import { findWord } from "../../scenario/parse/names.ts";
import { EXIT } from "../exit.ts";

const STARTER = `# A Lethality scenario. Run it, change it, and run it again.
# \`lethality list\` shows every preset, technique, stage, metric and setting.
version: 1
name: Two friends meet bandits
trials: 20000 # for each cell of the sweep; more trials give narrower intervals

characters:
  # A preset, with whatever you want to change.
  Aiko: { preset: vagabond, side: party, techniques: [side-thrust, arm-bar] }
  # Or figures of your own. Dice, and any attribute left out, are rolled anew in each trial.
  Goro: { side: party, hea: 100+1d20, def: 3, sta: 3, str: 5, weapon: katana }
  Bandit: { preset: street-thug, side: bandits, count: 4 }

# Characters can also come from a spreadsheet, one a row, with a "name" column.
# roster: party.csv

environment:
  storm: none # light, medium, heavy or tornadic
  precipitation: rain # none, snow, sleet or hail

# Stages are played in order. Wounds, lost STA and spent Ki carry over.
stages:
  # - swim: { who: party, yards: 10, environment: { water: deep } }
  - fight: { ambush: bandits }

# Where the book can be read in two ways, you choose. House rules go here too.
rules:
  attackTie: defender # or attacker, or reroll

# Every combination of these values is a cell.
sweep:
  characters.bandit.count: 2..7

# \`lethality check\` fails when this stops being true.
expect:
  - { metric: win.party, atLeast: 0.9, where: { characters.bandit.count: 2 } }
`;

function taken(file: string): InputError {
  return new InputError("This file exists already, and was left as it is. Name another: lethality init other.yaml", {
    file,
  });
}

function writeNew(file: string, text: string): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text, { flag: "wx" });
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    throw code === "EEXIST" && syscall === "open" ? taken(file) : writeFailure(dirname(file), error);
  }
}

/** A bundled game, and beside it its experiment. `file` names whichever of the two its ending suits. */
function gameFiles(typed: string, file: string): [string, string][] {
  const name = findWord(typed, bundledGames());
  if (name === undefined)
    throw new InputError(`There is no bundled game ${quote(typed)}. Use ${listOf(bundledGames())}.`, {
      file: "--game",
    });
  const beside = (other: string): string => join(dirname(file), other);
  const [scenario, game] = GAME_FILE.test(file) ? [beside("scenario.yaml"), file] : [file, beside(`${name}.game.yaml`)];
  if (existsSync(game))
    throw new InputError("This file exists already, and was left as it is. Name another: other.game.yaml", {
      file: game,
    });
  if (existsSync(scenario)) throw taken(scenario);
  const named = `ruleset: ${/^[\w.-]+$/.test(basename(game)) ? basename(game) : JSON.stringify(basename(game))}`;
  return [
    [game, readFileSync(gamePath(name), "utf8")],
    [scenario, readFileSync(experimentPath(name), "utf8").replace(/^ruleset: .*$/m, () => named)],
  ];
}

/** `lethality init`. It never writes over a file. */
export async function initCommand(file: string, { game }: { readonly game?: string } = {}): Promise<number> {
  if (!/\.ya?ml$/i.test(file)) throw new InputError("The starter is YAML, so its name must end in .yaml.", { file });
  const files = game === undefined ? [[file, STARTER]] : gameFiles(game, file);
  for (const [path, text] of files) writeNew(path, text);
  const written = files.map(([path]) => printable(path));
  process.stderr.write(`Wrote ${written.join(" and ")}. Next: lethality run ${written.at(-1)}\n`);
  return EXIT.done;
}
