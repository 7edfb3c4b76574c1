import {
  DefinedWorkload,
  DrillEvidence,
  DrillReport,
  Fix,
  SweepFault,
  SweepFinding,
} from '@faultline/plugin-chaos-common';
import { largest } from '../math/numbers';
import { ReasonedFix } from './ReasonedFix';
import { placeOf } from './workloadFixes';

/** A sweep sees few calls, so its timeout leaves them this much room. */
const SWEEP_MARGIN = 10;
const LEAST_SWEEP_TIMEOUT_MS = 1000;
/** Unless it is told otherwise, Istio tries a failed call this often. */
const MESH_ATTEMPTS = 3;

/** A VirtualService in the caller's namespace would override the routes of a callee in another. */
function meshCalls(
  workloads: DefinedWorkload[],
  edge: { from: string; to?: string },
  environment: string,
):
  | Omit<Extract<Fix, { type: 'mesh-timeout' }>, 'type' | 'timeoutMs'>
  | undefined {
  const [caller, callee] = [edge.from, edge.to].map(id =>
    workloads.find(({ service }) => service === id),
  );
  const { istio, selector } = caller?.definition ?? {};
  const host = callee?.definition?.httpHost;
  return istio && selector && host && caller!.namespace === callee.namespace
    ? { workload: placeOf(caller!, environment), selector, host }
    : undefined;
}

/**
 * The longest delay that the caller has survived, as a timeout. A timeout turns a slow call into
 * a failed one, so it helps only a caller that is known to survive those.
 */
export function timeoutFromBreakingPoint(
  { experiment: { target, fault }, environment, baseline }: DrillReport,
  workloads: DefinedWorkload[],
  earlier: DrillEvidence[],
): ReasonedFix | undefined {
  const { service, dependency } = target;
  const calls = meshCalls(
    workloads,
    { from: service, to: dependency },
    environment,
  );
  if (!calls || fault.type !== 'latency') return undefined;
  const onEdge = earlier.filter(
    each =>
      each.service === service &&
      each.dependency === dependency &&
      each.environment === environment &&
      each.allReplicas,
  );
  const held = ({ hypothesisHeld, edges = [] }: DrillEvidence): boolean =>
    hypothesisHeld && edges.every(edge => edge.held);
  const lastLoss = onEdge.findLast(
    ({ faultType, intensity }) =>
      faultType === 'partition' ||
      (faultType === 'http-error' && intensity === 100),
  );
  const timeoutMs = largest(
    onEdge
      .filter(each => each.faultType === 'latency' && held(each))
      .map(({ intensity = 0 }) => intensity)
      .filter(ms => ms < fault.latencyMs),
  );
  const usualMs =
    (baseline?.path ?? baseline?.services[dependency!])?.p99Ms ?? Infinity;
  if (!lastLoss || !held(lastLoss) || timeoutMs <= 2 * usualMs)
    return undefined;
  return {
    fix: { type: 'mesh-timeout', ...calls, timeoutMs },
    evidence: `${service} has survived a delay of ${timeoutMs} ms on these calls, and their loss. With no fault, their p99 was ${Math.round(
      usualMs,
    )} ms.`,
  };
}

export function fixFromSweep(
  { kind, from, to, usualMs, attempts = 0 }: SweepFinding,
  { experiment, environment }: DrillReport,
  workloads: DefinedWorkload[],
): ReasonedFix | undefined {
  const calls = meshCalls(workloads, { from, to }, environment);
  if (!calls) return undefined;
  if (kind === 'no-timeout' && usualMs !== undefined) {
    const timeoutMs = Math.max(
      LEAST_SWEEP_TIMEOUT_MS,
      Math.ceil((SWEEP_MARGIN * usualMs) / 100) * 100,
    );
    return timeoutMs < (experiment.fault as SweepFault).patienceSeconds * 1000
      ? {
          fix: { type: 'mesh-timeout', ...calls, timeoutMs },
          evidence: `With no fault, the slowest of these calls took ${Math.round(
            usualMs,
          )} ms. A timeout of ${timeoutMs} ms leaves at least ${SWEEP_MARGIN} times that.`,
        }
      : undefined;
  }
  // Any other count is not the mesh's doing.
  return kind === 'retry-storm' &&
    attempts > 0 &&
    attempts % MESH_ATTEMPTS === 0
    ? {
        fix: { type: 'mesh-retries', ...calls, retries: 0 },
        evidence: `Istio tries a failed call ${MESH_ATTEMPTS} times by default, which would account for ${
          attempts - attempts / MESH_ATTEMPTS
        } of these ${attempts} attempts.`,
      }
    : undefined;
}
