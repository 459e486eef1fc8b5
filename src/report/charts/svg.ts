import type { TopLevelSpec } from "vega-lite";
import { textWidth } from "./theme.ts";

interface TextItem {
  readonly fontSize?: number;
  /** The width at which it is cut short. */
  readonly limit?: number;
  readonly fontWeight?: string | number;
}

/** Vega counts ids up across all that it ever draws. These are the same each time, and unique on a page. */
function withOwnIds(svg: string, prefix: string): string {
  const ids = new Map<string, string>();
  return svg.replace(/<[^>]+>/g, (tag) =>
    tag.replace(/( id="|="url\(#)((?:clip|gradient_)\d+)/g, (_, before: string, id: string) => {
      if (!ids.has(id)) ids.set(id, `${prefix}-${ids.size}`);
      return before + ids.get(id);
    }),
  );
}

/** Draws a chart, in Node or in a browser. `idPrefix` must differ between the charts of one page. */
export async function chartSvg(spec: TopLevelSpec, idPrefix: string): Promise<string> {
  const [vega, { compile }] = await Promise.all([import("vega"), import("vega-lite")]);
  const { textMetrics } = vega as unknown as { textMetrics: { width(item: TextItem, text: unknown): number } };
  textMetrics.width = (item, text) =>
    Math.min(item.limit || Infinity, textWidth(String(text ?? ""), item.fontSize ?? 11, item.fontWeight === "bold"));
  const view = new vega.View(vega.parse(compile(spec).spec), { renderer: "none" });
  try {
    return withOwnIds(await view.toSVG(), idPrefix);
  } finally {
    view.finalize();
  }
}
