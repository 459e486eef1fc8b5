import { stringify } from "yaml";
import type { About, ReliedOn } from "../analysis/results.ts";
import type { Plain } from "../common/plain.ts";
import { capitalised } from "../common/text.ts";
import { type Block, paragraph, type Report, type Section, type Table } from "./report.ts";
import { tacticsInForceTable } from "./tactics.ts";
import { valueText } from "./words.ts";

export const WARNING = "Warning: ";

const MOST_VALUES = 6;

const LONGEST_VALUE = 80;

function isChanged(setting: ReliedOn): boolean {
  const spelled = (value: Plain): string => stringify(value, { sortMapEntries: true, aliasDuplicateObjects: false });
  return setting.values.some((value) => spelled(value) !== spelled(setting.default));
}

/** A whole table of the rules would not fit in a cell. */
function briefly(value: Plain): string {
  const text = valueText(value);
  return text.length > LONGEST_VALUE && typeof value === "object" ? "a table" : text;
}

function valuesText({ values }: ReliedOn): string {
  const texts = values.map(briefly);
  return (texts.length > MOST_VALUES ? [texts[0], texts[1], "…", texts.at(-1)] : texts).join(", ");
}

function alternatives(setting: ReliedOn): string | undefined {
  if (isChanged(setting)) return `(default: ${briefly(setting.default)})`;
  const others = setting.choices?.filter((choice) => !setting.values.includes(choice)) ?? [];
  return others.length > 0 ? `(or ${others.join(", ")})` : undefined;
}

function settingsTable(title: string, settings: readonly ReliedOn[], folded: boolean): Table[] {
  if (settings.length === 0) return [];
  const rows = settings.map((setting) => {
    const [text, aside] = [valuesText(setting), alternatives(setting)];
    const page = setting.page?.replace(/^(?=\d)/, "p. ");
    const meaning = capitalised(setting.meaning);
    return [setting.key, aside ? { text, aside } : text, page ? { text: meaning, aside: `(${page})` } : meaning];
  });
  const columns = [{ title: "Setting" }, { title: "Value" }, { title: "Meaning" }];
  return [{ type: "table", title: `${title} (${rows.length})`, columns, rows, folded }];
}

function reliance({ reliedOn, notes: all, warnings = [] }: About): Block[] {
  const notes = all.filter((note) => !warnings.some((warning) => warning.endsWith(note)));
  const kept = reliedOn.filter((setting) => !isChanged(setting));
  const readings = kept.filter(({ basis }) => basis === "reading");
  const assumed = kept.filter(({ basis }) => basis === "assumed");
  const tables = [
    ...settingsTable("Changed by this scenario", reliedOn.filter(isChanged), false),
    ...settingsTable("Readings, where the rules allow more than one meaning", readings, false),
    ...settingsTable("Assumptions, where the rules are silent", assumed, assumed.length > 4),
  ];
  return [
    ...(notes.length > 0 ? [{ type: "list", items: notes } as const] : []),
    ...(tables.length > 0 ? [paragraph("The figures rest on these settings. A scenario can change any of them.")] : []),
    ...tables,
  ];
}

/** Puts what was said as the scenario was read at the top of a report. A terminal has shown it already. */
export function withWarnings(report: Report, { warnings = [] }: About): Report {
  return { ...report, cautions: [...(report.cautions ?? []), ...warnings.map((warning) => WARNING + warning)] };
}

/** The closing sections of any report. `method` says in whole sentences how its figures were got. */
export function aboutSections(about: About, method: readonly string[] = []): Section[] {
  const { ruleset, tool, seed, scenario } = about;
  const made = `Made by Lethality ${tool.version} with seed ${seed}; the same version, scenario and seed give the same figures.`;
  const text = stringify(scenario, { aliasDuplicateObjects: false, lineWidth: 100 });
  return [
    { title: "Readings and assumptions", blocks: [...reliance(about), ...tacticsInForceTable(about)] },
    {
      title: "Scenario and method",
      blocks: [
        paragraph([...method, made].join(" ")),
        {
          type: "code",
          title: `The scenario, as a file that needs no other${ruleset.plugin ? " but its plugin" : ""}`,
          language: "yaml",
          text,
        },
        paragraph(ruleset.credit ?? `Rules: ${ruleset.title}`),
      ],
    },
  ];
}
