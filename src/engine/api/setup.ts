import type { PlainRecord } from "../../common/plain.ts";

/**
 * One cell of a scenario, checked and whole, as plain data. Values are in their stored form (see `FieldType`), with
 * presets and defaults filled in; a field with no value is left out. Cells share the parts that they have in common,
 * and the engine caches by identity, so nothing here may be changed.
 */
export interface Setup {
  readonly ruleset: string;
  /** The `source` of the ruleset's game file, if it has one, so that a job brings its own game to a worker. */
  readonly game?: string;
  readonly rules: PlainRecord;
  /** Catalog, then entry id: the ruleset's entries with the scenario's on top. */
  readonly catalogs: { readonly [catalog: string]: { readonly [id: string]: PlainRecord } };
  /** In order of first mention. */
  readonly sides: readonly Named[];
  /** In file order. */
  readonly characters: readonly CharacterSetup[];
  readonly stages: readonly StageSetup[];
  /** The sides that play perfectly, if any do. */
  readonly perfect?: readonly string[];
  /** In file order. */
  readonly metrics?: readonly FormulaMetric[];
  /** A formula. Only the trials in which it holds are counted. */
  readonly given?: string;
  /** A formula that a replay looks for. */
  readonly where?: string;
  /** The `onRequest` families of metrics that are wanted although no formula names them. */
  readonly requested?: readonly string[];
}

/** A metric that a scenario adds. */
export interface FormulaMetric {
  readonly id: string;
  readonly formula: string;
  /** Known once the formula is read. */
  readonly isChance?: boolean;
}

export interface Named {
  readonly id: string;
  readonly name: string;
}

export interface CharacterSetup extends Named {
  readonly side: string;
  readonly count: number;
  /** Attributes and traits. */
  readonly sheet: PlainRecord;
}

export interface StageSetup extends Named {
  readonly kind: string;
  /** Character ids, in file order. */
  readonly who: readonly string[];
  readonly options: PlainRecord;
  /** The scenario's environment with the stage's on top. */
  readonly environment: PlainRecord;
  /** The keys of the environment that the stage itself gave. */
  readonly ownEnvironment: readonly string[];
  /** A formula. The stage is skipped unless it holds. */
  readonly if?: string;
}

/** A fault that only the ruleset can see. */
export interface Problem {
  /** From the top of the scenario, with a stage by position: `["stages", "0", "swim", "yards"]`. */
  readonly path: readonly string[];
  readonly message: string;
  /** Said, but the run goes on. */
  readonly warning?: boolean;
}

interface NamedStage {
  readonly name: string;
  readonly kind: string;
}

/** One that was given none goes by its kind and position, such as `fight-2`. */
export function hasOwnName({ name, kind }: NamedStage, at: number): boolean {
  return name !== `${kind}-${at}`;
}

const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

/** What a GM calls a stage: its name, or "the swim", or "the second fight". */
export function stageInWords(stages: readonly NamedStage[], stage: NamedStage): string {
  if (hasOwnName(stage, stages.indexOf(stage))) return stage.name;
  const alike = stages.filter(({ kind }) => kind === stage.kind);
  const kind = stage.kind.replaceAll("-", " ");
  const at = alike.indexOf(stage);
  if (alike.length === 1) return `the ${kind}`;
  return at < ORDINALS.length ? `the ${ORDINALS[at]} ${kind}` : `${kind} no. ${at + 1}`;
}
