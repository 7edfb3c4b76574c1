import { FaultObservation } from '@faultline/plugin-chaos-node';
import type { KubernetesObject } from '@kubernetes/client-node';
import { heldByFinalizer } from '../engine/EngineObjects';

interface ChaosRecord {
  /** `namespace/pod`, or `namespace/pod/container`. */
  id: string;
  phase: string;
  injectedCount: number;
  recoveredCount: number;
  events?: { operation: string; type: string; message?: string }[];
}

export interface Chaos extends KubernetesObject {
  status?: {
    experiment?: { desiredPhase?: string; containerRecords?: ChaosRecord[] };
  };
}

/** A pod of another namespace keeps that in its name, so that it is never taken for a planned one. */
function podIn({ metadata }: Chaos, { id }: ChaosRecord): string {
  const [namespace, name] = id.split('/');
  return namespace === metadata!.namespace ? name : `${namespace}/${name}`;
}

/** The records that are, may soon be, or may still be injected. */
export function liveRecords({ status }: Chaos): ChaosRecord[] {
  return (status?.experiment?.containerRecords ?? []).filter(
    ({ phase, injectedCount, recoveredCount }) =>
      phase !== 'Not Injected' || recoveredCount < injectedCount,
  );
}

function describeRecord(pod: string, record: ChaosRecord): string {
  const { phase, injectedCount, recoveredCount, events } = record;
  const last = events?.at(-1);
  const failure =
    last?.type === 'Failed'
      ? `; ${last.operation} failed: ${last.message?.slice(0, 200)}`
      : '';
  return `${pod} as ${phase} (injected ${injectedCount}, recovered ${recoveredCount}${failure})`;
}

function isStuck({ phase, events }: ChaosRecord): boolean {
  return phase === 'Not Injected/Wait' && events?.at(-1)?.type === 'Failed';
}

/** Judges by the records alone. The conditions lag them, and `AllRecovered` is also true of nothing. */
export function judgeChaos(chaos: Chaos, pods: string[]): FaultObservation {
  const { desiredPhase, containerRecords: records = [] } =
    chaos.status?.experiment ?? {};
  const podOf = (record: ChaosRecord): string => podIn(chaos, record);
  const live = liveRecords(chaos);
  const affectedReplicas = [...new Set(live.map(podOf))];
  const said = records.length
    ? `Chaos Mesh records ${records
        .map(record => describeRecord(podOf(record), record))
        .join(', ')}.`
    : `Chaos Mesh has selected no pod for the ${chaos.kind}: its controller is not running, or filters this namespace out.`;

  const held = heldByFinalizer(chaos);
  if (held) {
    const advice = live.some(isStuck)
      ? ' It tries a failed injection again until that succeeds, so only deleting the pod releases it.'
      : '';
    const evidence = `${held} ${said}${advice}`;
    return { status: 'pending', affectedReplicas, evidence };
  }
  if (desiredPhase === 'Stop' && live.length === 0)
    return { status: 'absent', affectedReplicas, evidence: said };

  // A named pod that is missing is skipped without a word.
  const skipped = pods.filter(
    pod => !records.some(record => podOf(record) === pod),
  );
  if (records.length > 0 && skipped.length > 0)
    return {
      status: 'pending',
      affectedReplicas,
      evidence: `${said} It has skipped ${skipped.join(', ')}.`,
    };
  const isInjected =
    records.length > 0 &&
    records.every(
      ({ phase, injectedCount }) => phase === 'Injected' && injectedCount >= 1,
    );
  return {
    status: isInjected ? 'active' : 'pending',
    affectedReplicas,
    evidence: said,
  };
}
