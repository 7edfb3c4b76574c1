import { Experiment } from '@faultline/plugin-chaos-common';
import { isScenario, SCENARIOS, toBasicFault } from './scenarios';

/** Such as "Cut checkout off from payment". */
export function titleOf({
  target,
  fault,
}: Pick<Experiment, 'target' | 'fault'>): string {
  const { service, dependency } = target;
  if (isScenario(fault.type)) {
    return `${SCENARIOS[fault.type].label}: ${
      dependency ? `${service} to ${dependency}` : service
    }`;
  }
  const calls = dependency
    ? `calls from ${service} to ${dependency}`
    : `calls to ${service}`;
  const basic = toBasicFault(fault);
  switch (basic.type) {
    case 'pod-kill':
      return basic.times > 1
        ? `Kill ${service} ${basic.times} times`
        : `Kill ${service}`;
    case 'pod-failure':
      return `Make ${service} stop serving`;
    case 'container-kill':
      return `Kill a container of ${service}`;
    case 'cpu-stress':
      return `Stress the CPU of ${service}`;
    case 'memory-pressure':
      return `Fill the memory of ${service} to ${basic.percentOfLimit}%`;
    case 'disk-fill':
      return `Write ${basic.megabytes} MB to the disk of ${service}`;
    case 'latency':
      return `Add ${basic.latencyMs} ms to ${calls}`;
    case 'packet-loss':
      return `Drop ${basic.lossPercent}% of packets on ${calls}`;
    case 'partition':
      return `Cut ${service} off from ${dependency ?? 'everything it calls'}`;
    case 'connection-timeout':
      return `Leave ${calls} unanswered`;
    case 'dns-failure':
      return dependency
        ? `Fail the DNS lookups of ${dependency} in ${service}`
        : `Fail every DNS lookup in ${service}`;
    case 'http-error':
      return `Answer ${basic.percent}% of ${calls} with HTTP ${basic.status}`;
    default:
      return `Cause ${basic.name} in ${service}`;
  }
}
