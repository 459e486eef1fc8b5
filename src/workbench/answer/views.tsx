import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Results } from "../../analysis/results.ts";
import { runReport } from "../../report/run/report.ts";
import type { View } from "../context.ts";
import { TabPanel, Tabs } from "../parts/controls.tsx";
import type { CheckedText } from "../text/check.ts";
import type { OddsTasks } from "../work/odds.ts";
import type { PageTask } from "../work/use-task.ts";
import { CompareView, type Pin } from "./compare-view.tsx";
import { excerptOf, Findings, GreyedWhileStale, type ViewProps } from "./findings.tsx";
import { PlanView } from "./plan-view.tsx";
import { QuestionView } from "./question-view.tsx";
import { ReplayView } from "./replay-view.tsx";
import { SweepView } from "./sweep-view.tsx";
import type { GoalRow } from "./tune-goal.ts";
import { TuneView } from "./tune-view.tsx";

/** What the user has asked to see. */
export interface Asked {
  readonly view?: View;
  /** For each view that was asked for, the field or metric that it is about. */
  readonly subjects: Partial<Record<View, string>>;
  readonly times: number;
  /** Which of the store's openings it was asked of. */
  readonly opening: number;
}

const TITLES: readonly (readonly [View, string])[] = [
  ["sweep", "Sweep"],
  ["details", "Details"],
  ["tune", "Tune"],
  ["plan", "Plan"],
  ["question", "Question"],
  ["compare", "Compare"],
  ["replay", "Replay"],
];

function Details({ odds }: { odds: PageTask<Results> }): JSX.Element {
  const found = useMemo(() => {
    if (odds.value === undefined) return undefined;
    // The verdict has the sheet's sentences and tables already.
    const report = runReport(odds.value);
    return { ...excerptOf({ ...report, blocks: report.blocks?.filter(({ type }) => type === "chart") }), answer: [] };
  }, [odds.value]);
  return <GreyedWhileStale task={odds}>{found && <Findings found={found} topic="details" />}</GreyedWhileStale>;
}

/** Each count is a new start for the Tune view, without the field and goals of the last. */
export interface TuningStart {
  readonly count: number;
  /** With none, it aims at an even fight. */
  readonly goals: readonly GoalRow[];
}

interface ViewsProps extends Pick<OddsTasks, "best"> {
  readonly checked: CheckedText;
  readonly odds: PageTask<Results>;
  readonly pin: Pin | undefined;
  readonly tuning: TuningStart;
  readonly asked: Asked;
  onView(view: View): void;
}

/** Only the view in sight works, and only after the verdict. The others keep what they have found. */
export function Views({ checked, odds, best, pin, tuning, asked, onView }: ViewsProps): JSX.Element {
  const root = useRef<HTMLElement>(null);
  const tabs = TITLES.filter(
    ([id]) => id === "sweep" || id === "details" || (id === "compare" ? pin : id in asked.subjects),
  );
  const usual = useRef<View>(checked.scenario.cells.length > 1 ? "sweep" : "details");
  const view = asked.view ?? usual.current;
  const isBusy = odds.phase === "waiting" || odds.phase === "rough";
  const isUnanswered = odds.isStale && !isBusy;
  const propsOf = (id: View): ViewProps => ({
    ...checked,
    odds: odds.value,
    subject: asked.subjects[id] ?? "",
    isWanted: id === view && !isBusy,
  });
  const contentOf = (id: View): JSX.Element | false | undefined => {
    if (id === "sweep") return <SweepView {...propsOf(id)} />;
    if (isUnanswered) return <p class="empty">This needs the odds above. Run them first.</p>;
    if (id === "details") return id === view && <Details odds={best} />;
    if (id === "tune")
      return odds.value && <TuneView key={tuning.count} {...propsOf(id)} odds={odds.value} first={tuning.goals} />;
    if (id === "plan") return odds.value && <PlanView {...propsOf(id)} odds={odds.value} />;
    if (id === "question") return odds.value && <QuestionView odds={odds.value} />;
    if (id === "compare") return pin && <CompareView {...propsOf(id)} pin={pin} />;
    return <ReplayView {...propsOf(id)} />;
  };
  useLayoutEffect(() => {
    if (asked.times === 0 || root.current?.contains(document.activeElement)) return;
    document.getElementById(`tab-${view}`)?.focus({ preventScroll: true });
    if ((root.current?.getBoundingClientRect().top ?? 0) > innerHeight * 0.7) root.current?.scrollIntoView();
  }, [asked.times]);
  return (
    <section class="views" aria-label="Analyses" ref={root}>
      <Tabs label="Analyses" tabs={tabs} chosen={view} onChoose={onView} />
      {tabs.map(([id]) => (
        <TabPanel key={id} id={id} isShown={id === view}>
          {contentOf(id)}
        </TabPanel>
      ))}
    </section>
  );
}
