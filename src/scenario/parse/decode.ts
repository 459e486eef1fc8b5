import { describePlace, InputError } from "../../common/input-error.ts";
import { grouped } from "../../common/text.ts";
import { LIMITS } from "../limits.ts";

/** Windows-1252 from 0x80 to 0x9f. Some versions of Node decode that encoding as Latin-1, which lacks them. */
const WINDOWS_MARKS = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ";

/** What Western text never has: a rare mark, or letters outside ASCII that stand three together or apart from any within it. */
const GARBLED =
  /[^\0-~À-ÿŠŒŽšœžŸ\u00a0‘’“”„«»–—…•·°ºª€¡¿½¼¾]|[^\0-~\u00a0]{3}|(?<![a-zA-ZÀ-ÿ])[À-ÿ]{2}(?![a-zA-Z])|[‘’“”„–—…•€][À-ÿ½¼¾°ºª¡¿](?![a-z])/;

/** Takes a warning, with its place. */
export type Warn = (warning: string) => void;

/** A file's text, whichever way it was saved, with plain spaces and `\n` for line ends. */
export function decode(source: string | Uint8Array, file: string, warn?: Warn): string {
  checkSize(source.length, file);
  const text = typeof source === "string" ? source : decodeBytes(source, file, warn);
  if (text.includes("\0")) throw new InputError(`This file is ${adviceOnBinary(text)}.`, { file });
  const plain = plainSpacing(text).replace(/\p{Cc}$/u, (last) => (last === "\u001a" ? "" : last));
  // Text pasted from Markdown. The fences' lines stay, empty, so that line numbers hold.
  return plain.trimStart().startsWith("```") ? plain.replace(/^```.*$/gm, "") : plain;
}

export function plainSpacing(text: string): string {
  return text
    .replaceAll("\ufeff", "")
    .replace(/\r\r\n|\r\n?/g, "\n")
    .replace(/[\u00a0\u2007\u2009\u202f]/g, " ");
}

function adviceOnBinary(text: string): string {
  if (text.startsWith("PK"))
    return "a workbook or archive. Name an .xlsx file under a scenario's roster, or save it as CSV";
  if (text.startsWith("ÐÏ\u0011à"))
    return "an old .xls workbook, or has a password. Save it as .xlsx without one, or as CSV";
  return "not text. Save it as UTF-8 text";
}

export function checkSize(bytes: number, file: string): void {
  if (bytes <= LIMITS.bytes) return;
  const limit = grouped(LIMITS.bytes);
  throw new InputError(`A scenario with its includes and rosters may take at most ${limit} bytes.`, { file });
}

function decodeBytes(bytes: Uint8Array, file: string, warn?: Warn): string {
  const wide = wideEncodingOf(bytes);
  if (wide !== undefined) return new TextDecoder(wide).decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    const text = Array.from(bytes, (byte) => WINDOWS_MARKS[byte - 0x80] ?? String.fromCharCode(byte)).join("");
    const at = text.search(GARBLED);
    if (at >= 0) {
      const place = describePlace({ file, line: text.slice(0, at).split("\n").length });
      warn?.(
        `${place}: This is not UTF-8, so it was read as Windows-1252, and names may be garbled. Save it as UTF-8.`,
      );
    }
    return text;
  }
}

/** UTF-16 shows by its byte order mark, or else by the zero half of each Latin letter. */
function wideEncodingOf(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const start = bytes.subarray(0, 400);
  const zeros = (parity: number): number => start.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  const lead = zeros(1) - zeros(0);
  if (Math.abs(lead) <= start.length / 8) return undefined;
  return lead > 0 ? "utf-16le" : "utf-16be";
}
