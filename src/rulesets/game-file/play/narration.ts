// What a replay says, and what the account hears. A line is put together from phrases.

import { capitalised } from "../../../common/text.ts";
import type { Code, Host, Term } from "../code/ir.ts";
import * as ir from "../code/ir.ts";
import type { Occasion } from "../rules/effects.ts";
import type { Frame } from "../rules/scope.ts";

export function phrase(words: (host: Host, ...values: number[]) => string | false, ...values: Term[]): Code {
  return said(
    (host, ...numbers) => {
      const text = words(host, ...numbers);
      if (text) host.phrases.push(text);
    },
    ...values,
  );
}

/** What only a reader needs. The account reads no lines. */
export const spoken = (code: Code): Code => ir.narrated(ir.when(IS_READ, code));
const IS_READ = ir.ask(({ scene }) => scene.story?.isRead);
const said = (...told: Parameters<typeof ir.ask>): Code => spoken(ir.evaluate(ir.ask(...told)));

/** An opening that is said only if something follows it. */
const QUIET = "\u0000";

export const endLine = said((host) => {
  const { phrases, event, scene } = host;
  if (phrases.some((text) => !text.startsWith(QUIET)))
    scene.story?.say(phrases.join(" ").replaceAll(QUIET, "").trim(), event);
  phrases.length = 0;
  host.event = undefined;
});

/** "Ann uses attack on Orc (natural 17): hit." */
export function openLine(
  { actor, target }: Frame,
  { kind, name, opening, isQuiet }: Occasion,
  outcome: string | undefined,
  rolls: readonly (readonly [string, Term])[],
): Code {
  return phrase(
    (host, own, other, ...totals) => {
      const [who, whom] = [own, other].map((row) => host.person(row).name);
      const rolled = totals.length > 0 ? ` (${totals.map((total, at) => `${rolls[at][0]} ${total}`).join(", ")})` : "";
      host.event = { kind, name, who, target: whom, outcome: outcome ?? null };
      if (!opening && outcome === undefined) return QUIET;
      const text = `${opening?.(who, whom) ?? `${capitalised(name)} on ${whom}`}${rolled}${outcome === undefined ? "" : `: ${outcome}`}.`;
      return isQuiet && outcome === undefined ? QUIET + text : text;
    },
    actor,
    target,
    ...rolls.map(([, total]) => total),
  );
}

/** Tells the account why the frame's actor passed something over. */
export function unable(
  { actor }: Frame,
  what: string,
  reason: (...values: number[]) => string,
  ...values: Term[]
): Code {
  return ir.tell(
    (host, who, ...numbers) => host.scene.story?.unable(host.person(who), what, reason(...numbers)),
    actor,
    ...values,
  );
}
