import { useLayoutEffect, useState } from "preact/hooks";
import type { Campaign } from "../state/campaign.ts";
import { openFiles } from "../state/open.ts";

/** Gives a listener that drops the rest of a double click on a button that removes: the next item has moved under it. */
export function removeOnce(): (event: MouseEvent) => void {
  let hasRemoved = false;
  return (event) => {
    if (event.detail <= 1) hasRemoved = (event.target as Element).closest(".removes") !== null;
    else if (hasRemoved) {
      event.stopImmediatePropagation();
      event.preventDefault();
    }
  };
}

/** Ctrl+Z, and Ctrl+Shift+Z or Ctrl+Y. A text box keeps them for its own text. */
export function undoByKeys(event: KeyboardEvent, campaign: Campaign): void {
  const { store } = campaign;
  const key = event.key?.toLowerCase();
  const isInBox = (event.target as Element).matches("input:not([type=checkbox])");
  if (!(event.ctrlKey || event.metaKey) || event.altKey || isInBox || store.question) return;
  if (key !== "z" && key !== "y") return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) store.redo();
  else campaign.undo();
}

const CONTROLS = "button, input, select, textarea, summary";

function controlsUpTo(last: Element): HTMLElement[] {
  const controls = Array.from(document.querySelectorAll<HTMLElement>(CONTROLS));
  return controls.slice(0, controls.indexOf(last as HTMLElement) + 1);
}

function hasLostFocus(): boolean {
  const { activeElement, body } = document;
  return activeElement === null || activeElement === body || activeElement.matches(":disabled");
}

/**
 * A button that removes, moves or disables itself would drop the keyboard's focus. This hands it to the same button in
 * its new place, or else to the nearest control before it.
 */
export function keepFocus({ target, detail }: MouseEvent): void {
  const isByKeyboard = detail === 0;
  if (!isByKeyboard || !(target instanceof HTMLButtonElement)) return;
  const before = controlsUpTo(target);
  const label = target.getAttribute("aria-label");
  const scope = target.closest("fieldset, section") ?? document;
  // After the page has been drawn again.
  setTimeout(() => {
    const moved = Array.from(scope.querySelectorAll("button")).find(
      (button) => button.isConnected && label !== null && button.getAttribute("aria-label") === label,
    );
    const candidates = moved && !target.isConnected ? controlsUpTo(moved) : before;
    while (candidates.length > 0 && hasLostFocus()) candidates.pop()?.focus();
  });
}

/** Opens files dropped anywhere on the page; a roster dropped on a side joins it. Gives whether some hover over it. */
export function useDrop(campaign: Campaign): boolean {
  const [isDropping, setDropping] = useState(false);
  useLayoutEffect(() => {
    const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;
    addEventListener("dragover", (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      setDropping(true);
    });
    addEventListener("dragleave", ({ relatedTarget }) => relatedTarget === null && setDropping(false));
    addEventListener("drop", (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      setDropping(false);
      const side = (event.target as Element).closest<HTMLElement>("[data-side]")?.dataset.side;
      void openFiles(campaign, Array.from(event.dataTransfer?.files ?? []), side ? { side } : undefined);
    });
  }, [campaign]);
  return isDropping;
}
