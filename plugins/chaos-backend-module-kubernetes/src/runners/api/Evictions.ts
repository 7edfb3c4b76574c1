import { FaultObservation } from '@faultline/plugin-chaos-node';
import type { V1Pod } from '@kubernetes/client-node';
import { hasStatus, resourcePath } from '../../cluster';
import { KubernetesEnvironment } from '../../environment/KubernetesEnvironment';
import { isReady } from '../../environment/workloadParts';
import { evictionOf } from './evictionOf';
import { EvictionState, PodRef } from './FaultState';
import { podRef } from './plan/planFault';
import { Sighting, summarise } from './summarise';

interface Progress {
  /** The victims of each round so far. */
  rounds: PodRef[][];
  lastRoundAt: number;
}

/** Pod kills. They leave nothing in the cluster, so only the process that injects one knows of it. */
export class Evictions {
  readonly #drills = new Map<string, Progress>();

  constructor(private readonly environment: KubernetesEnvironment) {}

  async inject(
    { drillId, workload, pods, deadline }: EvictionState,
    signal: AbortSignal,
  ): Promise<void> {
    if (Date.now() >= Date.parse(deadline))
      throw new Error('The deadline passed before the fault could begin.');
    this.#drills.set(drillId, { rounds: [pods], lastRoundAt: Date.now() });
    for (const pod of pods)
      await this.environment.cluster.request(
        evictionOf(workload.namespace, pod),
        signal,
      );
  }

  async sustain(state: EvictionState, signal: AbortSignal): Promise<void> {
    const progress = this.#drills.get(state.drillId);
    if (!progress || progress.rounds.length >= state.times) return;
    const now = Date.now();
    if (
      now < progress.lastRoundAt + state.intervalSeconds * 1000 ||
      now >= Date.parse(state.deadline)
    )
      return;
    const taken = new Set([
      ...state.bystanders,
      ...progress.rounds.flat().map(({ uid }) => uid),
    ]);
    const pods = await this.environment.podsOf(state.workload, signal);
    const replacements = pods
      .filter(isReady)
      .map(podRef)
      .filter(({ uid }) => !taken.has(uid));
    if (replacements.length < state.pods.length) return;
    const round: PodRef[] = [];
    const { lastRoundAt } = progress;
    progress.lastRoundAt = now;
    for (const pod of replacements.slice(0, state.pods.length)) {
      if (!this.#drills.has(state.drillId)) return;
      // Counted first, since an eviction whose reply is lost may have happened.
      if (round.push(pod) === 1) progress.rounds.push(round);
      try {
        await this.environment.cluster.request(
          evictionOf(state.workload.namespace, pod),
          signal,
        );
      } catch (error) {
        // The pod went by itself, or the budget has not yet counted the replacement.
        if (!hasStatus(error, 404, 409, 429)) throw error;
        round.pop();
        if (round.length === 0) {
          progress.rounds.pop();
          progress.lastRoundAt = lastRoundAt;
        }
        return;
      }
    }
  }

  async observe(
    state: EvictionState,
    signal: AbortSignal,
  ): Promise<FaultObservation> {
    const rounds = this.#drills.get(state.drillId)?.rounds;
    if (!rounds)
      return {
        status: 'absent',
        affectedReplicas: [],
        evidence:
          'No further pod is being evicted, and an eviction leaves nothing behind.',
      };
    const latest = summarise(
      await Promise.all(
        rounds.at(-1)!.map(pod => this.#look(state, pod, signal)),
      ),
    );
    return {
      ...latest,
      // A later round began only once the first had been replaced.
      status: rounds.length > 1 ? 'active' : latest.status,
      evidence:
        state.times > 1
          ? `Kill ${rounds.length} of ${state.times}. ${latest.evidence}`
          : latest.evidence,
    };
  }

  remove({ drillId }: EvictionState): void {
    this.#drills.delete(drillId);
  }

  async #look(
    { workload }: EvictionState,
    { name, uid }: PodRef,
    signal: AbortSignal,
  ): Promise<Sighting> {
    const pod = await this.environment.cluster.requestOptional<V1Pod>(
      { path: resourcePath('v1', workload.namespace, 'pods', name) },
      signal,
    );
    if (pod?.metadata?.uid !== uid)
      return {
        pod: name,
        status: 'active',
        evidence: 'The evicted pod is gone.',
      };
    if (!pod.metadata.deletionTimestamp)
      return {
        pod: name,
        status: 'pending',
        evidence: 'The pod has not been evicted.',
      };
    const isDead = pod.status?.containerStatuses?.every(
      ({ state }) => !state?.running,
    );
    return isDead
      ? {
          pod: name,
          status: 'active',
          evidence: "The evicted pod's containers have ended.",
        }
      : { pod: name, status: 'pending', evidence: 'The pod is shutting down.' };
  }
}
