import type { ValuesOf } from "../../../engine/api/field.ts";
import type { Choice } from "../../../engine/api/scene.ts";
import type { Progress } from "../../../engine/api/stage.ts";
import { DIE, section } from "../../declare.ts";
import { NONE } from "../game.ts";
import { isFighting } from "../health.ts";
import { attack } from "./attack.ts";
import type { Fight, Fighter, FightRule, InFight } from "./scene.ts";
import { staLeft } from "./scene.ts";

// The round, the Control Roll and the turn (p. 47).

export const ROUND_SETTINGS = {
  ...section("fight", "pp. 47-51", {
    controlDie: { ...DIE, default: "1d12", label: "Control Roll", meaning: "The die of the Control Roll." },
    controlReroll: {
      type: "choice",
      choices: ["with-bonuses", "plain"],
      default: "with-bonuses",
      basis: "assumed",
      meaning: "Whether those who tie for control keep their bonuses when they roll again.",
    },
  }),
  ...section("group", "pp. 47-51", {
    groupTurns: {
      type: "choice",
      choices: ["everyone", "winner"],
      default: "everyone",
      basis: "reading",
      meaning: "With more than two standing, everyone takes a turn in the order of control, or only the winner does.",
    },
    defensePool: {
      type: "choice",
      choices: ["shared", "per-attacker"],
      default: "shared",
      basis: "assumed",
      meaning: "One pool of DEF serves against all attackers of a round, or it refills for each.",
    },
  }),
};
declare module "../game.ts" {
  interface Rules extends ValuesOf<typeof ROUND_SETTINGS> {}
}

/**
 * A round (p. 47): the Control Roll, then the turns that it gives, and then DEF refills.
 * The exact solver plays it `stepwise`, pausing before each action, and `state.actor` keeps the place.
 */
export function playRound(fight: Fight): Progress {
  const { cast, everyone, kit, state } = fight;
  if (state.actor === NONE) rollForControl(fight);
  else playTurn(everyone[state.actor], fight);
  while (state.actor !== NONE) {
    if (fight.stepwise) return "again";
    playTurn(everyone[state.actor], fight);
  }
  for (let i = 0; i < cast.length; i++) {
    kit.hooks.afterTurns(cast[i], fight);
    cast[i].defSpent = 0;
  }
}

/** Of two, only the winner takes a turn. If one outranks the other, nobody rolls. */
function winnerOfDuel(first: Fighter, second: Fighter, fight: Fight): Fighter {
  const { hooks, controlRoll } = fight.kit;
  const lead = hooks.controlRank(second, fight) - hooks.controlRank(first, fight);
  if (lead !== 0) return lead > 0 ? first : second;
  const bonus = hooks.controlBonus(first, fight) - hooks.controlBonus(second, fight);
  fight.story?.between(first.name, second.name);
  return fight.dice.wins(controlRoll, bonus) ? first : second;
}

/** Of more, each takes a turn: by rank, and then from the highest roll down. */
function firstOfGroup(fight: Fight): Fighter | undefined {
  const { cast, dice, kit, rules } = fight;
  const standing: Fighter[] = [];
  const bonuses: number[] = [];
  let hasRanks = false;
  for (let i = 0; i < cast.length; i++) {
    if (!isFighting(cast[i])) continue;
    standing.push(cast[i]);
    bonuses.push(kit.hooks.controlBonus(cast[i], fight));
    hasRanks ||= kit.hooks.controlRank(cast[i], fight) !== 0;
  }
  const order = dice.order(rules.controlDie, standing, bonuses, kit.controlTie);
  if (hasRanks) sortByRank(order, fight);
  if (rules.groupTurns === "everyone") for (let i = 1; i < order.length; i++) order[i - 1].nextUp = order[i].index;
  return order[0];
}

/** An insertion sort, which keeps the dice's order within a rank. */
function sortByRank(order: Fighter[], fight: Fight): void {
  const { hooks } = fight.kit;
  for (let i = 1; i < order.length; i++) {
    const fighter = order[i];
    const rank = hooks.controlRank(fighter, fight);
    let at = i;
    for (; at > 0 && hooks.controlRank(order[at - 1], fight) > rank; at--) order[at] = order[at - 1];
    order[at] = fighter;
  }
}

function firstToAct(fight: Fight): Fighter | undefined {
  const { cast } = fight;
  let first: Fighter | undefined;
  let second: Fighter | undefined;
  for (let i = 0; i < cast.length; i++) {
    if (!isFighting(cast[i])) continue;
    if (first === undefined) first = cast[i];
    else if (second === undefined) second = cast[i];
    else return firstOfGroup(fight);
  }
  return first !== undefined && second !== undefined ? winnerOfDuel(first, second, fight) : first;
}

/** The Control Roll (p. 47). It leaves the first to act in `state.actor`, and the others behind it by `nextUp`. */
function rollForControl(fight: Fight): void {
  const { hooks } = fight.kit;
  hooks.beforeControl(fight);
  const first = firstToAct(fight);
  fight.state.actor = first === undefined ? NONE : first.index;
  if (fight.story !== undefined) tellControl(fight);
  hooks.afterControl(fight);
}

/** Any enemy who is still fighting may be attacked. */
const TARGET: Choice<InFight, Fighter | undefined, void, Fight> = {
  name: "target",
  narrated: true,
  options: (fighter, fight) => fight.enemiesOf(fighter).filter(isFighting),
  tactic: (fighter, fight) => fight.procedures.pickTarget(fighter, fight) as Fighter | undefined,
};

/** One action: a blow for 1 STA, unless a rule has the fighter do something else. Says whether the turn goes on. */
function act(fighter: Fighter, fight: Fight): boolean {
  const { hooks } = fight.kit;
  if (staLeft(fighter, fight) <= 0 || !isFighting(fighter)) return false;
  const target = (hooks.forcedTarget(fighter, fight) as Fighter | undefined) ?? fight.choose(TARGET, fighter);
  if (target === undefined) return false;
  const spentBefore = fight.state.staSpent;
  const goesOn = hooks.otherAction(fighter, target, fight) ?? attack(fighter, target, fighter.kit.blade, 1, fight);
  hooks.afterAction(fighter, target, fight);
  // A plugin's free action ends the turn, which could otherwise go on for ever.
  return goesOn && staLeft(fighter, fight) > 0 && fight.state.staSpent > spentBefore;
}

/** One who has been felled by now takes no turn. */
function startTurn(fighter: Fighter, fight: Fight): boolean {
  const { hooks } = fight.kit;
  if (!isFighting(fighter) || hooks.losesTurn(fighter, fight)) return false;
  fight.dice.rollFor(fighter);
  hooks.startOfTurn(fighter, fight);
  return true;
}

function endTurn(fighter: Fighter, fight: Fight): void {
  const { kit, state } = fight;
  kit.hooks.endOfTurn(fighter, fight);
  state.staSpent = 0;
  state.hasAttacked = 0;
  state.actor = fighter.nextUp;
  fighter.nextUp = NONE;
}

/** A turn (p. 47): actions until the STA is spent or a failed attack ends it. `stepwise`, one action a call. */
function playTurn(fighter: Fighter, fight: Fight): void {
  const isUnderWay = fight.state.staSpent > 0;
  if (isUnderWay || startTurn(fighter, fight)) {
    while (act(fighter, fight)) if (fight.stepwise) return;
    if (fight.story !== undefined) tellUnusedStamina(fighter, fight);
  }
  endTurn(fighter, fight);
}

function tellControl({ everyone, state, story }: Fight): void {
  const order: string[] = [];
  for (let next = state.actor; next !== NONE; next = everyone[next].nextUp) order.push(everyone[next].name);
  if (order.length === 0) return;
  const text = order.length === 1 ? `${order[0]} takes control.` : `Turns go in this order: ${order.join(", ")}.`;
  story?.say(text, { kind: "control", order });
}

function tellUnusedStamina(fighter: Fighter, fight: Fight): void {
  const unused = staLeft(fighter, fight);
  if (!isFighting(fighter)) return;
  const who = fighter.name;
  if (fighter.sta === 0) fight.story?.say(`${who} has no STA, and so cannot act.`, { kind: "turn-lost", who });
  else if (unused > 0)
    fight.story?.say(`${who}'s turn ends with ${unused} STA unused.`, { kind: "unused-stamina", who, unused });
}

/** The other way to share out DEF in a group (assumed; p. 47 has only duels): it refills for each attacker. */
export const defensePerAttacker: FightRule = {
  applies: ({ rules }) => rules.defensePool === "per-attacker",

  startOfTurn(attacker, fight) {
    if (attacker.sta > 0) for (const enemy of fight.enemiesOf(attacker)) enemy.defSpent = 0;
  },
};
