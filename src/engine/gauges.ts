import { capitalised } from "../common/capitalised.ts";
import { type Act, DRAW, TIMEOUT } from "./act.ts";
import { isOfSide, kindOf, type Metric, type MetricInfo, type Role, unitOf } from "./metric.ts";
import type { AnyRuleset } from "./ruleset.ts";
import type { Character } from "./scene.ts";
import type { Setup } from "./setup.ts";

/** Where a gauge's readings come from. The engine's own are a contest's `outcome` and `length`. */
export type Source = Metric | { readonly type: "outcome"; readonly outcome: number } | { readonly type: "length" };

/** One metric of one cell. A trial writes its readings to the slots from `slot` on, one for each copy. */
export interface Gauge {
  readonly info: MetricInfo;
  readonly source: Source;
  /** The stage that it is about; -1 for the whole scenario. */
  readonly stage: number;
  readonly members: readonly Character[];
  readonly slot: number;
  readonly copies: number;
  readonly scale: number | undefined;
  readonly ceiling: number | undefined;
}

type Draft = Omit<Gauge, "slot" | "stage">;

/** These describe one stage's own part; the others are states, which every stage has. */
const PER_STAGE: readonly Metric["type"][] = ["sum", "count", "time", "world"];

function contestGauges(contests: readonly Act[], setup: Setup): Draft[] {
  if (contests.length === 0) return [];
  const clock = contests[contests.length - 1].stage.clock ?? "tick";
  const single = (info: MetricInfo, source: Source): Draft => ({
    info,
    source,
    members: [],
    copies: 1,
    scale: undefined,
    ceiling: undefined,
  });
  const ending = (family: string & Role, label: string, outcome: number, side?: string): Draft =>
    single(
      side
        ? { id: `${family}.${side}`, family, kind: "chance", label, role: family, side, headline: true }
        : { id: family, family, kind: "chance", label, role: family },
      { type: "outcome", outcome },
    );
  const unit = `${clock}s`;
  return [
    ...setup.sides.map(({ id, name }, place) => ending("win", `Win for ${name}`, place, id)),
    ending("draw", "Draw", DRAW),
    ending("timeout", "Timeout", TIMEOUT),
    single(
      { id: unit, family: unit, kind: "mean", label: capitalised(unit), unit, role: "length" },
      { type: "length" },
    ),
  ];
}

/** The most that a clock can read after these stages, unless dice decide. */
function horizonOf(acts: readonly Act[], clock: string): number | undefined {
  const timed = acts.filter((act) => act.stage.clock === clock);
  if (timed.some((act) => act.contends || act.plan.extraTime)) return undefined;
  return timed.reduce((sum, act) => sum + act.ticks, 0);
}

function familyGauges(
  family: string,
  metric: Metric,
  acts: readonly Act[],
  setup: Setup,
  everyone: readonly Character[],
): Draft[] {
  const { type, role, cause } = metric;
  const kind = kindOf(metric);
  const unit = unitOf(metric);
  const leading = acts.filter((act) => act.plan.headline?.includes(family));
  const around = metric.label.split("{who}");
  const draft = (id: string, name: string, members: readonly Character[], side?: string, character?: string): Draft => {
    const label = around.join(name);
    const leads = leading.some(
      (act) => type === "world" || members.some((member) => act.scene.who.includes(member.id)),
    );
    const info = { id, family, kind, label, unit, role, cause, character, side, headline: leads || undefined } as const;
    return {
      info,
      source: metric,
      members,
      copies: character === undefined ? 1 : members.length,
      scale: type === "world" ? metric.scale : undefined,
      ceiling: type === "count" ? members.length : type === "time" ? horizonOf(acts, metric.clock) : undefined,
    };
  };
  if (type === "world") return [draft(family, "", [])];
  if (isOfSide(metric)) {
    return setup.sides.map(({ id, name }) =>
      draft(
        `${family}.${id}`,
        name,
        everyone.filter((each) => each.side === id),
        id,
      ),
    );
  }
  return setup.characters.map(({ id, name, side }) =>
    draft(
      `${family}.${id}`,
      name,
      everyone.filter((each) => each.id === id),
      side,
      id,
    ),
  );
}

/** A cell's metrics, in the order that results list them: the whole scenario's, then each stage's. */
export function gaugesOf(
  ruleset: AnyRuleset,
  setup: Setup,
  acts: readonly Act[],
  everyone: readonly Character[],
): Gauge[] {
  const affects = (act: Act, family: string): boolean =>
    ruleset.metrics?.[family].always || (act.plan.reports?.includes(family) ?? true);
  const families = Object.entries(ruleset.metrics ?? {}).filter(([family]) => acts.some((act) => affects(act, family)));
  const draftsOver = (span: readonly Act[]): Draft[] => [
    ...contestGauges(
      span.filter((act) => act.contends),
      setup,
    ),
    ...families
      .filter(([family, { type }]) => !PER_STAGE.includes(type) || span.some((act) => affects(act, family)))
      .flatMap(([family, metric]) => familyGauges(family, metric, span, setup, everyone)),
  ];

  const gauges: Gauge[] = [];
  let slot = 0;
  const add = ({ source, members, copies, scale, ceiling }: Draft, info: MetricInfo, stage: number): void => {
    gauges.push({ info, source, stage, members, slot, copies, scale, ceiling });
    slot += copies;
  };
  for (const draft of draftsOver(acts)) add(draft, draft.info, -1);
  if (acts.length === 1) return gauges;
  acts.forEach((act, position) => {
    const stage = act.scene.id;
    for (const draft of draftsOver([act])) {
      add(draft, { ...draft.info, id: `${stage}/${draft.info.id}`, stage, headline: undefined }, position);
    }
  });
  return gauges;
}
