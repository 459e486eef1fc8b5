// A game file whose shape is checked against format.ts, as plain data. Its names and formulas are not yet checked.

import type { Place } from "../../common/input-error.ts";
import { InputError } from "../../common/input-error.ts";
import type { PlainRecord } from "../../common/plain.ts";
import type { ENDINGS, EVENTS_ABOUT, TARGETS, WHOSE } from "./format.ts";

export interface Located {
  /** Such as `actions.attack.when`. */
  readonly path: string;
  readonly place: Place;
}

export interface LocatedText extends Located {
  readonly text: string;
}

export interface Row<Value> extends Located {
  readonly name: string;
  readonly value: Value;
}

/** A map in the order that it was written. One that is left out is empty. */
export type Rows<Value> = readonly Row<Value>[];

export interface Quantity {
  /** Text that is no dice is a formula, or one or more words. */
  readonly default?: number | boolean | string | LocatedText;
  /** It was written as its default alone. */
  readonly isShort?: boolean;
  readonly oneOf?: string;
  readonly listOf?: string;
  readonly hidden?: boolean;
  readonly dice?: number | string;
  readonly decimal?: boolean;
  readonly label?: string;
  readonly meaning?: string;
}

export interface SettingDefinition extends Quantity {
  readonly min?: number;
  readonly max?: number;
  readonly assumed?: boolean;
}

export interface AttributeDefinition extends Quantity {
  readonly min?: LocatedText;
  readonly max?: LocatedText;
  readonly aliases?: readonly LocatedText[];
  /** Of a counter. */
  readonly of?: "side" | "table";
}

export interface Item<Value> extends Located {
  readonly value: Value;
}

/** An action that another has done, with the arguments that it gives. */
export interface CallDefinition {
  readonly use: string;
  readonly when?: LocatedText;
  readonly times?: LocatedText;
  readonly given: Rows<LocatedText>;
}

export interface ChangesDefinition {
  readonly set: Rows<LocatedText>;
  readonly lose: Rows<LocatedText>;
  readonly gain: Rows<LocatedText>;
  readonly cure: readonly LocatedText[];
  readonly inflict: readonly LocatedText[];
  readonly do: readonly Item<CallDefinition>[];
}

export interface EffectDefinition extends ChangesDefinition {
  readonly rolls: Rows<LocatedText>;
  readonly outcomes: Rows<ChangesDefinition & { readonly when?: LocatedText }>;
}

export interface ActionDefinition extends EffectDefinition {
  readonly meaning?: string;
  readonly use?: string;
  readonly template?: boolean;
  readonly given: Rows<LocatedText>;
  readonly steps: readonly LocatedText[];
  readonly on?: { readonly event?: string } & { readonly [Kind in (typeof EVENTS_ABOUT)[number]]?: string };
  readonly of?: (typeof WHOSE)[number];
  readonly forced?: boolean;
  readonly target?: (typeof TARGETS)[number];
  readonly upTo?: LocatedText;
  readonly reachesDown?: boolean;
  readonly when?: LocatedText;
  readonly cost: Rows<LocatedText>;
  readonly limit?: { readonly perFight?: LocatedText; readonly perRound?: LocatedText; readonly perTurn?: LocatedText };
  readonly takes?: number;
  readonly times?: LocatedText;
  readonly rollsPerTarget: Rows<LocatedText>;
}

export interface ConditionDefinition {
  readonly meaning?: string;
  readonly lasts?: LocatedText;
  readonly while?: LocatedText;
  readonly clock: string;
  readonly modifiers: Rows<LocatedText>;
  readonly skipsTurn?: boolean;
  readonly effect?: EffectDefinition;
  readonly until?: (typeof ENDINGS)[number];
  readonly endsWhen?: LocatedText;
  readonly immune?: LocatedText;
  readonly hidden?: boolean;
  readonly remembers: readonly LocatedText[];
  readonly endOfTurn?: ActionDefinition;
  readonly triggers: Rows<ActionDefinition>;
}

export interface Ends {
  readonly wins?: LocatedText;
  readonly loses?: LocatedText;
}

export interface StageDefinition extends EffectDefinition, Ends {
  readonly meaning?: string;
  readonly clock?: string;
  readonly lasts: number;
  readonly options: Rows<SettingDefinition>;
}

export interface GameDefinition extends Ends {
  readonly words: Rows<readonly LocatedText[]>;
  readonly arguments: Rows<Quantity>;
  readonly counters: Rows<AttributeDefinition>;
  readonly out?: LocatedText;
  readonly game: string;
  readonly title?: string;
  readonly credit?: string;
  readonly settings: Rows<SettingDefinition>;
  readonly attributes: Rows<AttributeDefinition>;
  readonly derived: Rows<LocatedText>;
  readonly tables: Rows<Rows<number>>;
  readonly down?: LocatedText;
  readonly dead?: LocatedText;
  readonly health?: LocatedText;
  readonly initiative?: { readonly roll: LocatedText; readonly each: "fight" | "round" };
  readonly actionsPerTurn?: LocatedText;
  readonly actions: Rows<ActionDefinition>;
  readonly conditions: Rows<ConditionDefinition>;
  readonly stages: Rows<StageDefinition>;
  readonly presets: Rows<PlainRecord>;
}

/** `problem` goes on from the path: "has no rows." */
export function refuse({ path, place }: Located, problem: string): never {
  throw new InputError(`${path} ${problem}`.trim(), place);
}
