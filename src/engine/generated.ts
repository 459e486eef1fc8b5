let isAllowed = true;

/**
 * The value of a JavaScript expression, or nothing where a page's security policy forbids making code. Code that names
 * each key is many times quicker than a loop over keys. It is made from a ruleset's declarations, never from a scenario.
 */
export function generated<T>(expression: string): T | undefined {
  if (!isAllowed) return undefined;
  try {
    return new Function(`"use strict"; return ${expression}`)();
  } catch (error) {
    if (!(error instanceof EvalError)) throw error;
    isAllowed = false;
    return undefined;
  }
}

let made = 0;

/**
 * A function that calls `owner[method](argument)` and shares its code with no other. The JavaScript engine then compiles
 * it with those two as constants, which folds a cell's settings into the rules and drops the branches that it never takes.
 */
export function specialised<Method extends string, Argument>(
  owner: Record<Method, (argument: Argument) => void>,
  method: Method,
  argument: Argument,
): (() => void) | undefined {
  const source = `(owner, argument) => function specialised${made++}() { owner.${method}(argument) }`;
  return generated<(...given: unknown[]) => () => void>(source)?.(owner, argument);
}
