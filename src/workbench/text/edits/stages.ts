import type { PlainRecord } from "../../../common/plain.ts";
import type { Setup, StageSetup } from "../../../engine/api/setup.ts";
import { hasOwnName } from "../../../engine/api/setup.ts";
import { toId } from "../../../scenario/parse/names.ts";
import { moved, nodeOf, reorder, scalarText } from "../nodes.ts";
import type { Revision } from "../revision.ts";
import { type FormEdit, refuseEdit } from "../rewrite.ts";
import { membersOf, setApart } from "./cast.ts";
import { checkedName } from "./names.ts";

/** A whole side is written as the side, so that whoever joins it later is counted in. */
function bySides(ids: readonly string[], setup: Setup): string[] {
  const isWhole = (side: string): boolean => membersOf(setup, side).every(({ id }) => ids.includes(id));
  const chosen = setup.characters.filter(({ id }) => ids.includes(id));
  return [...new Set(chosen.map(({ id, side }) => (isWhole(side) ? side : id)))];
}

/** Once a scenario has a contest, its other stages must say whom they touch. They keep those whom they had. */
export function addStage(kind: string, options: PlainRecord): FormEdit {
  return {
    apply(revision) {
      const { setup, schema } = revision;
      const isContest = (each: string): boolean => schema.ruleset.stages[each].contends !== undefined;
      const needsWho = (each: string): boolean => !isContest(each) && !schema.ruleset.stages[each].touchesEveryone;
      const hadContest = setup.stages.some((stage) => isContest(stage.kind));
      for (const [at, stage] of setup.stages.entries()) {
        if (isContest(kind) && !hadContest && needsWho(stage.kind) && stage.who.length === setup.characters.length)
          writeWho(revision, at, bySides(stage.who, setup));
      }
      const who: PlainRecord = hadContest && needsWho(kind) ? { who: setup.sides[0].id } : {};
      revision.stages().items.push(nodeOf(revision.document, { [kind]: { ...who, ...options } }, 1));
    },
  };
}

/** Names that stay keep their spelling and their comments. */
function writeWho(revision: Revision, at: number, ids: readonly string[]): void {
  const list = revision.list(["stages", String(at), revision.setup.stages[at].kind, "who"]);
  const nodeFor = (id: string): unknown => list.items.find((item) => toId(scalarText(item)) === id);
  reorder(
    list,
    ids.map((id) => nodeFor(id) ?? nodeOf(revision.document, id)),
  );
}

/** Says exactly which characters take part in a stage. */
export function setWho(at: number, ids: readonly string[]): FormEdit {
  return {
    apply(revision) {
      const { setup, schema } = revision;
      const { kind } = setup.stages[at];
      // Under `who`, the name of a character would mean the whole of a side of that name.
      const hidden = setup.sides.filter(
        ({ id }) => ids.includes(id) && membersOf(setup, id).some((each) => !ids.includes(each.id)),
      );
      if (hidden.length > 1) refuseEdit("Several sides share a character's name. Rename those sides first.");
      if (hidden.length === 1) setApart(revision, hidden[0].id);
      if (ids.length === setup.characters.length && schema.ruleset.stages[kind].contends)
        revision.set(["stages", String(at), kind, "who"], undefined);
      else writeWho(revision, at, bySides(ids, setup));
    },
    prunes: true,
    review({ present }) {
      const { who } = present.cells[0].setup.stages[at];
      const isAsAsked = who.length === ids.length && ids.every((id) => who.includes(id));
      return isAsAsked ? [] : refuseEdit("A fixed value or a variant overrides who takes part in this stage.");
    },
  };
}

/** Puts the stages in a new order, without those that it leaves out. Paths and metrics go on meaning the same stage. */
function arrange(order: (stages: readonly StageSetup[]) => readonly StageSetup[]): FormEdit {
  return {
    apply(revision) {
      const { stages } = revision.setup;
      const next = order(stages);
      revision.follow(({ kind, id }) => {
        const stage = kind === "stage" ? stages[Number(id)] : undefined;
        if (stage === undefined) return undefined;
        const position = next.indexOf(stage);
        if (position < 0) return "gone";
        const name = hasOwnName(stage, Number(id)) ? stage.name : `${stage.kind}-${position}`;
        return position !== Number(id) && { name, position };
      });
      const list = revision.stages();
      reorder(
        list,
        next.map((stage) => list.items[stages.indexOf(stage)]),
      );
    },
    prunes: true,
  };
}

export function moveStage(from: number, to: number): FormEdit {
  return arrange((stages) => moved(stages, from, to));
}

export function removeStage(at: number): FormEdit {
  return arrange((stages) => stages.toSpliced(at, 1));
}

/** With no name, it goes by its kind again. */
export function renameStage(at: number, typed: string | undefined): FormEdit {
  return {
    apply(revision) {
      const { kind } = revision.setup.stages[at];
      const name = typed === undefined ? undefined : checkedName(typed);
      if (/^\d+$/.test(name ?? ""))
        refuseEdit("A number alone would be taken for a stage's position. Put a letter in it.");
      const fate = { name: name ?? `${kind}-${at}`, position: at };
      revision.follow((subject) => subject.kind === "stage" && subject.id === String(at) && fate);
      revision.set(["stages", String(at), kind, "name"], name);
    },
  };
}
