import type { ValuesOf } from "../../../engine/api/field.ts";
import type { Joined } from "../../../engine/api/hooks.ts";
import type { Stage } from "../../../engine/api/stage.ts";
import { onlyIf, TICKS } from "../../declare.ts";
import { bleeding } from "../fight/rules/bleeding.ts";
import { outlastConditions } from "../fight/rules/conditions.ts";
import type { AnyScene, NinjaVsSamurai, Person, RoundHooks } from "../game.ts";
import { ROUND_JOINS } from "../game.ts";
import { startingWounds } from "../health.ts";
import { HARM } from "../metrics.ts";
import { WEATHER_RULES } from "../weather.ts";

const OPTIONS = { rounds: { ...TICKS, required: true, unit: "rounds", meaning: "How long it lasts." } } as const;

type Hooks = Joined<RoundHooks<NinjaVsSamurai, AnyScene>, typeof ROUND_JOINS>;

export const WAIT_RULES = { startingWounds, bleeding, ...WEATHER_RULES };

export const WAIT: Stage<NinjaVsSamurai, ValuesOf<typeof OPTIONS>> = {
  meaning: "Only the ends of rounds: bleeding and the storm go on.",
  options: OPTIONS,
  clock: "round",
  narrated: true,
  touchesEveryone: true,
  plan(scene) {
    const hooks = scene.join("wait", ROUND_JOINS) as Hooks;
    return {
      begin: [...hooks.atStart, ...hooks.beforeFirstRound],
      tick: hooks.endOfRound,
      end: onlyIf(
        scene.cast.some(({ sheet }) => sheet.conditions.timed),
        { each: (character: Person) => outlastConditions(character, scene.options.rounds) },
      ),
      ticks: scene.options.rounds,
      reads: (character) => [...onlyIf(scene.rules.soakPerDef > 0, "def"), ...hooks.reads(character, scene)],
      reports: [...HARM, "diedOf.bleeding", "diedOf.storm", "lightOut", "roundsToDown"],
      headline: ["dead"],
      topics: hooks.topics(scene),
    };
  },
};
