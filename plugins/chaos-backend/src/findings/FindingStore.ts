import { ConflictError, NotFoundError } from '@backstage/errors';
import { Clock, isoNow } from '@faultline/connectors';
import { applyUpdate, FindingUpdate } from '@faultline/core';
import {
  Acceptance,
  Finding,
  FINDING_STATUSES,
  FindingList,
  FindingStatus,
} from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { STORED } from '../platform/STORED';
import { findingOf, FindingRow, idOf, whereStatus } from './FindingRow';

export interface FindingFilter {
  entityRef?: string;
  owner?: string;
  status?: FindingStatus;
  limit: number;
  offset: number;
}

/** Applies updates about one entity, within the caller's transaction. */
export async function applyUpdates(
  transaction: Knex.Transaction,
  updates: FindingUpdate[],
  { entityRef, owner }: Pick<Finding, 'entityRef' | 'owner'>,
): Promise<void> {
  const rows = await transaction<FindingRow>('findings').whereIn(
    'id',
    updates.map(({ key }) => idOf(key)),
  );
  for (const update of updates) {
    const id = idOf(update.key);
    const row = rows.find(each => each.id === id);
    const before = row && STORED.findings.state.read(row.state);
    const state = applyUpdate(before, update);
    if (!state || state === before) continue;
    await transaction<FindingRow>('findings')
      .insert({
        id,
        entity_ref: entityRef,
        owner: owner ?? null,
        from_drill: !!state.observations[0].drill,
        closed: !!state.closure,
        seen_at: state.closure?.at ?? state.lastSeenAt,
        subject: STORED.findings.subject.write(update.key),
        state: STORED.findings.state.write(state),
        // A weakness that comes back has not been accepted.
        ...(state.closure && { accepted_until: null, acceptance: null }),
      })
      .onConflict('id')
      .merge();
  }
}

/** Findings as their users see them. */
export class FindingStore {
  constructor(private readonly knex: Knex, private readonly clock: Clock) {}

  async get(id: string): Promise<Finding> {
    const row = await this.knex<FindingRow>('findings').where({ id }).first();
    if (!row) throw new NotFoundError(`There is no finding ${id}.`);
    return findingOf(row, isoNow(this.clock));
  }

  async list({
    entityRef,
    owner,
    status,
    limit,
    offset,
  }: FindingFilter): Promise<FindingList> {
    const now = isoNow(this.clock);
    const ofEntity = this.knex<FindingRow>('findings').where(
      entityRef ? { entity_ref: entityRef } : {},
    );
    const matching = (wanted?: FindingStatus): Knex.QueryBuilder => {
      const query = ofEntity.clone().where(owner ? { owner } : {});
      return wanted ? whereStatus(query, wanted, now) : query;
    };
    const counts = { open: 0, accepted: 0, closed: 0 };
    for (const each of FINDING_STATUSES)
      counts[each] = Number(
        (await matching(each).count({ count: '*' }))[0].count,
      );
    const rows: FindingRow[] = await matching(status)
      .orderBy([
        { column: 'closed' },
        { column: 'from_drill', order: 'desc' },
        { column: 'seen_at', order: 'desc' },
        { column: 'id' },
      ])
      .limit(limit)
      .offset(offset);
    const everyOwner: Knex.QueryBuilder = status
      ? whereStatus(ofEntity.clone(), status, now)
      : ofEntity.clone();
    const owners: { owner: string; count: string | number }[] = await everyOwner
      .whereNotNull('owner')
      .groupBy('owner')
      .orderBy('owner')
      .select('owner')
      .count({ count: '*' });
    return {
      items: rows.map(row => findingOf(row, now)),
      total: status
        ? counts[status]
        : counts.open + counts.accepted + counts.closed,
      counts,
      owners: owners.map(row => ({
        value: row.owner,
        count: Number(row.count),
      })),
    };
  }

  /** An entity's open and accepted findings. */
  async standing(entityRef: string): Promise<Finding[]> {
    const rows = await this.knex<FindingRow>('findings')
      .where({ entity_ref: entityRef, closed: false })
      .orderBy([{ column: 'from_drill', order: 'desc' }, { column: 'id' }]);
    return rows.map(row => findingOf(row, isoNow(this.clock)));
  }

  /** Null takes an acceptance back. */
  async setAcceptance(
    id: string,
    acceptance: Acceptance | null,
  ): Promise<Finding> {
    const changed = await this.knex<FindingRow>('findings')
      .where({ id, closed: false })
      .update({
        accepted_until: acceptance && `${acceptance.until}T23:59:59.999Z`,
        acceptance: acceptance && STORED.findings.acceptance.write(acceptance),
      });
    if (!changed)
      throw new ConflictError(
        'The finding is closed. It opens again by itself if the weakness comes back.',
      );
    return this.get(id);
  }

  /** Takes in an entity's static checks, and hands its findings to its present owner. */
  async saveChecks(
    updates: FindingUpdate[],
    entity: Pick<Finding, 'entityRef' | 'owner'>,
  ): Promise<void> {
    const owner = entity.owner ?? null;
    await this.knex.transaction(async transaction => {
      await transaction('findings')
        .where({ entity_ref: entity.entityRef })
        .whereRaw("coalesce(owner, '') <> ?", [owner ?? ''])
        .update({ owner });
      await applyUpdates(transaction, updates, entity);
    });
  }
}
