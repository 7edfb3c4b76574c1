import { Peer } from '@faultline/plugin-chaos-node';

/** A service that runs with these ready replicas. */
export function peerOf(
  name: string,
  { namespace = 'shop', replicas = [`${name}-0`] } = {},
): Required<Peer> {
  return {
    service: { id: name, annotations: {} },
    deployment: {
      service: name,
      namespace,
      kind: 'Deployment',
      name,
      desiredReplicas: replicas.length,
      replicas: replicas.map(each => ({
        name: each,
        ready: true,
        restarts: 0,
      })),
      rolloutInProgress: false,
      hosts: [name, `${name}.${namespace}`],
      traits: {},
    },
  };
}
