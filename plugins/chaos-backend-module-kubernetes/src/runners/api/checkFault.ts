import { Check } from '@faultline/plugin-chaos-common';
import type { V1PodDisruptionBudget } from '@kubernetes/client-node';
import {
  checkRights,
  Cluster,
  ClusterRequest,
  hasStatus,
  resourcePath,
  Right,
} from '../../cluster';
import { KubernetesEnvironment } from '../../environment/KubernetesEnvironment';
import { budgetsOf } from '../../environment/workloadParts';
import { additionOf } from './containers/faultContainer';
import { evictionOf } from './evictionOf';
import { EvictionState, FaultState } from './FaultState';

export const RIGHTS: Record<FaultState['method'], Right[]> = {
  eviction: [
    { verb: 'get', resource: 'pods' },
    { verb: 'create', resource: 'pods/eviction' },
  ],
  container: [
    { verb: 'get', resource: 'pods' },
    { verb: 'list', resource: 'pods' },
    { verb: 'patch', resource: 'pods/ephemeralcontainers' },
    { verb: 'get', resource: 'pods/log' },
    { verb: 'get', resource: 'pods/exec' },
    { verb: 'create', resource: 'pods/exec' },
  ],
};

const BUDGET_REMEDY =
  'Wait until more replicas are ready, add a replica, or allow fewer in the blast radius.';

function remedyFor(error: Error, state: FaultState, namespace: string): string {
  if (hasStatus(error, 429)) return BUDGET_REMEDY;
  if (
    state.method === 'container' &&
    error.message.includes('violates PodSecurity')
  ) {
    const level = state.container.securityContext?.capabilities?.add?.includes(
      'NET_ADMIN',
    )
      ? 'privileged'
      : 'baseline';
    return `Use pod-kill, cpu-stress or memory-pressure, which need no privilege, or allow this one: kubectl label namespace ${namespace} --overwrite pod-security.kubernetes.io/enforce=${level}`;
  }
  return "Check that the cluster is reachable, and ask its administrator to let Faultline's service account past the policy that the message names.";
}

/** Every admission controller and disruption budget has its say, and nothing changes. */
async function dryRun(
  cluster: Cluster,
  state: FaultState,
  namespace: string,
  signal: AbortSignal,
): Promise<Check> {
  const id = 'fault-admitted';
  const what =
    state.method === 'eviction' ? 'the eviction' : "the fault's container";
  const requests: ClusterRequest[] = state.pods.map(pod =>
    state.method === 'eviction'
      ? evictionOf(namespace, pod)
      : additionOf(namespace, pod, state.container),
  );
  try {
    await Promise.all(
      requests.map(request =>
        cluster.request(
          { ...request, query: { ...request.query, dryRun: 'All' } },
          signal,
        ),
      ),
    );
    return {
      id,
      passed: true,
      message: `The cluster accepts ${what} in a dry run.`,
    };
  } catch (error) {
    return {
      id,
      passed: false,
      message: `A dry run of ${what} failed. ${(error as Error).message}`,
      remedy: remedyFor(error as Error, state, namespace),
    };
  }
}

/** Dry runs ask about one pod at a time, so they cannot tell that a budget allows fewer than all. */
export async function checkBudgets(
  environment: KubernetesEnvironment,
  { workload, pods }: Pick<EvictionState, 'workload' | 'pods'>,
  signal: AbortSignal,
): Promise<Check> {
  const id = 'evictions-within-budget';
  const evictions = pods.length;
  const budgets = budgetsOf(
    await environment.workloadOf(workload, signal),
    await environment.cluster.list<V1PodDisruptionBudget>(
      resourcePath('policy/v1', workload.namespace, 'poddisruptionbudgets'),
      {},
      signal,
    ),
  );
  const tight = budgets.find(
    ({ status }) => (status?.disruptionsAllowed ?? 0) < evictions,
  );
  if (!tight)
    return {
      id,
      passed: true,
      message: `No disruption budget stands in the way of evicting ${evictions}.`,
    };
  return {
    id,
    passed: false,
    message: `The disruption budget ${tight.metadata?.name} allows ${
      tight.status?.disruptionsAllowed ?? 0
    } of the ${evictions} evictions.`,
    remedy: BUDGET_REMEDY,
  };
}

export async function checkFault(
  environment: KubernetesEnvironment,
  state: FaultState,
  signal: AbortSignal,
): Promise<Check[]> {
  const { cluster } = environment;
  const { namespace } = state.method === 'eviction' ? state.workload : state;
  const rights = await checkRights(
    cluster,
    { id: 'runner-rights', namespace, rights: RIGHTS[state.method] },
    signal,
  );
  // Without the rights, a dry run would only say the same.
  if (!rights.passed) return [rights];
  const checks = [rights, await dryRun(cluster, state, namespace, signal)];
  return state.method === 'eviction'
    ? [...checks, await checkBudgets(environment, state, signal)]
    : checks;
}
