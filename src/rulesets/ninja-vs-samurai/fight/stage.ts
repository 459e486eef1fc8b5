import type { Tie } from "../../../dice/dice.ts";
import type { Problem } from "../../../engine/api/setup.ts";
import type { Stage } from "../../../engine/api/stage.ts";
import { onlyIf } from "../../declare.ts";
import type { Rules } from "../game.ts";
import { contends, isFighting, startingWounds } from "../health.ts";
import { HARM } from "../metrics.ts";
import { scarring } from "../stages/care.ts";
import { roughWater } from "../water.ts";
import { WEATHER_RULES } from "../weather.ts";
import { damageDealt } from "./attack.ts";
import { defensePerAttacker, playRound } from "./round.ts";
import { ambush } from "./rules/ambush.ts";
import { bleeding, bleedingHits } from "./rules/bleeding.ts";
import { deprivationPenalty, ownAttackBonuses, ownControlBonus, reactionPerDef } from "./rules/bonuses.ts";
import { conditions, holdsEnd, startingConditions } from "./rules/conditions.ts";
import { criticalHits } from "./rules/critical-hits.ts";
import { distance } from "./rules/distance.ts";
import { finishingOff } from "./rules/finishing-off.ts";
import { leftoverDefense } from "./rules/leftover-defense.ts";
import { lateReactions, techniques } from "./rules/techniques.ts";
import { fleeing, retreat, waves } from "./rules/waves.ts";
import { reach, shooting } from "./rules/weapons.ts";
import type { Fight, FightKit, FightOptions, InFight } from "./scene.ts";
import { FIGHT_JOINS, FIGHT_OPTIONS, FIGHT_STATE, FIGHTER_STATE } from "./scene.ts";

/** Every rule of a fight beyond its core. Those that share a hook are called in this order. */
export const FIGHT_RULES = {
  leftoverDefense,
  defensePerAttacker,
  ownControlBonus,
  // Damage is the technique's, then a critical hit's, and then doubled in finishing off.
  techniques,
  lateReactions,
  ownAttackBonuses,
  deprivationPenalty,
  reactionPerDef,
  reach,
  criticalHits,
  startingWounds,
  startingConditions,
  conditions,
  holdsEnd,
  finishingOff,
  bleedingHits,
  damageDealt,
  // An archer who cannot shoot may move.
  shooting,
  distance,
  scarring,
  // A fight starts with the weather, the water, who is there and then the ambush. A round ends with bleeding, the storm and then retreat.
  bleeding,
  ...WEATHER_RULES,
  roughWater,
  waves,
  ambush,
  retreat,
  fleeing,
};

const REPORTS = [
  ...HARM,
  "diedOf.blows",
  "diedOf.bleeding",
  "diedOf.storm",
  "kiSpent",
  "damageDealt",
  "fled",
  "lightOut",
  "roundsToDown",
];

const ATTACK_TIES: Record<Rules["attackTie"], Tie> = { defender: "lose", attacker: "win", reroll: "reroll" };

function fightKit(fight: Omit<Fight, "kit">): FightKit {
  const { rules } = fight;
  const controlTie = rules.controlReroll === "plain" ? "reroll-plain" : "reroll";
  return {
    hooks: fight.join("fight", FIGHT_JOINS) as FightKit["hooks"],
    attackRoll: fight.opposed(rules.actionDie, rules.reactionDie, ATTACK_TIES[rules.attackTie]),
    controlRoll: fight.opposed(rules.controlDie, rules.controlDie, controlTie),
    controlTie,
    isFighting,
  };
}

function endFight(fight: Fight): void {
  for (const fighter of fight.cast) fight.kit.hooks.atEnd(fighter, fight);
}

export const FIGHT: Stage<InFight, FightOptions, typeof FIGHT_STATE, FightKit> = {
  meaning: "Sides fight round by round until one alone has anyone standing (pp. 47-51).",
  options: FIGHT_OPTIONS,
  state: FIGHT_STATE,
  characterState: FIGHTER_STATE,
  clock: "round",
  narrated: true,
  contends,
  kit: fightKit,

  plan(fight) {
    const {
      cast,
      kit: { hooks },
      options,
    } = fight;
    return {
      begin: [...hooks.atStart, ...hooks.beforeFirstRound],
      tick: [...hooks.startOfRound, playRound, ...hooks.endOfRound],
      end: [endFight],
      ticks: options.maxRounds,
      reads: (fighter) => ["def", "sta", "str", ...hooks.reads(fighter, fight)],
      reports: REPORTS,
      headline: ["roundsToDown"],
      topics: [
        "fight",
        ...onlyIf(cast.length > 2, "group"),
        ...onlyIf(
          cast.some(({ kit }) => kit.blade),
          "weapons",
        ),
        ...hooks.topics(fight),
      ],
    };
  },

  check({ options, who }, { characters }) {
    const sides = new Set(characters.filter(({ id }) => who.includes(id)).map(({ side }) => side));
    const problems: Problem[] = [];
    if (sides.size < 2) {
      problems.push({
        path: [],
        message: "a fight needs characters on at least two sides; give each a `side`, or name another stage",
      });
    }
    const absent = (path: string[], what: string): number =>
      problems.push({ path, message: `${what} is not in this fight's \`who\`` });
    for (const key of ["ambush", "finishOff"] as const) {
      if (options[key] !== undefined && !sides.has(options[key])) absent([key], `the side ${options[key]}`);
    }
    for (const side of options.retreat?.keys() ?? [])
      if (!sides.has(side)) absent(["retreat", side], `the side ${side}`);
    for (const id of options.arrives?.keys() ?? []) if (!who.includes(id)) absent(["arrives", id], id);
    return problems;
  },
};
