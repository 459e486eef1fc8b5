type Fields = Record<string, unknown>;

/** Objects with the same keys in the same order, which JavaScript engines read as quickly as a struct. */
export interface Shape {
  /** Takes the values in the keys' order. The object is sealed, so a rule cannot keep undeclared state on it. */
  make<T>(values: readonly unknown[]): T;
  /** Sets the keys from the values, which start at `at`. */
  load(target: object, values: ArrayLike<unknown>, at: number): void;
  save(source: object, values: unknown[]): void;
}

/** Code that names each key is many times quicker than a loop over them. It is made from declared keys alone. */
function compiled(keys: readonly string[]): Shape {
  const each = (line: (key: string, i: number) => string): string =>
    keys.map((key, i) => line(JSON.stringify(key), i)).join(";");
  const name = (key: string): string => (/^"[a-z_]\w*"$/i.test(key) ? `.${JSON.parse(key)}` : `[${key}]`);
  return new Function(`"use strict";
    function Shaped(values) { ${each((key, i) => `this${name(key)} = values[${i}]`)} }
    return {
      make: (values) => Object.seal(new Shaped(values)),
      load(target, values, at) { ${each((key, i) => `target[${key}] = values[at + ${i}]`)} },
      save(source, values) { ${each((key, i) => `values[${i}] = source[${key}]`)} },
    }`)();
}

export function loopedShape(keys: readonly string[]): Shape {
  return {
    make: <T>(values: readonly unknown[]) =>
      Object.seal(Object.fromEntries(keys.map((key, i) => [key, values[i]]))) as T,
    load(target, values, at) {
      for (let i = 0; i < keys.length; i++) (target as Fields)[keys[i]] = values[at + i];
    },
    save(source, values) {
      for (let i = 0; i < keys.length; i++) values[i] = (source as Fields)[keys[i]];
    },
  };
}

const shapes = new Map<string, Shape>();

export function shapeOf(keys: readonly string[]): Shape {
  const id = keys.join("\n");
  let shape = shapes.get(id);
  if (!shape) {
    try {
      shape = compiled(keys);
    } catch (error) {
      // A page's security policy may forbid making code.
      if (!(error instanceof EvalError)) throw error;
      shape = loopedShape(keys);
    }
    shapes.set(id, shape);
  }
  return shape;
}
