export const EXIT = { done: 0, failed: 1, badInput: 2, bug: 70, interrupted: 130 } as const;

/** Makes a command's action of a function that gives the exit code. */
export function exitWith<Args extends unknown[]>(
  action: (...args: Args) => Promise<number>,
): (...args: Args) => Promise<void> {
  return async (...args) => {
    process.exitCode = await action(...args);
  };
}
