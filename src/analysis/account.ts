import { sum } from "simple-statistics";
import type { MetricInfo, Role } from "../engine/api/metric.ts";
import type { Setup } from "../engine/api/setup.ts";
import type { Ledger } from "../engine/job.ts";
import type { LedgerEntry } from "../engine/replay/accountant.ts";
import type { Cell } from "../scenario/sweep/cells.ts";
import { significant } from "../stats/figure.ts";
import { looksUpTo } from "./measure/looks.ts";
import type { Range } from "./measure/measurement.ts";
import type { Work } from "./measure/sample.ts";
import { Sample } from "./measure/sample.ts";
import type { Sampler } from "./measure/sampler.ts";
import type { About, Account, CellResult } from "./results.ts";

// The account: who falls to what, and who uses what, from the events of a run's first trials.

export type Fall = Account["falls"][number];

const ACCOUNT_TRIALS = 2000;
/** Fewer are followed where they would come to more than so many characters and ticks, as a first few show. */
const MOST_WORK = 100_000;
const FIRST_FEW = 10;
/** The most that are followed when a `given` keeps few of them. */
const MOST_TRIALS = 16_000;

class LedgerSample extends Sample {
  readonly cells: readonly Cell[];
  readonly ledger = { trials: 0, counts: {} as Record<string, number> };

  constructor(cell: Cell) {
    super();
    this.cells = [cell];
  }

  protected takeSolutions(): void {}

  protected workFor([from, to]: Range): Work<"account">[] {
    const { ledger } = this;
    const take: Work<"account">["take"] = ({ trials, counts }) => {
      ledger.trials += trials;
      for (const [key, count] of Object.entries(counts)) ledger.counts[key] = (ledger.counts[key] ?? 0) + count;
    };
    return [{ job: { kind: "account", setup: this.cells[0].setup, from, to }, take }];
  }
}

export async function ledgerOf(cell: Cell, sampler: Sampler): Promise<Ledger> {
  const sample = new LedgerSample(cell);
  await sampler.growUntil([sample], [Math.min(FIRST_FEW, sampler.trials)], () => []);
  const work = (sample.ledger.counts["work\n"] ?? 0) / Math.max(1, sample.ledger.trials);
  const wanted = Math.max(FIRST_FEW, Math.min(ACCOUNT_TRIALS, Math.floor(MOST_WORK / work)));
  const looks = looksUpTo(Math.min(MOST_TRIALS, sampler.trials), wanted);
  await sampler.growUntil([sample], looks, (open) => (sample.ledger.trials < wanted / 4 ? open : []));
  return sample.ledger;
}

/** The events of one kind, each as its facts and its count, in an order that the workers have no part in. */
export function entriesIn({ counts }: Ledger, entry: LedgerEntry): [facts: string[], count: number][] {
  return Object.keys(counts)
    .filter((key) => key.startsWith(`${entry}\n`))
    .sort()
    .map((key) => [key.split("\n").slice(1), counts[key]]);
}

/** Its falls have only the counts that were `seen`. `apportioned` gives them their chances. */
export function accountOf(ledger: Ledger, { characters }: Setup): Account {
  const { trials, counts } = ledger;
  /** The facts of either kind of event, each once, with both counts. */
  const both = (first: LedgerEntry, second: LedgerEntry): [string[], number, number][] => {
    const all = [...entriesIn(ledger, first), ...entriesIn(ledger, second)].map(([facts]) => facts.join("\n"));
    return [...new Set(all)].map((facts) => [
      facts.split("\n"),
      counts[`${first}\n${facts}`] ?? 0,
      counts[`${second}\n${facts}`] ?? 0,
    ]);
  };
  const falls = both("down", "dead").map(([[who, ...facts], down, dead]): Fall => {
    const [stage, by, cause, what] = facts.map((fact) => fact || null);
    return { who, stage, by, cause, what, down: 0, dead: 0, seen: [down, dead] };
  });
  const uses = characters.flatMap(({ id, count }) =>
    both("used", "dealt")
      .filter(([[who]]) => who === id)
      .map(([[who, what], times, damage]) => {
        return {
          who,
          what,
          perTrial: significant(times / trials / count),
          damage: significant(damage / trials / count),
        };
      })
      .sort((a, b) => b.damage - a.damage || b.perTrial - a.perTrial),
  );
  return { trials, falls, uses };
}

/**
 * Shares each character's chances out over the falls that were seen, and its deaths cause by cause where the game
 * measures those. A chance too small to have been seen gets a fall of which little is known.
 */
export function apportioned(seen: readonly Fall[], about: About, { metrics }: CellResult): Fall[] {
  return about.characters.flatMap(({ id: who }) => {
    const own = about.metrics.filter(({ character, stage }) => character === who && stage === undefined);
    const chanceOf = (metric?: MetricInfo): number | undefined => (metric && metrics[metric.id]?.estimate) ?? undefined;
    const byRole = (role: Role): number | undefined => chanceOf(own.find((metric) => metric.role === role));
    const falls = seen.filter((fall) => fall.who === who).map((fall) => ({ ...fall }));
    const shareOut = (
      key: "down" | "dead",
      chance: number,
      cause: string | null,
      isAmong: (fall: Fall) => boolean,
    ): void => {
      const countOf = (fall: Fall): number => (isAmong(fall) ? fall.seen[key === "down" ? 0 : 1] : 0);
      const all = sum(falls.map(countOf));
      if (all > 0) for (const fall of falls) fall[key] += significant((chance * countOf(fall)) / all);
      else if (chance > 1e-11)
        falls.push({
          who,
          stage: null,
          by: null,
          cause,
          what: cause,
          down: 0,
          dead: 0,
          seen: [0, 0],
          [key]: significant(chance),
        });
    };
    const causes = own.filter(({ role }) => role === "causeOfDeath");
    for (const metric of causes)
      shareOut("dead", chanceOf(metric) ?? 0, metric.cause ?? null, ({ cause }) => cause === metric.cause);
    const otherDeaths = (byRole("dead") ?? 0) - sum(causes.map((metric) => chanceOf(metric) ?? 0));
    if (otherDeaths > 1e-11) shareOut("dead", otherDeaths, null, (fall) => fall.dead === 0 || causes.length === 0);
    shareOut(
      "down",
      byRole("everDown") ?? byRole("down") ?? byRole("dead") ?? 1 - (byRole("standing") ?? 1),
      null,
      () => true,
    );
    return falls.filter(({ down, dead }) => down + dead > 0).sort((a, b) => b.down + b.dead - (a.down + a.dead));
  });
}
