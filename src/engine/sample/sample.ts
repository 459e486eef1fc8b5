import { PairCounter } from "../../stats/pair-tally.ts";
import { jointBounds, scaledBounds } from "../../stats/tally.ts";
import type { AnyRuleset } from "../api/ruleset.ts";
import type { JobOf, ResultOf, Worst } from "../job.ts";
import { playerFor } from "./cell-player.ts";
import { TrialSum, valueInTrial } from "./tallier.ts";
import { compareSeverity, TrialRanking } from "./worst-trial.ts";

export function sample(ruleset: AnyRuleset, job: JobOf<"sample">): ResultOf<"sample"> {
  const player = playerFor(ruleset, job.setup, job);
  const { program, runner, count } = player;
  const rows: (number | null)[][] | undefined = job.rows ? [] : undefined;
  player.startCount();
  for (let trial = job.from; trial < job.to; trial++) {
    count(trial);
    rows?.push(program.instances.map((instance) => valueInTrial(instance, runner.readings)));
  }
  return { ...player.counted(), rows };
}

/** `rulesets` are the original's and the changed one's. */
export function samplePairs(rulesets: readonly [AnyRuleset, AnyRuleset], job: JobOf<"pair">): ResultOf<"pair"> {
  const players = [job.setup, job.changed].map((setup, i) => playerFor(rulesets[i], setup, job));
  const programs = players.map(({ program }) => program);
  const [first, second] = players.map(({ runner }) => runner);
  const changedInstances = new Map(programs[1].instances.map((instance) => [instance.info.id, instance]));
  const pairs = programs[0].instances.flatMap((original) => {
    const changed = changedInstances.get(original.info.id);
    const wanted = job.metrics?.includes(original.info.id) ?? true;
    if (!changed || !wanted) return [];
    // A formula may be whole in one cell and a fraction in the other.
    const scale = Math.max(original.scale ?? 1, changed.scale ?? 1);
    const factors = [original, changed].map((instance) => scale / (instance.scale ?? 1));
    return [{ original, changed, scale, factors, counter: new PairCounter() }];
  });
  const [before, after] = [new TrialSum(), new TrialSum()];
  const held: [number, number] = [0, 0];
  for (let trial = job.from; trial < job.to; trial++) {
    first.play(trial);
    second.play(trial);
    // Where `given` fails, that cell's trial gives no reading.
    const inFirst = first.counts() ? 1 : 0;
    const inSecond = second.counts() ? 1 : 0;
    held[0] += inFirst;
    held[1] += inSecond;
    for (const { original, changed, factors, counter } of pairs) {
      before.take(original, first.readings);
      after.take(changed, second.readings);
      counter.add(
        inFirst * before.total * factors[0],
        inFirst * before.readings,
        inSecond * after.total * factors[1],
        inSecond * after.readings,
      );
    }
  }
  return {
    held,
    pairs: Object.fromEntries(
      pairs.map(({ original, changed, scale, factors, counter }) => [
        original.info.id,
        counter.toTally(
          job.to - job.from,
          [original.copies, changed.copies],
          scale,
          jointBounds(scaledBounds(original.bounds, factors[0]), scaledBounds(changed.bounds, factors[1])),
        ),
      ]),
    ),
  };
}

export function differ(rulesets: readonly [AnyRuleset, AnyRuleset], job: JobOf<"differ">): ResultOf<"differ"> {
  const [first, second] = [job.setup, job.changed].map((setup, i) => playerFor(rulesets[i], setup, job));
  const others = new Map(second.program.instances.map((instance) => [instance.info.id, instance]));
  const slots = first.program.instances.flatMap(({ info, slot, copies }) => {
    const other = others.get(info.id);
    return Array.from({ length: Math.min(copies, other?.copies ?? 0) }, (_, copy) => [
      slot + copy,
      (other?.slot ?? 0) + copy,
    ]);
  });
  const [before, after] = [first.runner.readings, second.runner.readings];
  for (let trial = job.from; trial < job.to; trial++) {
    first.runner.play(trial);
    second.runner.play(trial);
    if (slots.some((pair) => before[pair[0]] !== after[pair[1]])) return { differs: true };
  }
  return { differs: false };
}

export function find(ruleset: AnyRuleset, job: JobOf<"find">): ResultOf<"find"> {
  const { program, runner } = playerFor(ruleset, job.setup, job);
  const where = program.questions?.where;
  for (let trial = job.from; trial < job.to; trial++) {
    runner.play(trial);
    if (runner.counts() && (where?.holds(runner.readings) ?? true)) return { trial };
  }
  return { trial: undefined };
}

/** Under a rare `given`, the typical trial is picked from those found in so many. */
const LONGEST_SEARCH = 20_000;

export function typical(ruleset: AnyRuleset, job: JobOf<"typical">): ResultOf<"typical"> {
  const { program, runner } = playerFor(ruleset, job.setup, job);
  const ranking = new TrialRanking(program);
  const ranked: Worst[] = [];
  for (let trial = job.from; trial < job.to && ranked.length < job.among; trial++) {
    if (ranked.length > 0 && trial - job.from >= LONGEST_SEARCH) break;
    runner.play(trial);
    if (runner.counts()) ranked.push({ trial, badness: ranking.of(runner.readings) });
  }
  ranked.sort((a, b) => compareSeverity(a.badness, b.badness));
  return { trial: ranked[(ranked.length - 1) >> 1].trial };
}
