import { LABELS } from '@faultline/plugin-chaos-common';
import type {
  KubernetesObject,
  V1EndpointSlice,
  V1Ingress,
  V1Namespace,
  V1Pod,
  V1PodDisruptionBudget,
  V1Service,
  V2HorizontalPodAutoscaler,
} from '@kubernetes/client-node';
import { Cluster, ClusterError, hasStatus, resourcePath } from '../cluster';
import { untilAborted } from '../cluster/untilAborted';
import {
  KubernetesWorkload,
  ownerNamedBy,
  resolveReferences,
} from './KubernetesWorkload';

/** How old an answer may be, in milliseconds. */
export const MAX_AGE = { fresh: 0, live: 400, settled: 3000 };

const READ_TIMEOUT_MS = 15_000;
/** How long a kind that the cluster lacks, or hides from us, is not asked for again. */
const ABSENCE_MS = 30_000;

const drillsLabelOf = ({ metadata }: KubernetesObject): string | undefined =>
  metadata?.labels?.[LABELS.drills];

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
  readonly #absentUntil = new Map<string, number>();

  constructor(
    private readonly cluster: Cluster,
    readonly namespaces: string[],
  ) {}

  /** Helm cannot label a namespace that it did not create, so the chart's RoleBinding says what the namespace does not. */
  async namespace(read: Read): Promise<V1Namespace> {
    const path = resourcePath('v1', read.namespace);
    const own = await this.#get<V1Namespace>(path, read);
    const [drills, owner] = [drillsLabelOf(own), ownerNamedBy(own)];
    const binding = drills && owner ? undefined : await this.binding(read);
    if (!binding) return own;
    return {
      metadata: {
        name: read.namespace,
        labels: { [LABELS.drills]: drills ?? drillsLabelOf(binding) ?? '' },
        annotations: { [LABELS.owner]: owner ?? ownerNamedBy(binding) ?? '' },
      },
    };
  }

  /** What grants Faultline its role there. */
  binding(read: Read): Promise<KubernetesObject | undefined> {
    const path = resourcePath(
      'rbac.authorization.k8s.io/v1',
      read.namespace,
      'rolebindings',
      'faultline',
    );
    // An opt-in counts from the next pre-flight on.
    if (read.maxAgeMs === MAX_AGE.fresh) this.#absentUntil.delete(path);
    return this.#getIfAny(path, read);
  }

  async workloads(read: Read): Promise<KubernetesWorkload[]> {
    const lists: Record<string, Promise<KubernetesWorkload[]>> = {
      Deployment: this.#list('apps/v1', 'deployments', read),
      StatefulSet: this.#list('apps/v1', 'statefulsets', read),
      DaemonSet: this.#listIfAny('apps/v1', 'daemonsets', read),
      Rollout: this.#listIfAny('argoproj.io/v1alpha1', 'rollouts', read),
    };
    const ofKinds = Object.entries(lists).map(async ([kind, items]) =>
      // The items of a list carry no kind.
      (await items).map(item => ({ ...item, kind })),
    );
    return resolveReferences(
      (await Promise.all(ofKinds))
        .flat()
        .filter(({ metadata }) => !metadata?.deletionTimestamp),
    );
  }

  autoscalers(read: Read): Promise<V2HorizontalPodAutoscaler[]> {
    return this.#listIfAny('autoscaling/v2', 'horizontalpodautoscalers', read);
  }

  endpointSlices(read: Read): Promise<V1EndpointSlice[]> {
    return this.#listIfAny('discovery.k8s.io/v1', 'endpointslices', read);
  }

  ingresses(read: Read): Promise<V1Ingress[]> {
    return this.#listIfAny('networking.k8s.io/v1', 'ingresses', read);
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

  async #listIfAny<T>(
    apiVersion: string,
    plural: string,
    read: Read,
  ): Promise<T[]> {
    const path = resourcePath(apiVersion, read.namespace, plural);
    const list = await this.#getIfAny<{ items: T[] | null }>(path, read);
    return list?.items ?? [];
  }

  /** For what a cluster need not have, nor a role grant. The set-up check tells of a missing right. */
  async #getIfAny<T>(path: string, read: Read): Promise<T | undefined> {
    if (performance.now() < (this.#absentUntil.get(path) ?? 0))
      return undefined;
    try {
      return await this.#get(path, read);
    } catch (error) {
      if (!hasStatus(error, 403, 404)) throw error;
      this.#absentUntil.set(path, performance.now() + ABSENCE_MS);
      return undefined;
    }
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
        `Cannot reach the cluster at ${this.cluster.host}: it did not answer in time`,
      );
    }
  }
}
