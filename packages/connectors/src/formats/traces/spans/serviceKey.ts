import {
  ObservedTopology,
  ServiceIdentity,
} from '@faultline/plugin-chaos-common';

export const MAX_NAME_LENGTH = 300;

/** One text for all that is known of a service, by which readers tell services apart. Without more than a name, it is the name. */
export function serviceKey(identity: ServiceIdentity): string {
  const { name, namespace, kubernetesNamespace, workload } = identity;
  const { environment, address, isDatabaseName } = identity;
  const more =
    namespace || kubernetesNamespace || workload || environment || address;
  return more || isDatabaseName || name.startsWith('{')
    ? JSON.stringify(identity)
    : name;
}

export function identityOf(key: string): ServiceIdentity {
  return key.startsWith('{') ? JSON.parse(key) : { name: key };
}

/** Gives each service its identity, and its plain name in place of its key unless another has that name too. */
export function withPlainNames(topology: ObservedTopology): ObservedTopology {
  const identities = new Map(
    topology.services.map(({ name }) => [name, identityOf(name)]),
  );
  const namesakes = Map.groupBy(identities.values(), ({ name }) => name);
  const nameOf = (key: string): string => {
    const { name } = identities.get(key)!;
    return namesakes.get(name)!.length === 1 ? name : key;
  };
  const named = <Link extends { from: string; to: string }>(
    link: Link,
  ): Link => ({ ...link, from: nameOf(link.from), to: nameOf(link.to) });
  return {
    ...topology,
    services: topology.services.map(service => {
      const identity = identities.get(service.name)!;
      return identity.name === service.name
        ? service
        : { ...service, name: nameOf(service.name), identity };
    }),
    edges: topology.edges.map(named),
    routes: topology.routes.map(route => ({
      ...route,
      service: nameOf(route.service),
      crosses: route.crosses.map(named),
    })),
  };
}
