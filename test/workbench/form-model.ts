import fc from "fast-check";
import { expect } from "vitest";
import { metricsOf } from "../../src/analysis/about.ts";
import { runWith } from "../../src/analysis/run.ts";
import { checkText } from "../../src/workbench/text/check.ts";
import {
  addCharacters,
  changeSide,
  moveSide,
  removeCharacter,
  renameCharacter,
  renameSide,
} from "../../src/workbench/text/edits/cast.ts";
import { addStage, moveStage, removeStage, renameStage, setWho } from "../../src/workbench/text/edits/stages.ts";
import { addItem, moveItem, setValue } from "../../src/workbench/text/edits/values.ts";
import { tabOn } from "./support.ts";

const START = `# The title.
trials: 8
characters:
  # About Kanuki.
  Kanuki:
    hea: 60 # Kanuki's Health.
    techniques:
      # Kanuki's first move.
      - arm-bar
      - side-snap # Kanuki's second move.
  007: { side: 01, hea: 30 } # The spy.
  Goro: { side: Kanuki, hea: 40 }
  Wolf: { hea: 20 }
stages:
  - hurt: { who: [goro, 007], damage: 3 } # The fall.
  - fight: { name: Ambush, ambush: 01, arrives: { wolf: 2 } }
sweep:
  stages.0.damage: [3, 9]
expect:
  - { metric: hurt-0/hea.goro, atLeast: 0 }
  - { metric: ambush/win.01, atLeast: 0 }
`;
/** Chosen to collide with each other, with keys, and with what YAML reads as other things. */
const NAMES = [
  "Aiko",
  "Kanuki",
  "Ambush",
  "Wolf",
  "Party",
  "Mr. Li",
  "007",
  "01",
  "true",
  "who",
  "hurt-0",
  "a: b",
  "侍",
  "1e3",
  "none",
];

/** The same scenario as plain objects, which refer to each other and so need no care when a name changes. */
function startingModel() {
  const sides = ["Kanuki", "01", "Wolf"].map((name) => ({ name }));
  const [kanuki, spy, goro, wolf] = [
    {
      name: "Kanuki",
      side: sides[0],
      hea: 60,
      techniques: ["arm-bar", "side-snap"],
      comments: ["Kanuki's Health", "first move", "second move"],
    },
    { name: "007", side: sides[1], hea: 30, techniques: [], comments: ["The spy"] },
    { name: "Goro", side: sides[0], hea: 40, techniques: [] },
    { name: "Wolf", side: sides[2], hea: 20, techniques: [] },
  ];
  const characters = [kanuki, spy, goro, wolf];
  const fall = { kind: "hurt", who: new Set([goro, spy]), comments: ["The fall"] };
  const fight = { kind: "fight", who: new Set(characters), ambush: sides[1], late: wolf };
  return { sides, characters, stages: [fall, fight], fall, fight, goro, spies: sides[1] };
}

const shifted = (list, at) => list.splice(at - 1, 0, ...list.splice(at, 1));

/** Each gives the form's edit, and what it should do to the model. `now` is the scenario that it left. */
const ACTIONS = {
  renameCharacter: ({ character, id, name, model }) => [
    renameCharacter(id, name),
    (now) => {
      const isAlone = model.characters.every((other) => other === character || other.side !== character.side);
      // A side of one's own that nobody has named goes by one's name.
      if (isAlone && character.side.name === character.name && now.sides.some((side) => side.name === name))
        character.side.name = name;
      character.name = name;
    },
  ],
  renameSide: ({ side, sideId, name, model }) =>
    !model.sides.some((other) => other !== side && other.name === name) && [
      renameSide(sideId, name),
      () => (side.name = name),
    ],
  renameStage: ({ at, name }) => [renameStage(at, name), () => {}],
  setHealth: ({ character, id, n }) => [
    setValue(["characters", id, "hea"], n % 3 ? 20 + n : "12O"),
    () => (character.hea = 20 + n),
  ],
  addTechnique: ({ character, id }) => [
    addItem(["characters", id, "techniques"], "hook-kick"),
    () => character.techniques.push("hook-kick"),
  ],
  moveTechnique: ({ character, id }) =>
    character.techniques.length > 1 && [
      moveItem(["characters", id, "techniques"], 1, 0),
      () => shifted(character.techniques, 1),
    ],
  addCharacter: ({ model, side, name }) =>
    ![...model.characters, ...model.sides].some((other) => other.name === name) &&
    name !== "none" && [
      addCharacters([{ name, side: side.name, hea: 25 }]),
      (now) => {
        model.characters.push({ name, side, hea: 25, techniques: [] });
        takePartAsShown(model, model.characters.at(-1), now);
      },
    ],
  removeCharacter: ({ model, character, id }) => [
    removeCharacter(id),
    () => model.characters.splice(model.characters.indexOf(character), 1),
  ],
  changeSide: ({ model, character, id, side, sideId }) => [
    changeSide(id, sideId),
    (now, asked) => {
      character.side = side;
      if (asked.some((detail) => detail.includes("take part"))) takePartAsShown(model, character, now);
    },
  ],
  moveSide: ({ model, side }) =>
    model.sides.indexOf(side) > 0 && [
      moveSide(model.sides.indexOf(side), model.sides.indexOf(side) - 1),
      () => shifted(model.sides, model.sides.indexOf(side)),
    ],
  toggleWho: ({ stage, at, character, id, setup }) => {
    const { who } = setup.stages[at];
    const next = who.includes(id) ? who.filter((other) => other !== id) : [...who, id];
    return [setWho(at, next), () => stage.who.delete(character) || stage.who.add(character)];
  },
  addStage: ({ model }) => [
    addStage("swim", {}),
    () => {
      const isIn = ({ side }) => side === model.sides[0] || !model.stages.includes(model.fight);
      model.stages.push({ kind: "swim", who: new Set(model.characters.filter(isIn)) });
    },
  ],
  moveStage: ({ model, at }) => at > 0 && [moveStage(at, at - 1), () => shifted(model.stages, at)],
  removeStage: ({ model, at }) => [removeStage(at), () => model.stages.splice(at, 1)],
};

/** Whether a newcomer to a side takes part depends on how each stage was written. Nobody else's part may change. */
function takePartAsShown(model, character, now) {
  const { id } = now.characters.find(({ name }) => name === character.name);
  for (const [at, stage] of model.stages.entries())
    stage.who[now.stages[at].who.includes(id) ? "add" : "delete"](character);
}

/** What follows from any action: empty sides go, and so does an option for someone who is not in the fight. */
function settle(model, asked) {
  model.sides = model.sides.filter((side) => model.characters.some((each) => each.side === side));
  for (const side of model.sides)
    if (asked.some((detail) => detail.startsWith(`The side ${side.name} will be renamed`))) side.name += "'s side";
  const fighters = model.characters.filter((each) => model.fight.who.has(each));
  const had = [model.fight.ambush, model.fight.late].filter(Boolean).length;
  if (!fighters.some(({ side }) => side === model.fight.ambush)) model.fight.ambush = undefined;
  if (!fighters.includes(model.fight.late)) model.fight.late = undefined;
  if ([model.fight.ambush, model.fight.late].filter(Boolean).length < had && model.stages.includes(model.fight))
    expect(asked).not.toEqual([]);
}

function expectAlike(model, text) {
  const { scenario, present } = checkText(text);
  const { characters, sides, stages } = present.cells[0].setup;
  const nameOf = (list, id) => list.find((each) => each.id === id)?.name;
  const names = (list) => list.map(({ name }) => name);
  expect(names(sides)).toEqual(names(model.sides));
  expect(
    new Set(
      characters.map(({ name, side, sheet }) =>
        [name, nameOf(sides, side), sheet.hea, ...(sheet.techniques ?? []).map(({ use }) => use)].join(),
      ),
    ),
  ).toEqual(
    new Set(model.characters.map(({ name, side, hea, techniques }) => [name, side.name, hea, ...techniques].join())),
  );
  expect(
    stages.map(({ kind, who, options }) => [
      kind,
      who.map((id) => nameOf(characters, id)).sort(),
      nameOf(sides, options.ambush),
      nameOf(characters, Object.keys(options.arrives ?? {})[0]),
    ]),
  ).toEqual(
    model.stages.map(({ kind, who, ambush, late }) => [
      kind,
      names(model.characters.filter((each) => who.has(each))).sort(),
      ambush?.name,
      late?.name,
    ]),
  );

  const fall = model.stages.indexOf(model.fall);
  expect(scenario.cells.map(({ setup }) => setup.stages[fall]?.options.damage)).toEqual(
    fall < 0 ? [undefined] : [3, 9],
  );
  const metrics = metricsOf(scenario.ruleset, scenario.cells[0].setup);
  const expected = scenario.expectations.map(({ metric }) => metrics.find(({ id }) => id === metric));
  if (model.stages.length === 1) model.hadOneStage = true;
  const meant = [
    [model.fall, model.goro, model.characters],
    [model.fight, model.spies, model.sides],
  ].filter(([stage, subject, all]) => !model.hadOneStage && model.stages.includes(stage) && all.includes(subject));
  expect(
    expected.map((info) => [
      stages.findIndex(({ id }) => id === info.stage),
      info.character ? nameOf(characters, info.character) : nameOf(sides, info.side),
    ]),
  ).toEqual(meant.map(([stage, { name }]) => [model.stages.indexOf(stage), name]));
  for (const comment of [
    "The title",
    ...[...model.characters, ...model.stages].flatMap(({ comments = [] }) => comments),
  ])
    expect(text).toContain(comment);
}

async function figuresOf(scenario) {
  const { cells, metrics } = await runWith(scenario, {}, { withoutStories: true });
  return cells.map((cell) => metrics.map(({ id }) => cell.metrics[id].estimate));
}

async function play(steps) {
  const { store } = tabOn(START);
  const model = startingModel();
  const texts = [START];
  for (const [action, n, m, name] of steps) {
    const before = store.checked;
    const { setup } = before.present.cells[0];
    const [character, side, at] = [
      model.characters[n % model.characters.length],
      model.sides[m % model.sides.length],
      m % model.stages.length,
    ];
    const [id, sideId] = [
      setup.characters.find((each) => each.name === character.name).id,
      setup.sides[model.sides.indexOf(side)].id,
    ];
    const planned = ACTIONS[action]({
      model,
      setup,
      character,
      id,
      side,
      sideId,
      stage: model.stages[at],
      at,
      name,
      n,
    });
    if (!planned) continue;
    const refusal = store.edit(planned[0]);
    const asked = store.question?.details ?? [];
    if (refusal || store.question) expect(store.text).toBe(texts.at(-1));
    if (refusal) continue;
    store.question?.answers[0].choose();
    planned[1](store.checked.present.cells[0].setup, asked);
    settle(model, asked);
    expectAlike(model, store.text);
    if (action.startsWith("rename")) {
      expect(asked).toEqual([]);
      expect(await figuresOf(store.checked.scenario)).toEqual(await figuresOf(before.scenario));
    }
    if (store.text !== texts.at(-1)) texts.push(store.text);
  }
  for (const text of texts.toReversed()) {
    expect(store.text).toBe(text);
    store.undo();
  }
}

/** Plays seeded random sequences of form actions, each against the model. */
export function playSequences({ seed, numRuns }) {
  const step = fc.tuple(fc.constantFrom(...Object.keys(ACTIONS)), fc.nat(11), fc.nat(11), fc.constantFrom(...NAMES));
  return fc.assert(fc.asyncProperty(fc.array(step, { maxLength: 14, size: "max" }), play), { seed, numRuns });
}
