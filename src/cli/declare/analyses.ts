import type { Command } from "commander";
import { exitWith } from "../exit.ts";
import { collect, decimal, onlyOnce, withRunFlags, withTrialsMeaning } from "../flags.ts";

const FILE = "a scenario file, or a bundled experiment by name";
const SUBJECT_TO = "keep only the candidates that satisfy this formula over the varied paths";

/** `trials` says what `--trials` means to it. */
function analysis(program: Command, name: string, description: string, trials: string): Command {
  const command = withRunFlags(program.command(name).description(description), `reports/<file's stem>-${name}`);
  return withTrialsMeaning(command, trials);
}

/** The commands that answer a designer's questions. Each loads its code only when it is chosen. */
export function declareAnalyses(program: Command): void {
  analysis(
    program,
    "compare",
    "show what a change does, on the same dice",
    "trials for each cell, each played twice (default: the scenario's, or 100000)",
  )
    .argument("<path>", "a scenario, a folder of them, a results file, or a bundled experiment by name")
    .argument("[other]", "the changed version (default: --with, --since, or each variant against the first)")
    .option("--since <ref>", "set the files against the same ones at this git commit, branch or tag", onlyOnce)
    .option(
      "--fail-over <move>",
      "exit 1 if a headline figure moves by more: 5% is 5 points, or 5% of an average",
      decimal,
    )
    .option("--with <path=value>", "change this in the copy; several make one combined change", collect)
    .action(
      exitWith(async (file, other, flags) =>
        (await import("../commands/compare.ts")).compareCommand(file, other, flags),
      ),
    );

  analysis(
    program,
    "history",
    "chart the headline figures over the git commits",
    "trials for each version (default: the scenario's, or 10000)",
  )
    .argument("<path>", "a folder of scenarios, or one of them")
    .requiredOption("--since <ref>", "the git commit, branch or tag to start from", onlyOnce)
    .action(exitWith(async (path, flags) => (await import("../commands/compare.ts")).historyCommand(path, flags)));

  analysis(
    program,
    "sensitivity",
    "rank what each attribute and technique, or each reading, is worth",
    "trials for each change (default: the scenario's, or 10000)",
  )
    .argument("<path>", `${FILE}; with --readings, a folder too`)
    .option("--metric <metric>", "what to measure, such as win.heroes", onlyOnce)
    .option("--who <name>", "vary only this character or side (repeatable)", collect)
    .option("--readings", "vary the rules instead; with no --metric, watch every headline figure")
    .action(
      exitWith(async (file, flags) => (await import("../commands/sensitivity.ts")).sensitivityCommand(file, flags)),
    );

  analysis(
    program,
    "tune",
    "find the values that best meet your goals",
    "the most trials for one candidate (default: the scenario's, or 100000)",
  )
    .argument("<file>", FILE)
    .option(
      "--vary <path=range>",
      "a range or list, such as characters.thug.count=1..30 (repeatable; default: find what to change)",
      collect,
    )
    .requiredOption(
      "--target <metric=value>",
      "such as win.heroes=0.5, rounds=max, or a bound in quotes: 'anyDead.party<=0.1' (repeatable)",
      collect,
    )
    .option("--subject-to <formula>", SUBJECT_TO, collect)
    .option("--each <path[=range]>", "tune once for each value, to make a table (repeatable)", collect)
    .action(exitWith(async (file, flags) => (await import("../commands/tune.ts")).tuneCommand(file, flags)));

  analysis(
    program,
    "tactics",
    "find a good plan for a side, or for each in answer to the other",
    "trials for the final figures; the search plays a few times as many (default: the scenario's, or 100000)",
  )
    .argument("<file>", FILE)
    .option("--side <side>", "whose tactics to search (default: the sides answer each other in turn)", onlyOnce)
    .option("--target <metric=value>", "what it wants, as in tune (default: to win; repeatable)", collect)
    .action(exitWith(async (file, flags) => (await import("../commands/tactics.ts")).tacticsCommand(file, flags)));

  analysis(
    program,
    "matchups",
    "set every character against every other",
    "trials for each pair (default: the scenario's, or 10000)",
  )
    .argument("[file]", "a scenario or a roster in CSV or .xlsx (default: every preset)")
    .option("--ruleset <game>", "the game of a roster or of the presets, by id or file (default: ninja-vs-samurai)")
    .option(
      "--vary <path=range>",
      "find the best builds of one character, as in characters.a.def=0..12 (repeatable)",
      collect,
    )
    .option("--subject-to <formula>", SUBJECT_TO, collect)
    .action(exitWith(async (file, flags) => (await import("../commands/matchups.ts")).matchupsCommand(file, flags)));
}
