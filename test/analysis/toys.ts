import { scenarioOf } from "../support/play.ts";

/**
 * One d1000 for each character, who is hit on `odds` or less, so that every chance can be read off the sheet.
 * `skip` throws away that many dice first: two sheets that skip differently do not share their luck.
 */
export const LOTTERY = {
  id: "lottery",
  title: "A lottery",
  settings: {
    shift: { type: "integer", default: 0, min: 0, basis: "assumed", meaning: "Added to the odds." },
    tie: { type: "choice", choices: ["hit", "miss"], default: "hit", basis: "reading", meaning: "A roll of the odds." },
    table: { type: "list", of: { type: "integer" }, default: [], basis: "assumed", meaning: "Odds for each pick." },
    sides: { type: "integer", default: 1000, meaning: "The die." },
  },
  attributes: {
    odds: { type: "integer", default: 0, min: 0, meaning: "Hit on this or less." },
    luck: { type: "dice", default: 0, min: 0, meaning: "Each point is 70 more odds." },
    from: { type: "integer", default: 0, meaning: "Not hit on this or less." },
    pick: { type: "integer", default: 0, meaning: "A row of the table, from 1." },
    skip: { type: "integer", default: 0, meaning: "Dice thrown away." },
  },
  state: { roll: 0, hit: 0 },
  stages: {
    draw: {
      meaning: "Everyone rolls.",
      clock: "turn",
      plan: () => ({
        ticks: 1,
        tick: [
          {
            each(one, { dice, rules }) {
              for (let skipped = 0; skipped < one.skip; skipped++) dice.roll(2);
              const odds = (one.pick > 0 ? rules.table[one.pick - 1] : one.odds) + 70 * one.luck + rules.shift;
              one.roll = dice.roll(rules.sides);
              one.hit = one.roll > one.from && one.roll <= odds - (rules.tie === "miss" ? 1 : 0) ? 1 : 0;
            },
          },
        ],
      }),
    },
  },
  metrics: {
    hit: { type: "chance", label: "{who} is hit", of: (one) => one.hit === 1 },
    prize: { type: "mean", label: "{who}'s prize", of: (one) => one.hit * one.roll },
    when: { type: "time", clock: "turn", label: "Time until {who} is hit", of: (one) => one.hit === 1 },
  },
};

export function lottery(sheet = {}, more = {}) {
  return scenarioOf({ characters: { a: sheet }, ...more }, [LOTTERY]);
}

/** An executor that does the same work as another in several lanes, finishing out of order. */
export function scrambled(executor) {
  let calls = 0;
  return {
    ...executor,
    lanes: 3,
    async perform(jobs, signal) {
      await new Promise((resume) => setTimeout(resume, calls++ % 3));
      return executor.perform(jobs, signal);
    },
  };
}
