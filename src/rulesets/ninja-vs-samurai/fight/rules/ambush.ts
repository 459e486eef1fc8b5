import type { ValuesOf } from "../../../../engine/api/field.ts";
import { DIE, onlyIf, section } from "../../../declare.ts";
import { isFighting } from "../../health.ts";
import { awarenessOf, stealthOf } from "../../water.ts";
import { hasBurningLight, precipitationAwareness, seesByFlame, stormAwareness } from "../../weather.ts";
import type { Fight, Fighter, FightRule } from "../scene.ts";
import type { ConditionState } from "./conditions.ts";
import { hasCondition } from "./conditions.ts";
import type { TechniqueState } from "./techniques.ts";
import { controlTechnique, forfeitsControl } from "./techniques.ts";

export const AMBUSH_SETTINGS = section("ambush", "pp. 46, 49", {
  sneakDie: { ...DIE, default: "1d6", label: "Stealth Roll", meaning: "The sneaking side's die." },
  watchDie: { ...DIE, default: "1d6", label: "Awareness Roll", meaning: "Each watching side's die." },
  ambushSneaker: {
    type: "choice",
    choices: ["worst", "best"],
    default: "worst",
    basis: "assumed",
    meaning: "Whose STE a sneaking side rolls with.",
  },
  ambushWatcher: {
    type: "choice",
    choices: ["best", "worst"],
    default: "best",
    basis: "assumed",
    meaning: "Whose modified AWA a watching side rolls with.",
  },
  forfeitInAmbush: {
    type: "choice",
    choices: ["last-of-sneakers", "last-of-all"],
    default: "last-of-sneakers",
    basis: "assumed",
    meaning: "Where a sneaker who forfeits control comes in the first round.",
  },
});
declare module "../../game.ts" {
  interface Rules extends ValuesOf<typeof AMBUSH_SETTINGS> {}
}

/** Until round 1's Control Roll. */
const SHARED = { ambushHasWorked: 0 };
/** Far enough ahead that one who forfeits control still comes before the watchers. */
const SNEAKERS_RANK = -2;

type Member = Fighter<ConditionState>;

function frightOf(member: Member, { rules }: Fight): number {
  return hasCondition(member, "frightened") ? rules.frightenedTests : 0;
}

/** A character's modifiers to a test, each with its cause. */
type Parts = (character: Member, fight: Fight) => Readonly<Record<string, number>>;

const stealthParts: Parts = (sneaker, fight) => ({
  STE: sneaker.ste,
  "deep water": stealthOf(sneaker) - sneaker.ste,
  frightened: frightOf(sneaker, fight),
});

const awarenessParts: Parts = (watcher, fight) => ({
  AWA: watcher.awa,
  "deep water": awarenessOf(watcher) - watcher.awa,
  storm: stormAwareness(seesByFlame(watcher, fight), fight),
  precipitation: precipitationAwareness(fight),
  darkness: fight.environment.dark && !hasBurningLight(watcher) ? fight.rules.darkAwareness : 0,
  frightened: frightOf(watcher, fight),
});

/** A side rolls once, with the modifiers of its best or its worst member. */
function rollForSide(members: readonly Member[], sneaks: boolean, fight: Fight): number {
  const { dice, rules, story } = fight;
  const partsOf = sneaks ? stealthParts : awarenessParts;
  const totals = members.map((member) => Object.values(partsOf(member, fight)).reduce((sum, part) => sum + part));
  const bonus =
    (sneaks ? rules.ambushSneaker : rules.ambushWatcher) === "best" ? Math.max(...totals) : Math.min(...totals);
  const die = sneaks ? rules.sneakDie : rules.watchDie;
  const total = dice.total(die) + bonus;
  if (story) {
    const roller = members[totals.indexOf(bonus)];
    for (const [cause, amount] of Object.entries(partsOf(roller, fight))) story.note(die.label ?? "", amount, cause);
    story.say(`${roller.name} ${sneaks ? "sneaks up" : "keeps watch"}, with ${total}.`, {
      kind: sneaks ? "sneak" : "watch",
      who: roller.name,
      bonus,
      total,
    });
  }
  return total;
}

/** Ambush (pp. 46, 49): sneakers who roll higher than every other side come first in round 1. */
export const ambush: FightRule<TechniqueState & ConditionState, typeof SHARED> = {
  applies: ({ options }) => options.ambush !== undefined,
  sharedState: SHARED,
  reads: ({ side }, { options }) => [side === options.ambush ? "ste" : "awa"],
  topics: ({ environment: { dark, precipitation, storm } }) => [
    "ambush",
    ...onlyIf(storm !== "none" || precipitation !== "none" || dark, "watching"),
  ],

  atStart(fight) {
    const { cast, options, state, story } = fight;
    const standing = cast.filter(isFighting);
    const membersOf = (side: string | undefined): Member[] => standing.filter((fighter) => fighter.side === side);
    const sneakers = membersOf(options.ambush);
    if (sneakers.length === 0) return;
    const stealth = rollForSide(sneakers, true, fight);
    const watching = [...new Set(standing.map(({ side }) => side))].filter((side) => side !== options.ambush);
    const awareness = watching.map((side) => rollForSide(membersOf(side), false, fight));
    const works = awareness.every((total) => stealth > total);
    state.ambushHasWorked = works ? 1 : 0;
    story?.say(works ? "The ambush works, so the sneakers come first in round 1." : "The ambush is spotted.", {
      kind: "ambush",
      works,
    });
  },
  controlRank(fighter, fight) {
    const { options, rules, state } = fight;
    if (state.ambushHasWorked === 0 || fighter.side !== options.ambush) return 0;
    return forfeitsControl(controlTechnique(fighter), fight) && rules.forfeitInAmbush === "last-of-all"
      ? 0
      : SNEAKERS_RANK;
  },
  afterControl({ state }) {
    state.ambushHasWorked = 0;
  },
};
