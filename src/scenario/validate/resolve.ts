import { InputError } from "../../common/input-error.ts";
import { own } from "../../common/plain.ts";
import { suggest } from "../../common/suggest.ts";
import { listOf, printable, quote } from "../../common/text.ts";
import type { Field } from "../../engine/api/field.ts";
import type { CharacterSetup, Named, Setup } from "../../engine/api/setup.ts";
import { LIMITS } from "../limits.ts";
import { type DraftStage, IMPLIED, stagesOf } from "../merge/merge.ts";
import { fieldError, type Mistakes, type Notice, ScenarioError } from "../mistakes.ts";
import { entriesOf, itemsOf, type LocatedNode, placeAt } from "../parse/located-node.ts";
import { claimId, toId } from "../parse/names.ts";
import { CONDITION, PLAY, type Schema } from "../schema/schema.ts";
import type { UnresolvedReference } from "./complete.ts";
import type { Part, Parts } from "./parts.ts";
import { questionsIn } from "./questions.ts";
import { checkHeadcount } from "./read-section.ts";
import { NONE } from "./read-value.ts";

/** Refuses perfect play where it has no one meaning. */
function checkPerfectPlay({ perfect, characters, stages }: Setup, draft: LocatedNode, { ruleset }: Schema): void {
  if (!perfect) return;
  const contests = stages.flatMap(({ name, kind, who }) => {
    const sides = new Set(characters.flatMap(({ id, side, count }) => (count > 0 && who.includes(id) ? side : [])));
    return ruleset.stages[kind].contends ? { name, sides } : [];
  });
  if (contests.length === 0) {
    const problem = "Perfect play is for winning a contest, such as a fight, and this scenario has none.";
    throw new InputError(problem, placeAt(draft, ["play", perfect[0]]));
  }
  for (const { name, sides } of contests) {
    const [first, second] = perfect.filter((side) => sides.has(side));
    if (second === undefined || sides.size === 2) continue;
    const problem = `${quote(first)} and ${quote(second)} cannot both play perfectly in the stage ${quote(name)}`;
    throw new InputError(
      `${problem}: with ${sides.size} sides, one's gain is not the other's loss, so there is no one best play. Keep one.`,
      placeAt(draft, ["play", second]),
    );
  }
}

/**
 * The cell that a draft describes. What is wrong with it goes to `mistakes`. If anything in it is missing, or names what
 * is not there, its ruleset could not look at it, and so they are thrown.
 */
export function resolve(draft: LocatedNode, parts: Parts, mistakes: Mistakes): Setup {
  const { schema } = parts;
  const used: Part<unknown>[] = [];
  const use = <Value>(part: Part<Value>): Value => {
    if (part.unresolved.length > 0) used.push(part);
    parts.budget.spend(1 + part.unresolved.length);
    return part.value;
  };
  const rules = parts.rules(draft);
  const { defaults } = rules;
  const sides = new Map<string, Named>();
  const characters = [...entriesOf(entriesOf(draft).get("characters"))].map(([id, node]): CharacterSetup => {
    const part = parts.character(id, node, defaults);
    const side = part.side === undefined ? id : toId(part.side);
    if (!sides.has(side)) sides.set(side, { id: side, name: part.side ?? part.name });
    return { id, name: part.name, side, count: part.count, sheet: use(part) };
  });
  checkCharacters(characters, sides, draft, mistakes);
  const stages = stagesOf(draft);
  checkStages(stages, draft, schema);
  checkWho(stages, [...sides.keys()], draft, schema, mistakes);
  const play = [...entriesOf(entriesOf(draft).get("play"))].filter(([, { value }]) => value !== null);
  const perfect = play.flatMap(([side, { value }]) => (value === "perfect" ? side : []));
  const setup: Setup = {
    ruleset: schema.ruleset.id,
    ...(schema.ruleset.gameFile && { game: schema.ruleset.gameFile.source }),
    rules: use(rules),
    catalogs: use(parts.catalogs(draft, defaults)),
    sides: [...sides.values()],
    characters,
    stages: stages.map((stage) => {
      const { id, name, kind, body, position } = stage;
      parts.budget.spend(itemsOf(entriesOf(body).get("who")).length);
      const environment = use(parts.environment(draft, defaults, stage));
      const overridden = [...entriesOf(entriesOf(body).get("environment")).keys()];
      const condition = schema.stages[kind].fields.if === CONDITION ? entriesOf(body).get("if")?.value : undefined;
      return {
        id,
        name,
        kind,
        who: whoOf(stage, characters, sides, mistakes),
        options: use(parts.options(body, position, kind, defaults)),
        environment,
        ownEnvironment: overridden.filter((key) => Object.hasOwn(environment, key)),
        ...(typeof condition === "string" && { if: condition }),
      };
    }),
    ...(perfect.length > 0 && { perfect }),
    ...questionsIn(draft),
  };
  const references = [
    ...used.flatMap(({ unresolved }) => unresolved),
    ...play.map(([id]) => ({ path: ["play", id], type: PLAY.keys, id })),
  ];
  const before = mistakes.count;
  for (const reference of references) mistakes.attempt(() => checkReference(reference, setup, draft));
  if (mistakes.count > before) mistakes.throwAny();
  mistakes.attempt(() => checkPerfectPlay(setup, draft, schema));
  return setup;
}

function checkCharacters(
  characters: readonly CharacterSetup[],
  sides: ReadonlyMap<string, Named>,
  draft: LocatedNode,
  mistakes: Mistakes,
): void {
  const place = placeAt(draft, ["characters"]);
  if (characters.length === 0) {
    const problem = "There are no characters. Name some under characters, or give a roster.";
    throw new ScenarioError([{ problem, place, mayFollowFrom: "" }]);
  }
  const copies = characters.reduce((sum, { count }) => sum + count, 0);
  checkHeadcount(Math.max(copies, characters.length), { place });
  const stray = characters.find(({ id, side }) => id !== side && sides.has(id));
  if (stray === undefined) return;
  const problem = `${quote(stray.id)} is both a side and a character on the side ${quote(stray.side)}. Rename one.`;
  mistakes.add({ problem, place: placeAt(draft, ["characters", stray.id]) });
}

function checkStages(stages: readonly DraftStage[], draft: LocatedNode, { ruleset, entries }: Schema): void {
  if (stages.length === 0) throw new InputError("No stage is left. Keep at least one.", placeAt(draft, ["stages"]));
  const taken = new Map<string, string>();
  for (const { name, path } of stages) claimId(name, taken, "stages", placeAt(draft, [...path, "name"]));
  for (const catalog of Object.keys(entries)) {
    const written = entriesOf(entriesOf(draft).get(catalog));
    if (written.size > LIMITS.entries) {
      throw new InputError(`${catalog} may hold at most ${LIMITS.entries} entries.`, placeAt(draft, [catalog]));
    }
    if (written.has(NONE) && !own(ruleset.catalogs?.[catalog].entries, NONE)) {
      throw new InputError(`"none" means no entry of ${catalog}. Rename this one.`, placeAt(draft, [catalog, NONE]));
    }
  }
}

/** A stage with no `who` takes in everyone. This refuses it where the writer is likely to have meant only some. */
function checkWho(
  stages: readonly DraftStage[],
  sides: readonly string[],
  draft: LocatedNode,
  { ruleset }: Schema,
  mistakes: Mistakes,
): void {
  const contests = stages.filter(({ kind }) => ruleset.stages[kind].contends);
  if (contests.length === 0) return;
  for (const { kind, body, path } of stages) {
    const { contends, touchesEveryone } = ruleset.stages[kind];
    const isPlain = contends ? contests.length === 1 || sides.length < 3 : touchesEveryone;
    if (isPlain || (entriesOf(body).get("who")?.value ?? null) !== null) continue;
    const fault = contends
      ? `must say who takes part, as there are ${contests.length} such stages and the sides ${listOf(sides, "and")}.`
      : `must say who it touches, as the scenario also has a ${contests[0].kind} stage.`;
    const advice = `Add who, with characters or sides, as in who: [${printable(sides.slice(0, contends ? 2 : 1).join(", "))}].`;
    mistakes.add({
      problem: `${path.join(".")} ${fault} ${advice}`,
      place: placeAt(draft, path),
      path: path.join("."),
      fault,
    });
  }
}

function whoOf(
  { body, path }: DraftStage,
  characters: readonly CharacterSetup[],
  sides: ReadonlyMap<string, Named>,
  mistakes: Mistakes,
): string[] {
  const who = entriesOf(body).get("who");
  const ids = characters.map(({ id }) => id);
  if (who === undefined || who.value === null) return ids;
  const known = new Set([...sides.keys(), ...ids]);
  const named = new Set<string>();
  for (const { value, place } of itemsOf(who)) {
    const name = String(value);
    if (!known.has(name) && who.value !== NONE) {
      const fault = `names ${quote(name)}, which is no character or side. ${suggest(name, known)}`;
      mistakes.add(fieldError(`${path.join(".")}.who`, fault, place).mistakes[0]);
    }
    named.add(name);
  }
  return characters.filter(({ id, side }) => named.has(id) || named.has(side)).map(({ id }) => id);
}

function checkReference({ path, type, id, words }: UnresolvedReference, setup: Setup, draft: LocatedNode): void {
  const place = placeAt(draft, path);
  const refuse = (fault: string): never => {
    throw fieldError(path.join("."), fault.trim(), place);
  };
  if (id === undefined) {
    const isImplied = path[0] === "stages" && stagesOf(draft)[0].node.source === IMPLIED;
    const owner = isImplied
      ? `Without stages, a scenario plays one ${path[2]} stage, which`
      : path.slice(0, -1).join(".");
    const advice = isImplied ? ` Write stages: [{ ${path[2]}: { ${path[3]}: ... } }].` : "";
    const problem = `${owner} needs ${path.at(-1)}. ${(type as Field).meaning}${advice}`;
    const mayFollowFrom = `${path.slice(0, 2).join(".")}.`;
    throw new ScenarioError([{ problem, place, path: path.join("."), fault: "needs a value.", mayFollowFrom }]);
  }
  if (type.type === "entry") {
    const entries = own(setup.catalogs, type.catalog) ?? {};
    if (Object.hasOwn(entries, id)) return;
    const advice = suggest(id, Object.keys(entries));
    refuse(`names ${quote(id)}, which is not among the ${type.catalog}. ${advice}`);
  } else {
    const known = type.type === "side" ? setup.sides : setup.characters;
    if (known.some((other) => other.id === id)) return;
    const side = setup.characters.find((character) => character.id === id)?.side;
    const advice =
      side === undefined
        ? suggest(
            id,
            known.map((other) => other.id),
          )
        : `That character's side is ${quote(side)}.`;
    const [nor, also] = words
      ? [", and no word that this game takes here", ` It also takes ${listOf(words)}, by itself.`]
      : ["", ""];
    refuse(`names ${quote(id)}, which is no ${type.type}${nor}. ${advice}${also}`);
  }
}

/** Where some characters have a side, those who have none are likely to have been meant as one band. */
export function strayFoes({ characters, stages }: Setup, draft: LocatedNode, { ruleset }: Schema): Notice[] {
  const written = entriesOf(entriesOf(draft).get("characters"));
  const isSided = ({ id, side }: CharacterSetup): boolean =>
    Boolean(entriesOf(written.get(id)).get("side")?.value) ||
    characters.some((other) => other.id !== id && other.side === side);
  return stages.flatMap(({ kind, who }) => {
    if (!ruleset.stages[kind].contends) return [];
    const present = characters.filter(({ id, count }) => count > 0 && who.includes(id));
    const strays = present.filter((each) => each.id === each.side && !isSided(each));
    if (strays.length < 2 || strays.length === present.length) return [];
    const names = listOf(
      strays.map(({ name }) => printable(name)),
      "and",
    );
    const remark = `${names} have no side, so they fight each other too. Give them one, as in side: foes.`;
    const keys = ["characters", strays[0].id];
    return { problem: remark, remark, place: placeAt(draft, keys), path: [...keys, "side"].join(".") };
  });
}

/** A side is free text, so a slip in one ("heros") would make a new side that fights its friends. */
export function refuseLikeSides({ sides, characters }: Setup, draft: LocatedNode, mistakes: Mistakes): void {
  // Two who are each a side of their own, such as "thug" and "thugs", are just two names.
  const members = new Map(characters.filter(({ id, side }) => id !== side).map(({ id, side }) => [side, id]));
  const spellings = sides.map(({ id }) =>
    id
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .split(/[\p{P}\p{Z}]+/u)
      .filter(Boolean),
  );
  for (const [at, side] of sides.entries()) {
    const twin = sides.find(
      (other, before) =>
        before < at && (members.has(side.id) || members.has(other.id)) && isSlip(spellings[before], spellings[at]),
    );
    if (twin === undefined) continue;
    const member = (members.get(side.id) ?? members.get(twin.id)) as string;
    const problem = `The sides ${quote(twin.name)} and ${quote(side.name)} are spelled nearly alike, and would fight each other. Spell them the same, or name one differently.`;
    mistakes.add({ problem, place: placeAt(draft, ["characters", member, "side"]) });
  }
}

/** What tells "team a" from "team b" on purpose. */
const SIDE_LABEL = /^(?:\d+|.{1,2}|[ivx]+)$/u;

/** Whether two names, each as its words, differ only by punctuation or by one letter added, changed or swapped. */
function isSlip(first: readonly string[], second: readonly string[]): boolean {
  const [long, short] = [first.join(""), second.join("")].sort((a, b) => b.length - a.length);
  if (long === short) return /\p{L}{3}/u.test(long);
  if (long.length < 4 || long.length > short.length + 1) return false;
  const differing = [...first, ...second].filter((word) => !first.includes(word) || !second.includes(word));
  if (differing.every((word) => SIDE_LABEL.test(word))) return false;
  let at = 0;
  while (long[at] === short[at]) at++;
  if (/\d/.test(long[at] + (short[at] ?? ""))) return false;
  if (long.length > short.length) return long.slice(at + 1) === short.slice(at);
  if (short === long.slice(0, at) + long[at + 1] + long[at] + long.slice(at + 2)) return true;
  // One changed letter makes another word if it is short, or comes first ("cats", "rats") or as a label ("teamA").
  const isOtherWord =
    long.length < 5 || at === 0 || (at === long.length - 1 && /^[a-f]{2}$/.test(long[at] + short[at]));
  return !isOtherWord && long.slice(at + 1) === short.slice(at + 1);
}
