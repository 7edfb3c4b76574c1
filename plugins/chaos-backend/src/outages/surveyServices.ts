import { setImmediate as nextTurn } from 'node:timers/promises';
import { Clock, within } from '@faultline/connectors';
import { Service } from '@faultline/plugin-chaos-common';
import { Environment, Peer } from '@faultline/plugin-chaos-node';
import { chunk } from 'lodash';
import { messageOf } from '../platform/messageOf';

const TIMEOUT_MS = 30_000;
const SERVICES_AT_ONCE = 50;
const MAX_PROBLEMS = 5;

export interface Survey {
  running: Required<Peer>[];
  problems: string[];
}

/** Where each of the catalog's services runs in one environment. */
export async function surveyServices(
  environment: Environment,
  services: Service[],
  clock: Clock,
): Promise<Survey> {
  const running: Survey['running'] = [];
  const problems = new Set<string>();
  const note = (error: unknown): void =>
    void problems.add(`${environment.name}: ${messageOf(error)}`);
  const entities = services.filter(({ entityRef }) => entityRef);
  await within(clock, TIMEOUT_MS, async signal => {
    for (const some of chunk(entities, SERVICES_AT_ONCE)) {
      signal.throwIfAborted();
      const found = await Promise.all(
        some.map(service => environment.find(service, signal).catch(note)),
      );
      found.forEach(
        (deployment, index) =>
          deployment && running.push({ service: some[index], deployment }),
      );
      // Most answers come from memory, and guards must get their turn.
      await nextTurn();
    }
  }).catch(note);
  return {
    running: [...running],
    problems: [...problems].slice(0, MAX_PROBLEMS),
  };
}
