export interface Clock {
  /** Epoch milliseconds. */
  now(): number;
  /** Gives the function that cancels it. */
  after(ms: number, action: () => void): () => void;
}

export const systemClock: Clock = {
  now: () => Date.now(),
  after(ms, action) {
    let due: NodeJS.Immediate | undefined;
    // After a stall of this process, an answer that has already arrived is read before its time limit acts.
    const timer = setTimeout(() => (due = setImmediate(action)), ms);
    return () => {
      clearTimeout(timer);
      clearImmediate(due);
    };
  },
};

export function isoNow(clock: Clock): string {
  return new Date(clock.now()).toISOString();
}

/** Resolves after a time, or as soon as the signal aborts. */
export function sleep(
  clock: Clock,
  ms: number,
  signal?: AbortSignal,
): Promise<void> {
  if (signal?.aborted) return Promise.resolve();
  return new Promise(resolve => {
    const cancel = clock.after(Math.max(0, ms), wake);
    function wake(): void {
      cancel();
      signal?.removeEventListener('abort', wake);
      resolve();
    }
    signal?.addEventListener('abort', wake);
  });
}

/** Bounds a call by a time and a signal, even if it ignores the signal that it is given. */
export async function within<T>(
  clock: Clock,
  ms: number,
  call: (signal: AbortSignal) => Promise<T>,
  outer?: AbortSignal,
): Promise<T> {
  outer?.throwIfAborted();
  const running = new AbortController();
  const { promise: givenUp, reject } = Promise.withResolvers<never>();
  const giveUp = (reason: unknown): void => {
    reject(reason);
    running.abort(reason);
  };
  const passOn = (): void => giveUp(outer!.reason);
  const cancel = clock.after(ms, () =>
    giveUp(new Error(`No answer came within ${ms / 1000} s.`)),
  );
  outer?.addEventListener('abort', passOn);
  try {
    return await Promise.race([givenUp, call(running.signal)]);
  } finally {
    cancel();
    outer?.removeEventListener('abort', passOn);
  }
}
