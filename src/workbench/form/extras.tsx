import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Plain } from "../../common/plain.ts";
import { capitalised } from "../../common/text.ts";
import { counted } from "../../report/format.ts";
import { listed, valueText } from "../../report/words.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { useTools } from "../context.ts";
import { IconButton } from "../parts/icon.tsx";
import { commentedIn, removeComments, removeSection, removeSweep, removeVariant } from "../text/edits/extras.ts";
import { followPath } from "../text/paths.ts";
import { documentOf } from "../text/print.ts";
import type { FormEdit } from "../text/rewrite.ts";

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
export function Extras(): JSX.Element | null {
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
