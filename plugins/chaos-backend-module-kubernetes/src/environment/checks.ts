import {
  Check,
  LABELS,
  looksLikeProduction,
} from '@faultline/plugin-chaos-common';
import type { V1PodDisruptionBudget } from '@kubernetes/client-node';
import { Cluster } from '../cluster';
import { MAX_AGE, NamespaceReader } from './NamespaceReader';

type Answer = Omit<Check, 'id'>;

/** A check that cannot answer has failed. */
export async function runCheck(
  id: string,
  check: () => Answer | Promise<Answer>,
): Promise<Check> {
  try {
    return { id, ...(await check()) };
  } catch (error) {
    return {
      id,
      passed: false,
      message: (error as Error).message,
      remedy:
        "Check the environment's cluster, credentials and namespaces in the backend's configuration.",
    };
  }
}

export async function checkClusterNames(
  cluster: Cluster,
  signal: AbortSignal,
): Promise<Answer> {
  const names = await cluster.names(signal);
  const suspect = Object.entries(names).find(([, name]) =>
    looksLikeProduction(name),
  );
  return suspect
    ? {
        passed: false,
        message: `The ${suspect[0]} "${suspect[1]}" looks like production.`,
        remedy:
          'Point the environment at a test cluster. Drills never run where a name contains "prod".',
      }
    : {
        passed: true,
        message: `The cluster ${names.cluster} does not look like production.`,
      };
}

export async function checkNamespace(
  reader: NamespaceReader,
  namespace: string,
  signal: AbortSignal,
): Promise<Answer> {
  if (looksLikeProduction(namespace))
    return {
      passed: false,
      message: `The namespace ${namespace} looks like production.`,
      remedy:
        'Use a test namespace. Drills never run where a name contains "prod", whatever its labels.',
    };
  const { metadata } = await reader.namespace({
    namespace,
    maxAgeMs: MAX_AGE.fresh,
    signal,
  });
  const label = `${LABELS.drills}=enabled`;
  return metadata?.labels?.[LABELS.drills] === 'enabled'
    ? {
        passed: true,
        message: `The namespace ${namespace} has opted in, by the label ${label}.`,
      }
    : {
        passed: false,
        message: `The namespace ${namespace} lacks the label ${label}.`,
        remedy: `If it holds nothing of production: kubectl label namespace ${namespace} ${label} --overwrite`,
      };
}

export function checkBudgets(
  name: string,
  budgets: V1PodDisruptionBudget[],
): Answer {
  for (const { metadata, status } of budgets) {
    if ((status?.observedGeneration ?? 0) < (metadata!.generation ?? 0))
      return {
        passed: false,
        message: `The cluster has not yet evaluated the disruption budget ${
          metadata!.name
        }.`,
        remedy: 'Try again in a moment.',
      };
    if (!status?.disruptionsAllowed)
      return {
        passed: false,
        message: `The disruption budget ${
          metadata!.name
        } allows no disruption: ${status?.currentHealthy ?? 0} of ${
          status?.expectedPods ?? 0
        } pods are healthy, and it requires ${status?.desiredHealthy ?? 0}.`,
        remedy:
          'Wait until every pod is ready, add a replica, or relax the budget.',
      };
  }
  return {
    passed: true,
    message: budgets.length
      ? `The disruption budget of ${name} has room for ${Math.min(
          ...budgets.map(({ status }) => status!.disruptionsAllowed!),
        )}.`
      : `${name} has no disruption budget.`,
  };
}
