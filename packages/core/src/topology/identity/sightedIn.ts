import {
  ObservedTopology,
  ServiceIdentity,
} from '@faultline/plugin-chaos-common';
import { spellingOf } from '../normaliseName';
import { clusterHost, halvesOf } from './namespaces';

/** A service as one source knows it, in lower case. */
export interface Sighted extends ServiceIdentity {
  /** Its name before any namespace was taken off it. */
  spelling: string;
  /** Set for a peer that sends no spans. */
  type?: string;
  /** Set for a server that is known by its address. */
  callers?: Sighted[];
}

function toSighted(identity: ServiceIdentity, type?: string): Sighted {
  const lower = (text?: string): string | undefined =>
    text ? spellingOf(text) : undefined;
  const spelling = spellingOf(identity.name).replace(/(?<=.)\.$/, '');
  const host = clusterHost(spelling);
  return {
    name: host?.name ?? spelling,
    namespace: lower(identity.namespace),
    kubernetesNamespace: host?.namespace ?? lower(identity.kubernetesNamespace),
    workload: lower(identity.workload),
    environment: lower(identity.environment),
    address: lower(identity.address),
    isDatabaseName: identity.isDatabaseName,
    spelling,
    type,
  };
}

/** Every service that a source names, by that name. */
export function sightedIn({
  services,
  edges,
  routes,
}: ObservedTopology): Map<string, Sighted> {
  const sighted = new Map<string, Sighted>();
  const add = (name: string): void => {
    if (!sighted.has(name)) sighted.set(name, toSighted({ name }));
  };
  for (const { name, identity = { name }, type } of services)
    sighted.set(name, toSighted(identity, type));
  for (const { from, to } of [
    ...edges,
    ...routes.flatMap(route => route.crosses),
  ]) {
    add(from);
    add(to);
  }
  for (const { service } of routes) add(service);
  for (const { from, to } of edges) {
    const server = sighted.get(to)!;
    if (server.address) (server.callers ??= []).push(sighted.get(from)!);
  }
  return sighted;
}

/** A mesh calls its sidecar `cart.shop`. It shows by calling `cart`, which calls it back or has no other caller. */
export function sidecarNamespaces(
  { services, edges }: ObservedTopology,
  sighted: Map<string, Sighted>,
): string[] {
  const nameOf = (name: string): string => sighted.get(name)!.name;
  const calls = edges.filter(edge => !edge.async);
  const inbound = calls.filter(
    ({ from, to }) =>
      !sighted.get(to)!.type && halvesOf(nameOf(from))?.name === nameOf(to),
  );
  if (inbound.length === 0) return [];
  const callsTo = Map.groupBy(calls, edge => edge.to);
  const entries = new Set(
    services.filter(each => each.rootCalls > 0).map(each => each.name),
  );
  return inbound
    .filter(
      ({ from, to }) =>
        callsTo.get(from)?.some(edge => edge.from === to) ||
        (callsTo.get(to)!.length === 1 && !entries.has(to)),
    )
    .map(({ from }) => halvesOf(nameOf(from))!.namespace);
}
