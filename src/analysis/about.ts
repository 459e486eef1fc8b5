import { isSame, own, type Plain } from "../common/plain.ts";
import { VERSION } from "../common/version.ts";
import type { MetricInfo } from "../engine/api/metric.ts";
import type { AnyRuleset } from "../engine/api/ruleset.ts";
import type { Setup } from "../engine/api/setup.ts";
import { compile } from "../engine/compile/program.ts";
import { problemsOf } from "../engine/compile/resolved-scenario.ts";
import type { Cell, Scenario } from "../scenario/scenario.ts";
import type { About, ReliedOn } from "./results.ts";
import { tacticsInForce } from "./tactics/tactics.ts";

/** The metrics of one cell, in the order that its tallies have. */
export function metricsOf(ruleset: AnyRuleset, setup: Setup): MetricInfo[] {
  return compile(ruleset, setup).instances.map(({ info }) => info);
}

function firstOfEach<T extends { readonly id: string }>(items: Iterable<T>): T[] {
  const seen = new Map<string, T>();
  for (const item of items) if (!seen.has(item.id)) seen.set(item.id, item);
  return [...seen.values()];
}

/** The same text for equal values, whatever the order of their keys. */
function spelling(value: Plain): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const parts = Object.entries(value).map(([key, part]) => `${key}:${spelling(part)}`);
  return `{${parts.sort()}}`;
}

/** The entries of catalogs that stand in for figures which the game does not give, and that someone has. */
function standIns({ catalogs = {} }: AnyRuleset, setups: readonly Setup[]): ReliedOn[] {
  const held = new Set(setups.flatMap(({ characters }) => characters.flatMap(({ sheet }) => Object.values(sheet))));
  return Object.entries(catalogs).flatMap(([catalog, { assumed = {}, entries }]) =>
    Object.entries(assumed).flatMap(([id, meaning]): ReliedOn[] =>
      held.has(id) && isSame(setups[0].catalogs[catalog][id], { ...setups[0].catalogs[catalog][id], ...entries[id] })
        ? [{ key: `${catalog}.${id}`, basis: "assumed", meaning, default: entries[id], values: [entries[id]] }]
        : [],
    ),
  );
}

function reliedOn({ settings = {} }: AnyRuleset, setups: readonly Setup[], topics: ReadonlySet<string>): ReliedOn[] {
  const everyRules = [...new Set(setups.map(({ rules }) => rules))];
  return Object.entries(settings).flatMap(([key, setting]) => {
    const { basis = "book", meaning, page, topic } = setting;
    const usual = setting.default ?? null;
    const spelled = new Map(
      everyRules.map((rules) => own(rules, key) ?? null).map((value) => [spelling(value), value]),
    );
    const isChanged = spelled.size > 1 || !spelled.has(spelling(usual));
    const isInPlay = topic === undefined || topics.has(topic);
    if (!isChanged && !(isInPlay && (basis === "reading" || basis === "assumed"))) return [];
    const values = [...spelled.values()];
    return {
      key,
      basis,
      meaning,
      page,
      values,
      default: usual,
      choices: setting.type === "choice" ? setting.choices : undefined,
    };
  });
}

/** Everything that results say about their scenario. `played` are what an analysis played in place of its cells. */
export function aboutOf(
  scenario: Scenario,
  seed: number,
  played: readonly Pick<Cell, "setup">[] = scenario.cells,
): About {
  const { name, description, ruleset, document, axes, featured } = scenario;
  const setups = played.map(({ setup }) => setup);
  const lead = scenario.cells[featured].setup;
  const metrics = new Map<string, MetricInfo>();
  const topics = new Set<string>();
  const notes = new Set<string>();
  for (const setup of setups) {
    const { instances, compiledStages } = compile(ruleset, setup);
    for (const { info } of instances) if (!metrics.has(info.id) || info.headline) metrics.set(info.id, info);
    for (const topic of compiledStages.flatMap(({ plan }) => plan.topics ?? [])) topics.add(topic);
    for (const { message } of problemsOf(ruleset, setup)) notes.add(message);
  }
  const about: About = {
    name,
    description,
    seed,
    tool: { name: "lethality", version: VERSION },
    ruleset: { id: ruleset.id, title: ruleset.title, credit: ruleset.credit, plugin: ruleset.isPlugin },
    scenario: document,
    axes,
    featured,
    sides: firstOfEach(setups.flatMap(({ sides }) => sides)).map(({ id, name }) => ({ id, name })),
    characters: firstOfEach(setups.flatMap(({ characters }) => characters)).map(({ id, name, side }) => ({
      id,
      name,
      side,
    })),
    stages: firstOfEach(setups.flatMap(({ stages }) => stages)).map(({ id, name, kind, who }) => ({
      id,
      name,
      kind,
      who: lead.stages.find((stage) => stage.id === id)?.who ?? who,
    })),
    metrics: [...metrics.values()],
    reliedOn: [...reliedOn(ruleset, setups, topics), ...standIns(ruleset, setups)],
    ...tacticsInForce(ruleset, lead),
    notes: [...notes],
    ...warningsOf(scenario),
  };
  // As it will be stored: no undefined members.
  return JSON.parse(JSON.stringify(about));
}

/** A warning starts with its place: `a/b.csv:3: `, or else `a/b.csv: `. A flag is no file. */
const PLACE = /^(?!--)(?:.*?:\d+: |.*?: )/;

/** Results are shared, and must be the same wherever they were made, so a file is named without its folder. */
function withoutFolders(warning: string): string {
  return warning.replace(PLACE, (place) => place.replace(/^.*[\\/]/, ""));
}

/** The member of results that holds these warnings, each once. There is none if there are none. */
export function storedWarnings(warnings: readonly string[]): Pick<About, "warnings"> {
  return warnings.length > 0 ? { warnings: [...new Set(warnings)] } : {};
}

export function warningsOf(...scenarios: readonly Pick<Scenario, "warnings">[]): Pick<About, "warnings"> {
  return storedWarnings(scenarios.flatMap(({ warnings }) => warnings.map(withoutFolders)));
}
