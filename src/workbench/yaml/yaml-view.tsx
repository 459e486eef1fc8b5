import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { fileStem } from "../../report/report-files.ts";
import { useTools } from "../context.ts";
import { Icon } from "../parts/controls.tsx";
import { download } from "../state/files.ts";
import type { Store } from "../state/store.ts";
import { FILE } from "../text/check.ts";
import { type Excerpt, gameIn, lineIn } from "../text/game.ts";
import { completionsAt } from "./completion.ts";
import type { Diagnostic, YamlEditor } from "./editor-api.ts";

/** How long typing must pause before the text is read, and before a new step of Undo begins, in milliseconds. */
const PAUSES = { read: 250, step: 1000 };

function marksOf({ error, checked }: Store): Diagnostic[] {
  if (error) {
    const { line, column } = error.place ?? {};
    return line === undefined ? [] : [{ line, column, severity: "error", message: error.problem }];
  }
  return (checked?.scenario.warnings ?? []).flatMap((warning): Diagnostic[] => {
    const [, line, column, message] = new RegExp(`^${FILE}:(\\d+):(\\d+): (.*)`, "s").exec(warning) ?? [];
    return message ? [{ line: Number(line), column: Number(column), severity: "warning", message }] : [];
  });
}

function marksIn(excerpt: Excerpt, store: Store): Diagnostic[] {
  return marksOf(store).flatMap((mark) => {
    const line = lineIn(excerpt, mark.line);
    return line ? { ...mark, line, column: mark.column && Math.max(1, mark.column - excerpt.indentAt(line)) } : [];
  });
}

/** The scenario's text, or only its game's. */
export function YamlView({ isOfGame }: { isOfGame: boolean }): JSX.Element {
  const { store, loadEditor } = useTools();
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<YamlEditor>(undefined);
  const { text, error, checked, isUnread } = store;
  const excerpt = (): Excerpt =>
    (isOfGame && gameIn(store.text)) || { text: store.text, above: 0, indentAt: () => 0, replacedBy: (typed) => typed };
  const saveGame = (): void =>
    download(`${fileStem(checked?.scenario.ruleset.id ?? "my", new Set())}.game.yaml`, excerpt().text, "text/yaml");
  useLayoutEffect(() => {
    let timers: ReturnType<typeof setTimeout>[] = [];
    editor.current = loadEditor()(host.current as HTMLElement, {
      text: excerpt().text,
      label: isOfGame ? "The game as YAML" : "The scenario as YAML",
      onType(typed) {
        store.type(excerpt().replacedBy(typed));
        timers.forEach(clearTimeout);
        timers = [
          setTimeout(() => store.isUnread && store.read(), PAUSES.read),
          setTimeout(() => store.stopTyping(), PAUSES.step),
        ];
      },
      complete: (typed, at) => completionsAt(typed, at, store.checked?.scenario, isOfGame ? ["ruleset"] : []),
    });
    return () => {
      clearTimeout(timers[1]);
      store.stopTyping();
      editor.current?.destroy();
    };
  }, []);
  useLayoutEffect(() => editor.current?.setText(excerpt().text), [text]);
  useLayoutEffect(() => {
    if (!isUnread) editor.current?.setMarks(marksIn(excerpt(), store));
  }, [error, checked, isUnread]);
  const [fault] = error ? marksIn(excerpt(), store) : [];
  return (
    <>
      {isOfGame && (
        <p class="hint game-note">
          <span>This encounter's own copy of the rules.</span>
          <button type="button" class="quiet" onClick={saveGame}>
            <Icon name="download" /> Download game file
          </button>
        </p>
      )}
      <div class="yaml" ref={host} />
      <div id="yaml-problem" role="alert">
        {error && (
          <p class="problem">
            {fault && (
              <button type="button" class="link" onClick={() => editor.current?.goTo(fault)}>
                Line {fault.line}:
              </button>
            )}
            {isOfGame && !fault && "In the scenario:"} {error.problem}
          </p>
        )}
      </div>
    </>
  );
}
