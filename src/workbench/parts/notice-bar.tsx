import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { useTools } from "../context.ts";
import { IconButton } from "./icon.tsx";

const SHOWN_FOR = 15_000;
const DROPPING = {
  text: "Drop a scenario to open it, or a roster CSV on the side that it should join.",
  tone: "plain",
};

export function NoticeBar({ isDropping }: { isDropping: boolean }): JSX.Element {
  const { bench } = useTools();
  const notice = isDropping ? DROPPING : bench.notice;
  useEffect(() => {
    // Undo stays in the header. A refusal has no other trace, so it waits to be dismissed.
    const timer = bench.notice?.tone === "refused" ? undefined : setTimeout(() => bench.tell(undefined), SHOWN_FOR);
    return () => clearTimeout(timer);
  }, [bench.notice]);
  return (
    <div class="notices" aria-live="polite">
      {notice && (
        <div class={`notice ${notice.tone}`}>
          <span>{notice.text}</span>
          {notice.tone === "done" && (
            <button type="button" onClick={() => bench.undo()}>
              Undo
            </button>
          )}
          <IconButton icon="close" label="Dismiss" onClick={() => bench.tell(undefined)} />
        </div>
      )}
    </div>
  );
}
