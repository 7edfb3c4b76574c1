import { longestRecoverySeconds } from '@faultline/core';
import { Clock } from '../../time/Clock';
import { DrillPlan } from '../plan/preflight';
import { Journal } from './Journal';
import { attempt } from './leaveSite';

/** Alert rules look minutes back, so they can fire after a drill has ended well. */
const AFTERMATH_SECONDS = 300;

/** Keeps a drill from paging on-call, where its environment has an Alertmanager. */
export class Silence {
  constructor(
    private readonly plan: DrillPlan,
    private readonly journal: Journal,
    private readonly clock: Clock,
  ) {}

  async coverDrill(): Promise<void> {
    const { scope } = this.plan;
    this.journal.record.work.silenceId = await this.set(
      scope.experiment.blastRadius.maxDurationSeconds +
        longestRecoverySeconds(scope),
    );
  }

  /** Only for a drill that left everything clean and healthy: otherwise on-call should hear of it. */
  async coverAftermath(): Promise<void> {
    await this.set(AFTERMATH_SECONDS);
  }

  private async set(seconds: number): Promise<string | undefined> {
    const { site, located } = this.plan;
    const { id: drillId, startedBy: createdBy } = this.journal.report;
    const endsAt = new Date(this.clock.now() + seconds * 1000);
    let id: string | undefined;
    await attempt(
      this.journal,
      this.clock,
      'Alerts could not be silenced',
      async signal => {
        id = await site.silences?.silence(
          { drillId, services: located.running, endsAt, createdBy },
          signal,
        );
      },
    );
    return id;
  }
}
