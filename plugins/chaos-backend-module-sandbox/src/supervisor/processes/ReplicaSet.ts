import { Listener } from '@faultline/proxy';
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { ServiceStatus } from '../../protocol/api';
import { ServiceSpec } from '../../protocol/manifest';
import { Network } from '../proxies/Network';
import { Replica } from './Replica';

const READY_WITHIN_MS = 120_000;
const CRASHES_ALLOWED = 1;

const revisionOf = (spec: ServiceSpec) =>
  createHash('sha256').update(JSON.stringify(spec)).digest('hex').slice(0, 12);

/** The replicas of one service. */
export class ReplicaSet {
  replicas: Replica[] = [];
  private starting: Replica[] = [];
  private turn = 0;

  constructor(
    private spec: ServiceSpec,
    private readonly options: {
      network: Network;
      logFile: string;
      /** The proxy for callers from outside. */
      entrance: Listener;
    },
  ) {}

  /** The old replicas serve until all the new ones are ready, and stay if those never are. */
  async rollOut(spec: ServiceSpec): Promise<void> {
    if (this.replicas.length && revisionOf(spec) === revisionOf(this.spec))
      return;
    const fresh = Array.from(
      { length: spec.replicas },
      () => new Replica({ ...this.options, spec }),
    );
    this.starting = fresh;
    let surplus = fresh;
    try {
      await this.untilReady(fresh);
      surplus = this.replicas;
      this.replicas = fresh;
      this.spec = spec;
    } finally {
      await Promise.all(surplus.map(replica => replica.retire()));
      this.starting = [];
    }
  }

  /** Takes the ready replicas in turn. */
  pick(): Replica | undefined {
    const ready = this.replicas.filter(replica => replica.ready);
    return ready[this.turn++ % ready.length];
  }

  /** Retires a replica. Gives the one that takes its place, once it is gone. */
  async replace(victim: Replica): Promise<Replica | undefined> {
    await victim.retire();
    const index = this.replicas.indexOf(victim);
    if (index < 0) return undefined;
    const { spec } = this;
    const successor = new Replica(
      { ...this.options, spec },
      spec.restartDelayMs,
    );
    this.replicas[index] = successor;
    return successor;
  }

  status(): ServiceStatus {
    const { spec } = this;
    return {
      name: spec.name,
      owner: spec.owner,
      port: this.options.entrance.port,
      servesGrpc: spec.grpcPortVariable !== undefined,
      desiredReplicas: spec.replicas,
      revision: revisionOf(spec),
      rolloutInProgress: this.starting.length > 0,
      dependencies: spec.dependencies.map(({ service, protocol }) => ({
        service,
        protocol,
      })),
      replicas: this.replicas.map(replica => replica.status()),
    };
  }

  async close(): Promise<void> {
    const all = [...this.replicas, ...this.starting];
    this.replicas = [];
    this.starting = [];
    await Promise.all([
      this.options.entrance.close(),
      ...all.map(replica => replica.retire()),
    ]);
  }

  private async untilReady(fresh: Replica[]): Promise<void> {
    const deadline = Date.now() + READY_WITHIN_MS;
    while (!fresh.every(replica => replica.ready)) {
      if (this.starting !== fresh) throw new Error('The sandbox was stopped');
      const crashing = fresh.some(({ restarts }) => restarts > CRASHES_ALLOWED);
      if (crashing || Date.now() > deadline) {
        const log = await readFile(this.options.logFile, 'utf8');
        throw new Error(
          `${this.spec.name} ${
            crashing ? 'keeps exiting' : 'does not become ready'
          }. Its log ends:\n${log.slice(-1000)}`,
        );
      }
      await sleep(50);
    }
  }
}
