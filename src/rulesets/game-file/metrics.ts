import { mapValues } from "../../common/plain.ts";
import { quote } from "../../common/text.ts";
import type { Roll } from "../../dice/dice.ts";
import { labelOf } from "../../engine/api/field.ts";
import type { Metric } from "../../engine/api/metric.ts";
import { constantIn } from "./attributes.ts";
import { movesOf } from "./compile/changed.ts";
import { labelGiven } from "./compile/quantities.ts";
import { refuse } from "./compile/refuse.ts";
import { routineOf, testOf } from "./compile/routine.ts";
import type { Rulebook } from "./compile/rulebook.ts";
import { anyOf, ifElse, ONE, read, ZERO } from "./compile/term.ts";
import type { AttributeDefinition, Row } from "./definition.ts";
import {
  conditionKey,
  DAMAGE_DEALT,
  type FileGame,
  GOT_UP,
  GOT_UP_IN_STAGE,
  numbersOf,
  type Person,
  STAGES_DOWN,
  STARTED_DOWN,
} from "./game.ts";

type Metrics = Record<string, Metric<FileGame>>;

const ENGINE_FAMILIES = ["win", "draw", "timeout", "rounds", "skipped"];

export function timeFamily(clock: string, event: "down" | "dead"): string {
  return `${clock}sTo${event === "down" ? "Down" : "Death"}`;
}

/** The times that a stage with this clock reports. Every other family but `damageDealt` is always reported. */
export function familiesOf({ game }: Rulebook, clock: string | undefined): string[] {
  if (clock === undefined) return [];
  return [timeFamily(clock, "down"), ...(game.dead ? [timeFamily(clock, "dead")] : [])];
}

function attributeMetric(row: Row<AttributeDefinition>, book: Rulebook): Metric<FileGame> {
  const { name, value } = row;
  const label = labelOf(name, { label: labelGiven(row) });
  const isHealth = name === book.health.name;
  const [min, max] = [constantIn(value.min), constantIn(value.max)];
  const { raised, lowered } = movesOf(book.game);
  const canRise = raised.has(name) && value.max?.text !== `start.${name}`;
  return {
    type: "mean",
    role: isHealth ? "health" : undefined,
    label: `{who}'s ${label}${isHealth ? " left" : ""}`,
    unit: label,
    of: routineOf(read("actor", name)),
    bounds(sheet) {
      const start = sheet[name] as Roll;
      return {
        floor: lowered.has(name) ? (min === undefined ? undefined : Math.min(min, start.min)) : start.min,
        ceiling: canRise ? (max === undefined ? undefined : Math.max(max, start.max)) : start.max,
      };
    },
  };
}

function statusMetrics(book: Rulebook): Metrics {
  const { isDown, isDead, game } = book;
  const wasDown = wasDownBy(GOT_UP, book);
  return {
    standing: { type: "chance", role: "standing", label: "{who} is still standing", of: (who: Person) => !isDown(who) },
    down: { type: "chance", role: "down", label: "{who} is down", of: isDown },
    ...(game.dead && { dead: { type: "chance", role: "dead", label: "{who} dies", of: isDead } }),
    everDown: { type: "chance", role: "everDown", label: "{who} goes down at some time", of: wasDown },
    anyDown: { type: "any", role: "anyDown", label: "Someone of {who} goes down", of: wasDown },
    ...(game.dead && { anyDead: { type: "any", role: "anyDead", label: "Someone of {who} dies", of: isDead } }),
    wiped: { type: "all", role: "wiped", label: "None of {who} is left standing", of: isDown },
    ...(game.dead && {
      deaths: { type: "count", role: "deaths", label: "Deaths among {who}", unit: "deaths", of: isDead },
    }),
  };
}

function wasDownBy(key: string, book: Rulebook): (character: Person) => boolean {
  const hasFallen = ifElse(read("actor", STARTED_DOWN), ZERO, book.scope.meaningOf("down").term);
  return testOf(book.canGetUp ? anyOf([ifElse(read("actor", key), ONE, ZERO), hasFallen]) : hasFallen);
}

function timeMetrics(book: Rulebook, clocks: readonly string[]): Metrics {
  const metrics: Metrics = {};
  const hasFallen = wasDownBy(GOT_UP_IN_STAGE, book);
  for (const clock of clocks) {
    metrics[timeFamily(clock, "down")] = { type: "time", clock, label: "Time until {who} is down", of: hasFallen };
    if (book.game.dead)
      metrics[timeFamily(clock, "dead")] = { type: "time", clock, label: "Time until {who} dies", of: book.isDead };
  }
  return metrics;
}

function metricsOnRequest({ game, health }: Rulebook): Metrics {
  const count = (key: string) => ({ type: "sum", onRequest: true, of: (who: Person) => numbersOf(who)[key] }) as const;
  const canDealDamage = game.actions.length > 0 && health.term !== ZERO;
  return {
    wentDown: { ...count(STAGES_DOWN), isChanceOfStage: true, always: true, label: "{who} goes down in this stage" },
    ...(canDealDamage && { damageDealt: { ...count(DAMAGE_DEALT), label: "{who}'s damage dealt" } }),
  };
}

/** Call it when all the rules are compiled, as only what they can change is reported. */
export function metricsOf(book: Rulebook, clocks: readonly string[]): Metrics {
  const { game, changed, health } = book;
  const [metrics, times] = [statusMetrics(book), timeMetrics(book, clocks)];
  const add = (row: Row<unknown>, metric: Metric<FileGame>): void => {
    if (ENGINE_FAMILIES.includes(row.name) || Object.hasOwn({ ...metrics, ...times }, row.name))
      refuse(row, `cannot be called ${quote(row.name)}, which is a metric of every game. Choose another name.`);
    metrics[row.name] = metric;
  };
  for (const row of game.attributes) if (changed.has(row.name)) add(row, attributeMetric(row, book));
  for (const row of game.conditions) {
    const { lasts, clock } = row.value;
    const key = conditionKey(row.name);
    const endsWithFight = lasts && clock === "round";
    if (changed.has(key) && !endsWithFight)
      add(row, { type: "chance", label: `{who} is ${row.name}`, of: testOf(read("actor", key)) });
  }
  if (!changed.has(health.name ?? "") && health.term !== ZERO && !Object.hasOwn(metrics, "health"))
    metrics.health = { type: "mean", role: "health", label: "{who}'s health left", unit: "health", of: book.healthOf };
  // A game's own attribute keeps its name.
  const onRequest = Object.entries(metricsOnRequest(book)).filter(([family]) => !Object.hasOwn(metrics, family));
  return {
    ...mapValues(metrics, (metric) => ({ ...metric, always: true })),
    ...times,
    ...Object.fromEntries(onRequest),
  };
}
