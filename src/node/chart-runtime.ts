import { readFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "./package-root.ts";

/** The script of report.html, for `reportFiles`. */
export function chartRuntime(): string {
  // A browser drops carriage returns before it checks the script's hash.
  return readFileSync(join(packageRoot(), "assets", "tooltips.js"), "utf8").replaceAll("\r", "");
}
