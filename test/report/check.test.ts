import { describe, expect, test } from "vitest";
import { check } from "../../src/analysis/check/check.ts";
import { checkSummary } from "../../src/report/check/check-report.ts";
import { junitXml } from "../../src/report/check/junit.ts";
import { escapeMarkdown, renderMarkdown } from "../../src/report/render/markdown.ts";
import { coin } from "../support/coin.ts";

const ODDS = "characters.a.odds";

/** Solved, so that heads has a chance of exactly `odds` in 1,000. */
async function checked(odds, claims, about = {}) {
  const expectations = claims.map((claim) => ({ metric: "heads.a", ...claim }));
  const scenario = coin({}, { sweep: { [ODDS]: odds }, expect: expectations });
  return {
    file: "coin.yaml",
    name: "Coin",
    axes: scenario.axes,
    ...(await check(scenario, { method: "exact" })),
    ...about,
  };
}

const findingsIn = (...all) => checkSummary(all).blocks.flatMap(({ rows = [] }) => rows);

describe("the worst comes first", () => {
  test("of the claims, and of a claim's cells, each with its gap", async () => {
    const all = await checked([100, 510, 900, 600], [{ atLeast: 0.05 }, { atMost: 0.85 }, { atMost: 0.5 }]);
    expect(findingsIn(all).map(([verdict, , finding]) => [verdict, finding])).toEqual([
      ["FAIL", "90%, 40 points over the bound; exact"],
      ["FAIL", "60%, 10 points over the bound; exact"],
      ["FAIL", "90%, 5 points over the bound; exact"],
      ["FAIL", "51%, 1 point over the bound; exact"],
      ["pass", expect.stringMatching(/^holds for 4 cells. Closest at .*100: 10%, 5 points inside the bound/)],
    ]);
  });

  test("on either side of a range of means", async () => {
    const all = await checked([300, 900, 0], [{ metric: "won.a", between: [4, 6] }]);
    expect(findingsIn(all).map((row) => row[2].split(";")[0])).toEqual([
      "0, 4 under the bound",
      "9, 3 over the bound",
      "3, 1 under the bound",
    ]);
  });

  test("of the scenarios", async () => {
    const bounds = { passes: 0.9, near: 0.4, far: 0.1 };
    const all = await Promise.all(
      Object.entries(bounds).map(([name, atMost]) => checked([500], [{ atMost }], { name })),
    );
    expect(findingsIn(...all).map(([, name]) => name)).toEqual(["far", "near", "passes"]);
  });

  test.each([
    [[500, 490, 800, 300, 900], { from: "v2", to: "v3" }, -0.5],
    [[500, 490, 800, 700, 600, 550, 900], { from: "v2", to: "v5" }, -0.25],
  ])("of a trend's falls along %j", async (odds, step, fall) => {
    const variants = Object.fromEntries(odds.map((value, i) => [`v${i}`, { [ODDS]: value }]));
    const scenario = coin({}, { variants, expect: [{ metric: "heads.a", increasingAlong: "variant" }] });
    const { checks } = await check(scenario, { method: "exact" });
    expect(checks).toMatchObject([{ verdict: "fail", step, estimate: expect.closeTo(fall, 9) }]);
  });
});

test("a summary of a hundred failures has at most 40 lines outside its folds", async () => {
  const odds = Array.from({ length: 100 }, (_, at) => 500 + at);
  const page = renderMarkdown(checkSummary([await checked(odds, [{ atMost: 0.1 }])]));
  expect(page.replace(/<details>.*?<\/details>/gs, "").split("\n").length).toBeLessThanOrEqual(40);
});

describe("junit.xml", async () => {
  const overlapping = await checked([100, 900], [{ atMost: 0.5 }, { atMost: 0.5, where: { [ODDS]: 900 } }]);
  const idle = { ...overlapping, checks: [], notes: ["idle"], warnings: ["odd"] };
  const xml = junitXml([overlapping, { ...overlapping, file: "other.yaml" }, overlapping, idle]);

  test("has only the attributes that junit-10.xsd allows", () => {
    const allowed = {
      testsuites: ["name", "time", "tests", "failures", "errors"],
      testsuite: ["name", "tests", "failures", "errors", "skipped", "file"],
      testcase: ["name", "time", "classname", "group"],
      failure: ["type", "message"],
      skipped: ["type", "message"],
      "system-err": [],
    };
    const elements = [...xml.matchAll(/<([a-z-]+)([^>]*)>/g)];
    expect(new Set(elements.map(([, tag]) => tag))).toEqual(new Set(Object.keys(allowed)));
    for (const [, tag, attributes] of elements)
      for (const [, key] of attributes.matchAll(/ (\w+)="[^"]*"/g)) expect(allowed[tag]).toContain(key);
  });

  test("has no two cases with one classname and name", () => {
    const cases = xml.match(/<testcase [^>]*>/g);
    expect([cases.length, new Set(cases).size]).toEqual([7, 7]);
  });
});

test.each(["Thug #2", "gh-2", "a/b#2", "@boss", "!2", "%2"])("Markdown links nothing in %s", (name) => {
  const blocks = [{ type: "code", title: name, language: "text", text: "" }];
  const page = renderMarkdown({ title: name, answer: [name], sections: [{ title: name, blocks }] });
  // As GitHub looks for links: after escapes and entities have been read.
  const shown = page.replaceAll("&#8203;", "\u200b").replace(/\\(.)/g, "$1");
  expect(shown).not.toMatch(/(#|gh-|!|%)2|@b/);
  expect(escapeMarkdown(name).replace(/&#8203;|\\/g, "")).toBe(name);
});
