import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { changesBetween } from "../../src/analysis/compare/what-changed.ts";
import { bundledGames, gamePath } from "../../src/node/game-files.ts";
import { BUILT_IN_RULESETS } from "../../src/rulesets/index.ts";
import { blankEncounter } from "../../src/workbench/state/blank.ts";
import { openFiles } from "../../src/workbench/state/open.ts";
import { checkText } from "../../src/workbench/text/check.ts";
import { gameIn, lineIn } from "../../src/workbench/text/game.ts";
import { completionsAt } from "../../src/workbench/yaml/completion.ts";
import { set, tabOn } from "./support.ts";

const GAME = `# Mine.
game: mine
attributes:
  hp: 5
down: hp <= 0
actions:
  strike:
    rolls: { harm: 1d4 }
    lose: { target.hp: harm }
`;
const SCENARIO = "ruleset: rules/mine.yaml\n# The cast.\ncharacters: { A: {}, B: {} }\n";

async function opened(...drops) {
  const { campaign, store } = tabOn("characters: { A: {}, B: {} }");
  for (const files of drops)
    await openFiles(
      campaign,
      Object.entries(files).map(([name, text]) => new File([text], name)),
    );
  return store;
}

describe("a game in a scenario's text", () => {
  it("comes back as it was typed, whatever that is, and leaves the rest alone", () => {
    const game = gameIn("name: X\nruleset:\n    game: a\n# The cast.\ncharacters: {}\n");
    for (const typed of ["", "a: [\n\n", "  a\n \n# b", GAME]) {
      expect(gameIn(game.replacedBy(typed)).text).toBe(typed);
      expect(game.replacedBy(typed)).toMatch(/^name: X\nruleset:\n.*\n# The cast.\ncharacters: {}\n$/s);
    }
  });

  it.each([" ", "\n  "])("is found in braces too, on one line or several", (gap) => {
    const rules = `{ game: mine,${gap}attributes: { hp: 5 }, down: hp <= 0, actions: { hit: { lose: { target.hp: 1 } } } }`;
    const text = `name: X\nruleset: ${rules}\ncharacters: { A: {}, B: {} }\n`;
    const game = gameIn(text);
    expect(game.text).toBe(rules.replace("\n  ", "\n"));
    const edited = game.replacedBy(game.text.replace("hp: 5", "hp: 7"));
    expect(checkText(edited).scenario.ruleset.gameFile.document.attributes.hp).toBe(7);
    const { line, column } = checkText(text.replace("game: mine", "gone: mine")).place;
    expect([lineIn(game, line), column - game.indentAt(1)]).toEqual([1, 3]);
  });

  it("starts a playable encounter in every game", () => {
    for (const game of [...BUILT_IN_RULESETS, ...bundledGames().map((name) => readFileSync(gamePath(name), "utf8"))])
      expect(checkText(blankEncounter("New: one", game).text).scenario?.name).toBe("New: one");
  });

  it("is the same game after an edit in the form has moved its lines", () => {
    const { text } = blankEncounter("X", GAME);
    const after = set(text, "description", "Longer.");
    expect(gameIn(after.text).text).toContain("# Mine.");
    expect(changesBetween(checkText(text).present, checkText(`\n\n${text}`).present)).toEqual([]);
  });

  it("completes the format's keys and the game's own names", () => {
    const { scenario } = checkText(blankEncounter("X", GAME).text);
    const offered = (text) => completionsAt(text, text.length, scenario, ["ruleset"]);
    const labels = (text) => offered(text).options.map(({ label }) => label);
    expect(labels("game: a\nini")).toContain("initiative");
    expect(labels("actions:\n  strike:\n    target: ")).toContain("allies");
    expect(labels("actions:\n  strike:\n    when: 1 + h")).toEqual(["harm", "hp"]);
    const afterDot = "actions:\n  strike:\n    lose:\n      target.h";
    expect(offered(afterDot)).toMatchObject({ from: afterDot.length - 1, options: [{ label: "hp" }] });
  });
});

describe("opening a game file", () => {
  it("folds it into the scenario that names it, with its comments, in one drop or two", async () => {
    const [scenario, game] = [{ "duel.yaml": SCENARIO }, { "mine.yaml": GAME }];
    for (const store of [await opened({ ...scenario, ...game }), await opened(scenario, game)]) {
      expect(store.error).toBeUndefined();
      expect(gameIn(store.text).text).toBe(GAME);
      expect(store.text).toContain("# The cast.");
    }
  });

  it("shows a fault on its own line, alone or with a scenario", async () => {
    const game = { "mine.yaml": GAME.replace("hp <= 0", "life <= 0") };
    const scenario = { "duel.yaml": SCENARIO };
    for (const drops of [[game], [{ ...game, ...scenario }], [scenario, game]]) {
      const store = await opened(...drops);
      expect(lineIn(gameIn(store.text), store.error.place.line)).toBe(5);
    }
  });

  it("asks before it replaces the rules of an encounter in the same game", async () => {
    const store = await opened({ "mine.yaml": GAME }, { "mine.yaml": GAME.replace("hp: 5", "hp: 7") });
    const hp = () => store.checked.scenario.ruleset.gameFile.document.attributes.hp;
    expect(hp()).toBe(5);
    store.question.answers[1].choose();
    expect(hp()).toBe(7);
    store.undo();
    expect(hp()).toBe(5);
  });
});
