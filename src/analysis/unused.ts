import type { Plain, PlainRecord } from "../common/plain.ts";
import { isSame, own, spelled } from "../common/plain.ts";
import { counted } from "../common/text.ts";
import type { Field } from "../engine/api/field.ts";
import { labelOf } from "../engine/api/field.ts";
import type { CharacterSetup, Setup, StageSetup } from "../engine/api/setup.ts";
import { hasOwnName, stageInWords } from "../engine/api/setup.ts";
import { compile } from "../engine/compile/program.ts";
import { problemsOf } from "../engine/compile/resolved-scenario.ts";
import type { Ledger } from "../engine/job.ts";
import { changeCell, writtenAt } from "../scenario/change-scenario.ts";
import { Mistakes } from "../scenario/mistakes.ts";
import type { LocatedNode } from "../scenario/parse/located-node.ts";
import { entriesOf } from "../scenario/parse/located-node.ts";
import type { Scenario } from "../scenario/scenario.ts";
import type { Cell } from "../scenario/sweep/cells.ts";
import { NONE } from "../scenario/validate/read-value.ts";
import { entriesIn, ledgerOf } from "./account.ts";
import type { Range } from "./measure/measurement.ts";
import type { Work } from "./measure/sample.ts";
import { Sample } from "./measure/sample.ts";
import type { Sampler } from "./measure/sampler.ts";
import type { Unused } from "./results.ts";

// What a scenario's writer wrote, and had no effect. Dice are keyed, so taking out a thing that does nothing leaves
// every trial the same, and the first trial that differs clears it. The events of the account give the reasons.

/** A thing that matters in one trial of a thousand is all but sure to show in so many. */
const LOOKS = [200, 4000];
/** Of a sweep's other cells, so many are tried, on fewer trials. */
const OTHER_CELLS = { most: 24, looks: [400] };

/** One thing that was written, in one cell. */
interface Written {
  readonly path: string;
  /** The one word of a list that it is. */
  readonly item?: string;
  /** How the rules name it when they say why it was passed over, and for whom or where. */
  readonly what: string;
  readonly who?: string;
  readonly stage?: string;
  /** The notice, up to its reason. */
  readonly words: string;
  /** The cell without it. Left out, the events have shown already that it never happens. */
  without?(): Setup | undefined;
  /** The cell with another value, for a number whose absence may stand for the very one that was written. */
  otherwise?(): Setup | undefined;
}

interface Reading {
  readonly scenario: Scenario;
  readonly cell: Cell;
  readonly ledger: Ledger;
}

function isUsual(field: Field, value: Plain | undefined): boolean {
  return isSame(value ?? null, field.default ?? null) || isSame(value, []);
}

function valueWords(value: Plain | undefined): string {
  if (typeof value === "boolean") return value ? "on" : "off";
  return Array.isArray(value) ? value.map(valueWords).join(" and ") : spelled(value);
}

function withChange({ scenario, cell }: Reading, path: string, value: Plain): Setup | undefined {
  return new Mistakes().attempt(() => changeCell(scenario, cell, [{ path, value }]));
}

/** A file of rules that many scenarios include is bound to hold some that one of them has no use for. */
function isOwn({ scenario }: Reading, node: LocatedNode | undefined): boolean {
  return node !== undefined && (node.place.file === scenario.origin.file || !/\.(ya?ml|json)$/i.test(node.place.file));
}

function changedRules(reading: Reading): Written[] {
  const { scenario, cell } = reading;
  const topics = compile(scenario.ruleset, cell.setup).compiledStages.flatMap(({ plan }) => plan.topics ?? []);
  return Object.entries(scenario.ruleset.settings ?? {}).flatMap(([key, setting]) => {
    const value = own(cell.setup.rules, key);
    if (isUsual(setting, value) || setting.isLimit) return [];
    if (!isOwn(reading, writtenAt(scenario, cell, ["rules", key])) && !topics.includes(setting.topic ?? "")) return [];
    const path = `rules.${key}`;
    const words = `The rule “${labelOf(key, setting)}: ${valueWords(value)}” changes nothing`;
    return { path, what: key, words, without: () => withChange(reading, path, setting.default ?? null) };
  });
}

/** Weapons, techniques, actions and conditions. A preset's are its spare parts, and are not looked at. */
function sheetEntries(reading: Reading, { id: who, name, sheet }: CharacterSetup): Written[] {
  const { scenario, cell } = reading;
  return Object.entries(scenario.ruleset.traits ?? {}).flatMap(([key, field]): Written[] => {
    const value = own(sheet, key);
    const isNamed = field.type === "entry" || field.type === "list";
    if (!isNamed || value === undefined || !writtenAt(scenario, cell, ["characters", who, key])) return [];
    const path = `characters.${who}.${key}`;
    const isUsed = (what: string): boolean => `used\n${who}\n${what}` in reading.ledger.counts;
    const entry = (what: string, rest: Plain): Written => {
      const isState = field.type === "list" && field.of.type === "choice" && !field.tactic;
      const words = isState
        ? `${name}'s ${key} “${what}” changes nothing`
        : isUsed(what)
          ? `${name}'s ${labelOf(what)} changes nothing`
          : `${name} never uses ${labelOf(what)}`;
      return { path, item: what, what, who, words, without: () => withChange(reading, path, rest) };
    };
    if (field.type === "entry") return [entry(String(value), NONE)];
    const items = value as readonly Plain[];
    const nameOf = (item: Plain): string =>
      typeof item !== "object" || item === null
        ? String(item)
        : String(
            field.of.type === "record" ? own(item as PlainRecord, field.of.shorthand ?? "") : Object.keys(item)[0],
          );
    // An action that is used has its effect, even if only as a step of another.
    const unseen = [...new Set(items.map(nameOf))].filter((what) => !field.tactic || !isUsed(what));
    return unseen.map((what) =>
      entry(
        what,
        items.filter((item) => nameOf(item) !== what),
      ),
    );
  });
}

/** Weapons and the like that the scenario defines, and gives to nobody. */
function spareEntries(reading: Reading): Written[] {
  const { scenario, cell } = reading;
  return Object.entries(scenario.ruleset.catalogs ?? {}).flatMap(([catalog, { entries }]) =>
    [...entriesOf(writtenAt(scenario, cell, [catalog]))].flatMap(([id, node]) => {
      if (!isOwn(reading, node) || node.value === null) return [];
      const path = `${catalog}.${id}`;
      const { [id]: _, ...others } = cell.setup.catalogs[catalog];
      const held = JSON.stringify([cell.setup.characters, cell.setup.stages, others]).includes(JSON.stringify(id));
      const words = `Nobody has ${labelOf(id)}, so ${Object.hasOwn(entries, id) ? "changing" : "defining"} it does nothing`;
      return { path, what: id, words, ...(held && { without: () => undefined }) };
    }),
  );
}

function stageWords({ stages }: Setup, stage: StageSetup): string {
  if (stages.length === 1) return `the ${stage.kind}`;
  return hasOwnName(stage, stages.indexOf(stage)) ? `“${stage.name}”` : stageInWords(stages, stage);
}

function stageOptions(reading: Reading): Written[] {
  const { scenario, cell } = reading;
  return cell.setup.stages.flatMap((stage, position) =>
    Object.entries(scenario.ruleset.stages[stage.kind].options ?? {}).flatMap(([key, field]) => {
      const value = own(stage.options, key);
      if (isUsual(field, value) || field.isLimit) return [];
      const path = `stages.${position}.${stage.kind}.${key}`;
      const words = `In ${stageWords(cell.setup, stage)}, “${labelOf(key, field)}: ${valueWords(value)}” changes nothing`;
      const otherwise = typeof value === "number" ? () => withChange(reading, path, value + 1) : undefined;
      return { path, what: key, stage: stage.id, words, without: () => withChange(reading, path, null), otherwise };
    }),
  );
}

/**
 * The scenario's weather need not matter in every stage, so one stage's share of it is looked at only if the rules
 * say that it was passed over there.
 */
function weather(reading: Reading): Written[] {
  const { scenario, cell, ledger } = reading;
  const { stages } = cell.setup;
  const passedOver = entriesIn(ledger, "unable").map(([[, what, stage]]) => `${what} ${stage}`);
  return Object.entries(scenario.ruleset.environment ?? {}).flatMap(([key, field]) => {
    const inForce = stages.filter(({ environment }) => !isUsual(field, own(environment, key)));
    const thing = (path: string, among: readonly StageSetup[], where: string): Written => {
      const label = `${labelOf(key, field)}: ${valueWords(own(among[0].environment, key))}`;
      const calm = ({ [key]: _, ...rest }: PlainRecord): PlainRecord => ({
        ...rest,
        ...(field.default !== undefined && { [key]: field.default }),
      });
      const without = (): Setup | undefined => {
        const setup = {
          ...cell.setup,
          stages: stages.map((each) =>
            among.includes(each) ? { ...each, environment: calm(each.environment) } : each,
          ),
        };
        return problemsOf(scenario.ruleset, setup).every(({ warning }) => warning) ? setup : undefined;
      };
      return {
        path,
        what: key,
        stage: where ? among[0].id : undefined,
        words: `“${label}” changes nothing${where}`,
        without,
      };
    };
    const inherited = inForce.filter(({ ownEnvironment }) => !ownEnvironment.includes(key));
    const apart = inForce.filter((stage) => !inherited.includes(stage) || passedOver.includes(`${key} ${stage.id}`));
    return [
      ...(inherited.length > 0 ? [thing(`environment.${key}`, inherited, "")] : []),
      ...apart.map((stage) => {
        const path = `${inherited.includes(stage) ? "" : `stages.${stages.indexOf(stage)}.${stage.kind}.`}environment.${key}`;
        return thing(path, [stage], ` in ${stageWords(cell.setup, stage)}`);
      }),
    ];
  });
}

/** The outcomes, conditions and triggers of a game file that is the user's own. */
function gameParts({ scenario, cell, ledger }: Reading): Written[] {
  const { gameFile } = scenario.ruleset;
  const seen = [
    ...entriesIn(ledger, "happened").map(([[what]]) => what),
    ...entriesIn(ledger, "used").map(([[, what]]) => what),
  ];
  const passedOver = entriesIn(ledger, "unable").map(([[, what]]) => what);
  return (gameFile?.parts ?? []).flatMap((part): Written[] => {
    const { kind, id, owner, path } = part;
    const thing = { path: ["ruleset", ...path].join("."), what: id };
    const named = `The ${kind} “${path.at(-1)}”${owner ? ` of ${owner}` : ""}`;
    if (kind === "condition") {
      const without = (): Setup => ({ ...cell.setup, game: gameFile?.without?.(part) });
      return seen.includes(id) ? [{ ...thing, words: `${named} changes nothing`, without }] : [];
    }
    const isInPlay = owner === undefined ? passedOver.includes(id) && !part.isOfPreset : seen.includes(owner);
    const never = passedOver.includes(id) ? "never happens" : `came up in none of ${counted(ledger.trials, "trial")}`;
    return isInPlay && !seen.includes(id) ? [{ ...thing, words: `${named} ${never}` }] : [];
  });
}

function thingsIn(reading: Reading): Written[] {
  const { characters, stages } = reading.cell.setup;
  const present = characters.filter(({ id, count }) => count > 0 && stages.some(({ who }) => who.includes(id)));
  return [
    ...present.flatMap((character) => sheetEntries(reading, character)),
    ...gameParts(reading),
    ...weather(reading),
    ...stageOptions(reading),
    ...changedRules(reading),
    ...spareEntries(reading),
  ];
}

/** A cell and a change to it, on the same dice. */
class DifferenceSample extends Sample {
  readonly cells = [];
  differs = false;
  private readonly setups: { readonly setup: Setup; readonly changed: Setup };

  constructor(setup: Setup, changed: Setup) {
    super();
    this.setups = { setup, changed };
  }

  protected takeSolutions(): void {}

  protected workFor([from, to]: Range): Work<"differ">[] {
    const take: Work<"differ">["take"] = ({ differs }) => {
      this.differs ||= differs;
    };
    return [{ job: { kind: "differ", ...this.setups, from, to }, take }];
  }
}

/** Those of the things whose absence changes none of the trials. */
async function idleAmong(
  things: readonly Written[],
  { cell }: Reading,
  sampler: Sampler,
  looks: readonly number[],
): Promise<Written[]> {
  const pairs = things.map(({ without }) => {
    const changed = without?.();
    return changed && new DifferenceSample(cell.setup, changed);
  });
  const isIdle = (pair?: DifferenceSample): boolean => pair?.differs === false;
  await sampler.growUntil(
    pairs.filter((pair) => pair !== undefined),
    [...new Set(looks.map((trials) => Math.min(trials, sampler.trials)))],
    (open) => open.filter(isIdle),
  );
  return things.filter(({ without }, at) => !without || isIdle(pairs[at]));
}

function reasonFor({ what, who, stage }: Written, ledger: Ledger): string | undefined {
  const given = entriesIn(ledger, "unable").filter(
    ([facts]) => facts[1] === what && facts[0] === (who ?? facts[0]) && facts[2] === (stage ?? facts[2]),
  );
  return given.sort((a, b) => b[1] - a[1])[0]?.[0][3];
}

/** In so few trials, much that can happen does not. */
const FEWEST_TRIALS = 50;

export async function unusedIn(scenario: Scenario, ledger: Ledger, sampler: Sampler): Promise<Unused[]> {
  const { cells, featured } = scenario;
  // Perfect play would have to be solved anew without each thing.
  if (cells[featured].setup.perfect || sampler.trials < FEWEST_TRIALS) return [];
  const reading = { scenario, cell: cells[featured], ledger };
  let idle = await idleAmong(thingsIn(reading), reading, sampler, LOOKS);

  const numbers = idle.flatMap((thing) => (thing.otherwise?.() ? { ...thing, without: thing.otherwise } : []));
  const idleNumbers = await idleAmong(numbers, reading, sampler, LOOKS);
  idle = idle.filter(({ path }) => numbers.every((each) => each.path !== path || idleNumbers.includes(each)));

  // From the far end, where a sweep's strongest values tend to be.
  const stride = Math.ceil(cells.length / OTHER_CELLS.most);
  for (let at = cells.length - 1; at >= 0 && idle.length > 0; at -= stride) {
    if (at === featured || cells[at].setup.perfect) continue;
    const needsEvents = idle.some(({ path }) => path.startsWith("ruleset."));
    const other = { scenario, cell: cells[at], ledger: needsEvents ? await ledgerOf(cells[at], sampler) : ledger };
    const isSameThing = (a: Written, b: Written): boolean =>
      a.path === b.path && a.item === b.item && a.stage === b.stage;
    const there = thingsIn(other).filter((thing) => idle.some((each) => isSameThing(each, thing)));
    const idleThere = await idleAmong(there, other, sampler, OTHER_CELLS.looks);
    const hasHappened = (thing: Written): boolean =>
      thing.path.startsWith("ruleset.") && !thing.without && !there.some((each) => isSameThing(each, thing));
    idle = idle.filter(
      (thing) => !hasHappened(thing) && there.every((each) => !isSameThing(each, thing) || idleThere.includes(each)),
    );
  }

  const warned = problemsOf(scenario.ruleset, cells[featured].setup).map(({ path }) => path.join("."));
  const isCovered = (thing: Written): boolean =>
    warned.includes(thing.path) ||
    idle.some((other) =>
      thing.path.startsWith("ruleset.")
        ? other.who !== undefined && other.what === thing.what
        : other.path === thing.path && other.stage === undefined && thing.stage !== undefined,
    );
  return idle
    .filter((thing) => !isCovered(thing))
    .map((thing) => {
      const { path, item, words } = thing;
      const reason = reasonFor(thing, ledger);
      return { path, ...(item && { item }), text: `${words}${reason ? `: ${reason}` : ""}.` };
    });
}
