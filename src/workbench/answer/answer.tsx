import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Results } from "../../analysis/results.ts";
import { counted } from "../../common/text.ts";
import { methodText } from "../../report/run/method.ts";
import { paramsText } from "../../report/words.ts";
import { UnusedContext, useTools, type View } from "../context.ts";
import { Icon } from "../parts/controls.tsx";
import { Menu, type MenuItem, MenuItems } from "../parts/menu.tsx";
import { useOdds } from "../work/odds.ts";
import { type PageTask, taskKey } from "../work/use-task.ts";
import { ScenarioCautions } from "./cautions.tsx";
import type { Pin } from "./compare-view.tsx";
import { GreyedWhileStale, Status, useIsStale } from "./findings.tsx";
import { closeCall, contenders, type GoalRow, lastContestWins, usualGoal, usualTuning } from "./tune-goal.ts";
import { loneVerdict, VerdictCard } from "./verdict.tsx";
import type { Asked } from "./views.tsx";
import { type TuningStart, Views } from "./views.tsx";

interface MoreAnswersProps {
  readonly odds: Results | undefined;
  onTune(goals: readonly GoalRow[]): void;
}

/** The answers that the first screen has no room for. Each is offered only where the scenario can give it. */
function MoreAnswers({ odds, onTune }: MoreAnswersProps): JSX.Element {
  const { store, ask } = useTools();
  const choicesFor = (results: Results): MenuItem[] => {
    const hasTactics = Object.values(store.checked?.present.ruleset.traits ?? {}).some(({ tactic }) => tactic);
    const [ours, ...others] = hasTactics ? contenders(results) : [];
    const enemy = others.find(({ id }) => lastContestWins(results).some(({ side }) => side === id)) ?? others.at(0);
    const goals = closeCall(results);
    return [
      ours && {
        label: "Find our best plan",
        aside: `The tactics that win most often for ${ours.name}`,
        choose: () => ask("plan", ours.id),
      },
      enemy && {
        label: "Play the enemy well",
        aside: `The same for ${enemy.name}`,
        choose: () => ask("plan", enemy.id),
      },
      lastContestWins(results).length === 2 && {
        label: "Tune to an even fight",
        aside: "Each side wins about half of the time",
        choose: () => onTune([usualGoal(results, undefined, 0)]),
      },
      goals && {
        label: "Tune to a close call",
        aside: "Someone probably drops, but a death is under 5%",
        choose: () => onTune(goals),
      },
      {
        label: "Ask your own question",
        aside: "Such as how often you win but lose someone",
        choose: () => ask("question"),
      },
      { label: "Print the sheet", aside: "The verdict and its tables, for the table", choose: () => setTimeout(print) },
    ].filter((choice) => !!choice);
  };
  return (
    <Menu label="More" icon="down" kind="more-answers">
      {(close) =>
        odds ? <MenuItems choices={choicesFor(odds)} close={close} /> : <p class="hint">These need the odds.</p>
      }
    </Menu>
  );
}

/** On a phone the form scrolls the verdict out of sight, so its first sentence stays at the foot. It is also what is read aloud. */
function Ticker({ odds }: { odds: PageTask<Results> }): JSX.Element {
  const { checked, error } = useTools().store;
  const isStale = useIsStale(odds);
  const [isCovered, setCovered] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setCovered(!entries.at(-1)?.isIntersecting), {
      rootMargin: "-200px 0px 0px",
    });
    observer.observe(document.getElementById("odds") as Element);
    return () => observer.disconnect();
  }, []);
  const verdict = checked && odds.value && !isStale ? loneVerdict(odds.value, checked.present) : "";
  const excuse = error
    ? "No odds until the YAML is put right."
    : odds.phase === "waiting"
      ? "Working…"
      : "No odds yet.";
  return (
    <>
      <p class="unseen" role="status" aria-label="Verdict">
        {odds.phase === "rough" || odds.phase === "refining" ? "" : verdict}
      </p>
      <p class="ticker" aria-hidden="true" hidden={!isCovered}>
        {verdict || excuse}
      </p>
    </>
  );
}

function isSharper({ cells: [cell] }: Results, { cells: [other] }: Results): boolean {
  return other.method === "sample" && cell.trials > other.trials;
}

interface AnswerProps {
  readonly asked: Asked;
  /** The editor, which on a phone stands between the verdict and the rest. */
  readonly children: ComponentChildren;
  onView(view: View): void;
}

export function AnswerPane({ asked, onView, children }: AnswerProps): JSX.Element {
  const { store, campaign, executor, ask } = useTools();
  const [pin, setPin] = useState<Pin>();
  const [tuning, setTuning] = useState<TuningStart>({ count: 0, goals: [] });
  const { checked } = store;
  const present = checked?.present;
  const { sampled, best: odds } = useOdds(checked, executor);
  const results = odds.value;
  const isStale = useIsStale(odds);
  // A pin that was put in early goes on sharpening for as long as the scenario stays the same.
  const isPinned = pin && present && !isStale && taskKey(pin.present) === taskKey(present);
  const isWhole = sampled.phase === "settled";
  if (isPinned && results && results !== pin.results && (isWhole || isSharper(results, pin.results)))
    setPin({ ...pin, results });
  const tuneAfresh = (goals: readonly GoalRow[]): void => {
    setTuning({ count: tuning.count + 1, goals });
    ask("tune", "");
  };
  const usual = usualTuning(results);
  const keep = (): void => {
    if (present && results) setPin({ present, text: store.text, encounter: campaign.current.id, results });
    ask("compare");
  };
  return (
    <>
      <section id="odds" class="odds" aria-label="The odds">
        <h1>{checked?.scenario.name ?? "No answer yet"}</h1>
        {checked === undefined ? (
          <p class="lede">The scenario cannot be read. Put its YAML right, or Undo.</p>
        ) : (
          <>
            {checked.scenario.description && <p class="lede">{checked.scenario.description}</p>}
            <ScenarioCautions checked={checked} />
            <div class="card">
              <Status
                task={odds}
                size={`${counted(checked.present.trials, "trial")} of ${counted(checked.present.cells[0].setup.characters.length, "character")}`}
              >
                {results &&
                  [
                    paramsText(results.axes, results.cells[0].params),
                    results.cells[0].method === "exact"
                      ? "Exact odds, from every way that the dice can fall."
                      : `${methodText(results.cells[0])}, seed ${results.seed}.`,
                  ]
                    .filter(Boolean)
                    .join(", ")}
              </Status>
              <GreyedWhileStale task={odds}>{results && <VerdictCard results={results} />}</GreyedWhileStale>
              <div class="actions">
                <button type="button" class="primary" disabled={isStale} onClick={() => tuneAfresh(usual.goals)}>
                  <Icon name="tune" /> {usual.label}
                </button>
                <button type="button" disabled={isStale} onClick={keep}>
                  <Icon name="pin" /> Pin to compare
                </button>
                <button type="button" disabled={isStale} onClick={() => ask("replay", "")}>
                  <Icon name="replay" /> Replay the worst trial
                </button>
                <MoreAnswers odds={results} onTune={tuneAfresh} />
              </div>
            </div>
          </>
        )}
      </section>
      <UnusedContext.Provider value={(!isStale && results?.unused) || []}>{children}</UnusedContext.Provider>
      {checked && (
        <Views
          key={store.openings}
          checked={checked}
          odds={sampled}
          best={odds}
          pin={pin}
          tuning={tuning}
          asked={asked}
          onView={onView}
        />
      )}
      <Ticker odds={odds} />
    </>
  );
}
