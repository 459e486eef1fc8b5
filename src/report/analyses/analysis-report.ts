import type { History } from "../../analysis/compare/history.ts";
import type { GameComparison } from "../../analysis/compare/whole-game.ts";
import type { RuleRanking } from "../../analysis/sensitivity/readings.ts";
import { withWarnings } from "../about.ts";
import type { Report } from "../report.ts";
import { compareReport } from "./compare-report.ts";
import { gameReport, historyReport, rankingReport } from "./game-reports.ts";
import { leversReport } from "./levers-report.ts";
import { matchupsReport } from "./matchups-report.ts";
import { sensitivityReport } from "./sensitivity-report.ts";
import type { ScenarioResults } from "./shared.ts";
import { tacticsReport } from "./tactics-report.ts";
import { tuneReport } from "./tune-report.ts";
import { tuneTableReport } from "./tune-table.ts";

export type AnalysisResults = ScenarioResults | GameComparison | History | RuleRanking;

function ownReport(results: AnalysisResults): Report {
  switch (results.analysis) {
    case "compare":
      return "cells" in results ? compareReport(results) : gameReport(results);
    case "history":
      return historyReport(results);
    case "sensitivity":
      return "rules" in results ? rankingReport(results) : sensitivityReport(results);
    case "tune":
      return "tunings" in results
        ? tuneTableReport(results)
        : "levers" in results
          ? leversReport(results)
          : tuneReport(results);
    case "matchups":
      return matchupsReport(results);
    case "tactics":
      return tacticsReport(results);
  }
}

/** The report of any analysis. It depends on the results alone, so stored results give the same report again. */
export function analysisReport(results: AnalysisResults): Report {
  return withWarnings(ownReport(results), results);
}
