/** Text that is made a piece at a time, as the whole may not fit in memory. Each call starts it afresh. */
export type Pieces = () => Iterable<string>;

const PIECE = 1 << 16;

/** The same text in pieces of a size that is worth a write. */
function* batched(texts: Iterable<string>): Generator<string> {
  let piece = "";
  for (const text of texts) {
    piece += text;
    if (piece.length < PIECE) continue;
    yield piece;
    piece = "";
  }
  if (piece !== "") yield piece;
}

export function whole(text: string | Pieces): string {
  return typeof text === "string" ? text : [...text()].join("");
}

function hasMembers(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

/** An object's or a list's members, each with the text that leads up to it. */
function membersOf(value: object): [string, unknown][] {
  if (Array.isArray(value)) return value.map((item) => ["", item ?? null]);
  return Object.entries(value).flatMap(([key, member]) =>
    member === undefined ? [] : [[`${JSON.stringify(key)}:`, member]],
  );
}

function* compact(value: unknown, levels: number): Generator<string> {
  if (levels === 0 || !hasMembers(value)) return yield JSON.stringify(value);
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  yield open;
  for (const [i, [key, member]] of membersOf(value).entries()) {
    yield i > 0 ? `,${key}` : key;
    yield* compact(member, levels - 1);
  }
  yield close;
}

function* line(pieces: Iterable<string>): Generator<string> {
  yield* pieces;
  yield "\n";
}

/** What `JSON.stringify` gives of plain data, and a line end. No more than one cell is ever held as text. */
export function jsonPieces(value: unknown): Pieces {
  return () => batched(line(compact(value, 2)));
}

/** Down to a figure, such as `cells[0].metrics.rounds`. */
const INDENTED_LEVELS = 4;

function* indented(value: unknown, level: number): Generator<string> {
  const members = hasMembers(value) ? membersOf(value) : [];
  const isFlat = members.every(([, member]) => !hasMembers(member));
  if (level > INDENTED_LEVELS || (isFlat && (level > 1 || members.length === 0))) return yield JSON.stringify(value);
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const margin = `\n${"  ".repeat(level)}`;
  const isFigure = level === INDENTED_LEVELS;
  yield open;
  for (const [i, [key, member]] of members.entries()) {
    yield `${i > 0 ? "," : ""}${isFigure && !hasMembers(member) ? "" : `${margin}  `}${key}`;
    yield* indented(member, level + 1);
  }
  yield isFigure ? close : margin + close;
}

/** The same data laid out for a diff: a figure's id, estimate and limits share one short line, and each list has its own. */
export function reviewableJsonPieces(value: unknown): Pieces {
  return () => batched(line(indented(value, 0)));
}
