import { capitalised } from "../../common/text.ts";
import type { Metric, Role } from "../api/metric.ts";
import type { Character } from "../api/scene.ts";
import type { Program } from "../compile/program.ts";

/** The first of these that holds is a character's fate. */
const FATES: readonly Role[] = ["dead", "down", "collapsed", "fled", "standing"];
const MOST_NAMED = 12;

/** How a trial left everyone, by the roles of the game's metrics: "Standing: Kanuki (153 HEA). Dead: Thug." */
export function fatesOf({ cast, ruleset }: Program): string | undefined {
  const metrics: Metric[] = Object.values(ruleset.metrics ?? {});
  const metricOf = (role: Role): Metric | undefined =>
    metrics.find((metric) => metric.role === role && metric.type !== "world");
  const read = (role: Role, character: Character): unknown => metricOf(role)?.of(character);
  if (!FATES.some(metricOf)) return undefined;
  const otherwise = metricOf("standing") ? "out" : metricOf("down") ? "standing" : "alive";
  const health = metricOf("health");

  const byFate = new Map<string, string[]>([otherwise, ...FATES.toReversed()].map((fate) => [fate, []]));
  for (const character of cast.everyone) {
    const fate = FATES.find((role) => read(role, character)) ?? otherwise;
    const left = health && fate !== "dead" ? ` (${`${read("health", character)} ${health.unit ?? ""}`.trim()})` : "";
    byFate.get(fate)?.push(character.name + left);
  }
  return [...byFate]
    .filter(([, names]) => names.length > 0)
    .map(([fate, names]) => {
      const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
      return `${capitalised(fate)}: ${names.slice(0, MOST_NAMED).join(", ")}${more}.`;
    })
    .join(" ");
}
