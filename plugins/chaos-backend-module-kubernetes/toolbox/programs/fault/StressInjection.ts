import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { FaultSpec } from '../../../src/runners/api/protocol';
import { Injection, Proof } from './Injection';
import { listProcesses, ProcessUsage } from './listProcesses';

const MIB = 1024 * 1024;
const POLL_MS = 50;
const POLITE_MS = 500;
const STOP_PATIENCE_MS = 10_000;

type StressSpec = Extract<FaultSpec, { kind: 'cpu' | 'memory' }>;

function total(
  processes: ProcessUsage[],
  field: 'cpuSeconds' | 'memoryBytes',
): number {
  return processes.reduce((sum, usage) => sum + usage[field], 0);
}

function mebibytes(bytes: number): string {
  return `${Math.round(bytes / MIB)} MiB`;
}

/** stress-ng, inside the pod's own limits. */
export class StressInjection implements Injection {
  #group?: number;
  #bytesToTake = 0;

  constructor(private readonly spec: StressSpec) {}

  async start(endsAt: number, signal: AbortSignal): Promise<void> {
    const seconds = Math.ceil((endsAt - Date.now()) / 1000);
    // Niceness counts only within this container, where a stop must not wait behind the stress.
    const child = spawn(
      'nice',
      [
        '-n',
        '19',
        'stress-ng',
        ...this.#stressor(),
        `--timeout=${seconds}`,
        '--temp-path=/tmp',
      ],
      {
        detached: true,
        stdio: 'ignore',
      },
    );
    await once(child, 'spawn');
    this.#group = child.pid;
    while (!this.#isFelt()) await sleep(POLL_MS, undefined, { signal });
  }

  async prove(): Promise<Proof> {
    const workers = this.#livingWorkers();
    return {
      evidence:
        this.spec.kind === 'cpu'
          ? `stress-ng has used ${total(workers, 'cpuSeconds').toFixed(
              1,
            )} s of the pod's CPU time.`
          : `stress-ng holds ${mebibytes(
              total(workers, 'memoryBytes'),
            )}, which brings the container to ${mebibytes(
              total(listProcesses(), 'memoryBytes'),
            )}.`,
    };
  }

  async stop(): Promise<string> {
    const began = Date.now();
    for (let left = this.#workers(); left.length > 0; left = this.#workers()) {
      const waited = Date.now() - began;
      if (waited > STOP_PATIENCE_MS) throw new Error('stress-ng does not end.');
      // Workers go first, so that their parent reaps them.
      const children = left.filter(({ pid }) => pid !== this.#group);
      this.#signal(this.#group!, waited < POLITE_MS ? 'SIGINT' : 'SIGKILL');
      for (const { pid } of children)
        this.#signal(pid, waited < POLITE_MS ? 'SIGALRM' : 'SIGKILL');
      await sleep(POLL_MS);
    }
    return 'No stress-ng process is left.';
  }

  #signal(pid: number, signal: NodeJS.Signals): void {
    try {
      process.kill(pid, signal);
    } catch {
      // It has just ended.
    }
  }

  #stressor(): string[] {
    if (this.spec.kind === 'cpu')
      return [
        `--cpu=${this.spec.cores}`,
        `--cpu-load=${this.spec.loadPercent}`,
        '--cpu-method=sqrt',
      ];
    const used = total(listProcesses(), 'memoryBytes');
    this.#bytesToTake = Math.floor(this.spec.totalBytes - used);
    if (this.#bytesToTake < MIB) {
      throw new Error(
        `The container already uses ${mebibytes(used)} of the ${mebibytes(
          this.spec.totalBytes,
        )} asked for. Raise percentOfLimit.`,
      );
    }
    return [
      '--vm=1',
      `--vm-bytes=${this.#bytesToTake}`,
      '--vm-hang=0',
      '--vm-keep',
      '--vm-populate',
      '--vm-method=write64',
      '--oomable',
    ];
  }

  #isFelt(): boolean {
    const workers = this.#livingWorkers();
    return this.spec.kind === 'cpu'
      ? total(workers, 'cpuSeconds') >= 0.05
      : total(workers, 'memoryBytes') >= this.#bytesToTake * 0.9;
  }

  #workers(): ProcessUsage[] {
    return listProcesses().filter(({ group }) => group === this.#group);
  }

  #livingWorkers(): ProcessUsage[] {
    const workers = this.#workers();
    if (workers.length === 0)
      throw new Error(
        'stress-ng ended early, as it does when the pod runs out of memory.',
      );
    return workers;
  }
}
