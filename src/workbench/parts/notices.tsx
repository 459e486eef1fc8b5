import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { useTools } from "../context.ts";
import { missingPlugins, pagePlugins } from "../plugins.ts";
import type { Confirmation, Notice, Offer } from "../state/store.ts";
import { IconButton } from "./controls.tsx";

const SHOWN_FOR = 15_000;
const DROPPING: Notice = {
  text: "Drop a scenario or a bestiary to open it, or a roster on the side that it should join.",
};

export function NoticeBar({ isDropping }: { isDropping: boolean }): JSX.Element {
  const { store } = useTools();
  const notice = isDropping ? DROPPING : store.notice;
  useEffect(() => {
    // What a plain notice offers stays in the header. The others have no other trace.
    const fades = store.notice && !store.notice.tone && !store.notice.details?.length;
    const timer = fades ? setTimeout(() => store.tell(undefined), SHOWN_FOR) : undefined;
    return () => clearTimeout(timer);
  }, [store.notice]);
  return (
    <div class="notices" aria-live="polite">
      {notice && (
        <div class={`notice ${notice.tone ?? ""}`}>
          <div>
            {notice.text}
            {[...new Set(notice.details)].map((detail) => (
              <p key={detail}>{detail}</p>
            ))}
          </div>
          {notice.action && (
            <button type="button" onClick={notice.action.choose}>
              {notice.action.label}
            </button>
          )}
          <IconButton icon="close" label="Dismiss" onClick={() => store.tell(undefined)} />
        </div>
      )}
    </div>
  );
}

function named(plugins: readonly string[]): string {
  return `the plugin${plugins.length > 1 ? "s" : ""} ${plugins.join(", ")}`;
}

/** Says whose code the page holds, and which plugins the encounter on screen has to do without. */
export function PluginBanner(): JSX.Element {
  const { campaign, store } = useTools();
  const [held, missing] = [pagePlugins(), missingPlugins(campaign.current.plugins)];
  return (
    <>
      {held.length > 0 && (
        <p class="banner" role="note">
          This page holds its author's code: {named(held)}. Links and files that you open here run none.
        </p>
      )}
      {missing.length > 0 && (
        <p class="banner missing" role="alert">
          This encounter needs {named(missing)}, which this page does not hold.{" "}
          {store.error ? "Its text is kept as it is." : "The figures below are by other rules than it was made with."}{" "}
          Open it in a page from <code>lethality workbench --plugin</code>.{" "}
          {!store.error && (
            <button type="button" onClick={() => campaign.forgetMissingPlugins()}>
              Use this page's rules
            </button>
          )}
        </p>
      )}
    </>
  );
}

export function ConfirmationDialog({ question: { title, details, answers } }: { question: Confirmation }): JSX.Element {
  const { store } = useTools();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    if (!dialog.current?.open) dialog.current?.showModal();
  });
  const answer = (action?: Offer): void => {
    // Closing it gives the focus back.
    dialog.current?.close();
    store.ask(undefined);
    action?.choose();
  };
  return (
    <dialog ref={dialog} aria-labelledby="question" onCancel={() => answer()}>
      <h2 id="question">{title}</h2>
      <ul>
        {details.map((detail) => (
          <li key={detail}>{detail}</li>
        ))}
      </ul>
      <div class="actions">
        <button type="button" onClick={() => answer()}>
          Cancel
        </button>
        {answers.map((action, at) => (
          <button
            key={action.label}
            type="button"
            class={at === 0 ? "primary" : undefined}
            onClick={() => answer(action)}
          >
            {action.label}
          </button>
        ))}
      </div>
    </dialog>
  );
}
