import { Deployment } from '@faultline/plugin-chaos-common';
import { FaultRequest } from '@faultline/plugin-chaos-node';
import type { V1EndpointSlice } from '@kubernetes/client-node';
import { Cluster, resourcePath } from '../../../cluster';
import { KubernetesEnvironment } from '../../../environment/KubernetesEnvironment';
import { MAX_AGE } from '../../../environment/NamespaceReader';
import { PodFacts, KubernetesWorkload } from './PodFacts';

export function readSlices(
  cluster: Cluster,
  namespace: string,
  services: string[],
  signal: AbortSignal,
): Promise<V1EndpointSlice[]> {
  return cluster.list(
    resourcePath('discovery.k8s.io/v1', namespace, 'endpointslices'),
    { labelSelector: `kubernetes.io/service-name in (${services})` },
    signal,
  );
}

/** A `glance` is enough to tell whether a fault is possible: it shares recent reads, and leaves out endpoints. */
export async function readPodFacts(
  environment: KubernetesEnvironment,
  request: FaultRequest,
  depth: 'glance' | 'exact',
  signal: AbortSignal,
): Promise<PodFacts> {
  async function read(
    deployment: Deployment,
    withEndpoints: boolean,
  ): Promise<KubernetesWorkload> {
    const maxAgeMs = depth === 'glance' ? MAX_AGE.live : MAX_AGE.fresh;
    const [pods, services] = await Promise.all([
      environment.podsOf(deployment, signal, maxAgeMs),
      environment.servicesOf(deployment, signal, maxAgeMs),
    ]);
    if (!withEndpoints || services.length === 0)
      return { pods, services, slices: [] };
    const slices = await readSlices(
      environment.cluster,
      deployment.namespace,
      services.map(({ metadata }) => metadata!.name!),
      signal,
    );
    return { pods, services, slices };
  }
  const called = request.dependency?.deployment;
  const [target, dependency] = await Promise.all([
    read(request.target.deployment, false),
    called && read(called, depth === 'exact'),
  ]);
  return { request, target, dependency };
}
