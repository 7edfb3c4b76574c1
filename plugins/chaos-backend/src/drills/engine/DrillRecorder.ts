import { isoNow, sleep, within } from '@faultline/connectors';
import { Sample } from '@faultline/plugin-chaos-common';
import { messageOf } from '../../platform/messageOf';
import { DrillContext } from '../../preflight/DrillContext';
import { advance } from '../state/advance';
import { DiagnosisInput } from '../state/DiagnosisInput';
import { Drill, holdsReach } from '../state/Drill';
import { DrillEvent } from '../state/DrillEvent';
import { Milestone, milestonesBetween } from '../state/milestonesBetween';
import { LeaseLostError, LeaseStore } from '../store/LeaseStore';

const WRITE_TIMEOUT_MS = 10_000;
const CLOSING_ATTEMPTS = 5;

/** Holds a running drill's state, and writes it without ever making a guard wait for the database. */
export class DrillRecorder {
  /** Stored with the event `released`. */
  diagnosisInput?: DiagnosisInput;
  private readonly samples: Sample[] = [];
  private readonly milestones: Milestone[] = [];
  private writes: Promise<unknown> = Promise.resolve();
  private writeIsWaiting = false;

  constructor(
    private current: Drill,
    private readonly store: Pick<LeaseStore, 'save'>,
    private readonly context: Pick<DrillContext, 'clock' | 'logger'>,
  ) {}

  get drill(): Drill {
    return this.current;
  }

  apply(event: DrillEvent): void {
    const before = this.current;
    this.current = advance(before, event, isoNow(this.context.clock));
    if (this.current === before) return;
    this.milestones.push(...milestonesBetween(before, this.current));
    if (holdsReach(this.current)) this.saveSoon();
  }

  note(note: string): void {
    this.apply({ type: 'noted', note });
  }

  addSample(sample: Sample): void {
    this.samples.push(sample);
    this.saveSoon();
  }

  /** Resolves once the drill as it now stands is stored under this backend's lease. */
  save(): Promise<void> {
    const write = this.writes.then(async () => {
      this.writeIsWaiting = false;
      const unsaved = {
        samples: [...this.samples],
        milestones: [...this.milestones],
        diagnosisInput: this.diagnosisInput,
      };
      await within(this.context.clock, WRITE_TIMEOUT_MS, () =>
        this.store.save(this.current, unsaved),
      );
      this.samples.splice(0, unsaved.samples.length);
      this.milestones.splice(0, unsaved.milestones.length);
    });
    this.writes = write.catch(() => {});
    return write;
  }

  /** Stores the released drill. If that fails, its lease runs out and it is closed as interrupted. */
  async close(): Promise<void> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.save();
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
    this.save().catch(error =>
      this.context.logger.warn(
        `Drill ${this.current.id} could not be saved: ${messageOf(error)}`,
      ),
    );
  }
}
