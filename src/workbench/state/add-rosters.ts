import { InputError, isInputError } from "../../common/input-error.ts";
import type { Plain, PlainRecord } from "../../common/plain.ts";
import { capitalised } from "../../common/text.ts";
import { type FieldType, labelOf } from "../../engine/api/field.ts";
import type { CharacterSetup, Setup } from "../../engine/api/setup.ts";
import { counted } from "../../report/format.ts";
import { listed } from "../../report/words.ts";
import { stemOf } from "../../scenario/parse/layers.ts";
import { toId } from "../../scenario/parse/names.ts";
import { openScenario } from "../../scenario/parse-scenario.ts";
import { parseRoster } from "../../scenario/roster/roster.ts";
import { unpackRoster } from "../../scenario/roster/source.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { schemaOfRuleset } from "../../scenario/schema/schema.ts";
import { NONE } from "../../scenario/validate/read-value.ts";
import { attemptAsync, FILE } from "../text/check.ts";
import { addCharacters, replaceSheet, spellingOf } from "../text/edits/cast.ts";
import { answersTo, namesIn, unusedName } from "../text/edits/names.ts";
import { addEntry } from "../text/edits/sections.ts";
import { together } from "../text/edits/values.ts";
import { inFormWords } from "../text/form-words.ts";
import type { Campaign } from "./campaign.ts";
import type { Sources } from "./files.ts";

/** The id of the side that a roster's rows join, or a side of their own. Left out, it is `party`, as in a file. */
export type Destination = { readonly side: string } | "new side";

type EntryName = readonly [catalog: string, id: string];

const PARTY = "party";

/** The entries that a value names, as its declaration has them. */
function entriesIn(type: FieldType, value: Plain | undefined): EntryName[] {
  if (value === undefined || value === null || value === NONE) return [];
  const parts = Object.entries(typeof value === "object" ? value : {});
  if (type.type === "entry") return [[type.catalog, String(value)]];
  if (type.type === "list") return (Array.isArray(value) ? value : [value]).flatMap((item) => entriesIn(type.of, item));
  if (type.type === "map")
    return parts.flatMap(([key, part]) => [...entriesIn(type.keys, key), ...entriesIn(type.of, part)]);
  if (type.type !== "record") return [];
  if (typeof value !== "object" && type.shorthand) return entriesIn(type.fields[type.shorthand], value);
  return parts.flatMap(([key, part]) => entriesIn(type.fields[key], part));
}

function unknownEntries(rows: readonly PlainRecord[], { ruleset, cells }: Scenario): EntryName[] {
  const named = rows.flatMap((row) => entriesIn(schemaOfRuleset(ruleset).character, row));
  const unknown = named.filter(([catalog, id]) => !Object.hasOwn(cells[0].setup.catalogs[catalog], id));
  return [...new Map(unknown.map((entry) => [entry.join(), entry])).values()];
}

/** Reads the rosters as a scenario file's, which finds what only the ruleset can see, and knows the row that it is in. */
async function refuseBadRows(sources: Sources, present: Scenario, unknown: readonly EntryName[]): Promise<void> {
  const isCast = (key: string): boolean => ["characters", "stages", "set"].includes(key);
  const document = Object.fromEntries(Object.entries(present.document).filter(([key]) => !isCast(key)));
  for (const [catalog, id] of unknown) document[catalog] = { ...(document[catalog] as PlainRecord), [id]: {} };
  const readFile = (path: string): Uint8Array => sources.get(path) ?? new Uint8Array();
  const fault = await attemptAsync(
    openScenario({ ...document, roster: [...sources.keys()] }, { file: FILE, rulesets: [present.ruleset], readFile }),
  );
  if (isInputError(fault) && fault.place?.line && sources.has(fault.place.file))
    throw new InputError(inFormWords(fault.problem, present), fault.place);
}

function sideFor(destination: Destination | undefined, setup: Setup, file: string, names: readonly string[]): string {
  const taken = [...namesIn(setup), ...names];
  if (destination === "new side") return unusedName(capitalised(stemOf(file)) || "Side", taken);
  const side = setup.sides.find(({ id }) => id === (destination?.side ?? PARTY));
  return side ? spellingOf(side) : unusedName(PARTY, taken);
}

/** Adds the rows of rosters. It asks first if any is already there, or names a weapon or the like that is not. */
export async function addRosters(campaign: Campaign, sources: Sources, destination?: Destination): Promise<void> {
  const { store } = campaign;
  const tables = await Promise.all(
    [...sources].map(async ([file, source]) => ({ file, table: await unpackRoster(source, file) })),
  );
  if (store.checked === undefined || store.error) throw new InputError("Put the YAML right first.");
  const { present } = store.checked;
  const { setup } = present.cells[0];
  const rosters = tables.map(({ file, table }) => parseRoster(table, { file, ruleset: present.ruleset }));
  const rows = rosters.flatMap(({ characters }) => characters);
  const unknown = unknownEntries(rows, present);
  await refuseBadRows(sources, present, unknown);
  const side = sideFor(
    destination,
    setup,
    [...sources.keys()][0],
    rows.map(({ name }) => String(name)),
  );
  const twinOf = ({ name }: PlainRecord): CharacterSetup | undefined =>
    setup.characters.find((character) => answersTo(character, String(name)));

  const add = (replaces: boolean): void => {
    const taken = namesIn(setup);
    const replaced = rows.filter((row) => replaces && twinOf(row));
    const added = rows
      .filter((row) => !replaced.includes(row))
      .map((row) => {
        const name = unusedName(String(row.name), taken);
        taken.push(name);
        return { side, ...row, name };
      });
    const edit = together(
      ...unknown.map(([catalog, id]) => addEntry(catalog, id)),
      ...replaced.map(({ name, ...sheet }) => replaceSheet(twinOf({ name })?.id ?? "", sheet)),
      addCharacters(added, destination === undefined && !setup.sides.some(({ id }) => id === toId(side))),
    );
    const sides = listed([...new Set(added.map((row) => `“${row.side}”`))]);
    const done = [
      added.length > 0 && `Put ${counted(added.length, "character")} on ${sides}.`,
      replaced.length > 0 && `Replaced the figures of ${counted(replaced.length, "character")}.`,
    ];
    const warnings = rosters.flatMap((roster) => roster.warnings);
    store.act(edit, done.filter(Boolean).join(" "), () => {
      if (warnings.length > 0) campaign.setWarnings([...(campaign.current.warnings ?? []), ...warnings]);
    });
  };

  const twins = rows.flatMap((row) => twinOf(row) ?? []);
  const details = [
    ...twins.map(
      ({ name, side }) => `${name} is already on the side ${setup.sides.find(({ id }) => id === side)?.name}.`,
    ),
    ...unknown.map(
      ([catalog, id]) =>
        `${labelOf(id)} is not among the ${catalog}. It will be added, with figures for you to fill in.`,
    ),
  ];
  const answers = [
    { label: twins.length > 0 ? "Keep both" : "Go ahead", choose: () => add(false) },
    ...(twins.length > 0 ? [{ label: "Replace their figures", choose: () => add(true) }] : []),
  ];
  if (details.length === 0) add(false);
  else store.ask({ title: `Add ${listed([...sources.keys()])}?`, details, answers });
}
