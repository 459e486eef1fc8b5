import { PairCounter } from "../stats/pair-tally.ts";
import { Badness, compareBadness } from "./badness.ts";
import type { JobOf, ResultOf, Worst } from "./job.ts";
import { playerFor } from "./players.ts";
import type { AnyRuleset } from "./ruleset.ts";
import { Tallier, TrialSum, valueInTrial } from "./tallier.ts";

export function sample(ruleset: AnyRuleset, job: JobOf<"sample">): ResultOf<"sample"> {
  const { program, player } = playerFor(ruleset, job.setup, job.seed, job.to - job.from);
  const tallier = new Tallier(program.gauges, program.slots);
  const badness = new Badness(program);
  const { readings } = player;
  const rows: (number | null)[][] | undefined = job.rows ? [] : undefined;
  let worst: Worst | undefined;
  for (let trial = job.from; trial < job.to; trial++) {
    player.play(trial);
    tallier.add(readings);
    if (worst === undefined || badness.exceeds(readings, worst.badness))
      worst = { trial, badness: badness.of(readings) };
    rows?.push(program.gauges.map((gauge) => valueInTrial(gauge, readings)));
  }
  return { tallies: tallier.tallies(), worst, rows };
}

/** `rulesets` are the original's and the changed one's. */
export function samplePairs(rulesets: readonly [AnyRuleset, AnyRuleset], job: JobOf<"pair">): ResultOf<"pair"> {
  const seats = [job.setup, job.changed].map((setup, i) => playerFor(rulesets[i], setup, job.seed, job.to - job.from));
  const programs = seats.map(({ program }) => program);
  const [first, second] = seats.map(({ player }) => player);
  const changedGauges = new Map(programs[1].gauges.map((gauge) => [gauge.info.id, gauge]));
  const pairs = programs[0].gauges.flatMap((original) => {
    const changed = changedGauges.get(original.info.id);
    const wanted = job.metrics?.includes(original.info.id) ?? true;
    return changed && wanted ? [{ original, changed, counter: new PairCounter() }] : [];
  });
  const [before, after] = [new TrialSum(), new TrialSum()];
  for (let trial = job.from; trial < job.to; trial++) {
    first.play(trial);
    second.play(trial);
    for (const { original, changed, counter } of pairs) {
      before.take(original, first.readings);
      after.take(changed, second.readings);
      counter.add(before.total, before.readings, after.total, after.readings);
    }
  }
  return {
    pairs: Object.fromEntries(
      pairs.map(({ original, changed, counter }) => [
        original.info.id,
        counter.toTally(job.to - job.from, [original.copies, changed.copies], original.scale ?? 1),
      ]),
    ),
  };
}

export function find(ruleset: AnyRuleset, job: JobOf<"find">): ResultOf<"find"> {
  const { program, player } = playerFor(ruleset, job.setup, job.seed, job.to - job.from);
  const gauge = program.gauges.find(({ info }) => info.id === job.metric);
  const sum = new TrialSum();
  for (let trial = job.from; gauge && trial < job.to; trial++) {
    player.play(trial);
    sum.take(gauge, player.readings);
    if ((gauge.info.kind === "time" ? sum.readings : sum.total) > 0) return { trial };
  }
  return { trial: undefined };
}

export function typical(ruleset: AnyRuleset, job: JobOf<"typical">): ResultOf<"typical"> {
  const { program, player } = playerFor(ruleset, job.setup, job.seed, job.to - job.from);
  const badness = new Badness(program);
  const ranked = Array.from({ length: job.to - job.from }, (_, i) => {
    player.play(job.from + i);
    return { trial: job.from + i, badness: badness.of(player.readings) };
  }).sort((a, b) => compareBadness(a.badness, b.badness));
  return { trial: ranked[(ranked.length - 1) >> 1].trial };
}
