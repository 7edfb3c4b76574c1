import { Finding } from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { FIX_JSON, FixRequest, RerunChoice, Rollout } from './FIX_JSON';

export interface FixRecord {
  id: string;
  version: number;
  request: FixRequest;
  rerun: RerunChoice | null;
}

/** A finding's tie to its request. */
export interface FixLink {
  findingId: string;
  requestId: string;
  openedAt: string;
  version: number;
  rollout: Rollout;
}

const { request: REQUEST, rerun: RERUN } = FIX_JSON.fix_requests;
const { rollout: ROLLOUT } = FIX_JSON.finding_fixes;

export function isLive({ state }: FixRequest): boolean {
  return state === 'opening' || state === 'open';
}

function columnsOf(request: FixRequest): object {
  return {
    request: REQUEST.write(request),
    live_subject: isLive(request) ? request.subject : null,
    live_digest: isLive(request) ? request.digest : null,
  };
}

/** Requests and their findings. Unique columns and versions keep several backends from doing anything twice. */
export class FixStore {
  constructor(private readonly knex: Knex) {}

  /** Gives the live request with the same subject or digest, which is this one unless there was another. */
  async add(
    id: string,
    request: FixRequest,
    nextCheckAt: string,
  ): Promise<FixRecord> {
    for (;;) {
      await this.knex('fix_requests')
        .insert({
          id,
          version: 0,
          next_check_at: nextCheckAt,
          ...columnsOf(request),
        })
        .onConflict()
        .ignore();
      const [live] = await this.records(query =>
        query
          .where({ live_subject: request.subject })
          .orWhere({ live_digest: request.digest }),
      );
      // The other one may have ended in between.
      if (live) return live;
    }
  }

  async get(id: string): Promise<FixRecord> {
    return (await this.byIds([id]))[0];
  }

  byIds(ids: string[]): Promise<FixRecord[]> {
    return this.records(query => query.whereIn('id', ids));
  }

  live(subjects: string[]): Promise<FixRecord[]> {
    return this.records(query => query.whereIn('live_subject', subjects));
  }

  /** Gives what is stored afterwards, which is another backend's change if that came first. */
  async save(
    { id, version, request }: FixRecord,
    changes: Partial<FixRequest>,
  ): Promise<FixRecord> {
    await this.knex('fix_requests')
      .where({ id, version })
      .update({
        ...columnsOf({ ...request, ...changes }),
        version: version + 1,
      });
    return this.get(id);
  }

  async setRerun(id: string, choice: RerunChoice | null): Promise<void> {
    await this.knex('fix_requests')
      .where({ id })
      .update({ rerun: choice && RERUN.write(choice) });
  }

  due(now: string, limit: number): Promise<string[]> {
    return this.knex('fix_requests')
      .where('next_check_at', '<=', now)
      .orderBy('next_check_at')
      .limit(limit)
      .pluck('id');
  }

  /** True for only one of the backends that find it due. */
  async claim(id: string, now: string, until: string): Promise<boolean> {
    const changed = await this.knex('fix_requests')
      .where({ id })
      .where('next_check_at', '<=', now)
      .update({ next_check_at: until });
    return changed > 0;
  }

  async checkAt(id: string, at: string | null): Promise<void> {
    await this.knex('fix_requests').where({ id }).update({ next_check_at: at });
  }

  /** Brings the next check forward. A live request is no longer followed once its findings have closed, but they can open again. */
  async hurry(ids: string[], at: string): Promise<void> {
    await this.knex('fix_requests')
      .whereIn('id', ids)
      .whereRaw(
        '(next_check_at > ? or (next_check_at is null and live_subject is not null))',
        [at],
      )
      .update({ next_check_at: at });
  }

  /** Does nothing for a finding that has this request already. */
  async link(requestId: string, findings: Finding[]): Promise<void> {
    for (const { id, openedAt } of findings)
      await this.knex('finding_fixes')
        .insert({
          finding_id: id,
          request_id: requestId,
          opened_at: openedAt,
          version: 0,
          rollout: ROLLOUT.write({}),
        })
        .onConflict('finding_id')
        .merge()
        .whereRaw(
          'finding_fixes.request_id <> ? or finding_fixes.opened_at <> ?',
          [requestId, openedAt],
        );
  }

  async links(
    column: 'finding_id' | 'request_id',
    ids: string[],
  ): Promise<FixLink[]> {
    const rows = await this.knex('finding_fixes')
      .whereIn(column, ids)
      .orderBy('finding_id');
    return rows.map(row => ({
      findingId: row.finding_id,
      requestId: row.request_id,
      openedAt: row.opened_at,
      version: row.version,
      rollout: ROLLOUT.read(row.rollout),
    }));
  }

  /** Gives false if it has changed since it was read. */
  async saveRollout(
    { findingId, requestId, version }: FixLink,
    rollout: Rollout,
  ): Promise<boolean> {
    const changed = await this.knex('finding_fixes')
      .where({ finding_id: findingId, request_id: requestId, version })
      .update({ rollout: ROLLOUT.write(rollout), version: version + 1 });
    return changed > 0;
  }

  private async records(
    narrow: (query: Knex.QueryBuilder) => Knex.QueryBuilder,
  ): Promise<FixRecord[]> {
    const rows: {
      id: string;
      version: number;
      request: string;
      rerun?: string;
    }[] = await narrow(this.knex('fix_requests'));
    return rows.map(({ id, version, request, rerun }) => ({
      id,
      version,
      request: REQUEST.read(request),
      rerun: RERUN.readOptional(rerun),
    }));
  }
}
