import { useRef } from "preact/hooks";

interface Identity {
  readonly key: number;
  /** It was not there when the list was first drawn. */
  readonly isNew: boolean;
}

/**
 * Follows the items of a list through renames, edits and moves, so that each keeps its folds and its focus. An item is
 * the one that had its signature before, or else the one whose place it took.
 */
export function useIdentities(signatures: readonly string[]): Identity[] {
  const memory = useRef<{ count: number; last?: { signature: string; identity: Identity }[] }>({ count: 0 }).current;
  const { last } = memory;
  const left = [...(last ?? [])];
  const take = (at: number): Identity | undefined => (at < 0 ? undefined : left.splice(at, 1)[0].identity);
  const identities = signatures
    .map((signature) => take(left.findIndex((other) => other.signature === signature)))
    .map(
      (same, at) =>
        same ??
        take(last?.length === signatures.length ? left.indexOf(last[at]) : -1) ?? {
          key: memory.count++,
          isNew: last !== undefined,
        },
    );
  memory.last = identities.map((identity, at) => ({ signature: signatures[at], identity }));
  return identities;
}
