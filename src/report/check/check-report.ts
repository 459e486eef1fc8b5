import type { ScenarioMoves } from "../../analysis/compare/moves.ts";
import { largestMoveFirst } from "../../analysis/compare/moves.ts";
import type { ChangedValue } from "../../analysis/compare/what-changed.ts";
import { changesInAll } from "../../analysis/compare/what-changed.ts";
import { jsonPieces, type Pieces } from "../../common/pieces.ts";
import { capitalised, counted } from "../../common/text.ts";
import { changesBlocks, movesBlocks, movesHeadline, openAndFolded } from "../analyses/moves.ts";
import { renderHtml } from "../render/html.ts";
import { renderMarkdown } from "../render/markdown.ts";
import type { Section, Summary, Table } from "../report.ts";
import { baselineFindings, type Checked, claimFindings, countsText, VERDICT_WORDS, worstFirst } from "./findings.ts";
import { errorXml, junitXml } from "./junit.ts";

export const CHECKS_FILE = "checks.json";

/** How many rows of claims and of moves, and how many changes, keep a summary within 40 lines. */
const ROOM = { rows: 12, changes: 4 };

/** What differs from the baselines, and how each scenario moved. */
function movesOfAll(all: readonly Checked[]): { changes: ChangedValue[]; scenarios: ScenarioMoves[] } {
  return { changes: changesInAll(all), scenarios: all.flatMap(({ moves }) => moves ?? []).sort(largestMoveFirst) };
}

/** What `--json` prints and `checks.json` holds. */
export function checksJson(all: readonly Checked[]): Pieces {
  const checks = all.flatMap((checked) => checked.checks);
  const notes = all.flatMap(({ file, notes }) => notes.map((note) => ({ file, note })));
  const warnings = all.flatMap(({ file, warnings = [] }) => warnings.map((warning) => ({ file, warning })));
  const partial = all.find((checked) => checked.partial)?.partial;
  const { changes, scenarios } = movesOfAll(all);
  const moves = scenarios.length > 0 && { changes, scenarios: scenarios.map(({ legend: _, ...row }) => row) };
  return jsonPieces({ checks, notes, ...(warnings.length > 0 && { warnings }), ...moves, partial });
}

/** What moved from the baselines, and then the claims, the worst first. `stored` is how many baselines were stored. */
export function checkSummary(all: readonly Checked[], stored = 0): Summary {
  const { changes, scenarios } = movesOfAll(all);
  const checks = all.flatMap((checked) => checked.checks);
  const findings = all
    .flatMap((checked) => {
      // What moved has a table of its own.
      const unmoved = baselineFindings(checked).filter(
        ({ verdict, check }) => verdict !== "pass" && (!checked.moves?.moved || check.reason === "gone"),
      );
      return [...claimFindings(checked), ...unmoved].map((finding) => ({ ...finding, name: checked.name }));
    })
    .sort((a, b) => worstFirst(a.check, b.check));
  const amiss = findings.filter(({ verdict }) => verdict !== "pass").length;
  const moved = scenarios.filter((each) => each.moved).length;
  const forMoves = Math.min(moved, Math.max(ROOM.rows / 2, ROOM.rows - amiss));
  const room = ROOM.rows - forMoves;
  const claims: Table = {
    type: "table",
    columns: ["", ...(all.length > 1 ? ["Scenario"] : []), "Claim", "Found"].map((title) => ({ title })),
    rows: findings.map(({ verdict, name, claim, finding }) => [
      VERDICT_WORDS[verdict],
      ...(all.length > 1 ? [name] : []),
      claim,
      finding,
    ]),
  };
  const notes = all.flatMap(({ file, notes }) => notes.map((note) => (all.length > 1 ? `${file}: ${note}` : note)));
  const isPartial = all.some(({ partial }) => partial);
  const answer = [
    ...(scenarios.length > 0 ? [`${movesHeadline(changes, scenarios)}.`] : []),
    ...(findings.length > 0 ? [`Claims: ${countsText(findings)}.`] : []),
    ...(stored > 0 ? [`${capitalised(counted(stored, "baseline"))} stored, for later checks to hold to.`] : []),
  ];
  return {
    title: `Balance check: ${isPartial ? "interrupted" : checks.every(({ verdict }) => verdict === "pass") ? "passed" : "failed"}`,
    answer: [answer.join(" ") || "Nothing was checked."],
    blocks: [
      ...changesBlocks(changes, ROOM.changes),
      ...movesBlocks(scenarios, forMoves),
      ...openAndFolded(
        claims,
        findings.length <= room ? room : Math.min(room, amiss),
        amiss > room ? "more claim" : "passed claim",
      ),
      ...(notes.length > 0
        ? [
            {
              type: "list",
              items: notes.slice(0, 100),
              title: notes.length > 2 ? counted(notes.length, "note") : undefined,
            } as const,
          ]
        : []),
    ],
    advice: [
      [
        ...(checks.some(({ verdict }) => verdict === "undecided") && !isPartial
          ? ["Undecided means too close to call: raise --max-trials, try --method exact, or loosen the claim."]
          : []),
        ...(moved > 0 ? ["If the moves are meant, store them with --update-baseline."] : []),
      ].join(" "),
    ].filter(Boolean),
  };
}

async function filesOf(
  summary: Summary,
  sections: readonly Section[],
  json: Pieces,
  xml: string,
): Promise<Map<string, string | Pieces>> {
  const report = { ...summary, sections, csv: {}, json: null };
  return new Map<string, string | Pieces>([
    [CHECKS_FILE, json],
    ["junit.xml", xml],
    ["summary.md", renderMarkdown(summary)],
    ["index.html", await renderHtml(report, new Map(), "")],
  ]);
}

/** The files that are about all the scenarios, by name. */
export function checkFiles(all: readonly Checked[], stored: number): Promise<Map<string, string | Pieces>> {
  const rows = all.map(({ name, file, page, warnings = [] }) => [
    { text: name, aside: file, link: page },
    warnings.join(" "),
  ]);
  const scenarios: Table = { type: "table", columns: [{ title: "Scenario" }, { title: "Warnings" }], rows };
  return filesOf(
    checkSummary(all, stored),
    [{ title: "Each scenario's report", blocks: [scenarios] }],
    checksJson(all),
    junitXml(all),
  );
}

/** The same files, for a check that could not be carried out. */
export function errorFiles(error: string): Promise<Map<string, string | Pieces>> {
  const summary = { title: "Balance check: no verdict", answer: ["Nothing was checked.", error] };
  return filesOf(summary, [], jsonPieces({ checks: [], notes: [], error }), errorXml(error));
}
