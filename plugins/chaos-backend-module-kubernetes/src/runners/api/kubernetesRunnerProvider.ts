import { RunnerProvider } from '@faultline/plugin-chaos-node';
import { KubernetesEnvironment } from '../../environment/KubernetesEnvironment';
import { KubernetesRunner } from './KubernetesRunner';

const DEFAULT_MAX_CONTAINERS_PER_POD = 25;

export const kubernetesRunnerProvider: RunnerProvider = {
  name: 'kubernetes',
  priority: 10,
  faults: {
    'pod-kill': { on: 'service', verified: 'real', how: 'eviction' },
    'pod-failure': {
      on: 'service',
      verified: 'real',
      how: 'nftables refuses all traffic',
    },
    'container-kill': {
      on: 'service',
      verified: 'real',
      how: 'signals to its processes',
    },
    'cpu-stress': {
      on: 'service',
      verified: 'real',
      how: "stress-ng within the pod's limit",
    },
    'memory-pressure': {
      on: 'service',
      verified: 'real',
      how: "stress-ng within the pod's limit",
    },
    'disk-fill': { on: 'service', verified: 'real', how: 'a file in a volume' },
    latency: {
      on: 'both',
      verified: 'real',
      how: 'a delay proxy, or netem (unverified) where the kernel has it',
    },
    'packet-loss': {
      on: 'both',
      verified: 'real',
      how: 'nftables drops a share of packets',
    },
    partition: {
      on: 'both',
      verified: 'real',
      how: 'nftables drops every packet',
    },
    'connection-timeout': {
      on: 'both',
      verified: 'real',
      how: 'nftables drops data, not handshakes',
    },
    'dns-failure': {
      on: 'both',
      verified: 'real',
      how: 'nftables refuses look-ups',
    },
    'http-error': { on: 'both', verified: 'real', how: 'an HTTP proxy' },
  },
  create({ environment, config }) {
    if (!(environment instanceof KubernetesEnvironment)) return undefined;
    const cap =
      config?.getOptionalNumber('maxContainersPerPod') ??
      DEFAULT_MAX_CONTAINERS_PER_POD;
    if (!Number.isInteger(cap) || cap < 1 || cap > 200) {
      throw new Error(
        `Invalid chaos.environments.${environment.name}.runners.kubernetes.maxContainersPerPod: give a whole number from 1 to 200.`,
      );
    }
    return new KubernetesRunner(environment, cap);
  },
};
