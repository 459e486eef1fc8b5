/** What a worker posts back. A promise that fails in a worker raises no event on the page, so failure is a message too. */
export type Answer<T> = { readonly value: T } | { readonly failure: string };

/** Makes this worker answer each message. */
export function serve<Question, T>(answer: (question: Question) => Promise<T>): void {
  addEventListener("message", ({ data }: MessageEvent<Question>) => {
    answer(data).then(
      (value) => postMessage({ value } satisfies Answer<T>),
      (error) => postMessage({ failure: String(error) } satisfies Answer<T>),
    );
  });
}
