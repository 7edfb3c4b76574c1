import { Deployment, Replica } from '@faultline/plugin-chaos-common';
import type { V1PodSpec } from '@kubernetes/client-node';

/** The topology keys by which a template asks for its pods to be kept apart. */
function spreadKeys({
  topologySpreadConstraints = [],
  affinity,
}: V1PodSpec): string[] {
  const {
    requiredDuringSchedulingIgnoredDuringExecution: required = [],
    preferredDuringSchedulingIgnoredDuringExecution: preferred = [],
  } = affinity?.podAntiAffinity ?? {};
  return [
    ...topologySpreadConstraints,
    ...required,
    ...preferred.map(({ podAffinityTerm }) => podAffinityTerm),
  ].map(({ topologyKey }) => topologyKey);
}

/**
 * Replicas that share one place are flagged, unless the template asks to spread them and no pod in
 * `neighbours` shows that there is another place: many test clusters have only one.
 */
export function spreadOf(
  template: V1PodSpec,
  replicas: Replica[],
  neighbours: Pick<Replica, 'node' | 'zone'>[],
): Pick<Deployment['traits'], 'spreadOverNodes' | 'spreadOverZones'> {
  const keys = spreadKeys(template);
  function judge(
    place: 'node' | 'zone',
    isAskedFor: boolean,
  ): boolean | undefined {
    const places = replicas.map(replica => replica[place]);
    if (places.length < 2 || places.includes(undefined)) return undefined;
    if (new Set(places).size > 1) return true;
    return (
      isAskedFor &&
      neighbours.every(other => (other[place] ?? places[0]) === places[0])
    );
  }
  const isOnOneNode = new Set(replicas.map(({ node }) => node)).size === 1;
  return {
    spreadOverNodes: judge('node', keys.length > 0),
    // One node has a finding of its own.
    spreadOverZones: isOnOneNode
      ? undefined
      : judge(
          'zone',
          keys.some(key => key.endsWith('/zone')),
        ),
  };
}
