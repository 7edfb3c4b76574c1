import { setTimeout as sleep } from 'node:timers/promises';
import { drillIdIn, FaultObservation } from '@faultline/plugin-chaos-node';
import type { V1Pod } from '@kubernetes/client-node';
import { Cluster, resourcePath } from '../../../cluster';
import { ContainerState } from '../FaultState';
import { podRef } from '../plan/planFault';
import { START_FILE } from '../protocol';
import { summarise } from '../summarise';
import { orderOf } from './faultContainer';
import { FaultInPod } from './FaultInPod';
import { containerStateIn, PodObservation } from './PodObservation';

const POLL_MS = 150;
const SETTLE_MS = 5000;

/** Lets every pod have its turn, and then throws the first failure. */
async function inAll(
  faults: FaultInPod[],
  work: (fault: FaultInPod) => Promise<void>,
): Promise<void> {
  const results = await Promise.allSettled(faults.map(work));
  const failure = results.find(result => result.status === 'rejected');
  if (failure) throw failure.reason;
}

/** The id of a container's running instance. */
function instanceOf(
  pod: V1Pod | undefined,
  container: string,
): string | undefined {
  const status = pod?.status?.containerStatuses?.find(
    ({ name }) => name === container,
  );
  return status?.state?.running && status.containerID;
}

/** Faults that an ephemeral container does. */
export class ContainerFaults {
  /** A kill leaves nothing in the cluster, so only its injector knows of it: each victim's id, by pod. */
  readonly #kills = new Map<string, Map<string, string | undefined>>();

  constructor(private readonly cluster: Cluster) {}

  /** Adds the containers, and only then tells them to begin: one that starts after a lost reply or a removal does nothing. */
  async inject(state: ContainerState, signal: AbortSignal): Promise<void> {
    const { name, targetContainerName } = state.container;
    const faults = this.#faultsOf(state);
    const victims = new Map<string, string | undefined>();
    await inAll(faults, async fault => {
      await fault.add(signal);
      const pod = await this.#waitUntilRunning(fault, state, signal);
      victims.set(fault.pod.name, instanceOf(pod, targetContainerName ?? ''));
    });
    if (orderOf(state.container)!.spec.kind === 'kill') {
      this.#kills.set(name, victims);
      // The command can die with the container that it has just had killed.
      await inAll(faults, fault =>
        fault.touch(START_FILE, signal).catch(async error => {
          if ((await fault.observe(signal)).phase !== 'starting') throw error;
        }),
      );
      return;
    }
    await inAll(faults, async fault => {
      await fault.touch(START_FILE, signal);
      await this.#waitUntilSettled(fault, signal);
    });
  }

  async observe(
    state: ContainerState,
    signal: AbortSignal,
  ): Promise<FaultObservation> {
    const observations = this.#faultsOf(state).map(async fault => ({
      pod: fault.pod.name,
      ...((await this.#observeKill(state, fault, signal)) ??
        (await fault.observe(signal))),
    }));
    return summarise(await Promise.all(observations));
  }

  async remove(state: ContainerState, signal: AbortSignal): Promise<void> {
    this.#kills.delete(state.container.name);
    await inAll(this.#faultsOf(state), fault => fault.remove(signal));
  }

  /** The containers of ours that still run, or that ended without undoing their fault. */
  async list(
    namespace: string,
    signal: AbortSignal,
  ): Promise<ContainerState[]> {
    const found: ContainerState[] = [];
    for (const pod of await this.cluster.list<V1Pod>(
      resourcePath('v1', namespace, 'pods'),
      {},
      signal,
    )) {
      for (const container of pod.spec?.ephemeralContainers ?? []) {
        const { running, terminated } =
          containerStateIn(pod, container.name) ?? {};
        if (
          !drillIdIn(container.name) ||
          !(running || terminated?.exitCode) ||
          orderOf(container)?.mode !== 'wait'
        )
          continue;
        const fault = new FaultInPod(
          this.cluster,
          namespace,
          podRef(pod),
          container,
        );
        // What cannot be read may be live.
        const seen = await fault.observe(signal).catch(() => undefined);
        if (seen?.status !== 'absent' || (running && seen.phase === 'waiting'))
          found.push({
            method: 'container',
            namespace,
            pods: [fault.pod],
            container,
          });
      }
    }
    signal.throwIfAborted();
    return found;
  }

  #faultsOf({ namespace, pods, container }: ContainerState): FaultInPod[] {
    return pods.map(
      pod => new FaultInPod(this.cluster, namespace, pod, container),
    );
  }

  async #waitUntilRunning(
    fault: FaultInPod,
    { container }: ContainerState,
    signal: AbortSignal,
  ): Promise<V1Pod> {
    const cannotStart = (cause: string): Error =>
      new Error(
        `The fault's container did not start in ${fault.pod.name}: ${cause}. Check that the node can pull and run ${container.image}.`,
      );
    for (;;) {
      const pod = await fault.readPod(signal);
      if (!pod)
        throw new Error(
          `${fault.pod.name} was deleted before the fault could begin. Start the drill again.`,
        );
      const { running, waiting, terminated } =
        containerStateIn(pod, container.name) ?? {};
      if (running) return pod;
      if (terminated)
        throw cannotStart(
          terminated.message ?? `it ended with code ${terminated.exitCode}`,
        );
      if (/Err|Invalid|BackOff/.test(waiting?.reason ?? ''))
        throw cannotStart(waiting!.message ?? waiting!.reason!);
      await sleep(POLL_MS, undefined, { signal }).catch(() => {
        throw cannotStart('there was no more time to wait');
      });
    }
  }

  /** So that a fault which cannot be set up is an error with its cause. A slow one is left to `observe`. */
  async #waitUntilSettled(
    fault: FaultInPod,
    signal: AbortSignal,
  ): Promise<void> {
    for (
      const until = performance.now() + SETTLE_MS;
      performance.now() < until;
      await sleep(POLL_MS, undefined, { signal })
    ) {
      const { status, phase, evidence } = await fault.observe(signal);
      if (status === 'active') return;
      if (status === 'absent' && phase !== 'waiting')
        throw new Error(
          `The fault did not begin in ${fault.pod.name}. ${evidence}`,
        );
    }
  }

  async #observeKill(
    { container }: ContainerState,
    fault: FaultInPod,
    signal: AbortSignal,
  ): Promise<PodObservation | undefined> {
    const victim = this.#kills.get(container.name)?.get(fault.pod.name);
    if (!victim) return undefined;
    const name = container.targetContainerName!;
    const pod = await fault.readPod(signal);
    if (!pod) return undefined;
    if (instanceOf(pod, name) === victim) {
      const seen = await fault.observe(signal);
      return seen.phase === 'failed'
        ? seen
        : { status: 'pending', evidence: `${name} is still running.` };
    }
    const { restartCount } = pod.status!.containerStatuses!.find(
      status => status.name === name,
    )!;
    return {
      status: 'active',
      evidence: `The kubelet reports that ${name} ended. Its restart count is ${restartCount}.`,
    };
  }
}
