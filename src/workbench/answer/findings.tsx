import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Results } from "../../analysis/results.ts";
import type { Transcript } from "../../engine/replay/transcript.ts";
import { WARNING } from "../../report/about.ts";
import { csvText } from "../../report/csv.ts";
import type { Block, Chart, Report, Table, TableCell } from "../../report/report.ts";
import { fileStem } from "../../report/report-files.ts";
import { useTools } from "../context.ts";
import { Fold, Icon } from "../parts/controls.tsx";
import { download, pngOf } from "../state/files.ts";
import type { Checked } from "../text/check.ts";
import { inFormWords, withoutFlags } from "../text/form-words.ts";
import { problemOf, type Task } from "../work/use-task.ts";

/** What each analysis under the verdict is given. */
export interface ViewProps extends Checked {
  /** The field, metric or side that was asked about, or nothing. */
  readonly subject: string;
  /** It is in sight, and the verdict has had its turn. */
  readonly isWanted: boolean;
  /** They may still be an earlier scenario's, but are the present one's whenever the view is wanted. */
  readonly odds: Results | undefined;
}

/** Below this many pixels, a chart is laid out for a phone. */
const NARROW = 520;

export function ChartFigure({ chart }: { chart: Chart }): JSX.Element {
  const { draw, campaign } = useTools();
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
    const name = `${fileStem(`${campaign.current.name} ${chart.name}`, new Set())}.${format.toLowerCase()}`;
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

const MOST_LINES = 4000;

export function CellText({ cell }: { cell: TableCell }): JSX.Element {
  if (typeof cell === "string") return <>{cell}</>;
  return (
    <>
      {cell.text} <small>{cell.aside}</small>
    </>
  );
}

function Grid({ table: { title, columns, rows, featured, notes = [] } }: { table: Table }): JSX.Element {
  const classes = columns.map(({ numeric }) => (numeric ? "number" : undefined));
  const scroller = useRef<HTMLElement>(null);
  const [isCut, setCut] = useState(false);
  useEffect(() => {
    const observer = new ResizeObserver(([{ target }]) => setCut(target.scrollWidth > target.clientWidth + 1));
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, [rows]);
  return (
    <>
      {isCut && <p class="more-columns">Scroll sideways for {columns.at(-1)?.title || "more"} →</p>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table scrolls by keyboard */}
      <section ref={scroller} class="scroll" tabIndex={0} aria-label={title ?? "Table"}>
        <table>
          <thead>
            <tr>
              {columns.map((column, at) => (
                <th key={at} scope="col" class={classes[at]}>
                  {column.title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, i) => (
              <tr key={i} class={i === featured ? "featured" : undefined}>
                {row.map((cell, at) => (
                  <td key={at} class={classes[at]}>
                    <CellText cell={cell} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      {notes.length > 0 && <p class="note">{notes.join(" ")}</p>}
    </>
  );
}

/** A very long trial keeps its beginning and its end. */
export function Story({ transcript: { lines } }: { transcript: Transcript }): JSX.Element {
  const gap = { kind: "note", text: "The middle is left out here. “lethality replay” tells it all.", detail: "" };
  const shown =
    lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES / 2), gap, ...lines.slice(-MOST_LINES / 2)] : lines;
  return (
    <ol class="story">
      {shown.map(({ kind, text, detail }, at) => (
        <li key={at} class={kind}>
          <CellText cell={detail ? { text, aside: detail } : text} />
        </li>
      ))}
    </ol>
  );
}

/** One of a report's blocks, live. Every string goes in as text. */
export function BlockView({ block }: { block: Block }): JSX.Element | null {
  switch (block.type) {
    case "paragraph":
      return <p>{withoutFlags(block.text)}</p>;
    case "list":
      return (
        <ul>
          {block.items.map((item) => (
            <li key={item}>{item}</li>
          ))}
        </ul>
      );
    case "chart":
      return <ChartFigure chart={block} />;
    case "table":
      return block.folded && block.title ? (
        <Fold title={block.title}>
          <Grid table={block} />
        </Fold>
      ) : (
        <>
          {block.title && <h3>{block.title}</h3>}
          <Grid table={block} />
        </>
      );
    default:
      // The scenario and its trials have views of their own.
      return null;
  }
}

/** Whether a task's figures answer anything but the text as it stands. */
export function useIsStale(task: Task<unknown>): boolean {
  return !useTools().store.isInStep || task.isStale;
}

/** How far a task has got, with the button that stops or starts it. `size` says what starting it would take on. */
export function Status({
  task,
  size,
  children,
}: {
  task: Task<unknown>;
  size: string;
  children?: ComponentChildren;
}): JSX.Element {
  const { phase, done, problem, canResume, start, stop } = task;
  const scenario = useTools().store.checked?.scenario;
  const isStale = useIsStale(task);
  const isRunning = phase === "waiting" || phase === "rough";
  if (phase === "failed")
    return (
      <p class="problem" role="alert">
        {scenario && problem ? inFormWords(problem, scenario) : problem}
      </p>
    );
  const said = {
    held: `This is a large job: ${size}.`,
    stopped: "Stopped early.",
    waiting: "Working…",
    rough: "Sharpening…",
    refining: "",
    settled: "",
  };
  return (
    <div class="status">
      <span>
        {!isStale && children} {said[phase]}{" "}
        {isStale && task.value !== undefined && !isRunning && phase !== "held" && "These figures are out of date."}
      </span>
      {isRunning && <progress value={done} aria-label="Work done" />}
      {phase !== "settled" && phase !== "refining" && (
        <button type="button" class={isRunning ? "quiet" : "primary"} onClick={isRunning ? stop : start}>
          {isRunning ? "Stop" : canResume ? "Go on" : "Run it"}
        </button>
      )}
    </div>
  );
}

/** Figures that are greyed, and out of everyone's reach, while they answer an earlier scenario. */
export function Figures({ task, children }: { task: Task<unknown>; children: ComponentChildren }): JSX.Element {
  const isStale = useIsStale(task);
  return (
    <div class="figures" data-state={isStale ? "stale" : task.phase} inert={isStale}>
      {task.phase !== "held" && children}
    </div>
  );
}

export interface Found {
  readonly sentences: readonly string[];
  readonly blocks: readonly Block[];
  readonly csv: Report["csv"];
}

/** What a report found, without the closing sections that the form stands in for. */
export function foundIn({ cautions = [], answer, sections, csv }: Report): Found {
  // The page shows the warnings above the verdict.
  const sentences = [...answer, ...cautions.filter((caution) => !caution.startsWith(WARNING))].map(withoutFlags);
  return { sentences, blocks: sections.slice(0, -2).flatMap(({ blocks }) => blocks), csv };
}

interface FindingsProps {
  readonly found: Found;
  /** What its files are called after, with the scenario's title. */
  readonly topic: string;
  /** They stand after the sentences. */
  readonly children?: ComponentChildren;
}

export function Findings({ found, topic, children }: FindingsProps): JSX.Element {
  const { name: title } = useTools().campaign.current;
  const stem = [title, topic].map((part) => fileStem(part, new Set())).join("-");
  const { sentences, blocks, csv } = found;
  return (
    <>
      <div class="sentences">
        {sentences.map((sentence, at) => (
          <p key={at}>{sentence}</p>
        ))}
      </div>
      {children}
      {blocks.map((block, at) => (
        <BlockView key={block.type === "chart" ? block.name : at} block={block} />
      ))}
      <div class="actions">
        {Object.entries(csv).map(([name, table]) => (
          <button
            key={name}
            type="button"
            aria-label={`Download ${name}`}
            onClick={() => download(`${stem}-${name}`, csvText(table), "text/csv")}
          >
            <Icon name="download" /> {name}
          </button>
        ))}
      </div>
    </>
  );
}
