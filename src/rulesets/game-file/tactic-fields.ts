// The traits in which a character's tactics are written, what is worth trying for each, and how a player would say it.
import type { Plain } from "../../common/plain.ts";
import type { Roll } from "../../dice/dice.ts";
import type { Fields } from "../../engine/api/field.ts";
import { onlyIf } from "../declare.ts";
import type { Rulebook } from "./compile/rulebook.ts";
import type { Scope } from "./compile/scope.ts";
import type { FileGame } from "./game.ts";
import { type Action, isOnEnemies } from "./play/actions.ts";
import { type Line, linesOf, TARGET_RULES, type TargetRule } from "./play/tactics.ts";

type Sheet = FileGame["sheet"];

function ruleInWords(rule: TargetRule): string {
  if (typeof rule !== "string")
    return rule.length > 0 ? [`${rule[0]} first`, ...rule.slice(1)].join(", then ") : "the weakest";
  return { weakest: "the weakest", strongest: "the strongest", first: "the first in the file", random: "any" }[rule];
}

/** The conditions that a player might think of for an action. */
function conditionsFor({ target, effect, reachesDown }: Action, sheet: Sheet, book: Rulebook, scope: Scope): string[] {
  const { name = "" } = book.health;
  const full = book.changed.has(name) ? (sheet[name] as Roll).max : 0;
  const below = (who: string): string[] =>
    full > 0 ? [0.25, 0.5].map((share) => `${who}${name} <= ${Math.ceil(full * share)}`) : [];
  const inflicted = effect.outcomes
    .flatMap(({ changes }) => changes)
    .flatMap(({ verb, who, label }) => (verb === "inflict" ? `not ${who === "target" ? "target." : ""}${label}` : []));
  const isBuiltIn = (id: string): boolean => !scope.isDeclared(id);
  return [
    ...onlyIf(reachesDown, "target.down"),
    ...below(target === "self" ? "" : "target."),
    ...(target === "enemy" ? below("") : []),
    ...onlyIf(target === "enemies" && isBuiltIn("enemies"), "enemies >= 2", "enemies >= 3"),
    ...onlyIf(isBuiltIn("round"), "round = 1", "round > 1"),
    ...inflicted,
  ];
}

export function tacticFields(actions: readonly Action[], book: Rulebook, scope: Scope): Fields {
  const names = actions.map(({ name }) => name);
  const actionIn = ({ use }: Line): Action => actions[names.indexOf(use)];
  const attacks = (lines: readonly Line[]): boolean => lines.some((line) => isOnEnemies(actionIn(line)));
  const alwaysAttacks = (lines: readonly Line[]): boolean =>
    attacks(lines.filter((line) => line.when === undefined && !actionIn(line).isRestricted));
  /** Nobody means to stand idle, so a list keeps an attack that is always there. */
  const allows = (lines: Plain, sheet: Sheet): boolean =>
    [attacks, alwaysAttacks].every((has) => has(lines as unknown as Line[]) || !has(linesOf(sheet)));
  const rule = { type: "choice", choices: TARGET_RULES, orCharacters: true } as const;
  const line: Fields = {
    use: { type: "choice", choices: names, required: true, meaning: "The action." },
    target: { ...rule, meaning: "Whom it is used on, in place of the character's own rule." },
    when: {
      type: "formula",
      names: scope.names(),
      numbers: "whole",
      meaning: "It is used only if this holds, and on a target for whom it does.",
      tactic: {
        tries: (sheet, item) => conditionsFor(actionIn(item), sheet, book, scope),
        words: (when) => `when ${when}`,
      },
    },
  };
  return {
    actions: {
      type: "list",
      of: { type: "record", shorthand: "use", fields: line },
      default: names,
      meaning: "The actions that it has. It takes the first that is legal and whose `when` holds.",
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
      meaning: "Which enemy it acts on: the nearest to down, the farthest, the first in the file, any, or by a list.",
      tactic: {
        about: "whom {who} attack{s} first",
        stage: "fight",
        allows: (_, sheet) => attacks(linesOf(sheet)),
        words: (value) => `attack ${ruleInWords(value)}`,
      },
    },
  };
}
