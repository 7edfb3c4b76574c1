import { setTimeout as sleep } from 'node:timers/promises';
import { LoadPlan, LoadTick } from '@faultline/plugin-chaos-common';
import { peakOf } from '@faultline/workload';
import { Cluster, ContainerRef } from '../cluster';
import { PROFILE_SIGNALS } from './LoadOrder';
import { TickFollower } from './TickFollower';

/** Well within what a pod's one core can send. */
const RPS_PER_POD = { own: 500, script: 200 };

const REBUILD = ' Its toolbox image is older than the backend: rebuild it.';

export function podsNeeded(plan: LoadPlan): number {
  return Math.ceil(
    peakOf(plan) / RPS_PER_POD[plan.requests[0].script ? 'script' : 'own'],
  );
}

/** What each of so many pods sends. */
export function shareOf(plan: LoadPlan, pods: number): LoadPlan {
  return {
    ...plan,
    rps: plan.rps / pods,
    profile: plan.profile?.map(rate => rate / pods),
  };
}

/** The pods of one load Job, read and steered as one. */
export class LoadPods {
  private readonly followers: TickFollower[];

  constructor(
    private readonly cluster: Cluster,
    private readonly containers: ContainerRef[],
  ) {
    this.followers = containers.map(
      container => new TickFollower(cluster, container),
    );
  }

  /** Reads the pods' logs until `following` aborts, and resolves once each has ticked. */
  async follow(following: AbortSignal, starting: AbortSignal): Promise<void> {
    await Promise.all(
      this.followers.map(async follower => {
        let hasEnded = false;
        follower.follow(following).then(() => (hasEnded = true));
        while (!follower.hasTicked) {
          if (hasEnded || starting.aborted)
            throw new Error(
              `The load Job in ${this.containers[0].namespace} sent nothing: ${
                follower.lastProblem ?? 'its log is empty'
              }${
                follower.lastProblem?.includes('has no requests') ? REBUILD : ''
              }`,
            );
          await sleep(50);
        }
      }),
    );
  }

  /** Gives none while one of several pods is silent: the others' ticks would pass for the whole load. */
  takeTicks(): LoadTick[] {
    const { followers } = this;
    if (followers.length > 1 && followers.some(follower => follower.isSilent))
      return [];
    return (
      followers
        .flatMap(follower => follower.takeTicks())
        // Ticks side by side share their time, so that requests over duration is still the rate.
        .map(tick => ({
          ...tick,
          durationMs: tick.durationMs / followers.length,
        }))
        .sort((a, b) => a.at - b.at)
    );
  }

  async tell(
    order: keyof typeof PROFILE_SIGNALS,
    signal: AbortSignal,
  ): Promise<void> {
    const command = [
      'sh',
      '-c',
      `kill -s ${PROFILE_SIGNALS[order].replace('SIG', '')} 1`,
    ];
    await Promise.all(
      this.containers.map(async container => {
        const { exitCode, stderr } = await this.cluster.exec(
          { ...container, command },
          signal,
        );
        if (exitCode !== 0)
          throw new Error(
            `The load pod ${container.pod} took no signal: ${stderr.trim()}`,
          );
      }),
    );
  }
}
