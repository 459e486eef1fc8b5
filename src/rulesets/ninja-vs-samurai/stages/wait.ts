import type { ValuesOf } from "../../../engine/api/field.ts";
import type { Joined, Stage } from "../../../engine/api/stage.ts";
import { TICKS } from "../../declare.ts";
import { onlyIf } from "../../only-if.ts";
import { bleeding } from "../fight/rules/bleeding.ts";
import type { AnyScene, NinjaVsSamurai, Person } from "../game.ts";
import { HARM } from "../metrics.ts";
import { ROUND_JOINS, type RoundHooks } from "../round-hooks.ts";
import { recover, startingWounds } from "../starting-state.ts";
import { WEATHER_RULES } from "../weather/index.ts";

const OPTIONS = { rounds: { ...TICKS, required: true, unit: "rounds", meaning: "How long it lasts." } } as const;

type Hooks = Joined<RoundHooks<NinjaVsSamurai, AnyScene>, typeof ROUND_JOINS>;

export const WAIT_RULES = { startingWounds, bleeding, ...WEATHER_RULES };

/** Whether bleeding and the storm have nothing left to do. */
function isQuiet({ cast, environment, world }: AnyScene): boolean {
  return (environment.storm === "none" || world.stormRounds <= 0) && cast.every((each) => each.bleeding === 0);
}

export const WAIT: Stage<NinjaVsSamurai, ValuesOf<typeof OPTIONS>> = {
  meaning: "Only the ends of rounds: bleeding and the storm go on.",
  options: OPTIONS,
  clock: "round",
  narrated: true,
  touchesEveryone: true,
  plan(scene) {
    const hooks = scene.join("wait", ROUND_JOINS) as Hooks;
    const ownSteps: unknown[] = Object.values(WAIT_RULES).map(({ endOfRound }) => endOfRound);
    const hasOnlyOwnRules = hooks.endOfRound.every((step) => ownSteps.includes(step));
    return {
      begin: [...hooks.atStart, ...hooks.beforeFirstRound],
      tick: hooks.endOfRound,
      end: onlyIf(
        scene.cast.some(({ sheet }) => sheet.conditions.timed),
        { each: (character: Person) => recover(character, scene.options.rounds) },
      ),
      ticks: scene.options.rounds,
      // Nothing is known of what a plugin's rule may yet do.
      isSettled: (now) => hasOnlyOwnRules && isQuiet(now),
      reads: (character) => [...onlyIf(scene.rules.soakPerDef > 0, "def"), ...hooks.reads(character, scene)],
      reports: [...HARM, "diedOf.bleeding", "diedOf.storm", "lightOut", "roundsToDown"],
      headline: ["dead"],
      topics: hooks.topics(scene),
    };
  },
};
