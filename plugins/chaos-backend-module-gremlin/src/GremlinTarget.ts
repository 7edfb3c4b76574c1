import { Config } from '@backstage/config';
import { JsonObject } from '@backstage/types';
import { configError, readStringMap } from '@faultline/connectors/http';
import { FaultRequest, whyNotAllReplicas } from '@faultline/plugin-chaos-node';

/** How Gremlin knows one service. Exactly one of the two has entries. */
export interface GremlinTarget {
  agents: Record<string, string>;
  containerLabels: Record<string, string>;
}

/** What an attack is aimed at. */
export type Aim = {
  target: JsonObject;
  replicas: string[];
  /** The agent of each replica, in the same order. Empty for containers. */
  agents: string[];
};

/** Reads `targets`, by service. */
export function readGremlinTargets(config: Config): Map<string, GremlinTarget> {
  const targets = new Map<string, GremlinTarget>();
  const seenAgents = new Set<string>();
  for (const section of config.getConfigArray('targets')) {
    const service = section.getString('service');
    if (targets.has(service))
      throw configError(section, 'service', 'is listed twice');
    const agents = readStringMap(section, 'agents');
    const containerLabels = readStringMap(section, 'containerLabels');
    // Gremlin takes an empty target for every agent of the team.
    const given = [agents, containerLabels]
      .map(Object.values)
      .filter(values => values.length > 0);
    if (given.length !== 1 || given[0].some(value => !value.trim()))
      throw configError(
        section,
        'service',
        'needs either agents or containerLabels, with no empty value',
      );
    for (const agent of Object.values(agents)) {
      if (seenAgents.has(agent))
        throw configError(
          section,
          'agents',
          'names a host that runs another replica, which an attack would hit too. Use containerLabels',
        );
      seenAgents.add(agent);
    }
    targets.set(service, { agents, containerLabels });
  }
  return targets;
}

/** Throws, saying why, where the attack could not be kept to the request's replicas. */
export function aimAt(
  { agents, containerLabels }: GremlinTarget,
  request: FaultRequest,
): Aim {
  const { replicas, fault } = request;
  if (replicas.length === 0)
    throw new Error('The blast radius allows no replica.');

  const labels = Object.entries(containerLabels).map(([label, value]) => [
    label,
    [value],
  ]);
  if (labels.length > 0) {
    const whyNot = whyNotAllReplicas(
      'Gremlin picks among labelled containers by itself',
      request,
    );
    if (whyNot) throw new Error(whyNot);
    const containers = { multiSelectLabels: Object.fromEntries(labels) };
    // A count and not a share, so that labels which match too much cannot make it larger.
    return {
      target: { type: 'Random', exact: replicas.length, containers },
      replicas,
      agents: [],
    };
  }

  if (fault.type === 'container-kill')
    throw new Error(
      'On a host, Gremlin would shut the machine down. Use containerLabels.',
    );
  const unknown = replicas.filter(replica => !Object.hasOwn(agents, replica));
  if (unknown.length > 0)
    throw new Error(
      `No Gremlin agent is configured for ${unknown.join(
        ', ',
      )}. Add it to runners.gremlin.targets.`,
    );
  const ids = replicas.map(replica => agents[replica]);
  return { target: { type: 'Exact', hosts: { ids } }, replicas, agents: ids };
}
