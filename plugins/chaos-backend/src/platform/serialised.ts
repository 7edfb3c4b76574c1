/**
 * Runs `work` one call at a time. Callers who arrive during a run share the next one, so each gets a
 * result that began after it asked.
 */
export function serialised<Result>(
  work: () => Promise<Result>,
): () => Promise<Result> {
  let last: Promise<unknown> = Promise.resolve();
  let waiting: Promise<Result> | undefined;
  return () => {
    if (!waiting) {
      waiting = last.then(() => {
        waiting = undefined;
        return work();
      });
      last = waiting.catch(() => {});
    }
    return waiting;
  };
}
