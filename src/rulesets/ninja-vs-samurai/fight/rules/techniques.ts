import type { ValuesOf } from "../../../../engine/api/field.ts";
import type { Catalog } from "../../../../engine/api/ruleset.ts";
import type { Choice } from "../../../../engine/api/scene.ts";
import { onlyIf, RATE, section } from "../../../declare.ts";
import type { KnownTechnique, Person, Priority, WhenFormula } from "../../game.ts";
import { NONE } from "../../game.ts";
import { isFighting, perPoint } from "../../health.ts";
import { ACTION, because, DAMAGE, REACTION } from "../../rolls.ts";
import type { Weapon } from "../../sheet.ts";
import type { Technique } from "../../sheet-techniques.ts";
import { TECHNIQUE_FIELDS } from "../../sheet-techniques.ts";
import { NO_TIMERS, runDown, timeLeft, withTimer } from "../../timers.ts";
import type { Fight, Fighter, FightRule, InFight } from "../scene.ts";
import { staLeft } from "../scene.ts";

// Techniques (pp. 49-51, 54): their numbers, when one may be declared, and what it does.

export const TECHNIQUES: Catalog = {
  meaning:
    "Moves that cost Ki (pp. 49-51, 54). The recharge of 1 from Arm Bar on, and Front Grapple's hold, are assumed.",
  fields: TECHNIQUE_FIELDS,
  entries: {
    prophet: { timing: "control", ki: 10, recharge: 9, reaction: 2, forfeitControl: true },
    // +3 as on p. 51; its chart says +2.
    "downward-elbow": { ki: 4, recharge: 2, damage: 3 },
    "arm-bar": { ki: 2, recharge: 1, damage: 2 },
    "front-grapple": { ki: 2, recharge: 1, action: 1, harmless: true, holds: "restrained" },
    "side-snap": { ki: 2, recharge: 1, damage: 2 },
    "back-snap": { ki: 2, recharge: 1, damage: 2 },
    "side-thrust": { ki: 3, recharge: 1, damage: 3, inflicts: "prone" },
    "back-thrust": { ki: 3, recharge: 1, damage: 3, inflicts: "prone" },
    "hook-kick": { ki: 4, recharge: 1, damage: 2, inflicts: "stunned" },
    "flying-side-kick": { ki: 8, recharge: 1, damage: 2, inflicts: "prone" },
    "strike-to-neck": { ki: 7, recharge: 1, inflicts: "stunned" },
    "vertical-strike": { ki: 5, recharge: 1, needsWeapon: true, bleeds: "1d8" },
    "power-strike": { allOut: true },
    "critical-hit": { critical: true },
  },
};

export const TECHNIQUE_SETTINGS = {
  ...section("techniques", "pp. 49-51", {
    rechargeUnit: {
      type: "choice",
      choices: ["round", "action"],
      default: "round",
      basis: "reading",
      meaning:
        "A technique's recharge counts rounds, or its user's own attacks and reactions. Of the built-in recharges only Prophet's and Downward Elbow's are the book's; the others are assumed, and can be changed under `techniques`.",
    },
    controlTechniqueLasts: {
      type: "choice",
      choices: ["round", "one-roll"],
      default: "round",
      basis: "assumed",
      meaning: "A control technique's modifiers last the round, or only until its user's next attack or reaction.",
    },
    kiReturns: {
      type: "choice",
      choices: ["never", "with-care"],
      default: "never",
      basis: "assumed",
      meaning: "Spent Ki never comes back during a scenario, or comes back with rest or a doctor.",
    },
  }),
  ...section("control-techniques", "p. 50", {
    forfeitsControl: {
      type: "choice",
      choices: ["defensive", "any"],
      default: "defensive",
      basis: "reading",
      meaning:
        "Which techniques started before the confrontation forfeit the Control Roll: the defensive ones, which have `forfeitControl`, or any.",
    },
  }),
  ...section("reaction-techniques", "p. 50", {
    reactionDeclared: {
      type: "choice",
      choices: ["before", "during"],
      default: "before",
      basis: "reading",
      meaning: "A reaction technique is declared before the Reaction Roll, or during it, with both dice on the table.",
    },
  }),
  ...section("power-strike", "p. 54", {
    powerStrikePerSta: {
      ...RATE,
      default: 1,
      basis: "assumed",
      meaning: "A Power Strike's extra damage for each STA that it uses.",
    },
  }),
};
declare module "../../game.ts" {
  interface Rules extends ValuesOf<typeof TECHNIQUE_SETTINGS> {}
}

/** A technique is held as its place in `kit.techniques`. */
export const TECHNIQUE_STATE = {
  /** How long each technique stays locked. */
  locks: NO_TIMERS,
  /** Its control technique for this round. */
  controlTechnique: NONE,
  // The rest last for one attack.
  /** Its control technique, if that counts in this attack or reaction. */
  controlInPlay: NONE,
  /** Its action or reaction technique. */
  declaredTechnique: NONE,
  staInAttack: 0,
  strikesUnarmed: 0,
};

export type TechniqueState = typeof TECHNIQUE_STATE;
export type TechniqueUser = Fighter<TechniqueState>;

function techniqueAt(place: number, user: Person): KnownTechnique | undefined {
  return place === NONE ? undefined : user.kit.techniques[place];
}

export function controlTechnique(user: TechniqueUser): KnownTechnique | undefined {
  return techniqueAt(user.controlTechnique, user);
}

export function controlInPlay(user: TechniqueUser): KnownTechnique | undefined {
  return techniqueAt(user.controlInPlay, user);
}

export function declaredTechnique(user: TechniqueUser): KnownTechnique | undefined {
  return techniqueAt(user.declaredTechnique, user);
}

export function forfeitsControl(technique: Technique | undefined, { rules }: Fight): boolean {
  return technique !== undefined && (technique.forfeitControl || rules.forfeitsControl === "any");
}

function isArmed(user: TechniqueUser): boolean {
  return user.sheet.weapon !== undefined && user.strikesUnarmed === 0;
}

/** A technique may be declared if it is unlocked and its Ki is there. A Power Strike can only open a turn (p. 54). */
function isLegal(technique: KnownTechnique, user: TechniqueUser, { state }: Fight): boolean {
  if (timeLeft(user.locks, technique.place) > 0 || (technique.ki > 0 && user.ki < technique.ki)) return false;
  if (technique.needsWeapon && !isArmed(user)) return false;
  return !technique.allOut || state.hasAttacked === 0;
}

/** What it may declare at this timing: any legal technique that it has, or none. */
function legalTechniques(
  timing: Technique["timing"],
  user: TechniqueUser,
  fight: Fight,
): (KnownTechnique | undefined)[] {
  return [...user.kit.techniques.filter((each) => each.timing === timing && isLegal(each, user, fight)), undefined];
}

/** Whether it declares its reaction techniques only once the dice are down. */
function reactsLate({ kit }: Person, { rules }: Fight): boolean {
  return rules.reactionDeclared === "during" && kit.techniques.some(({ timing }) => timing === "reaction");
}

export function anyTechnique(cast: readonly Person[], test: (technique: Technique) => boolean): boolean {
  return cast.some(({ kit }) => kit.techniques.some(test));
}

/** Before the Control Roll there is no one opponent yet, so any standing enemy will do. */
function holds(when: WhenFormula, user: Fighter, other: Fighter | undefined, fight: Fight): boolean {
  if (other !== undefined || !when.isAboutTarget) return when.holds({ user, target: other ?? user, fight }) === 1;
  for (const target of fight.enemiesOf(user))
    if (isFighting(target) && when.holds({ user, target, fight }) === 1) return true;
  return false;
}

/** A fighter's `techniques` are a priority list: it uses the first that is legal, and whose `when` holds. */
function firstWanted(
  priorities: readonly Priority[],
  user: TechniqueUser,
  other: Fighter | undefined,
  fight: Fight,
  helps?: (technique: Technique) => boolean,
): KnownTechnique | undefined {
  for (let i = 0; i < priorities.length; i++) {
    const { technique, when } = priorities[i];
    if (!isLegal(technique, user, fight)) continue;
    if (helps !== undefined && !helps(technique)) continue;
    if (when === undefined || holds(when, user, other, fight)) return technique;
  }
  return undefined;
}

/** Whether anyone's `when` asks about this fighter's Ki. */
function readsKi(fighter: Fighter, fight: Fight): boolean {
  const mentions = ({ kit }: Fighter, name: string): boolean =>
    Object.values(kit.priorities).some((list) => list.some(({ when }) => when?.names.includes(name)));
  return mentions(fighter, "ki") || fight.enemiesOf(fighter).some((enemy) => mentions(enemy, "target.ki"));
}

type TechniqueFight = Fight<TechniqueState>;
/** It is about the other fighter in the attack. Before the Control Roll there is none. */
type TechniqueChoice = Choice<
  InFight<TechniqueState>,
  KnownTechnique | undefined,
  TechniqueUser | undefined,
  TechniqueFight
>;

function choiceAt(timing: Technique["timing"], tactic: TechniqueChoice["tactic"]): TechniqueChoice {
  return {
    name: `${timing} technique`,
    narrated: true,
    options: (user, fight) => legalTechniques(timing, user, fight),
    tactic,
  };
}

// Each names its own list, since looking it up by `timing` slows every attack.
const CONTROL_TECHNIQUE = choiceAt("control", (user, fight) =>
  firstWanted(user.kit.priorities.control, user, undefined, fight),
);
const ACTION_TECHNIQUE = choiceAt("action", (user, fight, target) =>
  firstWanted(user.kit.priorities.action, user, target, fight),
);
const REACTION_TECHNIQUE = choiceAt("reaction", (user, fight, attacker) =>
  firstWanted(user.kit.priorities.reaction, user, attacker, fight),
);

/** Says why each other technique of this timing was passed over. */
function tellPassedOver(
  timing: Technique["timing"],
  chosen: KnownTechnique | undefined,
  user: TechniqueUser,
  fight: TechniqueFight,
): void {
  let isBehind = false;
  for (const { technique, when } of user.kit.priorities[timing]) {
    const tell = (reason: string): void => fight.story?.unable(user, technique.id, reason);
    if (technique === chosen) isBehind = true;
    else if (user.ki < technique.ki) tell(`it costs ${technique.ki} Ki, and ${user.name} has ${user.ki}`);
    else if (technique.needsWeapon && !isArmed(user)) tell("it needs a weapon");
    else if (isBehind) tell(`${chosen?.name} comes before it`);
    else if (when !== undefined && isLegal(technique, user, fight)) tell("its condition never holds");
  }
}

function tellDeclared(user: TechniqueUser, technique: KnownTechnique, fight: TechniqueFight): void {
  fight.story?.used(user, technique.id);
  const who = user.name;
  const { id, ki, name, timing } = technique;
  const forfeit = timing === "control" && forfeitsControl(technique, fight) ? ", and gives up control" : "";
  fight.story?.say(`${who} declares ${name}${ki > 0 ? ` for ${ki} Ki` : ""}${forfeit}.`, {
    kind: "technique",
    who,
    technique: id,
    ki,
  });
}

/** Ki is spent whether or not the technique works, and it is locked until it has recharged. Gives its place. */
function pay(
  timing: Technique["timing"],
  technique: KnownTechnique | undefined,
  user: TechniqueUser,
  fight: TechniqueFight,
): number {
  if (fight.story !== undefined) tellPassedOver(timing, technique, user, fight);
  if (technique === undefined) return NONE;
  if (technique.ki > 0) {
    user.ki -= technique.ki;
    user.kiSpent += technique.ki;
  }
  if (technique.recharge > 0) {
    // By rounds, the present one is counted down too.
    const wait = technique.recharge + (fight.rules.rechargeUnit === "round" ? 1 : 0);
    user.locks = withTimer(user.locks, technique.place, wait);
  }
  if (fight.story !== undefined) tellDeclared(user, technique, fight);
  return technique.place;
}

/** Declares a technique, or none, for one attack or reaction. */
function declare(
  timing: Technique["timing"],
  technique: KnownTechnique | undefined,
  user: TechniqueUser,
  fight: TechniqueFight,
): void {
  if (fight.rules.rechargeUnit === "action") user.locks = runDown(user.locks);
  user.declaredTechnique = pay(timing, technique, user, fight);
}

/** Its control technique counts in this attack or reaction. */
function playControlTechnique(user: TechniqueUser, { rules }: TechniqueFight): void {
  user.controlInPlay = user.controlTechnique;
  if (rules.controlTechniqueLasts === "one-roll") user.controlTechnique = NONE;
}

function actionOf(technique: KnownTechnique | undefined, { story }: TechniqueFight): number {
  return technique === undefined ? 0 : because(story, ACTION, technique.action, technique.name);
}

function reactionOf(technique: KnownTechnique | undefined, { story }: TechniqueFight): number {
  return technique === undefined ? 0 : because(story, REACTION, technique.reaction, technique.name);
}

export function damageAdded(
  technique: Technique,
  user: TechniqueUser,
  weapon: Weapon | undefined,
  { rules }: Fight,
): number {
  if (weapon?.range !== undefined && !rules.shotsTakeTechniqueDamage) return 0;
  return technique.damage + (technique.allOut ? perPoint(user.staInAttack, rules.powerStrikePerSta) : 0);
}

function damageWith(
  technique: KnownTechnique | undefined,
  damage: number,
  user: TechniqueUser,
  weapon: Weapon | undefined,
  fight: TechniqueFight,
): number {
  if (technique === undefined) return damage;
  const added = technique.harmless ? 0 - damage : damageAdded(technique, user, weapon, fight);
  return damage + because(fight.story, DAMAGE, added, technique.name);
}

/** Techniques (pp. 49-51): one may be declared before each Control, Action and Reaction Roll. */
export const techniques: FightRule<TechniqueState> = {
  applies: ({ cast }) => anyTechnique(cast, () => true),
  state: TECHNIQUE_STATE,
  reads: (user, fight) => onlyIf(readsKi(user, fight) || anyTechnique([user], ({ ki }) => ki > 0), "ki"),
  topics: ({ cast }) => [
    "techniques",
    ...onlyIf(
      anyTechnique(cast, ({ allOut }) => allOut),
      "power-strike",
    ),
    ...onlyIf(
      anyTechnique(cast, ({ timing, forfeitControl }) => timing === "control" && !forfeitControl),
      "control-techniques",
    ),
    ...onlyIf(
      anyTechnique(cast, ({ timing }) => timing === "reaction"),
      "reaction-techniques",
    ),
  ],

  beforeControl(fight) {
    for (const user of fight.cast)
      if (user.kit.techniques.length > 0 && isFighting(user))
        user.controlTechnique = pay("control", fight.choose(CONTROL_TECHNIQUE, user), user, fight);
  },
  controlRank: (user, fight) => (forfeitsControl(controlTechnique(user), fight) ? 1 : 0),
  controlBonus(user, { story }) {
    const technique = controlTechnique(user);
    return technique === undefined ? 0 : because(story, user.name, technique.control, technique.name);
  },

  beforeAttack(attacker, target, weapon, fight) {
    if (attacker.kit.techniques.length === 0) return;
    attacker.strikesUnarmed = weapon === undefined ? 1 : 0;
    declare("action", fight.choose(ACTION_TECHNIQUE, attacker, target), attacker, fight);
    playControlTechnique(attacker, fight);
  },
  // A Power Strike uses all the STA that is left (p. 54).
  attackCost(cost, attacker, fight) {
    attacker.staInAttack = declaredTechnique(attacker)?.allOut ? staLeft(attacker, fight) : cost;
    return attacker.staInAttack;
  },
  beforeReaction(defender, attacker, fight) {
    if (defender.kit.techniques.length === 0) return;
    if (!reactsLate(defender, fight))
      declare("reaction", fight.choose(REACTION_TECHNIQUE, defender, attacker), defender, fight);
    playControlTechnique(defender, fight);
  },
  actionBonus: (user, _, fight) => actionOf(controlInPlay(user), fight) + actionOf(declaredTechnique(user), fight),
  reactionBonus: (user, _, fight) =>
    reactionOf(controlInPlay(user), fight) + reactionOf(declaredTechnique(user), fight),
  damage(damage, user, _, weapon, fight) {
    const withControl = damageWith(controlInPlay(user), damage, user, weapon, fight);
    return damageWith(declaredTechnique(user), withControl, user, weapon, fight);
  },
  afterAttack(attacker, target) {
    attacker.controlInPlay = target.controlInPlay = NONE;
    attacker.declaredTechnique = target.declaredTechnique = NONE;
    attacker.staInAttack = attacker.strikesUnarmed = 0;
  },

  afterTurns(user, { rules }) {
    user.controlTechnique = NONE;
    if (rules.rechargeUnit === "round") user.locks = runDown(user.locks);
  },
};

/** An attack whose dice are down. `lead` is the Action Roll less the Reaction Roll, with their modifiers. */
interface RolledAttack {
  readonly attacker: TechniqueUser;
  readonly lead: number;
}

/** Whether the attack hits at this lead. A tie that is rolled again has no answer yet. */
function hitsAt(lead: number, { rules }: Fight): boolean | undefined {
  if (lead !== 0) return lead > 0;
  return rules.attackTie === "reroll" ? undefined : rules.attackTie === "attacker";
}

const LATE_TECHNIQUE: Choice<InFight<TechniqueState>, KnownTechnique | undefined, RolledAttack, Fight> = {
  name: "reaction technique",
  narrated: true,
  options: (user, fight) => legalTechniques("reaction", user, fight),
  // Nobody pays for a technique that the dice have already made useless.
  tactic: (user, fight, { attacker, lead }) =>
    firstWanted(
      user.kit.priorities.reaction,
      user,
      attacker,
      fight,
      ({ reaction }) => reaction > 0 && hitsAt(lead - reaction, fight) !== hitsAt(lead, fight),
    ),
};

/** A reading of p. 50: a reaction technique is declared "during" the roll, when the defender has seen both dice. */
export const lateReactions: FightRule<TechniqueState> = {
  applies: ({ rules }) => rules.reactionDeclared === "during",

  otherRoll(attacker, defender, bonus, fight) {
    if (!reactsLate(defender, fight)) return undefined;
    const { dice, kit, rules, story } = fight;
    const lead = dice.total(rules.actionDie) + bonus - dice.total(rules.reactionDie);
    const technique = fight.choose(LATE_TECHNIQUE, defender, { attacker, lead });
    declare("reaction", technique, defender, fight);
    const gain = technique === undefined ? 0 : because(story, REACTION, technique.reaction, technique.name);
    return hitsAt(lead - gain, fight) ?? dice.wins(kit.attackRoll, bonus - gain);
  },
};
