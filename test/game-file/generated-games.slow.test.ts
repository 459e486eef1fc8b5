import fc from "fast-check";
import { expect, test } from "vitest";
import { replay } from "../../src/analysis/replay.ts";
import { runWith } from "../../src/analysis/run.ts";
import { figuresOf, scenarioOf } from "../support/play.ts";

const ROUNDS = 3;
const sheet = fc.record({
  hp: fc.integer({ min: 1, max: 5 }),
  armour: fc.nat(1),
  thorns: fc.nat(1),
  blast: fc.nat(2),
  regen: fc.nat(1),
  parries: fc.nat(1),
});
const games = fc.record({
  sheets: fc.array(sheet, { minLength: 2, maxLength: 3 }),
  die: fc.integer({ min: 2, max: 3 }),
  stunsOn: fc.integer({ min: 2, max: 4 }),
  stunEnds: fc.constantFrom("endOfTurn", "source.startOfTurn", "source.endOfNextTurn"),
  parriesFrom: fc.integer({ min: 1, max: 3 }),
  hitsToWin: fc.integer({ min: 2, max: 6 }),
  target: fc.constantFrom("weakest", "strongest", "first"),
});

/** The first character is alone against the others. */
function documentOf({ sheets, die, stunsOn, stunEnds, parriesFrom, hitsToWin, target }) {
  const ruleset = {
    game: "generated",
    attributes: { hp: { default: 1, min: 0, max: "start.hp" }, armour: 0, thorns: 0, blast: 0, regen: 0, parries: 0 },
    counters: { hits: 0 },
    down: "hp = 0",
    wins: `hits >= ${hitsToWin}`,
    conditions: { stunned: { until: stunEnds, skipsTurn: true } },
    actions: {
      hit: {
        rolls: { blow: `1d${die}` },
        outcomes: {
          parried: { when: "blow = 0" },
          stuns: { when: `blow >= ${stunsOn}`, inflict: "target.stunned" },
          lands: { gain: { hits: 1 }, do: "wound" },
        },
      },
      wound: { template: true, rolls: { cut: 2 }, lose: { "target.hp": "cut - target.armour" } },
      parry: { on: { rolledAgainst: "blow" }, cost: { parries: 1 }, set: { "cause.blow": 0 } },
      prick: { on: { rolledAgainst: "cut" }, forced: true, target: "cause", lose: { "target.hp": "thorns" } },
      burst: { on: "down", forced: true, target: "enemies", lose: { "target.hp": "blast" } },
      mend: { on: "startOfTurn", forced: true, when: "not down", gain: { hp: "regen" } },
    },
  };
  const actions = ["hit", { use: "parry", when: `cause.blow >= ${parriesFrom}` }];
  const characters = sheets.map((own, at) => [`c${at}`, { ...own, side: at === 0 ? "one" : "rest", actions, target }]);
  return { ruleset, characters: Object.fromEntries(characters), stages: [{ fight: { maxRounds: ROUNDS } }] };
}

/** The same rules, played by going through every roll. It gives the chance that the lone one wins, and its mean HP. */
function interpret({ sheets, die, stunsOn, stunEnds, parriesFrom, hitsToWin, target }) {
  const sideOf = (who) => Math.min(who, 1);
  const foesOf = ({ hp }, who) => [...hp.keys()].filter((other) => sideOf(other) !== sideOf(who) && hp[other] > 0);
  const hurt = (state, who, amount) => {
    const wasUp = state.hp[who] > 0;
    state.hp[who] = Math.max(0, state.hp[who] - amount);
    if (wasUp && state.hp[who] === 0) for (const foe of foesOf(state, who)) hurt(state, foe, sheets[who].blast);
  };
  const endOf = (state) => {
    const scored = state.hits.findIndex((hits) => hits >= hitsToWin);
    if (scored >= 0) return scored === 0 ? 1 : 0;
    return state.hp[0] === 0 ? 0 : foesOf(state, 0).length === 0 ? 1 : undefined;
  };
  const freed = (state, isOver) => state.stuns.map((stun, who) => (stun && isOver(stun, who) ? undefined : stun));

  function from(start, turn) {
    const end = endOf(start);
    if (end !== undefined || turn === ROUNDS * sheets.length) return [end ?? 0, start.hp[0]];
    const [state, who] = [structuredClone(start), turn % sheets.length];
    if (stunEnds === "source.startOfTurn") state.stuns = freed(state, ({ by }) => by === who);
    if (state.hp[who] > 0) state.hp[who] = Math.min(sheets[who].hp, state.hp[who] + sheets[who].regen);
    const finish = (after) => {
      if (stunEnds === "endOfTurn") after.stuns = freed(after, (_, bearer) => bearer === who);
      if (stunEnds === "source.endOfNextTurn") after.stuns = freed(after, ({ by, at }) => by === who && at < turn);
      return from(after, turn + 1);
    };
    if (state.hp[who] === 0 || state.stuns[who]) return finish(state);
    const sign = { weakest: 1, strongest: -1, first: 0 }[target];
    const [foe] = foesOf(state, who).sort((a, b) => sign * (state.hp[a] - state.hp[b]));
    const total = [0, 0];
    for (let blow = 1; blow <= die; blow++) {
      const after = structuredClone(state);
      if (blow >= parriesFrom && after.parries[foe] > 0 && !after.stuns[foe]) after.parries[foe]--;
      else if (blow >= stunsOn) after.stuns[foe] = { by: who, at: turn };
      else {
        after.hits[sideOf(who)]++;
        hurt(after, who, sheets[foe].thorns);
        hurt(after, foe, 2 - sheets[foe].armour);
      }
      for (const [at, value] of finish(after).entries()) total[at] += value / die;
    }
    return total;
  }
  const each = (key) => sheets.map((own) => own[key]);
  return from({ hp: each("hp"), parries: each("parries"), stuns: sheets.map(() => undefined), hits: [0, 0] }, 0);
}

test("on generated games the solver agrees with an independent interpreter, and sampling with both", async () => {
  const property = fc.asyncProperty(games, async (game) => {
    const [[win, hp], document] = [interpret(game), documentOf(game)];
    const exact = await figuresOf(document, { method: "exact" });
    expect(exact["win.one"].estimate).toBeCloseTo(win, 9);
    expect(exact["hp.c0"].estimate).toBeCloseTo(hp, 9);
    const trials = 4000;
    const sampled = await figuresOf(document, { trials });
    expect(Math.abs(sampled["win.one"].estimate - win)).toBeLessThan(4.5 * Math.sqrt(0.25 / trials));
  });
  await fc.assert(property, { seed: 22, numRuns: 80 });
});

test("on generated games a replay, which pauses, tells the very trial that straight code plays", async () => {
  const property = fc.asyncProperty(games, async (game) => {
    const scenario = scenarioOf(documentOf(game));
    const played = [];
    const onRows = ({ metrics, rows }) =>
      played.push(...rows.map((row) => Object.fromEntries(metrics.map((id, at) => [id, row[at]]))));
    await runWith(scenario, { trials: 5 }, { onRows, figuresOnly: true, withoutStories: true });
    for (const [at, values] of played.entries())
      expect((await replay(scenario, { trial: at + 1 })).values).toEqual(values);
  });
  await fc.assert(property, { seed: 23, numRuns: 40 });
});
