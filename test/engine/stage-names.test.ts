import { expect, test } from "vitest";
import { stageInWords } from "../../src/engine/api/setup.ts";

test("a stage goes by its name, by its kind, or by its place among those of its kind", () => {
  const stages = [
    { name: "swim-0", kind: "swim" },
    { name: "fight-1", kind: "fight" },
    { name: "Camp", kind: "rest" },
    { name: "fight-3", kind: "fight" },
  ];
  expect(stages.map((stage) => stageInWords(stages, stage))).toEqual([
    "the swim",
    "the first fight",
    "Camp",
    "the second fight",
  ]);
});
