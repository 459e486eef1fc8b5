import { InputError } from "../common/input-error.ts";
import type { PlainRecord } from "../common/plain.ts";
import { parseChange } from "../scenario/change-scenario.ts";

/** Reads each `PATH=RANGE` that a flag was given. With `mayBeBare`, a path alone has the value `null`. */
export function rangesIn(texts: readonly string[], flag: string, mayBeBare = false): PlainRecord {
  const ranges = texts.map((text) =>
    mayBeBare && !text.includes("=") ? { path: text.trim(), value: null } : parseChange(text, flag),
  );
  const twice = ranges.find(({ path }, at) => ranges.findIndex((other) => other.path === path) < at);
  if (twice) throw new InputError(`${twice.path} is varied twice. Keep one.`, { file: flag });
  return Object.fromEntries(ranges.map(({ path, value }) => [path, value]));
}
