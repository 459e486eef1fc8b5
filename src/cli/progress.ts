import type { Progress } from "../analysis/options.ts";
import { counted, grouped } from "../common/text.ts";

/** How long a job runs, in milliseconds, before a terminal shows its bar. */
const PATIENCE = 250;
/** A log gets its first line after so many milliseconds, and the next after twice as long, up to a minute. */
const FIRST_LOG_LINE = 4000;
const LONGEST_SILENCE = 60_000;
/** A log is told nothing of a job that has less than this left. */
const WORTH_A_LOG_LINE = 10_000;

/** The first trials run before V8 has tuned their code, and would put the end a hundred times too far off. */
const WARM_TRIALS = 200;
const WARM_AFTER = 20_000;

interface ProgressDisplay {
  update(progress: Progress): void;
  /** Ends the display of one job. The next update starts another. */
  clear(): void;
}

/** A job under way: where it stood when it was first heard of, and where it stands. */
interface Running {
  readonly startedAt: number;
  readonly first: Progress;
  latest: Progress;
}

function durationText(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  if (seconds < 100) return `${seconds} s`;
  if (seconds < 6000) return `${Math.round(seconds / 60)} min`;
  return seconds < 172_800 ? `${Math.round(seconds / 3600)} h` : counted(Math.round(seconds / 86_400), "day");
}

/** Until a first trial or cell is done, all that is known is that it takes longer than it has so far. */
function estimateOf({ startedAt, first, latest }: Running): { milliseconds: number; text: string } {
  const done = latest.done - first.done;
  const milliseconds = ((latest.total - latest.done) * (performance.now() - startedAt)) / Math.max(1, done);
  const left = `${done > 0 ? "about" : "over"} ${durationText(milliseconds)} left`;
  const count = `${grouped(latest.done)} of ${grouped(latest.total)} ${latest.unit}`;
  const isCold = latest.unit === "trials" && done < WARM_TRIALS && performance.now() - startedAt < WARM_AFTER;
  return { milliseconds, text: isCold || (done === 0 && latest.total === 1) ? count : `${count}, ${left}` };
}

interface View {
  show(job: Running): void;
  clear(): void;
}

async function barView(): Promise<View> {
  const { default: bars } = await import("cli-progress");
  const look = { format: "{bar} {percentage}%  {text}", barsize: 24, clearOnComplete: true, linewrap: true };
  const bar = new bars.SingleBar({ ...look, stream: process.stderr, gracefulExit: false }, bars.Presets.shades_classic);
  return {
    show(job) {
      const [{ done, total }, { text }] = [job.latest, estimateOf(job)];
      if (!bar.isActive) bar.start(total, done, { text });
      bar.setTotal(total);
      bar.update(done, { text });
    },
    clear: () => bar.stop(),
  };
}

function logView(): View {
  let dueAt = FIRST_LOG_LINE;
  return {
    show(job) {
      const now = performance.now();
      const { milliseconds, text } = estimateOf(job);
      if (now < dueAt || now - job.startedAt < FIRST_LOG_LINE / 2 || milliseconds < WORTH_A_LOG_LINE) return;
      dueAt = now + Math.min(now, LONGEST_SILENCE);
      process.stderr.write(`Working: ${text}.\n`);
    },
    clear() {},
  };
}

/** Progress on standard error: a bar on a terminal, and a line now and then in a log. It goes by the clock, as one trial can be long. */
export async function progressDisplay(): Promise<ProgressDisplay> {
  const view = process.stderr.isTTY ? await barView() : logView();
  let job: Running | undefined;
  setInterval(() => {
    if (job && job.latest.done < job.latest.total && performance.now() - job.startedAt >= PATIENCE) view.show(job);
  }, PATIENCE).unref();
  return {
    update(progress) {
      if (job?.latest.unit !== progress.unit || progress.done < job.latest.done)
        job = { startedAt: performance.now(), first: progress, latest: progress };
      job.latest = progress;
    },
    clear() {
      job = undefined;
      view.clear();
    },
  };
}
