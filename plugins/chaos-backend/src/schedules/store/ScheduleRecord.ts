import { Schedule, ScheduleDefinition } from '@faultline/plugin-chaos-common';

export interface ScheduleRecord
  extends Pick<
    Schedule,
    'id' | 'revision' | 'entityRef' | 'authorisedBy' | 'pause' | 'nextAt'
  > {
  definition: ScheduleDefinition;
  /** Who owned the service of a fixed experiment when the schedule was authorised. */
  serviceOwner?: string;
  /** Since the last pass. */
  failures: number;
  /** The last slot that was looked at ahead of time, and the drill of which people were then told. */
  announced?: { at: string; title?: string };
}

export interface ScheduleRow {
  id: string;
  owner: string;
  name: string;
  entity_ref: string | null;
  service_owner: string | null;
  authorised_by: string;
  revision: number;
  definition: string;
  pause: string | null;
  failures: number;
  next_at: string | null;
  announced_at: string | null;
  announced_title: string | null;
}

export function rowOf(record: ScheduleRecord): ScheduleRow {
  const { id, revision, failures, definition, pause, announced } = record;
  return {
    id,
    revision,
    failures,
    owner: definition.owner,
    name: definition.name,
    entity_ref: record.entityRef ?? null,
    service_owner: record.serviceOwner ?? null,
    authorised_by: record.authorisedBy,
    definition: JSON.stringify(definition),
    pause: pause && JSON.stringify(pause),
    next_at: record.nextAt,
    announced_at: announced?.at ?? null,
    announced_title: announced?.title ?? null,
  };
}

export function recordOf(row: ScheduleRow): ScheduleRecord {
  return {
    id: row.id,
    revision: row.revision,
    failures: row.failures,
    definition: JSON.parse(row.definition),
    entityRef: row.entity_ref ?? undefined,
    serviceOwner: row.service_owner ?? undefined,
    authorisedBy: row.authorised_by,
    pause: row.pause ? JSON.parse(row.pause) : null,
    nextAt: row.next_at,
    announced: row.announced_at
      ? { at: row.announced_at, title: row.announced_title ?? undefined }
      : undefined,
  };
}
