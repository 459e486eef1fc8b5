// The arguments that one action gives to another, and that a condition remembers.

import type { Term } from "../code/ir.ts";
import * as ir from "../code/ir.ts";
import type { LocatedText, Quantity, Rows } from "../definition.ts";
import { detailKey } from "../state.ts";
import type { Action } from "./actions.ts";
import type { Site } from "./changes.ts";
import { isFlag, listIn } from "./quantities.ts";
import type { Rulebook } from "./rulebook.ts";
import type { Binding, Frame, Read } from "./scope.ts";
import { withNames } from "./scope.ts";

/** The arguments that something gives: each a formula, or the names of actions. */
export type Given = ReadonlyMap<string, Read | readonly string[]>;

export const readsIn = (given: Given): Read[] => [...given.values()].filter((each) => "tree" in each);

export function givenOf(rows: Rows<LocatedText>, { book, scope, use }: Site): Given {
  return new Map(
    rows.map(({ name, value }): [string, Read | string[]] => {
      const quantity = book.game.arguments.find((row) => row.name === name)?.value as Quantity;
      if (quantity.listOf === "actions") return [name, value.text.split(" + ").filter((each) => each !== "none")];
      const dice = book.scope.meaningOf(name).isDice;
      return [
        name,
        scope.read(value, {
          ...use,
          dice,
          label: name,
          words: listIn(quantity) ?? null,
          want: isFlag(quantity) ? "truth" : undefined,
        }),
      ];
    }),
  );
}

/** An argument's formula is worked out at each mention, as it stood where it was `written`. */
export function withGiven(frame: Frame, given: Given, written = frame): Frame {
  const find = (name: string): Action => frame.tactics?.actionNamed(name) ?? frame.machine.book.action(name);
  const bindings = [...given].map(([name, each]): [string, Binding] => [
    name,
    "tree" in each
      ? { value: (diceOnly) => each.value({ ...written, diceOnly }) }
      : { value: () => ir.ZERO, actions: each.map(find) },
  ]);
  return given.size > 0 ? { ...frame, names: new Map([...frame.names, ...bindings]) } : frame;
}

export function withoutArguments(frame: Frame): Frame {
  const { arguments: declared } = frame.machine.book.game;
  return { ...frame, names: new Map([...frame.names].filter(([id]) => !declared.some(({ name }) => name === id))) };
}

/** The frame's actor as the bearer of a condition, with its source and the arguments that it remembers. */
export function bearing(book: Rulebook, name: string, frame: Frame): Frame {
  const { remembers = [] } = book.game.conditions.find((row) => row.name === name)?.value ?? {};
  const kept = (detail: string): Term => ir.load(frame.machine.state(detailKey(name, detail)), frame.actor);
  return withNames(withoutArguments(frame), [
    ["the source", kept("source")],
    ...remembers.map(({ text }) => [text, kept(text)] as const),
  ]);
}
