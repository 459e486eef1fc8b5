import { InputError } from "../../common/input-error.ts";
import { quote } from "../../common/text.ts";
import type { Setup } from "../../engine/api/setup.ts";
import { entriesOf, type LocatedNode, placeAt } from "../parse/located-node.ts";
import { PLAY, type Schema } from "../schema/schema.ts";

/** The sides that a draft's `play` names, each with how it plays. */
export function playIn(draft: LocatedNode, { sections }: Schema): [side: string, how: unknown][] {
  const play = sections.play === PLAY ? entriesOf(entriesOf(draft).get("play")) : [];
  return [...play].flatMap(([side, { value }]) => (value === null ? [] : [[side, value]]));
}

/** Refuses perfect play where it has no one meaning. */
export function checkPerfectPlay(
  { perfect, characters, stages }: Setup,
  draft: LocatedNode,
  { ruleset }: Schema,
): void {
  if (!perfect) return;
  const contests = stages.flatMap(({ name, kind, who }) => {
    const sides = new Set(characters.flatMap(({ id, side, count }) => (count > 0 && who.includes(id) ? side : [])));
    return ruleset.stages[kind].contends ? { name, sides } : [];
  });
  if (contests.length === 0) {
    const problem = "Perfect play is for winning a contest, such as a fight, and this scenario has none.";
    throw new InputError(problem, placeAt(draft, ["play", perfect[0]]));
  }
  for (const { name, sides } of contests) {
    const [first, second] = perfect.filter((side) => sides.has(side));
    if (second === undefined || sides.size === 2) continue;
    const problem = `${quote(first)} and ${quote(second)} cannot both play perfectly in the stage ${quote(name)}`;
    throw new InputError(
      `${problem}: with ${sides.size} sides, one's gain is not the other's loss, so there is no one best play. Keep one.`,
      placeAt(draft, ["play", second]),
    );
  }
}
