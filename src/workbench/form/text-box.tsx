import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { isInputError } from "../../common/input-error.ts";
import type { Plain } from "../../common/plain.ts";
import type { FieldType } from "../../engine/api/field.ts";
import { parseChange } from "../../scenario/change-scenario.ts";
import { useTools } from "../context.ts";
import { attempt, FILE } from "../text/check.ts";
import { valueLine } from "../text/nodes.ts";

export interface ControlProps {
  readonly id: string;
  readonly field: FieldType;
  readonly value: Plain | undefined;
  readonly describedBy?: string;
  readonly isRefused: boolean;
  /** Undefined asks for the default. Gives whether the value was taken. */
  onChange(value: Plain | undefined): boolean;
  /** Tries a value that is still being typed; undefined takes the typing back. Without it, only a finished value counts. */
  onType?(value: Plain | undefined): void;
  /** The box shows the scenario's value again. */
  onRevert(): void;
}

/** What is typed goes into the YAML as a number where it plainly is one. Anything odd is left for the field to judge. */
function typedValue(text: string, { type }: FieldType): Plain | undefined {
  const typed = text.trim();
  if (typed === "") return undefined;
  if (type !== "list")
    return type !== "text" && type !== "formula" && String(Number(typed)) === typed && /\d/.test(typed)
      ? Number(typed)
      : typed;
  const change = attempt(() => parseChange(`value=${typed}`, FILE));
  return isInputError(change) ? typed : change.value;
}

export function TextBox(props: ControlProps): JSX.Element {
  const { id, field, value, describedBy, isRefused, onChange, onType, onRevert } = props;
  const { store } = useTools();
  const [draft, setDraft] = useState<string>();
  const input = useRef<HTMLInputElement>(null);
  const shown = value === undefined ? "" : typeof value === "object" ? valueLine(value) : String(value);
  useLayoutEffect(() => {
    if (document.activeElement === input.current) return;
    setDraft(undefined);
    onRevert();
  }, [shown]);

  const finish = (): void => {
    if (draft === undefined) return;
    store.stopTyping();
    const isTakenAlready = onType && draft.trim() !== "" && !isRefused;
    if (isTakenAlready || onChange(typedValue(draft, field))) setDraft(undefined);
  };
  useLayoutEffect(() => {
    if (draft === undefined) return;
    addEventListener("pagehide", finish);
    return () => removeEventListener("pagehide", finish);
  });
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (event.key === "Enter") {
      // It would otherwise press the first button of any question that this raises.
      event.preventDefault();
      finish();
    }
    if (event.key === "Escape" && draft !== undefined) {
      onType?.(undefined);
      store.stopTyping();
      setDraft(undefined);
      onRevert();
    }
    if (step === undefined || typeof value !== "number") return;
    event.preventDefault();
    setDraft(undefined);
    onChange(Number((value + step * (field.type === "share" ? 0.05 : 1)).toPrecision(15)));
  };
  return (
    <input
      id={id}
      ref={input}
      value={draft ?? shown}
      placeholder={draft === undefined ? "not set" : undefined}
      inputMode={field.type === "integer" && (field.min ?? -1) >= 0 ? "numeric" : undefined}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      aria-invalid={isRefused}
      aria-describedby={describedBy}
      onInput={({ currentTarget: { value: text } }) => {
        setDraft(text);
        onType?.(typedValue(text, field));
      }}
      onBlur={finish}
      onKeyDown={onKeyDown}
    />
  );
}
