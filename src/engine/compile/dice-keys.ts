// What a seeded roll is keyed by. No key depends on what else is in the scenario, beyond its own like, so two variants
// roll the same dice wherever they do the same thing (common random numbers).
import { mix } from "../../dice/stream.ts";
import type { StageRules } from "../api/hooks.ts";
import type { AnyRuleset } from "../api/ruleset.ts";
import type { ResolvedScenario, StageSheet } from "../api/scene.ts";
import type { Step } from "../api/stage.ts";

/** 32-bit FNV-1a, scrambled so that like texts give keys far apart. */
function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return mix(hash);
}

/** Numbers the names that come again: the second "fight" is "fight 1". */
function numbering(): (name: string) => string {
  const seen = new Map<string, number>();
  return (name) => {
    const earlier = seen.get(name) ?? 0;
    seen.set(name, earlier + 1);
    return `${name} ${earlier}`;
  };
}

export function attributeKey(attribute: string): number {
  return hashOf(attribute);
}

/**
 * For each character as written, from its side's place and its own place in the side. Its copies take the keys that
 * follow. Those who are in no stage are counted apart.
 */
export function characterKeys({ characters, stages }: ResolvedScenario): number[] {
  const inPlay = new Set(stages.flatMap(({ who }) => who));
  const sides = [...new Set(characters.filter(({ id }) => inPlay.has(id)).map(({ side }) => side))];
  const numbered = numbering();
  return characters.map(({ id, side }) =>
    hashOf(numbered(inPlay.has(id) ? `side ${sides.indexOf(side)}` : "bystander")),
  );
}

const ruleNames = new WeakMap<AnyRuleset, Map<unknown, string>>();

/** For each hook of the ruleset's stage rules, the name of its rule. */
function ruleNamesOf(ruleset: AnyRuleset): Map<unknown, string> {
  let names = ruleNames.get(ruleset);
  if (!names) {
    const rules = Object.values((ruleset.stageRules ?? {}) as StageRules).flatMap((ofStage) => Object.entries(ofStage));
    names = new Map(rules.flatMap(([name, rule]) => Object.values(rule).map((hook) => [hook, name] as const)));
    ruleNames.set(ruleset, names);
  }
  return names;
}

/**
 * For one list of a stage's steps. A stage is known by its kind, and a step by its `key` or by the rule that it comes
 * from. Those that are known alike, such as the steps with neither, are counted in order. A function's own name is no
 * use, as bundlers change it.
 */
export function stepKeys(
  ruleset: AnyRuleset,
  { stages }: ResolvedScenario,
  { kind, position }: StageSheet,
  list: string,
  steps: readonly Step[],
): number[] {
  const earlier = stages.filter((stage) => stage.kind === kind && stage.position < position).length;
  const names = ruleNamesOf(ruleset);
  const numbered = numbering();
  return steps.map((step) => hashOf(`${kind} ${earlier} ${list} ${numbered(step.key ?? names.get(step) ?? "")}`));
}
