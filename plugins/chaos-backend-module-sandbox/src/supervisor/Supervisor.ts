import { ConflictError, InputError } from '@backstage/errors';
import { join } from 'node:path';
import {
  FaultOrder,
  LOOPBACK,
  SandboxStatus,
  SweepOrder,
} from '../protocol/api';
import { parseManifest, SandboxManifest } from '../protocol/manifest';
import { whyNotInSandbox } from '../protocol/whyNotInSandbox';
import { FaultTable } from './faults/FaultTable';
import { ReplicaSet } from './processes/ReplicaSet';
import { Network } from './proxies/Network';
import { proxyLink } from './proxies/proxyLink';

/** Runs a manifest's services as local processes, with a proxy on every edge. */
export class Supervisor {
  readonly faults = new FaultTable();
  private readonly sets = new Map<string, ReplicaSet>();
  private namespace = '';
  private applying: Promise<unknown> = Promise.resolve();
  private closed = false;

  private readonly network: Network = {
    pick: ({ service, protocol }) => {
      const replica = this.sets.get(service)?.pick();
      return (
        replica && {
          receiver: replica.name,
          address: { host: LOOPBACK, port: replica.process!.ports[protocol] },
        }
      );
    },
    carry: call => this.faults.carry(call),
  };

  /** Each service's output goes to `<logFolder>/<service>.log`. */
  constructor(private readonly logFolder: string) {}

  /** Resolves once every replica is ready. Only changed services restart, and all keep their address. */
  apply(manifest: SandboxManifest): Promise<void> {
    const applied = this.applying.then(() => this.rollOut(manifest));
    this.applying = applied.catch(() => {});
    return applied;
  }

  status(): SandboxStatus {
    return {
      namespace: this.namespace,
      services: [...this.sets.values()].map(set => set.status()),
    };
  }

  inject(id: string, order: FaultOrder): void {
    const reason = whyNotInSandbox(order, this.status());
    if (reason) throw new InputError(reason);
    const target = this.sets.get(order.service)!;
    const down = target.replicas.find(
      ({ name, process }) => order.replicas.includes(name) && !process?.running,
    );
    if (down) throw new ConflictError(`${down.name} is not running.`);
    this.faults.start(id, order, target);
  }

  sweep(id: string, order: SweepOrder): void {
    const caller = this.sets.get(order.service);
    if (!caller)
      throw new InputError(
        `The sandbox runs no service named ${order.service}.`,
      );
    this.faults.startSweep(id, order, caller);
  }

  /** Resolves once every process has exited. */
  async close(): Promise<void> {
    this.closed = true;
    this.faults.endAll();
    await this.closeAllBut([]);
    await this.applying;
  }

  private async rollOut(manifest: SandboxManifest): Promise<void> {
    const { namespace, services } = parseManifest(manifest);
    const { network } = this;
    this.namespace = namespace;
    for (const spec of services.filter(({ name }) => !this.sets.has(name))) {
      const entrance = await proxyLink(
        network,
        { service: spec.name, protocol: 'http' },
        spec.port,
      );
      const logFile = join(this.logFolder, `${spec.name}.log`);
      this.sets.set(
        spec.name,
        new ReplicaSet(spec, { network, logFile, entrance }),
      );
    }
    if (this.closed) {
      await this.closeAllBut([]);
      throw new Error('The sandbox was stopped');
    }
    const rollouts = services.map(spec =>
      this.sets.get(spec.name)!.rollOut(spec),
    );
    // A failure is reported only when the others are over, so that the next rollout meets none.
    await Promise.allSettled(rollouts);
    await Promise.all(rollouts);
    await this.closeAllBut(services.map(({ name }) => name));
  }

  private async closeAllBut(kept: string[]): Promise<void> {
    const surplus = [...this.sets].filter(([name]) => !kept.includes(name));
    for (const [name] of surplus) this.sets.delete(name);
    await Promise.all(surplus.map(([, set]) => set.close()));
  }
}
