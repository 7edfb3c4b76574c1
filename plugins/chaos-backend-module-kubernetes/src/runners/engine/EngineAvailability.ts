import { EngineManifest } from '@faultline/core';
import { Check, SetupCheck } from '@faultline/plugin-chaos-common';
import { checkRights, Cluster } from '../../cluster';
import { untilAborted } from '../../cluster/untilAborted';
import { Engine } from './Engine';

const MAX_AGE_MS = 10_000;
const TIMEOUT_MS = 15_000;

/** Detects an engine. Recent answers are shared, since a Chaos tab asks about every candidate fault. */
export class EngineAvailability {
  private readonly recent = new Map<
    string,
    { at: number; answer: Promise<unknown> }
  >();

  constructor(
    private readonly cluster: Cluster,
    private readonly engine: Engine,
  ) {}

  /** The engine's resources that the cluster serves. Any signed-in account may ask this. */
  async servedPlurals(signal: AbortSignal): Promise<string[]> {
    const listing = await this.cluster.requestOptional<{
      resources: { name: string }[];
    }>({ path: `/apis/${this.engine.apiVersion}` }, signal);
    return listing?.resources.map(({ name }) => name) ?? [];
  }

  async wasInstalled(signal: AbortSignal): Promise<boolean> {
    return (
      (await this.shared('', signal, own => this.servedPlurals(own))).length > 0
    );
  }

  /** Stops at the first failure, from which the later ones would only follow. */
  async check(manifest: EngineManifest, signal: AbortSignal): Promise<Check[]> {
    const { name, title } = this.engine;
    const plural = this.engine.pluralOf(manifest);
    const id = 'engine-installed';
    if (!(await this.servedPlurals(signal)).includes(plural)) {
      const message = `The cluster has no ${plural}, so ${title} is not installed.`;
      return [
        {
          id,
          passed: false,
          message,
          remedy: 'Install it, or use another runner.',
        },
      ];
    }
    const installed = {
      id,
      passed: true,
      message: `The cluster has the ${plural} of ${title}.`,
    };
    const rights = await checkRights(
      this.cluster,
      {
        id: 'runner-rights',
        namespace: manifest.metadata.namespace,
        rights: this.engine.rightsFor(plural),
        roleFile: `rbac/${name}.yaml`,
      },
      signal,
    );
    return [
      installed,
      rights,
      ...(rights.passed ? await this.engine.checkSetUp(manifest, signal) : []),
    ];
  }

  /** What holds for every fault. Pre-flight checks what a single one needs besides. */
  async checkSetup(
    namespaces: string[],
    signal: AbortSignal,
  ): Promise<SetupCheck[]> {
    const { name, title, plurals } = this.engine;
    const id = 'engine-installed';
    const served = (await this.servedPlurals(signal)).filter(plural =>
      plurals.includes(plural),
    );
    if (served.length === 0)
      return [
        {
          id,
          passed: false,
          optional: true,
          message: `${title} is not installed in this cluster.`,
          remedy: `Nothing, unless you want ${title} to inject the faults.`,
        },
      ];
    const rights = new Map(
      served
        .flatMap(plural => this.engine.rightsFor(plural))
        .map(right => [`${right.verb} ${right.resource}`, right]),
    );
    const permitted = namespaces.map(namespace =>
      checkRights(
        this.cluster,
        {
          id: 'runner-rights',
          namespace,
          rights: [...rights.values()],
          roleFile: `rbac/${name}.yaml`,
        },
        signal,
      ),
    );
    return [
      { id, passed: true, message: `${title} is installed in this cluster.` },
      ...(await Promise.all(permitted)),
    ];
  }

  recentChecks(
    faultType: string,
    manifest: EngineManifest,
    signal: AbortSignal,
  ): Promise<Check[]> {
    return this.shared(
      `${manifest.metadata.namespace}/${faultType}`,
      signal,
      own => this.check(manifest, own),
    );
  }

  private shared<T>(
    key: string,
    signal: AbortSignal,
    ask: (own: AbortSignal) => Promise<T>,
  ): Promise<T> {
    let recent = this.recent.get(key);
    if (!recent || performance.now() - recent.at > MAX_AGE_MS) {
      recent = {
        at: performance.now(),
        answer: ask(AbortSignal.timeout(TIMEOUT_MS)),
      };
      this.recent.set(key, recent);
      recent.answer.catch(() => this.recent.delete(key));
    }
    return untilAborted(recent.answer as Promise<T>, signal);
  }
}
