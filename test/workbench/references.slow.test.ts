import { describe, expect, it } from "vitest";
import {
  addCharacters,
  changeSide,
  moveSide,
  removeCharacter,
  renameCharacter,
  renameSide,
} from "../../src/workbench/text/edits/cast.ts";
import {
  addSweep,
  removeComments,
  removeEntry,
  removeSweep,
  removeVariant,
  renameEntry,
} from "../../src/workbench/text/edits/sections.ts";
import { addStage, moveStage, removeStage, renameStage, setWho } from "../../src/workbench/text/edits/stages.ts";
import { addItem } from "../../src/workbench/text/edits/values.ts";
import { attempt, edited } from "./support.ts";

const DUEL = "characters:\n  a: { hea: 100 }\n  b: { hea: 90 }\n";
const NIGHT = `characters:
  Aiko: { side: Party, weapon: spear }
  Bandit: { side: Ambush }
  Goro: { side: Party }
  Mina: { side: Party }
  Wolf: {}
weapons: { spear: { atp: 9 } }
stages:
  - swim: { name: Ford, who: [Aiko, Goro] }
  - hurt: { who: mina, damage: 5 }
  - fight: { ambush: Ambush, retreat: { Ambush: 1/2, wolf: 1/4 }, arrives: { Bandit: 2, Wolf: 3 } }
variants:
  calm: {}
  hard: { stages.2.retreat.ambush: 1/4, characters.Wolf.weapon: spear }
sweep:
  stages.1.damage: [1, 2]
  characters: { bandit: { count: 1..2 } }
  weapons.spear.atp: [9, 10]
expect:
  - { metric: ford/dead.aiko, atMost: 0.5 }
  - { metric: win.ambush, increasingAlong: characters.bandit.count }
  - { metric: hurt-1/hea.mina, atLeast: 1, where: { stages.hurt-1.damage: 1, variant: hard } }
  - { metric: drowned.goro, atMost: 0.5 }
`;
const paths = ({ scenario }) => scenario.axes.slice(1).map(({ path }) => path);
const metrics = ({ scenario }) => scenario.expectations.map(({ metric }) => metric);
const parts = ({ setup }) => setup.stages.map(({ kind, who }) => `${kind} ${who}`);

describe("a rename", () => {
  it("of a side changes the places that mean that side, and no word that merely looks like it", () => {
    const { text, consequences } = edited(NIGHT, renameSide("ambush", "Red Hand"));
    const expected = NIGHT.replaceAll("Ambush", "Red Hand").replace(
      "stages.2.retreat.ambush",
      "stages.2.retreat.red-hand",
    );
    expect([text, consequences]).toEqual([expected.replace("win.ambush", "win.red-hand"), []]);
  });

  it("of a character changes its id everywhere", () => {
    const expected = NIGHT.replaceAll("Bandit", "Mr. Li").replaceAll("bandit", "mr-li");
    expect(edited(NIGHT, renameCharacter("bandit", "Mr. Li")).text).toBe(expected);
  });

  it("takes along the side of someone who is a side alone, and leaves one that others have joined", () => {
    expect(edited(NIGHT, renameCharacter("wolf", "Bear")).setup.stages[2].options.retreat).toEqual({
      ambush: 0.5,
      bear: 0.25,
    });
    const text = `${DUEL}  c: { side: a }\nexpect: [{ metric: win.a, atLeast: 0 }, { metric: dead.a, atLeast: 0 }]\n`;
    expect(metrics(edited(text, renameCharacter("a", "z")))).toEqual(["win.a", "dead.z"]);
  });

  it("of a stage or a weapon follows it into paths and metrics", () => {
    const renamed = edited(NIGHT, renameStage(1, "Fall"));
    expect(renamed.text).toContain("metric: fall/hea.mina, atLeast: 1, where: { stages.fall.damage: 1");
    expect(edited(NIGHT, renameEntry("weapons", "spear", "Long Yari")).text).toBe(
      NIGHT.replaceAll("spear", "long-yari"),
    );
  });

  it.each([
    [renameSide("party", "Aiko"), /Aiko is a character/],
    [renameSide("party", "none"), /meaning of its own/],
    [renameCharacter("goro", "aiko"), /already a character called Aiko/],
    [renameCharacter("goro", "Party"), /Party is a side/],
    [renameEntry("weapons", "spear", "Katana"), /already among the weapons/],
  ])("is refused where two things could not be told apart: %#", (edit, problem) => {
    expect(attempt(NIGHT, edit).message).toMatch(problem);
  });

  it("to another side's name asks before it merges them", () => {
    expect(edited(NIGHT, renameSide("wolf", "ambush")).consequences).toEqual([
      "Wolf and Ambush will become one side: Wolf will join Ambush.",
      "“Retreat (wolf) in Fight” will be removed.",
    ]);
  });
});

describe("a removal", () => {
  it("names each thing that goes with a character", () => {
    const result = edited(NIGHT, removeCharacter("bandit"));
    expect(result.consequences).toHaveLength(6);
    expect(result.setup.stages[2].options).toMatchObject({ retreat: { wolf: 0.25 }, arrives: { wolf: 3 } });
    expect(paths(result)).toEqual(["stages.1.damage", "weapons.spear.atp"]);
    expect(metrics(result)).not.toContain("win.ambush");
  });

  it.each(["", "  - fight\n"])("of the only one in a stage leaves it touching nobody", (fight) => {
    const result = edited(`${DUEL}  c: {}\nstages:\n  - hurt: { who: c, damage: 200 }\n${fight}`, removeCharacter("c"));
    expect([result.setup.stages[0].who, result.consequences]).toEqual([[], ["Nobody will take part in Hurt."]]);
  });

  it("of a side's first member leaves the sides in their order, which can be changed", () => {
    const { text, setup } = edited(NIGHT, removeCharacter("aiko"));
    expect(setup.sides.map(({ id }) => id)).toEqual(["party", "ambush", "wolf"]);
    expect(edited(text, moveSide(2, 1)).setup.sides.map(({ id }) => id)).toEqual(["party", "wolf", "ambush"]);
  });

  it("of a stage keeps paths on their own stages, and drops figures that are no longer reported", () => {
    const result = edited(NIGHT, removeStage(0));
    expect(paths(result)[0]).toBe("stages.0.damage");
    expect(metrics(result)).toEqual(["win.ambush", "hurt-0/hea.mina"]);
    expect(result.consequences).toHaveLength(2);
  });

  it("of a weapon disarms those who had it", () => {
    const result = edited(NIGHT, removeEntry("weapons", "spear"));
    expect([result.text.includes("spear"), result.consequences.length]).toEqual([false, 3]);
  });

  it("of a sweep or a variant takes only the expectations about it", () => {
    const unswept = edited(NIGHT, removeSweep(["characters", "bandit", "count"]));
    expect(unswept.consequences).toEqual(["The expectation about win.ambush will be removed."]);
    expect(paths(unswept)).toHaveLength(2);
    expect(metrics(edited(NIGHT, removeVariant("hard", false)))).toHaveLength(3);
  });

  it("of the comments leaves the rest", () => {
    expect(edited(`# One.\n${DUEL.replace("100 }", "100 } # two")}# Three.\n`, removeComments).text).toBe(DUEL);
  });
});

describe("formulas", () => {
  const text = `${DUEL}  c: { side: b }
stages:
  - fight: { name: Brawl }
  - wait: { rounds: 1, if: brawl/hea.c-10 > 0 }
metrics:
  close: win.b and dead.c # costly
  closer: close and hea.b < 9
given: not dead.c
expect: [{ metric: closer, atMost: 1 }]
`;
  const formulas = ({ setup }) => [setup.stages[1].if, setup.metrics?.[0].formula, setup.given];

  it("follow a rename, with quotes where the new id needs them", () => {
    expect(formulas(edited(text, renameCharacter("c", "Mr. Li")))).toEqual([
      '"brawl/hea.mr-li"-10 > 0',
      "win.b and dead.mr-li",
      "not dead.mr-li",
    ]);
    expect(formulas(edited(text, renameSide("b", "Red (Hand)")))[1]).toBe('"win.red-(hand)" and dead.c');
    expect(edited(text, renameSide("b", "Reds")).text).toContain(
      "win.reds and dead.c # costly\n  closer: close and hea.b < 9",
    );
    expect(formulas(edited(text, renameStage(0, "1st fight")))[0]).toBe('"1st-fight/hea.c"-10 > 0');
  });

  it("go with whom they name, and so does all that rests on them", () => {
    const result = edited(text, removeCharacter("c"));
    expect([formulas(result), metrics(result)]).toEqual([[undefined, undefined, undefined], []]);
    expect(result.consequences).toHaveLength(5);
    expect(result.consequences).toContain("Your metric “closer” will be removed.");
  });
});

describe("tactics", () => {
  const text = `characters:
  a: { target: [b, c] }
  d: { side: a, target: c } # a grudge
  b: {}
  c: { side: b }
play: { b: written }
sweep:
  sides.b.target: [weakest, [d, a]]
`;
  const targets = ({ setup }) => setup.characters.slice(0, 2).map(({ sheet }) => sheet.target);

  it("follow a rename, even to a word that is a choice", () => {
    const renamed = edited(text, renameCharacter("c", "First"));
    expect(targets(renamed)).toEqual([["b", "first"], ["first"]]);
    expect(edited(text, renameSide("b", "Reds")).text).toContain(
      "play: { Reds: written }\nsweep:\n  sides.reds.target",
    );
    expect(edited(text, renameCharacter("d", "e")).text).toContain("[weakest, [e, a]]");
  });

  it("lose a removed character, after asking", () => {
    const result = edited(text, removeCharacter("c"));
    expect(targets(result)).toEqual([["b"], "weakest"]);
    expect(result.consequences).toEqual(["C under “A's Target” will be removed.", "“D's Target” will be removed."]);
  });

  it("take another name on a list of one", () => {
    expect(edited(text, addItem(["characters", "d", "target"], "b")).text).toContain("target: [c, b] } # a grudge");
  });
});

describe("who takes part", () => {
  const joined = edited(
    `${DUEL}stages:\n  - swim: { who: a }\n  - fight\n`,
    addCharacters([{ name: "c", side: "a" }]),
  ).text;

  it("can be a side's namesake alone, once the side is renamed", () => {
    const result = edited(joined, setWho(0, ["a"]));
    expect(parts(result)).toEqual(["swim a", "fight a,b,c"]);
    expect(result.consequences).toEqual(["The side a will be renamed “a's side”, to tell it from the character."]);
  });

  it("is asked about when a change of side changes it", () => {
    expect(edited(joined, changeSide("c", "b")).consequences).toEqual(["c will no longer take part in Swim."]);
  });

  it("is the first side in a stage that is added to a fight, and stays when a fight is added", () => {
    const added = edited(DUEL, addStage("hurt", { damage: 10 }));
    expect(parts(edited(added.text, moveStage(1, 0)))).toEqual(["hurt a", "fight a,b"]);
    const fall = `${DUEL}stages:\n  - hurt: { damage: 1 }\n`;
    expect(parts(edited(fall, addStage("fight", {})))).toEqual(["hurt a,b", "fight a,b"]);
  });
});

it("adds a sweep, or replaces that of the same field", () => {
  const once = edited(DUEL, addSweep("characters.a.Defense", "1..3"));
  expect(edited(once.text, addSweep("characters.a.def", [4, 5])).text).toBe(
    `${DUEL}sweep:\n  characters.a.Defense: [4, 5]\n`,
  );
});
