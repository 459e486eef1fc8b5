// The controls for any declared field. A list, a map or a record is drawn with a box for each of its parts.

import type { ComponentChildren, JSX } from "preact";
import { useContext, useEffect, useId, useRef, useState } from "preact/hooks";
import { own, type Plain, type PlainRecord } from "../../common/plain.ts";
import { capitalised } from "../../common/text.ts";
import { durationsIn, type Field, type Fields, type FieldType, labelOf, withDuration } from "../../engine/api/field.ts";
import type { Setup } from "../../engine/api/setup.ts";
import { valueText } from "../../report/words.ts";
import { toId } from "../../scenario/parse/names.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { compact, type RecordType } from "../../scenario/schema/schema.ts";
import { NONE, takesNone } from "../../scenario/validate/read-value.ts";
import { isBlank } from "../answer/cautions.tsx";
import { isSweepable, isTunable } from "../answer/parameters.ts";
import { UnusedContext, usePresent, useTools } from "../context.ts";
import { Fold, Icon, IconButton } from "../parts/controls.tsx";
import { AddMenu, type MenuItem } from "../parts/menu.tsx";
import { useIdentities } from "../parts/use-identities.ts";
import type { TextHistory } from "../state/history.ts";
import { unusedName } from "../text/edits/names.ts";
import { addEntry, removeEntry, renameEntry } from "../text/edits/sections.ts";
import { addItem, inOneStep, moveItem, removeItem, setValue } from "../text/edits/values.ts";
import type { FormEdit } from "../text/rewrite.ts";
import { figuresText, labelWithUnit, type Option, oneOf, optionsOf, requiredValues, startingValue } from "./options.ts";
import { type ControlProps, TextBox } from "./text-box.tsx";

interface BoxProps {
  readonly label: string;
  readonly field: Field;
  readonly value: Plain | undefined;
  /** Its place in the scenario. What is typed counts at each key, and it can be swept and tuned. */
  readonly keys?: readonly string[];
  /** Stands beside the field, in place of a tooltip. */
  readonly explanation?: ComponentChildren;
  /** In place of `keys`, for a value that other lines may refer to. It counts when it is finished. */
  editOf?(value: Plain | undefined): FormEdit;
  onDone?(): void;
}

/** No id has a space in it. */
const NEW_ENTRY = "new entry";
const BY_NAME = "by name";

function Control(props: ControlProps & { mayAdd: boolean }): JSX.Element {
  const { id, field, value, describedBy, mayAdd, onChange } = props;
  const { ruleset, cells } = usePresent();
  const options = optionsOf(field, cells[0].setup);
  if (field.type === "flag") {
    return (
      <input
        id={id}
        type="checkbox"
        checked={value === true}
        aria-describedby={describedBy}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
    );
  }
  if (options === undefined) return <TextBox {...props} />;
  return (
    <select
      id={id}
      value={Array.isArray(value) ? BY_NAME : String(value ?? NONE)}
      aria-describedby={describedBy}
      onChange={({ currentTarget }) => onChange(currentTarget.value)}
    >
      {takesNone(field, ruleset) && <option value={NONE}>None</option>}
      {options.map((option) => (
        <option key={option.id} value={option.id}>
          {option.name}
        </option>
      ))}
      {mayAdd && field.type === "entry" && <option value={NEW_ENTRY}>A new {oneOf(field.catalog)}…</option>}
      {field.type === "choice" && field.orCharacters && <option value={BY_NAME}>By name…</option>}
    </select>
  );
}

/** Any declared field, with its label, its meaning and the reason for a refusal. */
export function FieldBox({ label, field, value, keys, explanation, editOf, onDone }: BoxProps): JSX.Element {
  const { store, ask } = useTools();
  const { setup } = usePresent().cells[0];
  const id = useId();
  const [refusal, setRefusal] = useState<{ problem?: string; work: TextHistory }>();
  // Refused text stays in its box, and so does the reason. Any other control has gone back to the scenario's value.
  const isTyped = field.type !== "flag" && optionsOf(field, setup) === undefined;
  const problem = isTyped || refusal?.work === store.work ? refusal?.problem : undefined;
  const unseen = useRef<string>(undefined);
  unseen.current = problem && `${label} is still ${valueText(value)}. ${problem}`;
  // A box that goes out of sight must not take its refusal with it.
  useEffect(
    () => () => {
      if (unseen.current && !store.notice) store.tell({ text: unseen.current, tone: "refused" });
    },
    [],
  );
  const here = keys?.join(".");
  const isTaken = (reason: string | undefined): boolean => {
    setRefusal({ problem: reason, work: store.work });
    return reason === undefined;
  };
  const edit = (next: Plain | undefined): FormEdit => {
    if (editOf || !keys) return editOf?.(next) as FormEdit;
    if (field.type === "choice" && next === BY_NAME)
      return setValue(
        keys,
        foesAt(keys, setup)
          .slice(0, 1)
          .map(({ id }) => id),
      );
    const isNew = field.type === "entry" && next === NEW_ENTRY;
    return isNew ? newEntry(field.catalog, setup, (entry) => setValue(keys, entry)) : setValue(keys, next);
  };
  const describedBy = problem ? `${id}-problem` : `${id}-meaning`;
  const meaning = (
    <p id={`${id}-meaning`} class="hint" hidden={explanation === undefined}>
      {explanation ?? field.meaning}
    </p>
  );

  const idle = useContext(UnusedContext).flatMap(({ path, text }) =>
    path === here ? (
      <p key={text} class="caution wide">
        {text}
      </p>
    ) : (
      []
    ),
  );

  const parts = keys && partsOf(field, value, keys, setup);
  if (parts) {
    return (
      <fieldset class="field wide" title={explanation ? undefined : field.meaning} aria-describedby={describedBy}>
        <legend>{label}</legend>
        {parts}
        {idle}
        {meaning}
      </fieldset>
    );
  }
  const onType = (next: Plain | undefined): boolean =>
    isTaken(store.preview(id, next === undefined ? undefined : edit(next), here));
  return (
    <>
      <div class={explanation ? "field explained" : "field"} data-type={field.type}>
        <label for={id} title={field.meaning}>
          {label}
        </label>
        <div class="control">
          <Control
            {...{ id, field, value, describedBy }}
            isRefused={problem !== undefined}
            mayAdd={keys !== undefined}
            onChange={(next) => isTaken(store.edit(edit(next), { here, onDone }))}
            onType={keys && field.type !== "list" ? onType : undefined}
            onRevert={() => setRefusal(undefined)}
          />
          {here && keys && keys.length > 1 && isSweepable(field) && (
            // biome-ignore lint/a11y/noStaticElementInteractions: Safari would take focus away, and hide the buttons mid-click
            <span class="tools" onMouseDown={(event) => event.preventDefault()}>
              <IconButton icon="sweep" label={`Sweep ${label}`} onClick={() => ask("sweep", here)} />
              {isTunable(field) && <IconButton icon="tune" label={`Tune ${label}`} onClick={() => ask("tune", here)} />}
            </span>
          )}
        </div>
        {meaning}
      </div>
      {problem && (
        <p id={`${id}-problem`} class="problem" role="alert">
          {problem} It is still {valueText(value)}.
        </p>
      )}
      {idle}
      {keys && field.type === "choice" && Array.isArray(value) && <PriorityList ids={value} keys={keys} />}
      {keys && field.type === "entry" && <OwnEntry catalog={field.catalog} id={value} />}
    </>
  );
}

/** A box for each of some fields that lie under `keys`. */
export function Boxes(props: { fields: Fields; values: PlainRecord; keys: readonly string[] }): JSX.Element {
  const { fields, values, keys } = props;
  return (
    <>
      {Object.entries(fields).map(([key, field]) => (
        <FieldBox key={key} label={labelWithUnit(key, field)} field={field} value={values[key]} keys={[...keys, key]} />
      ))}
    </>
  );
}

interface NameProps extends Pick<BoxProps, "value" | "onDone"> {
  readonly label?: string;
  readonly meaning: string;
  rename(name: string): FormEdit;
}

export function NameBox({ label = "Name", meaning, rename, ...rest }: NameProps): JSX.Element {
  return (
    <FieldBox {...rest} label={label} field={{ type: "text", meaning }} editOf={(name) => rename(String(name ?? ""))} />
  );
}

/** The controls of a field that has parts, or nothing for one that takes a single box. */
function partsOf(
  field: FieldType,
  value: Plain | undefined,
  keys: readonly string[],
  setup: Setup,
): JSX.Element | undefined {
  const record = (value ?? {}) as PlainRecord;
  if (field.type === "map") return <MapRows field={field} map={record} keys={keys} />;
  if (field.type === "record") {
    return (
      <div class="fields two">
        <Boxes fields={field.fields} values={record} keys={keys} />
      </div>
    );
  }
  if (field.type !== "list") return undefined;
  if (field.of.type === "record")
    return <RecordList type={field.of} items={(value ?? []) as PlainRecord[]} keys={keys} />;
  const options = optionsOf(field.of, setup);
  if (options && field.durations)
    return <TimedChips options={options} durations={field.durations} list={value} keys={keys} />;
  const chosen = (value ?? []) as readonly string[];
  const toggle = (id: string): FormEdit =>
    chosen.includes(id) ? removeItem(keys, chosen.indexOf(id)) : addItem(keys, id);
  return options && <Chips options={options} chosen={chosen} toggle={toggle} />;
}

interface ChipsProps {
  readonly options: readonly Option[];
  readonly chosen: readonly string[];
  toggle(id: string): FormEdit;
}

/** A list of words, each of which is on or off. */
export function Chips({ options, chosen, toggle }: ChipsProps): JSX.Element {
  const { store } = useTools();
  return (
    <div class="chips">
      {options.map(({ id, name }) => (
        <button key={id} type="button" aria-pressed={chosen.includes(id)} onClick={() => store.act(toggle(id))}>
          {name}
        </button>
      ))}
    </div>
  );
}

interface MapProps {
  readonly field: Extract<FieldType, { type: "map" }>;
  readonly map: PlainRecord;
  readonly keys: readonly string[];
}

/** A value for each of some sides, characters or entries. */
function MapRows({ field, map, keys }: MapProps): JSX.Element {
  const { store } = useTools();
  const { setup } = usePresent().cells[0];
  const options = optionsOf(field.keys, setup) ?? [];
  const remove = (id: string): void =>
    store.act(setValue(Object.keys(map).length > 1 ? [...keys, id] : keys, undefined));
  const choices = options
    .filter(({ id }) => !Object.hasOwn(map, id))
    .map(({ id, name }) => ({
      label: name,
      choose: () => store.act(setValue([...keys, id], startingValue(field.of, setup))),
    }));
  return (
    <>
      {Object.entries(map).map(([id, each]) => {
        const name = options.find((option) => option.id === id)?.name ?? id;
        const box = <FieldBox label={name} field={{ meaning: "", ...field.of }} value={each} keys={[...keys, id]} />;
        return (
          <div class="map-row" key={id}>
            {field.of.type === "record" ? <Fold title={labelOf(name)}>{box}</Fold> : box}
            <IconButton icon="close" label={`Remove ${name}`} onClick={() => remove(id)} />
          </div>
        );
      })}
      {options.length > 0 && <AddMenu label="Add" choices={choices} />}
    </>
  );
}

interface TimedProps {
  readonly options: readonly Option[];
  readonly durations: Field;
  readonly list: Plain | undefined;
  readonly keys: readonly string[];
}

/** Chips, and for each that is on a box for how long it lasts. */
function TimedChips({ options, durations, list, keys }: TimedProps): JSX.Element {
  const chosen = durationsIn(list);
  const edit = (id: string, duration: Plain | undefined): FormEdit => setValue(keys, withDuration(list, id, duration));
  return (
    <>
      <Chips
        options={options}
        chosen={[...chosen.keys()]}
        toggle={(id) => edit(id, chosen.has(id) ? null : undefined)}
      />
      <div class="fields two">
        {options
          .filter(({ id }) => chosen.has(id))
          .map(({ id, name }) => (
            <FieldBox
              key={id}
              label={labelWithUnit(id, { ...durations, label: `${name} only for` })}
              field={durations}
              value={chosen.get(id)}
              editOf={(duration) => edit(id, duration)}
            />
          ))}
      </div>
    </>
  );
}

/** Those who are not on the side of the character whose field this is. */
function foesAt(keys: readonly string[], { characters }: Setup): Option[] {
  const own = characters.find(({ id }) => id === keys[1]);
  return characters.filter(({ side }) => side !== own?.side);
}

/** Characters in the order in which they are picked, where a choice of target holds names in place of a word. */
function PriorityList({ ids, keys }: { ids: readonly string[]; keys: readonly string[] }): JSX.Element {
  const { store } = useTools();
  const { setup } = usePresent().cells[0];
  const remove = (at: number): void => store.act(ids.length > 1 ? removeItem(keys, at) : setValue(keys, undefined));
  const choices = foesAt(keys, setup)
    .filter(({ id }) => !ids.includes(id))
    .map(({ id, name }) => ({ label: name, choose: () => store.act(addItem(keys, id)) }));
  return (
    <div class="field wide">
      <p class="hint">Targets, in order</p>
      <ol class="entries named">
        {ids.map((id, at) => {
          const name = setup.characters.find((each) => each.id === id)?.name ?? id;
          return (
            <li key={id}>
              {at + 1}. {name}
              <IconButton
                icon="up"
                label={`Pick ${name} earlier`}
                disabled={at === 0}
                onClick={() => store.act(moveItem(keys, at, at - 1))}
              />
              <IconButton icon="close" label={`Take ${name} off the list`} onClick={() => remove(at)} />
            </li>
          );
        })}
      </ol>
      <AddMenu label="Add a target" choices={choices} />
    </div>
  );
}

interface ListProps {
  readonly type: RecordType;
  readonly items: readonly PlainRecord[];
  readonly keys: readonly string[];
}

function AddEntry({ catalog, keys }: { catalog: string; keys: readonly string[] }): JSX.Element {
  const { store } = useTools();
  const { ruleset, cells } = usePresent();
  const { setup } = cells[0];
  const choices: MenuItem[] = [
    ...(optionsOf({ type: "entry", catalog }, setup) ?? []).map(({ id, name }) => ({
      label: name,
      aside: figuresText(own(setup.catalogs[catalog], id), ruleset.catalogs?.[catalog].fields ?? {}),
      choose: () => store.act(addItem(keys, id)),
    })),
    { label: `A new ${oneOf(catalog)}…`, choose: () => store.act(newEntry(catalog, setup, (id) => addItem(keys, id))) },
  ];
  return <AddMenu label="Add" choices={choices} />;
}

/** The first that can be used is taken, so a new one goes first, where it is sure to count. */
function AddFirst({ options, keys }: { options: readonly Option[]; keys: readonly string[] }): JSX.Element {
  const { store } = useTools();
  const choices = options.map(({ id, name }) => ({ label: name, choose: () => store.act(addItem(keys, id, 0)) }));
  return <AddMenu label="Add" choices={choices} />;
}

/** A new row is like the last, and one further on in the first column if that is a whole number. */
function AddRow({ type, items, keys }: ListProps): JSX.Element {
  const { store } = useTools();
  const { setup } = usePresent().cells[0];
  const [[first, field]] = Object.entries(type.fields);
  const last = items.at(-1);
  const next = field.type === "integer" && typeof last?.[first] === "number" ? { [first]: last[first] + 1 } : {};
  const row = compact(type, { ...(last ?? requiredValues(type.fields, setup)), ...next });
  return (
    <div class="add">
      <button type="button" onClick={() => store.act(addItem(keys, row))}>
        <Icon name="plus" /> Add a row
      </button>
    </div>
  );
}

/** An ordered list of actions or of a catalog's entries, each with its own terms of use, or else the rows of a table. */
function RecordList({ type, items, keys }: ListProps): JSX.Element {
  const { store } = useTools();
  const present = usePresent();
  const identities = useIdentities(items.map((item) => JSON.stringify(item)));
  const lead = type.shorthand ?? Object.keys(type.fields)[0];
  const { [lead]: leadField, ...rest } = type.fields;
  const catalog = leadField.type === "entry" ? leadField.catalog : undefined;
  const options = type.shorthand ? optionsOf(leadField, present.cells[0].setup) : undefined;
  return (
    <>
      <ol class="entries">
        {items.map((item, at) => {
          const { key, isNew } = identities[at];
          const name = options
            ? labelOf(String(item[lead]))
            : capitalised(figuresText(item, { [lead]: leadField })) || `Row ${at + 1}`;
          const startsOpen = isNew && (catalog === undefined || isBlank(present, catalog, String(item[lead])));
          return (
            <li key={key}>
              <Fold title={name} aside={figuresText(item, rest)} startsOpen={startsOpen}>
                <div class="fields two">
                  {catalog && <OwnEntry catalog={catalog} id={item[lead]} />}
                  <Boxes fields={options ? rest : type.fields} values={item} keys={[...keys, String(at)]} />
                </div>
              </Fold>
              <IconButton
                icon="up"
                label={options ? `Try ${name} earlier` : `Move ${name} up`}
                disabled={at === 0}
                onClick={() => store.act(moveItem(keys, at, at - 1))}
              />
              <IconButton icon="close" label={`Remove ${name}`} onClick={() => store.act(removeItem(keys, at))} />
            </li>
          );
        })}
      </ol>
      {catalog ? (
        <AddEntry catalog={catalog} keys={keys} />
      ) : options ? (
        <AddFirst options={options} keys={keys} />
      ) : (
        <AddRow type={type} items={items} keys={keys} />
      )}
    </>
  );
}

interface EntryProps {
  readonly catalog: string;
  readonly id: string;
}

function isBuiltIn({ ruleset }: Scenario, catalog: string, id: string): boolean {
  return own(ruleset.catalogs?.[catalog].entries, id) !== undefined;
}

function writtenEntry({ document }: Scenario, catalog: string, id: string): PlainRecord | undefined {
  return own(document[catalog] as Record<string, PlainRecord> | undefined, id) ?? undefined;
}

/** Adds an entry under a name for the user to change, and with `use` puts it to use. */
export function newEntry(catalog: string, setup: Setup, use?: (id: string) => FormEdit): FormEdit {
  const id = toId(unusedName(`new ${oneOf(catalog)}`, Object.keys(setup.catalogs[catalog])));
  const add: FormEdit = {
    apply(revision) {
      addEntry(catalog, id, requiredValues(revision.schema.entries[catalog].fields, setup)).apply(revision);
    },
  };
  return use ? inOneStep(add, use(id)) : add;
}

export function EntryForm({ catalog, id }: EntryProps): JSX.Element {
  const { store } = useTools();
  const present = usePresent();
  const name = labelOf(id);
  const isOwn = !isBuiltIn(present, catalog, id);
  const fields = present.ruleset.catalogs?.[catalog].fields ?? {};
  const [label, edit] = isOwn
    ? [`Remove ${name} from the ${catalog}`, removeEntry(catalog, id)]
    : ["Back to the usual figures", setValue([catalog, id], undefined)];
  return (
    <>
      <div class="fields two">
        {isOwn && (
          <NameBox
            label={`Name of the ${oneOf(catalog)}`}
            meaning="What sheets call it."
            value={name}
            rename={(next) => renameEntry(catalog, id, next)}
          />
        )}
        <Boxes fields={fields} values={present.cells[0].setup.catalogs[catalog][id]} keys={[catalog, id]} />
      </div>
      {writtenEntry(present, catalog, id) && (
        <button
          type="button"
          class="quiet removes"
          onClick={() => store.act(edit, isOwn ? `Removed ${name}.` : undefined)}
        >
          {label}
        </button>
      )}
    </>
  );
}

/** The figures of an entry that the user made, at the place where it is used. */
function OwnEntry({ catalog, id }: { catalog: string; id: Plain | undefined }): JSX.Element | null {
  const present = usePresent();
  if (typeof id !== "string" || isBuiltIn(present, catalog, id)) return null;
  const figures = figuresText(
    present.cells[0].setup.catalogs[catalog][id],
    present.ruleset.catalogs?.[catalog].fields ?? {},
  );
  return (
    <div class="own-entry">
      <Fold title={`${labelOf(id)}'s figures`} aside={figures} startsOpen={isBlank(present, catalog, id)}>
        <EntryForm catalog={catalog} id={id} />
      </Fold>
    </div>
  );
}
