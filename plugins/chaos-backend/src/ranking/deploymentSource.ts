import { systemClock, within } from '@faultline/connectors';
import { counted, UnofferedFault } from '@faultline/core';
import { Deployment, Service, Topology } from '@faultline/plugin-chaos-common';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { messageOf } from '../platform/messageOf';
import { Parts, Source } from '../topology/Source';

const CONCURRENCY = 8;
const FIND_TIMEOUT_MS = 20_000;
/** This many failures in a row mean that an environment is down, and the rest need not be tried. */
const MAX_FAILURES_IN_A_ROW = 50;
/** The runners' share of one read. A service takes up to a hundred questions. */
const ASKING_MS = 20_000;

type Deployed = Parts['deployed'][number];

export interface DeploymentSourceOptions {
  topology(): Promise<Topology>;
  unofferedFaults(
    service: Service,
    topology: Topology,
    signal: AbortSignal,
  ): Promise<UnofferedFault[]>;
  findDeployments(service: Service, signal: AbortSignal): Promise<Deployment[]>;
}

/** Asks first about those that have waited longest. Who gets no turn or no answer in time keeps the last one. */
async function askRunners(
  entries: Deployed[],
  ask: (service: string, signal: AbortSignal) => Promise<UnofferedFault[]>,
  outer: AbortSignal,
): Promise<void> {
  const queue = entries
    .toSorted((a, b) => (a.askedAt ?? 0) - (b.askedAt ?? 0))
    .values();
  const work = async (signal: AbortSignal): Promise<void> => {
    for (const entry of queue) {
      if (signal.aborted) return;
      entry.askedAt = Date.now();
      const unoffered = await ask(entry.service, signal).catch(() => undefined);
      if (signal.aborted) return;
      entry.unoffered = unoffered ?? entry.unoffered;
      await nextTurn();
    }
  };
  await within(
    systemClock,
    ASKING_MS,
    signal =>
      Promise.all(Array.from({ length: CONCURRENCY }, () => work(signal))),
    outer,
  ).catch(() => undefined);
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
      const toAsk: Deployed[] = [];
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
            const entry = {
              ...(found.length > 0 && known.get(service.id)),
              service: service.id,
              // Pods come and go, and the ranking does not read them.
              deployments: found.map(each => ({ ...each, replicas: [] })),
            };
            known.set(service.id, entry);
            if (found.length > 0) toAsk.push(entry);
            failuresInARow = 0;
          } catch (error) {
            failures.push(`${service.id}: ${messageOf(error)}`);
            failuresInARow++;
          }
          await nextTurn();
        }
      };
      await Promise.all(Array.from({ length: CONCURRENCY }, work));
      const byId = new Map(services.map(each => [each.id, each]));
      await askRunners(
        toAsk,
        (id, asking) =>
          options.unofferedFaults(byId.get(id)!, topology, asking),
        signal,
      );

      const answers = services.flatMap(({ id }) => known.get(id) ?? []);
      const open = answers.filter(
        each => each.deployments.length > 0 && !each.unoffered,
      );
      return {
        parts: { deployed: answers },
        summary: counted(answers.length, 'service'),
        warnings: [
          failures.length > 0 &&
            `Some deployments could not be read, so what was last known of them is used. For ${failures[0]}`,
          open.length > 0 &&
            `The runners have not yet answered for ${counted(
              open.length,
              'service',
            )}, whose suggested fault may not be offered. Each refresh asks about more.`,
        ].flatMap(warning => warning || []),
      };
    },
  };
}
