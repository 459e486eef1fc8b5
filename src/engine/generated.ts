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
