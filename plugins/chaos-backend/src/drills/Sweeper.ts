import { explainCleanup } from '@faultline/core';
import { Runner } from '@faultline/plugin-chaos-node';
import { Audit } from '../access/Audit';
import { messageOf } from '../messageOf';
import { Site } from '../sites/Site';
import { isoNow, within } from '../time/Clock';
import { DrillContext } from './DrillContext';
import { DrillRecord } from './DrillRecord';
import { isPreviewId } from './previewId';
import { cleanupAfter } from './run/leaveSite';
import { removeFault } from './run/removeFault';
import { LeaseStore } from './store/LeaseStore';
import { SafetyStore } from './store/SafetyStore';

const CALL_TIMEOUT_MS = 10_000;
const CONFIRM_SECONDS = 2;

interface SweeperOptions
  extends Pick<DrillContext, 'clock' | 'logger' | 'sites'> {
  leases: Pick<LeaseStore, 'active'>;
  safety: Pick<SafetyStore, 'lockingDrills' | 'unlock'>;
  audit: Pick<Audit, 'record'>;
}

/** Removes every fault and load of ours that belongs to no running drill, known to the database or not. */
export class Sweeper {
  private readonly troubles = new Map<string, string>();

  /** For each place, the drills whose leftovers are audited and still there. */
  private readonly audited = new Map<string, Set<string>>();

  constructor(private readonly options: SweeperOptions) {}

  async sweep(): Promise<void> {
    await Promise.all([
      ...[...this.options.sites].flatMap(([name, site]) => [
        this.tolerating(`the load in ${name}`, () => this.sweepLoad(site)),
        ...site.runners.map(runner =>
          this.tolerating(`the ${runner.name} runner of ${name}`, () =>
            this.sweepFaults(site, runner),
          ),
        ),
      ]),
      this.tolerating('the locked targets', async () => {
        await Promise.all(
          (
            await this.options.safety.lockingDrills()
          ).map(record => this.confirm(record)),
        );
      }),
    ]);
  }

  /** One place that is down keeps no other from being swept, and is logged once. */
  private async tolerating(
    what: string,
    work: () => Promise<void>,
  ): Promise<void> {
    try {
      await work();
      this.troubles.delete(what);
    } catch (error) {
      if (this.troubles.get(what) !== messageOf(error))
        this.options.logger.warn(
          `Could not sweep ${what}: ${messageOf(error)}`,
        );
      this.troubles.set(what, messageOf(error));
    }
  }

  private call<T>(action: (signal: AbortSignal) => Promise<T>): Promise<T> {
    return within(this.options.clock, CALL_TIMEOUT_MS, action);
  }

  /** Asks the database after the listing, so that a drill which began meanwhile is not taken for a leftover. */
  private async removeOrphans<T extends { drillId: string }>(
    found: T[],
    meta: Record<string, string>,
    remove: (orphan: T, signal: AbortSignal) => Promise<void>,
  ): Promise<void> {
    const place = JSON.stringify(meta);
    const auditedBefore = this.audited.get(place);
    const audited = new Set(
      found.map(({ drillId }) => drillId).filter(id => auditedBefore?.has(id)),
    );
    this.audited.set(place, audited);
    if (found.length === 0) return;
    const active = new Set(
      (await this.call(() => this.options.leases.active())).map(
        lease => lease.drillId,
      ),
    );
    await Promise.all(
      found
        .filter(({ drillId }) => !active.has(drillId) && !isPreviewId(drillId))
        .map(async orphan => {
          await this.call(signal => remove(orphan, signal));
          if (audited.has(orphan.drillId)) return;
          audited.add(orphan.drillId);
          await this.options.audit.record('leftover-remove', {
            ...meta,
            drillId: orphan.drillId,
            by: 'sweeper',
          });
        }),
    );
  }

  private async sweepFaults(
    { environment }: Site,
    runner: Runner,
  ): Promise<void> {
    const found = await this.call(signal => runner.listLeftovers(signal));
    await this.removeOrphans(
      found,
      { environment: environment.name, runner: runner.name },
      ({ state }, signal) => runner.remove(state, signal),
    );
  }

  private async sweepLoad({ environment }: Site): Promise<void> {
    const found = (
      await this.call(signal => environment.load.listDrills(signal))
    ).map(drillId => ({ drillId }));
    await this.removeOrphans(
      found,
      { environment: environment.name, what: 'load' },
      ({ drillId }, signal) => environment.load.remove(drillId, signal),
    );
  }

  private async confirm(record: DrillRecord): Promise<void> {
    const { report, work } = record;
    const { clock, sites, safety, audit } = this.options;
    const runner = sites
      .get(report.environment)
      ?.runners.find(({ name }) => name === work.fault?.runner);
    // Where the effect outlived the runner's word, that word cannot end the lock.
    if (!runner || work.fault!.lingering) return;
    const removal = await removeFault(runner, work.fault!.state, {
      clock,
      seconds: CONFIRM_SECONDS,
      createInDoubt: false,
    });
    if (removal.goneAt === undefined) return;
    const notes = [
      ...report.notes,
      `The sweeper confirmed at ${isoNow(clock)} that the fault is gone.`,
    ];
    const confirmed = explainCleanup({
      ...report,
      ...cleanupAfter(removal, record),
      notes,
    });
    if (await safety.unlock({ report: confirmed }))
      await audit.record('lock-release', {
        drillId: report.id,
        by: 'sweeper',
        reason: 'The fault is confirmed gone.',
      });
  }
}
