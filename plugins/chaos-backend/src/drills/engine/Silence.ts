import { Clock, within } from '@faultline/connectors';
import { messageOf } from '../../platform/messageOf';
import { DrillPlan } from '../../preflight/DrillPlan';
import { DrillRecorder } from './DrillRecorder';

/** Alert rules look minutes back, so they can fire after a drill has ended well. */
const AFTERMATH_SECONDS = 300;
/** For finding the alerts' labels, and then setting the silences. */
const TIMEOUT_MS = 10_000;

/** Keeps a drill from paging on-call, where its environment has an Alertmanager. */
export class Silence {
  constructor(
    private readonly plan: {
      configured: DrillPlan['configured'];
      located: Pick<DrillPlan['located'], 'running'>;
    },
    private readonly recorder: DrillRecorder,
    private readonly clock: Clock,
  ) {}

  async coverDrill(recoverySeconds: number): Promise<void> {
    const { blastRadius } = this.recorder.drill.spec.experiment;
    const silenceId = await this.set(
      blastRadius.maxDurationSeconds + recoverySeconds,
    );
    this.recorder.apply({ type: 'silenced', silenceId });
  }

  async coverAftermath(): Promise<void> {
    await this.set(AFTERMATH_SECONDS);
  }

  private async set(seconds: number): Promise<string | undefined> {
    const { configured, located } = this.plan;
    const { id: drillId, startedBy: createdBy } = this.recorder.drill;
    const endsAt = new Date(this.clock.now() + seconds * 1000);
    const onDoubt = (doubt: string): void => this.recorder.note(doubt);
    return within(this.clock, TIMEOUT_MS, async signal =>
      configured.silences?.silence(
        { drillId, services: located.running, endsAt, createdBy, onDoubt },
        signal,
      ),
    ).catch(error => {
      this.recorder.note(`Alerts could not be silenced: ${messageOf(error)}`);
      return undefined;
    });
  }
}
