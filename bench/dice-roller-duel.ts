import { Dice } from "@dice-roller/rpg-dice-roller";

const [D12, D6] = [new Dice.StandardDice(12), new Dice.StandardDice(6)];
const SHEETS = [
  { hea: 157, def: 10, sta: 9, str: 11 },
  { hea: 200, def: 6, sta: 8, str: 14 },
];

/** The even duel as one would write it over a dice library, by its quickest call. Says whether the first fighter won. */
export function diceRollerDuel(): boolean {
  const hea = SHEETS.map((sheet) => sheet.hea);
  let carried = [0, 0];
  while (hea[0] > 10 && hea[1] > 10) {
    const lead = D12.rollOnce().value + carried[0] - D12.rollOnce().value - carried[1];
    if (lead === 0) continue;
    const [attacker, defender] = lead > 0 ? [0, 1] : [1, 0];
    let { def } = SHEETS[defender];
    let { sta, str } = SHEETS[attacker];
    for (let isFirst = true; sta > 0 && hea[defender] > 10; isFirst = false) {
      sta--;
      const hit = def === 0 || D6.rollOnce().value - D6.rollOnce().value > 0;
      def = Math.max(0, def - 1);
      if (hit) hea[defender] -= str;
      else if (isFirst) break;
    }
    carried = SHEETS.map((_, fighter) => (fighter === defender && sta === 0 ? def : 0));
  }
  return hea[0] > 10;
}
