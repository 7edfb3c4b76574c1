import {
  Cluster,
  hasStatus,
  resourcePath,
} from '@faultline/plugin-chaos-backend-module-kubernetes';
import { setTimeout as sleep } from 'node:timers/promises';

export interface Quirks {
  /** Reports a kill, and kills nothing. */
  claimsKills?: boolean;
  /** Leaves out the last of the named pods. */
  skipsAPod?: boolean;
  /** Keeps a fault on past its duration, however slowly a test gets to freeze the controller. */
  ignoresDuration?: boolean;
  failsToInject?: boolean;
  failsToRollBack?: boolean;
}

/** Writes what an engine's controller would write, in one namespace. Only kills really happen. */
export abstract class StandInController {
  quirks: Quirks = {};
  /** The pods that each object's fault is on, whatever its status says. */
  readonly faults = new Map<string, string[]>();
  protected readonly signal = new AbortController().signal;
  private running = false;
  private loop?: Promise<void>;

  constructor(
    protected readonly cluster: Cluster,
    protected readonly namespace: string,
    readonly apiVersion: string,
    /** The resources that it reconciles. */
    private readonly plurals: string[],
  ) {}

  start(): void {
    if (this.running) return;
    this.running = true;
    this.loop = this.run();
  }

  /** Throws if a round has failed. */
  async freeze(): Promise<void> {
    this.running = false;
    await this.loop;
  }

  isOn(pod: string): boolean {
    return [...this.faults.values()].flat().includes(pod);
  }

  list(plural: string): Promise<any[]> {
    return this.cluster.list(this.path(plural), {}, this.signal);
  }

  async objects(): Promise<any[]> {
    return (
      await Promise.all(this.plurals.map(plural => this.list(plural)))
    ).flat();
  }

  patch(plural: string, name: string, body: object): Promise<any> {
    const query = { fieldValidation: 'Strict' };
    return this.cluster.request(
      { method: 'PATCH', path: this.path(plural, name), query, body },
      this.signal,
    );
  }

  async delete(plural: string, name: string): Promise<void> {
    await this.cluster.requestOptional(
      { method: 'DELETE', path: this.path(plural, name) },
      this.signal,
    );
  }

  protected abstract reconcile(plural: string, object: any): Promise<void>;

  protected path(...parts: string[]): string {
    return resourcePath(this.apiVersion, this.namespace, ...parts);
  }

  protected chosen(pods: string[]): string[] {
    return this.quirks.skipsAPod ? pods.slice(0, -1) : pods;
  }

  protected async killPods(pods: string[]): Promise<void> {
    for (const pod of this.quirks.claimsKills ? [] : pods) {
      const path = resourcePath('v1', this.namespace, 'pods', pod);
      await this.cluster.requestOptional(
        { method: 'DELETE', path },
        this.signal,
      );
    }
  }

  private async run(): Promise<void> {
    for (; this.running; await sleep(60)) {
      const rounds = this.plurals.map(async plural => {
        for (const object of await this.list(plural)) {
          await this.reconcile(plural, object).catch(error => {
            if (!hasStatus(error, 404, 409, 422)) throw error;
          });
        }
      });
      await Promise.all(rounds);
    }
  }
}
