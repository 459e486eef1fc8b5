#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { describeThrown, isInputError } from "../common/input-error.ts";
import { VERSION } from "../common/version.ts";
import { declareAnalyses } from "./declare/analyses.ts";
import { declareCi } from "./declare/ci.ts";
import { declarePlay } from "./declare/play.ts";
import { declareWorkbench } from "./declare/workbench.ts";
import { EXIT } from "./exit.ts";
import { guardOutput } from "./output.ts";

/** Says what went wrong, and gives the exit code. Only a bug of our own shows a whole stack. */
function explain(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  if (isInputError(error)) {
    process.stderr.write(`${error.message}\n`);
    return EXIT.badInput;
  }
  const stack = (error instanceof Error && error.stack) || describeThrown(error);
  if (process.argv.some((word) => word.startsWith("--plugin"))) {
    const frame = stack
      .split("\n")
      .find((line) => /^\s+at /.test(line) && !/[\\/]dist[\\/]|node:|<anonymous>/.test(line));
    process.stderr.write(`The plugin's rules failed: ${stack.split("\n")[0]}${frame ? `, ${frame.trim()}` : ""}\n`);
    return EXIT.badInput;
  }
  process.stderr.write(`This is a bug in Lethality ${VERSION}, not a fault of yours.\n${stack}\n`);
  return EXIT.bug;
}

guardOutput();
// Node would exit 1, which says that a check failed. A plugin's timer or stray promise can come to this.
process.on("uncaughtException", (error) => process.exit(explain(error)));
process.on("unhandledRejection", (reason) => process.exit(explain(reason)));

const program = new Command("lethality")
  .description("How deadly is it, how sure is that, and what should change? Odds and balance for tabletop games.")
  .version(VERSION)
  .addHelpText("after", "\nTry: lethality fight kanuki vs 3 street-thug --storm heavy")
  .exitOverride();
for (const declare of [declarePlay, declareAnalyses, declareCi, declareWorkbench]) declare(program);

// Node would exit 0 without a word, as when a plugin awaits what never comes.
const giveUp = (): void => {
  process.exitCode = explain(new Error("it is waiting for something that will never happen"));
};
process.once("beforeExit", giveUp);
program
  .parseAsync()
  .catch((error) => {
    process.exitCode = explain(error);
  })
  .finally(() => process.off("beforeExit", giveUp));
