import { Document, isCollection, isScalar, isSeq, visit } from "yaml";
import { InputError } from "../../common/input-error.ts";
import type { PlainRecord } from "../../common/plain.ts";
import { closest, suggest } from "../../common/suggest.ts";
import { capitalised, quote } from "../../common/text.ts";
import { bundledGames } from "../../node/game-files.ts";
import { loadRulesets } from "../../node/plugins.ts";
import { bundledExperiments, experimentPath, readScenario } from "../../node/scenario-files.ts";
import { type Listing, listingsOf } from "../../report/reference.ts";
import { oneLine, wrapped } from "../../report/words.ts";
import { BUILT_IN_RULESETS } from "../../rulesets/index.ts";
import { BUNDLED_GAMES } from "../../scenario/bundled-games.ts";
import { findWord } from "../../scenario/parse/names.ts";
import { EXIT } from "../exit.ts";
import { type GameFlags, gameOfFlags, rulesetNamed } from "../ruleset-named.ts";

const EXPERIMENTS = "experiments";
const GAMES = "games";

interface ListFlags extends GameFlags {
  readonly plugin?: readonly string[];
  readonly json?: boolean;
}

function indented(text: string, indent: number): string[] {
  const width = Math.max(60, Math.min(110, process.stdout.columns || 100)) - indent;
  return wrapped(oneLine(text), width, (part) => part.length).map((line) => " ".repeat(indent) + line);
}

/** A row's name, and beside it the rest: the last column first, then the others by their titles. */
function listingText({ about, columns, rows }: Listing): string {
  const indent = Math.min(28, Math.max(...rows.map(([name]) => name.length))) + 4;
  const lines = rows.flatMap(([name, ...rest]) => {
    const facts = rest.slice(0, -1).flatMap((fact, i) => (fact ? `${columns[i + 1]}: ${fact}` : []));
    const [first = "", ...more] = indented(
      `${rest.at(-1)}${facts.length > 0 ? `  (${facts.join("; ")})` : ""}`,
      indent,
    );
    return [`  ${oneLine(name)}  `.padEnd(indent) + first.trimStart(), ...more];
  });
  return [...(about ? [...indented(about, 2), ""] : []), ...lines].join("\n");
}

function experimentsListing(): Listing {
  const rows = bundledExperiments().map((name) => [name, readScenario(experimentPath(name), BUILT_IN_RULESETS).name]);
  return { topic: EXPERIMENTS, about: "Run one by name: lethality run NAME", columns: ["name", "title"], rows };
}

function gamesListing(): Listing {
  const rows = bundledGames().map((name) => [name, rulesetNamed(name, [], () => {}).title]);
  const about = "Game files. Copy one to start from: lethality init --game NAME";
  return { topic: GAMES, about, columns: ["name", "title"], rows };
}

/** A preset as a scenario's `characters` would hold it, with each ability and each list of words on one line. */
function sheetText(preset: string, sheet: PlainRecord): string {
  const document = new Document({ [preset]: sheet }, { aliasDuplicateObjects: false });
  visit(document, {
    Collection(_, node, path) {
      const depth = path.filter(isCollection).length;
      node.flow = depth > 2 || (isSeq(node) && node.items.every(isScalar));
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: true });
}

/** `lethality list`. */
export async function listCommand(typed: string | undefined, flags: ListFlags): Promise<number> {
  const rulesets = await loadRulesets(flags.plugin);
  const ruleset =
    gameOfFlags(flags, rulesets, (warning) => process.stderr.write(`Warning: ${warning}\n`))?.ruleset ??
    rulesets.findLast((each) => !BUILT_IN_RULESETS.includes(each)) ??
    rulesets[0];
  const own = listingsOf(ruleset);
  const topics = [...new Set(own.map(({ topic }) => topic)), GAMES, EXPERIMENTS];
  const wanted = typed === undefined ? undefined : findWord(typed, topics);
  if (typed !== undefined && wanted === undefined) {
    const { presets = {} } = ruleset;
    const preset = findWord(typed, Object.keys(presets));
    if (preset === undefined) {
      const near = closest(typed, Object.keys(presets));
      throw new InputError(`There is no list of ${quote(typed)}. ${suggest(typed, near ? [...topics, near] : topics)}`);
    }
    process.stdout.write(
      flags.json ? `${JSON.stringify({ [preset]: presets[preset] })}\n` : sheetText(preset, presets[preset]),
    );
    return EXIT.done;
  }
  const shown = wanted === undefined ? topics : [wanted];
  const listings = [
    ...own,
    ...(shown.includes(GAMES) ? [gamesListing()] : []),
    ...(shown.includes(EXPERIMENTS) ? [experimentsListing()] : []),
  ];
  const under = (topic: string): Listing[] => listings.filter((listing) => listing.topic === topic);

  if (flags.json) {
    const records = ({ columns, rows }: Listing): object[] =>
      rows.map((row) => Object.fromEntries(columns.map((key, i) => [key, row[i]])));
    const lists = Object.fromEntries(shown.map((topic) => [topic, records(under(topic)[0])]));
    process.stdout.write(`${JSON.stringify({ ruleset: ruleset.id, ...lists })}\n`);
    return EXIT.done;
  }
  const others = rulesets.filter((each) => each !== ruleset).map(({ id }) => id);
  const heading = `${oneLine(ruleset.title)}. One list at a time: lethality list TOPIC. Other games: --ruleset ${[...others, ...BUNDLED_GAMES, "FILE.game.yaml"].join(" or ")}.`;
  const sections = shown.map((topic) => `${capitalised(topic)}\n${under(topic).map(listingText).join("\n\n")}`);
  process.stdout.write(`${[...(wanted ? [] : [heading]), ...sections].join("\n\n")}\n`);
  return EXIT.done;
}
