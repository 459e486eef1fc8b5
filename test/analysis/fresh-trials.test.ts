import { expect, test } from "vitest";
import { inlineExecutor } from "../../src/engine/perform.ts";
import { matchups, run, tactics, tune } from "../../src/index.ts";
import { rulesetOfGame } from "../../src/rulesets/game-file/index.ts";
import { BUILT_IN_RULESETS } from "../../src/rulesets/index.ts";
import { scenarioOf } from "../support/play.ts";

// Whatever was picked for doing well has had some luck, so its figures must come from trials that picked nothing.
const TRIALS = 1500;
const DOCUMENT = {
  ruleset: {
    game: "brawl",
    attributes: { hp: 6, power: 0 },
    down: "hp <= 0",
    initiative: "1d20",
    actions: { hit: { lose: { "target.hp": "1d4 + power" } } },
  },
  characters: {
    hero: { side: "party", hp: 30, power: 4 },
    wall: { side: "foes", hp: 9, power: -3, count: 2 },
    killer: { side: "foes", hp: 10, power: 3 },
  },
  trials: TRIALS,
};

/** The results of an analysis, and each unbroken range of trials that one setup played, with the party's wins in it. */
async function recorded(analyse, options = {}, document = DOCUMENT) {
  const inner = inlineExecutor(BUILT_IN_RULESETS, rulesetOfGame);
  const ranges = [];
  const note = (setup, { seed, from, to }, tally) => {
    const key = JSON.stringify([setup.characters, setup.rules]);
    const wins = tally?.counts[0] ?? 0;
    for (const range of ranges.filter((each) => each.key === key && each.seed === seed && each.to === from))
      Object.assign(range, { to, wins: range.wins + wins });
    ranges.push({ key, seed, from, to, wins });
  };
  const perform = async (jobs, signal) => {
    const results = await inner.perform(jobs, signal);
    for (const [at, job] of jobs.entries()) {
      if (job.kind === "sample" || job.kind === "pair") note(job.setup, job, results[at].tallies?.["win.party"]);
      if (job.kind === "pair") note(job.changed, job);
    }
    return results;
  };
  return { results: await analyse(scenarioOf(document), { ...options, executor: { ...inner, perform } }), ranges };
}

/** How many different setups played any of these trials. */
const setupsOn = (ranges, { from, to } = { from: 0, to: Infinity }) =>
  new Set(ranges.filter((each) => each.from < to && each.to > from).map(({ key }) => key)).size;

/** The trials behind a reported cell, known by their number and their wins. */
const trialsOf = (ranges, { trials, metrics }) =>
  ranges.findLast(
    ({ from, to, wins }) => to - from === trials && wins === Math.round(metrics["win.party"].estimate * trials),
  );

const winsUnder = async (params, trials) =>
  (await run(scenarioOf({ ...DOCUMENT, set: params }), { trials })).cells[0].metrics["win.party"].estimate;

test("tune reports its best on trials that no other candidate played", async () => {
  const { results, ranges } = await recorded(tune, {
    vary: { "characters.hero.hp": "20..40" },
    target: "win.party=0.5",
  });
  expect(setupsOn(ranges)).toBeGreaterThan(10);
  expect(setupsOn(ranges, trialsOf(ranges, results.best))).toBe(1);
});

test("tune reports each lever on trials that no other change played", async () => {
  const { results, ranges } = await recorded(tune, { target: "win.party>=0.95" });
  expect(results.levers.length).toBeGreaterThan(0);
  for (const lever of results.levers) {
    expect(setupsOn(ranges, trialsOf(ranges, lever))).toBe(1);
    expect(await winsUnder(lever.params, 4000)).toBeGreaterThan(0.94);
  }
});

test("run picks the party's best rule on other trials than its own", async () => {
  const { results, ranges } = await recorded(run);
  const { params, metrics, trials } = results.styles.find(({ side }) => side === "party");
  expect(metrics["win.party"].estimate).toBe(await winsUnder(params, trials));
  // As written, and that rule.
  expect(setupsOn(ranges, { from: 0, to: TRIALS })).toBe(2);
  expect(setupsOn(ranges)).toBeGreaterThan(2);
});

test("tactics searches on other trials than the report's", async () => {
  const { results, ranges } = await recorded(tactics, { side: "party" });
  const [{ params, lines }] = results.plans;
  expect(results.best.metrics["win.party"].estimate).toBe(await winsUnder(params, results.best.trials));
  // As written and as planned: without its one line, the plan is what was written.
  expect([lines.length, setupsOn(ranges, { from: 0, to: TRIALS })]).toEqual([1, 2]);
  expect(setupsOn(ranges)).toBeGreaterThan(2);
});

test("matchups finds its builds on other trials than the report's", async () => {
  const options = {
    vary: { "characters.a.hp": "1..12", "characters.a.power": "0..11" },
    subjectTo: "characters.a.hp + characters.a.power == 12",
  };
  const { results, ranges } = await recorded(matchups, options, { ...DOCUMENT, characters: { a: {}, b: {} } });
  const reported = results.builds.mix.length + results.builds.runnersUp.length;
  expect(setupsOn(ranges, { from: 0, to: TRIALS })).toBeLessThanOrEqual(reported * (reported - 1));
  expect(setupsOn(ranges, { from: TRIALS, to: Infinity })).toBeGreaterThan(10);
});
