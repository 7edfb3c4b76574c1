import { ConflictError, NotFoundError } from '@backstage/errors';
import { Clock, isoNow } from '@faultline/connectors';
import { applyUpdate, FindingUpdate } from '@faultline/core';
import {
  Acceptance,
  Facet,
  Finding,
  FINDING_STATUSES,
  FindingList,
  FindingStatus,
} from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { STORED } from '../platform/STORED';
import { Team } from '../ranking/Teams';
import { findingOf, FindingRow, idOf, whereStatus } from './FindingRow';

export interface FindingFilter {
  /** Of this entity, or with its service among the callers. */
  entity?: { entityRef: string; service?: string };
  /** Of these groups, or with one of their services among the callers. */
  team?: Team;
  status?: FindingStatus;
  limit: number;
  offset: number;
}

type Selection = Omit<FindingFilter, 'limit' | 'offset'>;

/** Applies updates about one entity, within the caller's transaction. */
export async function applyUpdates(
  transaction: Knex.Transaction,
  updates: FindingUpdate[],
  { entityRef, owner }: Pick<Finding, 'entityRef' | 'owner'>,
  failedCallers: string[] = [],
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
        entity_left: false,
        seen_at: state.closure?.at ?? state.lastSeenAt,
        subject: STORED.findings.subject.write(update.key),
        state: STORED.findings.state.write(state),
        // A weakness that comes back has not been accepted.
        ...(state.closure && { accepted_until: null, acceptance: null }),
      })
      .onConflict('id')
      .merge();
    if (update.key.kind !== 'broken-hypothesis') continue;
    const drill = 'observed' in update && update.observed.drill;
    for (const service of failedCallers)
      if (drill && service !== update.key.service)
        await transaction('finding_callers')
          .insert({ finding_id: id, service, drill_id: drill.id })
          .onConflict()
          .ignore();
    // A caller goes with the observation in which it failed, so a milder drill does not clear it.
    await transaction('finding_callers')
      .where({ finding_id: id })
      .whereNotIn(
        'drill_id',
        state.observations.flatMap(each => each.drill?.id ?? []),
      )
      .delete();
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

  /** The other services that failed with a finding's own. */
  callersOf(id: string): Promise<string[]> {
    return this.knex('finding_callers')
      .where({ finding_id: id })
      .distinct()
      .orderBy('service')
      .pluck('service');
  }

  async list(filter: FindingFilter): Promise<Omit<FindingList, 'owners'>> {
    const { status, limit, offset } = filter;
    const counts = { open: 0, accepted: 0, closed: 0 };
    for (const each of FINDING_STATUSES)
      counts[each] = await this.count({ ...filter, status: each });
    const rows: FindingRow[] = await this.matching(filter)
      .orderBy([
        { column: 'closed' },
        { column: 'from_drill', order: 'desc' },
        { column: 'seen_at', order: 'desc' },
        { column: 'id' },
      ])
      .limit(limit)
      .offset(offset);
    const callers = Map.groupBy(
      await this.knex('finding_callers')
        .distinct('finding_id', 'service')
        .whereIn(
          'finding_id',
          rows.map(({ id }) => id),
        )
        .orderBy('service'),
      row => row.finding_id,
    );
    return {
      items: rows.map(row => ({
        ...findingOf(row, isoNow(this.clock)),
        callers: callers.get(row.id)?.map(({ service }) => ({ service })),
      })),
      total: status
        ? counts[status]
        : counts.open + counts.accepted + counts.closed,
      counts,
    };
  }

  async count(filter: Selection): Promise<number> {
    const [{ count }] = await this.matching(filter).count({ count: '*' });
    return Number(count);
  }

  /** How many findings each owner sees. `ownerOf` gives a caller's. */
  async owners(
    filter: Selection,
    ownerOf: (service: string) => string | undefined,
  ): Promise<Facet[]> {
    const own: { owner: string; count: string | number }[] =
      await this.matching(filter)
        .whereNotNull('owner')
        .groupBy('owner')
        .select('owner')
        .count({ count: '*' });
    const counts = new Map(own.map(row => [row.owner, Number(row.count)]));
    const shared: { id: string; owner: string | null; service: string }[] =
      await this.matching(filter)
        .join('finding_callers', 'finding_id', 'id')
        .select('id', 'owner', 'service');
    for (const rows of Map.groupBy(shared, ({ id }) => id).values())
      for (const owner of new Set(rows.map(row => ownerOf(row.service))))
        if (owner && owner !== rows[0].owner)
          counts.set(owner, (counts.get(owner) ?? 0) + 1);
    return [...counts.keys()]
      .sort()
      .map(value => ({ value, count: counts.get(value)! }));
  }

  /** The open and accepted findings of entities. */
  async standing(entityRefs: string | string[]): Promise<Finding[]> {
    const rows = await this.knex<FindingRow>('findings')
      .whereIn('entity_ref', [entityRefs].flat())
      .where({ closed: false })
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

  private matching({ entity, team, status }: Selection): Knex.QueryBuilder {
    const query = this.knex<FindingRow>('findings');
    const narrow = (column: string, values: string[], callers: string[]) =>
      query.where(either =>
        either
          .whereIn(column, values)
          .orWhereIn(
            'id',
            this.knex('finding_callers')
              .whereIn('service', callers)
              .select('finding_id'),
          ),
      );
    if (entity)
      narrow(
        'entity_ref',
        [entity.entityRef],
        entity.service ? [entity.service] : [],
      );
    if (team)
      narrow(
        'owner',
        team.groups,
        team.services.map(({ id }) => id),
      );
    return status ? whereStatus(query, status, isoNow(this.clock)) : query;
  }
}
