import { type Command, InvalidArgumentError, Option } from "commander";
import type { Method } from "../analysis/options.ts";

/** How a scenario is read. */
export interface ScenarioFlags {
  readonly set?: readonly string[];
  readonly plugin?: readonly string[];
  readonly trials?: number;
  readonly seed?: number;
  readonly given?: string;
  readonly workers?: number;
  readonly solverLimit?: number;
  readonly json?: boolean;
}

/** `run`'s options, which every analysis takes. */
export interface RunFlags extends ScenarioFlags {
  readonly precision?: number;
  readonly method?: Method;
  readonly out?: string;
  /** False after `--no-report`. */
  readonly report?: boolean;
  readonly png?: boolean;
}

export function wholeNumber(text: string): number {
  const value = /^(\d+|\d{1,3}([,_]\d{3})+|\d+(\.\d+)?e\d+)$/i.test(text.trim())
    ? Number(text.replace(/[,_]/g, ""))
    : Number.NaN;
  if (!Number.isSafeInteger(value)) throw new InvalidArgumentError("It must be a whole number, 0 or more.");
  return value;
}

/** `0.01` or `1%`. */
export function decimal(text: string): number {
  const [, digits, percent] = /^±?([\d.][^%]*)(%?)$/.exec(text.trim()) ?? [];
  const value = percent ? Number((Number(digits) / 100).toPrecision(15)) : Number(digits);
  if (!Number.isFinite(value)) throw new InvalidArgumentError("It must be a number such as 0.01, or 1%.");
  return value;
}

/** For a flag that someone may well give twice, expecting both to count. */
export function onlyOnce(text: string, earlier?: string): string {
  if (earlier !== undefined)
    throw new InvalidArgumentError("There can be only one. Run the command again for another.");
  return text;
}

/** For a flag that may be given again and again. */
export function collect(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}

export function withPluginFlag(command: Command): Command {
  return command.option("--plugin <file>", "load a ruleset from this .ts or .js file (repeatable)", collect);
}

export function withScenarioFlags(command: Command): Command {
  return withPluginFlag(command)
    .option("--set <path=value>", "change one value of the scenario; it pins a swept path (repeatable)", collect)
    .option("--trials <n>", "trials for each cell (default: the scenario's, or 100000)", wholeNumber)
    .option("--seed <n>", "the seed (default: the scenario's, or 1)", wholeNumber)
    .option("--given <formula>", "count only the trials in which this holds, such as win.party", onlyOnce)
    .option("--workers <n>", "threads to use (default: up to 8, as the job needs them)", wholeNumber)
    .option("--solver-limit <times>", "let the exact solver do so many times its usual work (default: 1)", wholeNumber)
    .option("--json", "print the results as JSON");
}

export function withReportFlags(command: Command, usualFolder = "reports/<file's stem>"): Command {
  return command
    .option("--out <dir>", `the report's folder (default: ${usualFolder})`)
    .option("--no-report", "write no files")
    .option("--png", "write each chart as a PNG too");
}

export function withRunFlags(command: Command, usualFolder?: string): Command {
  const method = new Option("--method <method>", "how to find the odds (default: sample)").choices([
    "sample",
    "exact",
    "auto",
  ]);
  return withReportFlags(
    withScenarioFlags(command)
      .option(
        "--precision <p>",
        "sample until every chance is within ±p (0.01 or 1%); --trials is then the cap",
        decimal,
      )
      .addOption(method),
    usualFolder,
  );
}

/** Says what `--trials` means to this command. */
export function withTrialsMeaning(command: Command, meaning: string): Command {
  for (const option of command.options) if (option.long === "--trials") option.description = meaning;
  return command;
}
