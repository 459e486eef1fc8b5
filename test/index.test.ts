import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import * as library from "../src/index.ts";

const { check, InputError, loadScenario, run, sensitivity } = library;
const FIGHTER = { hea: 20, def: 1, sta: 2, str: 5 };
const scenario = await loadScenario({ data: { trials: 10, characters: { a: FIGHTER, b: FIGHTER } } });

test("the library exports what it promises, and no more", () => {
  expect(Object.keys(library).sort().join(" ")).toBe(
    "InputError check compare loadScenario matchups merge replay run sensitivity tactics tune workerPool",
  );
});

test.each([
  [() => run(scenario, { trial: 10 }), /no option "trial".*"trials"/],
  [() => run(scenario, { set: { "characters.a.str": 9 } }), /Give it to loadScenario/],
  [() => run("duel.yaml"), /one scenario/],
  [() => check([scenario]), /one scenario/],
  [() => sensitivity(scenario, { metric: "win.a", who: "a" }), /who takes a list/],
])("a call that it cannot honour is refused: %#", async (call, message) => {
  await expect(call()).rejects.toThrow(message);
  await expect(call()).rejects.toBeInstanceOf(InputError);
});

test("options may be left out", async () => expect((await run(scenario)).cells[0].trials).toBe(10));

test("the built library loads in plain Node, and plays", () => {
  const program = `import { loadScenario, run } from "./dist/index.js";
    console.log((await run(await loadScenario("thirst"), { trials: 5 })).cells[0].trials);`;
  expect(execFileSync(process.execPath, ["--input-type=module", "-e", program], { encoding: "utf8" })).toBe("5\n");
});
