import { fstatSync, writeFileSync } from "node:fs";
import type { Pieces } from "../common/pieces.ts";
import { causeOfFailure } from "../node/write-failure.ts";
import type { Context } from "./context.ts";
import { EXIT } from "./exit.ts";

/** Makes output that cannot be written, as to a full disk, end in a message and exit 2. */
export function guardOutput(): void {
  let hasFailed = false;
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error: NodeJS.ErrnoException) => {
      // A reader such as `head` may leave early. The report and the exit code still matter.
      if (error.code === "EPIPE" || hasFailed) return;
      hasFailed = true;
      process.stderr.write(`Cannot write to standard output: ${causeOfFailure(error)}.\n`);
      process.once("exit", () => {
        process.exitCode = EXIT.badInput;
      });
    });
  }
  if (!fstatSync(process.stdout.fd).isFile()) return;
  // Node's own stream takes a write that only partly fits for a whole one.
  process.stdout._write = (chunk, _, done) => {
    try {
      writeFileSync(process.stdout.fd, chunk);
    } catch (error) {
      return done(error as Error);
    }
    done();
  };
}

/** To standard output, at its reader's pace: a pipe would otherwise hold all of the text in memory. */
export async function printPieces(text: Pieces, context?: Pick<Context, "print">): Promise<void> {
  // Puts the progress bar out of the way.
  context?.print("");
  for (const piece of text()) {
    const failure = await new Promise((resolve) => process.stdout.write(piece, resolve));
    if (failure) return;
  }
}
