/** What the page and CodeMirror, which is bundled apart from it, know of each other. */

export interface Completions {
  /** Where the word being completed starts. */
  readonly from: number;
  readonly options: readonly { readonly label: string; readonly apply?: string; readonly info?: string }[];
}

export interface Diagnostic {
  readonly line: number;
  readonly column?: number;
  readonly severity: "error" | "warning";
  readonly message: string;
}

interface EditorOptions {
  readonly text: string;
  readonly label: string;
  onType(text: string): void;
  complete(text: string, at: number): Completions | undefined;
}

export interface YamlEditor {
  /** Takes a text that was changed elsewhere, as by Undo. */
  setText(text: string): void;
  setMarks(marks: readonly Diagnostic[]): void;
  goTo(mark: Diagnostic): void;
  destroy(): void;
}

export type MountEditor = (host: HTMLElement, options: EditorOptions) => YamlEditor;

/** Where CodeMirror's script leaves its one function. */
export const meetingPlace = globalThis as { mountYamlEditor?: MountEditor };

/** Runs CodeMirror's script, once. The page's policy knows it by its hash. */
export function editorFrom(script: string): MountEditor {
  if (!meetingPlace.mountYamlEditor)
    document.head.append(Object.assign(document.createElement("script"), { textContent: script }));
  return meetingPlace.mountYamlEditor as MountEditor;
}
