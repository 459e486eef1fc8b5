import type { JSX } from "preact";
import { own, type PlainRecord } from "../../common/plain.ts";
import { capitalised } from "../../common/text.ts";
import { labelOf } from "../../engine/api/field.ts";
import { compact } from "../../scenario/schema/compact.ts";
import type { RecordType } from "../../scenario/schema/schema.ts";
import { isBlank } from "../answer/warnings.ts";
import { useTools } from "../context.ts";
import { Fold } from "../parts/fold.tsx";
import { Icon, IconButton } from "../parts/icon.tsx";
import { AddMenu, type Choice } from "../parts/menu.tsx";
import { useIdentities } from "../parts/use-identities.ts";
import { addItem, moveItem, removeItem } from "../text/edits/values.ts";
import { newEntry, OwnEntry } from "./entry-form.tsx";
import { Boxes } from "./field-box.tsx";
import { figuresText, oneOf, optionsOf, requiredValues } from "./options.ts";
import { usePresent } from "./present.ts";

interface ListProps {
  readonly type: RecordType;
  readonly items: readonly PlainRecord[];
  readonly keys: readonly string[];
}

function AddEntry({ catalog, keys }: { catalog: string; keys: readonly string[] }): JSX.Element {
  const { store } = useTools();
  const { ruleset, cells } = usePresent();
  const { setup } = cells[0];
  const choices: Choice[] = [
    ...(optionsOf({ type: "entry", catalog }, setup) ?? []).map(({ id, name }) => ({
      label: name,
      aside: figuresText(own(setup.catalogs[catalog], id), ruleset.catalogs?.[catalog].fields ?? {}),
      choose: () => store.act(addItem(keys, id)),
    })),
    { label: `A new ${oneOf(catalog)}…`, choose: () => store.act(newEntry(catalog, setup, (id) => addItem(keys, id))) },
  ];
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

/** An ordered list of a catalog's entries, each with its own terms of use, or else the rows of a table. */
export function RecordList({ type, items, keys }: ListProps): JSX.Element {
  const { store } = useTools();
  const present = usePresent();
  const identities = useIdentities(items.map((item) => JSON.stringify(item)));
  const lead = type.shorthand ?? Object.keys(type.fields)[0];
  const { [lead]: leadField, ...rest } = type.fields;
  const catalog = leadField.type === "entry" ? leadField.catalog : undefined;
  return (
    <>
      <ol class="entries">
        {items.map((item, at) => {
          const { key, isNew } = identities[at];
          const name = catalog
            ? labelOf(String(item[lead]))
            : capitalised(figuresText(item, { [lead]: leadField })) || `Row ${at + 1}`;
          const startsOpen = isNew && (catalog === undefined || isBlank(present, catalog, String(item[lead])));
          return (
            <li key={key}>
              <Fold title={name} aside={figuresText(item, rest)} startsOpen={startsOpen}>
                <div class="fields two">
                  {catalog && <OwnEntry catalog={catalog} id={item[lead]} />}
                  <Boxes fields={catalog ? rest : type.fields} values={item} keys={[...keys, String(at)]} />
                </div>
              </Fold>
              {catalog && (
                <IconButton
                  icon="up"
                  label={`Try ${name} earlier`}
                  disabled={at === 0}
                  onClick={() => store.act(moveItem(keys, at, at - 1))}
                />
              )}
              <IconButton icon="close" label={`Remove ${name}`} onClick={() => store.act(removeItem(keys, at))} />
            </li>
          );
        })}
      </ol>
      {catalog ? <AddEntry catalog={catalog} keys={keys} /> : <AddRow type={type} items={items} keys={keys} />}
    </>
  );
}
