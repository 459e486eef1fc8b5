import { isInputError } from "../../common/input-error.ts";
import type { PlainRecord } from "../../common/plain.ts";
import type { Fields } from "../../engine/api/field.ts";
import type { AnyRuleset } from "../../engine/api/ruleset.ts";
import { BESTIARY_GAME } from "../../scenario/bestiary/presets.ts";
import { bundledGame } from "../../scenario/bundled-games.ts";
import { parseGame } from "../../scenario/game-file/read-game.ts";
import type { ScenarioSource } from "../page.ts";
import { pageRulesets } from "../plugins.ts";
import { attempt, checkText, FILE } from "../text/check.ts";
import { withGame } from "../text/game.ts";
import { valueLine } from "../text/nodes.ts";

/** For an attribute or an option that has no default, until the user gives it a value. */
const PLACEHOLDER = 10;

/** A game file's characters can often do nothing without a preset. */
function sheetOf(ruleset: AnyRuleset | undefined, place: number): PlainRecord {
  if (ruleset === undefined || ruleset === pageRulesets()[0]) return {};
  const presets = Object.keys(ruleset.presets ?? {});
  if (presets.length > 0) return { preset: presets.at(place) as string };
  return placeholdersFor(ruleset.attributes);
}

function placeholdersFor(fields: Fields = {}): PlainRecord {
  const required = Object.entries(fields).filter(([, field]) => field.required);
  return Object.fromEntries(required.map(([key]) => [key, PLACEHOLDER]));
}

/** A first stage that cannot go unwritten, and a place for it, such as Nanya's time in a climate. */
function sceneLines({ stages, environment = {}, catalogs }: AnyRuleset): string[] {
  const [[kind, stage]] = Object.entries(stages);
  const options = placeholdersFor(stage.options);
  if (Object.keys(options).length === 0) return [];
  const place = Object.entries(environment).flatMap(([key, field]) =>
    field.type === "entry" && field.default === undefined
      ? Object.keys(catalogs?.[field.catalog].entries ?? {})
          .slice(0, 1)
          .map((entry) => [key, entry])
      : [],
  );
  const surroundings = place.length > 0 ? [`environment: ${valueLine(Object.fromEntries(place))}`, ""] : [];
  return [...surroundings, "stages:", `  - ${kind}: ${valueLine(options)}`, ""];
}

/** The least that can be played, since a fight needs two sides. `game` is one of the page's, or a game file's text. */
export function blankEncounter(name: string, game: AnyRuleset | string = pageRulesets()[0]): ScenarioSource {
  const read = typeof game === "string" ? attempt(() => parseGame(game, FILE, () => {})) : game;
  const ruleset = isInputError(read) ? undefined : read;
  const hasContests = ruleset === undefined || Object.values(ruleset.stages).some(({ contends }) => contends);
  const text = [
    `name: ${valueLine(name)}`,
    ...(typeof game === "string" || game === pageRulesets()[0] ? [] : [`ruleset: ${game.id}`]),
    "trials: 10000",
    "",
    "characters:",
    `  Hero: ${valueLine({ ...sheetOf(ruleset, 0), side: "Heroes" })}`,
    ...(hasContests ? [`  Foe: ${valueLine({ ...sheetOf(ruleset, -1), side: "Foes" })}`] : []),
    "",
    ...(ruleset ? sceneLines(ruleset) : []),
  ].join("\n");
  return { text: typeof game === "string" ? withGame(text, game) : text };
}

/** The page's rulesets in which a blank encounter can be played. */
export function rulesetsToStartIn(): AnyRuleset[] {
  return [...pageRulesets(), bundledGame(BESTIARY_GAME)].filter(
    (ruleset) => !isInputError(checkText(blankEncounter(FILE, ruleset).text)),
  );
}
