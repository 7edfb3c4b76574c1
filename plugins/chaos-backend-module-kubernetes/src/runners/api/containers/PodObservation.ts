import { FaultStatus } from '@faultline/plugin-chaos-common';
import type {
  V1ContainerState,
  V1EphemeralContainer,
  V1Pod,
} from '@kubernetes/client-node';
import { outlivesContainer, Report } from '../protocol';
import { cleanerOf, orderOf } from './faultContainer';

export interface PodObservation {
  status: FaultStatus;
  evidence: string;
  hits?: number;
  /** The program's last word, if it has said one. */
  phase?: Report['phase'];
  /** Its container ended without undoing it. */
  isAbandoned?: boolean;
}

const STATUS_BY_PHASE: Record<Report['phase'], FaultStatus> = {
  waiting: 'absent',
  starting: 'pending',
  active: 'active',
  stuck: 'pending',
  ended: 'absent',
  failed: 'absent',
};

export function absent(evidence: string): PodObservation {
  return { status: 'absent', evidence };
}

export function containerStateIn(
  pod: V1Pod | undefined,
  name: string,
): V1ContainerState | undefined {
  return pod?.status?.ephemeralContainerStatuses?.find(
    status => status.name === name,
  )?.state;
}

function lastReport(log: string): PodObservation | undefined {
  const line = log.match(/^\{"phase":.*\}$/gm)?.at(-1);
  if (!line) return undefined;
  const report: Report = JSON.parse(line);
  return { ...report, status: STATUS_BY_PHASE[report.phase] };
}

export function judgeRunning(log: string): PodObservation {
  return (
    lastReport(log) ?? {
      status: 'pending',
      evidence: "The fault's container is starting.",
    }
  );
}

/** `log` is empty where it could not be read. */
export function judgeEnded(
  pod: V1Pod,
  container: V1EphemeralContainer,
  log: string,
): PodObservation {
  const { exitCode, reason, message } = containerStateIn(pod, container.name)!
    .terminated!;
  if (reason === 'StartError')
    return absent(`The fault's container could not start: ${message}`);
  const report = lastReport(log);
  if (report?.status === 'absent') return report;
  const ending = `The fault's container ended with code ${exitCode} (${reason}).`;
  const neverRan = !report && log.includes('Cannot find module');
  // The program ends with 0 only after it has checked that the fault is gone.
  if (
    exitCode === 0 ||
    neverRan ||
    !outlivesContainer(orderOf(container)!.spec)
  )
    return { ...report, ...absent(ending) };
  if (
    containerStateIn(pod, cleanerOf(container).name)?.terminated?.exitCode === 0
  ) {
    return {
      ...report,
      ...absent(
        `${ending} A second container undid the fault and checked that it is gone.`,
      ),
    };
  }
  return {
    ...report,
    status: 'pending',
    evidence: `${ending} It has not undone the fault. ${
      report ? `Its last report: ${report.evidence}` : 'Its log is lost.'
    }`,
    isAbandoned: true,
  };
}
