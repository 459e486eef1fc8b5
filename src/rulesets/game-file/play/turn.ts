// A turn is played one effect at a time, saying "again" between two, so that the solver can merge states there.
import { listOf } from "../../../common/text.ts";
import type { Choice } from "../../../engine/api/scene.ts";
import type { Progress } from "../../../engine/api/stage.ts";
import type { Rulebook } from "../compile/rulebook.ts";
import type { Scope } from "../compile/scope.ts";
import { anyOf } from "../compile/term.ts";
import { type FileGame, type GameScene, numbersOf, type Person, TURN_STATE } from "../game.ts";
import { type Action, poolOf, repeatsIn, targetsOf } from "./actions.ts";
import type { Conditions } from "./conditions.ts";
import { isWanted, wantedTarget } from "./tactics.ts";

export type Turn = (actor: Person, scene: GameScene) => Progress;

const NONE = TURN_STATE.targets;

function targetChoice(book: Rulebook): Choice<FileGame, Person | undefined, Action, GameScene> {
  return {
    name: "target",
    options: (actor, scene, action) => targetsOf(action, actor, scene),
    tactic: (actor, scene, action) => wantedTarget(action, actor, scene, book),
    narrated: true,
  };
}

/** Carries out an action once. It is paid for once its first targets are chosen, so that the cost cannot rule them out. */
function carryingOut(book: Rulebook): (action: Action, actor: Person, scene: GameScene, isFirst: boolean) => Progress {
  const TARGET = targetChoice(book);

  function aimAtSeveral(action: Action, actor: Person, scene: GameScene): void {
    const { state } = scene;
    const all = targetsOf(action, actor, scene).map(({ index }) => index);
    const most = action.group?.upTo?.(actor, actor, scene) ?? all.length;
    while (most < all.length && state.targets.length < most)
      state.targets = [...state.targets, (scene.choose(TARGET, actor, action) as Person).index];
    state.targets = most < all.length ? state.targets.toSorted((a, b) => a - b) : all;
  }

  return (action, actor, scene, isFirst) => {
    const { state } = scene;
    const { group, effect } = action;
    if (group === undefined) {
      const target = scene.choose(TARGET, actor, action);
      if (isFirst) action.pay(actor, scene);
      if (target === undefined) state.timesLeft = 1;
      else effect.play(actor, target, scene);
      return;
    }
    if (state.targets.length === 0) {
      aimAtSeveral(action, actor, scene);
      if (isFirst) action.pay(actor, scene);
      if (state.targets.length === 0) return;
      state.rolls = group.sharedRolls(actor, actor, scene);
      scene.story?.say(
        `${actor.name} uses ${action.name} on ${listOf(
          state.targets.map((index) => scene.everyone[index].name),
          "and",
        )}.`,
      );
      return "again";
    }
    effect.play(actor, scene.everyone[state.targets[0]], scene);
    state.targets = state.targets.slice(1);
    if (state.targets.length > 0) return "again";
    state.rolls = NONE;
  };
}

/** The actions of a turn. */
export function actingOf(book: Rulebook, actions: readonly Action[], scope: Scope): Turn {
  const { game, isDown } = book;
  const perTurn = book.routine(repeatsIn(game.actionsPerTurn, scope), game.down);
  const hindrances = game.conditions.filter(({ value }) => value.skipsTurn);
  const isHindered = book.test(anyOf(hindrances.map(({ name }) => scope.meaningOf(name).term)), game.down);
  const counters = actions.flatMap(({ counters }) => counters.perTurn ?? []);
  const hasFree = actions.some(({ takes }) => takes === 0);
  const carryOut = carryingOut(book);

  const canAct = (actor: Person, scene: GameScene): boolean =>
    !isDown(actor) && !isHindered(actor, actor, scene) && scene.enemiesOf(actor).some((enemy) => !isDown(enemy));
  const isLegal = (action: Action, actor: Person, scene: GameScene): boolean =>
    (action.takes === 0 || scene.state.actionsTaken + action.takes <= perTurn(actor, actor, scene)) &&
    action.isAllowed(actor, actor, scene) &&
    poolOf(action, actor, scene).some((other) => action.canReach(actor, other, scene));

  const ACTION: Choice<FileGame, Action | undefined, void, GameScene> = {
    name: "action",
    options(actor, scene) {
      const legal = actor.kit.tactics.filter(({ action }) => isLegal(action, actor, scene));
      const mayPass = legal.every(({ action, when }) => when !== undefined || action.takes === 0);
      return [...new Set(legal.map(({ action }) => action)), ...(mayPass ? [undefined] : [])];
    },
    tactic: (actor, scene) =>
      actor.kit.tactics.find((line) => isLegal(line.action, actor, scene) && isWanted(line, actor, scene))?.action,
    narrated: true,
  };

  function endTurn(actor: Person, { state }: GameScene): void {
    state.actionsTaken = 0;
    for (const key of counters) numbersOf(actor)[key] = 0;
  }

  return (actor, scene) => {
    const { state } = scene;
    const isFirst = state.action === 0;
    if (isFirst) {
      const chosen = canAct(actor, scene) ? scene.choose(ACTION, actor) : undefined;
      if (chosen === undefined) {
        if (scene.story && state.actionsTaken === 0 && !isDown(actor) && isHindered(actor, actor, scene))
          scene.story.say(`${actor.name} loses its turn.`);
        return endTurn(actor, scene);
      }
      state.action = chosen.number;
      state.timesLeft = chosen.times(actor, actor, scene);
      state.actionsTaken += chosen.takes;
    }
    const action = actions[state.action - 1];
    if (state.timesLeft < 1) action.pay(actor, scene);
    else if (carryOut(action, actor, scene, isFirst) === "again") return "again";
    if (--state.timesLeft > 0 && canAct(actor, scene)) return "again";
    state.action = state.timesLeft = 0;
    return hasFree || state.actionsTaken < perTurn(actor, actor, scene) ? "again" : endTurn(actor, scene);
  };
}

/** What `actingOf` comes to where each has one action a turn, always this one, and it `isPlain`. */
export function plainActingOf(book: Rulebook, action: Action, cast: readonly Person[]): Turn {
  const { isDown } = book;
  const { play } = action.effect;
  const [one, other] = cast;
  // In a duel each one's target is known now, and V8 can compile it in.
  if (cast.length === 2 && one.side !== other.side) {
    return (actor, scene) => {
      const target = actor === one ? other : one;
      if (!isDown(actor) && !isDown(target)) play(actor, target, scene);
    };
  }
  const TARGET = targetChoice(book);
  return (actor, scene) => {
    if (isDown(actor)) return;
    const enemies = scene.enemiesOf(actor);
    const target = enemies.length === 1 ? enemies[0] : scene.choose(TARGET, actor, action);
    if (target !== undefined && !isDown(target)) play(actor, target, scene);
  };
}

/** A turn with its conditions, which touch those who are down too. Nothing happens once one side is left. */
export function withConditions(acting: Turn, conditions: Conditions, { isDown, isDead }: Rulebook): Turn {
  if (conditions.isEmpty) return acting;
  const isOver = ({ cast }: GameScene): boolean => {
    const side = cast.find((each) => !isDown(each))?.sideIndex;
    return cast.every((each) => each.sideIndex === side || isDown(each));
  };
  return (actor, scene) => {
    const { state } = scene;
    if (state.hasBegun === 0) {
      if (isDead(actor) || isOver(scene)) return;
      state.hasBegun = 1;
      if (conditions.beginTurn(actor, scene)) return "again";
    }
    if (acting(actor, scene) === "again") return "again";
    conditions.endTurn(actor, scene);
    state.hasBegun = 0;
  };
}
