import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon, type IconName } from "./controls.tsx";

interface MenuProps {
  readonly label: string;
  readonly icon?: IconName;
  readonly kind?: string;
  children(close: () => void): ComponentChildren;
}

/** A button that opens a small panel. Escape, or going elsewhere, closes it. */
export function Menu({ label, icon, kind = "", children }: MenuProps): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const root = useRef<HTMLDivElement>(null);
  const close = (): void => {
    setOpen(false);
    root.current?.querySelector("button")?.focus();
  };
  useLayoutEffect(() => {
    if (!isOpen) return;
    const listening = new AbortController();
    const { signal } = listening;
    const leave = ({ target }: Event): void => {
      if (!root.current?.contains(target as Node)) setOpen(false);
    };
    for (const event of ["pointerdown", "focusin"]) document.addEventListener(event, leave, { signal });
    document.addEventListener("keydown", ({ key }) => key === "Escape" && close(), { signal });
    root.current?.querySelector(".popup")?.scrollIntoView({ block: "nearest" });
    return () => listening.abort();
  }, [isOpen]);
  const onKeyDown = (event: KeyboardEvent): void => {
    const buttons = Array.from(root.current?.querySelectorAll<HTMLElement>(".popup .choice") ?? []);
    const at = buttons.findIndex((button) => button === event.target || button.nextElementSibling === event.target);
    const to = { ArrowDown: at + 1, ArrowUp: Math.max(at, 0) - 1, Home: 0, End: -1 }[event.key];
    if (to === undefined || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    if (isOpen) buttons.at(to % buttons.length)?.focus();
    else setOpen(true);
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys come from the buttons within
    <div class={`menu ${kind}`} ref={root} onKeyDown={onKeyDown}>
      <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {icon && <Icon name={icon} />}
        <span>{label}</span>
      </button>
      {isOpen && <div class="popup">{children(close)}</div>}
    </div>
  );
}

export interface Choice {
  readonly label: string;
  readonly aside?: string;
  choose(): void;
}

export function Choices({ choices, close }: { choices: readonly Choice[]; close(): void }): JSX.Element {
  return (
    <>
      {choices.map(({ label, aside, choose }) => (
        <button
          key={label}
          type="button"
          class="choice"
          onClick={() => {
            close();
            choose();
          }}
        >
          {label} {aside && <small>{aside}</small>}
        </button>
      ))}
    </>
  );
}

/** Unlike a select, it does nothing while the arrow keys pass over a choice. */
export function AddMenu({ label, choices }: { label: string; choices: readonly Choice[] }): JSX.Element | null {
  if (choices.length === 0) return null;
  return (
    <Menu label={label} icon="plus" kind="add">
      {(close) => <Choices choices={choices} close={close} />}
    </Menu>
  );
}

/** Asks for files. It must be called from a click. */
export function pickFiles(accept: string, take: (files: File[]) => Promise<void>): void {
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple: true });
  input.onchange = () => take(Array.from(input.files ?? []));
  input.click();
}
