import type { Build, Builds, Matchup, Matchups, Rank } from "../../analysis/matchups/schema.ts";
import { capitalised, counted } from "../../common/text.ts";
import { clearLeader } from "../../stats/decision.ts";
import type { Interval } from "../../stats/figure.ts";
import { aboutSections } from "../about.ts";
import { barChart } from "../charts/bars.ts";
import { heatMap } from "../charts/heat-map.ts";
import { paramHeader, paramValues } from "../csv.ts";
import { figureCell, formatEstimate, formatFigure, formatNumber } from "../format.ts";
import type { Chart, Csv, Report, Summary, Table } from "../report.ts";
import { listed } from "../words.ts";
import { analysisCautions, cutNote, effortText, heldText, table } from "./shared.ts";

type Namer = (id: string) => string;

const SCORE_NOTE = "A score is the chance to win, with a draw or a timeout as half.";

function shareText(share: number): string {
  return share > 0 && share < 0.005 ? "under 1%" : `${formatNumber(share * 100)}%`;
}

function buildsCount({ count, orMore, subjectTo, of }: Builds): string {
  return `${orMore ? "over " : ""}${counted(count, subjectTo ? "legal build" : "build")} of ${of}`;
}

/** Says whether one build dominates, and how well the best of the rest does against the mix. */
function buildsFindings(
  { mix, runnersUp, dominant, allMetMix }: Builds,
  name: Namer,
  ranking: readonly Rank[],
): string[] {
  const [first] = mix;
  const unbeaten = ranking.find(
    ({ character, losesTo }) => losesTo.length === 0 && mix.some((build) => build.character === character),
  );
  const it = mix.length > 1 ? "the mix" : "it";
  const [rival] = runnersUp.toSorted((a, b) => b.score.estimate - a.score.estimate);
  const verdict = dominant
    ? runnersUp.every(({ score }) => score.high < 0.5)
      ? `One build dominates: ${name(dominant)}. It beats even the best answers found to it.`
      : `One build is enough: ${name(dominant)}. No other was found that clearly beats it, though some come close.`
    : mix.length > 1
      ? `No build ${unbeaten ? "clearly " : ""}dominates. ${formatNumber(mix.length)} are worth playing, and ${name(first.character)} most often: ${shareText(first.share)} of the time.`
      : `The search ended on ${name(first.character)}, but fresh trials do not bear it out.`;
  const standing = ({ score }: Build): string => {
    if (score.low > 0.5 + 1e-9) return "so the mix is not quite the equilibrium; more trials would bring it closer";
    return score.high < 0.5 ? "which is clearly less than even" : "so it may be as good";
  };
  return [
    verdict,
    ...(unbeaten && mix.length > 1
      ? [`None of them clearly beats ${name(unbeaten.character)}, so it may do as well alone.`]
      : []),
    ...(rival
      ? [
          `The best of the rest, ${name(rival.character)}, scores ${formatFigure(rival.score, "chance")} against ${it}, ${standing(rival)}.`,
        ]
      : []),
    ...(allMetMix ? [] : [`There were too many for all to meet ${it}, so a better answer may be among the rest.`]),
  ];
}

function buildsTable({ mix, runnersUp }: Builds, name: Namer): Table {
  const rows = [...mix, ...runnersUp].map(({ character, share, score }) => [
    name(character),
    share > 0 ? shareText(share) : "",
    // Against itself a build is even by symmetry, and not by any trial.
    share === 1 ? "" : figureCell(score, "chance"),
  ]);
  const figures = ["Share of the mix", "Score against the mix"].map((title) => ({ title, numeric: true }));
  return table([{ title: "Build" }, ...figures], rows, [SCORE_NOTE]);
}

function mixChart({ mix }: Builds, name: Namer): Chart {
  return barChart({
    name: "mix",
    title: "How often to play each build",
    subtitle: "The shares that leave an opponent the least to gain by its choice of build.",
    measure: { label: "Share of the mix", kind: "chance" },
    along: { names: mix.map(({ character }) => name(character)) },
    points: mix.map(({ share }, at) => {
      const estimate = Number(share < 0.01 ? share.toPrecision(1) : share.toFixed(2));
      return { figure: { estimate, low: estimate, high: estimate }, at };
    }),
  });
}

function buildsCsv({ varied, mix, runnersUp }: Builds): Csv {
  return {
    header: ["character", ...paramHeader(varied), "share", "score", "low", "high"],
    rows: [...mix, ...runnersUp].map(({ character, params, share, score }) => {
      return [character, ...paramValues(varied, params), share, score.estimate, score.low, score.high];
    }),
  };
}

function buildsMethod({ subjectTo, count, orMore, pairsPlayed, trials }: Builds): string[] {
  const all = `${orMore ? "over " : ""}${formatNumber((count * (count - 1)) / 2)}`;
  return [
    ...(subjectTo ? [`A build is legal if ${listed(subjectTo)}.`] : []),
    `The mix was found by the double oracle method, which played ${formatNumber(pairsPlayed)} of ${all} pairs${trials > 0 ? ` in ${counted(trials, "trial")}` : ""}.`,
    ...(trials > 0
      ? [
          "The shares are rough, since builds that are nearly alike can stand in for each other. The figures shown are from fresh trials.",
        ]
      : []),
  ];
}

const MOST_CYCLES = 3;
const MOST_ROWS = 120;
/** Draws and timeouts above this chance are worth a sentence. */
const OFTEN = 0.05;
const BEATS_NOTE = "To beat is to win clearly more often than to lose.";

function nameOf({ characters, groups }: Matchups, id: string): string {
  const name = characters.find((character) => character.id === id)?.name ?? id;
  return Object.hasOwn(groups, id) ? `${groups[id]} × ${name}` : name;
}

/** Each pair from both points of view. */
function bothWays({ pairs }: Matchups): Matchup[] {
  return pairs.flatMap((pair) => [
    pair,
    { ...pair, character: pair.opponent, opponent: pair.character, wins: pair.losses, losses: pair.wins },
  ]);
}

function rankingTable(results: Matchups): Table {
  const rows = results.ranking.map((rank) => [
    nameOf(results, rank.character),
    figureCell(rank, "chance"),
    String(rank.beats.length),
    String(rank.losesTo.length),
  ]);
  const figures = ["Mean win rate", "Beats", "Loses to"].map((title) => ({ title, numeric: true }));
  return table([{ title: "Character" }, ...figures], rows, [BEATS_NOTE]);
}

function findings(results: Matchups): string[] {
  const { beatsAll, losesToAll, cycles, pairs } = results;
  const name = (id: string): string => nameOf(results, id);
  const gap = ({ wins, losses }: Matchup): number =>
    Math.abs(wins.estimate - losses.estimate) / (wins.estimate + losses.estimate);
  const decided = pairs.filter((pair) => !Number.isNaN(gap(pair)));
  const [closest] = decided.toSorted((a, b) => gap(a) - gap(b));
  const evenness = (pair: Matchup): Interval => {
    const { wins, losses } = pair;
    const reach = (wins.high - wins.low + losses.high - losses.low) / 2 / (wins.estimate + losses.estimate);
    return { estimate: -gap(pair), low: -gap(pair) - reach, high: -gap(pair) + reach };
  };
  const which = clearLeader(decided, evenness) ? "the closest pair" : "one of the closest pairs";
  const stalled = pairs
    .filter(({ undecided }) => undecided.estimate > OFTEN)
    .sort((a, b) => b.undecided.estimate - a.undecided.estimate);
  return [
    beatsAll.length > 0 ? `${name(beatsAll[0])} beats all the others.` : "Nobody clearly beats all the others.",
    ...losesToAll.map((id) => `${name(id)} loses to all the others.`),
    ...cycles
      .slice(0, MOST_CYCLES)
      .map(([first, ...rest]) => `A cycle: ${name(first)} beats ${[...rest, first].map(name).join(", who beats ")}.`),
    ...(cycles.length > MOST_CYCLES
      ? [`results.json lists ${counted(cycles.length - MOST_CYCLES, "more cycle")}.`]
      : []),
    ...(cycles.length === 0 && pairs.length > 2 ? ["No cycle was found."] : []),
    ...(closest
      ? [
          `In ${which}, ${name(closest.character)} wins ${formatFigure(closest.wins, "chance")} against ${name(closest.opponent)}.`,
        ]
      : []),
    ...stalled.slice(0, 1).map(({ character, opponent, undecided }) => {
      const pair = `${name(character)} against ${name(opponent)}, ${formatEstimate(undecided, "chance")}`;
      return `Draws or timeouts are common in ${counted(stalled.length, "pair")}, ${clearLeader(stalled, (each) => each.undecided) ? "most of all" : "such as"} ${pair}.`;
    }),
  ];
}

function matchupsSummary(results: Matchups): Summary {
  const { pairs, arena, builds } = results;
  const name = (id: string): string => nameOf(results, id);
  const played = `${counted(pairs.length, "pair")}, ${effortText(pairs)}`;
  const stages = results.scenario.stages;
  return {
    title: results.name,
    cautions: [
      ...analysisCautions(results),
      ...heldText(results, results.params),
      ...(Array.isArray(stages) && stages.length > 1 ? [`Of its stages, only ${arena.stage} was played.`] : []),
      ...(arena.dropped.length > 0 ? [`Played without ${listed(arena.dropped)}, as pairs have no fixed sides.`] : []),
    ],
    context: builds ? `${buildsCount(builds)}; the best played ${played}` : played,
    answer: builds ? buildsFindings(builds, name, results.ranking) : findings(results),
    blocks: [builds ? buildsTable(builds, name) : rankingTable(results)],
  };
}

function charts(results: Matchups): Chart[] {
  const ids = results.ranking.map(({ character }) => character);
  const names = ids.map((id) => nameOf(results, id));
  const player = results.builds ? "build" : "character";
  return [
    heatMap({
      name: "win rates",
      title: `How often each ${player} wins against each opponent`,
      measure: { label: "Wins", kind: "chance" },
      along: { label: "Opponent", names },
      series: { label: capitalised(player), names },
      points: bothWays(results).map(({ character, opponent, wins }) => ({
        figure: wins,
        at: ids.indexOf(opponent),
        series: ids.indexOf(character),
      })),
    }),
    barChart({
      name: "ranking",
      title: "Mean win rate against all the others",
      measure: { label: "Mean win rate", kind: "chance" },
      along: { names },
      points: results.ranking.map((figure, at) => ({ figure, at })),
    }),
  ];
}

function pairsTable(results: Matchups): Table {
  const rows = results.pairs
    .slice(0, MOST_ROWS)
    .map(({ character, opponent, wins, losses, undecided }) => [
      ...[character, opponent].map((id) => nameOf(results, id)),
      ...[wins, losses, undecided].map((figure) => figureCell(figure, "chance")),
    ]);
  const figures = ["Wins", "Loses", "Draw or timeout"].map((title) => ({ title, numeric: true }));
  const columns = [{ title: "Character" }, { title: "Opponent" }, ...figures];
  const all = results.pairs.length;
  return { ...table(columns, rows, cutNote(rows.length, all, "pair")), title: `Every pair (${all})`, folded: true };
}

function csvFiles(results: Matchups): Report["csv"] {
  return {
    "summary.csv": {
      header: ["character", "opponent", "estimate", "low", "high", "undecided", "favourite", "method", "trials"],
      rows: bothWays(results).map(({ character, opponent, wins, undecided, favourite, method, trials }) => {
        return [character, opponent, wins.estimate, wins.low, wins.high, undecided.estimate, favourite, method, trials];
      }),
    },
    "ranking.csv": {
      header: ["character", "estimate", "low", "high", "beats", "loses_to"],
      rows: results.ranking.map(({ character, estimate, low, high, beats, losesTo }) => {
        return [character, estimate, low, high, beats.length, losesTo.length];
      }),
    },
  };
}

export function matchupsReport(results: Matchups): Report {
  const [map, bars] = charts(results);
  const { builds } = results;
  const name = (id: string): string => nameOf(results, id);
  const method = [
    ...(builds ? buildsMethod(builds) : []),
    "Each pair met alone, as often in one order as in the other, since coming first can be an advantage.",
    ...(results.pairs.some((pair) => pair.method === "sample")
      ? ["Intervals are 95%, and who beats whom allows for the number of pairs (Holm)."]
      : ["Every pair was solved exactly."]),
  ];
  return {
    ...matchupsSummary(results),
    description: results.description,
    sections: [
      { title: "The builds worth playing", blocks: builds && builds.mix.length > 1 ? [mixChart(builds, name)] : [] },
      { title: "Who beats whom", blocks: [map, pairsTable(results)] },
      // A mean over a handful of the builds would say little.
      { title: "The ranking", blocks: builds ? [] : [bars] },
      ...aboutSections(results, method),
    ],
    csv: { ...csvFiles(results), ...(builds && { "builds.csv": buildsCsv(builds) }) },
    json: results,
  };
}
