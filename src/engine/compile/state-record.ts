import type { StageRules, State } from "../api/hooks.ts";
import type { AnyRuleset } from "../api/ruleset.ts";
import type { Scene } from "../api/scene.ts";
import { type Shape, shapeOf } from "./shape.ts";

export type Value = State[string];

/** What follows from one declaration of state. */
export interface Layout {
  readonly keys: readonly string[];
  readonly initial: readonly Value[];
  readonly shape: Shape;
}

const NO_STATE: State = {};
const layouts = new WeakMap<State, Layout>();

export function layoutOf(state: State = NO_STATE): Layout {
  let layout = layouts.get(state);
  if (!layout) {
    const keys = Object.keys(state);
    // Frozen, so that a rule which edits a list in place fails at once instead of leaking into the next trial.
    const initial = Object.values(state).map((value) => (typeof value === "number" ? value : Object.freeze(value)));
    layout = { keys, initial, shape: shapeOf(keys) };
    layouts.set(state, layout);
  }
  return layout;
}

/** An object with declared state: a character, a stage or the world. */
export class StateRecord {
  readonly name: string;
  readonly layout: Layout;
  readonly target: object;
  /** The values that a trial starts from. */
  private readonly start: object;

  /** `make` is called twice, as copying is quickest between objects of one shape. */
  constructor(name: string, layout: Layout, make = (): object => layout.shape.make(layout.initial)) {
    this.name = name;
    this.layout = layout;
    this.target = make();
    this.start = make();
  }

  reset(): void {
    this.layout.shape.copy(this.target, this.start);
  }

  /** Makes the present values the ones that `reset` gives. */
  startHere(): void {
    this.layout.shape.copy(this.start, this.target);
  }

  values(): Value[] {
    const values: Value[] = [];
    this.layout.shape.save(this.target, values);
    return values;
  }
}

/** The state that lasts one stage. All cells of a ruleset have room for all of it, so that their objects share a shape. */
interface StageState {
  /** On each character. */
  readonly ofCharacters: State;
  /** Each kind of stage's own, with the rules' `sharedState`. */
  readonly layouts: ReadonlyMap<string, Layout>;
  /** A last step, which puts the characters' part back to its starting values. */
  clearStageState(scene: Scene): void;
}

const known = new WeakMap<AnyRuleset, StageState>();

export function stageStateOf(ruleset: AnyRuleset): StageState {
  const found = known.get(ruleset);
  if (found) return found;
  const rules = Object.values((ruleset.stageRules ?? {}) as StageRules).flatMap((byName) => Object.values(byName));
  const stages = Object.entries(ruleset.stages);
  const ofCharacters: State = Object.assign(
    {},
    ...stages.map(([, { characterState }]) => characterState),
    ...rules.map(({ state }) => state),
  );
  const shared: State = Object.assign({}, ...rules.map(({ sharedState }) => sharedState));
  const { initial, shape } = layoutOf(ofCharacters);
  const fresh = shape.make<object>(initial);
  const made: StageState = {
    ofCharacters,
    layouts: new Map(stages.map(([kind, { state }]) => [kind, layoutOf({ ...shared, ...state })])),
    clearStageState({ cast }) {
      for (let i = 0; i < cast.length; i++) shape.copy(cast[i], fresh);
    },
  };
  known.set(ruleset, made);
  return made;
}
