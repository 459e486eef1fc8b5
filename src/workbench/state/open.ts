import { InputError, isInputError } from "../../common/input-error.ts";
import { closest } from "../../common/suggest.ts";
import { counted } from "../../common/text.ts";
import { looksLikeBestiary, readBestiary } from "../../scenario/bestiary/bestiary.ts";
import { parseGame } from "../../scenario/game-file/read-game.ts";
import { decode } from "../../scenario/parse/decode.ts";
import { type ReadFile, stemOf } from "../../scenario/parse/layers.ts";
import { openScenario } from "../../scenario/parse-scenario.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { pageRulesets } from "../plugins.ts";
import { attempt, attemptAsync, FILE } from "../text/check.ts";
import { unusedName } from "../text/edits/names.ts";
import { folded, withNamedGame } from "../text/fold.ts";
import { gameIn, isGameFile, withGame } from "../text/game.ts";
import { documentOf, keyText, pairsIn } from "../text/nodes.ts";
import { addRosters, type Destination } from "./add-rosters.ts";
import { blankEncounter } from "./blank.ts";
import type { Campaign } from "./campaign.ts";
import { baseName, JSON_FILE, SCENARIO_FILE, type Sources, sourcesOf } from "./files.ts";
import { pluginsInLink, textInLink } from "./link.ts";

/** Starts an encounter in a game file's game. If the one on screen is in that game already, it may take the new rules. */
function openGameFile(campaign: Campaign, file: string, text: string): void {
  const { store } = campaign;
  const game = attempt(() => parseGame(text, file, () => {}));
  const start = (): void => {
    const title = isInputError(game) ? stemOf(file).replace(/\.game$/i, "") : game.title;
    const taken = campaign.list().map(({ name }) => name);
    const done = isInputError(game)
      ? `Opened ${file}, which has a fault.`
      : `Opened ${file}. Its rules are under Game.`;
    campaign.open(blankEncounter(unusedName(title, taken), text), done);
  };
  if (isInputError(game) || game.id !== store.checked?.scenario.ruleset.id || !gameIn(store.text)) start();
  else
    store.ask({
      title: `Open ${file}?`,
      details: [`This encounter has its own copy of the rules of ${game.title}.`],
      answers: [
        { label: "Start a new encounter", choose: start },
        { label: "Replace its rules", choose: () => store.replace(withGame(store.text, text), `Took in ${file}.`) },
      ],
    });
}

const SIGNS_OF_A_SCENARIO = ["characters", "roster", "include", "stages", "ruleset", "trials", "sweep"];

interface Reading {
  readonly file: string;
  readonly source: Uint8Array | string;
  readonly scenario: Scenario | InputError;
  /** The other files that it read. */
  readonly read: readonly string[];
  /** The first that it names and that is not there. */
  readonly missing?: string;
  readonly readFile: ReadFile;
}

/** For each campaign, the files that came with a scenario which still waits for more. */
const waiting = new WeakMap<Campaign, { readonly id: string; readonly file: string; readonly sources: Sources }>();

async function readingOf(file: string, source: Uint8Array | string, sources: Sources): Promise<Reading> {
  const read: string[] = [];
  let missing: string | undefined;
  const readFile = (path: string): Uint8Array => {
    const other = sources.get(baseName(path));
    if (other === undefined) missing = baseName(path);
    read.push(baseName(path));
    if (other === undefined) throw new InputError(`It needs ${missing}. Open or drop that file next.`);
    return other;
  };
  const scenario = await attemptAsync(openScenario(source, { file, rulesets: pageRulesets(), readFile }));
  return { file, source, scenario, read, missing, readFile };
}

function waitFor(campaign: Campaign, { file, missing }: Reading, sources: Sources): void {
  waiting.set(campaign, { id: campaign.current.id, file, sources });
  campaign.store.tell({ text: `This scenario needs ${missing}. Open or drop that file next.`, tone: "lasting" });
}

/** Gives the scenario on screen the files that it names and lacks, if these are any of them. */
async function completes(campaign: Campaign, given: Sources): Promise<boolean> {
  const { store, current } = campaign;
  if (store.error === undefined) return false;
  const earlier = waiting.get(campaign);
  const { file = `${FILE}.yaml`, sources: had = [] } = earlier?.id === current.id ? earlier : {};
  const sources = new Map([...had, ...given]);
  const reading = await readingOf(file, store.text, sources);
  if (!reading.read.some((name) => given.has(name))) return false;
  if (reading.missing) waitFor(campaign, reading, sources);
  else if (isInputError(reading.scenario)) {
    // A game's fault can be put right here, unlike a roster's.
    const text = withNamedGame(store.text, file, reading.readFile);
    if (text === store.text) throw reading.scenario;
    store.replace(text, `Took in the game. ${reading.scenario.message}`);
  } else {
    const { text, warnings = [] } = folded(store.text, reading.scenario, reading.readFile);
    store.replace(text, `Took in ${[...given.keys()].join(", ")}.`, warnings);
  }
  return true;
}

/** Whether a file that cannot be read as a scenario was meant as one, unlike an empty file or a package.json. */
function looksLikeScenario(text: string): boolean {
  const keys = pairsIn(documentOf(text).contents).map(([pair]) => keyText(pair));
  return !keys.includes("cells") && keys.some((key) => closest(key, SIGNS_OF_A_SCENARIO) !== undefined);
}

/** Opens each scenario or game file that no other names. One with a mistake opens as text, to be put right. */
async function openScenarios(campaign: Campaign, sources: Sources): Promise<void> {
  const readings = await Promise.all(
    [...sources].filter(([file]) => SCENARIO_FILE.test(file)).map(([file, source]) => readingOf(file, source, sources)),
  );
  const outermost = readings.filter(({ file }) => !readings.some(({ read }) => read.includes(file)));
  const chosen = outermost.length > 0 ? outermost : readings.slice(0, 1);
  const faults: string[] = [];
  let opened = 0;
  for (const reading of chosen) {
    const { file, source, scenario, missing, readFile } = reading;
    const text = decode(source, file);
    if (!isInputError(scenario)) campaign.open(folded(source, scenario, readFile), `Opened ${file}.`);
    else if (isGameFile(file, text)) openGameFile(campaign, file, text);
    else if (looksLikeScenario(text)) {
      faults.push(scenario.message);
      const done = `Opened ${file}, which has a fault. ${scenario.message}`;
      campaign.open({ text: withNamedGame(text, file, readFile) }, done, { name: stemOf(file) });
    } else {
      const refusal = new InputError("This is not a scenario, a game file or a bestiary.", { file });
      if (chosen.length === 1) throw refusal;
      faults.push(refusal.message);
      continue;
    }
    opened++;
    if (missing) waitFor(campaign, reading, sources);
  }
  if (chosen.length > 1)
    campaign.store.tell({ text: `Opened ${counted(opened, "file")}, to be found under Encounters.`, details: faults });
}

async function refusingBadInput({ store }: Campaign, action: () => Promise<void>): Promise<void> {
  try {
    await action();
  } catch (error) {
    if (!isInputError(error)) throw error;
    store.tell({ text: `Not opened. ${error.message}`, tone: "refused" });
  }
}

/** Opens scenarios with the files that they name, or else adds the characters of rosters. */
export function openFiles(campaign: Campaign, files: readonly File[], destination?: Destination): Promise<void> {
  return refusingBadInput(campaign, async () => {
    const sources = await sourcesOf(files);
    if (sources.size === 0 || (await completes(campaign, sources))) return;
    const [[file, bytes]] = sources;
    if (
      sources.size === 1 &&
      JSON_FILE.test(file) &&
      looksLikeBestiary(new TextDecoder().decode(bytes.subarray(0, 500)))
    ) {
      campaign.bestiary = readBestiary(bytes, file);
      campaign.store.tell({
        text: `Opened ${counted(campaign.bestiary.length, "monster")}. Search for them under Sides.`,
      });
    } else if ([...sources.keys()].some((name) => SCENARIO_FILE.test(name))) await openScenarios(campaign, sources);
    else await addRosters(campaign, sources, destination);
  });
}

export function openLink(campaign: Campaign, link: string): Promise<void> {
  return refusingBadInput(campaign, async () =>
    campaign.open({ text: await textInLink(link), plugins: pluginsInLink(link) }, "Opened the link's scenario."),
  );
}
