import type { JSX } from "preact";
import type { Plain, PlainRecord } from "../../common/plain.ts";
import { durationsIn, type Field, type FieldType, withDuration } from "../../engine/api/field.ts";
import type { Setup } from "../../engine/api/setup.ts";
import { useTools } from "../context.ts";
import { IconButton } from "../parts/icon.tsx";
import { AddMenu } from "../parts/menu.tsx";
import { addItem, removeItem, setValue } from "../text/edits/values.ts";
import type { FormEdit } from "../text/rewrite.ts";
import { Boxes, FieldBox } from "./field-box.tsx";
import { type Option, optionsOf, startingValue, titleOf } from "./options.ts";
import { usePresent } from "./present.ts";
import { RecordList } from "./record-list.tsx";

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
        return (
          <div class="map-row" key={id}>
            <FieldBox label={name} field={{ meaning: "", ...field.of }} value={each} keys={[...keys, id]} />
            <IconButton icon="close" label={`Remove ${name}`} onClick={() => remove(id)} />
          </div>
        );
      })}
      <AddMenu label="Add" choices={choices} />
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
              label={titleOf(id, { ...durations, label: `${name} only for` })}
              field={durations}
              value={chosen.get(id)}
              editOf={(duration) => edit(id, duration)}
            />
          ))}
      </div>
    </>
  );
}

/** The controls of a field that has parts, or nothing for one that takes a single box. */
export function partsOf(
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
