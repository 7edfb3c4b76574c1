import { isoNow, within } from '@faultline/connectors';
import { Leftover, Runner } from '@faultline/plugin-chaos-node';
import { Audit } from '../access/Audit';
import { ConfiguredEnvironment } from '../environments/ConfiguredEnvironment';
import { messageOf } from '../platform/messageOf';
import { DrillContext } from '../preflight/DrillContext';
import { isPreviewId } from '../preflight/previewId';
import { removeFault } from './engine/removeFault';
import { Drill, InjectionState } from './state/Drill';
import { DrillStore } from './store/DrillStore';
import { LeaseStore } from './store/LeaseStore';
import { SafetyStore } from './store/SafetyStore';

const CALL_TIMEOUT_MS = 10_000;
const CONFIRM_SECONDS = 2;
/** For clocks that differ, and for the installation that set the deadline to act on it first. */
const DEADLINE_GRACE_MS = 30_000;
/** A fault lasts two hours at most, and its load a baseline and a recovery longer. */
const LONGEST_DRILL_MS = 3 * 3_600_000;

type Found = Pick<Leftover, 'drillId' | 'deadline'>;

interface Sighting {
  since: number;
  isAudited: boolean;
}

interface SweeperOptions
  extends Pick<DrillContext, 'clock' | 'logger' | 'environments'> {
  leases: Pick<LeaseStore, 'active'>;
  store: Pick<DrillStore, 'known' | 'amend'>;
  safety: Pick<SafetyStore, 'lockingDrills'>;
  audit: Pick<Audit, 'record'>;
}

/**
 * Removes every fault and load that belongs to no running drill. One that the database does not know
 * may be another installation's, so it goes only once no drill anywhere can still want it.
 */
export class Sweeper {
  private readonly troubles = new Map<string, string>();

  /** For each place, the drills whose faults or load were there at the last sweep. */
  private readonly sightings = new Map<string, Map<string, Sighting>>();

  constructor(private readonly options: SweeperOptions) {}

  async sweep(): Promise<void> {
    await Promise.all([
      ...[...this.options.environments].flatMap(([name, configured]) => [
        this.tolerating(`the load in ${name}`, () =>
          this.sweepLoad(configured),
        ),
        ...configured.runners.map(runner =>
          this.tolerating(`the ${runner.name} runner of ${name}`, () =>
            this.sweepFaults(configured, runner),
          ),
        ),
      ]),
      this.tolerating('the locked targets', async () => {
        await Promise.all(
          (
            await this.options.safety.lockingDrills()
          ).flatMap(drill =>
            drill.injections.map(injection => this.confirm(drill, injection)),
          ),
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
  private async removeOrphans<T extends Found>(
    found: T[],
    meta: Record<string, string>,
    remove: (orphan: T, signal: AbortSignal) => Promise<void>,
  ): Promise<void> {
    const { clock, leases, store } = this.options;
    const place = JSON.stringify(meta);
    const before = this.sightings.get(place);
    const sightings = new Map(
      found.map(({ drillId }) => [
        drillId,
        before?.get(drillId) ?? { since: clock.now(), isAudited: false },
      ]),
    );
    this.sightings.set(place, sightings);
    if (found.length === 0) return;
    const active = await this.call(() => leases.active());
    const known = await this.call(() => store.known([...sightings.keys()]));
    const isOrphan = ({ drillId, deadline = '' }: Found): boolean =>
      !isPreviewId(drillId) &&
      !active.some(lease => lease.drillId === known.get(drillId)) &&
      (known.has(drillId) ||
        clock.now() > Date.parse(deadline) + DEADLINE_GRACE_MS ||
        clock.now() > sightings.get(drillId)!.since + LONGEST_DRILL_MS);
    await Promise.all(
      found.filter(isOrphan).map(async orphan => {
        await this.call(signal => remove(orphan, signal));
        const sighting = sightings.get(orphan.drillId)!;
        if (sighting.isAudited) return;
        sighting.isAudited = true;
        await this.options.audit.record('leftover-remove', {
          ...meta,
          drillId: orphan.drillId,
          by: 'sweeper',
        });
      }),
    );
  }

  private async sweepFaults(
    { environment }: ConfiguredEnvironment,
    runner: Runner,
  ): Promise<void> {
    const found = await this.call(signal => runner.listLeftovers(signal));
    await this.removeOrphans(
      found,
      { environment: environment.name, runner: runner.name },
      ({ state }, signal) => runner.remove(state, signal),
    );
  }

  private async sweepLoad({
    environment,
  }: ConfiguredEnvironment): Promise<void> {
    const found = (
      await this.call(signal => environment.load.listDrills(signal))
    ).map(drillId => ({ drillId }));
    await this.removeOrphans(
      found,
      { environment: environment.name, what: 'load' },
      ({ drillId }, signal) => environment.load.remove(drillId, signal),
    );
  }

  private async confirm(
    drill: Drill,
    { id, runner: name, state, status }: InjectionState,
  ): Promise<void> {
    const { clock, environments, store, audit } = this.options;
    const runner = environments
      .get(drill.spec.experiment.blastRadius.environment)
      ?.runners.find(each => each.name === name);
    if (!runner || status !== 'stuck') return;
    const { goneAt } = await removeFault(runner, state, {
      clock,
      seconds: CONFIRM_SECONDS,
      createInDoubt: false,
    });
    if (goneAt === undefined) return;
    if (
      await store.amend(drill.id, { type: 'swept', id, goneAt }, isoNow(clock))
    )
      await audit.record('lock-release', {
        drillId: drill.id,
        by: 'sweeper',
        reason: 'The fault is confirmed gone.',
      });
  }
}
