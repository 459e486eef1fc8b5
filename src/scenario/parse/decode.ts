import { InputError } from "../../common/input-error.ts";
import { grouped, quote } from "../../common/text.ts";
import { LIMITS } from "../limits.ts";

/** Takes a warning, with its place. */
export type Warn = (warning: string) => void;

const BYTE_ORDER_MARKS: Record<string, string> = { "255,254": "utf-16le", "254,255": "utf-16be", "239,187": "utf-8" };
const SAVE_AS_UTF8 = "Save it as UTF-8";

/**
 * A file's text, with plain spaces and `\n` for line ends. Bytes are read by their byte order mark, or else in
 * `encoding`, and are refused with `advice` if they are not in it.
 */
export function decode(source: string | Uint8Array, file: string, encoding = "utf-8", advice = SAVE_AS_UTF8): string {
  checkSize(source.length, file);
  const text = typeof source === "string" ? source : textOf(source, file, encoding, advice);
  if (text.includes("\0")) throw new InputError(`This file is not plain text. ${advice}.`, { file });
  const plain = plainSpacing(text).replace(/\p{Cc}$/u, (last) => (last === "\u001a" ? "" : last));
  // Text pasted from Markdown. The fences' lines stay, empty, so that line numbers hold.
  return plain.trimStart().startsWith("```") ? plain.replace(/^```.*$/gm, "") : plain;
}

function textOf(bytes: Uint8Array, file: string, encoding: string, advice: string): string {
  const label = BYTE_ORDER_MARKS[bytes.subarray(0, 2).join()] ?? encoding;
  try {
    const decoder = new TextDecoder(label, { fatal: true });
    // Unless it streams, some versions of Node take Windows-1252 for Latin-1.
    return decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch (error) {
    const problem =
      error instanceof RangeError
        ? `There is no encoding ${quote(label)}. Use a name such as windows-1252, macintosh or shift_jis.`
        : `This file is not text in the encoding ${label.toUpperCase()}. ${advice}.`;
    throw new InputError(problem, { file });
  }
}

export function plainSpacing(text: string): string {
  return text
    .replaceAll("\ufeff", "")
    .replace(/\r\r\n|\r\n?/g, "\n")
    .replace(/[\u00a0\u2007\u2009\u202f]/g, " ");
}

export function checkSize(bytes: number, file: string): void {
  if (bytes <= LIMITS.bytes) return;
  const limit = grouped(LIMITS.bytes);
  throw new InputError(`A scenario with its includes and rosters may take at most ${limit} bytes.`, { file });
}
