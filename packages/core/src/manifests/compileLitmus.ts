import { z } from 'zod';
import {
  CompiledFault,
  containerName,
  memoryToTake,
  Refusal,
  SHARED_NOTES,
  Spec,
  whyInvalid,
} from './CompiledFault';
import { dnsLabel, ManifestRequest } from './ManifestRequest';

export const LITMUS_API_VERSION = 'litmuschaos.io/v1alpha1';

const MEBIBYTE = 2 ** 20;
const HTTP_STATUSES = [
  200, 201, 202, 204, 300, 301, 302, 304, 307, 400, 401, 403, 404, 500, 501,
  502, 503, 504,
];

type Settings = Record<string, string | number | undefined>;
type Experiment = { name: string; env: Settings; notes?: string[] } | Refusal;

function outgoing(
  { dependency }: ManifestRequest,
  name: string,
  env: Settings,
): Experiment {
  const addresses = dependency?.addresses ?? [];
  const isIp = (address: string) => z.ipv4().safeParse(address).success;
  return {
    name,
    env: {
      ...env,
      DESTINATION_IPS: addresses.filter(isIp).join(','),
      DESTINATION_HOSTS: addresses.filter(host => !isIp(host)).join(','),
    },
    notes: [dependency ? SHARED_NOTES.addresses : SHARED_NOTES.allEgress],
  };
}

function packetLoss(request: ManifestRequest, percent: number): Experiment {
  return outgoing(request, 'pod-network-loss', {
    NETWORK_PACKET_LOSS_PERCENTAGE: percent,
  });
}

function diskFill(
  { container }: ManifestRequest,
  { megabytes, path }: { megabytes: number; path?: string },
): Experiment {
  if (path) {
    return { whyNot: `Litmus fills /home/diskfill only, not ${path}.` };
  }
  // With a limit Litmus ignores a size, and without one it would fill the node's disk.
  const limit = container?.storageLimitBytes;
  const percent = limit && Math.floor((megabytes * MEBIBYTE * 100) / limit);
  if (!percent || percent > 100) {
    return {
      whyNot: `Litmus fills a share of the container's ephemeral-storage limit. Set a limit of which ${megabytes} MiB is 1% to 100%.`,
    };
  }
  return {
    name: 'disk-fill',
    env: { FILL_PERCENTAGE: percent },
    notes: [
      'It writes /home/diskfill, and fails in an image without /home.',
      'If the kubelet evicts the pod for it, Litmus deletes the pod.',
    ],
  };
}

function httpError(
  { dependency, httpPort }: ManifestRequest,
  fault: Extract<ManifestRequest['fault'], { type: 'http-error' }>,
): Experiment {
  if (dependency) {
    return {
      whyNot:
        'Litmus changes the replies of the pods that it targets, so it cannot keep HTTP errors to one edge.',
    };
  }
  if (!HTTP_STATUSES.includes(fault.status)) {
    return { whyNot: `Litmus cannot answer with status ${fault.status}.` };
  }
  // Free text in a pod's environment is subject to $(VAR) expansion.
  if (fault.body !== undefined || fault.retryAfterSeconds !== undefined) {
    return {
      whyNot: 'With Litmus, an HTTP error has no body or header of its own.',
    };
  }
  if (!httpPort) {
    return { whyNot: 'The port on which the pods serve HTTP is not known.' };
  }
  return {
    name: 'pod-http-status-code',
    env: {
      STATUS_CODE: fault.status,
      TARGET_SERVICE_PORT: httpPort,
      TOXICITY: fault.percent,
    },
    notes: [
      `The share is of new connections to port ${httpPort}, probes included, and not of requests.`,
    ],
  };
}

function experiment(request: ManifestRequest, seconds: number): Experiment {
  const { fault, dependency } = request;
  switch (fault.type) {
    case 'pod-kill':
      return fault.times > 1
        ? { whyNot: 'Litmus cannot kill again without picking other pods.' }
        : {
            name: 'pod-delete',
            // It deletes again after each interval that fits in the duration.
            env: { CHAOS_INTERVAL: seconds, FORCE: 'true' },
            notes: [SHARED_NOTES.delete],
          };
    case 'cpu-stress':
      return {
        name: 'pod-cpu-hog',
        env: { CPU_CORES: fault.cores, CPU_LOAD: fault.loadPercent },
      };
    case 'memory-pressure': {
      const memory = memoryToTake(request, fault.percentOfLimit, MEBIBYTE);
      if ('whyNot' in memory) return memory;
      return {
        name: 'pod-memory-hog',
        env: { MEMORY_CONSUMPTION: memory.size, NUMBER_OF_WORKERS: 1 },
        notes: [memory.note],
      };
    }
    case 'disk-fill':
      return diskFill(request, fault);
    case 'latency':
      return outgoing(request, 'pod-network-latency', {
        NETWORK_LATENCY: fault.latencyMs,
        JITTER: fault.jitterMs,
      });
    case 'packet-loss':
      return packetLoss(request, fault.lossPercent);
    // pod-network-partition ignores the named pods, and hits all that share a label.
    case 'partition':
    case 'connection-timeout':
      return packetLoss(request, 100);
    case 'dns-failure':
      return {
        name: 'pod-dns-error',
        env: {
          TARGET_HOSTNAMES: dependency
            ? JSON.stringify(dependency.hostNames)
            : '',
          MATCH_SCHEME: 'exact',
        },
        notes: [SHARED_NOTES.dns],
      };
    case 'http-error':
      return httpError(request, fault);
    default:
      return { whyNot: `Faultline has no Litmus fault for ${fault.type}.` };
  }
}

/** TARGET_PODS is always set, because a value in the installed definition would override the rest. */
function selection({
  namespace,
  pods,
}: ManifestRequest): { spec: Spec; env: Settings; notes?: string[] } | Refusal {
  if ('names' in pods) {
    const names = pods.names.join(',');
    return {
      spec: { selectors: { pods: [{ namespace, names }] } },
      env: { TARGET_PODS: names, PODS_AFFECTED_PERC: 100 },
    };
  }
  const [label, ...more] = Object.entries(pods.labels);
  if (more.length > 0) {
    return {
      whyNot:
        'Litmus takes several labels to mean any of them, which would widen the target. Give one label.',
    };
  }
  return {
    spec: {
      appinfo: {
        appns: namespace,
        applabel: label.join('='),
        appkind: pods.kind.toLocaleLowerCase('en-US'),
      },
    },
    env: { TARGET_PODS: '', PODS_AFFECTED_PERC: pods.percent ?? 0 },
    notes: pods.percent
      ? ['Litmus takes one pod even where the share comes to less.']
      : [],
  };
}

/** Writes a fault as one ChaosEngine, or says why LitmusChaos cannot do it as asked. */
export function compileLitmus(
  request: ManifestRequest,
  { serviceAccount }: { serviceAccount: string },
): CompiledFault {
  const invalid = whyInvalid(request);
  if (invalid) return { whyNot: invalid };
  if (!dnsLabel.safeParse(serviceAccount).success) {
    return { whyNot: `"${serviceAccount}" is not a service account's name.` };
  }
  const { name, namespace, labels, fault, lifetimeSeconds } = request;
  const seconds = lifetimeSeconds ?? fault.durationSeconds;
  const chosen = experiment(request, seconds);
  if ('whyNot' in chosen) return chosen;
  const target = selection(request);
  if ('whyNot' in target) return target;

  const env = Object.entries({
    TOTAL_CHAOS_DURATION: seconds,
    RAMP_TIME: 0,
    SEQUENCE: 'parallel',
    DEFAULT_HEALTH_CHECK: 'false',
    TARGET_CONTAINER: containerName(request),
    ...target.env,
    ...chosen.env,
  })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ({ name: key, value: String(value) }));
  // Litmus sleeps for the delay after each of its many calls, even one that succeeds.
  const components = { env, statusCheckTimeouts: { delay: 1, timeout: 180 } };
  return {
    manifest: {
      apiVersion: LITMUS_API_VERSION,
      kind: 'ChaosEngine',
      metadata: { name, namespace, labels },
      spec: {
        engineState: 'active',
        chaosServiceAccount: serviceAccount,
        // Without it, a stop kills the pods that undo the fault before they can.
        terminationGracePeriodSeconds: 30,
        jobCleanUpPolicy: 'delete',
        ...target.spec,
        experiments: [{ name: chosen.name, spec: { components } }],
      },
    },
    notes: [...(chosen.notes ?? []), ...(target.notes ?? [])],
  };
}
