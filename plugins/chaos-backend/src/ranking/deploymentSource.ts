import { counted, UnofferedFault } from '@faultline/core';
import { Deployment, Service, Topology } from '@faultline/plugin-chaos-common';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { messageOf } from '../platform/messageOf';
import { Source } from '../topology/Source';

const CONCURRENCY = 8;
const FIND_TIMEOUT_MS = 20_000;
/** This many failures in a row mean that an environment is down, and the rest need not be tried. */
const MAX_FAILURES_IN_A_ROW = 50;

export interface DeploymentSourceOptions {
  topology(): Promise<Topology>;
  unofferedFaults(
    service: Service,
    topology: Topology,
  ): Promise<UnofferedFault[]>;
  findDeployments(service: Service, signal: AbortSignal): Promise<Deployment[]>;
}

/** How each entity is deployed. Where that cannot be told now, the last answer stays. */
export function deploymentSource(
  options: DeploymentSourceOptions,
  scope: 'every-service' | 'new-services',
): Source {
  return {
    kind: 'deployments',
    name: 'deployments',
    type: 'environments',
    async read({ deployed = [] }, signal) {
      const known = new Map(deployed.map(each => [each.service, each]));
      const topology = await options.topology();
      const services = topology.services.filter(each => each.entityRef);
      const queue = services
        .filter(({ id }) => scope === 'every-service' || !known.has(id))
        .values();
      const failures: string[] = [];
      let failuresInARow = 0;

      const work = async (): Promise<void> => {
        for (const service of queue) {
          if (signal.aborted || failuresInARow >= MAX_FAILURES_IN_A_ROW) return;
          try {
            const found = await options.findDeployments(
              service,
              AbortSignal.timeout(FIND_TIMEOUT_MS),
            );
            known.set(service.id, {
              service: service.id,
              // Pods come and go, and the ranking does not read them.
              deployments: found.map(each => ({ ...each, replicas: [] })),
              unoffered:
                found.length > 0
                  ? await options.unofferedFaults(service, topology)
                  : undefined,
            });
            failuresInARow = 0;
          } catch (error) {
            failures.push(`${service.id}: ${messageOf(error)}`);
            failuresInARow++;
          }
          await nextTurn();
        }
      };
      await Promise.all(Array.from({ length: CONCURRENCY }, work));

      const answers = services.flatMap(({ id }) => known.get(id) ?? []);
      return {
        parts: { deployed: answers },
        summary: counted(answers.length, 'service'),
        warnings: failures
          .slice(0, 1)
          .map(
            first =>
              `Some deployments could not be read, so what was last known of them is used. For ${first}`,
          ),
      };
    },
  };
}
