/** What a worker posts back. A promise that fails in a worker raises no event on the page, so failure is a message too. */
type WorkerReply<T> = { readonly value: T } | { readonly failure: string };

/** Makes this worker answer each message. */
export function serve<Request, T>(answer: (question: Request) => Promise<T>): void {
  addEventListener("message", ({ data }: MessageEvent<Request>) => {
    answer(data).then(
      (value) => postMessage({ value } satisfies WorkerReply<T>),
      (error) => postMessage({ failure: String(error) } satisfies WorkerReply<T>),
    );
  });
}

/** How long a worker may go on with work that nobody wants, in milliseconds. One that finishes keeps its warm code. */
const GRACE = 500;

/** Web Workers of one script, each with one question at a time. There are as many as are asked for at once. */
export class WorkerPool<Request, T> {
  private readonly url: string;
  private readonly idle: Worker[] = [];

  constructor(script: string, ready: number) {
    this.url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    for (let i = 0; i < ready; i++) this.idle.push(new Worker(this.url));
  }

  /** Rejects as soon as `signal` aborts. */
  ask(question: Request, signal?: AbortSignal): Promise<T> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const worker = this.idle.pop() ?? new Worker(this.url);
      let deadline: ReturnType<typeof setTimeout> | undefined;
      const abandon = (): void => {
        deadline = setTimeout(() => worker.terminate(), GRACE);
        reject(signal?.reason);
      };
      signal?.addEventListener("abort", abandon);
      worker.onmessage = ({ data }: MessageEvent<WorkerReply<T>>): void => {
        signal?.removeEventListener("abort", abandon);
        clearTimeout(deadline);
        this.idle.push(worker);
        if ("value" in data) resolve(data.value);
        else reject(new Error(data.failure));
      };
      worker.onerror = ({ message }): void => {
        worker.terminate();
        reject(new Error(message || "This browser would not start a Web Worker."));
      };
      worker.postMessage(question);
    });
  }

  dismiss(): void {
    for (const worker of this.idle.splice(0)) worker.terminate();
  }
}
