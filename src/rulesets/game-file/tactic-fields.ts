// The traits in which a character's abilities and tactics are written, what is worth trying for each, and how a player would say it.

import type { Plain } from "../../common/plain.ts";
import type { Roll } from "../../dice/dice.ts";
import type { Field, Fields } from "../../engine/api/field.ts";
import { labelOf } from "../../engine/api/field.ts";
import { onlyIf } from "../declare.ts";
import { ACTION_FIELDS } from "./format.ts";
import type { Action } from "./rules/actions.ts";
import { isOnEnemies, isRestricted } from "./rules/actions.ts";
import { fieldOf, labelGiven } from "./rules/quantities.ts";
import type { Rulebook } from "./rules/rulebook.ts";
import type { Tactics, TargetRule, WrittenLine } from "./rules/tactics.ts";
import { TARGET_RULES } from "./rules/tactics.ts";
import type { Sheet } from "./state.ts";

const RULE_WORDS = {
  weakest: "the weakest",
  strongest: "the strongest",
  "most-dangerous": "the most dangerous",
  first: "the first listed",
  random: "at random",
};

function ruleInWords(rule: TargetRule): string {
  if (typeof rule === "string") return RULE_WORDS[rule];
  return rule.length > 0 ? [`${rule[0]} first`, ...rule.slice(1)].join(", then ") : "the weakest";
}

/** The conditions that a player might think of for an action. */
function conditionsFor(
  { target, effect, reachesDown, event }: Action,
  sheet: Sheet,
  { health, changed, scope, conditions }: Rulebook,
): string[] {
  const name = health?.name ?? "";
  const full = changed.has(name) ? ((sheet[name] as Roll | undefined)?.max ?? 0) : 0;
  const below = (who: string): string[] =>
    full > 0 ? [0.25, 0.5].map((share) => `${who}${name} <= ${Math.ceil(full * share)}`) : [];
  const inflicted = effect.outcomes
    .flatMap(({ changes }) => changes)
    .flatMap(({ verb, who, name }) =>
      verb === "inflict" && conditions.has(name) ? `not ${who === "target" ? "target." : ""}${name}` : [],
    );
  const isBuiltIn = (id: string): boolean => !scope.isDeclared(id);
  return [
    ...onlyIf(reachesDown, "target.down"),
    ...below(target === "self" ? "" : "target."),
    ...(target === "enemy" ? below("") : []),
    ...onlyIf(target === "enemies" && isBuiltIn("enemies"), "enemies >= 2", "enemies >= 3"),
    ...onlyIf(
      event?.startsWith("losing") && isBuiltIn("amount"),
      ...[0.15, 0.3].map((share) => `amount >= ${Math.max(2, Math.round(full * share))}`),
    ),
    ...onlyIf(isBuiltIn("round"), "round = 1", "round > 1"),
    ...inflicted,
  ];
}

function abilityFields({ game, vocabulary, scope }: Rulebook): Fields {
  const text = (key: string): Field => ({ type: "text", meaning: ACTION_FIELDS[key].meaning });
  const given = game.arguments.map((row): [string, Field] => {
    const named = {
      label: labelOf(row.name, { label: labelGiven(row) }),
      meaning: row.value.meaning ?? "An argument of the action that it uses.",
    };
    if (row.value.listOf === "actions") return [row.name, { type: "list", of: { type: "text" }, ...named }];
    const { default: _, required: __, ...field } = fieldOf(row, vocabulary);
    return [
      row.name,
      field.type === "choice" || field.type === "list" || field.type === "flag"
        ? (field as Field)
        : { type: "text", ...named },
    ];
  });
  const { steps, target, takes } = ACTION_FIELDS;
  const fields: Fields = {
    use: { type: "text", meaning: "The game's action, or another ability, that it is made from." },
    steps,
    ...Object.fromEntries(given),
    target,
    upTo: text("upTo"),
    when: { type: "formula", names: scope.names(), numbers: "whole", meaning: ACTION_FIELDS.when.meaning },
    cost: {
      type: "map",
      keys: {
        type: "choice",
        choices: [...game.attributes.filter(({ value }) => value.min?.text === "0"), ...game.counters].map(
          ({ name }) => name,
        ),
      },
      of: { type: "text" },
      meaning: ACTION_FIELDS.cost.meaning,
    },
    limit: { type: "text", meaning: "Uses in one fight." },
    takes,
    times: text("times"),
  };
  return {
    abilities: {
      type: "map",
      keys: { type: "text" },
      of: { type: "record", fields, shorthand: "steps" },
      meaning: "Its own actions, by name. Each uses one of the game's, or is a list of steps.",
    },
    unmodelled: {
      type: "list",
      of: { type: "text" },
      meaning: "What its stat block has and this sheet leaves out. Every answer names these.",
    },
  };
}

export function tacticFields(book: Rulebook, tacticsOf: (sheet: Sheet) => Tactics): Fields {
  const { hasAbilities, usualActions } = book;
  const actionIn = ({ use }: WrittenLine, sheet: Sheet): Action => tacticsOf(sheet).actionNamed(use);
  const attacksIn = (lines: readonly WrittenLine[], sheet: Sheet): WrittenLine[] =>
    lines.filter((line) => isOnEnemies(actionIn(line, sheet)) && !actionIn(line, sheet).event);
  const isAlwaysThere = (line: WrittenLine, sheet: Sheet): boolean =>
    line.when === undefined &&
    actionIn(line, sheet).costs.length + Object.keys(actionIn(line, sheet).limits).length === 0 &&
    (hasAbilities || !isRestricted(actionIn(line, sheet)));
  /** Nobody means to stand idle, so a list keeps an attack that is always there. */
  const allows = (lines: Plain, sheet: Sheet): boolean => {
    const [now, before] = [lines as unknown as WrittenLine[], (sheet.actions ?? []) as WrittenLine[]].map((each) =>
      attacksIn(each, sheet),
    );
    return (
      (now.length > 0 || before.length === 0) &&
      (now.some((line) => isAlwaysThere(line, sheet)) || !before.some((line) => isAlwaysThere(line, sheet)))
    );
  };
  const rule = { type: "choice", choices: TARGET_RULES, orCharacters: true } as const;
  const line: Fields = {
    use: {
      ...(hasAbilities ? { type: "text" } : { type: "choice", choices: [...book.actions.keys()] }),
      required: true,
      meaning: "The action.",
    },
    target: { ...rule, meaning: "Whom it is used on, in place of the character's own rule." },
    when: {
      type: "formula",
      names: book.scope.names(),
      numbers: "whole",
      meaning: "It is used only if this holds, and on a target for whom it does.",
      tactic: {
        tries: (sheet, item) => conditionsFor(actionIn(item, sheet), sheet, book),
        words: (when) => `when ${when}`,
      },
    },
  };
  return {
    ...(hasAbilities && abilityFields(book)),
    actions: {
      type: "list",
      of: { type: "record", shorthand: "use", fields: line },
      ...(!hasAbilities && { default: usualActions }),
      meaning: "The actions and reactions that it has. It takes the first that is legal and whose `when` holds.",
      tactic: {
        about: "which actions {who} take{s}",
        stage: "fight",
        allows,
        words: (lines) => (lines.length > 0 ? `use ${lines.join("; or else ")}` : "take no action"),
      },
    },
    target: {
      ...rule,
      default: "weakest",
      meaning:
        "Which enemy it acts on: the nearest to down, the farthest, the one who deals most, the first listed, any, or by a list.",
      tactic: {
        about: "whom {who} attack{s} first",
        stage: "fight",
        allows: (_, sheet) => tacticsOf(sheet).lines.some(({ action }) => isOnEnemies(action)),
        words: (value) => `attack ${ruleInWords(value)}`,
      },
    },
  };
}
