import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { BUILT_IN_RULESETS } from "../../src/rulesets/index.ts";

const RULE_TESTS = BUILT_IN_RULESETS.map(({ id }) => join(import.meta.dirname, id))
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)))
  .filter((file) => file.endsWith(".test.ts"))
  .map((file) => readFileSync(file, "utf8"))
  .join("\n");

/** How a test would write each departure from the default. */
function departures(key, { type, choices, default: usual }) {
  if (type === "flag") return [`${key}: ${!usual}`];
  if (type !== "choice") return [`${key}: `];
  return choices.filter((choice) => choice !== usual).map((choice) => `${key}: "${choice}"`);
}

it.each(BUILT_IN_RULESETS)(
  "every setting of $id, and each of its alternatives, is varied by a rule test",
  ({ settings }) => {
    const written = Object.entries(settings).flatMap(([key, setting]) => departures(key, setting));
    expect(written.filter((text) => !new RegExp(`\\b${text}`).test(RULE_TESTS))).toEqual([]);
  },
);
