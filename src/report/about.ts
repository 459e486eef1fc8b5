// What any report says about how its figures were got: the trials that count, the settings and the scenario.
import { stringify } from "yaml";
import type { Given } from "../analysis/measure/measurement.ts";
import type { About, CellResult, ReliedOn } from "../analysis/results.ts";
import type { Plain } from "../common/plain.ts";
import { capitalised, counted } from "../common/text.ts";
import { formatExactChance, formatNumber } from "./format.ts";
import { type Block, paragraph, type Report, type Section, type Table } from "./report.ts";
import { listed, oneLine, valueText } from "./words.ts";

/** Figures over fewer trials than this are called rough. */
const FEW_TRIALS = 100;

/** One measurement. `trials` are all that were played. */
export type Filtered = Pick<CellResult, "method" | "trials"> & { readonly given?: Given | null };

function span(values: readonly number[], text: (value: number) => string): string {
  const [least, most] = [Math.min, Math.max].map((pick) => text(values.reduce((a, b) => pick(a, b))));
  return least === most ? least : `${least} to ${most}`;
}

/** "held in none of the 1,000 trials" or "cannot hold" */
export function neverHeld({ method, trials }: Filtered): string {
  return method === "exact" ? "cannot hold" : `held in none of the ${counted(trials, "trial")}`;
}

/** `noun` names one measurement, such as "cell". */
export function givenCautions(all: readonly Filtered[], noun = "cell"): string[] {
  const measured = all.flatMap(({ method, trials, given }) => (given ? { method, played: trials, ...given } : []));
  if (measured.length === 0) return [];
  const formulas = [...new Set(measured.map(({ formula }) => oneLine(formula)))];
  const [sampled, exact] = ["sample", "exact"].map((way) => measured.filter(({ method }) => method === way));
  const range = (items: typeof measured, key: "trials" | "played"): string =>
    span(
      items.map((each) => each[key]),
      formatNumber,
    );
  const shares = exact.map(({ share }) => share);
  const counts = [
    ...(sampled.length > 0 ? [`held in ${range(sampled, "trials")} of ${range(sampled, "played")} trials`] : []),
    ...(exact.length > 0 ? [`has a chance of ${span(shares, formatExactChance)}`] : []),
  ];
  const where = (count: number): string =>
    all.length === 1 ? "" : ` in ${formatNumber(count)} of ${counted(all.length, noun)}`;
  const subject = formulas.length > 1 ? `${listed(formulas.map((each) => `“${each}”`))} in turn` : formulas[0];
  const none = measured.filter(({ share }) => share === 0).length;
  const few = sampled.filter(({ trials }) => trials > 0 && trials < FEW_TRIALS).length;
  const scope = measured.length < all.length ? where(measured.length) : "";
  return [
    `Given ${subject}${scope}, which ${listed(counts)}. Every figure is over only the trials in which it holds.`,
    ...(none > 0 && all.length > 1 ? [`It never held${where(none)}, and there are no figures there.`] : []),
    ...(few > 0
      ? [`It held in under ${FEW_TRIALS} trials${where(few)}, so those figures are rough. Use more trials.`]
      : []),
  ];
}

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

function reliance({ reliedOn }: About): Block[] {
  const kept = reliedOn.filter((setting) => !isChanged(setting));
  const readings = kept.filter(({ basis }) => basis === "reading");
  const assumed = kept.filter(({ basis }) => basis === "assumed");
  const tables = [
    ...settingsTable("Changed by this scenario", reliedOn.filter(isChanged), false),
    ...settingsTable("Readings, where the rules allow more than one meaning", readings, true),
    ...settingsTable("Assumptions, where the rules are silent", assumed, true),
  ];
  const opening =
    "The figures rest on these settings, and a scenario can change any of them. A run with --readings ranks them.";
  return tables.length > 0 ? [paragraph(opening), ...tables] : [];
}

function tacticsInForceTable({ tacticsInForce = [], sides, characters, axes }: About): Block[] {
  if (tacticsInForce.length === 0) return [];
  const nameIn = (all: About["sides"], id: string): string => all.find((each) => each.id === id)?.name ?? id;
  const rows = tacticsInForce.map(({ side, characters: ids, key, words }) => [
    ids ? listed(ids.map((id) => nameIn(characters, id))) : nameIn(sides, side),
    capitalised(words),
    key ?? "play",
  ]);
  const title = `Tactics in force${axes.length > 0 ? " in the featured cell" : ""} (${rows.length})`;
  return [
    { type: "table", title, columns: [{ title: "Who" }, { title: "Tactic" }, { title: "Key" }], rows, folded: true },
  ];
}

/** Puts what was said as the scenario was read at the top of a report. */
export function withWarnings(report: Report, { warnings, notes }: Partial<About>): Report {
  // Results of the first release have only the notes, which later ones repeat among their warnings.
  return { ...report, warnings: warnings ?? notes };
}

/** The closing sections of any report. `method` says in whole sentences how its figures were got. */
export function aboutSections(about: About, method: readonly string[] = []): Section[] {
  const { ruleset, tool, seed, scenario } = about;
  const made = `Made by Lethality ${tool.version} with seed ${seed}; the same version, scenario and seed give the same figures.`;
  const text = stringify(scenario, { aliasDuplicateObjects: false, lineWidth: 100 });
  return [
    { title: "Readings and assumptions", closing: true, blocks: [...reliance(about), ...tacticsInForceTable(about)] },
    {
      title: "Scenario and method",
      closing: true,
      blocks: [
        paragraph([...method, made].join(" ")),
        {
          type: "code",
          title: `The scenario, as a file that needs no other${ruleset.plugin ? " but its plugin" : ""}`,
          language: "yaml",
          folded: true,
          text,
        },
        paragraph(ruleset.credit ?? `Rules: ${ruleset.title}`),
      ],
    },
  ];
}
