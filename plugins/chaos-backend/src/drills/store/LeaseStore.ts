import { Sample, StopReason } from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { DrillRecord } from '../DrillRecord';
import { atGate, columnsOf, DrillRow, recordOf } from './DrillRow';

const SAMPLES_PER_INSERT = 100;

export interface Lease {
  drillId: string;
  /** Null while the drill is queued. */
  owner: string | null;
  /** A counter, not a time, so that the backends' clocks need not agree. */
  heartbeat: number;
  stopRequest: StopReason | null;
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
      stopRequest: row.stop_request ? JSON.parse(row.stop_request) : null,
    }));
  }

  /** Claims the oldest queued drill that overlaps no running or earlier one, or one that only needs closing. */
  claim({
    hasRoom,
  }: {
    hasRoom: boolean;
  }): Promise<
    { record: DrillRecord; stopRequest: StopReason | null } | undefined
  > {
    return atGate(this.knex, async transaction => {
      const members = await transaction('drills')
        .join('drill_reach', 'drills.id', 'drill_reach.drill_id')
        .where({ active: true })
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
          const [row] = await transaction<DrillRow>('drills')
            .where({ id })
            .update({ lease_owner: this.owner })
            .returning('*');
          return {
            record: recordOf(row),
            stopRequest: row.stop_request ? JSON.parse(row.stop_request) : null,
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
    drillId,
    owner,
    heartbeat,
  }: Lease): Promise<DrillRecord | undefined> {
    const [row] = await this.knex<DrillRow>('drills')
      .where({ id: drillId, active: true, lease_owner: owner, heartbeat })
      .update({ lease_owner: this.owner, heartbeat: heartbeat + 1 })
      .returning('*');
    return row && recordOf(row);
  }

  /** Throws `LeaseLostError`, and writes nothing, unless this backend holds the drill. */
  async save(record: DrillRecord, samples: Sample[]): Promise<void> {
    const { id } = record.report;
    const columns = columnsOf(record);
    await this.knex.transaction(async transaction => {
      const held = await transaction<DrillRow>('drills')
        .where({ id, active: true, lease_owner: this.owner })
        .update(columns);
      // A close whose reply was lost is sent again.
      const closedAlready =
        !held &&
        !columns.active &&
        (await transaction<DrillRow>('drills')
          .where({ id, lease_owner: this.owner, ended_at: columns.ended_at })
          .first('id'));
      if (!held && !closedAlready) throw new LeaseLostError();
      for (let start = 0; start < samples.length; start += SAMPLES_PER_INSERT) {
        const rows = samples
          .slice(start, start + SAMPLES_PER_INSERT)
          .map(sample => ({
            drill_id: id,
            sequence: sample.sequence,
            sample: JSON.stringify(sample),
          }));
        await transaction('drill_samples')
          .insert(rows)
          .onConflict(['drill_id', 'sequence'])
          .ignore();
      }
    });
  }
}
