import { beforeAndAfter } from "../format.ts";
import type { Chart } from "../report.ts";
import { namesAxis } from "./bars.ts";
import { labelsOf, PERCENT, TIP, widestOf } from "./plot.ts";
import type { Heading } from "./theme.ts";
import { INK, isNarrow, SERIES_COLOURS, themedChart } from "./theme.ts";

interface Pair {
  readonly name: string;
  readonly move: { readonly before: number; readonly after: number; readonly moved: boolean };
}

function dumbbells(pairs: readonly Pair[], room: number): object {
  const along = { names: pairs.map(({ name }) => name) };
  const names = namesAxis(along, room * 1.25, 80);
  const values = labelsOf(along, 80).map((name, at) => {
    const { before, after, moved } = pairs[at].move;
    const text = moved ? beforeAndAfter(before, after, "chance").join(" → ") : "unmoved";
    return { name: names.broken(name), before, after, text, tip: `${pairs[at].name} · ${text}` };
  });
  const width = Math.max(90, room - 44 - names.width - widestOf(values.map(({ text }) => text)));
  const x = (field: string): object => ({
    field,
    type: "quantitative",
    scale: { domain: [0, 1] },
    axis: { title: "Chance", format: PERCENT, tickCount: isNarrow(room) ? 2 : 4, domain: false, ticks: false },
  });
  const colour = (datum: string): object => ({
    datum,
    scale: { domain: ["Before", "After"], range: [SERIES_COLOURS[SERIES_COLOURS.length - 1], SERIES_COLOURS[0]] },
    legend: { orient: "top", title: null },
  });
  const layer = [
    {
      mark: { type: "rule", color: INK, opacity: 0.4, strokeWidth: 2, aria: false },
      encoding: { x: x("before"), x2: { field: "after" } },
    },
    { mark: { type: "circle", size: 130, opacity: 1 }, encoding: { x: x("before"), color: colour("Before"), ...TIP } },
    { mark: { type: "circle", size: 70, opacity: 1 }, encoding: { x: x("after"), color: colour("After"), ...TIP } },
    { mark: { type: "text", align: "left", dx: 12 }, encoding: { x: { value: width }, text: { field: "text" } } },
  ];
  return { data: { values }, width, height: pairs.length * names.rowHeight, encoding: { y: names.encoding }, layer };
}

/** A row for each pair of chances, with a line from the one before to the one after. */
export function dumbbellChart(heading: Heading, pairs: readonly Pair[]): Chart {
  return themedChart(heading, (room) => dumbbells(pairs, room));
}
