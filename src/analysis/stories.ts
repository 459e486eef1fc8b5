import type { Setup } from "../engine/api/setup.ts";
import type { Job, JobOf, ResultOf } from "../engine/job.ts";
import type { Measurement } from "./measure/measurement.ts";
import type { RunContext } from "./options.ts";
import type { Results } from "./results.ts";

/** The typical trial is the middle one of the first few, so that every shard of a run picks the same. */
const TYPICAL_AMONG = 101;
const WORST_AMONG_IF_EXACT = 1000;
const MOST_LINES = 600;

export async function performOne<Kind extends Job["kind"]>(
  job: JobOf<Kind>,
  { executor, signal }: RunContext,
): Promise<ResultOf<Kind>> {
  const [result] = await executor.perform([job as Job], signal);
  return result as ResultOf<Kind>;
}

/** A typical trial of one cell, and its worst for the first side. `trials` are those of the whole run, not of a shard. */
export async function storiesOf(
  setup: Setup,
  measured: Measurement,
  seed: number,
  trials: number,
  context: RunContext,
): Promise<Results["stories"]> {
  const isExact = measured.method === "exact";
  const among = isExact ? WORST_AMONG_IF_EXACT : trials;
  const { worst } = isExact
    ? await performOne<"sample">({ kind: "sample", setup, seed, from: 0, to: among }, context)
    : measured;
  if (!worst) return undefined;
  const typical = await performOne<"typical">(
    { kind: "typical", setup, seed, from: 0, to: among, among: TYPICAL_AMONG },
    context,
  );
  const tell = (trial: number): Promise<ResultOf<"tell">> =>
    performOne<"tell">({ kind: "tell", setup, seed, trial, mostLines: MOST_LINES }, context);
  return { typical: (await tell(typical.trial)).transcript, worst: (await tell(worst.trial)).transcript, among };
}
