import { binned, binText, canShareAxis, type Distribution, trimmed } from "../bins.ts";
import type { Chart } from "../report.ts";
import { listed } from "../words.ts";
import { type Dimension, inPanels, panelGrid, panelLabels, TIP, tipText } from "./plot.ts";
import { numberAxis, PERCENT } from "./scales.ts";
import { type Heading, themedChart } from "./theme.ts";

export interface Histograms extends Heading {
  /** The title of the values' axis. */
  readonly of: string;
  /** One for each distribution, if there are several. They share their axes if they can. */
  readonly panels?: Dimension;
  readonly distributions: readonly Distribution[];
  /** A bar's share in words, to the digits that it deserves. */
  shareText(share: number): string;
}

export function histogramChart(chart: Histograms): Chart {
  const { of, panels, distributions, shareText } = chart;
  const { columns, width, height } = panelGrid(panels);
  const panelNames = panelLabels(panels);
  const shown = distributions.map(trimmed);
  const binnings = shown.map((distribution) => binned(distribution, Math.floor(width / 6)));
  const sizes = binnings.map(({ bins, step }) => Math.round((bins[0].last - bins[0].first) / step) + 1);
  const each =
    sizes.length > 1 && sizes.some((size) => size !== sizes[0])
      ? `${listed(sizes.map(String))} values, in that order`
      : `${sizes[0]} values`;
  const subtitle = [chart.subtitle, sizes.some((size) => size > 1) && `Bars cover ${each}.`].filter(Boolean).join(" ");
  const values = binnings.flatMap(({ bins, step }, panel) => {
    return bins
      .filter(({ share }) => share > 0)
      .map((bin) => {
        const gap = (bin.last - bin.first + step) * 0.05;
        const tip = tipText([[panels, panel]], `${of}: ${binText(bin)} · Chance: ${shareText(bin.share)}`);
        const [from, to] = [bin.first - step / 2 + gap, bin.last + step / 2 - gap];
        return { panel: panelNames[panel], first: bin.first, from, to, share: bin.share, tip };
      });
  });
  const view = {
    width,
    height: Math.min(height, 200),
    mark: "rect",
    encoding: {
      x: {
        field: "from",
        ...numberAxis(
          of,
          values.map(({ first }) => first),
          width,
        ),
      },
      x2: { field: "to" },
      y: {
        field: "share",
        type: "quantitative",
        axis: { title: "Chance", format: PERCENT, tickCount: 4, domain: false, ticks: false },
      },
      y2: { datum: 0 },
      ...TIP,
    },
  };
  const apart = canShareAxis(shown) ? {} : { resolve: { scale: { x: "independent", y: "independent" } } };
  return themedChart({ ...chart, subtitle }, { ...inPanels(values, panels, columns, view), ...apart });
}
