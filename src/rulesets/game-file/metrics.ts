import { mapValues } from "../../common/plain.ts";
import { quote } from "../../common/text.ts";
import type { Roll } from "../../dice/dice.ts";
import { labelOf } from "../../engine/api/field.ts";
import type { Metric } from "../../engine/api/metric.ts";
import { CodeWriter } from "../../engine/compile/code-writer.ts";
import type { AttributeDefinition, GameDefinition, Quantity, Row } from "./definition.ts";
import { refuse } from "./definition.ts";
import { keepsHealth } from "./play/status.ts";
import { constantIn, isFlag, labelGiven, listIn } from "./rules/quantities.ts";
import type { Rulebook } from "./rules/rulebook.ts";
import type { FileGame, Person } from "./state.ts";
import {
  changeKey,
  conditionKey,
  DAMAGE_DEALT,
  DEAD,
  DOWN,
  FELL,
  FELL_IN_STAGE,
  HEALTH,
  numbersOf,
  STAGES_DOWN,
  STATUS,
} from "./state.ts";

type Metrics = Record<string, Metric<FileGame>>;

const ENGINE_FAMILIES = ["win", "draw", "timeout", "rounds", "skipped"];

export function timeFamily(clock: string, event: "down" | "dead"): string {
  return `${clock}sTo${event === "down" ? "Down" : "Death"}`;
}

/** Each key gets code of its own, as one function that read them all would be slow. */
function readerOf(key: string): (holder: object) => number {
  const code = new CodeWriter(false, 0);
  return code.finish("read(holder)", `return holder[${code.constant(key)}];`) ?? ((holder) => numbersOf(holder)[key]);
}

const statusOf = (character: Person): number => numbersOf(character)[STATUS];
const isDead = (character: Person): boolean => (statusOf(character) & DEAD) !== 0;
const isDown = (character: Person): boolean => (statusOf(character) & DOWN) !== 0;
const wasDown = (character: Person): boolean => (statusOf(character) & FELL) !== 0;
export const hasFallen = (character: Person): boolean =>
  (statusOf(character) & FELL_IN_STAGE) !== 0 || (statusOf(character) & (DOWN + FELL)) === DOWN + FELL;

function attributeMetric(row: Row<AttributeDefinition>, { health, raised, lowered }: Rulebook): Metric<FileGame> {
  const { name, value } = row;
  const label = labelOf(name, { label: labelGiven(row) });
  if (isFlag(value))
    return {
      type: "chance",
      label: `{who} is ${value.label ?? name}`,
      of: (who) => Number(who.sheet[name]) + numbersOf(who)[changeKey(name)] > 0,
    };
  const isHealth = name === health?.name;
  const [min, max] = [constantIn(value.min), constantIn(value.max)];
  const canRise = raised.has(name) && value.max?.text !== `start.${name}`;
  return {
    type: "mean",
    role: isHealth ? "health" : undefined,
    label: `{who}'s ${label}${isHealth ? " left" : ""}`,
    unit: label,
    of: readerOf(name),
    bounds(sheet) {
      const start = sheet[name] as Roll | undefined;
      if (!start || (isHealth && start.min <= 0))
        return { floor: min === undefined ? undefined : Math.min(min, start?.min ?? min) };
      return {
        floor: lowered.has(name) ? (min === undefined ? undefined : Math.min(min, start.min)) : start.min,
        ceiling: canRise ? (max === undefined ? undefined : Math.max(max, start.max)) : start.max,
      };
    },
  };
}

function counterMetric(row: Row<AttributeDefinition>): Metric<FileGame> {
  const [label, base, of] = [
    labelOf(row.name, { label: labelGiven(row) }),
    Number(row.value.default ?? 0),
    readerOf(changeKey(row.name)),
  ];
  return row.value.of === "table"
    ? { type: "world", label, of: (world) => base + of(world) }
    : { type: "total", label: `${label} of {who}`, base, of };
}

function statusMetrics({ down, dead }: GameDefinition): Metrics {
  if (!down) return {};
  return {
    standing: { type: "chance", role: "standing", label: "{who} is still standing", of: (who: Person) => !isDown(who) },
    down: { type: "chance", role: "down", label: "{who} is down", of: isDown },
    ...(dead && { dead: { type: "chance", role: "dead", label: "{who} dies", of: isDead } }),
    everDown: { type: "chance", role: "everDown", label: "{who} goes down at some time", of: wasDown },
    anyDown: { type: "any", role: "anyDown", label: "Someone of {who} goes down", of: wasDown },
    ...(dead && { anyDead: { type: "any", role: "anyDead", label: "Someone of {who} dies", of: isDead } }),
    wiped: { type: "all", role: "wiped", label: "None of {who} is left standing", of: isDown },
    ...(dead && { deaths: { type: "count", role: "deaths", label: "Deaths among {who}", unit: "deaths", of: isDead } }),
  };
}

/** Those that a stage with this clock reports. Every other family but `damageDealt` is always reported. */
export function timeMetrics({ down, dead }: GameDefinition, clock: string | undefined): Metrics {
  if (clock === undefined || !down) return {};
  return {
    [timeFamily(clock, "down")]: { type: "time", clock, label: "Time until {who} is down", of: hasFallen },
    ...(dead && { [timeFamily(clock, "dead")]: { type: "time", clock, label: "Time until {who} dies", of: isDead } }),
  };
}

/** Call it when all the rules are read, as only what they can change is reported. */
export function metricsOf(book: Rulebook, clocks: readonly string[]): Metrics {
  const { game, changed, health } = book;
  const metrics = statusMetrics(game);
  const times: Metrics = Object.assign({}, ...clocks.map((clock) => timeMetrics(game, clock)));
  const add = (row: Row<unknown>, metric: Metric<FileGame>): void => {
    if (ENGINE_FAMILIES.includes(row.name) || Object.hasOwn({ ...metrics, ...times }, row.name))
      refuse(row, `cannot be called ${quote(row.name)}, which is a metric of every game. Choose another name.`);
    metrics[row.name] = metric;
  };
  const isShown = ({ name, value }: Row<Quantity>): boolean =>
    changed.has(name) && (!value.hidden || name === health?.name) && !listIn(value);
  for (const row of game.attributes.filter(isShown)) add(row, attributeMetric(row, book));
  for (const row of game.counters.filter(isShown)) add(row, counterMetric(row));
  for (const row of game.conditions) {
    const { lasts, clock, until, hidden } = row.value;
    const count =
      book.inflicted.has(row.name) &&
      !hidden &&
      !until &&
      !(lasts && clock === "round") &&
      readerOf(conditionKey(row.name));
    if (count) add(row, { type: "chance", label: `{who} is ${row.name}`, of: (who) => count(who) > 0 });
  }
  if (keepsHealth(book) && !Object.hasOwn(metrics, "health"))
    metrics.health = {
      type: "mean",
      role: "health",
      label: "{who}'s health left",
      unit: "health",
      of: readerOf(HEALTH),
    };
  const counted = (key: string) =>
    ({ type: "sum", onRequest: true, of: (who: Person) => numbersOf(who)[key] }) as const;
  const onRequest: Metrics = {
    ...(game.down && {
      wentDown: {
        ...counted(STAGES_DOWN),
        isChanceOfStage: true,
        always: true,
        label: "{who} goes down in this stage",
      },
    }),
    ...(game.actions.length > 0 &&
      health && { damageDealt: { ...counted(DAMAGE_DEALT), label: "{who}'s damage dealt" } }),
  };
  // A game's own attribute keeps its name.
  const spare = Object.entries(onRequest).filter(([family]) => !Object.hasOwn(metrics, family));
  return { ...mapValues(metrics, (metric) => ({ ...metric, always: true })), ...times, ...Object.fromEntries(spare) };
}
