import { PairCounter } from "../stats/pair-tally.ts";
import { Badness, compareBadness } from "./badness.ts";
import type { JobOf, ResultOf } from "./job.ts";
import type { AnyRuleset } from "./ruleset.ts";
import { samplerFor } from "./samplers.ts";
import { TrialSum, valueInTrial } from "./tallier.ts";

export function sample(ruleset: AnyRuleset, job: JobOf<"sample">): ResultOf<"sample"> {
  const sampler = samplerFor(ruleset, job.setup, job);
  const { program, player, count } = sampler;
  const rows: (number | null)[][] | undefined = job.rows ? [] : undefined;
  sampler.startCount();
  for (let trial = job.from; trial < job.to; trial++) {
    count(trial);
    rows?.push(program.gauges.map((gauge) => valueInTrial(gauge, player.readings)));
  }
  return { ...sampler.counted(), rows };
}

/** `rulesets` are the original's and the changed one's. */
export function samplePairs(rulesets: readonly [AnyRuleset, AnyRuleset], job: JobOf<"pair">): ResultOf<"pair"> {
  const samplers = [job.setup, job.changed].map((setup, i) => samplerFor(rulesets[i], setup, job));
  const programs = samplers.map(({ program }) => program);
  const [first, second] = samplers.map(({ player }) => player);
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
  const { program, player } = samplerFor(ruleset, job.setup, job);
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
  const { program, player } = samplerFor(ruleset, job.setup, job);
  const badness = new Badness(program);
  const ranked = Array.from({ length: job.to - job.from }, (_, i) => {
    player.play(job.from + i);
    return { trial: job.from + i, badness: badness.of(player.readings) };
  }).sort((a, b) => compareBadness(a.badness, b.badness));
  return { trial: ranked[(ranked.length - 1) >> 1].trial };
}
