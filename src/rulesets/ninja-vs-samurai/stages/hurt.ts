import type { ValuesOf } from "../../../engine/api/field.ts";
import type { Scene } from "../../../engine/api/scene.ts";
import type { Stage } from "../../../engine/api/stage.ts";
import { AMOUNT, DIE, onlyIf, section } from "../../declare.ts";
import type { AnyScene, NinjaVsSamurai, Person } from "../game.ts";
import { armorOf, isDead, kill, suffer } from "../health.ts";
import { journeyTopics, staminaAfterwards, waste } from "../journey.ts";
import { HARM } from "../metrics.ts";
import { because, passes } from "../rolls.ts";

// Harm that takes no time: falls, traps and want of air.

export const HURT_SETTINGS = {
  ...section("hurt", "p. 62", {
    armorStopsHurt: {
      type: "flag",
      default: false,
      basis: "assumed",
      meaning: "Whether armour is taken off the damage of a hurt stage.",
    },
    hurtRoll: {
      type: "choice",
      choices: ["each", "shared"],
      default: "each",
      basis: "assumed",
      meaning: "A hurt stage's damage is rolled for each character, or once for all.",
    },
  }),
  ...section("suffocation", "p. 61", {
    suffocationDie: {
      ...DIE,
      default: "1d6",
      label: "Breath Roll",
      meaning: "The character's die against suffocation.",
    },
    suffocationGmDie: {
      ...DIE,
      default: "1d6",
      basis: "assumed",
      label: "Opponent's roll",
      meaning: "The opponent's die in suffocation.",
    },
  }),
};
declare module "../game.ts" {
  interface Rules extends ValuesOf<typeof HURT_SETTINGS> {}
}

const OPTIONS = {
  damage: { ...AMOUNT, required: true, label: "Damage", meaning: "The HEA lost. A fall costs 1 a foot." },
} as const;

type Options = ValuesOf<typeof OPTIONS>;
type Hurt = Scene<NinjaVsSamurai, Options>;

function take(character: Person, damage: number, scene: Hurt): void {
  const armor = scene.rules.armorStopsHurt ? armorOf(character, scene.rules) : 0;
  suffer(
    character,
    "is hurt",
    Math.max(0, damage + because(scene.story, "Damage", 0 - armor, "armour")),
    "hurt",
    scene,
  );
}

function hurtOne(character: Person, scene: Hurt): void {
  if (!isDead(character)) take(character, scene.dice.total(scene.options.damage), scene);
}

function hurtAll(scene: Hurt): void {
  const damage = scene.dice.total(scene.options.damage);
  for (const character of scene.cast) if (!isDead(character)) take(character, damage, scene);
}

export const HURT: Stage<NinjaVsSamurai, Options> = {
  meaning: "Falls, traps and the like (p. 62).",
  options: OPTIONS,
  narrated: true,
  plan: ({ rules }) => ({
    begin: [rules.hurtRoll === "each" ? { each: hurtOne } : hurtAll],
    reads: () => onlyIf(rules.soakPerDef > 0, "def"),
    reports: [...HARM, "diedOf.hurt"],
    headline: ["down", "dead"],
    topics: ["hurt"],
  }),
};

/** After a failure there are as many more rolls as STA, and each that fails costs 1 (p. 61). */
function struggle(character: Person, scene: AnyScene): void {
  const { rules, story } = scene;
  if (isDead(character)) return;
  for (let isFirst = true; !passes(rules.suffocationDie, rules.suffocationGmDie, 0, scene); isFirst = false) {
    if (!isFirst) waste(character);
    story?.say(`${character.name} cannot breathe, and has ${character.sta} STA left.`);
    if (character.sta === 0) {
      kill(character, "suffocation", scene);
      story?.harmed(character, 0, "suffocation");
      return;
    }
  }
  story?.say(`${character.name} draws breath.`);
}

export const SUFFOCATION: Stage<NinjaVsSamurai> = {
  meaning: "A struggle for air, to the death (p. 61).",
  narrated: true,
  plan: (scene) => ({
    begin: [{ each: struggle }],
    end: staminaAfterwards(scene),
    reads: () => ["sta"],
    reports: [...HARM, "suffocated", "diedOf.suffocation"],
    headline: ["suffocated"],
    topics: ["suffocation", "hazard", ...journeyTopics(scene)],
  }),
};
