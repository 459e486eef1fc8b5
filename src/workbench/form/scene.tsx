import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { isSame, type Plain, type PlainRecord } from "../../common/plain.ts";
import { capitalised, counted } from "../../common/text.ts";
import { type Field, type Fields, labelOf } from "../../engine/api/field.ts";
import type { StageSetup } from "../../engine/api/setup.ts";
import { hasOwnName } from "../../engine/api/setup.ts";
import { listed, valueText } from "../../report/words.ts";
import { valueAt } from "../../scenario/change-scenario.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { HEADING, schemaOfRuleset } from "../../scenario/schema/schema.ts";
import { usePresent, useTools } from "../context.ts";
import { Fold, IconButton } from "../parts/controls.tsx";
import { AddMenu } from "../parts/menu.tsx";
import { useIdentities } from "../parts/use-identities.ts";
import { commentedIn, removeComments, removeSection, removeSweep, removeVariant } from "../text/edits/sections.ts";
import { addStage, moveStage, removeStage, renameStage, setWho } from "../text/edits/stages.ts";
import { inOneStep, setValue, setValues } from "../text/edits/values.ts";
import { WHO_LABEL } from "../text/form-words.ts";
import { documentOf } from "../text/nodes.ts";
import { followPath, stageTitle } from "../text/paths.ts";
import type { FormEdit } from "../text/rewrite.ts";
import { Boxes, Chips, FieldBox } from "./fields.tsx";
import { optionsOf, requiredValues, startingValue } from "./options.ts";

const MOST_OPEN_STAGES = 2;

function fieldsWhere(fields: Fields = {}, isKept: (field: Field, key: string) => unknown): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([key, field]) => isKept(field, key)));
}

function StageCard({ stage, at }: { stage: StageSetup; at: number }): JSX.Element {
  const { store } = useTools();
  const { ruleset, cells } = usePresent();
  const { stages, characters } = cells[0].setup;
  const { kind, name, who, options, environment, ownEnvironment } = stage;
  const { fields, meaning } = schemaOfRuleset(ruleset).stages[kind];
  const keys = ["stages", String(at), kind];
  const isNamed = hasOwnName(stage, at);
  const title = stageTitle(stage, at);
  // With several stages, formulas call one that has no name by its kind and place, such as "fight-3".
  const alias = isNamed ? kind : stages.length > 1 && name;
  const local = fieldsWhere(ruleset.environment, ({ localTo }) => localTo?.includes(kind));
  const others = fieldsWhere(ruleset.environment, (_, key) => !(key in local));
  const own = ownEnvironment
    .map((key) => `${labelOf(key, ruleset.environment?.[key]).toLowerCase()}: ${valueText(environment[key])}`)
    .join(" · ");
  return (
    <li class="card stage-card" aria-label={`Stage ${at + 1}`}>
      <Fold
        title={`${at + 1}. ${title}`}
        aside={[alias, who.length === 0 && "nobody takes part", own].filter(Boolean).join(" · ")}
        startsOpen={stages.length <= MOST_OPEN_STAGES || !isNamed}
      >
        <p class="hint">{meaning.replaceAll("`", "")}</p>
        <div class="fields">
          <Boxes fields={ruleset.stages[kind].options ?? {}} values={options} keys={keys} />
          <Boxes fields={local} values={environment} keys={[...keys, "environment"]} />
          <FieldBox
            label="Name"
            field={fields.name}
            value={isNamed ? name : undefined}
            editOf={(next) => renameStage(at, next === undefined ? undefined : String(next))}
          />
          {stage.if !== undefined && <Boxes fields={{ if: fields.if }} values={{ if: stage.if }} keys={keys} />}
          <fieldset class="field wide">
            <legend>{WHO_LABEL}</legend>
            <Chips
              options={characters}
              chosen={who}
              toggle={(id) => setWho(at, who.includes(id) ? who.filter((other) => other !== id) : [...who, id])}
            />
          </fieldset>
        </div>
        <Fold title="Its own surroundings" aside={own || "as the scenario's"}>
          <div class="fields">
            <Boxes fields={others} values={environment} keys={[...keys, "environment"]} />
          </div>
          {own && (
            <button
              type="button"
              class="quiet"
              onClick={() => store.act(setValue([...keys, "environment"], undefined))}
            >
              Use the scenario's
            </button>
          )}
        </Fold>
      </Fold>
      {stages.length > 1 && (
        <div class="corner">
          <IconButton
            icon="up"
            label={`Move ${title} earlier`}
            disabled={at === 0}
            onClick={() => store.act(moveStage(at, at - 1))}
          />
          <IconButton
            icon="close"
            label={`Remove ${title}`}
            onClick={() => store.act(removeStage(at), `Removed ${title}.`)}
          />
        </div>
      )}
    </li>
  );
}

interface Extra {
  readonly title: string;
  readonly aside: string;
  readonly removal: FormEdit;
}

function extrasOf(scenario: Scenario, text: string): Extra[] {
  const { written, grid } = scenario.origin;
  const labels = (edits: readonly { path: string }[]): string =>
    listed(edits.map(({ path }) => followPath(scenario, path)?.label ?? path));
  const valuesText = (values: Plain): string =>
    Array.isArray(values) ? values.map(valueText).join(", ") : valueText(values);
  const { metrics, given } = scenario.cells[0].setup;
  const { length } = scenario.expectations;
  return [
    ...grid.sweeps.map(({ axis, target, written: values }) => ({
      title: `the sweep of ${axis.label}`,
      aside: valuesText(values),
      removal: removeSweep(target.keys),
    })),
    ...[...written.variants.values()].map(({ name, edits }) => ({
      title: `the variant “${name}”`,
      aside: edits.length > 0 ? `Changes ${labels(edits)}` : "Changes nothing",
      removal: removeVariant(name, written.variants.size === 1),
    })),
    written.changes.length > 0 && {
      title: "the fixed values",
      aside: labels(written.changes),
      removal: removeSection("set"),
    },
    metrics !== undefined && {
      title: "your own metrics",
      aside: listed(metrics.map(({ id }) => id)),
      removal: removeSection("metrics"),
    },
    given !== undefined && {
      title: "the condition on every figure",
      aside: `Given ${given}`,
      removal: removeSection("given"),
    },
    length > 0 && {
      title: "the expectations",
      aside: `${counted(length, "claim")} for “lethality check”`,
      removal: removeSection("expect"),
    },
    commentedIn(documentOf(text)).length > 0 && {
      title: "the comments",
      aside: "Notes in the YAML",
      removal: removeComments,
    },
  ].filter((extra) => extra !== false);
}

/** What a scenario holds besides the values in the form. */
function Extras(): JSX.Element | null {
  const { store } = useTools();
  const { checked, text } = store;
  const extras = useMemo(() => (checked ? extrasOf(checked.scenario, text) : []), [checked]);
  if (extras.length === 0) return null;
  return (
    <section aria-label="Also in this scenario">
      <h2>Also in this scenario</h2>
      <ul class="card extras">
        {extras.map(({ title, aside, removal }) => (
          <li key={title}>
            <span>
              <b>{capitalised(title)}</b> <small>{aside}</small>
            </span>
            <IconButton
              icon="close"
              label={`Remove ${title}`}
              onClick={() => store.act(removal, `Removed ${title}.`)}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}

/** Which of the scenario's surroundings count for nothing in which stage. */
function Overrides({ fields }: { fields: Fields }): JSX.Element | null {
  const { cells } = usePresent();
  const sentences = cells[0].setup.stages.flatMap((stage, at) => {
    const labels = stage.ownEnvironment.filter((key) => key in fields).map((key) => labelOf(key, fields[key]));
    return labels.length === 0 ? [] : `${listed(labels)} in ${stageTitle(stage, at)}`;
  });
  if (sentences.length === 0) return null;
  return <p class="hint">A stage's own surroundings count instead of these: {sentences.join("; ")}.</p>;
}

export function SceneForm(): JSX.Element {
  const { store } = useTools();
  const present = usePresent();
  const { ruleset, cells, name, description, trials, seed } = present;
  const { setup } = cells[0];
  const environment = valueAt(present, cells[0], "environment") as PlainRecord;
  // What is of one place is set on its stage, unless the file has already set it for all of them.
  const shared = fieldsWhere(
    ruleset.environment,
    (field, key) => !field.localTo || !isSame(environment[key], field.default),
  );
  const identities = useIdentities(setup.stages.map(({ kind, options }) => JSON.stringify([kind, options])));

  /**
   * A stage may need something of its surroundings that they lack, and only the ruleset knows what. Words, such as a
   * climate and a season, are tried before a figure, since a temperature would override a climate that is picked later.
   */
  const add = (kind: string): void => {
    const stage = addStage(kind, requiredValues(ruleset.stages[kind].options, setup));
    const problem = store.edit(stage);
    if (problem === undefined) return;
    const unset = Object.entries(ruleset.environment ?? {}).filter(([key]) => environment[key] === undefined);
    for (const fields of [unset.filter(([, field]) => optionsOf(field, setup)), ...unset.map((each) => [each])]) {
      const values = Object.fromEntries(fields.map(([key, field]) => [key, startingValue(field, setup)]));
      const given = listed(fields.map(([key, field]) => `${labelOf(key, field)} is now ${valueText(values[key])}`));
      const done = `For ${labelOf(kind)}, ${given}. Change that under Surroundings.`;
      if (store.edit(inOneStep(stage, setValues(["environment"], values)), { done }) === undefined) return;
    }
    store.tell({ text: `Not added. ${problem}`, tone: "refused" });
  };
  const kinds = Object.entries(ruleset.stages).map(([kind, { meaning }]) => ({
    label: labelOf(kind),
    aside: meaning.replaceAll("`", ""),
    choose: () => add(kind),
  }));
  return (
    <>
      <section aria-label="Surroundings" hidden={Object.keys(ruleset.environment ?? {}).length === 0}>
        <h2>Surroundings</h2>
        <Overrides fields={shared} />
        <div class="card fields two">
          <Boxes fields={shared} values={environment} keys={["environment"]} />
        </div>
      </section>
      <section aria-label="Stages">
        <h2>Stages</h2>
        <ol class="stages">
          {setup.stages.map((stage, at) => (
            <StageCard key={identities[at].key} stage={stage} at={at} />
          ))}
        </ol>
        <AddMenu label="Add a stage" choices={kinds} />
      </section>
      <section aria-label="Title and trials">
        <h2>Title and trials</h2>
        <div class="card fields two heading">
          <Boxes fields={HEADING} values={{ name, ...(description && { description }), trials, seed }} keys={[]} />
        </div>
      </section>
      <Extras />
    </>
  );
}
