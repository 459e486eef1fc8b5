import { focusZone } from "@primer/behaviors";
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
    const popup = root.current?.querySelector(".popup") as HTMLElement;
    // The arrow keys walk the choices. Tab reaches whatever else a panel holds.
    focusZone(popup, {
      focusOutBehavior: "wrap",
      focusableElementFilter: (element) => element.matches(".choice, [type=search]"),
      abortSignal: signal,
    });
    popup.scrollIntoView({ block: "nearest" });
    return () => listening.abort();
  }, [isOpen]);
  const enter = (event: KeyboardEvent): void => {
    const end = { ArrowDown: 0, ArrowUp: -1 }[event.key];
    if (end === undefined) return;
    event.preventDefault();
    if (!isOpen) setOpen(true);
    else [...(root.current?.querySelectorAll<HTMLElement>(".popup :is(.choice, input)") ?? [])].at(end)?.focus();
  };
  return (
    <div class={`menu ${kind}`} ref={root}>
      <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)} onKeyDown={enter}>
        {icon && <Icon name={icon} />}
        <span>{label}</span>
      </button>
      {isOpen && <div class="popup">{children(close)}</div>}
    </div>
  );
}

export interface MenuItem {
  readonly label: string;
  readonly aside?: string;
  choose(): void;
}

export function MenuItems({ choices, close }: { choices: readonly MenuItem[]; close(): void }): JSX.Element {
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
export function AddMenu({ label, choices }: { label: string; choices: readonly MenuItem[] }): JSX.Element | null {
  if (choices.length === 0) return null;
  return (
    <Menu label={label} icon="plus" kind="add">
      {(close) => <MenuItems choices={choices} close={close} />}
    </Menu>
  );
}

/** Asks for files. It must be called from a click. */
export function pickFiles(accept: string, take: (files: File[]) => Promise<void>): void {
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple: true });
  input.onchange = () => take(Array.from(input.files ?? []));
  input.click();
}
