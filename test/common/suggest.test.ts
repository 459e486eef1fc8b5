import { expect, test } from "vitest";
import { closest, suggest } from "../../src/common/suggest.ts";
import { listOf, quote } from "../../src/common/text.ts";

const storms = ["none", "light", "medium", "heavy", "tornadic"];

test.each([
  ["hevy", "heavy"],
  ["HAEVY", "heavy"],
  ["tornado", "tornadic"],
  ["med", "medium"],
  ["blizzard", undefined],
  ["", undefined],
])("%j is a slip for %j", (word, meant) => {
  expect(closest(word, storms)).toBe(meant);
});

test("advice names the near word, or else all of them", () => {
  expect(suggest("hevy", storms)).toBe('Did you mean "heavy"?');
  expect(suggest("gale", storms)).toBe("Use none, light, medium, heavy or tornadic.");
  expect(suggest("gale", [])).toBe("");
});

test("long lists and long or harmful text are tamed", () => {
  expect(listOf([..."abcdefghijklmno"], "and")).toBe("a, b, c, d, e, f, g, h, i, j, k, l and 3 more");
  expect(quote("\u001b[2J\u202e")).toBe('"\\u001b[2J\\u202e"');
  expect(quote("x".repeat(1000))).toBe(`"${"x".repeat(60)}…"`);
});
