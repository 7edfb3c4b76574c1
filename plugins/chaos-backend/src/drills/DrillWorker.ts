import { isoNow, sleep, within } from '@faultline/connectors';
import { StopReason } from '@faultline/plugin-chaos-common';
import { messageOf } from '../platform/messageOf';
import { DrillContext } from '../preflight/DrillContext';
import { DrillRecorder } from './engine/DrillRecorder';
import { DrillRun } from './engine/DrillRun';
import { StopSwitch } from './engine/StopSwitch';
import { Drill } from './state/Drill';
import { DrillEvent } from './state/DrillEvent';
import { Lease, LeaseStore } from './store/LeaseStore';

const BUSY_POLL_MS = 250;
const IDLE_POLL_MS = 1000;
const HEARTBEAT_MS = 1000;
const QUERY_TIMEOUT_MS = 3000;
/** A lease whose heartbeat has stood still for this long is taken over. */
const LEASE_MS = 10_000;
/** Without the database, nobody's Stop can be heard. This is well before the lease is lost. */
const MAX_CUT_OFF_MS = 3000;

export type Leases = Pick<
  LeaseStore,
  'owner' | 'active' | 'claim' | 'renew' | 'takeOver' | 'save'
>;

/** Claims queued drills and runs them, and cleans up after backends that have died. */
export class DrillWorker {
  private readonly running = new Map<string, StopSwitch>();
  private lastBeats = new Map<string, { beat: string; since: number }>();
  private renewedAt = 0;
  private failingSince?: number;
  private alarm = new AbortController();
  private closing = false;
  private loop?: Promise<void>;

  constructor(
    private readonly leases: Leases,
    private readonly context: DrillContext,
    private readonly options: { maxDrills: number; onRelease(): void },
  ) {}

  start(): void {
    this.loop = this.watch();
  }

  /** Looks at the queue now rather than at the next poll. */
  wake(): void {
    this.alarm.abort();
  }

  /** Stops this backend's own drills directly, so that a stop works even while the database does not. */
  stopLocally(reason: StopReason, drillId?: string): void {
    for (const [id, stop] of this.running) {
      if (!drillId || id === drillId) stop.request(reason);
    }
  }

  /** Resolves once every fault of this backend is removed and its drill closed. */
  async shutDown(): Promise<void> {
    this.closing = true;
    this.wake();
    await this.loop;
  }

  private async watch(): Promise<void> {
    const { clock, logger } = this.context;
    while (!this.closing || this.running.size > 0) {
      this.alarm = new AbortController();
      if (this.closing)
        this.stopLocally({
          kind: 'shutdown',
          message: 'The backend was shut down.',
          at: isoNow(clock),
        });
      try {
        await this.poll();
        this.failingSince = undefined;
      } catch (error) {
        if (this.failingSince === undefined)
          logger.error(
            `The drill queue cannot be reached: ${messageOf(error)}`,
          );
        this.failingSince ??= clock.now();
        if (clock.now() - this.failingSince >= MAX_CUT_OFF_MS) {
          this.stopLocally({
            kind: 'error',
            message:
              'The backend lost its database, and could no longer have heard a Stop.',
            at: isoNow(clock),
          });
        }
      }
      await sleep(
        clock,
        this.running.size > 0 ? BUSY_POLL_MS : IDLE_POLL_MS,
        this.alarm.signal,
      );
    }
  }

  private query<T>(call: () => Promise<T>): Promise<T> {
    return within(this.context.clock, QUERY_TIMEOUT_MS, call);
  }

  private async poll(): Promise<void> {
    const { clock } = this.context;
    const active = await this.query(() => this.leases.active());
    for (const [id, stop] of this.running) {
      const lease = active.find(({ drillId }) => drillId === id);
      if (lease?.owner !== this.leases.owner)
        stop.request({
          kind: 'interrupted',
          message: 'Another backend took the drill over.',
          at: isoNow(clock),
        });
      else if (lease.stopRequest) stop.request(lease.stopRequest);
    }
    if (this.running.size > 0 && clock.now() - this.renewedAt >= HEARTBEAT_MS) {
      await this.query(() => this.leases.renew([...this.running.keys()]));
      this.renewedAt = clock.now();
    }
    if (this.closing) return;
    for (const lease of this.expired(active)) {
      const drill = await this.query(() => this.leases.takeOver(lease));
      if (drill) this.launch(drill, new StopSwitch(), { type: 'interrupted' });
    }
    if (active.some(({ owner }) => owner === null)) await this.claim();
  }

  private expired(active: Lease[]): Lease[] {
    const now = this.context.clock.now();
    const elsewhere = active.filter(
      ({ drillId, owner }) => owner !== null && !this.running.has(drillId),
    );
    this.lastBeats = new Map(
      elsewhere.map(({ drillId, owner, heartbeat }) => {
        const beat = `${owner} ${heartbeat}`;
        const last = this.lastBeats.get(drillId);
        return [drillId, last?.beat === beat ? last : { beat, since: now }];
      }),
    );
    return elsewhere.filter(
      ({ drillId }) => now - this.lastBeats.get(drillId)!.since >= LEASE_MS,
    );
  }

  private async claim(): Promise<void> {
    const claimed = await this.query(() =>
      this.leases.claim({
        hasRoom: this.running.size < this.options.maxDrills,
      }),
    );
    if (!claimed) return;
    const stop = new StopSwitch();
    if (claimed.stopRequest) stop.request(claimed.stopRequest);
    this.launch(claimed.drill, stop);
    this.wake();
  }

  private async launch(
    drill: Drill,
    stop: StopSwitch,
    first?: DrillEvent,
  ): Promise<void> {
    const { context } = this;
    this.running.set(drill.id, stop);
    try {
      const recorder = new DrillRecorder(drill, this.leases, context);
      if (first) recorder.apply(first);
      await new DrillRun(recorder, stop, context).run();
      await recorder.close();
      this.options.onRelease();
    } catch (error) {
      context.logger.error(
        `Drill ${drill.id} could not be closed here: ${messageOf(error)}`,
      );
    }
    this.running.delete(drill.id);
    this.wake();
  }
}
