/** A text that Undo can bring back. A `whole` one was replaced by another scenario, not just edited. */
export interface Step {
  readonly text: string;
  readonly whole?: boolean;
}

export interface Saved {
  /** What the page opened on when this was saved. */
  readonly opening: string;
  readonly text: string;
  readonly past: readonly Step[];
}

export interface Shelf {
  load(): Saved | undefined;
  /** Whether it could. */
  save(work: Saved): boolean;
}

function isSaved(value: Partial<Saved> | null): value is Saved {
  const isStep = (step: Partial<Step> | null): boolean => typeof step?.text === "string";
  return isStep(value) && typeof value?.opening === "string" && Array.isArray(value.past) && value.past.every(isStep);
}

/** A browser may give all files one storage, so each page has a key of its own. Storage may also be blocked or full. */
export function browserShelf(): Shelf {
  const key = `lethality workbench ${location.pathname}`;
  const put = (work: Saved): boolean => {
    try {
      localStorage.setItem(key, JSON.stringify(work));
      return true;
    } catch {
      return false;
    }
  };
  return {
    load() {
      try {
        const value = JSON.parse(localStorage.getItem(key) ?? "null");
        return isSaved(value) ? value : undefined;
      } catch {
        return undefined;
      }
    },
    save: (work) => put(work) || put({ ...work, past: work.past.filter(({ whole }) => whole).slice(-1) }),
  };
}
