import { Clock, within } from '@faultline/connectors';
import { longestRecoverySeconds } from '@faultline/core';
import { SilencePreview } from '@faultline/plugin-chaos-common';
import { messageOf } from '../../messageOf';
import { DrillPlan } from '../plan/preflight';
import { Journal } from './Journal';

/** Alert rules look minutes back, so they can fire after a drill has ended well. */
const AFTERMATH_SECONDS = 300;
/** For finding the alerts' labels, and then setting the silences. */
const TIMEOUT_MS = 10_000;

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
    const onDoubt = (doubt: string): void => {
      if (!this.journal.report.notes.includes(doubt)) this.journal.note(doubt);
    };
    return within(this.clock, TIMEOUT_MS, async signal =>
      site.silences?.silence(
        { drillId, services: located.running, endsAt, createdBy, onDoubt },
        signal,
      ),
    ).catch(error => {
      this.journal.note(`Alerts could not be silenced: ${messageOf(error)}`);
      return undefined;
    });
  }
}

/** What a drill with this plan would silence. It never throws. */
export async function previewSilences(
  { site, located }: Partial<DrillPlan>,
  clock: Clock,
): Promise<SilencePreview | undefined> {
  if (!located) return undefined;
  return within(clock, TIMEOUT_MS, async signal =>
    site?.silences?.preview?.(located.running, signal),
  ).catch(error => ({
    silenced: [],
    paging: [],
    otherRules: 0,
    silences: [],
    doubts: [`It is not known which alerts will page. ${messageOf(error)}`],
  }));
}
