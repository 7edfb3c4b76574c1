import { setTimeout as sleep } from 'node:timers/promises';
import { Injection, Proof } from './Injection';
import { listProcesses } from './listProcesses';

const PATIENCE_MS = 4000;

/**
 * Ends the container whose processes this one shares, and so ends with it. From inside, the kernel
 * gives PID 1 only the signals that it handles, and never SIGKILL.
 */
export class KillInjection implements Injection {
  async start(_endsAt: number, signal: AbortSignal): Promise<void> {
    if (process.pid === 1)
      throw new Error(
        "The container runtime did not share the container's processes. Use pod-kill.",
      );
    const others = listProcesses().filter(
      ({ pid }) => pid !== 1 && pid !== process.pid,
    );
    for (const { pid } of others) {
      try {
        process.kill(pid, 'SIGKILL');
      } catch {
        // It has just ended, or is another user's.
      }
    }
    for (const name of ['SIGTERM', 'SIGINT', 'SIGQUIT']) {
      process.kill(1, name);
      await sleep(PATIENCE_MS, undefined, { signal });
    }
  }

  async prove(): Promise<Proof> {
    throw new Error(
      "The container's main process outlived SIGTERM, SIGINT and SIGQUIT. Use pod-kill.",
    );
  }

  async stop(): Promise<string> {
    return 'No further signal is sent.';
  }
}
