import { type ReplayOptions, replay } from "../../analysis/replay.ts";
import { grouped, printable } from "../../common/text.ts";
import type { Line } from "../../engine/replay/transcript.ts";
import { paramsText } from "../../report/words.ts";
import { inContext } from "../context.ts";
import { EXIT } from "../exit.ts";
import type { ScenarioFlags } from "../flags.ts";

type ReplayFlags = ScenarioFlags & Pick<ReplayOptions, "trial" | "where" | "dice">;

function lineText({ kind, text, detail }: Line): string {
  const shown = printable(text);
  if (kind === "stage") return `\n${shown}\n${"─".repeat(Math.min(shown.length, 80))}`;
  if (kind === "tick") return shown;
  if (kind === "note") return `  (${shown})`;
  return detail === undefined ? `  ${shown}` : `  ${shown}  [${printable(detail)}]`;
}

/** `lethality replay`. */
export function replayCommand(file: string, flags: ReplayFlags): Promise<number> {
  return inContext(flags, async ({ load, options, print, tell }) => {
    const scenario = await load(file);
    const { trial, where, dice } = flags;
    const told = await replay(scenario, { ...options, trial, where, dice });
    const { params, setup } = scenario.cells[scenario.featured];
    const given = where === undefined && trial !== undefined ? undefined : setup.given;
    const sought = printable([where, given].filter((formula) => formula !== undefined).join(", given "));
    const cell =
      scenario.axes.length > 0 ? `${paramsText(scenario.axes, params)}. Pick another cell with --set.\n` : "";
    if (!told) {
      const none = `No trial from ${grouped(trial ?? 1)} to ${grouped(scenario.trials)} has ${sought}. Search more with --trials.`;
      if (flags.json) tell(none);
      print(
        flags.json
          ? `${JSON.stringify({ trial: null, seed: scenario.seed, params, lines: [] })}\n`
          : `${cell}${none}\n`,
      );
      return EXIT.done;
    }
    const which = dice
      ? "the given dice"
      : `trial ${told.trial}, seed ${told.seed}${sought ? `, the first with ${sought}` : ""}`;
    print(
      flags.json
        ? `${JSON.stringify(told)}\n`
        : `${printable(scenario.name)}: ${which}\n${cell}${told.lines.map(lineText).join("\n")}\n`,
    );
    return EXIT.done;
  });
}
