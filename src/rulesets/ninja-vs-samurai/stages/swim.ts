import { counted } from "../../../common/text.ts";
import type { ValuesOf } from "../../../engine/api/field.ts";
import type { Scene } from "../../../engine/api/scene.ts";
import type { Progress, Stage } from "../../../engine/api/stage.ts";
import { TICKS } from "../../declare.ts";
import { onlyIf } from "../../only-if.ts";
import { oddsAndEvensTopics } from "../common-rolls.ts";
import type { NinjaVsSamurai, Person } from "../game.ts";
import { endureHarshHour } from "../harsh-hour.ts";
import { withIllness } from "../illness.ts";
import { HARM } from "../metrics.ts";
import { journeyTopics, staminaAfterwards } from "../stamina.ts";
import { isDead, isStanding } from "../status.ts";
import { awarenessOf, enterWater, isRoughWater, leaveWater } from "../water.ts";
import { movementOf } from "../weather/precipitation.ts";
import { EXPOSURE_REPORTS } from "./exposure.ts";

const OPTIONS = {
  dives: { ...TICKS, meaning: "How many dives each swimmer makes; 1 without `yards`." },
  yards: {
    ...TICKS,
    unit: "yards",
    label: "Distance swum",
    meaning: "In place of `dives`: one dive for each MOV yards, rounded up.",
  },
  hours: { ...TICKS, default: 1, unit: "hours", meaning: "In cold water, the hours of exposure that come first." },
  rescues: {
    ...TICKS,
    default: 0,
    meaning: "How many drowning swimmers, in file order, a rope pulls out alive (assumed).",
  },
} as const;

/** Swimmers cross one at a time; the first two are the present swimmer's. */
const STATE = { divesLeft: 0, chancesLeft: 0, rescued: 0 };

type Options = ValuesOf<typeof OPTIONS>;
type Swim = Scene<NinjaVsSamurai, Options, typeof STATE>;

function divesFor(swimmer: Person, swim: Swim): number {
  const { dives = 1, yards } = swim.options;
  if (yards === undefined) return dives;
  return Math.ceil(yards / Math.max(swim.rules.leastDiveYards, movementOf(swimmer, true, swim))) | 0;
}

/** Surfacing after a dive (p. 66): each failed roll spends one of the chances that Awareness gave. */
function comesUp(swimmer: Person, swim: Swim): boolean {
  const { procedures, state, story } = swim;
  while (!procedures.surfaces(swimmer, swim)) {
    story?.say(`${swimmer.name} fails to surface, with ${counted(state.chancesLeft, "extra roll")} left from AWA.`);
    if (state.chancesLeft === 0) return false;
    state.chancesLeft--;
  }
  story?.say(`${swimmer.name} surfaces.`);
  return true;
}

function goUnder(swimmer: Person, swim: Swim): void {
  const { options, procedures, rules, state, story } = swim;
  if (state.rescued < options.rescues) {
    state.rescued++;
    story?.say(`A rope pulls ${swimmer.name} out alive.`);
  } else procedures.drown(swimmer, swim);
  if (rules.afterNearDrowning === "ashore" || isDead(swimmer)) state.divesLeft = 0;
}

/** One dive a call. */
function cross(swimmer: Person, swim: Swim): Progress {
  const { rules, state, story } = swim;
  if (state.divesLeft === 0 && !isDead(swimmer)) {
    state.divesLeft = divesFor(swimmer, swim);
    state.chancesLeft = awarenessOf(swimmer);
    story?.say(`${swimmer.name} has ${counted(state.divesLeft, "dive")} to make.`);
  }
  if (state.divesLeft > 0) {
    state.divesLeft--;
    if (!isStanding(swimmer)) story?.say(`${swimmer.name} is helpless in the water.`);
    if (isStanding(swimmer) ? !comesUp(swimmer, swim) : rules.helplessDrown) goUnder(swimmer, swim);
    if (rules.drowningChances === "per-dive") state.chancesLeft = awarenessOf(swimmer);
    if (state.divesLeft > 0) return "again";
  }
  state.chancesLeft = 0;
  leaveWater(swimmer);
}

export const SWIM: Stage<NinjaVsSamurai, Options, typeof STATE> = {
  meaning: "Dives, each ending in a roll to surface (p. 66).",
  options: OPTIONS,
  state: STATE,
  clock: "hour",
  narrated: true,

  plan(swim) {
    const { cast, environment, options, rules } = swim;
    const isCold = environment.water.includes("cold");
    const byYards = options.yards !== undefined;
    return withIllness(swim, {
      begin: onlyIf(isRoughWater(swim), { each: enterWater }),
      tick: [{ each: endureHarshHour }],
      end: [{ each: cross }, ...staminaAfterwards(swim)],
      ticks: isCold ? options.hours : 0,
      reads: () => ["awa", ...onlyIf(byYards, "mov"), ...onlyIf(isCold, "sta")],
      reports: [...HARM, "drowned", "diedOf.drowning", ...EXPOSURE_REPORTS],
      headline: ["drowned"],
      topics: [
        "swim",
        "hazard",
        ...onlyIf(isRoughWater(swim), "water"),
        ...onlyIf(byYards, "swim-yards", ...onlyIf(environment.precipitation !== "none", "footing")),
        ...onlyIf(
          cast.some(({ sheet }) => sheet.conditions.length > 0),
          "swim-conditions",
        ),
        ...onlyIf(options.rescues > 0 || rules.drowningDamage, "after-drowning"),
        ...onlyIf(isCold, "exposure", ...oddsAndEvensTopics(swim), ...journeyTopics(swim)),
      ],
    });
  },

  check: ({ environment, options }) => [
    ...onlyIf(options.dives !== undefined && options.yards !== undefined, {
      path: ["yards"],
      message: "give `dives` or `yards`, not both",
    }),
    ...onlyIf(options.hours > OPTIONS.hours.default && !environment.water.includes("cold"), {
      path: ["hours"],
      message: "hours count only in `cold` water, whatever the temperature",
      warning: true,
    }),
  ],
};
