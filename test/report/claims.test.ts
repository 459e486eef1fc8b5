import { expect, test } from "vitest";
import { run } from "../../src/analysis/run.ts";
import { terminalText } from "../../src/cli/terminal.ts";
import { withPlugin } from "../../src/engine/api/plugin.ts";
import { formatFigure } from "../../src/report/format.ts";
import { runReport } from "../../src/report/run/report.ts";
import { BUILT_IN_RULESETS } from "../../src/rulesets/index.ts";
import { scenarioOf } from "../support/play.ts";

// A report must not claim more, or other, than its figures show.
const FIGHTER = { hea: 20, def: 1, sta: 2, str: 5 };
const answerOf = async (document, options = { trials: 200 }) =>
  terminalText(await run(scenarioOf(document), options)).replace(/\s+/g, " ");

test("a side named after one of its several characters is not taken for that character", async () => {
  const answer = await answerOf({ characters: { Aya: FIGHTER, Jin: { ...FIGHTER, side: "aya" }, Foe: FIGHTER } });
  expect(answer).toMatch(/Aya's side wins/);
});

test("values without a figure are not called alike", async () => {
  const document = {
    ruleset: "nanya",
    characters: { a: {} },
    environment: { climate: "desert", season: "summer" },
    stages: ["weather"],
    sweep: { "environment.climate": ["desert", "wet", "polar", "humid"] },
  };
  expect(await answerOf(document)).not.toMatch(/no detectable difference between/);
});

test("an interrupted run claims nothing of the cells that it never reached", async () => {
  const interrupt = new AbortController();
  const document = { characters: { a: FIGHTER, b: FIGHTER }, sweep: { "characters.a.str": [5, 9] } };
  const answer = await answerOf(document, {
    signal: interrupt.signal,
    onProgress: ({ done }) => done > 0 && interrupt.abort(),
  });
  expect(answer).toContain("too few cells have figures");
});

test("a plugin's rules are not passed off as the book's", async () => {
  const rulesets = withPlugin(BUILT_IN_RULESETS, { extends: "ninja-vs-samurai" });
  const results = await run(scenarioOf({ characters: { a: FIGHTER, b: FIGHTER } }, rulesets), { trials: 10 });
  expect(runReport(results).cautions).toEqual(["Rules: Ninja vs. Samurai, changed by a plugin."]);
});

test("a change that is clear of 0 is not rounded to it", () => {
  expect(formatFigure({ estimate: -1.5, low: -2.7, high: -0.3 }, "change")).toBe("−1.5 (−2.7 to −0.3)");
  expect(formatFigure({ estimate: 0.01, low: -0.01, high: 0.03 }, "difference")).toBe("+1 point (−1 to +3)");
});

test("a long time is given in days too", async () => {
  const document = {
    characters: { a: { hea: 110, sta: 4 } },
    stages: [{ deprivation: { without: "water", hours: 720 } }],
  };
  const [, hours, days] = /([\d.]+) hours[^.]*, or ([\d.]+) days/.exec(await answerOf(document));
  expect(Number(days)).toBeCloseTo(hours / 24, 0);
});
