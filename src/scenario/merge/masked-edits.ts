import { describePlace } from "../../common/input-error.ts";
import { listOf, quote } from "../../common/text.ts";
import { entriesOf, isMap, type LocatedNode } from "../parse/located-node.ts";
import type { Schema } from "../schema/schema.ts";
import type { SweptPath } from "../sweep/axis.ts";
import { type CheckedEdit, isSamePath, startsWith } from "./edit.ts";
import { expand } from "./merge.ts";
import { keysMeant } from "./side-paths.ts";
import { stagesOf } from "./stage-list.ts";

interface AllEdits {
  /** Those of every variant. */
  readonly varied: readonly CheckedEdit[];
  readonly sweeps: readonly SweptPath[];
  readonly changes: readonly CheckedEdit[];
  /** The changes that are made after the sweeps. */
  readonly last: readonly CheckedEdit[];
}

/** A warning for each edit that does less than it seems to. `draft` is a cell's, for its stages. */
export function maskedEdits({ varied, sweeps, changes, last }: AllEdits, draft: LocatedNode, schema: Schema): string[] {
  const swept = sweeps.map(({ target, edits }) => ({ ...edits[0], target }));
  return [
    ...[...varied, ...swept, ...changes].flatMap((edit) => maskedByStages(edit, draft)),
    ...overruled(varied, sweeps),
    ...undone(swept, last, draft, schema),
  ];
}

function maskedByStages({ target, value, place }: CheckedEdit, draft: LocatedNode): string[] {
  if (target.keys[0] !== "environment") return [];
  const keys = target.keys.length > 1 ? [target.keys[1]] : [...entriesOf(value).keys()];
  return keys.flatMap((key) => {
    const masking = stagesOf(draft).filter(({ body }) => entriesOf(entriesOf(body).get("environment")).has(key));
    if (masking.length === 0) return [];
    const stages = `${masking.length > 1 ? "stages" : "stage"} ${listOf(
      masking.map(({ name }) => quote(name)),
      "and",
    )}`;
    const advice = `To change it there, use stages.${masking[0].id}.environment.${key}.`;
    return [`${describePlace(place)}: environment.${key} is masked in the ${stages}, whose own ${key} wins. ${advice}`];
  });
}

function overruled(varied: readonly CheckedEdit[], sweeps: readonly SweptPath[]): string[] {
  return varied
    .filter(({ target }) => sweeps.some((sweep) => sweep.edits.length > 1 && isSamePath(sweep.target, target)))
    .map(({ path, place }) => `${describePlace(place)}: ${path} is also swept, and a sweep wins over a variant.`);
}

/** Sweeps that make no difference, since something that holds them is replaced afterwards. */
function undone(
  swept: readonly CheckedEdit[],
  last: readonly CheckedEdit[],
  draft: LocatedNode,
  schema: Schema,
): string[] {
  return swept.flatMap(({ target, path }, at) => {
    const later = [...swept.slice(at + 1), ...last].find((other) => {
      const covers = (keys: readonly string[]): boolean =>
        keysMeant(other.target.keys, draft, schema).some((start) => startsWith(keys, start));
      const holds = keysMeant(target.keys, draft, schema).every(covers) && !isSamePath(target, other.target);
      return holds && !isMap(expand(other.target.shape, other.value));
    });
    return later
      ? [`${describePlace(later.place)}: This replaces ${later.path}, so the sweep of ${path} has no effect.`]
      : [];
  });
}
