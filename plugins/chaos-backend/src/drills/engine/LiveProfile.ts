import { Clock, within } from '@faultline/connectors';
import { LoadPlan, LoadRun, LoadTick } from '@faultline/plugin-chaos-common';
import { compareLoad } from '@faultline/workload';
import { messageOf } from '../../platform/messageOf';
import { DrillRecorder } from './DrillRecorder';

const ORDER_TIMEOUT_MS = 5000;

/** The load while the fault is live: plays its profile, and notes where it fell short. */
export class LiveProfile {
  /** What a profile sent, as a multiple of the normal rate. */
  offeredFactor = 1;
  private startedAt?: number;
  private playing?: Promise<void>;

  constructor(
    private readonly plan: LoadPlan,
    private readonly load: LoadRun,
    private readonly recorder: Pick<DrillRecorder, 'note'>,
    private readonly clock: Clock,
  ) {}

  /** Only the first call counts. It does not wait, so that the guards never do. */
  play(): void {
    if (this.startedAt !== undefined) return;
    this.startedAt = this.clock.now();
    if (!this.plan.profile) return;
    this.playing = this.order('playProfile').catch(error =>
      this.recorder.note(
        `The load's profile may not have started: ${messageOf(error)}`,
      ),
    );
  }

  /** Returns the load to its normal rate. It never throws. */
  async end(ticks: LoadTick[]): Promise<void> {
    const { plan, recorder, startedAt: start } = this;
    if (start === undefined) return;
    const end = this.clock.now();
    const { planned, sent, fellShort } = compareLoad(plan, ticks, {
      start,
      end,
    });
    if (fellShort)
      recorder.note(
        `The load fell short: ${sent} of about ${planned} planned requests were sent while the fault was live, so the result holds only for that lighter load. Give the load's sender more CPU, or lower the workload's rate.`,
      );
    if (!plan.profile) return;
    const normal = (plan.rps * (end - start)) / 1000;
    if (normal > 0 && sent > 0) this.offeredFactor = sent / normal;
    await this.playing;
    if (!this.load.playProfile) return;
    await this.order('endProfile').catch(error => {
      if (this.clock.now() < start + plan.profile!.length * 1000)
        recorder.note(
          `The load's profile may have run on into the recovery: ${messageOf(
            error,
          )}`,
        );
    });
  }

  private order(name: 'playProfile' | 'endProfile'): Promise<void> {
    return within(this.clock, ORDER_TIMEOUT_MS, async signal => {
      if (!this.load[name])
        throw new Error('This environment can send only flat load.');
      await this.load[name](signal);
    });
  }
}
