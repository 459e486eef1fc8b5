import { titleIn } from "../text/nodes.ts";
import { advanced, fresh, type TextHistory } from "./history.ts";
import { fingerprint, type JsonStorage } from "./storage.ts";

/** A scenario as the browser keeps it. Every later release must read these, so members are only ever added. */
export interface Encounter extends TextHistory {
  readonly id: string;
  /** Its title when its text could last be read. */
  readonly name: string;
  /** New at each save, by which a tab tells that another has saved since. Undefined until the first. */
  readonly stamp?: string;
  /** When it was saved, in milliseconds since 1970. */
  readonly saved?: number;
  /** Those from reading the files that it came from. They are shown until it is first changed. */
  readonly warnings?: readonly string[];
  /** The names of the plugins that it was made with. */
  readonly plugins?: readonly string[];
  /** It was split off because two tabs changed one encounter. */
  readonly isFork?: boolean;
  readonly isDeleted?: boolean;
}

/** What a page was last used for. */
interface Bookmark {
  /** The fingerprint of the page's own scenario at that time. */
  readonly opening: string;
  readonly id?: string;
}

export const UNTITLED = "Scenario";
const ENCOUNTER = "lethality encounter ";
const PAGE = "lethality page ";
const UNSAVED = "lethality unsaved";
const MOST_DELETED = 10;

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export function isEncounter(value: unknown): value is Encounter {
  const { id, name, text, past, future } = (value ?? {}) as Partial<Encounter>;
  const areSteps = (steps: unknown): boolean =>
    Array.isArray(steps) && steps.every((step) => typeof step?.[2] === "string");
  return [id, name, text].every((each) => typeof each === "string") && areSteps(past) && areSteps(future);
}

/** An encounter for which the shared storage had no room, with the stamp of the stored version that it replaces. */
interface Unsaved {
  readonly encounter: Encounter;
  readonly replaces?: string;
}

/**
 * The encounters that all tabs share. Each has a key of its own, so that saving one touches no other. One that does not
 * fit waits in the tab's own storage, which outlasts a reload, until there is room.
 */
export class Encounters {
  readonly storage: JsonStorage;
  private readonly tabStorage: JsonStorage;
  private readonly unsaved = new Map<string, Unsaved>();

  constructor(storage: JsonStorage, tabStorage: JsonStorage) {
    this.storage = storage;
    this.tabStorage = tabStorage;
    for (const each of [tabStorage.get(UNSAVED)].flat() as (Unsaved | undefined)[])
      if (isEncounter(each?.encounter)) this.unsaved.set(each.encounter.id, each);
    this.flush();
  }

  /** Whether all work would outlast this tab. */
  get areKept(): boolean {
    return [...this.unsaved.values()].every(({ encounter }) => encounter.isDeleted);
  }

  get(id = ""): Encounter | undefined {
    return this.unsaved.get(id)?.encounter ?? this.stored(id);
  }

  /** The latest first, deleted ones included. */
  all(): Encounter[] {
    const stored = this.storage.keys(ENCOUNTER).map((key) => key.slice(ENCOUNTER.length));
    return [...new Set([...stored, ...this.unsaved.keys()])]
      .flatMap((id) => this.get(id) ?? [])
      .sort((a, b) => (b.saved ?? 0) - (a.saved ?? 0));
  }

  save(encounter: Encounter): Encounter {
    const { id } = encounter;
    const stamped = { ...encounter, stamp: newId(), saved: Date.now() };
    this.unsaved.set(id, { replaces: this.stored(id)?.stamp, ...this.unsaved.get(id), encounter: stamped });
    this.flush();
    return stamped;
  }

  /** The latest few that were deleted can be brought back. */
  delete(encounter: Encounter): void {
    const earlier = this.all().filter(({ isDeleted }) => isDeleted);
    for (const { id } of earlier.slice(MOST_DELETED - 1)) {
      this.storage.remove(ENCOUNTER + id);
      this.unsaved.delete(id);
    }
    this.save({ ...encounter, isDeleted: true });
  }

  private stored(id: string): Encounter | undefined {
    const value = this.storage.get(ENCOUNTER + id);
    return isEncounter(value) ? value : undefined;
  }

  /** Stores what is unsaved. If work does not fit, the deleted encounters move to the tab's storage to make room. */
  private flush(): void {
    this.storeUnsaved();
    if (this.unsaved.size > 0) {
      for (const encounter of this.all().filter(({ isDeleted }) => isDeleted)) {
        this.storage.remove(ENCOUNTER + encounter.id);
        this.unsaved.set(encounter.id, { encounter });
      }
      this.storeUnsaved();
    }
    this.tabStorage.set(UNSAVED, [...this.unsaved.values()]);
  }

  private storeUnsaved(): void {
    const waiting = [...this.unsaved.values()].sort(
      (a, b) => Number(!b.encounter.isDeleted) - Number(!a.encounter.isDeleted),
    );
    for (const { encounter, replaces } of waiting) {
      if (encounter.isDeleted && !this.areKept) return;
      // Another tab may have found room for its own version in the meantime.
      const other = this.stored(encounter.id);
      const whole = other && other.stamp !== replaces ? { ...encounter, id: newId(), isFork: true } : encounter;
      const versions = [whole, { ...whole, past: [], future: [] }];
      if (versions.some((version) => this.storage.set(ENCOUNTER + whole.id, version)))
        this.unsaved.delete(encounter.id);
    }
  }

  bookmarkOf(page: string): Partial<Bookmark> | undefined {
    return this.storage.get(PAGE + page) ?? undefined;
  }

  setBookmark(page: string, bookmark: Bookmark): void {
    this.storage.set(PAGE + page, bookmark);
  }
}

/** What the first workbench kept for each page: one text, and earlier ones. A `whole` one gave way to another scenario. */
interface Saved {
  readonly opening: string;
  readonly text: string;
  readonly past: readonly { readonly text: string; readonly whole?: boolean }[];
}

const SAVED = "lethality workbench ";
const IMPORTED = "lethality imported ";

function isSaved(value: unknown): value is Saved {
  const { opening, text, past } = (value ?? {}) as Partial<Saved>;
  const texts = Array.isArray(past) ? [opening, text, ...past.map((step) => step?.text)] : [undefined];
  return texts.every((each) => typeof each === "string");
}

/** Each scenario in a history with its own Undo steps, the present one last. */
function scenariosIn({ text, past }: Saved): TextHistory[] {
  const works: TextHistory[] = [];
  let work: TextHistory | undefined;
  for (const step of [...past, { text, whole: true }]) {
    work = work ? advanced(work, step.text) : fresh(step.text);
    if (!step.whole) continue;
    works.push(work);
    work = undefined;
  }
  return works;
}

/**
 * Makes an encounter of each scenario that the first workbench saved, once. What it saved stays as it is, since pages of
 * that release may still be in use, and what they add later is taken in too.
 */
export function importFirstFormat(encounters: Encounters): void {
  const { storage } = encounters;
  for (const key of storage.keys(SAVED)) {
    const saved = storage.get(key);
    if (!isSaved(saved)) continue;
    const page = key.slice(SAVED.length);
    const marks = storage.get(IMPORTED + page);
    const imported = new Set<string>(Array.isArray(marks) ? marks : []);
    const { size } = imported;
    for (const work of scenariosIn(saved)) {
      const id = fingerprint(page + work.text);
      if (imported.has(id) || (work.text === saved.opening && work.past.length === 0)) continue;
      if (!encounters.get(id)) encounters.save({ ...work, id, name: titleIn(work.text) ?? UNTITLED });
      if (work.text === saved.text) encounters.setBookmark(page, { opening: fingerprint(saved.opening), id });
      imported.add(id);
    }
    if (imported.size > size && encounters.areKept) storage.set(IMPORTED + page, [...imported]);
  }
}
