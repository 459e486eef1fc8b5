import {
  acceptCompletion,
  autocompletion,
  type CompletionSource,
  closeBrackets,
  closeBracketsKeymap,
} from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { bracketMatching, HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation, type Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { stepBetween } from "../state/history.ts";
import { type Diagnostic, meetingPlace } from "./editor-api.ts";

const FROM_THE_PAGE = Annotation.define<true>();

const COLOURS = HighlightStyle.define([
  { tag: tags.definition(tags.propertyName), color: "var(--accent)" },
  { tag: tags.comment, color: "var(--quiet)" },
]);

const THEME = EditorView.theme({
  "&.cm-focused": { outline: "2px solid var(--accent)", borderRadius: "10px" },
  ".cm-scroller": { font: "inherit" },
  ".cm-content": { minHeight: "240px", padding: "10px 0", caretColor: "var(--ink)" },
  ".cm-gutters": { border: "0", background: "none", color: "var(--quiet)" },
  ".cm-lineNumbers .cm-gutterElement": { paddingLeft: "0" },
  ".cm-lintRange-error": { backgroundColor: "var(--bad-tint)" },
  ".cm-tooltip": { maxWidth: "min(420px, 90vw)", border: "1px solid var(--edge)", background: "var(--paper)" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--accent)", color: "var(--on-accent)" },
  ".cm-completionInfo, .cm-diagnostic": { fontFamily: "system-ui, sans-serif" },
});

/** The word that a mark points at, or its whole line if it gives no column. */
function rangeOf({ line, column }: Diagnostic, doc: Text): { from: number; to: number } {
  const { from, to, text } = doc.line(Math.min(line, doc.lines));
  if (column === undefined) return { from, to };
  const start = Math.min(column - 1, text.length);
  const word = /^.?[^,:\]}#]*/.exec(text.slice(start))?.[0].trimEnd() ?? "";
  return { from: from + start, to: from + start + word.length };
}

// It has no history of its own, since the page's Undo covers the form and the text alike.
meetingPlace.mountYamlEditor = (host, { text, label, onType, complete }) => {
  const source: CompletionSource = ({ state, pos, explicit }) => {
    const found = complete(state.doc.toString(), pos);
    return found && (explicit || found.from < pos) ? found : null;
  };
  const view = new EditorView({
    doc: text,
    // In a shadow root its styles need no <style> element, which the page's policy forbids.
    parent: host.attachShadow({ mode: "open" }),
    extensions: [
      lintGutter(),
      lineNumbers(),
      yaml(),
      syntaxHighlighting(COLOURS),
      bracketMatching(),
      closeBrackets(),
      autocompletion({ override: [source], icons: false }),
      keymap.of([{ key: "Tab", run: acceptCompletion }, ...closeBracketsKeymap, ...defaultKeymap]),
      THEME,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label }),
      // The page opens a dropped file.
      EditorView.domEventHandlers({ drop: ({ dataTransfer }) => dataTransfer?.types.includes("Files") }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((each) => each.annotation(FROM_THE_PAGE))) onType(state.doc.toString());
      }),
    ],
  });
  return {
    setText(next) {
      const [from, length, insert] = stepBetween(view.state.doc.toString(), next);
      if (length === 0 && insert === "") return;
      view.dispatch({
        changes: { from, to: from + length, insert },
        selection: { anchor: from + insert.length },
        annotations: FROM_THE_PAGE.of(true),
      });
    },
    setMarks(marks) {
      view.dispatch(
        setDiagnostics(
          view.state,
          marks.map((mark) => ({ ...mark, ...rangeOf(mark, view.state.doc) })),
        ),
      );
    },
    goTo(mark) {
      view.dispatch({ selection: { anchor: rangeOf(mark, view.state.doc).from }, scrollIntoView: true });
      view.focus();
    },
    destroy: () => view.destroy(),
  };
};
