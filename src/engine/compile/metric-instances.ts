import { capitalised } from "../../common/text.ts";
import type { Tally } from "../../stats/tally.ts";
import { isOfSide, kindOf, type Metric, type MetricInfo, type Role, unitOf } from "../api/metric.ts";
import type { AnyRuleset } from "../api/ruleset.ts";
import type { Character } from "../api/scene.ts";
import type { Setup } from "../api/setup.ts";
import { type CompiledStage, DRAW, SKIPPED, TIMEOUT } from "./compiled-stage.ts";

/** What is known of a metric's values before any trial. Its tallies take it over, so no member is undefined. */
export type MetricBounds = Pick<Tally, "floor" | "ceiling" | "endsEarly">;

function mostTicks(stages: readonly CompiledStage[]): number {
  return stages.reduce((sum, { ticks }) => sum + ticks, 0);
}

/** The most that a clock can read after these stages, unless dice add time of their own. */
function boundsOfClock(clock: string, stages: readonly CompiledStage[]): MetricBounds {
  const timed = stages.filter(({ stage }) => stage.clock === clock);
  if (timed.some(({ plan }) => plan.extraTime)) return { floor: 0 };
  return { floor: 0, ceiling: mostTicks(timed), ...(timed.some(({ contends }) => contends) && { endsEarly: true }) };
}

/** Of one metric about these `members`, over these stages. */
function boundsOf(metric: Metric, members: readonly Character[], stages: readonly CompiledStage[]): MetricBounds {
  if (metric.type === "count") return { floor: 0, ceiling: members.length };
  if (metric.type === "time") return boundsOfClock(metric.clock, stages);
  if ((metric.type !== "mean" && metric.type !== "sum") || members.length === 0) return {};
  const { floor, ceiling } = metric.bounds?.(members[0].sheet, stages[0].scene.table) ?? {};
  // A stage reports its own part of a sum, which may be none of it.
  const least = metric.type === "sum" ? Math.min(0, floor ?? Number.NaN) : floor;
  return { ...(Number.isFinite(least) && { floor: least }), ...(Number.isFinite(ceiling) && { ceiling }) };
}

/** Where a metric instance's readings come from. The engine's own are a contest's `outcome` and `length`. */
export type Source =
  Metric | { readonly type: "outcome"; readonly outcome: number } | { readonly type: "length" | "formula" };

/** One metric of one cell. A trial writes its readings to the slots from `slot` on, one for each copy. */
export interface MetricInstance {
  readonly info: MetricInfo;
  readonly source: Source;
  /** The stage that it is about; -1 for the whole scenario. */
  readonly stage: number;
  readonly members: readonly Character[];
  readonly slot: number;
  readonly copies: number;
  readonly scale: number | undefined;
  readonly bounds: MetricBounds;
}

type Draft = Omit<MetricInstance, "slot" | "stage">;

/** These describe one stage's own part; the others are states, which every stage has. */
const PER_STAGE: readonly Metric["type"][] = ["sum", "count", "time", "world"];

const SKIPPING: Draft = {
  info: { id: "skipped", family: "skipped", kind: "chance", label: "The stage is skipped", role: "skipped" },
  source: { type: "outcome", outcome: SKIPPED },
  members: [],
  copies: 1,
  scale: undefined,
  bounds: {},
};

function contestInstances(contests: readonly CompiledStage[], setup: Setup): Draft[] {
  if (contests.length === 0) return [];
  const clock = contests[contests.length - 1].stage.clock ?? "tick";
  const single = (info: MetricInfo, source: Source, bounds = {}): Draft => ({
    info,
    source,
    members: [],
    copies: 1,
    scale: undefined,
    bounds,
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
      { floor: 0, ceiling: mostTicks(contests), endsEarly: true },
    ),
  ];
}

function familyInstances(
  family: string,
  metric: Metric,
  compiledStages: readonly CompiledStage[],
  setup: Setup,
  everyone: readonly Character[],
): Draft[] {
  const { type, role, cause } = metric;
  const kind = kindOf(metric);
  const unit = unitOf(metric);
  const leading = compiledStages.filter((compiled) => compiled.plan.headline?.includes(family));
  const around = metric.label.split("{who}");
  const draft = (id: string, name: string, members: readonly Character[], side?: string, character?: string): Draft => {
    const label = around.join(name);
    const leads = leading.some(
      (compiled) => type === "world" || members.some((member) => compiled.scene.who.includes(member.id)),
    );
    const info = { id, family, kind, label, unit, role, cause, character, side, headline: leads || undefined } as const;
    return {
      info,
      source: metric,
      members,
      copies: character === undefined ? 1 : members.length,
      scale: type === "world" ? metric.scale : undefined,
      bounds: boundsOf(metric, members, compiledStages),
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

/**
 * A cell's metrics, in the order that results list them: the whole scenario's, then each stage's. Given the `wanted` ids,
 * it leaves out the ruleset's families that none of them names.
 */
export function metricInstancesOf(
  ruleset: AnyRuleset,
  setup: Setup,
  compiledStages: readonly CompiledStage[],
  everyone: readonly Character[],
  wanted: readonly string[] | undefined,
): MetricInstance[] {
  const affects = (compiled: CompiledStage, family: string): boolean =>
    ruleset.metrics?.[family].always || (compiled.plan.reports?.includes(family) ?? true);
  const { requested } = compiledStages[0].scene.table;
  const families = Object.entries(ruleset.metrics ?? {}).filter(
    ([family, { onRequest }]) =>
      (wanted?.some((id) => id.includes(family)) ?? true) &&
      (!onRequest || requested.includes(family)) &&
      compiledStages.some((compiled) => affects(compiled, family)),
  );
  const draftsOver = (span: readonly CompiledStage[]): Draft[] => [
    ...contestInstances(
      span.filter((compiled) => compiled.contends),
      setup,
    ),
    ...families
      .filter(([family, { type }]) => !PER_STAGE.includes(type) || span.some((compiled) => affects(compiled, family)))
      .filter(([, metric]) => span.length === 1 || !(metric.type === "sum" && metric.isChanceOfStage))
      .flatMap(([family, metric]) => familyInstances(family, metric, span, setup, everyone)),
  ];

  const instances: MetricInstance[] = [];
  let slot = 0;
  const add = ({ source, members, copies, scale, bounds }: Draft, info: MetricInfo, stage: number): void => {
    instances.push({ info, source, stage, members, slot, copies, scale, bounds });
    slot += copies;
  };
  for (const draft of draftsOver(compiledStages)) add(draft, draft.info, -1);
  compiledStages.forEach((compiled, position) => {
    const stage = compiled.scene.id;
    const own = compiledStages.length > 1 ? draftsOver([compiled]) : [];
    for (const draft of compiled.isConditional ? [SKIPPING, ...own] : own) {
      add(draft, { ...draft.info, id: `${stage}/${draft.info.id}`, stage, headline: undefined }, position);
    }
  });
  return instances;
}
