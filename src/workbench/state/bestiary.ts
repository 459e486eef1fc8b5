// Monsters from a dropped bestiary. The page keeps the file only until it closes, and an encounter holds those that it uses.

import { stringify } from "yaml";
import type { Monster } from "../../scenario/bestiary/bestiary.ts";
import { BESTIARY_GAME, takesMonsters } from "../../scenario/bestiary/presets.ts";
import { valueAt } from "../../scenario/change-scenario.ts";
import { addCharacters, writtenName } from "../text/edits/cast.ts";
import { namesIn, unusedName } from "../text/edits/names.ts";
import { inOneStep, setValue } from "../text/edits/values.ts";
import { nodeOf } from "../text/nodes.ts";
import type { FormEdit } from "../text/rewrite.ts";
import type { Campaign } from "./campaign.ts";

const HEROES = ["Fighter", "Rogue", "Cleric", "Wizard"];
const MONSTERS = "monsters";

function startEncounter(campaign: Campaign, { index, name, sheet }: Monster): void {
  const taken = campaign.list().map((each) => each.name);
  const heroes = HEROES.map((hero) => [hero, { preset: hero.toLowerCase(), side: "party" }]);
  const text = stringify({
    name: unusedName("New encounter", taken),
    ruleset: BESTIARY_GAME,
    trials: 10_000,
    characters: {
      ...Object.fromEntries(heroes),
      [unusedName(name, [...HEROES, "Party", MONSTERS])]: { preset: index, side: MONSTERS },
    },
    bestiary: { [index]: sheet },
  });
  campaign.open({ text }, `Started an encounter of four heroes against the ${name}.`);
}

/** Puts one more of a monster on the last side. In another game, it starts an encounter in the bestiary's. */
export function addMonster(campaign: Campaign, monster: Monster): void {
  const { store } = campaign;
  const present = store.checked?.present;
  if (!present || !takesMonsters(present.ruleset)) {
    startEncounter(campaign, monster);
    return;
  }
  const { index, name, sheet } = monster;
  const { setup } = present.cells[0];
  const side = setup.sides[setup.sides.length - 1];
  const twin = setup.characters.find(
    ({ id, side: its }) => its === side.id && valueAt(present, present.cells[0], `characters.${id}.preset`) === index,
  );
  const writeSheet: FormEdit = {
    apply(revision) {
      if (!present.origin.bestiary[index]) revision.section("bestiary").set(index, nodeOf(revision.document, sheet, 2));
    },
  };
  const newcomer = { name: unusedName(name, namesIn(setup)), preset: index, side: writtenName(side) };
  store.act(
    twin
      ? setValue(["characters", twin.id, "count"], twin.count + 1)
      : inOneStep(writeSheet, addCharacters([newcomer])),
    `Added ${twin ? "another" : "the"} ${name} to ${side.name}.`,
  );
}
