import type { JSX } from "preact";
import { isInputError } from "../../common/input-error.ts";
import { own, type PlainRecord } from "../../common/plain.ts";
import { counted } from "../../common/text.ts";
import { labelOf } from "../../engine/api/field.ts";
import { listed, valueText } from "../../report/words.ts";
import { changeScenario, valueAt } from "../../scenario/change-scenario.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { VARIANT } from "../../scenario/sweep/grid.ts";
import { useTools } from "../context.ts";
import { Fold } from "../parts/controls.tsx";
import { attempt, type CheckedText } from "../text/check.ts";
import { inFormWords } from "../text/form-words.ts";

function inWords(scenario: Scenario): string[] {
  return scenario.warnings.map((warning) => inFormWords(warning, scenario));
}

/** Whether an entry is the scenario's own, and has been given no figure yet. */
export function isBlank({ ruleset, document }: Scenario, catalog: string, id: string): boolean {
  const written = own(document[catalog] as Record<string, PlainRecord> | undefined, id);
  return own(ruleset.catalogs?.[catalog].entries, id) === undefined && Object.keys(written ?? {}).length === 0;
}

function blankEntries(present: Scenario): string[] {
  return Object.entries(present.cells[0].setup.catalogs).flatMap(([catalog, entries]) =>
    Object.keys(entries)
      .filter((id) => isBlank(present, catalog, id))
      .map(
        (id) =>
          `${labelOf(id)} has no figures yet. Give it some where it is used, or under Rules, ${labelOf(catalog)}.`,
      ),
  );
}

/** Every warning that the command line gives, for the scenario and for its own values. */
function warningsAbout({ scenario, present, ownFault }: CheckedText): string[] {
  const held =
    ownFault && `${inFormWords(ownFault.problem, scenario)} The verdict is therefore for one case of the sweep.`;
  return [...new Set([...(held ? [held] : []), ...inWords(present), ...inWords(scenario), ...blankEntries(present)])];
}

/** The warnings that a scenario has gained by a sweep or a change. */
export function warningsBeyond(changed: Scenario, { scenario, present }: CheckedText): string[] {
  const known = new Set([...inWords(scenario), ...inWords(present)]);
  return inWords(changed).filter((warning) => !known.has(warning));
}

export function likeVariants({ axes: [axis], cells }: Scenario): string[] {
  if (axis?.path !== VARIANT) return [];
  const each = cells.length / axis.values.length;
  const groups = new Map<string, string[]>();
  for (const [at, name] of axis.values.entries()) {
    const key = JSON.stringify(cells[at * each].setup);
    groups.set(key, [...(groups.get(key) ?? []), `“${name}”`]);
  }
  const alike = [...groups.values()].filter(({ length }) => length > 1);
  return alike.map((names) => `The variants ${listed(names)} come to the same scenario, so they cannot differ.`);
}

/** Changes to the surroundings since a pin, which a stage's own surroundings hide. */
export function maskedSince(pinned: Scenario, checked: CheckedText): string[] {
  const { present } = checked;
  const [was, is] = [pinned, present].map((each) => valueAt(each, each.cells[0], "environment") as PlainRecord);
  const changes = Object.keys(present.ruleset.environment ?? {})
    .filter((key) => valueText(was[key]) !== valueText(is[key]))
    .map((key) => ({ path: `environment.${key}`, value: is[key] ?? null }));
  const changed = attempt(() => changeScenario(present, changes));
  return isInputError(changed) ? [] : warningsBeyond(changed, checked);
}

const MOST_OPEN = 3;

/** None is left out, but a long list is folded. */
export function Cautions({ cautions }: { cautions: readonly string[] }): JSX.Element {
  const paragraphs = cautions.map((caution) => (
    <p key={caution} class="caution">
      {caution}
    </p>
  ));
  if (cautions.length <= MOST_OPEN + 1) return <>{paragraphs}</>;
  return (
    <>
      {paragraphs.slice(0, MOST_OPEN)}
      <Fold title={counted(cautions.length - MOST_OPEN, "more warning")}>{paragraphs.slice(MOST_OPEN)}</Fold>
    </>
  );
}

/** What stands above the verdict. */
export function ScenarioCautions({ checked }: { checked: CheckedText }): JSX.Element {
  const mistake = "The YAML has a mistake, so these figures are for an earlier version of it.";
  return <Cautions cautions={useTools().store.error ? [mistake] : warningsAbout(checked)} />;
}
