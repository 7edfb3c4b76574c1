import type {
  V1Deployment,
  V1Namespace,
  V1Pod,
  V1PodDisruptionBudget,
  V1Service,
  V1StatefulSet,
} from '@kubernetes/client-node';
import { Cluster, ClusterError, hasStatus, resourcePath } from '../cluster';
import { untilAborted } from '../cluster/untilAborted';

export type KubernetesWorkload = V1Deployment | V1StatefulSet;

/** How old an answer may be, in milliseconds. */
export const MAX_AGE = { fresh: 0, live: 400, settled: 3000 };

const READ_TIMEOUT_MS = 15_000;

export interface Read {
  namespace: string;
  maxAgeMs: number;
  signal: AbortSignal;
}

/**
 * Reads the configured namespaces, and no others. Callers share recent answers, so that the calls to
 * the cluster do not grow with the number of services or drills.
 */
export class NamespaceReader {
  readonly #recent = new Map<string, { at: number; reply: Promise<unknown> }>();

  constructor(
    private readonly cluster: Cluster,
    readonly namespaces: string[],
  ) {}

  namespace(read: Read): Promise<V1Namespace> {
    return this.#get(resourcePath('v1', read.namespace), read);
  }

  async workloads(read: Read): Promise<KubernetesWorkload[]> {
    const lists = ['Deployment', 'StatefulSet'].map(async kind => {
      const plural = `${kind.toLowerCase()}s`;
      const items = await this.#list<V1Deployment>('apps/v1', plural, read);
      // The items of a list carry no kind.
      return items.map(item => ({ ...item, kind }));
    });
    return (await Promise.all(lists))
      .flat()
      .filter(({ metadata }) => !metadata?.deletionTimestamp);
  }

  pods(read: Read): Promise<V1Pod[]> {
    return this.#list('v1', 'pods', read);
  }

  services(read: Read): Promise<V1Service[]> {
    return this.#list('v1', 'services', read);
  }

  budgets(read: Read): Promise<V1PodDisruptionBudget[]> {
    return this.#list('policy/v1', 'poddisruptionbudgets', read);
  }

  async #list<T>(apiVersion: string, plural: string, read: Read): Promise<T[]> {
    const path = resourcePath(apiVersion, read.namespace, plural);
    return (await this.#get<{ items: T[] | null }>(path, read)).items ?? [];
  }

  async #get<T>(path: string, read: Read): Promise<T> {
    const { namespace, maxAgeMs, signal } = read;
    if (!this.namespaces.includes(namespace))
      throw new Error(
        `The namespace ${namespace} is not among this environment's namespaces (${this.namespaces.join(
          ', ',
        )}).`,
      );
    let recent = this.#recent.get(path);
    if (!recent || performance.now() - recent.at >= maxAgeMs) {
      // The call is shared, so no single caller's signal may end it.
      const reply = this.cluster.request(
        { path },
        AbortSignal.timeout(READ_TIMEOUT_MS),
      );
      recent = { at: performance.now(), reply };
      this.#recent.set(path, recent);
      reply.catch(() => this.#recent.delete(path));
    }
    try {
      return (await untilAborted(recent.reply, signal)) as T;
    } catch (error) {
      if (hasStatus(error, 403))
        throw new ClusterError(
          `${
            (error as Error).message
          }. Check that the namespace exists, and grant the shipped role: kubectl apply -n ${namespace} -f rbac/role.yaml`,
          403,
        );
      if (error instanceof ClusterError) throw error;
      throw new ClusterError(
        `Cannot reach the cluster at ${this.cluster.names.host}: it did not answer in time`,
      );
    }
  }
}
