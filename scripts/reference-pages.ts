import { isDeepStrictEqual } from "node:util";
import { capitalised } from "../src/common/text.ts";
import type { AnyRuleset } from "../src/engine/api/ruleset.ts";
import { type Listing, listingsOf } from "../src/report/reference.ts";
import { BUILT_IN_RULESETS } from "../src/rulesets/index.ts";

const GENERATED = "<!-- Generated from the rulesets' declarations by `npm run generate`. -->";

const SETTINGS_INTRO = `# Settings

Every die, number and reading of [the rules](rules.md) is a setting under \`rules\`:

\`\`\`yaml
rules: { attackTie: attacker, controlDie: 1d20 }
\`\`\`

On the command line that is \`--set rules.attackTie=attacker\`, and \`lethality list settings\` prints these tables. A report
lists each setting that you changed, and each reading and assumption that its stages can depend on.

| Basis | Meaning |
| --- | --- |
| book | The game states it, at the page given. |
| reading | The text allows more than one meaning. |
| assumed | The text that we had is silent, and this is our stand-in. |
| house | A common house rule, off by default. |`;

const REFERENCE_INTRO = `# Reference

Everything that a scenario can name in each game, as \`lethality list\` prints it. What goes under \`rules\` is in
[Settings](settings.md), and the file's own keys are in [Scenario files](scenarios.md).`;

function table({ columns, rows }: Listing): string {
  // Dice such as 1d20*2 would otherwise start italics.
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replace(/[|*]/g, "\\$&")).join(" | ")} |`;
  return [
    line(columns.map(capitalised)),
    line(columns.map(() => "---")),
    ...rows.map(([name, ...rest]) => line([`\`${name}\``, ...rest])),
  ].join("\n");
}

/** The settings in the order declared, under a heading for each topic. */
function settingsOf(ruleset: AnyRuleset): string[] {
  const listing = listingsOf(ruleset).find(({ topic }) => topic === "settings");
  if (listing === undefined) return [];
  const topicOf = ([key]: readonly string[]): string => ruleset.settings?.[key].topic ?? "characters";
  return [...new Set(listing.rows.map(topicOf))].flatMap((topic) => [
    `### ${capitalised(topic.replaceAll("-", " "))}`,
    table({ ...listing, rows: listing.rows.filter((row) => topicOf(row) === topic) }),
  ]);
}

/** The title of an earlier game that has the very same listing, as those that share Nanya's climates do. */
function printedUnder(ruleset: AnyRuleset, listing: Listing): string | undefined {
  const earlier = BUILT_IN_RULESETS.slice(0, BUILT_IN_RULESETS.indexOf(ruleset));
  return earlier.find((other) => listingsOf(other).some((theirs) => isDeepStrictEqual(theirs, listing)))?.title;
}

function namesOf(ruleset: AnyRuleset): string[] {
  return listingsOf(ruleset)
    .filter(({ topic }) => topic !== "settings")
    .flatMap((listing, i, all) => [
      all[i - 1]?.topic === listing.topic ? "" : `### ${capitalised(listing.topic)}`,
      listing.about ?? "",
      printedUnder(ruleset, listing) === undefined ? table(listing) : `As in ${printedUnder(ruleset, listing)}, above.`,
    ]);
}

function page(intro: string, partsOf: (ruleset: AnyRuleset) => string[]): string {
  const games = BUILT_IN_RULESETS.flatMap((ruleset) => [`## ${ruleset.title}`, ...partsOf(ruleset)]);
  return `${[GENERATED, intro, ...games].filter((part) => part !== "").join("\n\n")}\n`;
}

/** The text of each generated page, by its path in the project. */
export function referencePages(): Record<string, string> {
  return { "docs/settings.md": page(SETTINGS_INTRO, settingsOf), "docs/reference.md": page(REFERENCE_INTRO, namesOf) };
}
