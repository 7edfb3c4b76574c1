import {
  BasicFaultType,
  NETWORK_FAULT_TYPES,
} from '@faultline/plugin-chaos-common';
import { FaultOrder, SandboxStatus } from './api';

const NO_LIMITS =
  'A process of the sandbox has no limits, so this would hit the whole machine. Run it in a pod.';

const IMPOSSIBLE: Partial<Record<BasicFaultType, string>> = {
  'cpu-stress': NO_LIMITS,
  'memory-pressure': NO_LIMITS,
  'disk-fill': NO_LIMITS,
  'packet-loss':
    "The sandbox's proxies see streams, not packets, so they cannot lose any. Run it on a cluster.",
  application: "Only the application's own hook can do this.",
};

/** Whether a network fault meets the calls that its replicas make, and not those that they receive. */
export function isOutbound({ fault, dependency }: FaultOrder): boolean {
  return (
    dependency !== undefined ||
    fault.type === 'partition' ||
    fault.type === 'dns-failure'
  );
}

/** Why the sandbox as it runs now cannot do this fault, or undefined if it can. */
export function whyNotInSandbox(
  order: FaultOrder,
  { services }: SandboxStatus,
): string | undefined {
  const { fault, service, dependency } = order;
  if (IMPOSSIBLE[fault.type]) return IMPOSSIBLE[fault.type];
  const target = services.find(({ name }) => name === service);
  if (!target) return `The sandbox runs no service named ${service}.`;
  if (order.replicas.length === 0) return 'The fault names no replica.';
  const stranger = order.replicas.find(
    name => !target.replicas.some(replica => replica.name === name),
  );
  if (stranger) return `${service} has no replica named ${stranger}.`;

  const edge = target.dependencies.find(to => to.service === dependency);
  if (dependency && !NETWORK_FAULT_TYPES.includes(fault.type))
    return `${fault.type} is aimed at a service, not at an edge.`;
  if (dependency && !edge)
    return `In the sandbox, ${service} makes no calls to ${dependency}.`;
  if (isOutbound(order) && target.dependencies.length === 0)
    return `${service} calls nothing, so there is nothing to cut it off from.`;
  const isGrpc = edge ? edge.protocol === 'grpc' : target.servesGrpc;
  if (fault.type === 'http-error' && isGrpc)
    return `${
      dependency ?? service
    } is called over gRPC, and this fault needs plain HTTP.`;
  return undefined;
}
