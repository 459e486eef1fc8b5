import type { ValuesOf } from "../../../../engine/api/field.ts";
import { section } from "../../../declare.ts";
import { isFighting } from "../../health.ts";
import { because } from "../../rolls.ts";
import type { Fight, Fighter, FightRule } from "../scene.ts";
import { defLeft, staLeft } from "../scene.ts";

export const LEFTOVER_SETTINGS = section("fight", "pp. 47-51", {
  leftoverDefense: {
    type: "choice",
    choices: ["out-of-stamina", "always", "never"],
    default: "out-of-stamina",
    basis: "reading",
    meaning:
      "Who adds unspent DEF to the next Control Roll: the target of an attacker's last STA, everyone attacked, or nobody.",
  },
});
declare module "../../game.ts" {
  interface Rules extends ValuesOf<typeof LEFTOVER_SETTINGS> {}
}

const STATE = { earnsLeftover: 0, carriedDef: 0 };

function tellCarried({ name: who, carriedDef: def }: Fighter<typeof STATE>, { story }: Fight): void {
  if (def > 0) story?.say(`${who} carries ${def} DEF into the next Control Roll.`, { kind: "leftover", who, def });
}

/** Leftover DEF (p. 47): whoever met an attacker's last STA adds the DEF that it has left to its next Control Roll. */
export const leftoverDefense: FightRule<typeof STATE> = {
  applies: ({ rules }) => rules.leftoverDefense !== "never",
  state: STATE,

  afterAttack(attacker, target, fight) {
    if (staLeft(attacker, fight) <= 0 || fight.rules.leftoverDefense === "always") target.earnsLeftover = 1;
  },
  afterTurns(fighter, fight) {
    if (fighter.earnsLeftover === 0) return;
    fighter.earnsLeftover = 0;
    if (isFighting(fighter)) fighter.carriedDef = defLeft(fighter);
    if (fight.story !== undefined) tellCarried(fighter, fight);
  },
  controlBonus: (fighter, { story }) => because(story, fighter.name, fighter.carriedDef, "leftover DEF"),
  // It lapses even if nobody rolled.
  afterControl({ cast }) {
    for (let i = 0; i < cast.length; i++) cast[i].carriedDef = 0;
  },
};
