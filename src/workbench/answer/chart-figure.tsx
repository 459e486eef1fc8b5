import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Chart } from "../../report/report.ts";
import { fileStem } from "../../report/report-files.ts";
import { useTools } from "../context.ts";
import { Icon } from "../parts/icon.tsx";
import { download, pngOf } from "../state/download.ts";
import { problemOf } from "../work/use-task.ts";

/** Below this many pixels, a chart is laid out for a phone. */
const NARROW = 520;

export function ChartFigure({ chart }: { chart: Chart }): JSX.Element {
  const { draw } = useTools();
  const figure = useRef<HTMLElement>(null);
  const [width, setWidth] = useState(0);
  const [drawn, setDrawn] = useState<{ of: Chart; svg?: string; problem?: string }>();
  const spec = width < NARROW ? chart.narrowSpec : chart.spec;

  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(contentRect.width));
    if (figure.current) observer.observe(figure.current);
    return () => observer.disconnect();
  }, []);
  useEffect(() => {
    let isWanted = width > 0;
    draw(spec, () => isWanted).then(
      (svg) => isWanted && setDrawn({ of: chart, svg }),
      (error) => isWanted && setDrawn({ of: chart, problem: problemOf(error) }),
    );
    return () => {
      isWanted = false;
    };
  }, [spec, width > 0]);

  const save = async (format: string): Promise<void> => {
    const svg = (await draw(chart.spec)) ?? "";
    const name = `${fileStem(chart.name, new Set())}.${format.toLowerCase()}`;
    if (format === "SVG") download(name, svg, "image/svg+xml");
    else download(name, await pngOf(svg), "image/png");
  };
  return (
    <figure ref={figure} aria-label={chart.title} aria-busy={drawn?.of !== chart}>
      {drawn?.problem && <p class="problem">{drawn.problem}</p>}
      {/* Vega escapes every name, and the page's policy would run no script that got through. */}
      <div class="drawing" dangerouslySetInnerHTML={{ __html: drawn?.svg ?? "" }} />
      <div class="saves">
        {["PNG", "SVG"].map((format) => (
          <button
            key={format}
            type="button"
            class="quiet"
            aria-label={`Download as ${format}: ${chart.title}`}
            onClick={() => save(format)}
          >
            <Icon name="download" /> {format}
          </button>
        ))}
      </div>
    </figure>
  );
}
