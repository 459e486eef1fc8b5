import { createHash } from "node:crypto";
import Papa from "papaparse";
import { describe, expect, test, vi } from "vitest";
import { trialsCsv } from "../../src/report/csv.ts";
import { chartsOf } from "../../src/report/report.ts";
import { fileStem } from "../../src/report/report-files.ts";
import { runReport } from "../../src/report/run/report.ts";
import { reportTexts } from "../support/report-texts.ts";
import { axis, brawl, madeResults, trek } from "./made-results.ts";

const WIND = axis("sky.wind", "Wind", ["still", "breeze", "gale"]);
const TROLLS = axis("trolls.count", "Trolls", [1, 2, 3, 4]);
const upTo = (count) => Array.from({ length: count }, (_, i) => i + 1);
const lossOf = (params) => (params["trolls.count"] ?? 1) / 10 + WIND.values.indexOf(params["sky.wind"] ?? "still") / 5;

const filesOf = (results) => reportTexts(runReport(results), { runtime: "void 0" });
const rowsOf = (text) => Papa.parse(text, { header: true, dynamicTyping: true, skipEmptyLines: true }).data;
const tablesOf = (report) => report.sections.flatMap(({ blocks }) => blocks.filter(({ type }) => type === "table"));

describe("the form of the first chart", () => {
  const first = (options) => chartsOf(runReport(brawl({ lossOf, ...options })))[0].spec;
  const marks = (view) => view.layer.map(({ mark }) => mark.type);

  test("is bars for words", () => expect(marks(first({ axes: [WIND] }))).toEqual(["bar", "rule", "text"]));
  test("is a line and band for numbers", () =>
    expect(marks(first({ axes: [TROLLS] }))).toEqual(["area", "line", "circle"]));

  test("is a heat map for two paths, with each figure on its own tile", () => {
    const spec = first({ axes: [WIND, TROLLS] });
    expect(marks(spec)).toEqual(["rect", "text"]);
    expect(spec.data.values.find(({ name, series }) => name === "3" && series === "breeze").text).toBe("50.0%");
  });

  test("has panels for a third, and says where a fourth is held", () => {
    const spec = first({ axes: [WIND, TROLLS, axis("a", "Mud", [0, 1]), axis("b", "Fog", [0, 1])] });
    expect(spec.facet.sort).toEqual(["Mud: 0", "Mud: 1"]);
    expect(spec.title.subtitle.join()).toContain("Fog: 0");
  });

  test("has a log axis for tiny exact chances, and not for unseen sampled ones", () => {
    expect(first({ method: "exact", lossOf: () => 1e-11 }).layer[0].encoding.x.scale.type).toBe("log");
    expect(first({ lossOf: () => 1e-5 }).layer[0].encoding.x.scale.type).toBeUndefined();
  });
});

test("a journey shows who stands after each stage", () => {
  const [standing] = tablesOf(runReport(trek()));
  expect(standing.columns.map(({ title }) => title)).toEqual(["Character", "march", "ford", "climb"]);
  expect(standing.rows[1].map((cell) => cell.text ?? cell)).toEqual(["Bo", "90.0%", "80.0%", "70.0%"]);
});

test("the two trials are on the page but not in the Markdown, and a long one is cut in the middle", async () => {
  const told = (trial, count) => ({ trial, lines: upTo(count).map((n) => ({ kind: "event", text: `blow ${n}.` })) });
  const files = await filesOf(brawl({ stories: { typical: told(3, 2), worst: told(99, 5000), among: 1000 } }));
  expect(files.get("report.html")).toMatch(
    /typical trial \(trial 3\).*worst trial for “goats” \(trial 99\).*4,400 lines left out.*blow 5000\./s,
  );
  expect(files.get("report.md")).not.toContain("blow");
});

test("the readings, the changed settings, the seed and the credit close the report", async () => {
  const reliedOn = [
    {
      key: "tie",
      basis: "reading",
      meaning: "who wins a tie",
      page: "4",
      values: ["gm"],
      default: "gm",
      choices: ["gm", "player"],
    },
    { key: "grid", basis: "book", meaning: "unchanged", values: [{ a: 1, b: 2 }], default: { b: 2, a: 1 } },
    { key: "toll", basis: "book", meaning: "coins to cross", values: [3], default: 1 },
  ];
  const text = (await filesOf(brawl({ reliedOn }))).get("report.md");
  expect(text).not.toContain("unchanged");
  expect(text).toMatch(
    /Changed by.*\| toll \| 3 \(default: 1\).*Readings.*\| tie \| gm \(or player\) \| Who wins a tie \(p\. 4\).*seed 7.*made up/s,
  );
});

test("a thousand cells and forty characters still make a short report", () => {
  const wide = runReport(
    brawl({
      axes: ["a", "b", "c"].map((path) => axis(path, path, upTo(10))),
      lossOf: ({ a, b, c }) => (a + b + c) / 40,
    }),
  );
  const crowded = runReport(trek(upTo(40).map((n) => `Walker ${n}`)));
  for (const report of [wide, crowded]) {
    expect(chartsOf(report).length).toBeLessThanOrEqual(8);
    for (const { rows, notes } of tablesOf(report).filter((table) => table.rows.length > 10)) {
      expect(rows.length).toBeLessThanOrEqual(60);
      expect(notes.join()).toContain("summary.csv has them all");
    }
  }
  expect([...wide.csv["summary.csv"].rows]).toHaveLength(9000);
});

describe("the files", () => {
  test("are the same bytes each time, from stored results too, and Vega has no complaint", async () => {
    const warn = vi.spyOn(console, "warn");
    const results = brawl({
      axes: [axis("a", "A", upTo(30)), axis("b", "B", upTo(30))],
      lossOf: ({ a, b }) => (a + b) / 70,
    });
    const first = await filesOf(results);
    expect(first.get("charts/sweep-won-goats.svg")).toContain("linearGradient");
    expect(await filesOf(JSON.parse(first.get("results.json")))).toEqual(first);
    expect(warn).not.toHaveBeenCalled();
  });

  test("exist even for a game with no metrics", async () => {
    const files = await filesOf(madeResults({ metrics: [], figuresOf: () => ({}) }));
    expect([...files.keys()]).toEqual([
      "results.json",
      "summary.csv",
      "distributions.csv",
      "survival.csv",
      "report.md",
      "report.html",
    ]);
  });

  test("hold tidy CSV", async () => {
    const files = await filesOf(brawl({ axes: [WIND], lossOf }));
    expect(rowsOf(files.get("summary.csv")).find((row) => row.cell === 3 && row.metric === "slain.ada")).toMatchObject({
      "sky.wind": "gale",
      estimate: 0.05,
      events: 5000,
      few_events: false,
      median: null,
      character: "ada",
    });
    expect(rowsOf(files.get("distributions.csv"))[1]).toEqual({
      cell: 1,
      "sky.wind": "still",
      metric: "turns",
      value: 5,
      share: 0.5,
    });
    expect(rowsOf(files.get("survival.csv"))[3]).toMatchObject({
      cell: 1,
      metric: "turnsToFall.ada",
      time: 5,
      estimate: 0.9,
    });
  });

  test("include a page that loads nothing and allows only its own script and style", async () => {
    const page = (await filesOf(brawl())).get("report.html");
    for (const tag of ["script", "style"]) {
      const content = new RegExp(`<${tag}>(.*?)</${tag}>`, "s").exec(page)[1];
      expect(page).toContain(`${tag}-src 'sha256-${createHash("sha256").update(content).digest("base64")}'`);
    }
    expect(page).toContain("<svg");
    expect(page).not.toMatch(/ (src|href|style)=/);
  });
});

describe("names stay text", () => {
  const NAMES = [
    "</script><img src=x onerror=alert(1)>",
    '=HYPERLINK("x")',
    'a.b[0] \\ \' " + datum.x + "',
    "| *b* [l](u) `c` ```",
    "\u001b[2J\u0000\u202e\ud800 two\nlines",
    "constructor",
    "__proto__",
    "../../侍 Мария",
  ];

  test.each(NAMES)("%j", async (name) => {
    const warn = vi.spyOn(console, "warn");
    const words = axis("variant", name, [name, "other"]);
    const lossOf = (p) => (p.variant === name ? 0.1 : 0.3) + (p["trolls.count"] ?? 0) / 10;
    const runs = [[words], [words, TROLLS], [words, TROLLS, WIND]].map((axes) =>
      brawl({ name, hero: name, axes, lossOf, scenario: { name } }),
    );
    for (const results of [...runs, trek([name, name])]) {
      for (const [path, text] of await filesOf(results)) {
        expect(path).toMatch(/^(charts\/)?[a-z0-9-]+(\.[a-z]+)+$/);
        if (path === "results.json") continue;
        expect(text.replaceAll("\n", ""), path).not.toMatch(/[\p{Cc}\p{Cs}\u202e]/u);
        if (/html|svg/.test(path)) expect(text, path).not.toMatch(/<img|NaN|undefined|\[object|native code/);
        if (path.endsWith(".csv"))
          expect(
            Papa.parse(text)
              .data.flat()
              .filter((cell) => /^[=+@]/.test(cell)),
          ).toEqual([]);
        if (path.endsWith(".md"))
          expect(text.replace(/^(`{3,})yaml$.*?^\1$/ms, "")).not.toMatch(/(?<!\\)(<img|\[l\]|\*b|`)/);
      }
    }
    expect(warn).not.toHaveBeenCalled();
  });

  test("in a chart, namesakes keep a bar each", async () => {
    const charts = [...(await filesOf(trek(["Ada", "Ada"])))].filter(([name]) => name.endsWith(".svg"));
    expect(charts.join()).toContain(">Ada (2)<");
  });

  test("file names are plain and never collide", () => {
    const taken = new Set();
    const stems = ["anyDown.Zoë", "侍", "忍", "../x", "CON"].map((name) => fileStem(name, taken));
    expect(stems).toEqual(["any-down-zoe", "侍", "忍", "x", "con-2"]);
  });
});

test("trials.csv puts each cell's metrics under the right heads", () => {
  const csv = trialsCsv([axis("cold", "Cold", ["-10F", ["deep", "fast"]])], ["a", "b", "c"]);
  const text = [
    csv.header,
    csv.lines({
      params: { cold: "-10F" },
      firstTrial: 1,
      metrics: ["a", "b"],
      rows: [
        [1, -2.5],
        [0, null],
      ],
    }),
    csv.lines({ params: { cold: ["deep", "fast"] }, firstTrial: 501, metrics: ["c", "a"], rows: [[7, 1]] }),
  ];
  expect(text.join("")).toBe(`cold,trial,a,b,c\n"'-10F",1,1,-2.5,\n"'-10F",2,0,,\ndeep + fast,501,1,,7\n`);
});

test("CSV has a byte order mark only where Excel needs one", async () => {
  expect((await filesOf(brawl())).get("summary.csv")).toMatch(/^cell,/);
  expect((await filesOf(brawl({ hero: "侍" }))).get("summary.csv")).toMatch(/^\ufeffcell,/);
  expect(trialsCsv([axis("variant", "Variant", ["侍"])], []).header).toMatch(/^\ufeffvariant,/);
});

test("a swept value with a unit has its number beside it", async () => {
  const cold = { ...axis("cold", "Cold", ["-10F", "0C"]), unit: "F", numbers: [-10, 32] };
  const rows = rowsOf((await filesOf(brawl({ axes: [cold] }))).get("summary.csv"));
  expect([rows[0]["cold.F"], rows.at(-1)["cold.F"]]).toEqual([-10, 32]);
});
