/** A scenario as YAML that needs no other file. */
export interface ScenarioSource {
  readonly text: string;
  /** Those from reading the files that were folded into it. */
  readonly warnings?: readonly string[];
  /** The names of the plugins that it was made with. */
  readonly plugins?: readonly string[];
}

/** What a plugin's code calls the object through which it and the page reach each other. */
export const PLUGIN_HOST = "lethalityHost";

export interface PluginCode {
  /** Its file's, without the folder. */
  readonly name: string;
  readonly code: string;
}

/** What the command line puts into the page. */
export interface PageData {
  /** The scenario that it opens on. */
  readonly opening: ScenarioSource;
  /** Each with its game's title. Every bundled game file is in one of them. */
  readonly experiments: readonly (ScenarioSource & { readonly name: string; readonly game: string })[];
  readonly plugins?: readonly PluginCode[];
}

/** Scripts that the page starts when it needs them, which the build puts into it. */
export interface Scripts {
  readonly engine: string;
  readonly charts: string;
  readonly editor: string;
}

/** How every workbench begins, by which one is told from any other file. */
export const PAGE_START = '<!doctype html>\n<html lang="en" data-made-by="lethality workbench">\n';

/** Where the built page leaves room for its `PageData`. */
export const DATA_SLOT = "<!-- scenarios -->";

/** Data that no browser runs, and that no text within it can break out of. */
export function dataBlock(id: "scenarios" | "scripts", data: PageData | Scripts): string {
  return `<script type="application/json" id="${id}">${JSON.stringify(data).replaceAll("<", "\\u003c")}</script>`;
}
