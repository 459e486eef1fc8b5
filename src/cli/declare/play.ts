import { type Command, InvalidArgumentError } from "commander";
import { exitWith } from "../exit.ts";
import { wholeNumber, withPluginFlag, withRunFlags, withScenarioFlags, withTrialsMeaning } from "../flags.ts";

const BESTIARY = "a JSON file of fifth-edition monsters, which become presets";

function another(file: string, earlier: string[] = []): string[] {
  return [...earlier, file];
}

function shard(text: string): { index: number; of: number } {
  const [, index, of] = /^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(text) ?? [];
  if (index === undefined) throw new InvalidArgumentError("Write which shard of how many, such as 2/8.");
  return { index: Number(index), of: Number(of) };
}

function faces(text: string): number[] {
  if (!/^\s*\d+([\s,]+\d+)*[\s,]*$/.test(text))
    throw new InvalidArgumentError("Write the faces as whole numbers, such as 5,4,9,12.");
  return text.match(/\d+/g)?.map(Number) ?? [];
}

/** The commands that play a scenario, or help to write one. Each loads its code only when it is chosen. */
export function declarePlay(program: Command): void {
  withRunFlags(program.command("run").description("play scenarios, print the answers and write reports"))
    .argument("<file...>", "scenario files, folders of them, or bundled experiments by name")
    .option("--trials-csv", "also write trials.csv, with one row for each trial")
    .option("--readings", "also rank the readings and assumptions by how far each moves the verdict")
    .option("--shard <i/n>", "play only this share of the trials, for merge to join", shard)
    .action(exitWith(async (files, flags) => (await import("../commands/run.ts")).runCommand(files, flags)));

  const fight = program.command("fight").description("answer a fight between presets, with no file");
  withTrialsMeaning(withRunFlags(fight, "write none"), "trials to play (default: 10000)")
    .argument("<sides...>", "such as: kanuki vs 3 street-thug + soldier")
    .option("--ruleset <game>", "the game, by its id or its game file")
    .option("--bestiary <file>", BESTIARY, another)
    .option("--storm <kind>", "none, light, medium, heavy or tornadic")
    .option("--precipitation <kind>", "none, rain, snow, sleet or hail")
    .option("--water <kinds>", "calm, deep, fast or cold, with commas between", (text, earlier: string[] = []) => [
      ...earlier,
      ...text.split(","),
    ])
    .option("--dark", "fight in the dark")
    .option("--ambush <side>", "the side that sneaks up, by its first preset")
    .option("--distance <yards>", "the gap at the start", wholeNumber)
    .option("--finish-off <side>", "the side that kills those whom it fells")
    .action(exitWith(async (sides, flags) => (await import("../commands/fight.ts")).fightCommand(sides, flags)));

  withScenarioFlags(program.command("replay").description("tell one trial roll by roll"))
    .argument("<file>", "a scenario file, or a bundled experiment by name")
    .option("--trial <n>", "the trial, as run counts them from 1 (default: 1)", wholeNumber)
    .option("--where <formula>", "the first trial in which this holds, such as down.kanuki or 'rounds > 12'")
    .option("--dice <faces>", "play these faces first, such as 5,4,9,12", faces)
    .action(exitWith(async (file, flags) => (await import("../commands/replay.ts")).replayCommand(file, flags)));

  program
    .command("dice")
    .description("give the exact odds of dice expressions")
    .argument("<expression...>", 'such as 3d6+2, 4d6dl1 or "1d6 > 1d4"')
    .allowUnknownOption() // -1d4
    .option("--json", "print the results as JSON, one line an expression")
    .option("--out <dir>", "write CSV, a chart and a page to this folder")
    .option("--png", "write the chart as a PNG too")
    .action(
      exitWith(async (expressions, flags) => (await import("../commands/dice.ts")).diceCommand(expressions, flags)),
    );

  program
    .command("init")
    .description("write a commented starter scenario")
    .argument("[file]", "where to write it", "scenario.yaml")
    .option("--game <name>", "copy a game file to start from too, such as d20-fantasy. `list games` names them")
    .action(exitWith(async (file, flags) => (await import("../commands/init.ts")).initCommand(file, flags)));

  withPluginFlag(
    program.command("list").description("show presets, techniques, stages, metrics, settings and experiments"),
  )
    .argument("[topic]", "only this list, such as presets; or one preset, to print its sheet as YAML")
    .option("--ruleset <game>", "the game, by its id or its game file (default: ninja-vs-samurai)")
    .option("--bestiary <file>", BESTIARY, another)
    .option("--json", "print the lists as JSON")
    .action(exitWith(async (topic, flags) => (await import("../commands/list.ts")).listCommand(topic, flags)));
}
