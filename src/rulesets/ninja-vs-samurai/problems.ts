import type { ResolvedScenario } from "../../engine/api/scene.ts";
import type { Problem } from "../../engine/api/setup.ts";
import { onlyIf } from "../declare.ts";
import type { NinjaVsSamurai, Rules } from "./game.ts";
import { hasOtherMaximum } from "./health.ts";
import type { Sheet } from "./sheet.ts";
import { ATTRIBUTES } from "./sheet.ts";
import type { Technique } from "./sheet-techniques.ts";

type Resolved = ResolvedScenario<NinjaVsSamurai>;

/** What can have no effect at each timing. */
const IDLE: Record<Technique["timing"], readonly (keyof Technique)[]> = {
  control: ["allOut"],
  action: ["control", "reaction", "forfeitControl"],
  reaction: [
    "control",
    "action",
    "damage",
    "forfeitControl",
    "inflicts",
    "bleeds",
    "holds",
    "harmless",
    "allOut",
    "critical",
  ],
};

function problemsOfRules({ controlDie, criticalTable, criticalTableDie }: Rules): Problem[] {
  const problems: Problem[] = [];
  if (controlDie.min === controlDie.max) {
    problems.push({
      path: ["rules", "controlDie"],
      message: "this always ties, and ties are rolled again; use a die such as 1d12",
    });
  }
  const isAscending = criticalTable.every(({ upTo }, i) => i === 0 || upTo > criticalTable[i - 1].upTo);
  if (!isAscending || (criticalTable.at(-1)?.upTo ?? -Infinity) < criticalTableDie.max) {
    problems.push({
      path: ["rules", "criticalTable"],
      message: `its rows' \`upTo\` must rise, and reach ${criticalTableDie.max}`,
    });
  }
  return problems;
}

function problemsOfSheet(id: string, sheet: Sheet): Problem[] {
  const negative = (Object.keys(ATTRIBUTES) as (keyof typeof ATTRIBUTES)[])
    .filter((key) => sheet[key].max < 0)
    .map((key) => ({
      path: ["characters", id, key],
      message: `${sheet[key].text} is below 0; an attribute is 0 or more`,
    }));
  const unusable = sheet.techniques
    .filter(({ use }) => use.needsWeapon && sheet.weapon === undefined)
    .map(({ use }) => ({
      path: ["characters", id, "techniques"],
      message: `${use.id} needs a weapon, so ${id} never uses it`,
      warning: true,
    }));
  return [...negative, ...unusable];
}

function problemsOfStart({ id, sheet }: Resolved["characters"][number], { rules, stages }: Resolved): Problem[] {
  const { hea, conditions } = sheet;
  const warning = (key: string, message: string): Problem => ({
    path: ["characters", id, key],
    message,
    warning: true,
  });
  const starts = (isSure: boolean): string => `${id} ${isSure ? "starts" : "may start"}`;
  const fights = stages.some(({ kind, who }) => kind === "fight" && who.includes(id));
  return [
    ...onlyIf(
      hea.max >= 0 && Math.max(0, hea.min) <= rules.knockoutAt,
      warning(
        "hea",
        `${starts(hea.max <= rules.knockoutAt)} down, as anyone is at ${rules.knockoutAt} HEA or less, which does not count as going down${hea.max <= rules.deathAt ? ", though it counts among the dead" : ""}`,
      ),
    ),
    ...(hasOtherMaximum(sheet) && hea.max > sheet.maxHea.min
      ? [
          warning(
            "hea",
            `${starts(hea.min > sheet.maxHea.max)} with more HEA than its maxHea, and heals only up to maxHea`,
          ),
        ]
      : []),
    ...onlyIf(
      conditions.timed?.size && !fights,
      warning("conditions", `a condition for so many rounds acts only in a fight, and ${id} is in none`),
    ),
  ];
}

function alliesAsTargets({ id, side, sheet }: Resolved["characters"][number], { characters }: Resolved): Problem[] {
  const { target } = sheet;
  const allies =
    typeof target === "string" ? [] : characters.filter((other) => other.side === side && target.includes(other.id));
  return allies.map((ally) => ({
    path: ["characters", id, "target"],
    message: `${ally.id} is on its own side, so ${id} never attacks it`,
    warning: true,
  }));
}

function problemsOfTechnique(technique: Technique): Problem[] {
  return IDLE[technique.timing]
    .filter((key) => technique[key])
    .map((key) => ({
      path: ["techniques", technique.id, key],
      message: `${technique.id}'s \`${key}\` has no effect with \`timing: ${technique.timing}\``,
      warning: true,
    }));
}

export function problemsOfScenario(table: Resolved): Problem[] {
  const { characters, rules } = table;
  const used = new Set(characters.flatMap(({ sheet }) => sheet.techniques.map(({ use }) => use)));
  return [
    ...problemsOfRules(rules),
    ...characters.flatMap(({ id, sheet }) => problemsOfSheet(id, sheet)),
    ...characters.flatMap((character) => problemsOfStart(character, table)),
    ...characters.flatMap((character) => alliesAsTargets(character, table)),
    ...[...used].flatMap(problemsOfTechnique),
  ];
}
