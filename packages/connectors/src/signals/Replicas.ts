import { Deployment } from '@faultline/plugin-chaos-common';
import { Environment, Peer } from '@faultline/plugin-chaos-node';
import { Clock, within } from '../time/Clock';

/** How often to look for new replicas while all known ones answer. */
export const REFRESH_MS = 5000;
const TIMEOUT_MS = 5000;

/** Follows the replicas of one service as they are replaced. */
export class Replicas {
  deployment: Deployment;
  private refreshedAt: number;
  private isRefreshing = false;

  constructor(
    private readonly peer: Required<Peer>,
    private readonly environment: Environment,
    private readonly clock: Clock,
  ) {
    this.deployment = peer.deployment;
    this.refreshedAt = clock.now();
  }

  get ready(): string[] {
    return this.deployment.replicas
      .filter(replica => replica.ready)
      .map(replica => replica.name);
  }

  get isDue(): boolean {
    return (
      this.clock.now() - this.refreshedAt > REFRESH_MS ||
      this.ready.length < Math.max(1, this.deployment.desiredReplicas)
    );
  }

  /** Never rejects: while the environment does not answer, the last list stands. */
  async refresh(): Promise<void> {
    if (this.isRefreshing) return;
    this.isRefreshing = true;
    await within(this.clock, TIMEOUT_MS, signal =>
      this.environment.find(this.peer.service, signal),
    ).then(
      found => {
        this.deployment = found ?? { ...this.deployment, replicas: [] };
        this.refreshedAt = this.clock.now();
      },
      () => {},
    );
    this.isRefreshing = false;
  }
}
