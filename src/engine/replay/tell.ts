import { grouped } from "../../common/text.ts";
import type { AnyRuleset } from "../api/ruleset.ts";
import { programToPlay } from "../exact/perfect/perfect-program.ts";
import type { JobOf, ResultOf } from "../job.ts";
import { valueInTrial } from "../sample/tallier.ts";
import { TrialRunner } from "../sample/trial-runner.ts";
import { fatesOf } from "./fates.ts";
import { Narrator } from "./narrator.ts";
import type { Line, Recorded } from "./transcript.ts";

/** Keeps the start and the end of a story of any length. */
class Excerpt {
  private readonly head: Line[] = [];
  private tail: Line[] = [];
  private seen = 0;
  private readonly half: number;

  constructor(mostLines: number) {
    this.half = Math.ceil(mostLines / 2);
  }

  add(line: Line): void {
    (this.seen++ < this.half ? this.head : this.tail).push(line);
    if (this.tail.length === 2 * this.half) this.tail = this.tail.slice(this.half);
  }

  lines(): Line[] {
    const tail = this.tail.slice(-this.half);
    const cut = this.seen - this.head.length - tail.length;
    const gap: Line[] = cut > 0 ? [{ kind: "note", text: `${grouped(cut)} lines are left out here.` }] : [];
    return [...this.head, ...gap, ...tail];
  }
}

/** Plays one trial with a narrator. Without `faces` it is the very trial that sampling counts. */
export function tell(
  ruleset: AnyRuleset,
  { setup, seed, trial, faces, mostLines }: JobOf<"tell">,
  onEvent?: (event: Recorded) => void,
): ResultOf<"tell"> {
  const program = programToPlay(ruleset, setup);
  const excerpt = new Excerpt(mostLines);
  const narrator = new Narrator(program, faces, (line) => excerpt.add(line), onEvent);
  const runner = new TrialRunner(program, seed, narrator);
  runner.play(trial);
  const fates = fatesOf(program);
  if (fates) narrator.say(fates);
  if (faces && narrator.facesUsed < faces.length) {
    narrator.record({ kind: "dice-unused" });
    excerpt.add({
      kind: "note",
      text: `The trial ended with ${faces.length - narrator.facesUsed} of the given dice unused.`,
    });
  }
  return {
    transcript: { trial: trial + 1, lines: excerpt.lines() },
    values: Object.fromEntries(
      program.instances.map((instance) => [instance.info.id, valueInTrial(instance, runner.readings)]),
    ),
  };
}
