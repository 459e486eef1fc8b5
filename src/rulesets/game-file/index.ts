// Makes a ruleset of a game file.

import QuickLRU from "quick-lru";
import type { Place } from "../../common/input-error.ts";
import { describePlace } from "../../common/input-error.ts";
import type { PlainRecord } from "../../common/plain.ts";
import type { Field } from "../../engine/api/field.ts";
import { labelOf } from "../../engine/api/field.ts";
import type { AnyRuleset, AnyStage, GamePart, Ruleset } from "../../engine/api/ruleset.ts";
import { INTERVAL, TICKS } from "../declare.ts";
import type { GameDefinition } from "./definition.ts";
import { refuse } from "./definition.ts";
import { GAME_LIMITS } from "./limits.ts";
import { hasFallen, metricsOf, timeFamily, timeMetrics } from "./metrics.ts";
import { StagePlayer } from "./play/player.ts";
import { settingFields } from "./rules/quantities.ts";
import type { StageRules } from "./rules/rulebook.ts";
import { Rulebook } from "./rules/rulebook.ts";
import { refuseSlips } from "./rules/slips.ts";
import { sheetOf } from "./sheet.ts";
import type { FileGame, GameScene } from "./state.ts";
import { conditionKey, DEAD, DOWN, numbersOf, OUT, STAGE_STATE, STATUS, startKey } from "./state.ts";

interface CompiledGame {
  readonly ruleset: AnyRuleset;
  /** Each with its place. */
  readonly warnings: readonly string[];
}

/** What a game's `source` holds, as JSON. */
interface GameSource {
  readonly game: GameDefinition;
  readonly document: PlainRecord;
  readonly place: Place;
  /** It comes with Lethality, so nobody is told of its spare parts. */
  readonly isBundled?: boolean;
  readonly inert?: string;
}

function clocksOf({ actions, stages, conditions }: GameDefinition): string[] {
  const clocks = new Set(actions.length > 0 ? ["round"] : []);
  for (const row of stages) {
    const { clock } = row.value;
    if (clock === undefined) continue;
    if (!/^\p{Ll}+$/u.test(clock) || /[^s]s$/.test(clock))
      refuse(row, "needs a clock that is one word in the singular and in small letters, such as hour.");
    if (clocks.add(clock).size > GAME_LIMITS.clocks) refuse(row, `is past the limit of ${GAME_LIMITS.clocks} clocks.`);
  }
  for (const row of conditions) {
    const { clock, lasts, effect } = row.value;
    if ((lasts || effect) && !clocks.has(clock))
      refuse(
        row,
        `counts in ${clock}s, which no stage does. Give it one of these as its clock: ${[...clocks].join(", ")}.`,
      );
  }
  return [...clocks];
}

function stageOf(book: Rulebook, kind: string, { clock, wins, loses }: StageRules): AnyStage<FileGame> {
  const { game, scope } = book;
  const written = game.stages.find(({ name }) => name === kind)?.value;
  const length = written ? clock && `${clock}s` : "maxRounds";
  const lengthField: Field = written
    ? {
        ...TICKS,
        default: written.lasts,
        unit: length,
        meaning: "How long it lasts.",
        isLimit: Boolean(wins || loses) || undefined,
      }
    : {
        ...INTERVAL,
        default: 1000,
        unit: "rounds",
        isLimit: true,
        meaning: "After this many rounds the fight is a timeout.",
      };
  const isContest = Boolean(!written || wins || loses);
  const worst = game.dead ? "dead" : "down";
  return {
    meaning: written
      ? (written.meaning ?? `${labelOf(kind)}.`)
      : "Everyone standing takes a turn each round, until one side is left.",
    options: { ...(length && { [length]: lengthField }), ...settingFields(written?.options ?? [], book.vocabulary) },
    state: STAGE_STATE,
    clock,
    narrated: true,
    contends: isContest ? (character) => (numbersOf(character)[STATUS] & OUT) === 0 : undefined,
    plan(scene: GameScene) {
      // It is compiled only when it is played, and by then it is known who plays it.
      let player: StagePlayer | undefined;
      const playerOf = (): StagePlayer => (player ??= new StagePlayer(book, scene));
      return {
        begin: [() => playerOf().play("begin")],
        ...(length && { tick: [() => playerOf().play("tick")], ticks: scene.options[length] as number }),
        end: [() => playerOf().play("end")],
        judge: () => playerOf().judge(),
        firstTicks: (happened) => playerOf().firstTicks(happened === hasFallen ? DOWN : DEAD),
        isSettled: isContest ? undefined : () => playerOf().isEveryoneDead(),
        reads: () => [...scope.log.mentioned].map((key) => key.replace(startKey(""), "")),
        reports: [...Object.keys(timeMetrics(game, clock)), ...(written ? [] : ["damageDealt"])],
        headline: !game.down
          ? []
          : written && !isContest
            ? [worst, ...(clock ? [timeFamily(clock, worst)] : [])]
            : [timeFamily(clock ?? "", "down")],
      };
    },
    check({ who }, { characters }) {
      const sides = new Set(characters.filter(({ id }) => who.includes(id)).map(({ side }) => side));
      const message =
        "a fight needs at least two sides; give each character a `side`, or give the game `wins` or `loses`";
      return written || wins || loses || sides.size > 1 ? [] : [{ path: [], message }];
    },
  };
}

/** What its writer may have written in vain. */
function partsOfGame({ game, usualActions, inflicted }: Rulebook): GamePart[] {
  const listedByPresets = game.presets.some(({ value }) => value.actions !== undefined);
  const effects = [
    ...[...game.actions, ...game.stages].map(({ name, path, value }) => ({ name, path, value })),
    ...game.conditions.flatMap(({ name, path, value }) =>
      value.effect ? { name, path: `${path}.effect`, value: value.effect } : [],
    ),
  ];
  return [
    ...usualActions.map((id): GamePart => ({ kind: "action", id, path: ["actions", id], isOfPreset: listedByPresets })),
    ...[...inflicted].map((id): GamePart => ({ kind: "condition", id, path: ["conditions", id] })),
    ...effects.flatMap(({ name, path, value }) =>
      value.outcomes
        .filter((row) => row.value.when)
        .map(
          (row): GamePart => ({
            kind: "outcome",
            id: `${name}.${row.name}`,
            owner: name,
            path: [...path.split("."), "outcomes", row.name],
          }),
        ),
    ),
  ];
}

function compileGame(source: string): CompiledGame {
  const given: GameSource = JSON.parse(source);
  const { game, document, place, isBundled, inert } = given;
  const clocks = clocksOf(game);
  const book = new Rulebook(game, { path: "", place }, inert);
  const sheet = sheetOf(book);
  refuseSlips(book);
  const ruleset: Ruleset<FileGame> = {
    id: game.game,
    title: game.title ?? game.game,
    credit: game.credit,
    settings: settingFields(game.settings, book.vocabulary),
    ...sheet,
    presets: Object.fromEntries(game.presets.map(({ name, value }) => [name, value])),
    stages: Object.fromEntries([...book.stages].map(([kind, rules]) => [kind, stageOf(book, kind, rules)])),
    metrics: metricsOf(book, clocks),
  };
  const canFall = [...book.changed, ...[...book.inflicted].map(conditionKey)].some((key) => book.isVital(key));
  const stuck =
    game.down &&
    !canFall &&
    `${describePlace(game.down.place)}: down: Nothing in the game changes what this depends on, so nobody can go down.`;
  const without = ({ id }: GamePart): string => JSON.stringify({ ...given, inert: id });
  return {
    ruleset: {
      ...ruleset,
      gameFile: { source, document, isBundled, without, parts: isBundled ? [] : partsOfGame(book) },
    },
    warnings: stuck ? [stuck] : [],
  };
}

const kept = new QuickLRU<string, CompiledGame>({ maxSize: 20 });

/** The same source gives the same ruleset. */
export function compiledGame(source: string): CompiledGame {
  const game = kept.get(source) ?? compileGame(source);
  kept.set(source, game);
  return game;
}

/** For an executor, which finds a game file in the setup of a job. */
export function rulesetOfGame(source: string): AnyRuleset {
  return compiledGame(source).ruleset;
}
