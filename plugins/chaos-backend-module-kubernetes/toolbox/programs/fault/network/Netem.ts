import { Run } from '../run';

const HANDLE = '7017:';
/** A fourth band, which no packet takes unless one of our expiring rules sends it there. */
export const NETEM_CLASS = `${HANDLE}4`;

/** The kernel's own delay queue on one network device. */
export class Netem {
  constructor(readonly device: string, private readonly run: Run) {}

  /** False where the kernel has no netem, or where the device already has someone else's queue. */
  async tryToAdd({
    latencyMs,
    jitterMs,
  }: {
    latencyMs: number;
    jitterMs: number;
  }): Promise<boolean> {
    try {
      await this.#qdisc('add', 'root', 'handle', HANDLE, 'prio', 'bands', '4');
    } catch {
      return false;
    }
    try {
      await this.#qdisc(
        'add',
        'parent',
        NETEM_CLASS,
        'netem',
        'limit',
        '100000',
        'delay',
        `${latencyMs}ms`,
        `${jitterMs}ms`,
      );
      return true;
    } catch {
      await this.remove();
      return false;
    }
  }

  async isPresent(): Promise<boolean> {
    return (await this.#qdisc('show')).includes(`qdisc prio ${HANDLE} `);
  }

  async remove(): Promise<void> {
    if (await this.isPresent())
      await this.#qdisc('del', 'root', 'handle', HANDLE);
  }

  #qdisc(verb: string, ...args: string[]): Promise<string> {
    return this.run('tc', ['qdisc', verb, 'dev', this.device, ...args]);
  }
}
