import { Sample, StopReason } from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { chunk } from 'lodash';
import { DiagnosisInput } from '../state/DiagnosisInput';
import { Drill, holdsReach } from '../state/Drill';
import { Milestone } from '../state/milestonesBetween';
import { DRILL_JSON } from './DRILL_JSON';
import { appendMilestones } from './DrillLog';
import {
  atGate,
  columnsOf,
  DrillRow,
  readDrills,
  writeInjections,
} from './DrillRow';

const SAMPLES_PER_INSERT = 100;

export interface Lease {
  drillId: string;
  /** Null while the drill is queued. */
  owner: string | null;
  /** A counter, not a time, so that the backends' clocks need not agree. */
  heartbeat: number;
  stopRequest: StopReason | null;
}

/** What is stored together with a drill's state. */
export interface Unsaved {
  samples: Sample[];
  milestones: Milestone[];
  diagnosisInput?: DiagnosisInput;
}

export class LeaseLostError extends Error {
  constructor() {
    super('Another backend has taken the drill over.');
  }
}

/** Lets one backend at a time run a drill, and one drill at a time touch a service. */
export class LeaseStore {
  constructor(private readonly knex: Knex, readonly owner: string) {}

  async active(): Promise<Lease[]> {
    const rows = await this.knex<DrillRow>('drills')
      .where({ active: true })
      .select('id', 'lease_owner', 'heartbeat', 'stop_request');
    return rows.map(row => ({
      drillId: row.id,
      owner: row.lease_owner,
      heartbeat: row.heartbeat,
      stopRequest: DRILL_JSON.stopRequest.readOptional(row.stop_request),
    }));
  }

  /** Claims the oldest queued drill that overlaps no running or earlier one, or one that only needs closing. */
  claim({
    hasRoom,
  }: {
    hasRoom: boolean;
  }): Promise<{ drill: Drill; stopRequest: StopReason | null } | undefined> {
    return atGate(this.knex, async transaction => {
      // Stop all leaves a whole queue to close, and no reach need be read for that.
      const stopped = await transaction<DrillRow>('drills')
        .where({ active: true, lease_owner: null })
        .whereNotNull('stop_request')
        .orderBy('position')
        .first('id');
      const members = await transaction('drills')
        .join('drill_reach', 'drills.id', 'drill_reach.drill_id')
        .where({ active: true, ...stopped })
        .orderBy('position')
        .select<DrillRow[]>(
          'id',
          'environment',
          'drill_reach.service',
          'lease_owner',
          'stop_request',
        );
      const place = (member: DrillRow): string =>
        JSON.stringify([member.environment, member.service]);
      const taken = new Set(
        members.filter(member => member.lease_owner).map(place),
      );
      const queued = Map.groupBy(
        members.filter(member => !member.lease_owner),
        member => member.id,
      );
      for (const [id, reach] of queued) {
        if (
          reach[0].stop_request ||
          (hasRoom && !reach.some(member => taken.has(place(member))))
        ) {
          await transaction<DrillRow>('drills')
            .where({ id })
            .update({ lease_owner: this.owner });
          const [drill] = await readDrills(transaction, drills =>
            drills.where({ id }),
          );
          return {
            drill,
            stopRequest: DRILL_JSON.stopRequest.readOptional(
              reach[0].stop_request,
            ),
          };
        }
        reach.forEach(member => taken.add(place(member)));
      }
      return undefined;
    });
  }

  async renew(drillIds: string[]): Promise<void> {
    await this.knex('drills')
      .whereIn('id', drillIds)
      .where({ lease_owner: this.owner })
      .increment('heartbeat');
  }

  /** Succeeds only if the lease still stands exactly as it was seen. */
  async takeOver({
    drillId: id,
    owner,
    heartbeat,
  }: Lease): Promise<Drill | undefined> {
    const taken = await this.knex<DrillRow>('drills')
      .where({ id, active: true, lease_owner: owner, heartbeat })
      .update({ lease_owner: this.owner, heartbeat: heartbeat + 1 });
    if (!taken) return undefined;
    return (await readDrills(this.knex, drills => drills.where({ id })))[0];
  }

  /** Throws `LeaseLostError`, and writes nothing, unless this backend holds the drill. */
  async save(
    drill: Drill,
    { samples, milestones, diagnosisInput }: Unsaved,
  ): Promise<void> {
    const { id } = drill;
    const write = async (transaction: Knex.Transaction): Promise<void> => {
      const ours = (): Knex.QueryBuilder =>
        transaction<DrillRow>('drills').where({ id, lease_owner: this.owner });
      if (!(await ours().where({ active: true }).update(columnsOf(drill)))) {
        // A close whose reply was lost is sent again.
        if (!holdsReach(drill) && (await ours().first('id'))) return;
        throw new LeaseLostError();
      }
      await writeInjections(transaction, drill);
      await appendMilestones(transaction, id, milestones);
      if (drill.activity === 'diagnosing')
        await transaction('pending_diagnoses').insert({
          drill_id: id,
          since: new Date(diagnosisInput!.endedAt * 1000).toISOString(),
          input: DRILL_JSON.diagnosisInput.write(diagnosisInput!),
        });
      for (const some of chunk(samples, SAMPLES_PER_INSERT))
        await transaction('drill_samples')
          .insert(
            some.map(sample => ({
              drill_id: id,
              sequence: sample.sequence,
              sample: DRILL_JSON.sample.write(sample),
            })),
          )
          .onConflict(['drill_id', 'sequence'])
          .ignore();
    };
    await (milestones.length > 0
      ? atGate(this.knex, write)
      : this.knex.transaction(write));
  }
}
