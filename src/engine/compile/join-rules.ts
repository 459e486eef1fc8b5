import { generated } from "../../common/generated.ts";
import { InputError } from "../../common/input-error.ts";
import { suggest } from "../../common/suggest.ts";
import type { Join, StageRule, StageRules } from "../api/hooks.ts";
import { shapeOf } from "./shape.ts";

type Hook = (a?: unknown, b?: unknown, c?: unknown, d?: unknown, e?: unknown) => unknown;
type Rules = StageRules[string];
type Joins = Readonly<Record<string, Join>>;

interface Joiner {
  /** What the hook does when no rule answers it. */
  readonly absent: Hook;
  /** The source of an expression, from the names of two or more hooks. */
  source(hooks: readonly string[]): string;
  /** The same for two, where code may not be generated. */
  pair(f: Hook, g: Hook): Hook;
}

const calls = (hooks: readonly string[], operator: string): string =>
  hooks.map((hook) => `${hook}(a, b, c, d, e)`).join(operator);

const JOINERS: Record<Exclude<Join, "steps">, Joiner> = {
  all: {
    absent: () => {},
    source: (hooks) => `void (${calls(hooks, ", ")})`,
    pair:
      (f, g) =>
      (...given) => {
        f(...given);
        g(...given);
      },
  },
  sum: {
    absent: () => 0,
    source: (hooks) => calls(hooks, " + "),
    pair:
      (f, g) =>
      (...given) =>
        (f(...given) as number) + (g(...given) as number),
  },
  any: {
    absent: () => false,
    source: (hooks) => calls(hooks, " || "),
    pair:
      (f, g) =>
      (...given) =>
        f(...given) || g(...given),
  },
  first: {
    absent: () => undefined,
    source: (hooks) => calls(hooks, " ?? "),
    pair:
      (f, g) =>
      (...given) =>
        f(...given) ?? g(...given),
  },
  chain: {
    absent: (value) => value,
    source: (hooks) => hooks.reduce((value, hook) => `${hook}(${value}, b, c, d, e)`, "a"),
    pair: (f, g) => (a, b, c, d, e) => g(f(a, b, c, d, e), b, c, d, e),
  },
  concat: {
    absent: () => [],
    source: (hooks) => `[...${calls(hooks, ", ...")}]`,
    pair:
      (f, g) =>
      (...given) => [...(f(...given) as unknown[]), ...(g(...given) as unknown[])],
  },
};

let made = 0;

/** Generated code gives each hook a call site of its own, where the JavaScript engine can inline it. */
function joinHooks(hooks: readonly Hook[], { absent, source, pair }: Joiner): Hook {
  if (hooks.length < 2) return hooks[0] ?? absent;
  const names = hooks.map((_, i) => `hook${i}`);
  const make = generated<(given: readonly Hook[]) => Hook>(
    `(given) => { const [${names}] = given; return function joined${made++}(a, b, c, d, e) { return ${source(names)} } }`,
  );
  return make?.(hooks) ?? hooks.reduce(pair);
}

const RULE_KEYS = ["applies", "state", "sharedState"];

function refuseFaultyHooks(kind: string, rules: Rules, joins: Joins): void {
  const known = [...RULE_KEYS, ...Object.keys(joins)];
  for (const [name, rule] of Object.entries(rules)) {
    for (const [key, hook] of Object.entries(rule)) {
      const where = `stageRules.${kind}.${name}`;
      if (!known.includes(key)) throw new InputError(`${where} has an unknown hook "${key}". ${suggest(key, known)}`);
      if (RULE_KEYS.includes(key) || typeof hook === "function") continue;
      if (joins[key] !== "steps") throw new InputError(`${where}.${key} must be a function.`);
      if (typeof (hook as { each?: unknown })?.each !== "function")
        throw new InputError(`${where}.${key} must be a function of the scene, or { each }.`);
    }
  }
}

/** Cells with the same rules behind a hook share its function, and so the machine code made for it. */
const joinedSoFar = new WeakMap<Rules, Map<string, unknown>>();

/** Joins the hooks of the rules that apply in this scene. */
export function joinRules(kind: string, rules: Rules, joins: Joins, scene: unknown): object {
  if (!joinedSoFar.has(rules)) refuseFaultyHooks(kind, rules, joins);
  const known = joinedSoFar.get(rules) ?? new Map<string, unknown>();
  joinedSoFar.set(rules, known);
  const remembered = (key: readonly string[], make: () => unknown): unknown => {
    const id = key.join("\n");
    if (!known.has(id)) known.set(id, make());
    return known.get(id);
  };
  const hookOf = (name: string, hook: string): Hook => (rules[name] as StageRule<Record<string, Hook>>)[hook] as Hook;
  const inForce = Object.keys(rules).filter((name) => rules[name].applies?.(scene) ?? true);
  const join = (hook: string): unknown => {
    const how = joins[hook];
    const names = inForce.filter((name) => hookOf(name, hook) !== undefined);
    const hooks = names.map((name) => hookOf(name, hook));
    return how === "steps" ? hooks : remembered([hook, how, ...names], () => joinHooks(hooks, JOINERS[how]));
  };
  const hooks = Object.keys(joins);
  return remembered([...hooks, "", ...inForce], () => shapeOf(hooks).make(hooks.map(join))) as object;
}
