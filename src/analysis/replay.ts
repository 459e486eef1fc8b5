import { InputError } from "../common/input-error.ts";
import type { PlainRecord } from "../common/plain.ts";
import type { Setup } from "../engine/api/setup.ts";
import { QuestionError } from "../engine/questions/questions.ts";
import type { Transcript } from "../engine/replay/transcript.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { metricsOf } from "./about.ts";
import { playTrials } from "./measure/schedule.ts";
import { applyOptions, type Options, type RunContext, runContextOf } from "./options.ts";
import { performOne } from "./stories.ts";

const MOST_LINES = 200_000;

export interface ReplayOptions extends Omit<Options, "precision" | "method"> {
  /** As `run` counts them, from 1. With `where`, the search starts here. */
  readonly trial?: number;
  /** A formula: the first trial in which it holds. A bare metric holds where it happened, or was above 0. */
  readonly where?: string;
  /** Faces for the stages' rolls. Seeded dice take over when they run out. */
  readonly dice?: readonly number[];
}

export interface Replay extends Transcript {
  readonly seed: number;
  /** The cell that was played: the one nearest to the scenario's own values. */
  readonly params: PlainRecord;
  /** This trial's value of each metric. */
  readonly values: { readonly [id: string]: number | null };
}

/** The featured cell, with the formula checked against it. */
function setupFor({ ruleset, cells, featured, file }: Scenario, where: string | undefined): Setup {
  if (where === undefined) return cells[featured].setup;
  const setup = { ...cells[featured].setup, where };
  try {
    metricsOf(ruleset, setup);
  } catch (error) {
    throw error instanceof QuestionError ? new InputError(error.problem, { file }) : error;
  }
  return setup;
}

async function firstWhere(
  scenario: Scenario,
  setup: Setup,
  from: number,
  context: RunContext,
): Promise<number | undefined> {
  let first = Infinity;
  await playTrials<"find">(
    [{ kind: "find", setup, seed: scenario.seed, from, to: Math.max(from, scenario.trials) }],
    ({ trial = Infinity }) => {
      first = Math.min(first, trial);
    },
    context,
    { isEnough: () => first < Infinity },
  );
  context.signal?.throwIfAborted();
  return first < Infinity ? first : undefined;
}

/** Tells one trial roll by roll. It gives nothing only when `where` and `given` hold in none of the trials. */
export async function replay(given: Scenario, options: ReplayOptions = {}): Promise<Replay | undefined> {
  const scenario = applyOptions(given, options);
  const { trial: number = 1, where, dice: faces } = options;
  if (!Number.isSafeInteger(number) || number < 1) throw new InputError(`trials are counted from 1; got ${number}`);
  if (where !== undefined && faces)
    throw new InputError("--where searches the seeded trials, so it cannot go with --dice");
  const context = runContextOf(options, scenario);
  const setup = setupFor(scenario, where);
  const isSearch = where !== undefined || (setup.given !== undefined && options.trial === undefined && !faces);
  const trial = isSearch ? await firstWhere(scenario, setup, number - 1, context) : number - 1;
  if (trial === undefined) return undefined;
  const { seed } = scenario;
  const { params } = scenario.cells[scenario.featured];
  const { transcript, values } = await performOne<"tell">(
    { kind: "tell", setup, seed, trial, faces, mostLines: MOST_LINES },
    context,
  );
  return { ...transcript, seed, params, values };
}
