/** Longer than this, a read leaves a slow request to finish in the background, so that samples keep coming. */
export const READ_PATIENCE_MS = 700;

/** Waits for `work`, but no longer than `ms`, and throws once the signal aborts. */
export function waitAtMost(
  ms: number,
  work: Promise<unknown>,
  signal: AbortSignal,
): Promise<void> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const timer = setTimeout(end, ms);
    function end(): void {
      clearTimeout(timer);
      signal.removeEventListener('abort', end);
      if (signal.aborted) reject(signal.reason);
      else resolve();
    }
    signal.addEventListener('abort', end);
    work.then(end, end);
  });
}
