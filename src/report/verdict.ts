import { capitalised } from "../common/text.ts";
import type { MetricInfo } from "../engine/api/metric.ts";
import type { Figure } from "../stats/figure.ts";
import { givenCautions, neverHeld } from "./about.ts";
import { cellAnswer } from "./answer.ts";
import { figureNotes, formatEstimate } from "./format.ts";
import { contestsOf } from "./key-metrics.ts";
import { bareLabel, estimateOf, withRole } from "./metrics.ts";
import { castOf, MOST_CHARACTERS, moreCharactersNotes } from "./run/characters.ts";
import type { Sweep } from "./run/sweep.ts";
import { tacticsDetails, tacticsHeadline } from "./tactics.ts";

/** One way for a contest to end. A draw and a timeout have no side. */
export interface Outcome {
  readonly label: string;
  readonly side?: string;
  readonly figure: Figure;
}

export interface Odds {
  /** The contest's name, if there are several. */
  readonly name?: string;
  /** The first side, then what neither wins, then the other sides. */
  readonly outcomes: readonly Outcome[];
}

/** Each character's chances of harm. */
export interface Fates {
  readonly titles: readonly string[];
  readonly rows: readonly { id: string; name: string; side: string; figures: readonly (Figure | undefined)[] }[];
}

/** The figures that stand beside the sentences, where there is room to draw them. */
export interface VerdictFigures {
  readonly odds: readonly Odds[];
  readonly fates: Fates;
  /** The footnotes that these figures need. */
  readonly notes: readonly string[];
}

/** What the leading cell comes to, as the terminal, the reports and the workbench all say it. */
export interface Verdict {
  /** The answer in a sentence, and then any line that must stand beside it wherever it is shown. */
  readonly headline: readonly string[];
  readonly details: readonly string[];
}

export function verdictOf({ results, lead }: Sweep): Verdict {
  if (lead.given?.share === 0)
    return { headline: [`There are no figures, as ${lead.given.formula} ${neverHeld(lead)}.`], details: [] };
  const [answer, ...details] = cellAnswer(results, lead);
  const first = lead.given ? `Given ${lead.given.formula}: ${answer}` : answer;
  return { headline: [first, ...tacticsHeadline(results, first)], details: [...tacticsDetails(results), ...details] };
}

function oddsOf({ results, lead }: Sweep): Odds[] {
  return contestsOf(results, [lead]).map(({ name, wins, undecided, skips }) => ({
    name,
    outcomes: [...wins.slice(0, 1), ...undecided, ...skips, ...wins.slice(1)]
      .filter((metric) => estimateOf(lead, metric) !== undefined)
      .map((metric) => ({
        label: capitalised(metric.side === undefined ? metric.family : bareLabel(results, metric)),
        side: metric.side,
        figure: lead.metrics[metric.id],
      })),
  }));
}

function fatesOf(sweep: Sweep): Fates {
  const { results, lead } = sweep;
  const everDown = withRole(results, "everDown");
  const all: [string, MetricInfo[]][] = [
    ["Goes down", everDown.length > 0 ? everDown : withRole(results, "down")],
    ["Dies", withRole(results, "dead")],
  ];
  const columns = all.filter(([, family]) => family.length > 0);
  const rows = (columns.length > 0 ? castOf(sweep) : []).map((character) => ({
    ...character,
    figures: columns.map(([, family]) => {
      const metric = family.find((each) => each.character === character.id);
      return metric && lead.metrics[metric.id];
    }),
  }));
  return { titles: columns.map(([title]) => title), rows };
}

export function verdictFigures(sweep: Sweep): VerdictFigures {
  const [odds, { titles, rows: everyone }] = [oddsOf(sweep), fatesOf(sweep)];
  const rows = everyone.slice(0, MOST_CHARACTERS);
  const shown = [
    ...odds.flatMap(({ outcomes }) => outcomes.map(({ figure }) => figure)),
    ...rows.flatMap(({ figures }) => figures.filter((figure) => figure !== undefined)),
  ];
  const footnotes = figureNotes([shown.map((figure) => formatEstimate(figure, "chance"))]);
  return {
    odds,
    fates: { titles, rows },
    notes: [...givenCautions([sweep.lead]), ...footnotes, ...moreCharactersNotes(everyone.length)],
  };
}
