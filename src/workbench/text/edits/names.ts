import type { Setup } from "../../../engine/api/setup.ts";
import { cleanText, toId } from "../../../scenario/parse/names.ts";
import { NONE } from "../../../scenario/validate/read-value.ts";
import { FILE } from "../check.ts";
import { refuseEdit } from "../rewrite.ts";

/** A name as the scenario will keep it. */
export function checkedName(typed: string): string {
  const name = cleanText(typed, "The name", { file: FILE });
  if ([NONE, "<<"].includes(toId(name))) refuseEdit(`“${name}” has a meaning of its own here. Choose another name.`);
  return name;
}

/** Whether a name would be taken for this one's. */
export function answersTo({ id, name }: { id: string; name: string }, typed: string): boolean {
  return [id, toId(name)].includes(toId(typed));
}

export function namesIn({ characters, sides }: Setup): string[] {
  return [...characters, ...sides].flatMap(({ id, name }) => [id, name]);
}

/** The name, with a number after it if it is taken. */
export function unusedName(name: string, taken: readonly string[]): string {
  const ids = new Set(taken.map(toId));
  let unused = name;
  for (let n = 2; ids.has(toId(unused)); n++) unused = `${name} ${n}`;
  return unused;
}
