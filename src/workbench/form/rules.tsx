import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { aboutOf } from "../../analysis/about.ts";
import { labelOf, type Setting } from "../../engine/api/field.ts";
import { valueText } from "../../report/words.ts";
import { usePresent, useTools } from "../context.ts";
import { Fold, Icon } from "../parts/controls.tsx";
import { useIdentities } from "../parts/use-identities.ts";
import { setValue } from "../text/edits/values.ts";
import { isBulky } from "../work/use-task.ts";
import { EntryForm, FieldBox, newEntry } from "./fields.tsx";
import { labelWithUnit, oneOf } from "./options.ts";

type Keyed = readonly [key: string, setting: Setting];

const BASES = { book: "By the book", reading: "A reading", assumed: "Assumed", house: "House rule" };

function isTable([, setting]: Keyed): boolean {
  return setting.type === "list" && setting.of.type === "record";
}

function Settings({
  settings,
  isChanged,
}: {
  settings: readonly Keyed[];
  isChanged(setting: Keyed): boolean;
}): JSX.Element {
  const { store } = useTools();
  const { rules } = usePresent().cells[0].setup;
  return (
    <div class="settings">
      {settings.map(([key, setting]) => {
        const explanation = (
          <>
            {setting.meaning.replaceAll("`", "")}{" "}
            <i>{[BASES[setting.basis ?? "book"], setting.page].filter(Boolean).join(", ")}.</i>{" "}
            {isChanged([key, setting]) && (
              <button type="button" class="link" onClick={() => store.act(setValue(["rules", key], undefined))}>
                Back to {setting.type === "list" ? "the usual" : valueText(setting.default)}
              </button>
            )}
          </>
        );
        const label = labelWithUnit(key, setting);
        return (
          <FieldBox
            key={key}
            label={label}
            field={setting}
            value={rules[key]}
            keys={["rules", key]}
            explanation={explanation}
          />
        );
      })}
    </div>
  );
}

/** One entry of a catalog at a time. One that has just been added comes forward. */
function CatalogForm({ catalog }: { catalog: string }): JSX.Element {
  const { store } = useTools();
  const { ruleset, cells } = usePresent();
  const ids = Object.keys(cells[0].setup.catalogs[catalog]);
  const identities = useIdentities(ids);
  const newest = Math.max(...identities.map(({ key }) => key));
  const [choice, setChoice] = useState({ key: 0, newest });
  const chosen = newest > choice.newest ? newest : choice.key;
  const at = Math.max(
    0,
    identities.findIndex(({ key }) => key === chosen),
  );
  return (
    <>
      <p class="hint">{ruleset.catalogs?.[catalog].meaning}</p>
      <div class="inline catalog">
        <select
          aria-label={labelOf(oneOf(catalog))}
          value={ids[at]}
          onChange={({ currentTarget }) => setChoice({ key: identities[currentTarget.selectedIndex].key, newest })}
        >
          {ids.map((id) => (
            <option key={id} value={id}>
              {labelOf(id)}
            </option>
          ))}
        </select>
        <button type="button" onClick={() => store.act(newEntry(catalog, cells[0].setup))}>
          <Icon name="plus" /> New {oneOf(catalog)}
        </button>
      </div>
      {ids.length > 0 && <EntryForm key={identities[at].key} catalog={catalog} id={ids[at]} />}
    </>
  );
}

/** The readings and assumptions that this scenario rests on come first. */
export function RulesForm(): JSX.Element {
  const present = usePresent();
  const { ruleset, cells, seed, document } = present;
  const [search, setSearch] = useState("");
  const reliedOn = useMemo(() => (isBulky(present) ? [] : aboutOf(present, seed).reliedOn), [present]);
  const all: Keyed[] = Object.entries(ruleset.settings ?? {});
  const isChanged = ([key, setting]: Keyed): boolean =>
    Object.hasOwn((document.rules ?? {}) as object, key) &&
    valueText(cells[0].setup.rules[key]) !== valueText(setting.default);
  const relied = (basis: Setting["basis"]): Keyed[] =>
    all.filter(([key, setting]) => setting.basis === basis && reliedOn.some((each) => each.key === key));
  const group = (title: string, settings: readonly Keyed[], startsOpen = false): JSX.Element | false => {
    const changed = settings.filter(isChanged).length;
    return (
      settings.length > 0 && (
        <div class="card" key={title}>
          <Fold
            title={title}
            aside={`${settings.length}${changed > 0 ? `, with ${changed} changed` : ""}`}
            startsOpen={startsOpen}
          >
            <Settings settings={settings} isChanged={isChanged} />
          </Fold>
        </div>
      )
    );
  };
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const found = all.filter(([key, setting]) =>
    words.every((word) => `${key} ${labelOf(key, setting)} ${setting.meaning}`.toLowerCase().includes(word)),
  );
  const topics = [...new Set(all.map(([, { topic }]) => topic))];
  return (
    <>
      <input
        type="search"
        aria-label="Find a rule"
        placeholder={`Find among the ${all.length} rules of ${ruleset.title}`}
        value={search}
        onInput={({ currentTarget }) => setSearch(currentTarget.value)}
      />
      {words.length > 0 ? (
        <section>{group("Found", found, true) || <p class="hint">No rule has those words.</p>}</section>
      ) : (
        <>
          <section aria-label="What this scenario rests on">
            <h2>What this scenario rests on</h2>
            {group("Readings, where the book allows several", relied("reading"), true)}
            {group("Assumptions, where it is silent", relied("assumed"), relied("reading").length === 0)}
          </section>
          <section aria-label="Tables">
            <h2>Tables</h2>
            {Object.keys(ruleset.catalogs ?? {}).map((name) => (
              <div class="card" key={name}>
                <Fold title={labelOf(name)}>
                  <CatalogForm catalog={name} />
                </Fold>
              </div>
            ))}
            {all.filter(isTable).map((table) => (
              <div class="card table" key={table[0]}>
                <Fold title={labelOf(...table)} aside={isChanged(table) ? "changed" : undefined}>
                  <Settings settings={[table]} isChanged={isChanged} />
                </Fold>
              </div>
            ))}
          </section>
          <section aria-label="Every rule">
            <h2>Every rule</h2>
            {topics.map((topic) =>
              group(
                labelOf(topic ?? "general"),
                all.filter(([, setting]) => setting.topic === topic),
              ),
            )}
          </section>
        </>
      )}
    </>
  );
}
