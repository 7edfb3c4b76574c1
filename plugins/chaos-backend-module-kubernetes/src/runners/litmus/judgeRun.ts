import { FaultObservation } from '@faultline/plugin-chaos-node';
import type { KubernetesObject } from '@kubernetes/client-node';
import { heldByFinalizer } from '../engine/EngineObjects';

export interface ChaosEngine extends KubernetesObject {
  spec: { engineState?: string; experiments?: { name: string }[] };
  status?: { engineStatus?: string; experiments?: { status?: string }[] };
}

export interface ChaosResult extends KubernetesObject {
  status?: {
    experimentStatus?: { phase?: string; errorOutput?: { reason?: string } };
    history?: { targets?: { name: string; chaosStatus: string }[] };
  };
}

/** What Litmus keeps of one drill. The result outlives the engine. */
export interface LitmusRun {
  engine?: ChaosEngine;
  result?: ChaosResult;
  /** Pods that the result shows as injected, and that no longer exist. */
  gone: string[];
}

/** Each target's status. The annotations are newer than the history, into which they are folded at the end. */
function targetsOf(result?: ChaosResult): Map<string, string> {
  const annotated = Object.entries(result?.metadata?.annotations ?? {}).filter(
    ([key]) => key.startsWith('pod/'),
  );
  return new Map([
    ...(result?.status?.history?.targets ?? []).map(
      ({ name, chaosStatus }) => [name, chaosStatus] as const,
    ),
    ...annotated.map(
      ([key, status]) => [key.slice('pod/'.length), status] as const,
    ),
  ]);
}

export function injectedIn(result?: ChaosResult): string[] {
  return [...targetsOf(result)]
    .filter(([, status]) => status === 'injected')
    .map(([name]) => name);
}

function describeRun({ engine, result, gone }: LitmusRun): string {
  const { engineStatus, experiments } = engine?.status ?? {};
  const progress = [
    engineStatus ?? 'unseen by any operator',
    experiments?.[0]?.status,
  ]
    .filter(Boolean)
    .join(': ');
  const targets = [...targetsOf(result)]
    .map(
      ([name, status]) =>
        `${name} as ${status}${gone.includes(name) ? ' (it has gone)' : ''}`,
    )
    .join(', ');
  const said = result?.status?.experimentStatus?.errorOutput?.reason;
  // An injector's error comes as JSON, with the cause after other fields.
  const error = said?.match(/"reason":"(.*?)(\\n|"[,}])/)?.[1] ?? said;
  return [
    engine
      ? heldByFinalizer(engine) ?? `The ChaosEngine is ${progress}.`
      : 'The cluster has no ChaosEngine of this drill.',
    result
      ? `Its ChaosResult shows ${targets || 'no target'}.`
      : 'There is no ChaosResult.',
    ...(engineStatus === 'initialized' && !result
      ? [
          `See why its pods have not begun: kubectl get pods -n ${
            engine!.metadata!.namespace
          } -l chaosUID=${engine!.metadata!.uid}`,
        ]
      : []),
    ...(error ? [`Litmus says: ${error.slice(0, 200)}`] : []),
  ].join(' ');
}

function hasEnded({ engine, result }: LitmusRun): boolean {
  if (!engine) return true;
  if (engine.metadata!.deletionTimestamp) return false;
  const status = engine.status?.engineStatus;
  // An engine that was stopped before the operator saw it never gets a status.
  if (!status) return engine.spec.engineState === 'stop' && !result;
  return ['completed', 'stopped'].includes(status);
}

/** Judges by each target's status. `completed` follows a failure too, and `Pass` says nothing of rollback. */
export function judgeRun(run: LitmusRun, pods: string[]): FaultObservation {
  const { engine, result, gone } = run;
  const injected = injectedIn(result).filter(name => !gone.includes(name));
  const seen = { affectedReplicas: injected, evidence: describeRun(run) };
  if (hasEnded(run)) {
    return injected.length
      ? {
          ...seen,
          status: 'pending',
          evidence: `${seen.evidence} The run is over, and its rollback is not confirmed.`,
        }
      : { ...seen, status: 'absent' };
  }
  const isRunning =
    engine!.spec.engineState === 'active' &&
    !engine!.metadata!.deletionTimestamp;
  // pod-delete marks no pod. Its proof is that the pods go once its Job runs, which the runner checks.
  const hasLanded =
    engine!.spec.experiments?.[0]?.name === 'pod-delete'
      ? result?.status?.experimentStatus?.phase === 'Running'
      : injected.length > 0 && pods.every(pod => injected.includes(pod));
  return { ...seen, status: isRunning && hasLanded ? 'active' : 'pending' };
}
