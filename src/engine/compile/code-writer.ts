import { generated } from "../../common/generated.ts";

const MOST_KEPT = 500;

type Factory = (...constants: unknown[]) => unknown;

const factories = new Map<string, Factory>();
let unshared = 0;

/**
 * Writes a function for one cell. The cell's values reach it as numbered constants and never as text, so the cells of
 * a sweep mostly give the same source, and share what the JavaScript engine has learnt and compiled.
 */
export class CodeWriter {
  private readonly isShared: boolean;
  private readonly mostUnrolled: number;
  private readonly constants: unknown[] = [];

  /**
   * Code that is not shared starts cold, but is compiled with its constants folded into the rules that it calls. In it,
   * a list of up to `mostUnrolled` items is written out item by item.
   */
  constructor(isShared: boolean, mostUnrolled: number) {
    this.isShared = isShared;
    this.mostUnrolled = mostUnrolled;
  }

  /** The name by which the code knows a value. */
  constant(value: unknown): string {
    const known = this.isShared ? -1 : this.constants.indexOf(value);
    return `k${known < 0 ? this.constants.push(value) - 1 : known}`;
  }

  /** Code that runs `body` for each item. It is given the item's name, and an expression for its place in the list. */
  forEach(items: readonly unknown[], body: (item: string, place: string) => string): string {
    if (!this.isShared && items.length <= this.mostUnrolled)
      return items.map((item, place) => body(this.constant(item), String(place))).join("\n");
    const list = this.constant(items);
    return `for (let i = 0; i < ${list}.length; i++) { const item = ${list}[i]; ${body("item", "i")} }`;
  }

  /** The function with this name, parameters and body, or nothing where making code is forbidden. */
  finish<T>(head: string, body: string): T | undefined {
    // V8 takes a closure's variable for a constant only outside loops, so each is first copied to a local one.
    const locals = this.constants.map((_, place) => `const k${place} = given${place};`).join(" ");
    const source = `(${this.constants.map((_, place) => `given${place}`)}) => function ${head} { ${locals} ${body} }`;
    // V8 shares the code of equal sources by itself, so one that must not be shared needs a mark of its own.
    const factory = this.isShared ? sharedFactory(source) : generated<Factory>(`${source} // ${unshared++}`);
    return factory?.(...this.constants) as T | undefined;
  }
}

function sharedFactory(source: string): Factory | undefined {
  const factory = factories.get(source) ?? generated<Factory>(source);
  if (factories.size === MOST_KEPT) factories.clear();
  if (factory) factories.set(source, factory);
  return factory;
}
