import { setTimeout as sleep } from 'node:timers/promises';

/** Polls until `probe` gives something truthy. A throw counts as "not yet", and is reported on timeout. */
export async function waitFor<T>(
  what: string,
  probe: () => T | Promise<T>,
  {
    timeoutMs = 60_000,
    intervalMs = 100,
  }: { timeoutMs?: number; intervalMs?: number } = {},
): Promise<Exclude<T, undefined | null | false>> {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    let lastError = '';
    try {
      const value = await probe();
      if (value) return value as Exclude<T, undefined | null | false>;
    } catch (error) {
      lastError = `: ${error}`;
    }
    if (Date.now() > deadline)
      throw new Error(`Timed out waiting for ${what}${lastError}`);
    await sleep(intervalMs);
  }
}
