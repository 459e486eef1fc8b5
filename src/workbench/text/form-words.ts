import { own } from "../../common/plain.ts";
import { capitalised } from "../../common/text.ts";
import { labelOf } from "../../engine/api/field.ts";
import { SIDES } from "../../scenario/merge/merge.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { schemaOfRuleset } from "../../scenario/schema/schema.ts";
import { FILE } from "./check.ts";
import { followPath } from "./paths.ts";

export const WHO_LABEL = "Who takes part";

/** What messages say to someone with a file or a command line, and what to say at a form instead. */
const REWORDINGS: readonly (readonly [RegExp, string])[] = [
  [new RegExp(`^(${FILE}|change)[:\\d]*: `), ""],
  [/Dice notation, character \d+: /, ""],
  [/\n.*/s, ""],
  [/expected an operator .*/i, "It takes a number, or dice such as 1d6+2."],
  [/; give each a `side`, or name another stage/, ""],
  [/--trials/g, "trials"],
  [/only --method exact can/g, "only exact odds can"],
  [/(, or|, and|;) [^.;,]*--[a-z]+[^.]*/g, ""],
  [/(?<=\. )[^.]*(--[a-z]+|\bnull\b)[^.]*\.?/g, ""],
  [/\(in the cell /, "(in the sweep, where "],
  [/ is masked in /, " has no effect in "],
];

/** A ruleset's message names a stage's option by its key alone. */
function labelOfKey(key: string, { ruleset, cells }: Scenario): string {
  const options = cells[0].setup.stages.map(({ kind }) => own(ruleset.stages[kind].options, key));
  return key === "who" ? WHO_LABEL : labelOf(key, options.find(Boolean));
}

/** An error or a warning with labels in place of paths and keys. The box at the path `here` is called "this". */
export function inFormWords(message: string, scenario: Scenario, here?: string): string {
  const sections = [...Object.keys(schemaOfRuleset(scenario.ruleset).sections), SIDES].join("|");
  const said = REWORDINGS.reduce((text, [pattern, words]) => text.replace(pattern, words), message)
    .replace(
      new RegExp(`(?<![\\w"/.-])\`?((?:${sections})(?:\\.[^\\s.,:\`]+)+)\`?(: )?`, "g"),
      (all, typed: string, colon = "") => {
        const path = typed.replace(/\)+$/, "");
        const target = followPath(scenario, path);
        if (!all.startsWith("`") && here && target?.keys.join(".") === here) return colon ? "" : "this";
        const label = target?.label ?? labelOf(path.split(".").at(-1) ?? all);
        return label + typed.slice(path.length) + colon;
      },
    )
    .replace(/`([^`]+)`/g, (_, key: string) => `“${labelOfKey(key, scenario)}”`)
    .replace(/^(.+): \1 /i, "$1 ")
    .replace(/(?<=\. )[a-z]/g, capitalised)
    .trim();
  return capitalised(/[.?!]$/.test(said) ? said : `${said}.`);
}
