import type { About } from "../analysis/results.ts";
import type { MetricInfo } from "../engine/metric.ts";

/** The name of the character or side that a metric is about. */
export function nameOf({ characters, sides }: About, { character, side }: MetricInfo): string | undefined {
  return (character === undefined ? sides : characters).find(({ id }) => id === (character ?? side))?.name;
}

/** "thugs win", but "Marcus wins" and "party wins". */
function winning(about: About, metric: MetricInfo): string {
  const name = nameOf(about, metric);
  if (name === undefined) return metric.label;
  const isSeveral = /[^siu]s$|folk$|people$/i.test(name) && !about.characters.some(({ id }) => id === metric.side);
  return `${name} ${isSeveral ? "win" : "wins"}`;
}

/** The label as it reads inside a sentence: for a chance, a clause that can follow "the chance that". */
export function phraseOf(about: About, metric: MetricInfo): string {
  const { role, label, kind, unit } = metric;
  if (role === "win") return winning(about, metric);
  if (role === "draw") return "it ends in a draw";
  if (role === "timeout") return "it ends in a timeout";
  const lowered = label.replace(/^\p{Lu}(?=[\p{Ll} ])/u, (letter) => letter.toLowerCase());
  const name = nameOf(about, metric);
  if (name !== undefined && label.startsWith(name)) return label;
  return kind === "chance" || lowered.split(" ")[0] === unit ? lowered : label;
}
