import type { Monster } from "../../scenario/bestiary/bestiary.ts";
import type { ScenarioSource } from "../page.ts";
import { missingPlugins, pagePlugins } from "../plugins.ts";
import { unusedName } from "../text/edits/names.ts";
import { setValue } from "../text/edits/values.ts";
import { titleIn } from "../text/nodes.ts";
import { type Encounter, Encounters, importFirstFormat, isEncounter, newId, UNTITLED } from "./encounters.ts";
import { fresh } from "./history.ts";
import { fingerprint, type JsonStorage } from "./storage.ts";
import { type Notice, Store } from "./store.ts";

interface Page {
  /** Tells this page from others, which may all share one storage. */
  readonly path: string;
  readonly opening: ScenarioSource;
  /** What all tabs share. */
  readonly shared: JsonStorage;
  /** What only this tab has, until it is closed. */
  readonly own: JsonStorage;
}

/**
 * The list of encounters, and which of them this tab is on. A tab keeps its own copy of that one, and never saves over a
 * version that it has not seen: its work then becomes another encounter.
 */
export class Campaign {
  readonly store = new Store();
  readonly encounters: Encounters;
  current!: Encounter;
  /** The monsters of the last bestiary that was opened. */
  bestiary: readonly Monster[] = [];
  private readonly page: Page;
  private readonly opening: string;
  /** The ids of the encounters that were deleted since anything else was done. Undo brings those back first. */
  private justDeleted: string[] = [];

  constructor(page: Page) {
    this.page = page;
    this.opening = fingerprint(page.opening.text);
    this.encounters = new Encounters(page.shared, page.own);
    this.store.onEdit = () => {
      this.justDeleted = [];
      this.current = { ...this.current, warnings: undefined };
      this.save();
    };
    importFirstFormat(this.encounters);
    this.resume();
  }

  get isKept(): boolean {
    return this.encounters.areKept;
  }

  /** The latest first. The one on screen is among them even before it is saved. */
  list(): Encounter[] {
    const kept = this.encounters.all().filter(({ isDeleted }) => !isDeleted);
    return kept.some(({ id }) => id === this.current.id) ? kept : [this.current, ...kept];
  }

  /** Those that the encounter on screen needs. One that this page lacks stays among them. */
  get plugins(): readonly string[] | undefined {
    const { checked } = this.store;
    const { plugins } = this.current;
    const names = checked ? [...missingPlugins(plugins), ...pagePlugins(checked.scenario.ruleset)] : plugins;
    return names?.length ? names : undefined;
  }

  forgetMissingPlugins(): void {
    this.current = { ...this.current, plugins: undefined };
    this.save();
    this.store.onChange();
  }

  /** Opens a scenario beside the others. One that the page itself holds is saved only once it is changed. */
  open({ text, warnings, plugins }: ScenarioSource, done: string, { isBundled = false, name = UNTITLED } = {}): void {
    this.justDeleted = [];
    const isAlone = this.encounters.all().every(({ isDeleted }) => isDeleted);
    const notice = { text: isAlone ? done : `${done} Your other work is under Encounters.` };
    const lacks = String(missingPlugins(plugins));
    const same = this.list().find((other) => other.text === text && String(missingPlugins(other.plugins)) === lacks);
    this.show(same ?? { ...fresh(text), id: newId(), name: titleIn(text) ?? name, warnings, plugins }, notice);
    if (!isBundled && this.current.stamp === undefined) this.save();
  }

  openOwn(): void {
    this.open(this.page.opening, "Opened this page's own scenario.", { isBundled: true });
  }

  /** Shows an encounter as it was last saved, by whichever tab. A deleted one is brought back. */
  switchTo(id: string): void {
    this.justDeleted = [];
    const encounter = this.encounters.get(id);
    if (encounter)
      this.show(encounter.isDeleted ? this.encounters.save({ ...encounter, isDeleted: false }) : encounter);
  }

  duplicate(): void {
    const { text, name, plugins } = this.current;
    if (this.current.stamp === undefined) this.save();
    const title = unusedName(
      name,
      this.list().map((other) => other.name),
    );
    this.show({ ...fresh(text), id: newId(), name, plugins });
    // Text with a mistake in it is copied under the same title.
    this.store.edit(setValue(["name"], title));
    this.save();
    this.store.tell({ text: `Made a copy, “${this.current.name}”.` });
  }

  delete(id: string): void {
    const encounter = this.encounters.get(id) ?? this.current;
    if (encounter.id !== id) return;
    this.encounters.delete(encounter);
    if (id === this.current.id) {
      const next = this.encounters.all().find(({ isDeleted }) => !isDeleted);
      this.show(next ?? this.untouched());
    }
    this.justDeleted.push(id);
    this.store.tell({
      text: `Deleted “${encounter.name}”.`,
      action: { label: "Undo", choose: () => this.undo() },
    });
  }

  get canUndo(): boolean {
    return this.justDeleted.length + this.store.work.past.length > 0;
  }

  /** Takes back the last thing done, which is a deletion or else an edit of the encounter on screen. */
  undo(): void {
    const { justDeleted } = this;
    const id = justDeleted.pop();
    if (id === undefined) this.store.undo();
    else this.switchTo(id);
    this.justDeleted = justDeleted;
  }

  /** Says so if another tab has changed the encounter that is on screen. */
  lookForChanges(): void {
    const other = this.otherVersion();
    if (other === undefined) return;
    const what = other.isDeleted ? "deleted" : "changed";
    this.store.tell({
      text: `Another tab has ${what} this encounter. Anything that you change here will be kept as a copy.`,
      tone: "lasting",
      action: other.isDeleted ? undefined : { label: "Show its version", choose: () => this.switchTo(other.id) },
    });
  }

  private otherVersion(): Encounter | undefined {
    const stored = this.encounters.get(this.current.id);
    return stored?.stamp === this.current.stamp ? undefined : stored;
  }

  private untouched(): Encounter {
    const { text, warnings } = this.page.opening;
    return { ...fresh(text), id: newId(), name: UNTITLED, warnings };
  }

  private get tabKey(): string {
    return `lethality tab ${this.page.path}`;
  }

  /** A reloaded tab goes on where it was, and a new one where the page was last used. A new scenario comes first. */
  private resume(): void {
    const tab = this.page.own.get(this.tabKey) as { opening?: string; encounter?: unknown } | undefined;
    const bookmark = this.encounters.bookmarkOf(this.page.path);
    const last = this.encounters.get(bookmark?.id);
    if (tab?.opening === this.opening && isEncounter(tab.encounter)) {
      this.show(tab.encounter);
      this.lookForChanges();
    } else if (last === undefined || last.isDeleted) this.show(this.untouched());
    else if (bookmark?.opening !== this.opening)
      this.show(this.untouched(), { text: "This page has a new scenario. Your earlier work is under Encounters." });
    else if (last.text === this.page.opening.text) this.show(last);
    else {
      const action = { label: "Open the page's own scenario", choose: () => this.openOwn() };
      this.show(last, { text: "This is your saved work.", action });
    }
  }

  private show(encounter: Encounter, notice?: Notice): void {
    this.current = encounter;
    const { warnings: details = [] } = encounter;
    this.store.load(encounter, details.length > 0 ? { text: "Its files gave warnings.", ...notice, details } : notice);
    this.current = { ...encounter, name: this.store.checked?.scenario.name ?? encounter.name };
    this.remember();
  }

  private save(): void {
    const { work, checked } = this.store;
    const isFork = this.otherVersion() !== undefined;
    const name = checked?.scenario.name ?? this.current.name;
    const { current, plugins } = this;
    this.current = this.encounters.save({ ...current, ...work, name, plugins, ...(isFork && { id: newId(), isFork }) });
    this.remember();
    if (isFork) {
      const text = "Another tab had changed this encounter, so this one is now a copy. Both are under Encounters.";
      this.store.tell({ text, tone: "lasting" });
    }
  }

  private remember(): void {
    const { opening, current: encounter, page } = this;
    // A copy that could not be brought up to date would come back at a reload.
    page.own.remove(this.tabKey);
    page.own.set(this.tabKey, { opening, encounter });
    if (encounter.stamp !== undefined) this.encounters.setBookmark(page.path, { opening, id: encounter.id });
  }
}
