import { ConflictError, NotFoundError } from '@backstage/errors';
import { Pause } from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { STORED } from '../../platform/STORED';
import {
  Announcement,
  columnsOf,
  recordOf,
  rowOf,
  ScheduleRecord,
  ScheduleRow,
} from './ScheduleRecord';

export interface ScheduleFilter {
  owner?: string;
  /** Its fixed schedules, and those of its owner that may pick it. */
  service?: { entityRef: string; owner?: string };
  limit: number;
  offset: number;
}

export class ScheduleStore {
  constructor(private readonly knex: Knex) {}

  private get withDeleted(): Knex.QueryBuilder<ScheduleRow, ScheduleRow[]> {
    return this.knex<ScheduleRow, ScheduleRow[]>('schedules');
  }

  private get rows(): Knex.QueryBuilder<ScheduleRow, ScheduleRow[]> {
    return this.withDeleted.whereNull('deleted_at');
  }

  async add(record: ScheduleRecord): Promise<void> {
    await this.withDeleted.insert(rowOf(record));
  }

  async find(id: string): Promise<ScheduleRecord | undefined> {
    const [row] = await this.rows.where({ id });
    return row && recordOf(row);
  }

  async get(id: string): Promise<ScheduleRecord> {
    const record = await this.find(id);
    if (!record)
      throw new NotFoundError(
        `There is no schedule ${id}. It may have been deleted.`,
      );
    return record;
  }

  /** Also one that was deleted while its drill ran. */
  async ofOpenFiring(id: string): Promise<ScheduleRecord | undefined> {
    const [row] = await this.withDeleted.where({ id });
    return row && recordOf(row);
  }

  async list({
    owner,
    service,
    limit,
    offset,
  }: ScheduleFilter): Promise<{ records: ScheduleRecord[]; total: number }> {
    const query = this.rows;
    if (owner) query.where({ owner });
    if (service)
      query.where(either =>
        either
          .where({ entity_ref: service.entityRef })
          .orWhere(team =>
            team.whereNull('entity_ref').where('owner', service.owner ?? ''),
          ),
      );
    const [{ count }] = await query.clone().count({ count: '*' });
    const rows = await query
      .orderBy(['owner', 'name', 'id'])
      .limit(limit)
      .offset(offset);
    return { records: rows.map(recordOf), total: Number(count) };
  }

  /** Throws unless the stored schedule is still at the revision before this one, and has not fired since `nextAt` was read. */
  async replace(record: ScheduleRecord, nextAt: string | null): Promise<void> {
    if (
      !(await this.asRead({
        ...record,
        revision: record.revision - 1,
        nextAt,
      }).update(rowOf(record)))
    )
      throw new ConflictError(
        'The schedule has changed since you read it. Read it again, and repeat your change.',
      );
  }

  /** Of each schedule that is not paused: its one service, or else the team among whose services it picks. */
  async runningSubjects(): Promise<Set<string>> {
    const rows = await this.rows
      .whereNull('pause')
      .distinct('entity_ref', 'owner');
    return new Set(rows.map(row => row.entity_ref ?? row.owner));
  }

  async pausedCount(): Promise<number> {
    const [{ count }] = await this.knex('schedules')
      .whereNull('deleted_at')
      .whereNotNull('pause')
      .count({ count: '*' });
    return Number(count);
  }

  async remove(id: string, at: string): Promise<void> {
    await this.rows.where({ id }).update({ deleted_at: at });
    await this.purge();
  }

  /** A deleted schedule's row stays until its drill has ended, which is still held to the blackouts and told of. */
  async purge(): Promise<void> {
    await this.withDeleted
      .whereNotNull('deleted_at')
      .whereNotIn(
        'id',
        this.knex('schedule_firings')
          .whereNotNull('open_drill_id')
          .select('schedule_id'),
      )
      .delete();
  }

  /** Gives false if it was paused already. */
  async pause(id: string, pause: Pause): Promise<boolean> {
    const changed = await this.rows
      .where({ id })
      .whereNull('pause')
      .update({
        pause: STORED.schedules.pause.write(pause),
        next_at: null,
        revision: this.knex.raw('revision + 1'),
      });
    return changed > 0;
  }

  dueIds(until: string): Promise<string[]> {
    return this.rows.where('next_at', '<=', until).pluck('id');
  }

  /** Those due in a period that have not been looked at since a time, or never if none is given. */
  idsToPreview(
    after: string,
    until: string,
    since?: string,
  ): Promise<string[]> {
    return this.rows
      .where('next_at', '>', after)
      .where('next_at', '<=', until)
      .where(due =>
        since
          ? due.where('previewed_at', '<', since)
          : due.whereNull('previewed_at'),
      )
      .pluck('id');
  }

  /** Has every coming slot looked at again in the next rounds. */
  async forgetPreviews(): Promise<void> {
    await this.rows.whereNotNull('previewed_at').update({ previewed_at: null });
  }

  /** True for one caller only, and only if the schedule still stands as it was read. */
  async advance(record: ScheduleRecord, nextAt: string): Promise<boolean> {
    return (
      (await this.asRead(record).update({
        next_at: nextAt,
        previewed_at: null,
        ...columnsOf(),
      })) > 0
    );
  }

  /** Records what people are told of the next slot. True for only one of the callers who read the same. */
  async announce(
    record: ScheduleRecord,
    announced: Announcement | undefined,
    previewedAt: string,
  ): Promise<boolean> {
    const changed = await this.asRead(record)
      .where({ announced_title: record.announced?.title ?? null })
      // A notice from before the upgrade has no teams on record.
      .where(told =>
        told
          .whereNull('announced_to')
          .orWhere({ announced_to: columnsOf(record.announced).announced_to }),
      )
      .update({ ...columnsOf(announced), previewed_at: previewedAt });
    return changed > 0;
  }

  /** Gives the failures in a row. */
  async countResult(id: string, hasFailed: boolean): Promise<number> {
    const [row] = await this.rows
      .where({ id })
      .update({ failures: hasFailed ? this.knex.raw('failures + 1') : 0 })
      .returning('failures');
    return row?.failures ?? 0;
  }

  private asRead({
    id,
    revision,
    nextAt,
  }: ScheduleRecord): Knex.QueryBuilder<ScheduleRow, ScheduleRow[]> {
    return this.rows.where({ id, revision, next_at: nextAt });
  }
}
