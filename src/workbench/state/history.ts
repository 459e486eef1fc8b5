/** How to get the next text of a history from the last: at an offset, so many letters give way to others. */
type TextChange = readonly [at: number, length: number, letters: string];

/** A text with its Undo and Redo steps, the nearest of each last. */
export interface TextHistory {
  readonly text: string;
  readonly past: readonly TextChange[];
  readonly future: readonly TextChange[];
}

const MOST_STEPS = 1000;
/** Of all the steps together, since a browser keeps only about five million for a whole campaign. */
const MOST_LETTERS = 200_000;

export function fresh(text: string): TextHistory {
  return { text, past: [], future: [] };
}

/** The one stretch of `from` that must change to give `to`. */
export function stepBetween(from: string, to: string): TextChange {
  const shorter = Math.min(from.length, to.length);
  let [start, end] = [0, 0];
  while (start < shorter && from[start] === to[start]) start++;
  while (end < shorter - start && from[from.length - 1 - end] === to[to.length - 1 - end]) end++;
  return [start, from.length - start - end, to.slice(start, to.length - end)];
}

/** The latest step is kept whatever its size. */
function trimmed(steps: readonly TextChange[]): TextChange[] {
  let letters = 0;
  const tooOld = steps.slice(0, -1).findLastIndex(([, , more]) => {
    letters += more.length;
    return letters > MOST_LETTERS;
  });
  return steps.slice(tooOld + 1).slice(-MOST_STEPS);
}

export function advanced(work: TextHistory, text: string): TextHistory {
  return text === work.text ? work : { text, past: trimmed([...work.past, stepBetween(text, work.text)]), future: [] };
}

export function undone(work: TextHistory): TextHistory {
  const step = work.past.at(-1);
  if (step === undefined) return work;
  const [at, length, letters] = step;
  const text = work.text.slice(0, at) + letters + work.text.slice(at + length);
  return { text, past: work.past.slice(0, -1), future: [...work.future, stepBetween(text, work.text)] };
}

export function redone(work: TextHistory): TextHistory {
  const reversed = ({ text, past, future }: TextHistory): TextHistory => ({ text, past: future, future: past });
  return reversed(undone(reversed(work)));
}
