import { Deployment } from '@faultline/plugin-chaos-common';
import { anyOf } from '../../math/numbers';

/** What is not known counts for this much of the weakness that it may hide. */
const UNKNOWN = 0.5;

export const WEAKNESSES = [
  {
    id: 'one-replica',
    words: 'one replica',
    weight: 0.4,
    // A DaemonSet's count is that of its nodes, and an idle workload's says nothing of a busy one's.
    isSound: ({
      kind,
      desiredReplicas,
      replicasUnknown,
      autoscaler,
    }: Deployment) =>
      replicasUnknown ||
      (desiredReplicas < 2 &&
        (kind === 'DaemonSet' || autoscaler?.wakesFromZero))
        ? undefined
        : desiredReplicas > 1,
  },
  {
    id: 'no-probes',
    words: 'no probes',
    weight: 0.15,
    isSound: (deployment: Deployment) => deployment.traits.probes,
  },
  {
    id: 'no-limits',
    words: 'no resource limits',
    weight: 0.1,
    isSound: (deployment: Deployment) => deployment.traits.limits,
  },
  {
    id: 'no-budget',
    words: 'no disruption budget',
    weight: 0.05,
    isSound: (deployment: Deployment) => deployment.traits.disruptionBudget,
  },
] as const;

export interface StaticWeaknesses {
  value: number;
  /** Whether any environment has described the service. */
  known: boolean;
  /** Whether any has told how many replicas it runs. */
  replicasKnown: boolean;
  found: { id: (typeof WEAKNESSES)[number]['id']; words: string }[];
}

/** What a service's definition lacks, in any of the environments where it runs. */
export function staticWeaknesses(deployments: Deployment[]): StaticWeaknesses {
  const found: StaticWeaknesses['found'] = [];
  const chances = WEAKNESSES.map(({ id, words, weight, isSound }) => {
    const answers = deployments.map(isSound);
    if (answers.includes(false)) {
      found.push({ id, words });
      return weight;
    }
    return answers.includes(true) ? 0 : weight * UNKNOWN;
  });
  return {
    value: anyOf(chances),
    known: deployments.length > 0,
    replicasKnown: deployments.some(each => !each.replicasUnknown),
    found,
  };
}
