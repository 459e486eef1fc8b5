import type { Command } from "commander";
import { exitWith } from "../exit.ts";
import { decimal, wholeNumber, withReportFlags, withRunFlags } from "../flags.ts";

const NAMED_FOLDER = "reports/<scenario's name>";

/** The commands for CI and for stored results. Each loads its code only when it is chosen. */
export function declareCi(program: Command): void {
  withRunFlags(
    program.command("check").description("test scenarios against their expectations and a baseline"),
    "reports/check",
  )
    .argument("<file...>", "scenario files, folders of them, or bundled experiments by name")
    .option(
      "--max-trials <n>",
      "where trials stop doubling (default: 16 times the trials, at least 1000000)",
      wholeNumber,
    )
    .option("--baseline <dir>", "fail if a figure has moved from the results stored here")
    .option("--update-baseline", "store these results under --baseline, in place of comparing")
    .option(
      "--tolerance <t>",
      "the least move that matters: absolute for chances, relative for means (default: 0.01)",
      decimal,
    )
    .action(exitWith(async (files, flags) => (await import("../commands/check.ts")).checkCommand(files, flags)));

  withReportFlags(program.command("merge").description("join the shards of a run"), NAMED_FOLDER)
    .argument("<results...>", "each shard's results.json, or folders that hold them")
    .option("--json", "print the results as JSON")
    .action(exitWith(async (paths, flags) => (await import("../commands/merge.ts")).mergeCommand(paths, flags)));

  withReportFlags(program.command("report").description("draw stored results again"), NAMED_FOLDER)
    .argument("<results>", "a results.json, or its folder")
    .option("--json", "print the results as JSON")
    .action(exitWith(async (path, flags) => (await import("../commands/report.ts")).reportCommand(path, flags)));
}
