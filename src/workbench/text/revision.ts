import type { Document } from "yaml";
import { capitalised } from "../../common/text.ts";
import type { Setup } from "../../engine/api/setup.ts";
import { toId } from "../../scenario/parse/names.ts";
import type { CheckedText } from "./check.ts";
import { findReferences } from "./find-references.ts";
import { isSameSubject, type Mention, type Subject } from "./mentions.ts";
import { keyText, retype } from "./nodes.ts";
import type { Dependent } from "./references.ts";
import { ScenarioYaml } from "./walk.ts";

/** What becomes of a subject: it is gone, or has a new name, and if it is a stage a new position. */
type Fate = "gone" | { readonly name: string; readonly position?: number };

/** A text with new names in it. In a formula, an id that might now be read in another way is put in quotes. */
function respelled(text: string, renames: readonly (readonly [Mention, Exclude<Fate, "gone">])[]): string {
  const changes = new Map<string, readonly [start: number, end: number, letters: string]>();
  for (const [{ start, end, spelling, bareId }, { name, position }] of renames) {
    const letters = { position: String(position), id: toId(name), name }[spelling];
    changes.set(`${start} ${end}`, [start, end, letters]);
    const isPlain = /^\p{L}[\p{L}\p{N}-]*$/u.test(letters) && !/[-/]/.test(text.charAt(bareId?.end ?? 0));
    if (bareId && !isPlain) for (const at of [bareId.start, bareId.end]) changes.set(`${at}`, [at, at, '"']);
  }
  return [...changes.values()]
    .sort((a, b) => b[0] - a[0] || b[1] - a[1])
    .reduce((so, [start, end, letters]) => so.slice(0, start) + letters + so.slice(end), text);
}

/** A scenario's YAML while an edit is made to it, with what the user must be told. */
export class Revision extends ScenarioYaml {
  readonly before: CheckedText;
  readonly setup: Setup;
  /** What else the edit changes. The user is asked first. */
  readonly consequences = new Set<string>();
  /** What it does to keep the rest as it was. The user is told afterwards. */
  readonly notes: string[] = [];

  constructor(document: Document, before: CheckedText) {
    super(document, before.present);
    this.before = before;
    this.setup = before.present.cells[0].setup;
  }

  /**
   * Renames or removes every reference to the subjects that `fateOf` has a fate for. References are resolved in the
   * scenario as it was, so an edit does this once, and first.
   */
  follow(fateOf: (subject: Subject) => Fate | false | undefined): void {
    this.writeAliasesOut();
    this.characters();
    const lost = new Map<Dependent, Subject | undefined>();
    const references = findReferences(this.top, this.before.scenario);
    for (const { scalar, text, mentions, dependent, keyIn, onRename } of references) {
      const renames = mentions.flatMap((mention) => {
        const fate = fateOf(mention.subject);
        if (fate === "gone" && dependent) lost.set(dependent, mention.subject);
        return fate && fate !== "gone" ? [[mention, fate] as const] : [];
      });
      const renamed = respelled(text, renames);
      if (renamed === text) continue;
      const isTaken = keyIn?.items.some((pair) => pair.key !== scalar && toId(keyText(pair)) === toId(renamed));
      if (isTaken && dependent) lost.set(dependent, undefined);
      else retype(scalar, renamed);
      onRename?.();
    }
    for (const [dependent, subject] of lost) {
      if (subject && dependent.kind === subject.kind) dependent.remove();
      else this.drop(dependent);
      // What is added here gets its turn in this loop.
      for (const other of dependent.defines ? references : [])
        if (other.dependent && other.mentions.some((mention) => isSameSubject(mention.subject, dependent.defines)))
          lost.set(other.dependent, undefined);
    }
  }

  drop(dependent: Dependent): void {
    const words = dependent.describe();
    if (words) this.consequences.add(`${capitalised(words)} will be removed.`);
    dependent.remove();
  }
}
