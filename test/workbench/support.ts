import { Campaign } from "../../src/workbench/state/campaign.ts";
import { JsonStorage } from "../../src/workbench/state/storage.ts";
import { checkText } from "../../src/workbench/text/check.ts";
import { setValue } from "../../src/workbench/text/edits/values.ts";
import { rewrite } from "../../src/workbench/text/rewrite.ts";

export const attempt = (text, edit) => rewrite(text, checkText(text), edit);

export function edited(text, edit) {
  const result = attempt(text, edit);
  if (result instanceof Error) throw result;
  return { ...result, setup: result.checked.present.cells[0].setup, scenario: result.checked.scenario };
}

export const set = (text, path, value) => edited(text, setValue(path.split("."), value));

/** Stands in for localStorage, with room for so many letters. */
export function browserStorage(items = {}, room = Infinity) {
  return {
    items,
    get length() {
      return Object.keys(items).length;
    },
    key: (at) => Object.keys(items)[at],
    getItem: (key) => items[key] ?? null,
    removeItem: (key) => delete items[key],
    setItem(key, value) {
      if (Object.values({ ...items, [key]: value }).join("").length > room) throw new Error("It is full.");
      items[key] = value;
    },
  };
}

/** A tab of a page, whose `reload` gives the same tab anew. */
export function tabOn(text, shared = browserStorage(), path = "/workbench.html", own = browserStorage()) {
  const campaign = new Campaign({
    path,
    opening: { text },
    shared: new JsonStorage(() => shared),
    own: new JsonStorage(() => own),
  });
  return { campaign, store: campaign.store, reload: (next = text) => tabOn(next, shared, path, own) };
}
