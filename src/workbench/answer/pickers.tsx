import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Parameter } from "./parameters.ts";

interface PickerProps {
  readonly label: string;
  readonly parameters: readonly Parameter[];
  readonly path: string;
  /** What choosing no field means, if it may be chosen. */
  readonly none?: string;
  onPick(path: string): void;
}

export function ParameterPicker({ label, parameters, path, none, onPick }: PickerProps): JSX.Element {
  return (
    <label>
      <span>{label}</span>
      <select aria-label={label} value={path} onChange={({ currentTarget }) => onPick(currentTarget.value)}>
        {none && <option value="">{none}</option>}
        {[...new Set(parameters.map(({ group }) => group))].map((group) => (
          <optgroup key={group} label={group}>
            {parameters
              .filter((parameter) => parameter.group === group)
              .map((parameter) => (
                <option key={parameter.path} value={parameter.path}>
                  {parameter.label}
                </option>
              ))}
          </optgroup>
        ))}
      </select>
    </label>
  );
}

interface SelectProps {
  readonly label: string;
  readonly value: string;
  readonly options: readonly { readonly id: string; readonly name: string }[];
  onPick(id: string): void;
}

export function Select({ label, value, options, onPick }: SelectProps): JSX.Element {
  return (
    <label>
      <span>{label}</span>
      <select aria-label={label} value={value} onChange={({ currentTarget }) => onPick(currentTarget.value)}>
        {options.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

/** A box whose text counts when it is left, or on Enter. */
export function TextEntry({
  label,
  text,
  onEnter,
}: {
  label: string;
  text: string;
  onEnter(text: string): void;
}): JSX.Element {
  const [draft, setDraft] = useState<{ of: string; text: string }>();
  return (
    <label>
      <span>{label}</span>
      <input
        value={draft?.of === text ? draft.text : text}
        spellcheck={false}
        onInput={({ currentTarget }) => setDraft({ of: text, text: currentTarget.value })}
        onChange={({ currentTarget }) => {
          setDraft(undefined);
          onEnter(currentTarget.value);
        }}
      />
    </label>
  );
}
