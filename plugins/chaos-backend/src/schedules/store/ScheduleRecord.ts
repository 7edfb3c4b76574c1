import { Schedule, ScheduleDefinition } from '@faultline/plugin-chaos-common';
import { STORED } from '../../platform/STORED';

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
    definition: STORED.schedules.definition.write(definition),
    pause: pause && STORED.schedules.pause.write(pause),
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
    definition: STORED.schedules.definition.read(row.definition),
    entityRef: row.entity_ref ?? undefined,
    serviceOwner: row.service_owner ?? undefined,
    authorisedBy: row.authorised_by,
    pause: STORED.schedules.pause.readOptional(row.pause),
    nextAt: row.next_at,
    announced: row.announced_at
      ? { at: row.announced_at, title: row.announced_title ?? undefined }
      : undefined,
  };
}
