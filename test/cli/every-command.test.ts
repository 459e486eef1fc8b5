import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commitAll, lethality, scratch } from "../support/play.ts";

// Each has 1 HP and lands half of its blows, and Ann strikes first, so she wins 1/2 + 1/8 + 1/32 + … = 2/3 of the time.
const DUEL = `
ruleset:
  game: coin
  attributes: { hp: 1, skill: 3 }
  down: hp <= 0
  actions:
    strike:
      rolls: { die: 1d6 }
      outcomes:
        hit: { when: die <= skill, lose: { target.hp: 1 } }
characters: { Ann: {}, Bob: {} }
trials: 2000
expect:
  - { metric: win.ann, atLeast: 0.5 }
`;

function folderWithDuel() {
  const folder = scratch();
  mkdirSync(join(folder, "balance"));
  writeFileSync(join(folder, "balance", "duel.yaml"), DUEL);
  return folder;
}

const duel = join("balance", "duel.yaml");
const exactly = ["--method", "exact", "--no-report"];
const annWins = ({ cells }) => cells[0].metrics["win.ann"].estimate;

const COMMANDS = {
  run: ({ json }) => expect(annWins(json("run", duel, ...exactly))).toBeCloseTo(2 / 3, 8),
  fight({ json }) {
    const { metrics } = json("fight", "soldier", "vs", "soldier", "--trials", "2000").cells[0];
    expect(metrics["win.soldier"].estimate).toBeCloseTo(0.5, 1);
  },
  replay: ({ json }) => expect(json("replay", duel, "--dice", "6,1").values["win.bob"]).toBe(1),
  dice: ({ text }) => expect(text("dice", "2d6 >= 7")).toContain("58.3"),
  init({ text, json }) {
    text("init", "mine.yaml");
    expect(json("run", "mine.yaml", "--trials", "20", "--no-report").cells[0].trials).toBe(20);
  },
  list: ({ text }) => expect(text("list", "presets")).toContain("street-thug"),
  // With a skill of 6 she never misses.
  compare: ({ text }) =>
    expect(text("compare", duel, "--with", "characters.ann.skill=6", ...exactly)).toContain("100%"),
  sensitivity: ({ text }) => expect(text("sensitivity", duel, "--metric", "win.ann", ...exactly)).toMatch(/skill/i),
  // With a skill of 2 she wins (1/3) / (1 - 2/3 * 1/2) = 1/2 of the time.
  tune({ text }) {
    const answer = text("tune", duel, "--vary", "characters.ann.skill=1..6", "--target", "win.ann=0.5", ...exactly);
    expect(answer).toMatch(/skill\D+2\b/i);
  },
  tactics: ({ json }) =>
    expect(json("tactics", "swordsmen", "--side", "party", "--trials", "200", "--no-report").analysis).toBe("tactics"),
  matchups: ({ json }) => expect(json("matchups", duel, ...exactly).analysis).toBe("matchups"),
  check({ text, folder }) {
    text("check", duel, "--out", "checked");
    expect(readFileSync(join(folder, "checked", "junit.xml"), "utf8")).toContain('failures="0"');
  },
  history({ json, folder }) {
    commitAll(folder, "Add a duel");
    writeFileSync(join(folder, duel), DUEL.replace("skill: 3", "skill: 2"));
    const [{ versions }] = json("history", "balance", "--since", "HEAD", ...exactly).scenarios;
    expect(versions.map(({ headlines }) => headlines["win.ann"].estimate.toFixed(3))).toEqual(["0.667", "0.600"]);
  },
  merge({ text, json }) {
    for (const shard of ["1", "2"]) text("run", duel, "--shard", `${shard}/2`, "--out", shard);
    expect(json("merge", "1", "2", "--no-report").cells).toEqual(json("run", duel, "--no-report").cells);
  },
  report({ text, folder }) {
    writeFileSync(join(folder, "results.json"), text("run", duel, "--json", ...exactly));
    text("report", "results.json", "--out", "again");
    expect(readFileSync(join(folder, "again", "report.md"), "utf8")).toContain("67%");
  },
  workbench({ text, folder }) {
    text("workbench", duel, "--no-open");
    expect(readFileSync(join(folder, "workbench.html"), "utf8")).toContain("game: coin");
  },
};

test.each(Object.keys(COMMANDS))("lethality %s", (name) => {
  const folder = folderWithDuel();
  const text = (...args) => {
    const { status, stdout, stderr } = lethality(args, folder);
    expect(status, stderr).toBe(0);
    return stdout;
  };
  COMMANDS[name]({ folder, text, json: (...args) => JSON.parse(text(...args, "--json")) });
});

test("no command is left out above", () => {
  const listed = [...lethality(["--help"]).stdout.matchAll(/^ {2}(\w+) \[options\]/gm)].map(([, name]) => name);
  expect(listed.sort()).toEqual(Object.keys(COMMANDS).sort());
});
