import {
  LoadFeature,
  PlannedRequest,
  WorkloadRequest,
} from '@faultline/plugin-chaos-common';
import { Receiver } from '../transports/LoadTarget';
import { HeaderSets } from './headerSetsSchema';
import { K6Scripts } from './readK6Scripts';

function allowed<Set extends { services: string[] }>(
  section: string,
  sets: Record<string, Set>,
  name: string,
  service: string,
): Set {
  if (!Object.hasOwn(sets, name) || !sets[name].services.includes(service))
    throw new Error(
      `The configuration has no chaos.${section}.${name} whose services include ${service}.`,
    );
  return sets[name];
}

function withProtocol(to: Receiver, method: string): Receiver {
  return method === 'GRPC' ? { ...to, protocol: 'grpc' } : to;
}

function planSignIn(
  name: string,
  { signIn = [], headers }: HeaderSets[string],
  to: Receiver,
): PlannedRequest['signIn'] {
  const steps = signIn.map(({ url, path, ...step }) => {
    const { method = step.body || step.form ? 'POST' : 'GET' } = step;
    const [, origin, rest] = /^(\w+:\/\/[^/?]+)\/?(.*)/.exec(url ?? '') ?? [];
    return {
      ...step,
      method,
      origin,
      path: path ?? `/${rest}`,
      to: withProtocol(to, method),
      weight: 1,
    };
  });
  return { name, steps, headers };
}

/** Gives a workload's requests their receivers and their secrets. Throws if one may not have what it names. */
export function planRequests(
  requests: WorkloadRequest[],
  headerSets: HeaderSets,
  receiverOf: (service: string) => Receiver,
  scripts: K6Scripts = {},
): PlannedRequest[] {
  return requests.map(
    ({ service, headerSet, script, writes = false, ...request }) => {
      const to = receiverOf(service);
      const planned: PlannedRequest = {
        ...request,
        to: withProtocol(to, request.method),
      };
      if (script) {
        const { services, ...rest } = allowed(
          'k6Scripts',
          scripts,
          script,
          service,
        );
        planned.script = { ...rest, writes };
      }
      if (!headerSet) return planned;
      const set = allowed('headerSets', headerSets, headerSet, service);
      // A step can pass on what a signed-in step was told.
      for (const step of requests)
        if (request.journey && step.journey === request.journey)
          allowed('headerSets', headerSets, headerSet, step.service);
      return set.signIn
        ? { ...planned, signIn: planSignIn(headerSet, set, to) }
        : {
            ...planned,
            headers: { ...request.headers, ...set.headers },
            hasSecretHeaders: true,
          };
    },
  );
}

/** What a load driver must support to send these. */
export function featuresOf(requests: PlannedRequest[]): LoadFeature[] {
  const needs: Record<LoadFeature, (request: PlannedRequest) => unknown> = {
    journeys: each =>
      each.journey ?? each.signIn ?? each.form ?? each.expectedBody,
    grpc: each => each.method === 'GRPC',
    k6: each => each.script,
  };
  return (Object.keys(needs) as LoadFeature[]).filter(feature =>
    requests.some(needs[feature]),
  );
}
