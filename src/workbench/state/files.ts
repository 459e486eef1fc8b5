import { unzipSync, zipSync } from "fflate";
import { InputError } from "../../common/input-error.ts";
import { fileStem } from "../../report/report-files.ts";
import { BESTIARY_BYTES } from "../../scenario/bestiary/bestiary.ts";
import { LIMITS } from "../../scenario/limits.ts";

/** Files by name, without their folders. */
export type Sources = ReadonlyMap<string, Uint8Array>;

export const SCENARIO_FILE = /\.(ya?ml|jsonc?)$/i;
export const ROSTER_ENDINGS = ".csv,.tsv,.txt,.xlsx,.ods";
export const JSON_FILE = /\.json$/i;
const ARCHIVE = /\.zip$/i;
/** Of an archive, packed or unpacked. More would not fit in a browser's storage. */
const MOST_ARCHIVE_BYTES = 10_000_000;
const MOST_ARCHIVE_FILES = 1000;

export function baseName(path: string): string {
  return path.replace(/.*[\\/]/, "");
}

/** A zip archive with a scenario file for each encounter. */
export function archiveOf(encounters: readonly { name: string; text: string }[]): Uint8Array<ArrayBuffer> {
  const taken = new Set<string>();
  const files = encounters.map(({ name, text }) => [`${fileStem(name, taken)}.yaml`, new TextEncoder().encode(text)]);
  return zipSync(Object.fromEntries(files)) as Uint8Array<ArrayBuffer>;
}

function unpacked(archive: Uint8Array, file: string): [string, Uint8Array][] {
  let [bytes, count] = [0, 0];
  const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
    bytes += originalSize;
    if (bytes > MOST_ARCHIVE_BYTES || ++count > MOST_ARCHIVE_FILES)
      throw new InputError("This archive holds too much. Unpack it, and open a few files at a time.", { file });
    return /^[^.]/.test(baseName(name));
  };
  try {
    return Object.entries(unzipSync(archive, { filter })).map(([name, content]) => [baseName(name), content]);
  } catch (error) {
    throw error instanceof InputError ? error : new InputError("This archive is damaged or too large.", { file });
  }
}

/** Reads one byte past the limit at most, which is enough for it to be refused. */
async function bytesOf(file: File): Promise<Uint8Array> {
  const limit = ARCHIVE.test(file.name)
    ? MOST_ARCHIVE_BYTES
    : JSON_FILE.test(file.name)
      ? BESTIARY_BYTES
      : LIMITS.bytes;
  try {
    return new Uint8Array(await file.slice(0, limit + 1).arrayBuffer());
  } catch {
    throw new InputError("This cannot be read. It may be a folder.", { file: file.name });
  }
}

/** The files, with any archive among them unpacked. */
export async function sourcesOf(files: readonly File[]): Promise<Sources> {
  if (files.length > LIMITS.files) throw new InputError(`At most ${LIMITS.files} files can be opened at once.`);
  const sources = new Map<string, Uint8Array>();
  for (const file of files) {
    const bytes = await bytesOf(file);
    for (const [name, content] of ARCHIVE.test(file.name)
      ? unpacked(bytes, file.name)
      : [[file.name, bytes] as const]) {
      if (sources.has(name)) throw new InputError("Two files have this name. Open them one at a time.", { file: name });
      sources.set(name, content);
    }
  }
  return sources;
}

const PNG_SCALE = 2;
const LONG_ENOUGH = 60_000;

export function download(name: string, content: BlobPart, type: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LONG_ENOUGH);
}

export async function pngOf(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode();
  const [width, height] = [image.width * PNG_SCALE, image.height * PNG_SCALE];
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}
