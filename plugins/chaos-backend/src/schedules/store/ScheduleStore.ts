import { ConflictError, NotFoundError } from '@backstage/errors';
import { Pause } from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { STORED } from '../../platform/STORED';
import { recordOf, rowOf, ScheduleRecord, ScheduleRow } from './ScheduleRecord';

export interface ScheduleFilter {
  owner?: string;
  /** Its fixed schedules, and those of its owner that may pick it. */
  service?: { entityRef: string; owner?: string };
  limit: number;
  offset: number;
}

export class ScheduleStore {
  constructor(private readonly knex: Knex) {}

  private get rows(): Knex.QueryBuilder<ScheduleRow, ScheduleRow[]> {
    return this.knex<ScheduleRow, ScheduleRow[]>('schedules');
  }

  async add(record: ScheduleRecord): Promise<void> {
    await this.rows.insert(rowOf(record));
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

  async pausedCount(): Promise<number> {
    const [{ count }] = await this.knex('schedules')
      .whereNotNull('pause')
      .count({ count: '*' });
    return Number(count);
  }

  async remove(id: string): Promise<void> {
    await this.rows.where({ id }).delete();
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

  unannouncedIds(after: string, until: string): Promise<string[]> {
    return this.rows
      .where('next_at', '>', after)
      .where('next_at', '<=', until)
      .whereRaw("coalesce(announced_at, '') <> next_at")
      .pluck('id');
  }

  /** True for one caller only, and only if the schedule still stands as it was read. */
  async advance(record: ScheduleRecord, nextAt: string): Promise<boolean> {
    return (await this.asRead(record).update({ next_at: nextAt })) > 0;
  }

  /** True for one caller only. */
  async markAnnounced(
    record: ScheduleRecord,
    title?: string,
  ): Promise<boolean> {
    const changed = await this.asRead(record)
      .whereRaw("coalesce(announced_at, '') <> next_at")
      .update({ announced_at: record.nextAt, announced_title: title ?? null });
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
