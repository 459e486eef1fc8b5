import { refuse } from "../definition.ts";
import { changesIn, effectsIn } from "./names.ts";
import type { Rulebook } from "./rulebook.ts";

// Games that could be played as written, but surely not as meant.

/** `hp = 0` is stepped over by a loss of 2 from 1. */
function refuseLooseEquality({ game, health }: Rulebook): void {
  const [left, right] = health?.test?.operator === "=" ? health.test.operands : [];
  const row = game.attributes.find(({ name }) => name === left?.text);
  if (!row || right?.kind !== "constant" || !game.down) return;
  const [verb, bound, sign] = right.value === 0 ? (["lose", "min", "<="] as const) : (["gain", "max", ">="] as const);
  const canSkip = changesIn(effectsIn(game), verb).some(({ name, value }) => name === row.name && value.text !== "1");
  if (canSkip && !row.value[bound])
    refuse(
      game.down,
      `asks for exactly ${right.value}, and ${row.name} can go past that. Write ${row.name} ${sign} ${right.value}, or give ${row.name} ${bound}: ${right.value}.`,
    );
}

/** No loss could ever take the bonus away. */
function refuseImmortality({ game, vital, lowered }: Rulebook): void {
  for (const modifier of game.conditions.flatMap(({ value }) => value.modifiers)) {
    const { name } = modifier;
    const row = game.attributes.find((each) => each.name === name);
    if (row?.value.min && vital.has(name) && lowered.has(name) && !modifier.value.text.startsWith("-"))
      refuse(
        modifier,
        `would keep its bearer up for ever, as ${name} cannot fall below its min. Let the action gain ${name}, or take the min away.`,
      );
  }
}

function refuseDamageRolledOnce({ game, scope }: Rulebook): void {
  const { mentioned, beyondDamage } = scope.log;
  for (const row of game.attributes) {
    const { name, value } = row;
    if (value.isShort && typeof value.default === "string" && mentioned.has(name) && !beyondDamage.has(name))
      refuse(
        row,
        `is only ever dealt as damage, and would be rolled once a trial. Write { dice: ${value.default} } to roll it each time, or { default: ${value.default} } to roll it once.`,
      );
  }
}

export function refuseSlips(book: Rulebook): void {
  for (const check of [refuseLooseEquality, refuseImmortality, refuseDamageRolledOnce]) check(book);
}
