import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { openLink } from "../../src/workbench/state/open.ts";
import { setValue } from "../../src/workbench/text/edits/values.ts";
import { browserStorage, tabOn } from "./support.ts";

const duel = (hea, name = "Duel") => `name: ${name}\ncharacters:\n  a: { hea: ${hea} }\n  b: {}\n`;
const setHealth = ({ store }, hea) => store.edit(setValue(["characters", "a", "hea"], hea));
const texts = ({ campaign }) =>
  campaign
    .list()
    .map(({ text }) => text)
    .sort();

describe("two tabs", () => {
  it("that start from the page's own scenario each keep their own work", () => {
    const shared = browserStorage();
    const [a, b] = [tabOn(duel(100), shared), tabOn(duel(100), shared)];
    setHealth(a, 1);
    setHealth(b, 2);
    expect([a.reload().store.text, b.reload().store.text]).toEqual([duel(1), duel(2)]);
    expect(texts(a)).toEqual([duel(1), duel(2)]);
  });

  it("on one encounter split it, and say so", () => {
    const shared = browserStorage();
    const a = tabOn(duel(100), shared);
    setHealth(a, 1);
    const b = tabOn(duel(100), shared);
    setHealth(a, 2);
    for (const hea of [30, 3]) setHealth(b, hea);
    expect(b.store.notice.text).toMatch(/now a copy/);
    expect(texts(tabOn(duel(100), shared))).toEqual([duel(2), duel(3)]);
    expect(a.reload().store.work.past).toHaveLength(2);
  });

  it("stay on their own version through a reload, and offer the other's", () => {
    const shared = browserStorage();
    const a = tabOn(duel(100), shared);
    setHealth(a, 1);
    setHealth(tabOn(duel(100), shared), 2);
    const { store } = a.reload();
    expect(store.text).toBe(duel(1));
    store.notice.action.choose();
    expect(store.text).toBe(duel(2));
  });

  it("keep the work of one that goes on after the other deleted it", () => {
    const shared = browserStorage();
    const a = tabOn(duel(100), shared);
    setHealth(a, 1);
    tabOn(duel(100), shared).campaign.delete(a.campaign.current.id);
    setHealth(a, 2);
    expect(texts(tabOn(duel(100), shared))).toEqual([duel(2)]);
  });
});

describe("a page", () => {
  it("says that it opens on saved work, and can go back to its own scenario", () => {
    const shared = browserStorage();
    setHealth(tabOn(duel(100), shared), 5);
    const tab = tabOn(duel(100), shared);
    expect(tab.store.text).toBe(duel(5));
    tab.store.notice.action.choose();
    expect([tab.store.text, texts(tab)]).toEqual([duel(100), [duel(100), duel(5)]]);
  });

  it("that is written anew opens its new scenario beside the work", () => {
    const first = tabOn(duel(100));
    setHealth(first, 5);
    const tab = first.reload(duel(200));
    expect([tab.store.text, texts(tab)]).toEqual([duel(200), [duel(200), duel(5)]]);
  });

  it("opens on its own scenario though another page shares its storage", () => {
    const shared = browserStorage({ "lethality encounter junk": "[1", "lethality page /b.html": "7" });
    setHealth(tabOn(duel(100), shared, "/a.html"), 5);
    expect(tabOn(duel(100), shared, "/b.html").store.text).toBe(duel(100));
  });
});

describe("the list", () => {
  it("gains an experiment only once it is changed, and a file at once", () => {
    const tab = tabOn(duel(100));
    tab.campaign.open({ text: duel(1) }, "", { isBundled: true });
    expect(tab.reload().store.text).toBe(duel(1));
    for (const hea of [2, 2, 3]) tab.campaign.open({ text: duel(hea) }, "");
    expect(texts(tab)).toEqual([duel(2), duel(3)]);
  });

  it("duplicates under another name, and brings back what was deleted with its Undo", () => {
    const tab = tabOn(duel(100));
    setHealth(tab, 5);
    const { id } = tab.campaign.current;
    tab.campaign.duplicate();
    tab.campaign.delete(id);
    expect(texts(tab)).toEqual([duel(5, "Duel 2")]);
    tab.store.notice.action.choose();
    tab.store.undo();
    expect(texts(tab)).toEqual([duel(100), duel(5, "Duel 2")]);
  });

  it("lasts as long as the page where storage is full, and says that it is not kept", () => {
    const tab = tabOn(duel(100), browserStorage({}, 0));
    setHealth(tab, 5);
    tab.campaign.open({ text: duel(6) }, "");
    expect([tab.campaign.isKept, texts(tab)]).toEqual([false, [duel(5), duel(6)]]);
  });
});

describe("full storage", () => {
  /** Room for what it holds now, and no more. */
  const filled = ({ items }) => browserStorage(items, Object.values(items).join("").length);

  it("loses no new encounter at a reload, and goes on saying that it is not kept", () => {
    const first = tabOn(duel(100), browserStorage({}, 0));
    setHealth(first, 5);
    const second = first.reload();
    expect(second.campaign.isKept).toBe(false);
    second.campaign.openOwn();
    expect(texts(second.reload())).toEqual([duel(100), duel(5)]);
  });

  it("blames no other tab for an edit that did not fit, and stores it once a deletion makes room", () => {
    const roomy = browserStorage();
    const before = tabOn(duel(100), roomy);
    before.campaign.open({ text: duel(1, "Old".repeat(20)) }, "");
    const old = before.campaign.current.id;
    before.campaign.open({ text: duel(2) }, "");
    const shared = filled(roomy);
    const tab = tabOn(duel(100), shared);
    setHealth(tab, 20000);
    const { campaign, store } = tab.reload();
    expect([store.text, store.notice, campaign.isKept]).toEqual([duel(20000), undefined, false]);
    campaign.delete(old);
    expect([campaign.isKept, texts(tabOn(duel(100), shared))]).toEqual([true, [duel(20000)]]);
  });

  it("does not put waiting work over what another tab has stored since", () => {
    const roomy = browserStorage();
    setHealth(tabOn(duel(100), roomy), 1);
    const own = browserStorage();
    setHealth(tabOn(duel(100), browserStorage(roomy.items, 0), undefined, own), 2);
    setHealth(tabOn(duel(100), roomy), 3);
    expect(texts(tabOn(duel(100), roomy, undefined, own))).toEqual([duel(2), duel(3)]);
  });
});

it("takes back a deletion before any edit", () => {
  const tab = tabOn(duel(100));
  setHealth(tab, 5);
  tab.campaign.open({ text: duel(6) }, "");
  tab.campaign.delete(tab.campaign.current.id);
  tab.campaign.undo();
  expect(texts(tab)).toEqual([duel(5), duel(6)]);
});

// The fixture is what the page saved after: two more thugs, Undo, a roster, a copy that was deleted, and a d20 fight.
describe("what the second workbench saved", () => {
  const items = () => JSON.parse(readFileSync("test/fixtures/workbench-2/local-storage.json", "utf8"));
  const opening = `name: Duel
trials: 200
characters:
  Aiko: { preset: vagabond, side: Heroes } # the hero
  Thug: { preset: street-thug, side: Thugs, count: 2 }
`;

  it("opens with its Undo, its warnings and its other encounters", () => {
    const { store, campaign } = tabOn(opening, browserStorage(items()), "/campaign/workbench.html");
    expect([store.text, store.notice.details]).toEqual([
      expect.stringContaining("Goro"),
      [expect.stringContaining("shoe size")],
    ]);
    store.undo();
    store.undo();
    expect(store.text).toBe(opening);
    const casts = campaign.encounters.all().map(({ id }) => {
      campaign.switchTo(id);
      return store.checked.present.cells[0].setup.characters.map(({ name, count }) => `${count} ${name}`).join();
    });
    expect(casts.sort()).toEqual(["1 Aiko,2 Thug", "1 Aiko,3 Thug,1 Goro", "1 Hero,2 Foe"]);
  });

  it("opens from its link", async () => {
    const { store, campaign } = tabOn(opening);
    await openLink(campaign, readFileSync("test/fixtures/workbench-2/link.txt", "utf8"));
    expect([store.error, store.checked.scenario.ruleset.title]).toEqual([undefined, "d20 fantasy"]);
  });

  it("shows text that is now refused, under its title", () => {
    const refused = JSON.parse(JSON.stringify(items()).replaceAll("hea: 130", "hea: lots"));
    const { store, campaign } = tabOn(opening, browserStorage(refused), "/campaign/workbench.html");
    expect([campaign.current.name, store.error.place.line]).toEqual(["Duel", 6]);
    expect(store.text).toContain("hea: lots");
  });
});

// The fixture is what the first release's page saved after: two more thugs, "A fair katana", Health 77, one more vagabond.
describe("what the first workbench saved", () => {
  const PATH = "/campaign/workbench.html";
  const items = () => JSON.parse(readFileSync("test/fixtures/workbench-1/local-storage.json", "utf8"));
  const saved = JSON.parse(Object.values(items())[0]);

  it("opens with its Undo, and with the scenario that it had replaced beside it", () => {
    const shared = browserStorage(items());
    const { store, campaign } = tabOn(saved.opening, shared, PATH);
    expect(store.text).toBe(saved.text);
    store.undo();
    expect(store.checked.present.cells[0].setup.characters.map(({ count, sheet }) => [count, sheet.hea])).toEqual([
      [1, 77],
      [1, 118],
    ]);
    campaign.switchTo(campaign.list().find(({ name }) => name.startsWith("Kanuki")).id);
    expect(store.text).toContain("side: Thugs, count: 3");
    expect(shared.items).toMatchObject(items());
  });

  it("is taken in once, by whichever page comes first", () => {
    const shared = browserStorage(items());
    const { campaign } = tabOn(duel(1), shared, "/other.html");
    campaign.delete(campaign.list().find(({ text }) => text === saved.text).id);
    expect(tabOn(duel(1), shared, "/other.html").campaign.list()).toHaveLength(2);
  });
});
