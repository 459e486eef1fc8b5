import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Results } from "../../analysis/results.ts";
import { csvText } from "../../report/csv.ts";
import { blockHtml } from "../../report/render/html.ts";
import type { Block, Chart, Report } from "../../report/report.ts";
import { fileStem } from "../../report/report-files.ts";
import { useTools } from "../context.ts";
import { Icon } from "../parts/controls.tsx";
import { download, pngOf } from "../state/files.ts";
import type { CheckedText } from "../text/check.ts";
import { inFormWords } from "../text/form-words.ts";
import { type PageTask, problemOf } from "../work/use-task.ts";

/** What each analysis under the verdict is given. */
export interface ViewProps extends CheckedText {
  /** The field, metric or side that was asked about, or nothing. */
  readonly subject: string;
  /** It is in sight, and the verdict has had its turn. */
  readonly isWanted: boolean;
  /** They may still be an earlier scenario's, but are the present one's whenever the view is wanted. */
  readonly odds: Results | undefined;
}

/** Whether a task's figures answer anything but the text as it stands. */
export function useIsStale(task: PageTask<unknown>): boolean {
  return !useTools().store.isInStep || task.isStale;
}

/** How far a task has got, with the button that stops or starts it. `size` says what starting it would take on. */
export function Status({
  task,
  size,
  children,
}: {
  task: PageTask<unknown>;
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
export function GreyedWhileStale({
  task,
  children,
}: {
  task: PageTask<unknown>;
  children: ComponentChildren;
}): JSX.Element {
  const isStale = useIsStale(task);
  return (
    <div class="figures" data-state={isStale ? "stale" : task.phase} inert={isStale}>
      {task.phase !== "held" && children}
    </div>
  );
}

/** Below this many pixels, a chart is laid out for a phone. */
const NARROW = 520;

function ChartFigure({ chart }: { chart: Chart }): JSX.Element {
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

/** Markup from the reports' renderer, which escapes every string. */
export function Markup({ html }: { html: string }): JSX.Element {
  return <div class="markup" dangerouslySetInnerHTML={{ __html: html }} />;
}

/** A report's blocks. Text to paste and transcripts are left out, since the page has buttons and a view for those. */
export function Blocks({ blocks }: { blocks: readonly Block[] }): JSX.Element {
  return (
    <>
      {blocks.map((block, at) => {
        if (block.type === "chart") return <ChartFigure key={block.name} chart={block} />;
        return block.type === "code" || block.type === "transcript" ? null : (
          <Markup key={at} html={blockHtml(block)} />
        );
      })}
    </>
  );
}

/** The part of a report that a view shows. */
export interface ReportExcerpt {
  readonly answer: readonly string[];
  readonly blocks: readonly Block[];
  readonly csv: Report["csv"];
}

/** A report without its advice about commands, and without the warnings and closing sections that the page has too. */
export function excerptOf({ answer, cautions = [], notices = [], blocks = [], sections, csv }: Report): ReportExcerpt {
  const body = sections.filter(({ closing }) => !closing).flatMap((section) => section.blocks);
  return { answer: [...answer, ...cautions, ...notices], blocks: [...blocks, ...body], csv };
}

interface FindingsProps {
  readonly found: ReportExcerpt;
  /** What its files are called after, with the scenario's title. */
  readonly topic: string;
  /** They stand after the sentences. */
  readonly children?: ComponentChildren;
}

export function Findings({ found, topic, children }: FindingsProps): JSX.Element {
  const { name: title } = useTools().campaign.current;
  const stem = [title, topic].map((part) => fileStem(part, new Set())).join("-");
  const { answer, blocks, csv } = found;
  return (
    <>
      <div class="sentences">
        {answer.map((sentence, at) => (
          <p key={at}>{sentence}</p>
        ))}
      </div>
      {children}
      <Blocks blocks={blocks} />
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
