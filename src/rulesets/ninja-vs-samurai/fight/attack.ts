import type { ValuesOf } from "../../../engine/api/field.ts";
import type { Story } from "../../../engine/api/scene.ts";
import { DIE, RATE, section } from "../../declare.ts";
import type { AnyScene, Person, Rules } from "../game.ts";
import { armorOf, loses } from "../health.ts";
import { because, DAMAGE } from "../rolls.ts";
import type { Weapon } from "../sheet.ts";
import { inWords } from "../sheet.ts";
import type { TechniqueUser } from "./rules/techniques.ts";
import { damageAdded, declaredTechnique } from "./rules/techniques.ts";
import type { Fight, Fighter, FightRule } from "./scene.ts";
import { defLeft } from "./scene.ts";

// One attack (p. 47).

export const ATTACK_SETTINGS = {
  ...section("fight", "pp. 47-51", {
    actionDie: { ...DIE, default: "1d6", label: "Action Roll", meaning: "The attacker's die." },
    reactionDie: { ...DIE, default: "1d6", label: "Reaction Roll", meaning: "The defender's die." },
    attackTie: {
      type: "choice",
      choices: ["defender", "attacker", "reroll"],
      default: "defender",
      basis: "reading",
      meaning: "Who wins when the Action Roll and the Reaction Roll tie.",
    },
    turnEndsOn: {
      type: "choice",
      choices: ["first-miss", "any-miss"],
      default: "first-miss",
      basis: "reading",
      meaning: "A turn ends early only if its first attack fails, or when any attack fails.",
    },
    soakPerDef: {
      ...RATE,
      default: 0,
      basis: "house",
      page: undefined,
      meaning: "Armour for each point of DEF, rounded down.",
    },
  }),
  ...section("weapons", "pp. 54-59", {
    weaponDamage: {
      type: "choice",
      choices: ["add", "replace"],
      default: "add",
      basis: "reading",
      meaning: "A weapon's ATP is added to STR, or takes its place.",
    },
  }),
};
declare module "../game.ts" {
  interface Rules extends ValuesOf<typeof ATTACK_SETTINGS> {}
}

/** The Action Roll against the Reaction Roll (p. 47). */
export function hits(attacker: Person, defender: Person, bonus: number, scene: AnyScene): boolean {
  const fight = scene as Fight;
  const { attackRoll, hooks } = fight.kit;
  return hooks.otherRoll(attacker, defender, bonus, fight) ?? fight.dice.wins(attackRoll, bonus);
}

/** Armour comes off each hit, which never deals less than 0 (pp. 54-59). */
export function pastArmor(_attacker: Person, defender: Person, damage: number, { rules, story }: AnyScene): number {
  return Math.max(0, damage + because(story, DAMAGE, 0 - armorOf(defender, rules), "armour"));
}

/** A reaction costs 1 DEF (p. 47). Says whether it stops the attack. */
function blocks(defender: Fighter, attacker: Fighter, fight: Fight): boolean {
  const { hooks } = fight.kit;
  defender.defSpent++;
  hooks.beforeReaction(defender, attacker, fight);
  const bonus = hooks.actionBonus(attacker, defender, fight) - hooks.reactionBonus(defender, attacker, fight);
  return !fight.procedures.hits(attacker, defender, bonus, fight);
}

/** STR, plus a weapon's ATP. A shot deals its ATP alone (pp. 47, 54). */
export function strengthOfBlow(
  attacker: Person,
  weapon: Weapon | undefined,
  rules: Rules,
  story: Story | undefined,
): number {
  const addsStrength = weapon === undefined || (weapon.range === undefined && rules.weaponDamage === "add");
  const strength = addsStrength ? because(story, DAMAGE, attacker.str, "STR") : 0;
  if (weapon === undefined) return strength;
  if (story !== undefined) noteWeapon(weapon, story);
  return strength + weapon.atp;
}

/** A hit takes its damage, less armour, off the target's HEA (p. 47). */
function landHit(attacker: Fighter, target: Fighter, weapon: Weapon | undefined, fight: Fight): void {
  const { kit, procedures, story } = fight;
  const damage = kit.hooks.damage(
    strengthOfBlow(attacker, weapon, fight.rules, story),
    attacker,
    target,
    weapon,
    fight,
  );
  const dealt = procedures.pastArmor(attacker, target, damage, fight);
  if (story !== undefined) tellDamage(attacker, target, dealt, story);
  const loss = kit.hooks.afterArmor(dealt, attacker, target, weapon, fight);
  if (story !== undefined) tellLoss(target, loss, story);
  procedures.wound(target, loss, "blows", fight);
  if (story !== undefined) creditHit(attacker, target, weapon, loss, fight);
  kit.hooks.afterHit(attacker, target, loss, fight);
}

/**
 * An attack (p. 47), for `cost` STA. A defender with DEF left reacts, and one without is simply hit.
 * Says whether the turn may go on: a failed first attack ends it.
 */
export function attack(
  attacker: Fighter,
  target: Fighter,
  weapon: Weapon | undefined,
  cost: number,
  fight: Fight,
): boolean {
  const {
    kit: { hooks },
    rules,
    state,
  } = fight;
  hooks.beforeAttack(attacker, target, weapon, fight);
  state.staSpent += hooks.attackCost(cost, attacker, fight);

  const reacts = defLeft(target) > 0 && !hooks.cannotReact(target, fight);
  const isBlocked = reacts && blocks(target, attacker, fight);
  const endsTurn = isBlocked && (state.hasAttacked === 0 || rules.turnEndsOn === "any-miss");
  if (fight.story !== undefined) tellAttack(attacker, target, weapon, { reacts, isBlocked, endsTurn }, fight.story);
  if (!isBlocked) landHit(attacker, target, weapon, fight);

  state.hasAttacked = 1;
  hooks.afterAttack(attacker, target, fight);
  return !endsTurn;
}

/** No rule reads this total, and it multiplies the exact solver's states, so it is kept only if a formula asks. */
export const damageDealt: FightRule = {
  applies: ({ table }) => table.requested.includes("damageDealt"),
  afterHit(attacker, _target, damage) {
    attacker.damageDealt += damage;
  },
};

const UNARMED = "unarmed";

interface Course {
  readonly reacts: boolean;
  readonly isBlocked: boolean;
  readonly endsTurn: boolean;
}

function tellAttack(
  attacker: Fighter,
  target: Fighter,
  weapon: Weapon | undefined,
  course: Course,
  story: Story,
): void {
  story.used(attacker, weapon?.id ?? UNARMED);
  if (!story.isRead) return;
  const { reacts, isBlocked, endsTurn } = course;
  const isShot = weapon?.range !== undefined;
  const unopposed = defLeft(target) > 0 ? ", who cannot react" : ", who has no DEF left";
  const opposed = isBlocked ? ` and is blocked${endsTurn ? ", which ends the turn" : ""}` : " and hits";
  story.say(`${attacker.name} ${isShot ? "shoots at" : "attacks"} ${target.name}${reacts ? opposed : unopposed}.`, {
    kind: "attack",
    who: attacker.name,
    target: target.name,
    isShot,
    ...course,
  });
}

function noteWeapon({ atp, id }: Weapon, story: Story): void {
  story.note(DAMAGE, atp, inWords(id));
}

function tellDamage(attacker: Fighter, target: Fighter, damage: number, story: Story): void {
  story.say(`The hit deals ${damage}.`, { kind: "hit", who: attacker.name, target: target.name, damage });
}

function tellLoss(target: Fighter, damage: number, story: Story): void {
  if (damage <= 0) return;
  const who = target.name;
  story.say(`${who} ${loses(target, damage)}.`, { kind: "loss", who, damage, cause: "blows" });
}

/** In the account a technique has the damage that it added, and the weapon has the rest and the fall. */
function creditHit(attacker: Fighter, target: Fighter, weapon: Weapon | undefined, loss: number, fight: Fight): void {
  const technique = declaredTechnique(attacker as TechniqueUser);
  const added =
    technique && Math.min(loss, Math.max(0, damageAdded(technique, attacker as TechniqueUser, weapon, fight)));
  fight.story?.harmed(target, loss - (added ?? 0), "blows", attacker, weapon?.id ?? UNARMED);
  if (added) fight.story?.harmed(target, added, "blows", attacker, technique.id);
}
