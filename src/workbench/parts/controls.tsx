import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

const PATHS = {
  die: "M12 2l9 5v10l-9 5-9-5V7zM12 7l5 9H7zM12 2v5M21 7l-9 0-9 0 4 9-4 1M21 7l-4 9 4 1M7 16l5 6 5-6",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3",
  open: "M3 6h6l2 3h10v10H3z",
  link: "M10 14l4-4M11 7l2-2a4.2 4.2 0 016 6l-2 2M13 17l-2 2a4.2 4.2 0 01-6-6l2-2",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  sweep: "M4 4v16h16M8 15l4-5 3 2 5-6",
  tune: "M12 4v16M8 20h8M5 7h14M5 7l-3 7h6zM19 7l-3 7h6z",
  pin: "M9 4h6l-1 6 4 4H6l4-4zM12 14v7",
  replay: "M8 5l11 7-11 7z",
  plus: "M12 6v12M6 12h12",
  minus: "M6 12h12",
  close: "M7 7l10 10M17 7L7 17",
  up: "M7 14l5-5 5 5",
  down: "M7 10l5 5 5-5",
} as const;

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface IconButtonProps {
  readonly icon: IconName;
  readonly label: string;
  readonly disabled?: boolean;
  /** The keyboard has another way to do the same, so Tab passes it by. */
  readonly isShortcut?: boolean;
  onClick(): void;
}

export function IconButton({ icon, label, disabled, isShortcut, onClick }: IconButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={icon === "close" ? "bare removes" : "bare"}
      tabIndex={isShortcut ? -1 : undefined}
      aria-label={label}
      title={label}
      disabled={disabled}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}

interface FoldProps {
  readonly title: string;
  readonly aside?: string;
  readonly startsOpen?: boolean;
  readonly children: ComponentChildren;
}

/** What is closed is not drawn at all, which keeps a long form quick. */
export function Fold({ title, aside, startsOpen = false, children }: FoldProps): JSX.Element {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <details class="fold" open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        {title} {aside && <small>{aside}</small>}
      </summary>
      {isOpen && children}
    </details>
  );
}

interface TabsProps<Id extends string> {
  readonly label: string;
  readonly tabs: readonly (readonly [id: Id, title: string])[];
  readonly chosen: Id;
  onChoose(id: Id): void;
}

export function Tabs<Id extends string>({ label, tabs, chosen, onChoose }: TabsProps<Id>): JSX.Element {
  const onKeyDown = (event: KeyboardEvent): void => {
    const at = tabs.findIndex(([id]) => id === chosen);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const [id] = tabs[(to + tabs.length) % tabs.length];
    onChoose(id);
    document.getElementById(`tab-${id}`)?.focus();
  };
  return (
    <div class="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {tabs.map(([id, title]) => (
        <button
          key={id}
          id={`tab-${id}`}
          type="button"
          role="tab"
          aria-selected={id === chosen}
          aria-controls={`panel-${id}`}
          tabIndex={id === chosen ? 0 : -1}
          onClick={() => onChoose(id)}
        >
          {title}
        </button>
      ))}
    </div>
  );
}

export function TabPanel(props: { id: string; isShown: boolean; children: ComponentChildren }): JSX.Element {
  const { id, isShown, children } = props;
  return (
    <div class="panel" id={`panel-${id}`} role="tabpanel" aria-labelledby={`tab-${id}`} hidden={!isShown}>
      {children}
    </div>
  );
}
