import { describePlace, InputError } from "../../common/input-error.ts";
import { own } from "../../common/plain.ts";
import { suggest } from "../../common/suggest.ts";
import { listOf, quote } from "../../common/text.ts";
import type { Field } from "../../engine/api/field.ts";
import type { CharacterSetup, Named, Setup } from "../../engine/api/setup.ts";
import { LIMITS } from "../limits.ts";
import { type DraftStage, IMPLIED, stagesOf } from "../merge/merge.ts";
import { entriesOf, itemsOf, type LocatedNode, placeAt } from "../parse/located-node.ts";
import { claimId, toId } from "../parse/names.ts";
import { CONDITION, PLAY, type Schema } from "../schema/schema.ts";
import type { UnresolvedReference } from "./complete.ts";
import type { Part, Parts } from "./parts.ts";
import { questionsIn } from "./questions.ts";
import { checkHeadcount } from "./read-section.ts";
import { NONE } from "./read-value.ts";

/** The sides that a draft's `play` names, each with how it plays. */
export function playIn(draft: LocatedNode, { sections }: Schema): [side: string, how: unknown][] {
  const play = sections.play === PLAY ? entriesOf(entriesOf(draft).get("play")) : [];
  return [...play].flatMap(([side, { value }]) => (value === null ? [] : [[side, value]]));
}

/** Refuses perfect play where it has no one meaning. */
export function checkPerfectPlay(
  { perfect, characters, stages }: Setup,
  draft: LocatedNode,
  { ruleset }: Schema,
): void {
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

/** The cell that a draft describes. It is refused if anything in it is missing, or names what is not there. */
export function resolve(draft: LocatedNode, parts: Parts): Setup {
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
  checkCharacters(characters, sides, draft);
  const stages = stagesOf(draft);
  checkStages(stages, draft, schema);
  const play = playIn(draft, schema);
  const perfect = play.flatMap(([side, how]) => (how === "perfect" ? side : []));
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
        who: whoOf(stage, characters, sides),
        options: use(parts.options(body, position, kind, defaults)),
        environment,
        ownEnvironment: overridden.filter((key) => Object.hasOwn(environment, key)),
        ...(typeof condition === "string" && { if: condition }),
      };
    }),
    ...(perfect.length > 0 && { perfect }),
    ...questionsIn(draft, schema),
  };
  for (const { unresolved } of used) for (const end of unresolved) checkReference(end, setup, draft);
  for (const [id] of play) checkReference({ path: ["play", id], type: PLAY.keys, id }, setup, draft);
  checkPerfectPlay(setup, draft, schema);
  return setup;
}

function checkCharacters(
  characters: readonly CharacterSetup[],
  sides: ReadonlyMap<string, Named>,
  draft: LocatedNode,
): void {
  const place = placeAt(draft, ["characters"]);
  if (characters.length === 0) {
    throw new InputError("There are no characters. Name some under characters, or give a roster.", place);
  }
  const copies = characters.reduce((sum, { count }) => sum + count, 0);
  checkHeadcount(Math.max(copies, characters.length), { place });
  const stray = characters.find(({ id, side }) => id !== side && sides.has(id));
  if (stray === undefined) return;
  const problem = `${quote(stray.id)} is both a side and a character on the side ${quote(stray.side)}. Rename one.`;
  throw new InputError(problem, placeAt(draft, ["characters", stray.id]));
}

function checkStages(stages: readonly DraftStage[], draft: LocatedNode, { ruleset, entries }: Schema): void {
  if (stages.length === 0) throw new InputError("No stage is left. Keep at least one.", placeAt(draft, ["stages"]));
  const contest = stages.find(({ kind }) => ruleset.stages[kind].contends);
  const taken = new Map<string, string>();
  for (const { name, kind, body, path } of stages) {
    claimId(name, taken, "stages", placeAt(draft, [...path, "name"]));
    const { contends, touchesEveryone } = ruleset.stages[kind];
    if (contest && !contends && !touchesEveryone && (entriesOf(body).get("who")?.value ?? null) === null) {
      const problem = `${path.join(".")} must say who it touches, as the scenario also has a ${contest.kind} stage.`;
      throw new InputError(`${problem} Add who, with characters or sides.`, placeAt(draft, path));
    }
  }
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

function whoOf(
  { body, path }: DraftStage,
  characters: readonly CharacterSetup[],
  sides: ReadonlyMap<string, Named>,
): string[] {
  const who = entriesOf(body).get("who");
  const ids = characters.map(({ id }) => id);
  if (who === undefined || who.value === null) return ids;
  const known = new Set([...sides.keys(), ...ids]);
  const named = new Set<string>();
  for (const { value, place } of itemsOf(who)) {
    const name = String(value);
    if (!known.has(name) && who.value !== NONE) {
      const problem = `${path.join(".")}.who names ${quote(name)}, which is no character or side.`;
      throw new InputError(`${problem} ${suggest(name, known)}`, place);
    }
    named.add(name);
  }
  return characters.filter(({ id, side }) => named.has(id) || named.has(side)).map(({ id }) => id);
}

function checkReference({ path, type, id, words }: UnresolvedReference, setup: Setup, draft: LocatedNode): void {
  const refuse = (problem: string): never => {
    throw new InputError(problem.trim(), placeAt(draft, path));
  };
  if (id === undefined) {
    const isImplied = path[0] === "stages" && stagesOf(draft)[0].node.source === IMPLIED;
    const owner = isImplied
      ? `Without stages, a scenario plays one ${path[2]} stage, which`
      : path.slice(0, -1).join(".");
    const advice = isImplied ? ` Write stages: [{ ${path[2]}: { ${path[3]}: ... } }].` : "";
    refuse(`${owner} needs ${path.at(-1)}. ${(type as Field).meaning}${advice}`);
  } else if (type.type === "entry") {
    const entries = own(setup.catalogs, type.catalog) ?? {};
    if (Object.hasOwn(entries, id)) return;
    const advice = suggest(id, Object.keys(entries));
    refuse(`${path.join(".")} names ${quote(id)}, which is not among the ${type.catalog}. ${advice}`);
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
    refuse(`${path.join(".")} names ${quote(id)}, which is no ${type.type}${nor}. ${advice}${also}`);
  }
}

const SHORTEST_WORD = 4;

/** A side is free text, so a slip in one ("heros") makes a new side that fights its friends. This warns of those. */
export function likeSides({ sides, characters }: Setup, draft: LocatedNode): string[] {
  const lettersOf = ({ id }: Named): string => id.normalize("NFKC").replace(/[\p{P}\p{Z}]/gu, "");
  const byLetters = new Map(sides.toReversed().map((side) => [lettersOf(side), side]));
  return sides.flatMap((side) => {
    const letters = [...lettersOf(side)];
    const isDroppable = (at: number): boolean => letters.length > SHORTEST_WORD && /\p{L}/u.test(letters[at]);
    const shorter = letters.flatMap((_, at) => (isDroppable(at) ? [letters.toSpliced(at, 1)] : []));
    const twin = [letters, ...shorter]
      .map((word) => byLetters.get(word.join("")))
      .find((other) => other && other !== side);
    // Two who are each a side of their own, such as "thug" and "thug a", are just two names.
    const named = characters.findLast(({ id, side: its }) => (its === side.id || its === twin?.id) && its !== id);
    if (twin === undefined || named === undefined) return [];
    const place = describePlace(placeAt(draft, ["characters", named.id, "side"]));
    return [`${place}: ${quote(side.name)} and ${quote(twin.name)} are two sides. If they are one, spell them alike.`];
  });
}
