import type { Character, Game, Scene } from "../../engine/scene.ts";
import type { Environment } from "./environment.ts";
import type { Kit } from "./kit.ts";
import type { Rules } from "./settings/index.ts";
import type { Sheet } from "./sheet.ts";
import type { CharacterState, WORLD } from "./state.ts";

export const CAUSES = [
  "blows",
  "bleeding",
  "storm",
  "drowning",
  "exposure",
  "thirst",
  "hunger",
  "suffocation",
  "illness",
  "hurt",
] as const;

export type Cause = (typeof CAUSES)[number];

/** The rules that a plugin may replace one by one. */
export interface Procedures {
  /** Takes HEA, and knocks out or kills. */
  wound(character: Person, damage: number, cause: Cause, scene: AnyScene): void;
  /** Odds & Evens. */
  goesBadly(character: Person, scene: AnyScene): boolean;
  /** The standing enemy to attack next, if there is one. */
  pickTarget(attacker: Person, scene: AnyScene): Person | undefined;
  /** Whether an attack beats a reaction. `bonus` is the attacker's modifiers less the defender's. */
  hits(attacker: Person, defender: Person, bonus: number, scene: AnyScene): boolean;
  /** What a hit of this much damage deals after armour. */
  pastArmor(attacker: Person, defender: Person, damage: number, scene: AnyScene): number;
  /** One roll to surface. */
  surfaces(swimmer: Person, scene: AnyScene): boolean;
  /** What happens to a swimmer whose rolls have all failed, and whom nobody rescues. */
  drown(swimmer: Person, scene: AnyScene): void;
  /** What happens to someone whom heat or cold overcomes. */
  collapse(character: Person, scene: AnyScene): void;
}

/** The types of Ninja vs. Samurai. */
export interface NinjaVsSamurai extends Game {
  state: CharacterState;
  sheet: Sheet;
  kit: Kit;
  rules: Rules;
  environment: Environment;
  world: typeof WORLD;
  procedures: Procedures;
}

export type Person = Character<NinjaVsSamurai>;
export type AnyScene = Scene<NinjaVsSamurai>;
