import type { SingleBar } from "cli-progress";
import type { Progress } from "../analysis/options.ts";
import { grouped } from "../common/text.ts";

/** A job quicker than this shows no bar, in milliseconds. */
const PATIENCE = 250;

export interface ProgressBar {
  update(progress: Progress): void;
  /** Takes the bar off the screen. The next update starts another. */
  clear(): void;
}

function timeLeft(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  if (seconds < 100) return `${seconds} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

/** A bar on standard error, if that is a terminal. */
export async function progressBar(): Promise<ProgressBar | undefined> {
  if (!process.stderr.isTTY) return undefined;
  const { default: bars } = await import("cli-progress");
  let bar: SingleBar | undefined;
  let first: (Progress & { at: number }) | undefined;
  return {
    update({ done, total, unit }) {
      const now = performance.now();
      if (first?.unit !== unit || done < first.done) first = { done, total, unit, at: now };
      if (!bar && now - first.at < PATIENCE) return;
      const left = done > first.done ? timeLeft(((total - done) * (now - first.at)) / (done - first.done)) : "…";
      const text = { left, count: `${grouped(done)} of ${grouped(total)} ${unit}` };
      if (!bar) {
        const look = {
          format: "{bar} {percentage}%  {count}  {left} left",
          barsize: 24,
          clearOnComplete: true,
          linewrap: true,
        };
        bar = new bars.SingleBar({ ...look, stream: process.stderr, gracefulExit: false }, bars.Presets.shades_classic);
        bar.start(total, done, text);
      }
      bar.setTotal(total);
      bar.update(done, text);
    },
    clear() {
      bar?.stop();
      bar = undefined;
      first = undefined;
    },
  };
}
