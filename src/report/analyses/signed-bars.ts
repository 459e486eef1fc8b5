import { namesAxis } from "../charts/bars.ts";
import { dataOf, type Plot, TIP, valueAxis, widestOf } from "../charts/plot.ts";
import { INK, SERIES_COLOURS, themedChart } from "../charts/theme.ts";
import type { Chart } from "../report.ts";

const [HIGHER, LOWER] = SERIES_COLOURS;
const UNCLEAR = SERIES_COLOURS[SERIES_COLOURS.length - 1];

function bars(plot: Plot, clear: readonly boolean[], room: number): object {
  const data = dataOf(plot);
  const names = namesAxis(plot.along, room);
  const values = data.map((datum, at) => ({
    ...datum,
    name: names.broken(datum.name),
    text: datum.text.replace(" points", ""),
    colour: clear[at] ? (datum.estimate > 0 ? HIGHER : LOWER) : UNCLEAR,
  }));
  const width = Math.max(120, Math.round(room - 44 - names.width - widestOf(values.map(({ text }) => text))));
  const axis = valueAxis(plot.measure, data, Math.min(7, Math.max(3, Math.round(width / 60))));
  const x = (field: string): object => ({ field, stack: null, ...axis });
  const y = names.encoding;
  const layer = [
    {
      mark: { type: "bar" },
      encoding: { y, x: x("estimate"), color: { field: "colour", type: "nominal", scale: null }, ...TIP },
    },
    { data: { values: [{ zero: 0 }] }, mark: { type: "rule", color: INK, aria: false }, encoding: { x: x("zero") } },
    {
      transform: [{ filter: "datum.low < datum.high" }],
      mark: { type: "rule", color: INK, strokeWidth: 1.5, aria: false },
      encoding: { y, x: x("low"), x2: { field: "high" } },
    },
    {
      mark: { type: "text", align: "left", dx: 10 },
      encoding: { y, x: { value: width }, text: { field: "text" }, ...TIP },
    },
  ];
  return { data: { values }, width, height: plot.along.names.length * (names.rowHeight - 4), layer };
}

/** Differences to either side of 0, grey unless `clear`. Every point must have an estimate. */
export function signedBars(plot: Plot, clear: readonly boolean[]): Chart {
  const isSampled = plot.points.some(({ figure }) => figure?.low !== figure?.high);
  const key = isSampled
    ? ["Lines are 95% intervals.", ...(clear.includes(false) ? ["Grey: no detectable difference."] : [])]
    : [];
  const subtitle = [plot.subtitle, ...key].filter(Boolean).join(" ");
  return themedChart({ ...plot, subtitle }, (room) => bars(plot, clear, room));
}
