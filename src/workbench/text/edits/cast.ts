import { isMap } from "yaml";
import type { PlainRecord } from "../../../common/plain.ts";
import type { CharacterSetup, Named, Setup } from "../../../engine/api/setup.ts";
import { listed } from "../../../report/words.ts";
import { toId } from "../../../scenario/parse/names.ts";
import type { CheckedText } from "../check.ts";
import { keyText, moved, nodeOf, pairIn, reorder } from "../nodes.ts";
import { stageTitle } from "../paths.ts";
import type { Revision } from "../revision.ts";
import { type FormEdit, refuseEdit } from "../rewrite.ts";
import { answersTo, checkedName, namesIn, unusedName } from "./names.ts";

export function membersOf({ characters }: Setup, side: string): CharacterSetup[] {
  return characters.filter((character) => character.side === side);
}

export function sideIn({ sides }: Setup, id: string): Named {
  return sides.find((side) => side.id === id) ?? refuseEdit("That side is no longer there.");
}

/** Sides come in the order of their first members, so this sorts the characters if the sides would be out of order. */
function orderSides(revision: Revision, order: readonly string[], sideOf: (id: string) => string | undefined): void {
  const map = revision.characters();
  const rankOf = (pair: (typeof map.items)[number]): number => order.indexOf(sideOf(toId(keyText(pair))) ?? "");
  const firsts = [...new Set(map.items.map(rankOf))];
  if (firsts.every((rank, at) => at === 0 || rank > firsts[at - 1])) return;
  reorder(
    map,
    map.items.toSorted((a, b) => rankOf(a) - rankOf(b)),
  );
}

/** Who joins or leaves a stage because it names a whole side. */
function changesOfPart(after: CheckedText, before: CheckedText): string[] {
  const [now, then] = [after, before].map(({ present }) => present.cells[0].setup);
  return now.characters.flatMap(({ id, name }) =>
    [true, false].flatMap((joins) => {
      const titles = now.stages.flatMap((stage, at) =>
        stage.who.includes(id) === joins && then.stages[at].who.includes(id) !== joins ? stageTitle(stage, at) : [],
      );
      return titles.length === 0 ? [] : `${name} will ${joins ? "now" : "no longer"} take part in ${listed(titles)}.`;
    }),
  );
}

function writeName(revision: Revision, id: string, name: string): void {
  revision.follow((subject) => subject.kind === "side" && subject.id === id && { name });
  for (const member of membersOf(revision.setup, id)) revision.set(["characters", member.id, "side"], name);
}

/** Gives a side that shares a member's name one of its own, so that the two can be told apart. */
export function setApart(revision: Revision, id: string): string {
  const old = sideIn(revision.setup, id).name;
  const name = unusedName(`${old}'s side`, namesIn(revision.setup));
  writeName(revision, id, name);
  revision.consequences.add(`The side ${old} will be renamed “${name}”, to tell it from the character.`);
  return name;
}

/** Another side's name merges the two. */
export function renameSide(id: string, typed: string): FormEdit {
  return {
    apply(revision) {
      const { setup } = revision;
      const name = checkedName(typed);
      const other = setup.sides.find((side) => side.id !== id && answersTo(side, name));
      const namesake = setup.characters.find((character) => character.id === toId(name));
      const isOwnSide = namesake?.side === id && membersOf(setup, id).length === 1;
      if (namesake && !other && !isOwnSide && toId(name) !== id)
        refuseEdit(`${namesake.name} is a character. Give the side another name, so that a stage can tell them apart.`);
      if (other) {
        const members = listed(membersOf(setup, id).map((member) => member.name));
        revision.consequences.add(
          `${sideIn(setup, id).name} and ${other.name} will become one side: ${members} will join ${other.name}.`,
        );
      }
      writeName(revision, id, other ? writtenName(other) : name);
    },
    prunes: true,
    review: changesOfPart,
  };
}

/** What to write for a side or a character. Its name will do, unless that differs from its key. */
export function writtenName({ id, name }: Named): string {
  return toId(name) === id ? name : id;
}

/** The first side leads the verdict. */
export function moveSide(from: number, to: number): FormEdit {
  return {
    apply(revision) {
      const { sides, characters } = revision.setup;
      revision.writeAliasesOut();
      const order = moved(sides, from, to).map(({ id }) => id);
      orderSides(revision, order, (id) => characters.find((each) => each.id === id)?.side);
    },
  };
}

function characterIn({ characters }: Setup, id: string): CharacterSetup {
  return characters.find((each) => each.id === id) ?? refuseEdit("That character is no longer there.");
}

function isWritten(revision: Revision, id: string, key: string): boolean {
  const sheet = pairIn(revision.characters(), id)?.value;
  return isMap(sheet) && pairIn(sheet, key, revision.schema.character.fields) !== undefined;
}

function keepSideOrder(revision: Revision, changed: { id: string; side?: string }): void {
  const { sides, characters } = revision.setup;
  const sideOf = (id: string): string | undefined => [changed, ...characters].find((each) => each.id === id)?.side;
  orderSides(
    revision,
    sides.map(({ id }) => id),
    sideOf,
  );
}

/** Each is `{ name, ... }`, with a name that is not taken. Reports take the first side's part, so `lead` puts them first. */
export function addCharacters(characters: readonly PlainRecord[], lead = false): FormEdit {
  return {
    apply(revision) {
      const { document } = revision;
      const { items } = revision.characters();
      const pairs = characters.map(({ name, ...sheet }) => document.createPair(name, nodeOf(document, sheet)));
      items.splice(lead ? 0 : items.length, 0, ...pairs);
    },
  };
}

/** Its id follows its name. So does its side, if it is a side of its own that was never given a name. */
export function renameCharacter(id: string, typed: string): FormEdit {
  return {
    apply(revision) {
      const { setup } = revision;
      const name = checkedName(typed);
      const { side } = characterIn(setup, id);
      const isAlone = membersOf(setup, side).length === 1;
      const twin = setup.characters.find((other) => other.id !== id && answersTo(other, name));
      if (twin) refuseEdit(`There is already a character called ${twin.name}.`);
      const namesake = setup.sides.find((other) => other.id === toId(name) && other.id !== id);
      if (namesake && !(namesake.id === side && isAlone))
        refuseEdit(`${namesake.name} is a side. Give the character another name, so that a stage can tell them apart.`);
      revision.writeAliasesOut();
      const isUnnamed = side === id && !isWritten(revision, id, "side");
      revision.follow(
        (subject) =>
          subject.id === id &&
          (subject.kind === "character" || (subject.kind === "side" && isUnnamed && isAlone)) && { name },
      );
      if (isWritten(revision, toId(name), "name")) revision.set(["characters", toId(name), "name"], name);
      if (isUnnamed && !isAlone) revision.set(["characters", toId(name), "side"], writtenName(sideIn(setup, side)));
    },
  };
}

export function removeCharacter(id: string): FormEdit {
  return {
    apply(revision) {
      const { setup } = revision;
      const { side } = characterIn(setup, id);
      if (setup.characters.length === 1) refuseEdit("An encounter needs at least one character. Add another first.");
      const isLast = membersOf(setup, side).length === 1;
      revision.follow(
        ({ kind, id: other }) =>
          (kind === "character" ? other === id : kind === "side" && isLast && other === side) && "gone",
      );
      revision.set(["characters", id], undefined);
      keepSideOrder(revision, { id });
      for (const [at, stage] of setup.stages.entries())
        if (stage.who.length === 1 && stage.who[0] === id)
          revision.consequences.add(`Nobody will take part in ${stageTitle(stage, at)}.`);
    },
    prunes: true,
  };
}

export function changeSide(id: string, to: string): FormEdit {
  return {
    apply(revision) {
      const { setup } = revision;
      const { side } = characterIn(setup, id);
      if (side === to) return;
      const isLast = membersOf(setup, side).length === 1;
      if (isLast) revision.follow((subject) => subject.kind === "side" && subject.id === side && "gone");
      else if (side === id) setApart(revision, side);
      revision.set(["characters", id, "side"], writtenName(sideIn(setup, to)));
      keepSideOrder(revision, { id, side: to });
    },
    prunes: true,
    review: changesOfPart,
  };
}
