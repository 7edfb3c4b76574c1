import {
  Deployment,
  Observation,
  StaticFindingKind,
} from '@faultline/plugin-chaos-common';
import { workloadFixes } from '../fixes/workloadFixes';
import { WEAKNESSES } from '../ranking/faultline/staticWeaknesses';
import { FindingUpdate } from './FindingState';

/** The one closure of a static finding that says its weakness was mended. */
export const CHECK_PASSES = 'The check passes now.';

/** Where pods land in a test cluster says little of production, so these two do not move the ranking. */
const CHECKS = [
  ...WEAKNESSES,
  {
    id: 'one-node',
    isSound: ({ traits }: Deployment) => traits.spreadOverNodes,
  },
  {
    id: 'one-zone',
    isSound: ({ traits }: Deployment) => traits.spreadOverZones,
  },
] as const;

function observationOf(
  kind: StaticFindingKind,
  deployment: Deployment,
  environment: string,
): Observation {
  const { service, desiredReplicas } = deployment;
  const workload = `${deployment.kind} ${deployment.namespace}/${deployment.name}`;
  const place = deployment.replicas.find(({ node }) => node);
  const spreadRemedy = (key: string): string =>
    `Give the pods of ${workload} a topologySpreadConstraint with topologyKey: ${key} and maxSkew: 1, and restart them.`;
  const [title, evidence, remedy] = {
    'one-replica': [
      `${service} runs one replica`,
      `${workload} asks for one replica, so any restart is an outage.`,
      `Raise the replicas of ${workload} to at least 2.`,
    ],
    'no-probes': [
      `${service} has no probes`,
      `${workload} lacks probes, so a replica that hangs keeps receiving requests.`,
      `Give each container of ${workload} a readiness and a liveness probe.`,
    ],
    'no-limits': [
      `${service} has no resource limits`,
      `${workload} lacks limits, so a leak in it can starve its neighbours.`,
      `Give each container of ${workload} a CPU and a memory limit.`,
    ],
    'one-node': [
      `${service} runs on one node`,
      `All replicas of ${workload} are on the node ${place?.node}, so its loss is an outage.`,
      spreadRemedy('kubernetes.io/hostname'),
    ],
    'one-zone': [
      `${service} runs in one zone`,
      `All replicas of ${workload} are in the zone ${place?.zone}, so its loss is an outage.`,
      spreadRemedy('topology.kubernetes.io/zone'),
    ],
    'no-budget': [
      `${service} has no disruption budget`,
      `No disruption budget covers ${workload}, so draining nodes can take all ${desiredReplicas} replicas at once.`,
      `Add a PodDisruptionBudget with maxUnavailable: 1 for the pods of ${workload}.`,
    ],
  }[kind];
  const fixes = workloadFixes(deployment, environment);
  const fix = {
    'one-replica': fixes.replicas,
    'no-probes': fixes.probe,
    // No measurement tells what the limits should be.
    'no-limits': undefined,
    'no-budget': fixes.budget,
    'one-node': fixes.nodes,
    'one-zone': fixes.zones,
  }[kind];
  return { title, evidence: [evidence], remedy: [remedy], fix };
}

/** What a workload's definition shows. A trait that is unknown neither opens a finding nor closes one. */
export function updatesFromChecks(
  service: string,
  environment: string,
  deployment: Deployment | undefined,
  at: string,
): FindingUpdate[] {
  return CHECKS.flatMap(({ id: kind, isSound }): FindingUpdate[] => {
    const about = { key: { kind, service, environment }, at };
    if (!deployment)
      return [
        {
          ...about,
          answer: { message: `${service} no longer runs in ${environment}.` },
        },
      ];
    const sound = isSound(deployment);
    if (sound) return [{ ...about, answer: { message: CHECK_PASSES } }];
    // Both rest on a count, and no count may ever come that could close them.
    if (
      deployment.replicasUnknown &&
      ['one-replica', 'no-budget'].includes(kind)
    )
      return [
        {
          ...about,
          answer: { message: `How many replicas ${service} runs is unknown.` },
        },
      ];
    // With one replica, a budget could only block every drain.
    if (kind === 'no-budget' && deployment.desiredReplicas === 1)
      return [
        { ...about, answer: { message: 'One replica needs no budget.' } },
      ];
    if (/^one-(node|zone)$/.test(kind) && deployment.desiredReplicas === 1)
      return [
        { ...about, answer: { message: 'One replica cannot be spread.' } },
      ];
    // Scaled to zero, it serves nobody.
    return sound === false && deployment.desiredReplicas > 0
      ? [{ ...about, observed: observationOf(kind, deployment, environment) }]
      : [];
  });
}
