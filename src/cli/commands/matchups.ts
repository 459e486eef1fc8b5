import { fieldDocument, matchups, presetsDocument } from "../../analysis/matchups/matchups.ts";
import { InputError } from "../../common/input-error.ts";
import { readInput } from "../../node/scenario-files.ts";
import { stemOf } from "../../scenario/parse/layers.ts";
import { scenarioFrom } from "../../scenario/parse-scenario.ts";
import { parseRoster, unpackRoster, withUnreadColumns } from "../../scenario/roster/roster.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { type Context, inContext } from "../context.ts";
import { conclude } from "../deliver.ts";
import type { RunFlags } from "../flags.ts";
import { rangesIn } from "../ranges.ts";
import { rulesetNamed } from "../ruleset-named.ts";

interface MatchupsFlags extends RunFlags {
  readonly ruleset?: string;
  readonly vary?: readonly string[];
  readonly subjectTo?: readonly string[];
}

const ROSTER_FILE = /\.(csv|tsv|xlsx?|ods)$/i;

async function fieldOf(file: string | undefined, flags: MatchupsFlags, context: Context): Promise<Scenario> {
  const { rulesets, changes } = context;
  if (file !== undefined && !ROSTER_FILE.test(file)) {
    if (flags.ruleset === undefined) return context.load(file);
    throw new InputError("A scenario names its own ruleset. Leave this out.", { file: "--ruleset" });
  }
  // Its warnings come with the scenario, which holds the game in place.
  const ruleset =
    flags.ruleset === undefined ? rulesets[0] : rulesetNamed(flags.ruleset, rulesets, () => {}, { file: "--ruleset" });
  const roster =
    file === undefined
      ? undefined
      : { ...parseRoster(await unpackRoster(readInput(file), file), { file, ruleset }), name: stemOf(file) };
  const document = roster ? fieldDocument(ruleset, roster.name, roster.characters) : presetsDocument(ruleset);
  const scenario = scenarioFrom(document, { file: file ?? "presets", rulesets, changes });
  const read = roster ? withUnreadColumns(scenario, roster) : scenario;
  for (const warning of read.warnings) context.tell(`Warning: ${warning}`);
  return read;
}

/** `lethality matchups` */
export function matchupsCommand(file: string | undefined, flags: MatchupsFlags): Promise<number> {
  return inContext(flags, async (context) => {
    const scenario = await fieldOf(file, flags, context);
    const vary = flags.vary && rangesIn(flags.vary, "--vary");
    const results = await matchups(scenario, { ...context.options, vary, subjectTo: flags.subjectTo });
    return conclude(results, scenario.file, flags, context);
  });
}
