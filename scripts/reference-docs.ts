// Writes docs/settings.md and docs/reference.md from the built-in rulesets' declarations: npm run generate
import { writeFileSync } from "node:fs";
import { referencePages } from "./reference-pages.ts";

for (const [path, text] of Object.entries(referencePages()))
  writeFileSync(new URL(`../${path}`, import.meta.url), text);
