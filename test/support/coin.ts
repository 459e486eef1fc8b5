import { scenarioOf } from "./play.ts";

/** A game whose odds are known: `heads.a` has a chance of `odds` in `sides`, and `tossesToHeads.a` is 1 when it falls. */
const COIN = {
  id: "coin",
  title: "One toss",
  attributes: {
    odds: { type: "integer", default: 500, meaning: "The faces that count as heads." },
    sides: { type: "integer", default: 1000, meaning: "The faces of the die." },
    prize: { type: "integer", default: 10, meaning: "What heads wins." },
    waste: { type: "integer", default: 0, meaning: "Rolls thrown away first, so that cells do not share their luck." },
    won: { type: "integer", default: 0, meaning: "What has been won." },
  },
  stages: {
    toss: {
      meaning: "Each tosses once.",
      clock: "toss",
      plan: () => ({
        ticks: 1,
        tick: [
          {
            each(player, { dice }) {
              for (let roll = 0; roll < player.waste; roll++) dice.roll(2);
              if (dice.roll(player.sides) <= player.odds) player.won = player.prize;
            },
          },
        ],
      }),
    },
  },
  metrics: {
    heads: { type: "chance", label: "{who} throws heads", of: (player) => player.won > 0 },
    won: {
      type: "mean",
      label: "{who}'s winnings",
      of: (player) => player.won,
      bounds: () => ({ floor: 0, ceiling: 10 }),
    },
    tossesToHeads: { type: "time", clock: "toss", label: "Time to heads", of: (player) => player.won > 0 },
  },
};

export function coin(player = {}, rest = {}) {
  return scenarioOf({ ruleset: "coin", trials: 2000, characters: { a: player }, ...rest }, [COIN]);
}
