import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { PlainRecord } from "../../common/plain.ts";
import { isSame } from "../../common/plain.ts";
import { type Field, type Fields, labelOf } from "../../engine/api/field.ts";
import type { AnyRuleset } from "../../engine/api/ruleset.ts";
import type { CharacterSetup, Named } from "../../engine/api/setup.ts";
import { valueText } from "../../report/words.ts";
import { valueAt } from "../../scenario/change-scenario.ts";
import { schemaOfRuleset } from "../../scenario/schema/schema.ts";
import { NONE } from "../../scenario/validate/read-value.ts";
import { usePresent, useTools } from "../context.ts";
import { Fold, Icon, IconButton } from "../parts/controls.tsx";
import { AddMenu, type MenuItem, pickFiles } from "../parts/menu.tsx";
import { useIdentities } from "../parts/use-identities.ts";
import { ROSTER_ENDINGS } from "../state/files.ts";
import { openFiles } from "../state/open.ts";
import {
  addCharacters,
  changeSide,
  moveSide,
  removeCharacter,
  renameCharacter,
  renameSide,
  writtenName,
} from "../text/edits/cast.ts";
import { namesIn, unusedName } from "../text/edits/names.ts";
import { setValue } from "../text/edits/values.ts";
import { Boxes, FieldBox, NameBox } from "./fields.tsx";
import { figuresText } from "./options.ts";

const ATTRIBUTES_AT_A_GLANCE = 4;
const ATTRIBUTES_IN_SIGHT = 12;
const TRAITS_IN_THE_ASIDE = 4;

/** Armour, and what comes from a catalog, is what a GM changes most. */
function isGear([key, field]: readonly [string, Field]): boolean {
  return key === "armor" || JSON.stringify(field).includes('"catalog"');
}

/** The attributes, each followed by any trait that is its maximum, as Full Health follows Health. */
function withMaximums({ attributes, traits = {} }: AnyRuleset): Fields {
  const maximumsOf = (key: string) => Object.entries(traits).filter(([, { maximumOf }]) => maximumOf === key);
  return Object.fromEntries(
    Object.entries(attributes).flatMap((attribute) => [attribute, ...maximumsOf(attribute[0])]),
  );
}

/** The first few attributes on one line: "HEA 40 of 120 · DEF 3". */
function glanceAt(sheet: PlainRecord, { attributes, traits = {} }: AnyRuleset): string {
  const wounded = Object.entries(traits).flatMap(([key, { maximumOf }]) =>
    maximumOf && (sheet[key] ?? null) !== null
      ? [[maximumOf, `${valueText(sheet[maximumOf])} of ${valueText(sheet[key])}`]]
      : [],
  );
  // Most of a long sheet is left at its defaults, and says nothing of who this is.
  const telling = Object.entries(attributes).filter(
    ([key, field], _, all) => all.length <= ATTRIBUTES_IN_SIGHT || !isSame(sheet[key], field.default),
  );
  const fields = Object.fromEntries(telling.slice(0, ATTRIBUTES_AT_A_GLANCE));
  return figuresText({ ...sheet, ...Object.fromEntries(wounded) }, fields);
}

/** A card that moves to another side is drawn anew there. */
function focusCard(id: string): void {
  setTimeout(() => document.querySelector<HTMLElement>(`[data-character="${CSS.escape(id)}"] .opener`)?.focus());
}

function Allegiance({ character: { id, side } }: { character: CharacterSetup }): JSX.Element {
  const present = usePresent();
  const { fields } = schemaOfRuleset(present.ruleset).character;
  return (
    <>
      <FieldBox
        label="On side"
        field={{ type: "side", required: true, meaning: "Whom it fights beside." }}
        value={side}
        editOf={(to) => changeSide(id, String(to))}
        onDone={() => focusCard(id)}
      />
      {present.ruleset.presets && (
        <FieldBox
          label="Preset"
          field={fields.preset}
          value={valueAt(present, present.cells[0], `characters.${id}.preset`)}
          editOf={(preset) => setValue(["characters", id, "preset"], preset === NONE ? undefined : preset)}
        />
      )}
    </>
  );
}

function Sheet({ character }: { character: CharacterSetup }): JSX.Element {
  const { store } = useTools();
  const { ruleset } = usePresent();
  const { traits = {} } = ruleset;
  const attributes = Object.fromEntries(Object.entries(withMaximums(ruleset)).slice(0, ATTRIBUTES_IN_SIGHT));
  const { id, name, sheet } = character;
  const keys = ["characters", id];
  const gear: Fields = Object.fromEntries(Object.entries(traits).filter(isGear));
  const others = Object.entries({ ...ruleset.attributes, ...traits }).filter(
    (trait) => !isGear(trait) && !Object.hasOwn(attributes, trait[0]),
  );
  const aside = others.slice(-TRAITS_IN_THE_ASIDE).map(([key, field]) => labelOf(key, field).toLowerCase());
  return (
    <div class="sheet">
      {/* The name makes room, so that Health and Full Health share a row. */}
      <div class={Object.values(attributes).some(({ maximumOf }) => maximumOf) ? "fields with-maximum" : "fields"}>
        <NameBox meaning="What reports call the character." value={name} rename={(next) => renameCharacter(id, next)} />
        <Boxes fields={{ ...attributes, ...gear }} values={sheet} keys={keys} />
      </div>
      <Fold title="More" aside={["side", ...aside].join(", ")}>
        <div class="fields">
          <Allegiance character={character} />
          <Boxes fields={Object.fromEntries(others)} values={sheet} keys={keys} />
        </div>
      </Fold>
      <button type="button" class="quiet removes" onClick={() => store.act(removeCharacter(id), `Removed ${name}.`)}>
        Remove {name}
      </button>
    </div>
  );
}

function CharacterCard({ character, startsOpen }: { character: CharacterSetup; startsOpen: boolean }): JSX.Element {
  const { store } = useTools();
  const { ruleset } = usePresent();
  const [isOpen, setOpen] = useState(startsOpen);
  const { id, name, count, sheet } = character;
  const keys = ["characters", id, "count"];
  return (
    <article class="card" aria-label={name} data-character={id}>
      <div class="card-head">
        <button type="button" class="opener" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          <Icon name="down" />
          <span>
            <b>{name}</b> <small>{glanceAt(sheet, ruleset)}</small>
          </span>
        </button>
        <div class="stepper">
          <IconButton
            isShortcut
            icon="minus"
            label={`One fewer ${name}`}
            disabled={count === 0}
            onClick={() => store.act(setValue(keys, count - 1))}
          />
          <FieldBox
            label={`Number of ${name}`}
            field={schemaOfRuleset(ruleset).character.fields.count}
            value={count}
            keys={keys}
          />
          <IconButton
            isShortcut
            icon="plus"
            label={`One more ${name}`}
            onClick={() => store.act(setValue(keys, count + 1))}
          />
        </div>
      </div>
      {isOpen && <Sheet character={character} />}
    </article>
  );
}

const ATTRIBUTES_IN_A_CHOICE = 4;

/** With no side, the newcomer starts one. */
function Recruit({ label, side }: { label: string; side?: Named }): JSX.Element {
  const { store, campaign } = useTools();
  const { ruleset, cells } = usePresent();
  const { setup } = cells[0];
  const add = (title: string, sheet: PlainRecord): void => {
    const taken = namesIn(setup);
    const sideName = side ? writtenName(side) : unusedName(`Side ${setup.sides.length + 1}`, taken);
    store.act(addCharacters([{ name: unusedName(title, taken), ...sheet, side: sideName }]));
  };
  const fields = Object.fromEntries(Object.entries(ruleset.attributes).slice(0, ATTRIBUTES_IN_A_CHOICE));
  const choices: MenuItem[] = [
    ...Object.entries(ruleset.presets ?? {}).map(([preset, figures]) => ({
      label: labelOf(preset),
      aside: figuresText(figures, fields) || "All attributes rolled",
      choose: () => add(labelOf(preset), { preset }),
    })),
    // In a game file it is the preset that says what a character is and can do.
    ...(ruleset.gameFile && Object.keys(ruleset.presets ?? {}).length > 0
      ? []
      : [{ label: "A blank character", choose: () => add("Newcomer", {}) }]),
    {
      label: "From a roster…",
      aside: "A CSV file or an Excel workbook, with one character a row and a name column",
      choose: () =>
        pickFiles(ROSTER_ENDINGS, (files) => openFiles(campaign, files, side ? { side: side.id } : "new side")),
    },
  ];
  return <AddMenu label={label} choices={choices} />;
}

export function SidesForm(): JSX.Element {
  const { store } = useTools();
  const { sides, characters } = usePresent().cells[0].setup;
  const sideIdentities = useIdentities(sides.map(({ id }) => id));
  const identities = useIdentities(characters.map(({ id }) => id));
  // A whole roster would fill the screen with open cards.
  const newest = Math.max(...identities.map(({ key }) => key));
  const startsOpen = (at: number): boolean =>
    identities[at].isNew ? identities[at].key === newest : at === 0 && characters.length <= 2;
  return (
    <>
      {sides.map((side, at) => (
        <section
          key={sideIdentities[at].key}
          class={`side series-${at % 6}`}
          data-side={side.id}
          aria-label={`Side ${side.name}`}
        >
          <div class="side-name">
            <NameBox
              label="Side"
              meaning="The first side leads the verdict."
              value={side.name}
              rename={(name) => renameSide(side.id, name)}
            />
            {at > 0 && (
              <IconButton
                icon="up"
                label={`Move the side ${side.name} up`}
                onClick={() => store.act(moveSide(at, at - 1))}
              />
            )}
          </div>
          {characters.map(
            (character, place) =>
              character.side === side.id && (
                <CharacterCard key={identities[place].key} character={character} startsOpen={startsOpen(place)} />
              ),
          )}
          <Recruit label="Add a character" side={side} />
        </section>
      ))}
      <Recruit label="Add a side" />
    </>
  );
}
