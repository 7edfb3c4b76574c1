import { basicFaultSchema } from '@faultline/plugin-chaos-common';
import { randomUUID } from 'node:crypto';
import { FaultRequest, Peer } from '../runners/Runner';

/** A service with ready replicas, for a runner whose tests have no environment to find one in. */
export function testPeer(
  id: string,
  replicas: string[] = [id],
): Required<Peer> {
  return {
    service: { id, annotations: {} },
    deployment: {
      service: id,
      namespace: 'test',
      kind: 'Deployment',
      name: id,
      desiredReplicas: replicas.length,
      replicas: replicas.map(name => ({ name, ready: true, restarts: 0 })),
      rolloutInProgress: false,
      hosts: [`${id}.test`],
      traits: {},
    },
  };
}

/** A new drill's request for a minute's fault, with the fault's defaults, on every replica. */
export function testRequest(
  target: Required<Peer>,
  fault: { type: string; [parameter: string]: unknown },
  overrides: Partial<FaultRequest> = {},
): FaultRequest {
  return {
    drillId: randomUUID(),
    fault: basicFaultSchema.parse({ durationSeconds: 60, ...fault }),
    target,
    replicas: target.deployment.replicas.map(({ name }) => name),
    deadline: new Date(Date.now() + 90_000).toISOString(),
    ...overrides,
  };
}
