import QuickLRU from "quick-lru";
import type { ResolvedScenario } from "../../../engine/api/scene.ts";
import { asStruct } from "../../../engine/compile/shape.ts";
import { compileFormula } from "../../../formula/compile/compile.ts";
import type { Formula } from "../../../formula/formula.ts";
import { readFormula } from "../../../formula/formula.ts";
import { clockReader } from "../../clock-reader.ts";
import { anyOf, leastOf, rankIn } from "../../targeting.ts";
import type { AnyScene, Declaration, Kit, NinjaVsSamurai, Person, Priority, Rules, WhenFormula } from "../game.ts";
import { armorOf, healsIn, isFighting } from "../health.ts";
import type { Sheet } from "../sheet.ts";
import { inWords } from "../sheet.ts";
import type { FighterFact, Technique, When } from "../sheet-techniques.ts";
import { formulaOfWhen, WHEN_NAMES } from "../sheet-techniques.ts";
import { strengthOfBlow } from "./attack.ts";
import type { ConditionState } from "./rules/conditions.ts";
import { hasCondition } from "./rules/conditions.ts";
import type { Fight, Fighter } from "./scene.ts";
import { defLeft, staLeft } from "./scene.ts";

// What a fighter wants, as written on its sheet. What it may do is in the rules.

function healthOf(enemy: Person): number {
  return enemy.hea;
}

function plainBlowOf(fighter: Person, rules: Rules): number {
  return strengthOfBlow(fighter, fighter.sheet.weapon, rules, undefined);
}

/** The damage of a turn in which every attack hits, with no technique and before armour. */
function dangerOf(enemy: Person, rules: Rules): number {
  const attacks = enemy.kit.bow === undefined ? enemy.sta : Math.floor(enemy.sta / rules.shotCost);
  return attacks * plainBlowOf(enemy, rules);
}

/** How many plain hits knock it out. There is no end to them if its armour stops them whole. */
function hitsToFell(enemy: Person, attacker: Person, rules: Rules): number {
  const dealt = plainBlowOf(attacker, rules) - armorOf(enemy, rules);
  const toLose = enemy.hea - Math.max(rules.knockoutAt, rules.deathAt);
  return dealt > 0 ? Math.ceil(toLose / dealt) : Number.POSITIVE_INFINITY;
}

function atRandom(enemies: readonly Person[], { dice, story }: AnyScene): Person | undefined {
  const picked = anyOf(enemies, isFighting, dice);
  if (story !== undefined && enemies.filter(isFighting).length > 1)
    story.say(`The choice of target falls on ${picked?.name}.`);
  return picked;
}

/** Where one of these rates several enemies alike, the weakest of them is attacked. */
function byOtherTactic(attacker: Person, enemies: readonly Person[], scene: AnyScene): Person | undefined {
  const { target } = attacker.sheet;
  const { rules } = scene;
  if (typeof target !== "string") return leastOf(enemies, isFighting, (enemy) => rankIn(target, enemy), healthOf);
  if (target === "strongest") return leastOf(enemies, isFighting, (enemy) => 0 - enemy.hea);
  if (target === "most-dangerous") return leastOf(enemies, isFighting, (enemy) => 0 - dangerOf(enemy, rules), healthOf);
  if (target === "soonest-felled")
    return leastOf(enemies, isFighting, (enemy) => hitsToFell(enemy, attacker, rules), healthOf);
  return target === "first" ? enemies.find(isFighting) : atRandom(enemies, scene);
}

/** The standing enemy that a fighter's `target` picks. */
export function pickTarget(attacker: Person, scene: AnyScene): Person | undefined {
  const enemies = scene.enemiesOf(attacker);
  if (enemies.length === 1) return isFighting(enemies[0]) ? enemies[0] : undefined;
  // Kept apart, since a function that makes closures is slower even when it does not come to them.
  if (attacker.sheet.target !== "weakest") return byOtherTactic(attacker, enemies, scene);
  return leastOf(enemies, isFighting, healthOf);
}

type Reader = (declaration: Declaration) => number;

function countFighting(fighters: readonly Person[]): number {
  return fighters.reduce((count, fighter) => count + Number(isFighting(fighter)), 0);
}

function readerOfFighter(fact: FighterFact): (fighter: Fighter<ConditionState>, fight: Fight) => number {
  switch (fact) {
    case "hea":
    case "ki":
    case "def":
    case "sta":
    case "str":
      return (fighter) => fighter[fact];
    case "armor":
      return (fighter, { rules }) => armorOf(fighter, rules);
    case "defLeft":
      return defLeft;
    case "staLeft":
      return (fighter, fight) => (fight.state.actor === fighter.index ? staLeft(fighter, fight) : fighter.sta);
    case "severity":
      return (fighter) => fighter.bleeding;
    case "bleeding":
      return (fighter) => Number(fighter.bleeding > 0);
    default:
      return (fighter) => Number(hasCondition(fighter, fact));
  }
}

function readerOf(formula: Formula, index: number): Reader {
  const { id } = WHEN_NAMES[index];
  if (id === "firstAttack") return ({ fight }) => 1 - (fight as Fight).state.hasAttacked;
  if (id === "enemies") return ({ user, fight }) => countFighting(fight.enemiesOf(user));
  if (id === "allies")
    return ({ user, fight }) => countFighting(fight.cast.filter((other) => other.side === user.side && other !== user));
  if (id === "round") {
    const roundOf = clockReader(formula, index);
    return ({ fight }) => roundOf(fight);
  }
  const read = readerOfFighter(id.replace("target.", "") as FighterFact) as (
    fighter: Person,
    fight: AnyScene,
  ) => number;
  return id.startsWith("target.") ? ({ target, fight }) => read(target, fight) : ({ user, fight }) => read(user, fight);
}

/** A search tries the same few formulas in many cells. */
const compiledWhens = new QuickLRU<string, WhenFormula>({ maxSize: 1000 });

/** It has been checked, with the scenario. */
function compileWhen(when: When | undefined): WhenFormula | undefined {
  const text = when && formulaOfWhen(when);
  if (text === undefined) return undefined;
  if (!compiledWhens.has(text)) {
    const formula = readFormula(text, { names: WHEN_NAMES, want: "truth" });
    const names = formula.uses.map(({ id }) => id);
    const holds = compileFormula(formula, { name: (index) => readerOf(formula, index), divisionByZero: "NaN" });
    compiledWhens.set(text, { names, isAboutTarget: names.some((name) => name.startsWith("target.")), holds });
  }
  return compiledWhens.get(text);
}

export function kitOf(sheet: Sheet, table: ResolvedScenario<NinjaVsSamurai>): Kit {
  const known = [...new Set(sheet.techniques.map(({ use }) => use))];
  const techniques = known.map((technique, place) => asStruct({ name: inWords(technique.id), place, ...technique }));
  const priorities = sheet.techniques.map(({ use, when }) => ({
    technique: techniques[known.indexOf(use)],
    when: compileWhen(when),
  }));
  const at = (timing: Technique["timing"]): Priority[] =>
    priorities.filter(({ technique }) => technique.timing === timing);
  const isBow = sheet.weapon?.range !== undefined;
  return {
    techniques,
    priorities: { control: at("control"), action: at("action"), reaction: at("reaction") },
    blade: isBow ? undefined : sheet.weapon,
    bow: isBow ? sheet.weapon : undefined,
    heals: healsIn(table),
  };
}
