import { join } from "node:path";
import { max, median } from "simple-statistics";
import { CLI, inTurns, type Part, type Ratio, secondsOfNode } from "./measure.ts";

const RUNS = { ours: 10, onOneWorker: 5 };

function timeOver(what: string, ours: number, theirs: number, atMost: number): Ratio {
  const [a, b] = [ours, theirs].map((seconds) => `${seconds.toPrecision(3)} s`);
  return { what, ratio: ours / theirs, atMost, from: `${a} and ${b}` };
}

/** A whole command as a user types it, beside one worker, and at its slowest. */
export function everyday(command: string): Part {
  return async (scratch) => {
    const words = command.split(" ");
    const args = words[0] === "run" ? [...words, "--out", join(scratch, "report")] : words;
    const { ours, onOneWorker } = await inTurns({
      ours: [RUNS.ours, () => secondsOfNode(CLI, ...args)],
      onOneWorker: [RUNS.onOneWorker, () => secondsOfNode(CLI, ...args, "--workers", "1")],
    });
    return [
      timeOver(`\`${command}\`: median time over that with \`--workers 1\``, median(ours), median(onOneWorker), 1.1),
      timeOver(`\`${command}\`: worst of ten runs over the median`, max(ours), median(ours), 1.4),
    ];
  };
}

export const help: Part = async () => {
  const { bare, ours } = await inTurns({
    bare: [21, () => secondsOfNode("-e", "0")],
    ours: [21, () => secondsOfNode(CLI, "--help")],
  });
  return [timeOver("`--help`: median time over that of `node -e 0`", median(ours), median(bare), 3)];
};
