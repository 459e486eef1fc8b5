import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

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
