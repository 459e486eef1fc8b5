import { type Command, Option } from "commander";
import { exitWith } from "../exit.ts";

export function declareWorkbench(program: Command): void {
  program
    .command("workbench")
    .description("write and open a page in which to build and answer scenarios, with no server or network")
    .argument("[file]", "the scenario to open on: a file, or a bundled experiment by name", "kanuki-vs-thug")
    .option("--out <file>", "where to write the page", "workbench.html")
    .option("--no-open", "do not open it in a browser")
    // Known only so that it can be refused with a reason.
    .addOption(new Option("--plugin <file>").hideHelp())
    .action(exitWith(async (file, flags) => (await import("../commands/workbench.ts")).workbenchCommand(file, flags)));
}
