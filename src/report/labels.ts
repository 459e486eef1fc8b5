import type { About } from "../analysis/results.ts";
import type { MetricInfo } from "../engine/metric.ts";

/** The name of the character or side that a metric is about. */
export function nameOf({ characters, sides }: About, { character, side }: MetricInfo): string | undefined {
  return (character === undefined ? sides : characters).find(({ id }) => id === (character ?? side))?.name;
}

const PLURAL = /[^siu]s$|folk$|people$/i;

/** Whether the side goes by the name of a character, as it does when the scenario names no side. */
function isCharacter({ characters }: About, { side }: MetricInfo): boolean {
  return characters.some(({ id }) => id === side);
}

function someoneOf(about: About, metric: MetricInfo, name: string): string {
  if (about.sides.length === 1) return "someone";
  if (isCharacter(about, metric)) return `at least one ${name}`;
  const the = /^the /i.test(name) ? name : `the ${name}`;
  if (PLURAL.test(name)) return `someone among ${the}`;
  return /party$/i.test(name) ? `someone in ${the}` : `someone on side ${name}`;
}

/** What a role says by itself, whatever the game. */
function roleClause(about: About, metric: MetricInfo, name: string): string | undefined {
  switch (metric.role) {
    case "win":
      return `${name} ${PLURAL.test(name) && !isCharacter(about, metric) ? "win" : "wins"}`;
    case "everDown":
      return `${name} goes down`;
    case "anyDown":
      return `${someoneOf(about, metric, name)} goes down`;
    case "anyDead":
      return `${someoneOf(about, metric, name)} dies`;
    default:
      return undefined;
  }
}

/** The label as it reads inside a sentence: for a chance, a clause that can follow "the chance that". */
export function phraseOf(about: About, metric: MetricInfo): string {
  const { role, label, kind, unit } = metric;
  if (role === "draw" || role === "timeout") return `it ends in a ${role}`;
  const name = nameOf(about, metric);
  const clause = name === undefined ? undefined : roleClause(about, metric, name);
  if (clause !== undefined || (name !== undefined && label.startsWith(name))) return clause ?? label;
  const lowered = label.replace(/^\p{Lu}(?=[\p{Ll} ])/u, (letter) => letter.toLowerCase());
  // A mean's label may begin with a word of the game's that keeps its capital.
  return kind !== "mean" || lowered.split(" ")[0] === unit ? lowered : label;
}
