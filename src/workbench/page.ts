/** What the command line puts into the page. */
export interface PageData {
  /** The scenario that it opens on, as YAML that needs no other file. */
  readonly opening: string;
  readonly experiments: readonly { readonly name: string; readonly text: string }[];
}

/** The scripts of the page's workers, which the build puts into it. */
export interface WorkerScripts {
  readonly engine: string;
  readonly charts: string;
}

/** How every workbench begins, by which one is told from any other file. */
export const PAGE_START = '<!doctype html>\n<html lang="en" data-made-by="lethality workbench">\n';

/** Where the built page leaves room for its `PageData`. */
export const DATA_SLOT = "<!-- scenarios -->";

/** Data that no browser runs, and that no text within it can break out of. */
export function dataBlock(id: "scenarios" | "workers", data: PageData | WorkerScripts): string {
  return `<script type="application/json" id="${id}">${JSON.stringify(data).replaceAll("<", "\\u003c")}</script>`;
}
