import { FaultStatus } from '@faultline/plugin-chaos-common';
import type {
  V1ContainerState,
  V1EphemeralContainer,
  V1Pod,
} from '@kubernetes/client-node';
import { Cluster, resourcePath } from '../../../cluster';
import { PodRef } from '../FaultState';
import { LASTING_KINDS, Report, STOP_FILE } from '../protocol';
import { additionOf, cleanerOf, orderOf } from './faultContainer';

const LOG_LINES = 30;

export interface PodObservation {
  status: FaultStatus;
  evidence: string;
  hits?: number;
  /** The program's last word, if it has said one. */
  phase?: Report['phase'];
  /** Its container ended without undoing it. */
  isAbandoned?: boolean;
}

const STATUS_WHILE_RUNNING: Record<Report['phase'], FaultStatus> = {
  waiting: 'absent',
  starting: 'pending',
  active: 'active',
  stuck: 'pending',
  ended: 'absent',
  failed: 'absent',
};

export function containerStateIn(
  pod: V1Pod | undefined,
  name: string,
): V1ContainerState | undefined {
  return pod?.status?.ephemeralContainerStatuses?.find(
    status => status.name === name,
  )?.state;
}

/** One fault's container in one pod. */
export class FaultInPod {
  constructor(
    private readonly cluster: Cluster,
    private readonly namespace: string,
    readonly pod: PodRef,
    private readonly container: V1EphemeralContainer,
  ) {}

  async readPod(signal: AbortSignal): Promise<V1Pod | undefined> {
    const path = resourcePath('v1', this.namespace, 'pods', this.pod.name);
    const pod = await this.cluster.requestOptional<V1Pod>({ path }, signal);
    return pod?.metadata?.uid === this.pod.uid ? pod : undefined;
  }

  async add(signal: AbortSignal, container = this.container): Promise<void> {
    await this.cluster.request(
      additionOf(this.namespace, this.pod, container),
      signal,
    );
  }

  async touch(file: string, signal: AbortSignal): Promise<void> {
    const { exitCode, stderr } = await this.cluster.exec(
      { ...this.#ref, command: ['touch', file] },
      signal,
    );
    if (exitCode !== 0)
      throw new Error(
        `Cannot reach the fault's container in ${this.pod.name}: ${
          stderr.trim() || `exit code ${exitCode}`
        }`,
      );
  }

  async observe(signal: AbortSignal): Promise<PodObservation> {
    const pod = await this.readPod(signal);
    if (!pod) return { status: 'absent', evidence: 'The pod is gone.' };
    const { running, terminated } =
      containerStateIn(pod, this.container.name) ?? {};
    // It begins only when told to, and is told only once it is seen to run.
    if (!running && !terminated)
      return {
        status: 'absent',
        evidence: 'No container of this drill has started.',
      };
    if (terminated?.reason === 'StartError')
      return {
        status: 'absent',
        evidence: `The fault's container could not start: ${terminated.message}`,
      };
    const hasEnded = ['Failed', 'Succeeded'].includes(pod.status?.phase ?? '');
    if (hasEnded)
      return {
        status: 'absent',
        evidence: `The pod has ended. ${pod.status?.message ?? ''}`.trim(),
      };
    const report = await this.#lastReport(signal);
    const isUndone = report && STATUS_WHILE_RUNNING[report.phase] === 'absent';
    if (report && (running || isUndone))
      return { ...report, status: STATUS_WHILE_RUNNING[report.phase] };
    if (running)
      return {
        status: 'pending',
        evidence: "The fault's container is starting.",
      };
    const ending = `The fault's container ended with code ${
      terminated!.exitCode
    } (${terminated!.reason}).`;
    if (
      !report ||
      !LASTING_KINDS.includes(orderOf(this.container)!.spec.kind)
    ) {
      return { status: 'absent', evidence: ending, phase: report?.phase };
    }
    const { hits, phase } = report;
    if (
      containerStateIn(pod, cleanerOf(this.container).name)?.terminated
        ?.exitCode === 0
    ) {
      return {
        status: 'absent',
        evidence: `${ending} A second container undid the fault and checked that it is gone.`,
        hits,
        phase,
      };
    }
    return {
      status: 'pending',
      evidence: `${ending} It has not undone the fault. Its last report: ${report.evidence}`,
      hits,
      phase,
      isAbandoned: true,
    };
  }

  async remove(signal: AbortSignal): Promise<void> {
    const pod = await this.readPod(signal);
    let failure: unknown;
    if (containerStateIn(pod, this.container.name)?.running) {
      try {
        await this.touch(STOP_FILE, signal);
        return;
      } catch (error) {
        // The container may have ended since the pod's status was written.
        failure = error;
      }
    }
    const { status, isAbandoned } = await this.observe(signal);
    if (isAbandoned) await this.#clean(pod!, signal);
    else if (failure && status !== 'absent') throw failure;
  }

  async #clean(pod: V1Pod, signal: AbortSignal): Promise<void> {
    const cleaner = cleanerOf(this.container);
    if (
      !pod.spec?.ephemeralContainers?.some(({ name }) => name === cleaner.name)
    )
      await this.add(signal, cleaner);
  }

  get #ref(): { namespace: string; pod: string; container: string } {
    return {
      namespace: this.namespace,
      pod: this.pod.name,
      container: this.container.name,
    };
  }

  async #lastReport(signal: AbortSignal): Promise<Report | undefined> {
    const log = await this.cluster.logs(
      { ...this.#ref, tailLines: LOG_LINES },
      signal,
    );
    // The kubelet answers 200 with this sentence, which must not be taken for a program that did nothing.
    if (/^(unable to retrieve|failed to)/.test(log))
      throw new Error(
        `The log of the fault's container in ${this.pod.name} cannot be read.`,
      );
    const line = log.match(/^\{"phase":.*\}$/gm)?.at(-1);
    return line ? JSON.parse(line) : undefined;
  }
}
