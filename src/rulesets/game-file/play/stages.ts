import { quote } from "../../../common/text.ts";
import { labelOf } from "../../../engine/api/field.ts";
import type { AnyStage } from "../../../engine/api/ruleset.ts";
import type { Step } from "../../../engine/api/stage.ts";
import { TICKS } from "../../declare.ts";
import { effectOf } from "../compile/effect.ts";
import { withClock } from "../compile/names.ts";
import { fieldOf, fixedMeaning, settingFields } from "../compile/quantities.ts";
import { refuse } from "../compile/refuse.ts";
import type { Rulebook } from "../compile/rulebook.ts";
import { checkName, NO_TARGET } from "../compile/scope.ts";
import { read } from "../compile/term.ts";
import type { Row, StageDefinition } from "../definition.ts";
import type { FileGame, GameScene, Person } from "../game.ts";
import { familiesOf, timeFamily } from "../metrics.ts";
import type { Conditions } from "./conditions.ts";
import { watchingFalls } from "./on-request.ts";

type Happening = (character: Person, scene: GameScene) => unknown;

/** What a scenario says of every stage. */
const COMMON_KEYS = ["name", "who", "environment", "if"];

/** A stage with no enemy: its effect happens to each of the living, once or at each tick of its clock. */
export function stageOf(row: Row<StageDefinition>, book: Rulebook, conditions?: Conditions): AnyStage<FileGame> {
  const { name, value } = row;
  const { clock, lasts } = value;
  const length = clock && `${clock}s`;
  checkName(name, row);
  if (name === "fight") refuse(row, 'cannot be called "fight", which is the stage that plays the actions.');
  if (!clock && lasts !== 1) refuse(row, "needs a clock, such as hour, for `lasts` to count.");
  const scope = withClock(book.scope, clock);
  if (length) scope.define(length, () => ({ term: read("scene", "options", length) }));
  for (const option of value.options) {
    checkName(option.name, option);
    if ([...COMMON_KEYS, length].includes(option.name))
      refuse(option, `is taken: the stage has ${quote(option.name)} already.`);
    scope.define(option.name, () => fixedMeaning(fieldOf(option), read("scene", "options", option.name)), option);
  }
  const site = { book, scope, use: { noTarget: NO_TARGET }, isAimed: false };
  const { play, outcomes } = effectOf(value, row, site, { kind: "stage", name });
  const isEventful = outcomes.some((outcome) => outcome.name !== undefined || outcome.changes.length > 0);
  const own: Happening[] = isEventful ? [(character, scene) => play(character, character, scene)] : [];
  const happenings = conditions && !conditions.isEmpty ? [conditions.beginTurn, ...own, conditions.endTurn] : own;
  const forLiving =
    (happening: Happening) =>
    (character: Person, scene: GameScene): void => {
      if (!book.isDead(character)) happening(character, scene);
    };
  const stepsIn = (scene: GameScene): Step<FileGame, GameScene>[] =>
    happenings.map((happening) => ({ each: watchingFalls(forLiving(happening), scene, book) }));
  const worst = book.game.dead ? "dead" : "down";

  return {
    meaning: value.meaning ?? `${labelOf(name)}.`,
    options: {
      ...(length && { [length]: { ...TICKS, default: lasts, unit: length, meaning: "How long it lasts." } }),
      ...settingFields(value.options),
    },
    clock,
    narrated: true,
    plan: (scene: GameScene) => ({
      ...(length ? { tick: stepsIn(scene), ticks: scene.options[length] as number } : { begin: stepsIn(scene) }),
      isSettled: ({ cast }: GameScene) => cast.every((character) => book.isDead(character)),
      reports: familiesOf(book, clock),
      headline: [worst, ...(clock ? [timeFamily(clock, worst)] : [])],
    }),
  };
}
