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
