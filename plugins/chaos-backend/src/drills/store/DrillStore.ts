import { NotFoundError } from '@backstage/errors';
import { summaryOf } from '@faultline/core';
import {
  DrillList,
  DrillReport,
  Sample,
  StopReason,
} from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { hideLogWords } from './hideLogWords';
import { DrillRecord } from '../DrillRecord';
import { atGate, columnsOf, DrillRow, recordOf, reportOf } from './DrillRow';
import { refuseIfHalted } from './SafetyStore';

export interface DrillFilter {
  entityRef?: string;
  /** Drills that have this entity in their reach. */
  reaching?: string;
  active?: boolean;
  limit: number;
  offset: number;
}

export class QueueFullError extends Error {
  readonly name = 'QueueFullError';
  readonly statusCode = 429;
}

const DAY_MS = 86_400_000;

/** Drills as their users see them. Running them is `LeaseStore`'s job. */
export class DrillStore {
  constructor(private readonly knex: Knex) {}

  /** Queues a drill, or gives the one that was queued under the same key. */
  add(
    record: DrillRecord,
    options: { maxActive: number; idempotencyKey?: string },
  ): Promise<DrillReport> {
    const { report } = record;
    return atGate(this.knex, async transaction => {
      const { idempotencyKey: key } = options;
      const earlier = await this.startedUnder(key, transaction);
      if (earlier) return earlier;
      await refuseIfHalted(transaction);
      const [{ count }] = await transaction('drills')
        .where({ active: true })
        .count({ count: '*' });
      if (Number(count) >= options.maxActive)
        throw new QueueFullError(
          `${count} drills are queued or running, which is the limit. Try again when some have ended.`,
        );
      await transaction<DrillRow>('drills').insert({
        ...columnsOf(record),
        id: report.id,
        idempotency_key: key,
        environment: report.environment,
        service: report.service,
        entity_ref: report.entityRef,
      });
      await transaction('drill_reach').insert(
        report.reach.map(({ service, entityRef }) => ({
          drill_id: report.id,
          service,
          entity_ref: entityRef ?? null,
        })),
      );
      return report;
    });
  }

  async startedUnder(
    key?: string,
    knex = this.knex,
  ): Promise<DrillReport | undefined> {
    const row =
      key &&
      (await knex<DrillRow>('drills').where({ idempotency_key: key }).first());
    return row ? hideLogWords(reportOf(row)) : undefined;
  }

  /** As anyone may read it. `LogAccess` gives it with what the reader's own services logged. */
  async report(id: string): Promise<DrillReport> {
    return hideLogWords((await this.record(id)).report);
  }

  async record(id: string): Promise<DrillRecord> {
    const row = await this.knex<DrillRow>('drills').where({ id }).first();
    if (!row)
      throw new NotFoundError(
        `There is no drill ${id}. It may be older than the time for which reports are kept.`,
      );
    return recordOf(row);
  }

  /** Those of these drills that this installation has a record of. */
  known(ids: string[]): Promise<string[]> {
    return this.knex<DrillRow>('drills').whereIn('id', ids).pluck('id');
  }

  async list({
    entityRef,
    reaching,
    active,
    limit,
    offset,
  }: DrillFilter): Promise<DrillList> {
    const query = this.knex<DrillRow>('drills');
    if (entityRef) query.where({ entity_ref: entityRef });
    if (reaching)
      query.whereIn(
        'id',
        this.knex('drill_reach')
          .where({ entity_ref: reaching })
          .select('drill_id'),
      );
    if (active !== undefined) query.where({ active });
    const [{ count }] = await query.clone().count({ count: '*' });
    const rows = await query
      .orderBy('position', 'desc')
      .limit(limit)
      .offset(offset)
      .select('report', 'stop_request');
    return {
      items: rows.map(row => summaryOf(reportOf(row))),
      total: Number(count),
    };
  }

  /** The active drills in an environment that touch any of these services. */
  async overlapping(
    environment: string,
    services: string[],
  ): Promise<DrillReport[]> {
    const rows = await this.knex<DrillRow>('drills')
      .where({ active: true, environment })
      .whereIn(
        'id',
        this.knex('drill_reach')
          .whereIn('service', services)
          .select('drill_id'),
      )
      .orderBy('position');
    return rows.map(reportOf);
  }

  async samples(id: string, after: number): Promise<Sample[]> {
    const rows = await this.knex('drill_samples')
      .where({ drill_id: id })
      .where('sequence', '>', after)
      .orderBy('sequence')
      .pluck('sample');
    return rows.map(row => JSON.parse(row));
  }

  /** The first request stands. */
  async requestStop(id: string, reason: StopReason): Promise<void> {
    await this.knex<DrillRow>('drills')
      .where({ id, active: true, stop_request: null })
      .update({ stop_request: JSON.stringify(reason) });
  }

  /** When which services may have been disturbed by a fault of ours. */
  async faultWindows(
    now: Date,
  ): Promise<{ services: string[]; start: string; end: string }[]> {
    const rows = await this.knex('drills')
      .join('drill_reach', 'drills.id', 'drill_reach.drill_id')
      .whereNotNull('injected_at')
      .select<Pick<DrillRow, 'id' | 'service' | 'injected_at' | 'ended_at'>[]>(
        'id',
        'drill_reach.service',
        'injected_at',
        'ended_at',
      );
    return [...Map.groupBy(rows, row => row.id).values()].map(members => ({
      services: members.map(member => member.service),
      start: members[0].injected_at!,
      end: members[0].ended_at ?? now.toISOString(),
    }));
  }

  /** Deletes what is past its retention. A drill that locks its target stays. */
  async prune(
    now: Date,
    { sampleDays, reportDays }: { sampleDays: number; reportDays: number },
  ): Promise<void> {
    const olderThan = (days: number): Knex.QueryBuilder =>
      this.knex('drills')
        .where({ locked: false })
        .where(
          'ended_at',
          '<',
          new Date(now.getTime() - days * DAY_MS).toISOString(),
        );
    await this.knex('drill_samples')
      .whereIn('drill_id', olderThan(sampleDays).select('id'))
      .delete();
    await this.knex('drill_exports')
      .whereIn('drill_id', olderThan(sampleDays).select('id'))
      .delete();
    await olderThan(reportDays).delete();
  }
}
