// Which sides look for a plan, and what each is after.
import { InputError } from "../../common/input-error.ts";
import { suggest } from "../../common/suggest.ts";
import { quote } from "../../common/text.ts";
import type { AnyRuleset } from "../../engine/api/ruleset.ts";
import type { Setup } from "../../engine/api/setup.ts";
import { toId } from "../../scenario/parse/names.ts";
import type { About } from "../results.ts";
import { type Goal, type Goals, isBound, parseGoals } from "../search/goals.ts";
import { choicesOf } from "./plans.ts";
import type { Tactic } from "./tactics.ts";

export interface Aim {
  readonly side: string;
  readonly tactics: readonly Tactic[];
  readonly goals: Goals;
}

export interface AimOptions {
  /** Left out, the sides answer each other in turn. */
  readonly side?: string;
  /** As in `tune`. Left out, or with bounds alone, it is the side's chance to win. */
  readonly target?: string | readonly string[];
}

/** The side's chance to win the last contest that it is in. */
function winOf({ metrics }: About, setup: Setup, side: string): Goal | undefined {
  const members = setup.characters.filter((each) => each.side === side && each.count > 0).map(({ id }) => id);
  const wins = metrics.filter((metric) => metric.role === "win" && metric.side === side);
  const isIn = (stage: string | undefined): boolean =>
    setup.stages.some(({ id, who }) => id === (stage ?? id) && who.some((each) => members.includes(each)));
  const ofStages = wins.filter(({ stage }) => stage !== undefined);
  const last = (ofStages.length > 0 ? ofStages : wins).findLast(({ stage }) => isIn(stage));
  return last && { metric: last === ofStages.at(-1) ? wins[0].id : last.id, relation: "max" };
}

function goalsOf(about: About, win: Goal | undefined, texts: readonly string[]): Goals | undefined {
  if (texts.length === 0) return win && { target: win, bounds: [] };
  const { target, bounds } = parseGoals(texts, about.metrics);
  if (!isBound(target)) return { target, bounds };
  // `tune` would go as near to the bound as it can, which no player wants.
  return { target: win ?? { metric: target.metric, relation: target.relation === "<=" ? "min" : "max" }, bounds };
}

function sideNamed(typed: string, { sides, characters }: Setup): string {
  const id = toId(String(typed));
  if (sides.some((side) => side.id === id)) return id;
  const member = characters.find((character) => character.id === id);
  const ids = sides.map((side) => side.id);
  const advice = member ? `It is a character on the side ${member.side}.` : suggest(typed, ids);
  throw new InputError(`${quote(typed)} is no side. ${advice}`, { file: "--side" });
}

export function aimsOf(ruleset: AnyRuleset, setup: Setup, about: About, options: AimOptions, file: string): Aim[] {
  if (!Object.values(ruleset.traits ?? {}).some(({ tactic }) => tactic))
    throw new InputError(`${ruleset.title} marks none of its traits as a tactic, so there is nothing to search.`, {
      file,
    });
  const texts = [options.target ?? []].flat();
  const named = options.side === undefined ? setup.sides.map(({ id }) => id) : [sideNamed(options.side, setup)];
  const sides = named.map((side) => ({ side, tactics: choicesOf(ruleset, setup, side) }));
  const choosing = sides.filter(({ tactics }) => tactics.length > 0);
  if (texts.length > 0 && sides.length > 1 && choosing.length !== 1)
    throw new InputError(`Say whose target it is, with --side ${named.join(" or --side ")}.`, { file: "--target" });

  const aims = (texts.length > 0 && sides.length > 1 ? choosing : sides).flatMap(({ side, tactics }) => {
    const goals = goalsOf(about, winOf(about, setup, side), texts);
    return goals ? { side, tactics, goals } : [];
  });
  if (aims.length > 0) return aims;
  const fault = options.side === undefined ? "There is no contest here" : `The side ${named[0]} is in no contest`;
  const example = about.metrics.find(({ headline, role }) => headline && role !== "win") ?? about.metrics[0];
  throw new InputError(`${fault}, so say what to aim at, such as --target ${example?.id ?? "METRIC"}=min.`, { file });
}
