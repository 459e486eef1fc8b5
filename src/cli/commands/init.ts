import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { InputError } from "../../common/input-error.ts";
import { printable } from "../../common/suggest.ts";
import { writeFailure } from "../../node/write-failure.ts";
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

/** `lethality init`. It never writes over a file. */
export async function initCommand(file: string): Promise<number> {
  if (!/\.ya?ml$/i.test(file)) throw new InputError("The starter is YAML, so its name must end in .yaml.", { file });
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, STARTER, { flag: "wx" });
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (code !== "EEXIST" || syscall !== "open") throw writeFailure(dirname(file), error);
    throw new InputError("This file exists already, and was left as it is. Name another: lethality init other.yaml", {
      file,
    });
  }
  process.stderr.write(`Wrote ${printable(file)}. Next: lethality run ${printable(file)}\n`);
  return EXIT.done;
}
