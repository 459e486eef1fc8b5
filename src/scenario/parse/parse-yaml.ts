import { Composer, type CST, Lexer, LineCounter, Parser } from "yaml";
import { InputError, type Place } from "../../common/input-error.ts";
import { printable } from "../../common/text.ts";
import { LIMITS } from "../limits.ts";
import { Converter } from "./convert-yaml.ts";
import { decode, type Warn } from "./decode.ts";
import { hashInKey } from "./hash-marks.ts";
import { checkExtent, type LocatedNode } from "./located-node.ts";

const ADVICE: Readonly<Record<string, string>> = {
  TAB_AS_INDENT: "Indent with spaces, not tabs.",
  BLOCK_AS_IMPLICIT_KEY: "Check the indentation here and on the next line, and quote any text that holds a colon.",
  MULTILINE_IMPLICIT_KEY: "A key needs a colon and a space after it, and a comment starts with #.",
  BAD_INDENT: "Check the indentation, and that every bracket above is closed.",
  TAG_RESOLVE_FAILED: "Put text that starts with ! in quotes.",
};

interface YamlOptions {
  /** Where every part is said to be, as for a flag or a roster's cell. */
  readonly at?: Place;
  readonly warn?: Warn;
}

/** Reads YAML, and so JSON too. */
export function parseYaml(text: string, file: string, { at, warn }: YamlOptions = {}): LocatedNode {
  const lines = new LineCounter();
  const placeOf = (offset: number): Place => {
    const { line, col } = lines.linePos(offset);
    return at ?? { file, line, column: col };
  };
  let fault: InputError | undefined;
  const refuse = (offset: number, code: string, cause: string): never => {
    // Without the text that the cause quotes, as a file named by mistake may hold a secret.
    const problem = `This is not valid YAML or JSON. ${printable(cause.slice(0, 200).replace(/: .*/s, ""))}.`;
    const upToFault = text.split("\n", lines.linePos(offset).line + 1);
    const hashAt = upToFault.findIndex((line, index) => index >= upToFault.length - 4 && hashInKey(line));
    fault ??=
      hashAt < 0
        ? new InputError(`${problem} ${ADVICE[code] ?? ""}`.trim(), placeOf(offset))
        : new InputError(`${problem} ${hashInKey(upToFault[hashAt])}`, at ?? { file, line: hashAt + 1 });
    throw fault;
  };
  // The composer would gather every fault, which for a megabyte of them takes seconds. This stops it at the first.
  const onError = (
    spot: number | number[] | { offset: number },
    code: string,
    cause: string,
    isMild?: boolean,
  ): void => {
    if (isMild && code !== "TAG_RESOLVE_FAILED") return;
    refuse(typeof spot === "number" ? spot : Array.isArray(spot) ? spot[0] : spot.offset, code, cause);
  };
  const composer = new Composer({ schema: "core", uniqueKeys: false, resolveKnownTags: false });
  Object.assign(composer, { onError });
  let result: LocatedNode = { value: null, place: at ?? { file } };
  for (const { contents, errors, range } of composer.compose(tokensOf(text, lines, placeOf), true, text.length)) {
    for (const { pos, code, message } of errors) refuse(pos[0], code, message);
    const next = new Converter(text, placeOf, warn).convert(contents, 0, placeOf(range[0]));
    if (next.value === null) continue;
    if (result.value !== null)
      throw new InputError("A file holds one scenario; remove the --- above this.", next.place);
    result = next;
  }
  return result;
}

/** Reads a whole file. One in JSON may have lines of `//` comments, as editors allow. */
export function parseFile(source: string | Uint8Array, file: string, warn?: Warn): LocatedNode {
  const text = decode(source, file, warn);
  return parseYaml(/\.jsonc?$/i.test(file) ? text.replace(/^[ \t]*\/\/.*$/gm, "") : text, file, { warn });
}

/** Parses a piece at a time, so as to refuse deep or huge input before it is built. */
function* tokensOf(text: string, lines: LineCounter, placeOf: (offset: number) => Place): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  let count = 0;
  for (const piece of new Lexer().lex(text)) {
    for (const token of parser.next(piece)) {
      yield token;
      if (token.type === "error") return yield* parser.end();
    }
    if (piece.trim() !== "") count++;
    // The stack also holds the document and the scalar in hand; a value comes with up to six pieces.
    const [values, depth] = [count / 6, parser.stack.length - 2];
    if (values > LIMITS.values || depth > LIMITS.nesting) checkExtent(values, depth, placeOf(parser.offset));
  }
  yield* parser.end();
}
