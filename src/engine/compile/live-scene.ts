import type { Dice } from "../../dice/dice.ts";
import { opposed } from "../../dice/opposed.ts";
import type { Join, Joined, Joins, StageRules } from "../api/hooks.ts";
import type { AnyChoice, Character, Decider, ResolvedScenario, Scene, StageSheet, Story } from "../api/scene.ts";
import { joinRules } from "./join-rules.ts";

function labelOf(option: unknown, choice: AnyChoice): string {
  if (choice.label) return choice.label(option);
  return option === undefined ? "none" : String((option as { name?: unknown } | null)?.name ?? option);
}

function legalTactic(choice: AnyChoice, chooser: Character, about: unknown, scene: Scene): unknown {
  const chosen = choice.tactic(chooser, scene, about);
  const options = choice.options(chooser, scene, about);
  if (options.includes(chosen) || (chosen === undefined && options.length === 0)) return chosen;
  const labels = options.map((option) => labelOf(option, choice));
  const label = chosen === undefined ? "undefined" : labelOf(chosen, choice);
  // An option that is an object may be made anew at each call.
  if (typeof chosen === "object" && labels.includes(label)) return chosen;
  throw new RangeError(
    `the tactic for ${chooser.name}'s choice of ${choice.name} answered ${label}, which is not among its options: ${labels.join(", ") || "it has none"}.`,
  );
}

/** Answers a choice when someone is deciding, listening or checking. Only then are its options listed. */
function chooseAmongOptions(
  choice: AnyChoice,
  chooser: Character,
  about: unknown,
  scene: Scene,
  decider: Decider | undefined,
): unknown {
  const story = scene.story?.isRead ? scene.story : undefined;
  const isDecided = decider?.decidesFor(chooser) ?? false;
  if (!isDecided && story === undefined)
    return decider ? choice.tactic(chooser, scene, about) : legalTactic(choice, chooser, about, scene);
  const options = choice.options(chooser, scene, about);
  let chosen: unknown;
  if (!isDecided) chosen = legalTactic(choice, chooser, about, scene);
  else chosen = options[options.length > 1 ? (decider as Decider).decide(options, choice, chooser) : 0];
  if (story === undefined || options.length === 0) return chosen;

  const labels = options.map((option) => labelOf(option, choice));
  const label = labelOf(chosen, choice);
  const event = { kind: "choice", who: chooser.name, choice: choice.name, chosen: label, options: labels };
  if (options.length === 1 || (choice.narrated && !isDecided)) story.record(event);
  else story.say(`${chooser.name}'s choice of ${choice.name}: ${label} (out of ${labels.join(", ")}).`, event);
  return chosen;
}

const NO_RULES = {};

interface Surroundings {
  readonly stageRules: StageRules | undefined;
  readonly table: ResolvedScenario;
  readonly procedures: object;
  readonly everyone: readonly Character[];
  readonly world: object;
  readonly isPlugin: boolean;
}

/** The engine's side of a scene: it winds the clock and hands out the dice. */
export class LiveScene implements Scene {
  readonly id: string;
  readonly name: string;
  readonly kind: string;
  readonly position: number;
  readonly who: readonly string[];
  readonly options: object;
  readonly environment: object;
  readonly ownEnvironment: readonly string[];
  readonly table: ResolvedScenario;
  readonly rules: object;
  readonly procedures: object;
  readonly everyone: readonly Character[];
  readonly cast: readonly Character[];
  readonly world: object;
  readonly state: object;
  private readonly isPlugin: boolean;
  private readonly enemies: (readonly Character[])[] = [];
  readonly opposed = opposed;
  private readonly stageRules: StageRules | undefined;
  // These six are set once and have no first value, so that the JavaScript engine may take them for constants.
  kit: unknown;
  dice!: Dice;
  story: Story | undefined;
  stepwise!: boolean;
  decider: Decider | undefined;
  private listsOptions!: boolean;
  winner: string | undefined = undefined;
  tick = 0;
  /** The last tick at which the clock would give the answers that it has given since this was last set. */
  sameUntil = 0;

  constructor(sheet: StageSheet, state: object, surroundings: Surroundings) {
    const { table, procedures, everyone, world, stageRules } = surroundings;
    this.isPlugin = surroundings.isPlugin;
    this.id = sheet.id;
    this.name = sheet.name;
    this.kind = sheet.kind;
    this.position = sheet.position;
    this.who = sheet.who;
    this.options = sheet.options;
    this.environment = sheet.environment;
    this.ownEnvironment = sheet.ownEnvironment;
    this.table = table;
    this.rules = table.rules;
    this.procedures = procedures;
    this.everyone = everyone;
    const who = new Set(sheet.who);
    this.cast = everyone.filter((character) => who.has(character.id));
    this.world = world;
    this.state = state;
    this.stageRules = stageRules;
    for (const { sideIndex } of everyone) {
      while (this.enemies.length <= sideIndex) {
        const side = this.enemies.length;
        this.enemies.push(this.cast.filter((other) => other.sideIndex !== side));
      }
    }
  }

  /** Called once, by whoever plays the scene. */
  handOver(dice: Dice, story: Story | undefined, stepwise: boolean, decider?: Decider): void {
    this.dice = decider?.watch?.(dice) ?? dice;
    this.story = story;
    // A decider knows the game in the solver's steps.
    this.stepwise = stepwise || decider !== undefined;
    this.decider = decider;
    // The solver meets every state, so it is the place to find out a plugin's illegal tactic.
    this.listsOptions = decider !== undefined || story?.isRead === true || (stepwise && this.isPlugin);
  }

  join<Hooks, J extends Joins<Hooks>>(kind: string, joins: J): Joined<Hooks, J> {
    return joinRules(kind, this.stageRules?.[kind] ?? NO_RULES, joins as Record<string, Join>, this) as Joined<
      Hooks,
      J
    >;
  }

  choose<Option>(choice: AnyChoice, chooser: Character, about?: unknown): Option {
    if (!this.listsOptions) return choice.tactic(chooser, this, about) as Option;
    return chooseAmongOptions(choice, chooser, about, this, this.decider) as Option;
  }

  enemiesOf(character: Character): readonly Character[] {
    return this.enemies[character.sideIndex];
  }

  get now(): number {
    this.sameUntil = this.tick;
    return this.tick;
  }

  reached(tick: number): boolean {
    if (this.tick >= tick) return true;
    if (tick - 1 < this.sameUntil) this.sameUntil = Math.ceil(tick) - 1;
    return false;
  }
}
