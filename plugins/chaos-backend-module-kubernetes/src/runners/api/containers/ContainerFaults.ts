import { setTimeout as sleep } from 'node:timers/promises';
import { drillIdIn, FaultObservation } from '@faultline/plugin-chaos-node';
import type { V1EphemeralContainer, V1Pod } from '@kubernetes/client-node';
import { Cluster, resourcePath } from '../../../cluster';
import { statusOf } from '../../../environment/containers';
import { ContainerState } from '../FaultState';
import { podRef } from '../plan/planFault';
import { endpointsOf } from '../plan/ports';
import { readSlices } from '../plan/readPodFacts';
import {
  Destination,
  EdgeScope,
  ENDPOINTS_FILE,
  MAX_DESTINATIONS,
  START_FILE,
} from '../protocol';
import { summarise } from '../summarise';
import { orderOf, userProbeOf } from './faultContainer';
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
  const status = statusOf(pod, container);
  return status?.state?.running && status.containerID;
}

/** Faults that an ephemeral container does. */
export class ContainerFaults {
  /** A kill leaves nothing in the cluster, so only its injector knows of it: each victim's id, by pod. */
  readonly #kills = new Map<string, Map<string, string | undefined>>();
  /** The endpoints that each fault has been told of since it began. */
  readonly #told = new Map<string, Set<string>>();

  constructor(private readonly cluster: Cluster) {}

  /** Adds the containers, and only then tells them to begin: one that starts after a lost reply or a removal does nothing. */
  async inject(state: ContainerState, signal: AbortSignal): Promise<void> {
    const { name, targetContainerName } = state.container;
    const faults = this.#faultsOf(state);
    const victims = new Map<string, string | undefined>();
    await inAll(faults, async fault => {
      await fault.add(signal, await this.#withUser(state, fault, signal));
      const pod = await this.#waitUntil(
        'running',
        fault,
        state.container,
        signal,
      );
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

  /** Tells a fault on an edge of the pods that its dependency has gained. */
  async sustain(state: ContainerState, signal: AbortSignal): Promise<void> {
    if (!state.follows) return;
    const { namespace, services, portNames } = state.follows;
    const { name } = state.container;
    const { destinations } = (
      orderOf(state.container)!.spec as { scope: EdgeScope }
    ).scope;
    const keyOf = ({ host, port }: Destination): string => `${host} ${port}`;
    const planned = new Set(destinations.map(keyOf));
    const later = endpointsOf(
      await readSlices(this.cluster, namespace, services, signal),
    )
      .filter(
        each =>
          portNames.includes(each.name ?? '') && !planned.has(keyOf(each)),
      )
      .map(({ host, port }) => ({ host, port }));
    if (later.every(each => this.#told.get(name)?.has(keyOf(each)))) return;
    if (later.length > MAX_DESTINATIONS)
      throw new Error(
        `The dependency gained more than ${MAX_DESTINATIONS} addresses and ports.`,
      );
    await inAll(this.#faultsOf(state), async fault => {
      if (containerStateIn(await fault.readPod(signal), name)?.running)
        await fault.write(ENDPOINTS_FILE, JSON.stringify(later), signal);
    });
    signal.throwIfAborted();
    this.#told.set(name, new Set(later.map(keyOf)));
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
    this.#told.delete(state.container.name);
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

  /** Only a process's own user may signal it, and may be sure to write where it does. */
  async #withUser(
    { namespace, container, userFrom }: ContainerState,
    { pod }: FaultInPod,
    signal: AbortSignal,
  ): Promise<V1EphemeralContainer> {
    if (!userFrom) return container;
    const probe = userProbeOf(container, userFrom);
    const inPod = new FaultInPod(this.cluster, namespace, pod, probe);
    await inPod.add(signal);
    await this.#waitUntil('done', inPod, probe, signal);
    const ids = /^Uid:\s+(\d+).*\nGid:\s+(\d+)/m.exec(await inPod.log(signal));
    if (!ids)
      throw new Error(
        `The user of ${userFrom} in ${pod.name} cannot be read. Name it in the pod's runAsUser.`,
      );
    const [runAsUser, runAsGroup] = ids.slice(1).map(Number);
    return {
      ...container,
      securityContext: { ...container.securityContext, runAsUser, runAsGroup },
    };
  }

  async #waitUntil(
    goal: 'running' | 'done',
    fault: FaultInPod,
    container: V1EphemeralContainer,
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
      if (goal === 'running' ? running : terminated?.exitCode === 0) return pod;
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
    const { restartCount } = statusOf(pod, name)!;
    return {
      status: 'active',
      evidence: `The kubelet reports that ${name} ended. Its restart count is ${restartCount}.`,
    };
  }
}
