import {
  CompiledFault,
  containerName,
  memoryToTake,
  Refusal,
  SHARED_NOTES,
  Spec,
  whyInvalid,
} from './CompiledFault';
import { ManifestRequest } from './ManifestRequest';

export const CHAOS_MESH_API_VERSION = 'chaos-mesh.org/v1alpha1';

type Action = { kind: string; spec: Spec; notes?: string[] } | Refusal;

/**
 * An edge is cut by address. A `target` selector would miss the Service's own address, and would
 * put rules on the dependency's pods, which may be another team's.
 */
function outgoing({ dependency }: ManifestRequest, spec: Spec): Action {
  return {
    kind: 'NetworkChaos',
    spec: { ...spec, direction: 'to', externalTargets: dependency?.addresses },
    notes: [dependency ? SHARED_NOTES.addresses : SHARED_NOTES.allEgress],
  };
}

function httpError(
  { dependency, httpPort }: ManifestRequest,
  fault: Extract<ManifestRequest['fault'], { type: 'http-error' }>,
): Action {
  if (dependency) {
    return {
      whyNot:
        "Chaos Mesh intercepts a whole port, so it cannot keep HTTP errors to one dependency's calls.",
    };
  }
  if (fault.percent < 100) {
    return {
      whyNot: `Chaos Mesh cannot fail a share of requests. Ask for 100%, not ${fault.percent}%.`,
    };
  }
  if (!httpPort) {
    return { whyNot: 'The port on which the pods serve HTTP is not known.' };
  }
  const { status, body, retryAfterSeconds } = fault;
  return {
    kind: 'HTTPChaos',
    spec: {
      target: 'Response',
      port: httpPort,
      path: '*',
      replace: {
        code: status,
        body: body && Buffer.from(body).toString('base64'),
        headers:
          retryAfterSeconds === undefined
            ? undefined
            : { 'Retry-After': String(retryAfterSeconds) },
      },
    },
    notes: [
      'Requests are still carried out: only their replies are replaced.',
      `Probes on port ${httpPort}, and the pods' own calls to that port elsewhere, get the error too. Connections that are already open do not.`,
    ],
  };
}

function action(request: ManifestRequest): Action {
  const { fault, dependency } = request;
  const container = containerName(request);
  const containerNames = container ? [container] : undefined;
  switch (fault.type) {
    case 'pod-kill':
      return fault.times > 1
        ? { whyNot: 'Chaos Mesh picks its pods once, so it cannot kill again.' }
        : {
            kind: 'PodChaos',
            spec: { action: 'pod-kill', gracePeriod: 0 },
            notes: [SHARED_NOTES.delete],
          };
    case 'pod-failure':
      return {
        kind: 'PodChaos',
        spec: { action: 'pod-failure' },
        notes: [
          'Every container is restarted with a pause image, and again afterwards. A pod without probes stays Ready meanwhile.',
        ],
      };
    case 'container-kill':
      return containerNames
        ? {
            kind: 'PodChaos',
            spec: { action: 'container-kill', containerNames },
          }
        : { whyNot: 'Chaos Mesh needs the name of the container to kill.' };
    case 'cpu-stress':
      return {
        kind: 'StressChaos',
        spec: {
          stressors: { cpu: { workers: fault.cores, load: fault.loadPercent } },
          containerNames,
        },
      };
    case 'memory-pressure': {
      const memory = memoryToTake(request, fault.percentOfLimit, 1e6);
      if ('whyNot' in memory) return memory;
      return {
        kind: 'StressChaos',
        spec: {
          // One worker, because the docs and the CRD disagree on whether the size is per worker.
          stressors: { memory: { workers: 1, size: `${memory.size}MB` } },
          containerNames,
        },
        notes: [memory.note],
      };
    }
    case 'latency':
      return outgoing(request, {
        action: 'delay',
        delay: {
          latency: `${fault.latencyMs}ms`,
          jitter: `${fault.jitterMs}ms`,
          correlation: '0',
        },
      });
    case 'packet-loss':
      return outgoing(request, {
        action: 'loss',
        loss: { loss: String(fault.lossPercent), correlation: '0' },
      });
    case 'partition':
      return outgoing(request, { action: 'partition' });
    case 'connection-timeout':
      return dependency
        ? outgoing(request, { action: 'partition' })
        : {
            kind: 'NetworkChaos',
            spec: { action: 'partition', direction: 'from' },
            notes: [
              'It drops every packet that reaches the pods: calls, probes, and the replies to their own calls.',
            ],
          };
    case 'dns-failure':
      return {
        kind: 'DNSChaos',
        spec: {
          action: 'error',
          patterns: dependency?.hostNames,
          containerNames,
        },
        notes: [
          SHARED_NOTES.dns,
          "It needs Chaos Mesh's DNS server, and rewrites the container's /etc/resolv.conf meanwhile.",
        ],
      };
    case 'http-error':
      return httpError(request, fault);
    default:
      return { whyNot: `Chaos Mesh has no action for ${fault.type}.` };
  }
}

function selection({ namespace, pods }: ManifestRequest): Spec {
  if ('names' in pods) {
    return { mode: 'all', selector: { pods: { [namespace]: pods.names } } };
  }
  return {
    mode: pods.percent ? 'fixed-percent' : 'one',
    value: pods.percent?.toString(),
    selector: { namespaces: [namespace], labelSelectors: pods.labels },
  };
}

/** Writes a fault as one Chaos Mesh object, or says why Chaos Mesh cannot do it as asked. */
export function compileChaosMesh(request: ManifestRequest): CompiledFault {
  const invalid = whyInvalid(request);
  const result = invalid ? { whyNot: invalid } : action(request);
  if ('whyNot' in result) return result;

  const { name, namespace, labels, pods, fault, lifetimeSeconds } = request;
  return {
    manifest: {
      apiVersion: CHAOS_MESH_API_VERSION,
      kind: result.kind,
      metadata: { name, namespace, labels },
      spec: {
        ...selection(request),
        duration: `${lifetimeSeconds ?? fault.durationSeconds}s`,
        ...result.spec,
      },
    },
    notes: [
      ...(result.notes ?? []),
      ...('percent' in pods && pods.percent
        ? ['Chaos Mesh rounds the share of pods up: 34% of 3 pods is 2.']
        : []),
    ],
  };
}
