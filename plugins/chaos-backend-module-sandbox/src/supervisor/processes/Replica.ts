import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { localUrl, ServiceStatus } from '../../protocol/api';
import { ServiceSpec } from '../../protocol/manifest';
import { Network } from '../proxies/Network';
import { proxyLink } from '../proxies/proxyLink';
import { ReplicaProcess } from './ReplicaProcess';

export interface ReplicaOptions {
  spec: ServiceSpec;
  network: Network;
  logFile: string;
}

/** The sandbox's pod: a name, a proxy for each dependency, and a process that is kept running. */
export class Replica {
  readonly name: string;
  process?: ReplicaProcess;
  restarts = 0;
  private readonly holds = new Set<object>();
  private readonly retirement = new AbortController();
  private readonly lifetime: Promise<void>;

  constructor(private readonly options: ReplicaOptions, startAfterMs = 0) {
    this.name = `${options.spec.name}-${randomBytes(3).toString('hex')}`;
    this.lifetime = this.live(startAfterMs);
  }

  get ready(): boolean {
    return this.process?.ready ?? false;
  }

  status(): ServiceStatus['replicas'][number] {
    const { name, ready, restarts, process } = this;
    return {
      name,
      ready,
      restarts,
      ...(process?.running && { port: process.ports.http, pid: process.pid }),
    };
  }

  /** Its process is not started again until the function that this gives is called. */
  holdDown(): () => void {
    const hold = {};
    this.holds.add(hold);
    return () => this.holds.delete(hold);
  }

  /** Ends it for good, letting it finish the requests that it has. */
  async retire(): Promise<void> {
    this.retirement.abort();
    await Promise.all([this.process?.end('SIGTERM'), this.lifetime]);
  }

  private async live(startAfterMs: number): Promise<void> {
    const { spec, network, logFile } = this.options;
    const proxies = await Promise.all(
      spec.dependencies.map(({ service, protocol }) =>
        proxyLink(network, { caller: this.name, service, protocol }),
      ),
    );
    const env = Object.fromEntries(
      spec.dependencies.map(({ urlVariable }, index) => [
        urlVariable,
        localUrl(proxies[index].port),
      ]),
    );
    let delayMs = startAfterMs;
    while (await this.mayStartAfter(delayMs)) {
      if (this.process) this.restarts++;
      this.process = await ReplicaProcess.start(spec, { env, logFile });
      if (this.retirement.signal.aborted || this.holds.size > 0)
        await this.process.end('SIGKILL');
      await this.process.exited;
      delayMs = spec.restartDelayMs;
    }
    await Promise.all(proxies.map(proxy => proxy.close()));
  }

  private async mayStartAfter(delayMs: number): Promise<boolean> {
    const { signal } = this.retirement;
    const pause = (ms: number) =>
      sleep(ms, true, { signal }).catch(() => false);
    let alive = await pause(delayMs);
    while (alive && this.holds.size > 0) alive = await pause(50);
    return alive;
  }
}
