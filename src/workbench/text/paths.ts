import { isInputError } from "../../common/input-error.ts";
import { labelOf } from "../../engine/api/field.ts";
import { hasOwnName } from "../../engine/api/setup.ts";
import { applyEdits } from "../../scenario/merge/edit.ts";
import { locate, type PathTarget } from "../../scenario/merge/locate.ts";
import { stagesOf } from "../../scenario/merge/merge.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { labelFor } from "../../scenario/sweep/axis.ts";
import { attempt, FILE } from "./check.ts";

export interface FollowedPath extends PathTarget {
  /** In words, such as "Kanuki's Health". */
  readonly label: string;
}

/** What a path leads to in the scenario as written, or else in a variant that adds what it names. */
export function followPath(scenario: Scenario, path: string): FollowedPath | undefined {
  const { written, grid, parts } = scenario.origin;
  for (const edits of [[], ...grid.variants.map((variant) => variant.edits), grid.last]) {
    const found = attempt(() => {
      const draft = edits.length === 0 ? written.draft : applyEdits(grid.base, edits, parts);
      const target = locate(path, { file: FILE }, draft, parts.schema);
      const stage = target.keys[0] === "stages" ? stagesOf(draft)[Number(target.keys[1])] : undefined;
      const label = labelFor(target, draft, parts);
      if (stage === undefined) return { ...target, label };
      const title = stageTitle(stage, stage.position);
      return {
        ...target,
        label: target.keys.length <= 3 ? title : label.replace(` (${stage.name})`, () => ` in ${title}`),
      };
    });
    if (!isInputError(found)) return found;
  }
  return undefined;
}

/** What the form calls a stage: its name, or else its kind. */
export function stageTitle(stage: { name: string; kind: string }, at: number): string {
  return hasOwnName(stage, at) ? stage.name : labelOf(stage.kind);
}
