import { Clock, within } from '../time/Clock';

/** Longer than this, a read leaves a slow request to finish in the background, so that samples keep coming. */
export const READ_PATIENCE_MS = 700;

/** Waits for `work`, but no longer than `ms`, and throws once the signal aborts. */
export async function waitAtMost(
  clock: Clock,
  ms: number,
  work: Promise<unknown>,
  signal: AbortSignal,
): Promise<void> {
  await within(clock, ms, () => work, signal).catch(() => {});
  signal.throwIfAborted();
}
