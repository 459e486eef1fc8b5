import type { Comparison } from "../../analysis/compare/compare.ts";
import type { Matchups } from "../../analysis/matchups/schema.ts";
import type { Sensitivity } from "../../analysis/sensitivity/sensitivity.ts";
import type { Tactics } from "../../analysis/tactics/schema.ts";
import type { Tuning, TuningTable } from "../../analysis/tune/schema.ts";
import { InputError } from "../../common/input-error.ts";
import { quote } from "../../common/text.ts";
import { withWarnings } from "../about.ts";
import type { Report } from "../report.ts";
import { compareReport } from "./compare-report.ts";
import { matchupsReport } from "./matchups-report.ts";
import { sensitivityReport } from "./sensitivity-report.ts";
import { tacticsReport } from "./tactics-report.ts";
import { tuneReport } from "./tune-report.ts";
import { tuneTableReport } from "./tune-table.ts";

export type AnalysisResults = Comparison | Sensitivity | Tuning | TuningTable | Matchups | Tactics;

function ownReport(results: AnalysisResults): Report {
  switch (results.analysis) {
    case "compare":
      return compareReport(results);
    case "sensitivity":
      return sensitivityReport(results);
    case "tune":
      return "tunings" in results ? tuneTableReport(results) : tuneReport(results);
    case "matchups":
      return matchupsReport(results);
    case "tactics":
      return tacticsReport(results);
    default: {
      const name = quote(String((results as { analysis: unknown }).analysis));
      throw new InputError(`These are results of ${name}, which this version of Lethality cannot draw.`);
    }
  }
}

/** The report of any analysis. It depends on the results alone, so stored results give the same report again. */
export function analysisReport(results: AnalysisResults): Report {
  return withWarnings(ownReport(results), results);
}
