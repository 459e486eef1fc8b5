import { InputError, isInputError } from "../../common/input-error.ts";
import type { PlainRecord } from "../../common/plain.ts";
import { capitalised, counted } from "../../common/text.ts";
import type { CharacterSetup, Setup } from "../../engine/api/setup.ts";
import { listed } from "../../report/words.ts";
import { stemOf } from "../../scenario/parse/layers.ts";
import { toId } from "../../scenario/parse/names.ts";
import { openScenario } from "../../scenario/parse-scenario.ts";
import { parseRoster, unpackRoster } from "../../scenario/roster/roster.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { attemptAsync, FILE } from "../text/check.ts";
import { addCharacters, sideIn, writtenName } from "../text/edits/cast.ts";
import { answersTo, namesIn, unusedName } from "../text/edits/names.ts";
import { inOneStep, setValues } from "../text/edits/values.ts";
import { inFormWords } from "../text/form-words.ts";
import type { Campaign } from "./campaign.ts";
import type { Sources } from "./files.ts";

/** The id of the side that a roster's rows join, or a side of their own. Left out, it is `party`, as in a file. */
export type Destination = { readonly side: string } | "new side";

const PARTY = "party";

/** Reads the rosters as a scenario file's, which finds what only the ruleset can see, and knows the row that it is in. */
async function refuseBadRows(sources: Sources, present: Scenario): Promise<void> {
  const isCast = (key: string): boolean => ["characters", "stages", "set"].includes(key);
  const document = Object.fromEntries(Object.entries(present.document).filter(([key]) => !isCast(key)));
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
  return side ? writtenName(side) : unusedName(PARTY, taken);
}

/** Adds the rows of rosters. It asks first if any is already there. */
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
  await refuseBadRows(sources, present);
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
    const edit = inOneStep(
      ...replaced.map(({ name, side: _, ...sheet }) => setValues(["characters", twinOf({ name })?.id ?? ""], sheet)),
      addCharacters(added, destination === undefined && !setup.sides.some(({ id }) => id === toId(side))),
    );
    const sides = listed([...new Set(added.map((row) => `“${row.side}”`))]);
    const done = [
      added.length > 0 && `Put ${counted(added.length, "character")} on ${sides}.`,
      replaced.length > 0 && `Replaced the figures of ${counted(replaced.length, "character")}.`,
    ];
    store.act(edit, done.filter(Boolean).join(" "), {
      details: rosters.flatMap(({ unread }) =>
        unread.length > 0 ? `Not read: ${listed(unread.map(({ header }) => header))}.` : [],
      ),
    });
  };

  const details = rows
    .flatMap((row) => twinOf(row) ?? [])
    .map(({ name, side }) => `${name} is already on the side ${sideIn(setup, side).name}.`);
  const answers = [
    { label: "Keep both", choose: () => add(false) },
    { label: "Replace their figures", choose: () => add(true) },
  ];
  if (details.length === 0) add(false);
  else store.ask({ title: `Add ${listed([...sources.keys()])}?`, details, answers });
}
