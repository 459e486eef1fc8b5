// Conditions: how each begins and ends, and what it does meanwhile.
//
// One that `lasts` is counted in half turns: one goes as its bearer's turn starts and the other as it ends. So a turn
// counts only if it began with the condition, and one inflicted in mid-turn is not cut short.

import { suggest } from "../../../common/suggest.ts";
import { quote } from "../../../common/text.ts";
import { MAX_TOTAL } from "../../../formula/limits.ts";
import type { Code, Term } from "../code/ir.ts";
import * as ir from "../code/ir.ts";
import type { ConditionDefinition, Row } from "../definition.ts";
import { refuse } from "../definition.ts";
import { phrase, unable } from "../play/narration.ts";
import { conditionKey, DEAD, detailKey } from "../state.ts";
import type { Action } from "./actions.ts";
import { bearing } from "./arguments.ts";
import { applyChanges, keepingMaximums } from "./changes.ts";
import type { Effect } from "./effects.ts";
import { effectOf } from "./effects.ts";
import { actionOf } from "./read-action.ts";
import type { Rulebook } from "./rulebook.ts";
import type { Frame, Read, Surrounding, Use } from "./scope.ts";
import { bound, NO_OPERANDS, withClock } from "./scope.ts";

type Moment = "startOfTurn" | "endOfTurn" | "endOfRound" | "endOfFight";

/** Each method is about the frame's actor, who bears it. */
export class Condition {
  readonly name: string;
  readonly written: ConditionDefinition;
  readonly triggers: readonly Action[];
  readonly effect: Effect | undefined;
  private readonly book: Rulebook;
  private readonly lasts: Read | undefined;
  private readonly immune: Read | undefined;
  private readonly endsWhen: Read | undefined;
  private readonly asksSource: boolean;

  constructor(row: Row<ConditionDefinition>, book: Rulebook) {
    const { name, value } = row;
    const { lasts, until, while: holds, endOfTurn } = value;
    const endings = Object.entries({ lasts, until, while: holds }).flatMap(([key, given]) => (given ? key : []));
    if (endings.length > 1) refuse(row, `gives both ${endings[0]} and ${endings[1]}. Keep one.`);
    if (holds && (value.endsWhen || value.immune || value.remembers.length > 0))
      refuse(row, "follows from its `while`, so it has no endsWhen, immune or remembers.");
    const known = book.game.arguments
      .filter((each) => each.value.dice === undefined && each.value.listOf !== "actions")
      .map((each) => each.name);
    for (const each of value.remembers)
      if (!known.includes(each.text))
        refuse(each, `names ${quote(each.text)}, which is no argument that it can keep. ${suggest(each.text, known)}`);
    const has: Surrounding[] = holds ? [] : ["source"];
    const [scope, use] = [withClock(book.scope, value.clock), { has: ["scene", ...has] } satisfies Use];
    this.name = name;
    this.written = value;
    this.book = book;
    this.lasts = lasts && book.scope.read(lasts, { dice: true, label: name });
    this.immune = value.immune && scope.read(value.immune, { want: "truth" });
    this.endsWhen = value.endsWhen && scope.read(value.endsWhen, { ...use, want: "truth" });
    this.effect = value.effect && effectOf(value.effect, name, { book, scope, use, isAimed: false });
    const save = endOfTurn
      ? [{ ...row, path: `${row.path}.endOfTurn`, value: { ...endOfTurn, on: { event: "endOfTurn" } } }]
      : [];
    this.triggers = [...save, ...value.triggers].map((each) => {
      if (!each.value.on && !each.value.use) refuse(each, "needs `on`, which names its event.");
      for (const step of each.value.steps) book.references.push(step);
      return actionOf(
        { ...each, value: { ...each.value, forced: true } },
        each.value.use ? book.action(each.value.use, each) : undefined,
        book,
        has,
      );
    });
    // Who inflicted it is kept only if something asks, as it would multiply the solver's states.
    this.asksSource = until?.startsWith("source") || JSON.stringify(value).includes("source.");
  }

  private get key(): string {
    return conditionKey(this.name);
  }

  private count({ machine, actor }: Frame): Term {
    return ir.load(machine.state(this.key), actor);
  }

  /** What it keeps besides its count. */
  private details(): string[] {
    const hasSource = this.asksSource || this.book.scope.log.mentioned.has(detailKey(this.name, "source"));
    return [...(hasSource ? ["source"] : []), ...this.written.remembers.map(({ text }) => text)];
  }

  holds(frame: Frame): Term {
    return this.book.scope.meaningOf(this.name).value(frame, NO_OPERANDS);
  }

  /** The count that it starts with. */
  length(frame: Frame): Term {
    if (!this.lasts) return ir.number(this.written.until === "source.endOfNextTurn" ? 2 : 1);
    return ir.sharing([ir.op(ir.op(this.lasts.value(frame), "max", 0), "min", MAX_TOTAL / 2)], (turns) =>
      ir.op(turns, "+", turns),
    );
  }

  inflict(frame: Frame, source: Term, length: Term): Code {
    const { machine, actor } = frame;
    const { name, book } = this;
    if (name === book.inert) return false;
    const detail = (key: string): Code =>
      ir.store(
        machine.state(detailKey(name, key)),
        actor,
        key === "source" ? source : book.scope.meaningOf(key).value(frame, NO_OPERANDS),
      );
    const begin = (): Code => [
      ir.when(
        ir.op(length, ">", 0),
        () => [
          this.details().map(detail),
          keepingMaximums(
            frame,
            this.key,
            ir.store(machine.state(this.key), actor, ir.op(this.count(frame), "max", length)),
          ),
          phrase((host, who) => `${host.person(who).name} is ${name}.`, actor),
        ],
        unable(frame, name, () => "it lasts for no turn"),
      ),
      ir.tell(
        (host, who, by) =>
          host.scene.story?.inflicted(host.person(who), name, who === by ? undefined : host.person(by)),
        actor,
        source,
      ),
    ];
    return ir.when(
      this.immune?.value(frame) ?? ir.ZERO,
      () => phrase((host, who) => `${host.person(who).name} cannot be ${name}.`, actor),
      begin,
    );
  }

  cure(frame: Frame): Code {
    const { machine, actor } = frame;
    const keys = [this.key, ...this.details().map((detail) => detailKey(this.name, detail))];
    return ir.when(this.count(frame), () => [
      keepingMaximums(
        frame,
        this.key,
        keys.map((key) => ir.store(machine.state(key), actor, 0)),
      ),
      phrase((host, who) => `${host.person(who).name} is no longer ${this.name}.`, actor),
    ]);
  }

  /** A cure that no outcome made, with all that follows from it. */
  private end(frame: Frame): Code {
    const { name } = this;
    const change = {
      verb: "cure",
      who: "self",
      name,
      label: name,
      keys: [this.key],
      amount: () => ir.ZERO,
      apply: () => this.cure(frame),
    } as const;
    return ir.when(this.count(frame), () => applyChanges({ ...frame, what: name }, [change], [ir.ZERO]));
  }

  /** What becomes of its count at a moment of its bearer's own. */
  at(moment: Moment, frame: Frame): Code {
    const { until, clock } = this.written;
    const [count, lessOne] = [this.count(frame), (): Code => ir.add(frame.machine.state(this.key), frame.actor, -1)];
    if (until === moment || (moment === "endOfFight" && (until || (this.lasts && clock === "round"))))
      return this.end(frame);
    if (!this.lasts) return false;
    if (moment === "startOfTurn") return ir.when(count, lessOne);
    return (
      moment === "endOfTurn" &&
      ir.when(ir.op(count, "&", 1), () => ir.when(ir.op(count, ">", 1), lessOne, () => this.end(frame)))
    );
  }

  /** The same, for all who have it from the frame's actor. */
  atSources(moment: Moment, { machine, actor }: Frame): Code {
    const { until } = this.written;
    if (until !== `source.${moment}` && until !== "source.endOfNextTurn") return false;
    return machine.each("everyone", actor, (bearer) => {
      const frame = machine.frame(bearer);
      const count = this.count(frame);
      return ir.when(
        ir.and(count, () => ir.op(bound(bearing(this.book, this.name, frame), "the source"), "=", actor)),
        () =>
          until === `source.${moment}`
            ? this.end(frame)
            : moment === "startOfTurn"
              ? ir.store(machine.state(this.key), bearer, 1)
              : ir.when(ir.op(count, "=", 1), () => this.end(frame)),
      );
    });
  }

  /** Ends it if its `endsWhen` holds, and then does `then`. */
  review(frame: Frame, then: Code): Code {
    const { endsWhen } = this;
    return (
      endsWhen &&
      ir.when(
        ir.and(this.count(frame), () => endsWhen.value(bearing(this.book, this.name, frame))),
        () => [this.end(frame), then],
      )
    );
  }

  /** Its effect, as a turn or a tick of its clock starts. */
  play(frame: Frame): Code {
    const { name, effect } = this;
    const occasion = { kind: "condition", name, opening: (bearer: string) => `${bearer} is ${name}` } as const;
    return (
      effect &&
      ir.when(ir.and(this.holds(frame), ir.not(frame.machine.is(DEAD, frame.actor))), () => [
        ir.tell(({ scene }) => scene.story?.happened(name)),
        effect.play({ ...bearing(this.book, name, frame), what: name }, occasion),
        ir.PAUSE,
      ])
    );
  }
}
