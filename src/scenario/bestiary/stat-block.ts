/** The parts of 5e-bits' format that are read, and the check that a monster has them. */
import { InputError } from "../../common/input-error.ts";
import { grouped, quote } from "../../common/text.ts";

export const ABILITY_SCORES = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"] as const;
export const SECTIONS = ["special_abilities", "actions", "reactions", "legendary_actions"] as const;
/** Later editions of the format add these. Nothing in them is modelled. */
export const OTHER_SECTIONS = ["bonus_actions", "lair_actions", "mythic_actions"] as const;
const DEFENCES = ["damage_resistances", "damage_immunities", "damage_vulnerabilities"] as const;

/** A trait, an action, a reaction or a legendary action. */
export interface Entry {
  readonly name: string;
  readonly desc?: string;
  readonly usage?: { readonly type?: string; readonly times?: number; readonly min_value?: number };
  readonly attack_bonus?: number;
  readonly damage?: readonly { readonly damage_dice?: string; readonly damage_type?: { readonly index?: string } }[];
  readonly actions?: readonly { readonly action_name?: string; readonly count?: number | string }[];
}

export type StatBlock = {
  readonly index: string;
  readonly name: string;
  readonly size?: string;
  readonly type?: string;
  readonly subtype?: string;
  readonly challenge_rating?: number;
  readonly hit_points: number;
  readonly armor_class: number | readonly { readonly type?: string; readonly value: number }[];
  readonly proficiencies?: readonly { readonly value: number; readonly proficiency: { readonly index: string } }[];
  readonly condition_immunities?: readonly { readonly index: string }[];
} & Readonly<Record<(typeof ABILITY_SCORES)[number], number>> & {
    readonly [Key in (typeof SECTIONS)[number] | (typeof OTHER_SECTIONS)[number]]?: readonly Entry[];
  } & { readonly [Key in (typeof DEFENCES)[number]]?: readonly string[] };

type Test = (value: unknown) => boolean;

const MOST = 100_000;
const LONGEST_PROSE = 10_000;
const MOST_ENTRIES = 100;

const isWhole =
  (least: number): Test =>
  (value) =>
    Number.isInteger(value) && Number(value) >= least && Number(value) <= MOST;
const isText =
  (longest: number): Test =>
  (value) =>
    typeof value === "string" && value.length <= longest;
const isName: Test = (value) => isText(100)(value) && /[\p{L}\d]/u.test(String(value)) && !/\p{C}/u.test(String(value));
const optional =
  (test: Test): Test =>
  (value) =>
    value === undefined || value === null || test(value);
const listOf =
  (test: Test): Test =>
  (value) =>
    Array.isArray(value) && value.length <= MOST_ENTRIES && value.every(test);
const having =
  (tests: Record<string, Test>): Test =>
  (value) =>
    typeof value === "object" &&
    value !== null &&
    Object.entries(tests).every(([key, test]) => test(Reflect.get(value, key)));

const isEntry = having({
  name: isName,
  desc: optional(isText(LONGEST_PROSE)),
  usage: optional(having({ times: optional(isWhole(1)), min_value: optional(isWhole(1)) })),
  attack_bonus: optional(isWhole(-MOST)),
  damage: optional(listOf(having({}))),
  actions: optional(listOf(having({}))),
});

/** Keys, what each must be in words, and the test of that. */
const REQUIREMENTS: readonly (readonly [readonly string[], string, Test])[] = [
  [["index", "name"], "a short name", isName],
  [["size", "type", "subtype"], "text", optional(isText(100))],
  [["hit_points", ...ABILITY_SCORES], `a whole number from 1 to ${grouped(MOST)}`, isWhole(1)],
  [["challenge_rating"], "a number, such as 0.25", optional((value) => typeof value === "number" && value >= 0)],
  [
    ["armor_class"],
    'a list such as [{ "type": "natural", "value": 13 }]',
    (value) => isWhole(0)(value) || (listOf(having({ value: isWhole(0) }))(value) && String(value) !== ""),
  ],
  [
    ["proficiencies"],
    'a list such as [{ "value": 4, "proficiency": { "index": "saving-throw-dex" } }]',
    optional(listOf(having({ value: isWhole(-MOST), proficiency: having({ index: isName }) }))),
  ],
  [DEFENCES, 'a list such as ["fire"]', optional(listOf(isText(200)))],
  [["condition_immunities"], 'a list such as [{ "index": "prone" }]', optional(listOf(having({ index: isName })))],
  [
    [...SECTIONS, ...OTHER_SECTIONS],
    `a list of at most ${MOST_ENTRIES} entries such as { "name": "Bite", "desc": "..." }, with whole numbers as numbers`,
    optional(listOf(isEntry)),
  ],
];

export function checkedStatBlock(given: unknown, position: number, file: string): StatBlock {
  const block: Record<string, unknown> = Object(given);
  const subject = isName(block.name) ? quote(String(block.name)) : `Entry ${position + 1}`;
  for (const [keys, wanted, test] of REQUIREMENTS) {
    const key = keys.find((each) => !test(block[each]));
    if (key === undefined) continue;
    const problem =
      block[key] === undefined
        ? `${subject} has no ${key}, so it is no monster in the format of 5e-bits/5e-database.`
        : `The ${key} of ${subject} must be ${wanted}.`;
    throw new InputError(problem, { file });
  }
  return block as StatBlock;
}
