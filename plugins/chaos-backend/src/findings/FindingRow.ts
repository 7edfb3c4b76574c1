import { FindingKey } from '@faultline/core';
import { Finding, FindingStatus } from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { STORED } from '../platform/STORED';
import { shortHash } from './shortHash';

export interface FindingRow {
  id: string;
  entity_ref: string;
  owner: string | null;
  from_drill: boolean;
  closed: boolean;
  /** Closed only because its entity left the catalog. */
  entity_left: boolean;
  seen_at: string;
  accepted_until: string | null;
  acceptance: string | null;
  subject: string;
  state: string;
}

export function idOf({
  kind,
  service,
  dependency,
  environment,
  faultType,
}: FindingKey): string {
  return shortHash(
    JSON.stringify([kind, service, dependency, environment, faultType]),
  );
}

/** An acceptance runs out by the clock alone, so a status is never stored. */
export function whereStatus(
  query: Knex.QueryBuilder,
  status: FindingStatus,
  now: string,
): Knex.QueryBuilder {
  query.where({ closed: status === 'closed' });
  if (status === 'accepted') query.where('accepted_until', '>', now);
  if (status === 'open')
    query.where(lapsed =>
      lapsed.whereNull('accepted_until').orWhere('accepted_until', '<=', now),
    );
  return query;
}

export function findingOf(row: FindingRow, now: string): Finding {
  const { kind, service, dependency, environment } =
    STORED.findings.subject.read(row.subject);
  const { observations, ...history } = STORED.findings.state.read(row.state);
  const standing = (row.accepted_until ?? '') > now ? 'accepted' : 'open';
  return {
    id: row.id,
    kind,
    status: row.closed ? 'closed' : standing,
    service,
    dependency,
    entityRef: row.entity_ref,
    owner: row.owner ?? undefined,
    environment,
    ...observations[0],
    ...history,
    acceptance: row.acceptance
      ? STORED.findings.acceptance.read(row.acceptance)
      : undefined,
  };
}
