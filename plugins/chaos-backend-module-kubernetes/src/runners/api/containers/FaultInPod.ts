import type { V1EphemeralContainer, V1Pod } from '@kubernetes/client-node';
import { Cluster, resourcePath } from '../../../cluster';
import { PodRef } from '../FaultState';
import { STOP_FILE } from '../protocol';
import { additionOf, cleanerOf } from './faultContainer';
import {
  absent,
  containerStateIn,
  judgeEnded,
  judgeRunning,
  PodObservation,
} from './PodObservation';

const LOG_LINES = 30;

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

  touch(file: string, signal: AbortSignal): Promise<void> {
    return this.#run(['touch', file], signal);
  }

  /** Its reader sees all of the text, or none. */
  write(file: string, text: string, signal: AbortSignal): Promise<void> {
    const script = 'printf %s "$1" >"$0.new" && mv "$0.new" "$0"';
    return this.#run(['sh', '-c', script, file, text], signal);
  }

  async #run(command: string[], signal: AbortSignal): Promise<void> {
    const { exitCode, stderr } = await this.cluster.exec(
      { ...this.#ref, command },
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
    if (!pod) return absent('The pod is gone.');
    if (['Failed', 'Succeeded'].includes(pod.status?.phase ?? ''))
      return absent(`The pod has ended. ${pod.status?.message ?? ''}`.trim());
    const { running, terminated } =
      containerStateIn(pod, this.container.name) ?? {};
    if (terminated) {
      const log = await this.log(signal).catch(() => '');
      signal.throwIfAborted();
      return judgeEnded(pod, this.container, log);
    }
    // It begins only when told to, and is told only once it is seen to run.
    return running
      ? judgeRunning(await this.log(signal))
      : absent('No container of this drill has started.');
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

  async log(signal: AbortSignal): Promise<string> {
    const log = await this.cluster.logs(
      { ...this.#ref, tailLines: LOG_LINES },
      signal,
    );
    // The kubelet answers 200 with this sentence, which must not be taken for a program that did nothing.
    if (/^(unable to retrieve|failed to)/.test(log))
      throw new Error(
        `The log of the fault's container in ${this.pod.name} cannot be read.`,
      );
    return log;
  }
}
