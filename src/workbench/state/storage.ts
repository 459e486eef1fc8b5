type BrowserStorage = Pick<globalThis.Storage, "getItem" | "setItem" | "removeItem" | "key" | "length">;

/** A browser's storage, holding JSON. It may be blocked or full. */
export class JsonStorage {
  private readonly open: () => BrowserStorage;

  /** Merely asking for blocked storage throws, hence the function. */
  constructor(open: () => BrowserStorage) {
    this.open = open;
  }

  /** Anything may be there, since other pages share it. */
  get(key: string): unknown {
    return this.attempt((storage) => JSON.parse(storage.getItem(key) ?? ""));
  }

  /** Gives whether there was room. */
  set(key: string, value: object): boolean {
    return (
      this.attempt((storage) => {
        storage.setItem(key, JSON.stringify(value));
        return true;
      }) ?? false
    );
  }

  remove(key: string): void {
    this.attempt((storage) => storage.removeItem(key));
  }

  keys(prefix: string): string[] {
    const keys = this.attempt((storage) => Array.from({ length: storage.length }, (_, at) => storage.key(at) ?? ""));
    return (keys ?? []).filter((key) => key.startsWith(prefix));
  }

  private attempt<T>(action: (storage: BrowserStorage) => T): T | undefined {
    try {
      return action(this.open());
    } catch {
      return undefined;
    }
  }
}

/** A short text that stands for a long one (32-bit FNV-1a, and the length). */
export function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return `${(hash >>> 0).toString(36)}-${text.length}`;
}
