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

const podOf = ({ id }: ChaosRecord): string => id.split('/')[1];

/** The records that are, may soon be, or may still be injected. */
export function liveRecords({ status }: Chaos): ChaosRecord[] {
  return (status?.experiment?.containerRecords ?? []).filter(
    ({ phase, injectedCount, recoveredCount }) =>
      phase !== 'Not Injected' || recoveredCount < injectedCount,
  );
}

function describeRecord(record: ChaosRecord): string {
  const { phase, injectedCount, recoveredCount, events } = record;
  const last = events?.at(-1);
  const failure =
    last?.type === 'Failed'
      ? `; ${last.operation} failed: ${last.message?.slice(0, 200)}`
      : '';
  return `${podOf(
    record,
  )} as ${phase} (injected ${injectedCount}, recovered ${recoveredCount}${failure})`;
}

/** Judges by the records alone. The conditions lag them, and `AllRecovered` is also true of nothing. */
export function judgeChaos(chaos: Chaos, pods: string[]): FaultObservation {
  const { desiredPhase, containerRecords: records = [] } =
    chaos.status?.experiment ?? {};
  const live = liveRecords(chaos);
  const affectedReplicas = [...new Set(live.map(podOf))];
  const said = records.length
    ? `Chaos Mesh records ${records.map(describeRecord).join(', ')}.`
    : `Chaos Mesh has selected no pod for the ${chaos.kind}: its controller is not running, or filters this namespace out.`;

  const held = heldByFinalizer(chaos);
  if (held)
    return { status: 'pending', affectedReplicas, evidence: `${held} ${said}` };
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
