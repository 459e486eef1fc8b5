import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { EXPERIMENTS } from "../scripts/experiments.ts";
import { lethality, scratch } from "./support/play.ts";

// These golden files only detect change. Where a change is meant, `npm start` rewrites them.
const COMPARED = /(summary\.csv|\.md)$/;

/** A chart's bytes change with the drawing library, so only its presence counts. */
const keptFiles = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true })
      .filter((name) => COMPARED.test(name) || name.endsWith(".svg"))
      .map((name) => [name, COMPARED.test(name) ? readFileSync(join(folder, name), "utf8") : "a chart"]),
  );

test("every experiment has a report", () => {
  const files = readdirSync("experiments").filter((name) => name.endsWith(".yaml"));
  expect(EXPERIMENTS.map(({ args }) => `${args[1]}.yaml`)).toEqual(expect.arrayContaining(files));
});

test.each(EXPERIMENTS)("reports/$folder is what npm start would write", ({ folder, args }) => {
  const cwd = scratch();
  cpSync("experiments", join(cwd, "experiments"), { recursive: true });
  expect(lethality(args, cwd).status).toBe(0);
  const [fresh, kept] = [cwd, "."].map((root) => keptFiles(join(root, "reports", folder)));
  expect(Object.keys({ ...fresh, ...kept }).filter((name) => fresh[name] !== kept[name])).toEqual([]);
});
