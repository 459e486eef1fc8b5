import { deflateSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { Bench } from "../../src/workbench/state/bench.ts";
import { linkTo, textInLink } from "../../src/workbench/state/link.ts";
import { setValue } from "../../src/workbench/text/edits.ts";

const duel = (hea) => `characters:\n  a: { hea: ${hea} }\n  b: {}\n`;
const setHealth = (bench, hea, field) => bench.edit(setValue(["characters", "a", "hea"], hea), { field });

function shelf() {
  let kept: unknown;
  return {
    load: () => kept,
    save(work) {
      kept = structuredClone(work);
      return true;
    },
  };
}

describe("the bench", () => {
  it("undoes a run of changes to one field in one step, and redoes it", () => {
    const bench = new Bench(duel(100), shelf());
    for (const hea of [1, 12, 120]) setHealth(bench, hea, "hea");
    bench.undo();
    expect(bench.text).toBe(duel(100));
    bench.redo();
    expect(bench.text).toBe(duel(120));
  });

  it("keeps text that cannot be read, and lets no form edit overwrite it", () => {
    const storage = shelf();
    const bench = new Bench(duel(100), storage);
    bench.type("characters: [");
    expect(bench.isInStep).toBe(false);
    expect(setHealth(bench, 5)).toMatch(/YAML/);
    expect(new Bench(duel(100), storage).text).toBe("characters: [");
  });

  it("opens a page's new scenario, with the earlier work one Undo away", () => {
    const storage = shelf();
    setHealth(new Bench(duel(100), storage), 5);
    const bench = new Bench(duel(200), storage);
    expect(bench.text).toBe(duel(200));
    bench.undo();
    expect(bench.text).toBe(duel(5));
  });

  it("can go back to a replaced scenario after any number of edits", () => {
    const bench = new Bench(duel(999), shelf());
    bench.open(duel(500), "Opened.");
    for (let hea = 1; hea <= 70; hea++) setHealth(bench, hea);
    while (bench.past.length > 0) bench.undo();
    expect(bench.text).toBe(duel(999));
  });
});

describe("a link", () => {
  const linkOf = (text) => `#scenario=${deflateSync(text).toString("base64url")}`;

  it("carries the text, comments and all", async () => {
    const text = `# 侍 ~~~???\n${duel(100)}`;
    expect(await textInLink(await linkTo(text, "file:///w.html#old"))).toBe(text);
    expect(await textInLink(linkOf(text))).toBe(text);
  });

  it("is refused past the limit on a scenario's size", async () => {
    expect(await textInLink(linkOf("#".repeat(1_000_000)))).toHaveLength(1_000_000);
    await expect(textInLink(linkOf("#".repeat(50_000_000)))).rejects.toThrow(/at most 1,000,000 bytes/);
  });

  it.each(["#scenario=", "#scenario=%%%", linkOf(duel(100)).slice(0, -8)])(
    "is refused when damaged: %s",
    async (link) => {
      await expect(textInLink(link)).rejects.toThrow(/damaged or cut short/);
    },
  );
});
