import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cellResultOf, kindsOf } from "../../src/analysis/measure/measurement.ts";
import { run } from "../../src/analysis/run.ts";
import { jsonPieces, reviewableJsonPieces, whole } from "../../src/common/pieces.ts";
import { openResults } from "../../src/node/results-files.ts";
import { coin } from "../support/coin.ts";
import { scratch } from "../support/play.ts";

const documents = fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 6 }));
const results = await run(coin({ count: 2 }, { trials: 50, sweep: { "characters.a.odds": [0, 500] } }));

test("JSON in pieces is the JSON, however it is laid out", () => {
  const holds = (data) => {
    const text = JSON.stringify(data);
    expect(whole(jsonPieces(data))).toBe(`${text}\n`);
    expect(JSON.stringify(JSON.parse(whole(reviewableJsonPieces(data))))).toBe(text);
  };
  holds({ ...results, absent: undefined });
  fc.assert(fc.property(documents, holds), { seed: 1 });
});

test("a cell among very many has the same figures and the same text", () => {
  for (const cell of results.cells) {
    const lean = cellResultOf(cell.params, cell, kindsOf(results), 1e6);
    expect(JSON.stringify(lean)).toBe(JSON.stringify(cell));
    expect(structuredClone(lean)).toEqual(cell);
  }
});

describe("a file that is read in many pieces", () => {
  const text = whole(reviewableJsonPieces(results)).replace(",", `,${" ".repeat(4.2e6)}`);
  const open = (content) => {
    const file = join(scratch(), "results.json");
    writeFileSync(file, content);
    return openResults(file);
  };

  test("opens, as UTF-16 too", async () => {
    for (const content of [text, Buffer.from(`\ufeff${text}`, "utf16le")])
      expect((await open(content)).results).toEqual(results);
  });

  test.each([
    [text.slice(0, -200), /cut short/],
    [text.replace('      "method"', '<<<<<<< ours\n"method"'), /merge conflict/],
    [text.replace('"estimate":0,', '"estimate":0.5,'), /not what its tally gives/],
  ])("is refused with the cause if it is damaged: %#", async (content, cause) => {
    await expect(open(content)).rejects.toThrow(cause);
  });
});
