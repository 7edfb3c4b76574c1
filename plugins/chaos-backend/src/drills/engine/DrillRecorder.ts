import { isoNow, sleep, within } from '@faultline/connectors';
import { DrillReport, Sample, Stage } from '@faultline/plugin-chaos-common';
import { messageOf } from '../../platform/messageOf';
import { DrillContext } from '../DrillContext';
import { DrillRecord } from '../DrillRecord';
import { LeaseLostError, LeaseStore } from '../store/LeaseStore';

const WRITE_TIMEOUT_MS = 10_000;
const CLOSING_ATTEMPTS = 5;

/** Keeps a running drill's record, and writes it without ever making a guard wait for the database. */
export class DrillRecorder {
  private readonly unsaved: Sample[] = [];
  private writes: Promise<unknown> = Promise.resolve();
  private writeIsWaiting = false;
  private toldStage: Stage = 'queued';

  constructor(
    readonly record: DrillRecord,
    private readonly store: Pick<LeaseStore, 'save'>,
    private readonly context: Pick<
      DrillContext,
      'clock' | 'logger' | 'onStage'
    >,
  ) {}

  get report(): DrillReport {
    return this.record.report;
  }

  update(changes: Partial<DrillReport>): void {
    Object.assign(this.record.report, changes);
    this.saveSoon();
  }

  enter(stage: Stage, summary: string, seconds?: number): void {
    const { clock } = this.context;
    const stageEndsAt =
      seconds === undefined
        ? null
        : new Date(clock.now() + seconds * 1000).toISOString();
    this.update({ stage, summary, stageStartedAt: isoNow(clock), stageEndsAt });
  }

  note(note: string): void {
    this.update({ notes: [...this.report.notes, note] });
  }

  addSample(sample: Sample): void {
    this.unsaved.push(sample);
    this.saveSoon();
  }

  /** Resolves once the record as it now stands is stored under this backend's lease. */
  save(): Promise<void> {
    return this.enqueue(() => this.record);
  }

  /** Stores the finished drill. If that fails, its lease runs out and it is closed as interrupted. */
  async close(finished: DrillRecord): Promise<void> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.enqueue(() => finished);
      } catch (error) {
        if (error instanceof LeaseLostError || attempt === CLOSING_ATTEMPTS)
          throw error;
        await sleep(this.context.clock, 1000);
      }
    }
  }

  private saveSoon(): void {
    if (this.writeIsWaiting) return;
    this.writeIsWaiting = true;
    this.enqueue(() => {
      this.writeIsWaiting = false;
      return this.record;
    }).catch(error =>
      this.context.logger.warn(
        `Drill ${this.report.id} could not be saved: ${messageOf(error)}`,
      ),
    );
  }

  private enqueue(current: () => DrillRecord): Promise<void> {
    const write = this.writes.then(async () => {
      const record = current();
      const report = { ...record.report };
      const samples = [...this.unsaved];
      await within(this.context.clock, WRITE_TIMEOUT_MS, () =>
        this.store.save(record, samples),
      );
      this.unsaved.splice(0, samples.length);
      if (report.stage !== this.toldStage) this.context.onStage?.(report);
      this.toldStage = report.stage;
    });
    this.writes = write.catch(() => {});
    return write;
  }
}
