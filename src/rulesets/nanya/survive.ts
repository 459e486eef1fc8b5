import { counted } from "../../common/text.ts";
import type { Dice } from "../../dice/dice.ts";
import type { ValuesOf } from "../../engine/api/field.ts";
import type { Scene } from "../../engine/api/scene.ts";
import type { Stage } from "../../engine/api/stage.ts";
import { AMOUNT, BONUS, DIE, INTERVAL, onlyIf, section, TICKS } from "../declare.ts";
import type { Nanya, Traveller } from "./characters.ts";
import { isDead } from "./characters.ts";

export const SURVIVE_SETTINGS = {
  ...section("survive", "Planetary Climates", {
    effectDie: { ...DIE, default: "1d100", label: "Effect Chart", meaning: "The die of the Effect Chart." },
    blueShare: {
      type: "share",
      default: 0.1,
      basis: "assumed",
      meaning: "The Effect Chart gives Blue up to this share of the skill.",
    },
    yellowShare: {
      type: "share",
      default: 0.5,
      basis: "assumed",
      meaning: "It gives Yellow up to this share of the skill.",
    },
    redShare: {
      type: "share",
      default: 1,
      basis: "assumed",
      meaning: "It gives Red up to this share of the skill, and White above.",
    },
    alwaysWhiteAt: { ...BONUS, default: 100, basis: "assumed", meaning: "From this roll up it always gives White." },
    insanityPerHecton: {
      ...INTERVAL,
      default: 1,
      unit: "%",
      meaning: "What an unsafe hecton adds, unless the Effect Chart gives Yellow or Blue.",
    },
    insaneAt: {
      ...INTERVAL,
      default: 100,
      unit: "%",
      meaning: "The insanity at which a character starts to lose Life Points.",
    },
    insanityDamage: {
      ...AMOUNT,
      default: 5,
      label: "Life Points lost",
      meaning: "The Life Points that each later hecton costs.",
    },
    effectRollWhenInsane: {
      type: "choice",
      choices: ["ignored", "protects"],
      default: "ignored",
      basis: "reading",
      meaning: "Whether Yellow or Blue still spares a character who is insane.",
    },
  }),
  ...section("survive-again", "Planetary Climates", {
    safeHectonsRenew: {
      type: "flag",
      default: true,
      basis: "assumed",
      meaning:
        "Whether each stage has safe hectons of its own. Otherwise earlier stages in the same climate use them up.",
    },
  }),
};

type Rules = ValuesOf<typeof SURVIVE_SETTINGS>;
type Surviving = Nanya & { rules: Rules };

type Colour = "Blue" | "Yellow" | "Red" | "White";

function upTo(share: number, skill: number, rules: Rules): number {
  // The nudge keeps a tenth of 30 from being a hair under 3.
  return Math.min(rules.alwaysWhiteAt - 1, Math.floor(skill * share + 1e-9));
}

function colourOf(rolled: number, skill: number, rules: Rules): Colour {
  if (rolled <= upTo(rules.blueShare, skill, rules)) return "Blue";
  if (rolled <= upTo(rules.yellowShare, skill, rules)) return "Yellow";
  return rolled <= upTo(rules.redShare, skill, rules) ? "Red" : "White";
}

/** Whether the Effect Chart gives Yellow or Blue. Asked this way it is two branches for the exact solver, not 100. */
function givesYellowOrBlue(skill: number, rules: Rules, dice: Dice): boolean {
  return dice.atMost(rules.effectDie, upTo(Math.max(rules.blueShare, rules.yellowShare), skill, rules));
}

const OPTIONS = { hectons: { ...TICKS, required: true, unit: "hectons", meaning: "How long it lasts." } } as const;

type Options = ValuesOf<typeof OPTIONS>;

interface Kit {
  /** The climate's place among those visited. */
  readonly climate: number;
  /** For each character, the safe hectons that earlier stages have used. */
  readonly used: readonly number[];
}

type Survive = Scene<Surviving, Options, object, Kit>;

function isSpared(traveller: Traveller, skill: number, { dice, rules, story }: Survive): boolean {
  const spared = givesYellowOrBlue(skill, rules, dice);
  if (story !== undefined) {
    const [who, colour] = [traveller.name, colourOf(story.lastTotal, skill, rules)];
    story.say(`${who} rolls ${colour}, at skill ${skill}%.`, { kind: "effect", who, colour });
  }
  return spared;
}

function tellSafeHectons({ cast, environment, kit, story }: Survive): void {
  if (story === undefined) return;
  for (const { climates, index, name } of cast.filter((traveller) => !isDead(traveller))) {
    const skill = climates[kit.climate];
    const safe = counted(Math.max(0, skill - kit.used[index]), "hecton");
    story.say(`${name} has ${skill}% skill in the ${environment.climate?.id} climate, and is safe for ${safe}.`);
  }
}

/** As many hectons as the skill percent are safe. Later ones add insanity, and after 100% they cost Life Points. */
function endureHecton(traveller: Traveller, scene: Survive): void {
  const { dice, kit, rules, story } = scene;
  const skill = traveller.climates[kit.climate];
  if (isDead(traveller) || !scene.reached(skill - kit.used[traveller.index] + 1)) return;
  if (!traveller.isInsane) {
    if (isSpared(traveller, skill, scene)) return;
    traveller.insanity = Math.min(rules.insaneAt, traveller.insanity + rules.insanityPerHecton);
    traveller.isInsane = traveller.insanity === rules.insaneAt ? 1 : 0;
    story?.say(`${traveller.name} is ${traveller.insanity}% insane.`);
  } else if (rules.effectRollWhenInsane === "ignored" || !isSpared(traveller, skill, scene)) {
    const damage = dice.total(rules.insanityDamage);
    const left = traveller.lifePoints - damage;
    story?.say(
      `Insanity costs ${traveller.name} ${counted(damage, "Life Point")} (${traveller.lifePoints} to ${left}).`,
    );
    traveller.lifePoints = Math.max(0, left);
    story?.harmed(traveller, damage, "insanity");
    if (isDead(traveller)) story?.say(`${traveller.name} is dead.`);
  }
}

export const SURVIVE: Stage<Surviving, Options, object, Kit> = {
  meaning: "Hectons in a climate, which bring insanity and then death. A hecton's length is unknown.",
  options: OPTIONS,
  clock: "hecton",
  narrated: true,

  kit({ environment, everyone, position, rules, table }) {
    const climate = environment.climate?.id ?? "";
    const earlier = table.stages.slice(0, rules.safeHectonsRenew ? 0 : position);
    const spent = ({ id }: Traveller): number =>
      earlier
        .filter(
          (stage) => stage.kind === "survive" && stage.environment.climate?.id === climate && stage.who.includes(id),
        )
        .reduce((sum, stage) => sum + (stage.options as Options).hectons, 0);
    return { climate: everyone[0]?.kit.indexOf(climate) ?? 0, used: everyone.map(spent) };
  },

  plan: ({ cast, options, table }) => ({
    begin: [tellSafeHectons],
    tick: [{ each: endureHecton, isSettled: () => cast.every(isDead) }],
    ticks: options.hectons,
    reads: () => ["climates"],
    reports: [
      "standing",
      "insane",
      "dead",
      "diedOf.insanity",
      "anyDead",
      "wiped",
      "deaths",
      "lifePoints",
      "hectonsToDeath",
    ],
    headline: ["dead", "insane", "hectonsToDeath"],
    topics: [
      "survive",
      ...onlyIf(
        cast.some(({ sheet }) => sheet.lifePoints === undefined),
        "rolled-life",
      ),
      ...onlyIf(
        cast.some(({ sheet }) => sheet.climates === undefined),
        "rolled-skills",
      ),
      ...onlyIf(table.stages.length > 1, "survive-again"),
    ],
  }),

  check: ({ environment }) =>
    onlyIf(environment.climate === undefined, {
      path: [],
      message: "survive needs `environment.climate`, such as desert",
    }),
};
