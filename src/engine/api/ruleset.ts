import type { PlainRecord } from "../../common/plain.ts";
import type { Dice } from "../../dice/dice.ts";
import type { Field, Fields, Settings } from "./field.ts";
import type { State } from "./hooks.ts";
import type { Metric } from "./metric.ts";
import type { Character, Game, ResolvedScenario } from "./scene.ts";
import type { Problem } from "./setup.ts";
import type { Stage } from "./stage.ts";

/** A number on the sheet that may be dice. It is rolled once a trial, into the state of the same name. */
export type Attribute<G extends Game = Game> = Field & {
  /** Rolled even if no stage reads it, as metrics do. */
  readonly always?: boolean;
  /** A lower total counts as this. */
  readonly floor?: number;
  /** In place of the usual roll, which stores the total. It must not depend on another attribute's roll. */
  roll?(character: Character<G>, dice: Dice, table: ResolvedScenario<G>): void;
};

/** Named things that characters refer to, such as weapons. A scenario may change them and add its own. */
export interface Catalog {
  readonly meaning: string;
  readonly fields: Fields;
  readonly entries: { readonly [id: string]: PlainRecord };
  /** For an entry that is a stand-in, a sentence for the reports that rely on it. */
  readonly assumed?: { readonly [id: string]: string };
}

/** A game. It is a plain object, so a plugin needs only the type. */
export interface Ruleset<G extends Game = Game> {
  /** What a scenario writes under `ruleset`. */
  readonly id: string;
  readonly title: string;
  /** A line for the foot of reports. */
  readonly credit?: string;
  readonly settings?: Settings;
  readonly attributes: { readonly [key: string]: Attribute<G> };
  /** The rest of a character's sheet, which no trial changes. */
  readonly traits?: Fields;
  readonly presets?: { readonly [id: string]: PlainRecord };
  /** Each key is also a top-level key of a scenario. */
  readonly catalogs?: { readonly [key: string]: Catalog };
  readonly environment?: Fields;
  /** What each character remembers besides its attributes, with starting values. */
  readonly state?: State;
  /** What the trial remembers from stage to stage, with starting values. */
  readonly world?: State;
  /** Works out once what rules would otherwise derive from a sheet again and again. */
  kit?(sheet: G["sheet"], table: ResolvedScenario<G>): G["kit"];
  /** The rules that a plugin may replace one by one. Stages call them through `scene.procedures`. */
  readonly procedures?: G["procedures"];
  /** By kind. A scenario without `stages` plays the first. */
  readonly stages: { readonly [kind: string]: AnyStage<G> };
  /** The rules that a stage calls through its hooks, by the kind of stage and then by name. They are called in this order. */
  readonly stageRules?: G["stageRules"];
  readonly metrics?: { readonly [family: string]: Metric<G> };
  /** Faults that no single field shows. */
  check?(table: ResolvedScenario<G>): Problem[];
}

/** A ruleset that starts from another. Records merge key by key; without an `id` it takes the other's place. */
export type Extension<G extends Game = Game> = Partial<Omit<Ruleset<G>, "procedures">> & {
  readonly extends: string;
  readonly procedures?: Partial<G["procedures"]>;
  /** The attributes that its own procedures, rules and metrics read. Left out, all are rolled: safe, but hard to solve exactly. */
  readonly reads?: readonly string[];
};

// biome-ignore lint/suspicious/noExplicitAny: each kind of stage has options and state of its own
export type AnyStage<G extends Game = Game> = Stage<G, any, any, any>;
// biome-ignore lint/suspicious/noExplicitAny: the engine holds rulesets of every game side by side
export type AnyRuleset = Ruleset<any> & { readonly isPlugin?: true; readonly gameFile?: GameFile };

/** What a ruleset was made from, if it is not code. Two game files may have one id, so `source` tells them apart. */
export interface GameFile {
  readonly source: string;
  /** As a scenario would hold it in place. */
  readonly document: PlainRecord;
  /** It comes with Lethality, so a scenario that stands alone still names it by its id. */
  readonly isBundled?: boolean;
  /** What its writer may have written in vain. A bundled game lists none. */
  readonly parts?: readonly GamePart[];
  /** The `source` of the same game in which this condition is never inflicted. */
  without?(condition: GamePart): string;
}

export interface GamePart {
  readonly kind: "action" | "outcome" | "condition";
  /** As the story's events name it: "nuke", or "hit.crit" for an outcome. */
  readonly id: string;
  /** The action, condition or stage that an outcome belongs to. */
  readonly owner?: string;
  /** An action that only a preset lists. */
  readonly isOfPreset?: boolean;
  /** From the top of the game file. */
  readonly path: readonly string[];
}

/** What a scenario that stands alone writes under `ruleset`. */
export function rulesetInFull({ id, gameFile }: AnyRuleset): string | PlainRecord {
  return gameFile && !gameFile.isBundled ? gameFile.document : id;
}
