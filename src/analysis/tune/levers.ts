import type { Plain } from "../../common/plain.ts";
import { own } from "../../common/plain.ts";
import type { Field } from "../../engine/api/field.ts";
import type { CharacterSetup, Setup } from "../../engine/api/setup.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { compact } from "../../scenario/schema/schema.ts";
import { NONE } from "../../scenario/validate/read-value.ts";
import { boundsOf, plus, scoresOf } from "../sensitivity/tweaks.ts";
import { distinct } from "../tactics/values.ts";

// The things that a GM could change in an encounter, each with its values in order of how much they change it.

/** One value of one lever. Its `size` is about 1 for doubling a number, or for taking all of it away. */
export interface Notch {
  readonly path: string;
  readonly value: Plain;
  readonly size: number;
}

/** One way to move one lever, with the smallest notch first. */
export type Direction = readonly Notch[];

/** The shares by which a number is moved. A small whole number moves by ones, as the rounded values repeat. */
const SHARES = [0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.75, 0.9, 1, 1.5, 2, 3, 4];
/** A number that is 0, or nearly, moves as if it were this. */
const LEAST_SCALE = 4;
/** What a change that has no size counts as, such as another weapon or a lost ambush. */
const SWITCH = 0.45;
/** In the unit in which the temperature was written. */
const DEGREES = { step: 5, scale: 40 };

/** `least` is the lowest that a number may be. `scale` is the amount that counts as all of it. */
function numberDirections(path: string, now: number | string, least: number, scale?: number): Direction[] {
  const { min, max } = boundsOf(now);
  const whole = scale ?? Math.max(LEAST_SCALE, Math.abs(min + max) / 2);
  const steps = [...new Set(SHARES.map((share) => Math.max(1, Math.round(share * whole))))];
  const room = min - least;
  const downward = [...new Set(steps.map((step) => Math.min(step, room)))].filter((step) => step > 0);
  return [downward.map((step) => -step), steps].map((way) =>
    way.map((step) => ({ path, value: plus(now, step), size: Math.abs(step) / whole })),
  );
}

function directionsOf(path: string, field: Field, now: Plain | undefined, setup: Setup): Direction[] {
  const switches = (values: readonly Plain[]): Direction[] =>
    distinct(values, now ?? NONE).map((value) => [{ path, value, size: SWITCH }]);
  if (field.isLimit) return [];
  switch (field.type) {
    case "integer":
    case "dice": {
      // Rounds, hours and dives that are taken to 0 would take the stage away.
      const least = field.min === 0 && now !== 0 && path.startsWith("stages.") ? 1 : Math.max(0, field.min ?? 0);
      return typeof now === "number" || typeof now === "string" ? numberDirections(path, now, least) : [];
    }
    case "temperature": {
      if (typeof now !== "string") return [];
      const steps = Array.from({ length: 12 }, (_, at) => (at + 1) * DEGREES.step);
      const notch = (step: number): Notch => {
        return {
          path,
          value: `${plus(Number.parseFloat(now), step)}${now.at(-1)}`,
          size: Math.abs(step) / DEGREES.scale,
        };
      };
      return [steps.map((step) => notch(-step)), steps.map(notch)];
    }
    case "flag":
      return switches([!now]);
    case "choice":
      return field.tactic || now === undefined ? [] : switches(field.choices);
    case "side":
      return switches([NONE, ...setup.sides.map(({ id }) => id)]);
    case "entry":
      return path.startsWith("characters.") ? switches([NONE, ...Object.keys(setup.catalogs[field.catalog])]) : [];
    case "list": {
      const items = Array.isArray(now) ? now : [];
      const isWeather = path.includes("environment.") && field.of.type === "choice";
      const more = isWeather ? field.of.choices.filter((word) => !items.includes(word)) : [];
      const lists = [...items.map((_, at) => items.toSpliced(at, 1)), ...more.map((word) => [...items, word])];
      // To make a foe's list empty would only have it stand idle.
      return switches(lists.filter((list) => isWeather || list.length > 0).map((list) => compact(field, list)));
    }
    default:
      return [];
  }
}

function foeDirections(scenario: Scenario, setup: Setup, foe: CharacterSetup): Direction[] {
  const { id, count, side, sheet } = foe;
  const allies = setup.characters.filter((each) => each.side === side).reduce((sum, each) => sum + each.count, 0);
  const numbers = numberDirections(`characters.${id}.count`, count, allies > count ? 0 : 1, count);
  const scores = scoresOf(scenario, foe, []).flatMap((score) => {
    if (!("path" in score)) return [];
    // A foe with no health, or no actions, is no longer the same encounter.
    const least = Math.min(boundsOf(score.value).min, Math.max(1, Math.ceil(boundsOf(score.value).min / 4)));
    return numberDirections(score.path, score.value, least);
  });
  const gear = Object.entries(scenario.ruleset.traits ?? {})
    .filter(([key, { type, maximumOf }]) => type === "entry" || (!maximumOf && type !== "choice" && own(sheet, key)))
    .flatMap(([key, field]) => directionsOf(`characters.${id}.${key}`, field, own(sheet, key), setup));
  return [...numbers, ...scores, ...gear];
}

/** The foes' number, strength and gear, the stages' options and the weather. The first side's sheets are left alone. */
export function leversOf(scenario: Scenario): Direction[] {
  const { ruleset, cells, featured } = scenario;
  const { setup } = cells[featured];
  const present = setup.characters.filter(
    ({ id, count }) => count > 0 && setup.stages.some(({ who }) => who.includes(id)),
  );
  const foes = present.filter(({ side }) => side !== present[0].side);
  const options = setup.stages.flatMap(({ kind, options }, position) =>
    Object.entries(ruleset.stages[kind].options ?? {}).flatMap(([key, field]) =>
      directionsOf(`stages.${position}.${kind}.${key}`, field, own(options, key), setup),
    ),
  );
  const weather = Object.entries(ruleset.environment ?? {}).flatMap(([key, field]) => {
    const places = setup.stages.map(({ kind, environment, ownEnvironment }, position): [string, Plain | undefined] => [
      `${ownEnvironment.includes(key) ? `stages.${position}.${kind}.` : ""}environment.${key}`,
      own(environment, key),
    ]);
    return [...new Map(places)].flatMap(([path, now]) => directionsOf(path, field, now, setup));
  });
  return [...foes.flatMap((foe) => foeDirections(scenario, setup, foe)), ...options, ...weather].filter(
    (direction) => direction.length > 0,
  );
}
