import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Progress } from "../../analysis/options.ts";
import { isInputError } from "../../common/input-error.ts";
import { VERSION } from "../../common/version.ts";
import type { Scenario } from "../../scenario/scenario.ts";

/**
 * `held`: too large to start unasked. `rough`: it has figures, and is sharpening them. `refining`: its figures
 * are whole, though better ones may follow.
 */
type Phase = "held" | "waiting" | "rough" | "refining" | "stopped" | "settled" | "failed";

interface TaskState<T> {
  readonly key: string;
  readonly phase: Phase;
  /** The share of the work that is done. */
  readonly done: number;
  readonly problem?: string;
  readonly shown?: { readonly key: string; readonly value: T };
}

export interface PageTask<T> extends Pick<TaskState<T>, "phase" | "done" | "problem"> {
  readonly value: T | undefined;
  /** The value answers an earlier question. */
  readonly isStale: boolean;
  readonly canResume: boolean;
  start(): void;
  stop(): void;
}

interface TaskOptions {
  /** Differs whenever the answer could. */
  readonly key: string;
  /** Unfinished work is dropped when it is no longer wanted. */
  readonly isWanted: boolean;
  readonly isLarge?: boolean;
}

/** Where work may leave what it has done so far, to go on from there if it is stopped. */
export interface Kept<State> {
  state?: State;
}

type Work<T, State> = (
  watch: { signal: AbortSignal; onProgress(progress: Progress): void },
  show: (value: T) => void,
  kept: Kept<State>,
) => Promise<void>;

const MOST_TRIALS_UNASKED = 5_000_000;
const MOST_SIZE_UNASKED = 2_000;

/** Whether merely setting its cells up would hold the page still. */
export function isBulky({ cells }: Scenario): boolean {
  return cells.reduce((sum, { setup }) => sum + setup.characters.length * setup.stages.length, 0) > MOST_SIZE_UNASKED;
}

/** Whether a scenario, which may have come in a stranger's link, should wait for a click before it is played. */
export function isLargeJob(scenario: Scenario): boolean {
  return isBulky(scenario) || scenario.cells.length * scenario.trials > MOST_TRIALS_UNASKED;
}

/** The same for two texts that differ only in comments or spelling. */
export function taskKey({ document }: Scenario, ...more: unknown[]): string {
  return JSON.stringify([document, ...more]);
}

export function problemOf(error: unknown): string {
  return isInputError(error) ? error.problem : `This is a bug in Lethality ${VERSION}, not a fault of yours. ${error}`;
}

/** Keeps an answer in step with its question. Work on an earlier question is aborted, and can show nothing more. */
export function useTask<T, State = never>(
  { key, isWanted, isLarge = false }: TaskOptions,
  work: Work<T, State>,
): PageTask<T> {
  const [outcome, setOutcome] = useState<TaskState<T>>({ key: "", phase: "waiting", done: 0 });
  const [order, setOrder] = useState({ key: "", go: false });
  const kept = useMemo((): Kept<State> => ({}), [key]);
  const go = order.key === key ? order.go : !isLarge;
  const isCurrent = outcome.key === key;
  const isOver = isCurrent && (outcome.phase === "settled" || outcome.phase === "failed");

  useLayoutEffect(() => {
    if (!isWanted || !go || isOver) return;
    const abort = new AbortController();
    const { signal } = abort;
    const update = (change: Partial<TaskState<T>>): void => {
      if (!signal.aborted) setOutcome((before) => ({ ...before, ...change }));
    };
    update({ key, phase: "waiting", done: 0, problem: undefined });
    const show = (value: T): void => update({ phase: "rough", shown: { key, value } });
    work({ signal, onProgress: ({ done, total }) => update({ done: done / total }) }, show, kept).then(
      () => update({ phase: "settled", done: 1 }),
      (error) => update({ phase: "failed", problem: problemOf(error), shown: undefined }),
    );
    return () => abort.abort();
  }, [key, isWanted, go]);

  const idle = order.key === key ? "stopped" : "held";
  return {
    phase: !go && !isOver ? idle : isCurrent ? outcome.phase : "waiting",
    done: isCurrent ? outcome.done : 0,
    problem: isCurrent ? outcome.problem : undefined,
    value: outcome.shown?.value,
    isStale: outcome.shown?.key !== key,
    canResume: kept.state !== undefined,
    start: () => setOrder({ key, go: true }),
    stop: () => setOrder({ key, go: false }),
  };
}
