/** Reads which attacks a Multiattack makes. */
import { SELF } from "./prose.ts";

/** An action that a Multiattack may name. */
export interface Option {
  readonly id: string;
  /** As `tidied` prose would have it. */
  readonly name: string;
  readonly isMelee: boolean;
  readonly isRanged: boolean;
}

interface Multiattack {
  /** The ids of its steps at close quarters, and from the back rank. Either may be empty. */
  readonly melee: readonly string[];
  readonly ranged: readonly string[];
  readonly isWhole: boolean;
}

const NUMBERS = "one two three four five six seven eight nine ten".split(" ");
const COUNT = `(${NUMBERS.join("|")})`;
const FILLER = new RegExp(
  `^(?:${SELF}|\\b(?:makes?|can|it|then|and|also|either|in \\w+ form|if it can)\\b|\\(\\w+ form\\)|[.,: ])*$`,
);
/** A routine that it need never use, or that is for another of its forms. */
const IS_A_CHOICE = /\b(?:form|in place of|like a|a humanoid)\b|^ make \w+ \w+ attacks$/;
const VARIED = /, (?:each one with a different weapon|only one of which can be (?:an? |with its )\w+(?: attack)?)/;

/** The one of `options` that a stat block calls `name`, in the singular or the plural. */
export function optionNamed<T extends Option>(name: string, options: readonly T[]): T | undefined {
  const singular = (word: string): string => word.replace(/s$/, "");
  return options.find((option) => singular(option.name) === singular(name));
}

/** One way to spend the action, such as "two with its claws and one with its bite". `options` has the best first. */
function routineOf(text: string, options: readonly Option[]): { steps: Option[]; isWhole: boolean } {
  const names = options.map(({ name }) => `${name.replace(/s$/, "").replace(/[^a-z' -]/g, ".")}s?`);
  const name = `(${[...names.sort((a, b) => b.length - a.length), "melee", "ranged"].join("|")})`;
  const terms = `uses? (?:its )?${name}|${COUNT} (?:(?:(?:ranged )?attacks? )?(?:with its|with her|to) ${name}|(?:${name} )?attacks?)|${name}`;
  const steps: Option[] = [];
  const rest = text
    .replace(VARIED, "")
    .replace(new RegExp(`\\b(?:${terms})\\b`, "g"), (term, used, count, weapon, kind, alone) => {
      // A bare name is a weapon that could be chosen in place of the last, as in "with its claws or spear".
      if (alone) return text.trim().startsWith(alone) ? "" : term;
      const named = used ?? weapon ?? kind ?? "melee";
      const fitting = {
        melee: options.filter((option) => option.isMelee),
        ranged: options.filter((option) => option.isRanged),
      }[named as string] ?? [optionNamed(named, options) as Option];
      if (fitting.length === 0) return term;
      for (let step = 0; step <= Math.max(0, NUMBERS.indexOf(count)); step++)
        steps.push((VARIED.test(text) && fitting[step]) || fitting[0]);
      return "";
    });
  return { steps, isWhole: FILLER.test(rest) };
}

/** Takes `tidied` prose. Of several routines the first is kept, and one made of ranged attacks beside it. */
export function multiattackOf(prose: string, options: readonly Option[]): Multiattack {
  const routines = prose
    .replace(new RegExp(`${COUNT} (?:melee )?attacks(?::|--)`), "")
    .replace(/\. it then /, " and ")
    .replace(/\. if it has an? (\w+) drawn, it can also make an? \1 attack/, " and one $1 attack")
    .split(/\.|(?:--|\b)or\b|\balternatively\b/)
    .map((text) => ({ text, ...routineOf(text, options) }));
  // What may be swapped in is no routine of its own.
  const full = routines.filter(({ text, steps }) => steps.length > 1 && !/in place of|instead of|^ if /.test(text));
  const melee = full.find(({ steps }) => steps.some(({ isMelee }) => isMelee));
  const ranged = full.find((routine) => routine !== melee && routine.steps.every(({ isRanged }) => isRanged));
  return {
    melee: melee?.steps.map(({ id }) => id) ?? [],
    ranged: ranged?.steps.map(({ id }) => id) ?? [],
    isWhole:
      full.length > 0 &&
      routines.every(
        (routine) => routine.isWhole || (routine !== melee && routine !== ranged && IS_A_CHOICE.test(routine.text)),
      ),
  };
}
