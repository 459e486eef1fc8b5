import { because } from "./common-rolls.ts";
import type { AnyScene, Person } from "./game.ts";
import { bitOf, CONDITIONS, type Condition } from "./tables/conditions.ts";
import { runDown, withTimer } from "./timers.ts";

const PRONE = bitOf("prone");
export const STUNNED = bitOf("stunned");
export const RESTRAINED = bitOf("restrained");
const FRIGHTENED = bitOf("frightened");
const BLINDED = bitOf("blinded");
const INVISIBLE = bitOf("invisible");

export const ACTION = "Action Roll";
export const REACTION = "Reaction Roll";

/** The bits of all its conditions (pp. 60-61). Different ones add up. */
export function conditionsOf(character: Person): number {
  return character.kit.conditions | character.inflicted | character.held;
}

/** What both fighters' conditions add to the Action Roll, less what they add to the Reaction Roll. */
export function conditionsInAttack(attacker: Person, defender: Person, isClose: boolean, scene: AnyScene): number {
  const { rules, story } = scene;
  const own = conditionsOf(attacker);
  const other = conditionsOf(defender);
  let bonus = 0;
  if (own & PRONE) bonus += because(story, ACTION, rules.proneAction, "prone");
  if (own & FRIGHTENED) bonus += because(story, ACTION, rules.frightenedAction, "frightened");
  if (own & BLINDED) bonus += because(story, ACTION, rules.blindedAction, "blinded");
  if (other & PRONE && isClose) bonus += because(story, ACTION, rules.proneAttacked, "target prone");
  if (other & STUNNED) bonus += because(story, ACTION, rules.stunnedAttacked, "target stunned");
  if (other & RESTRAINED) bonus += because(story, ACTION, rules.restrainedAttacked, "target restrained");
  if (other & INVISIBLE) bonus += because(story, ACTION, rules.invisibleAttacked, "target invisible");
  if (other & INVISIBLE) bonus -= because(story, REACTION, rules.invisibleReaction, "invisible");
  if (other & BLINDED) bonus -= because(story, REACTION, rules.blindedReaction, "blinded");
  return bonus;
}

/** On an Awareness, Stealth or Movement test. */
export function frightOf(character: Person, { rules }: AnyScene): number {
  return conditionsOf(character) & FRIGHTENED ? rules.frightenedTests : 0;
}

/** The same condition again restarts its timer. */
export function inflict(character: Person, condition: Condition, { rules, story }: AnyScene): void {
  const place = CONDITIONS.indexOf(condition);
  character.conditionTimers = withTimer(character.conditionTimers, CONDITIONS.length, place, rules.conditionRounds + 1);
  character.inflicted |= 1 << place;
  story?.say(`${character.name} is ${condition}.`);
}

export function runDownConditions(character: Person, { story }: AnyScene): void {
  const timers = character.conditionTimers;
  for (let place = 0; place < timers.length; place++) {
    if (timers[place] !== 1) continue;
    character.inflicted &= ~(1 << place);
    if (character.out === 0 && !(conditionsOf(character) & (1 << place))) {
      story?.say(`${character.name} is no longer ${CONDITIONS[place]}.`);
    }
  }
  character.conditionTimers = runDown(timers);
}
