import { Schedule, ScheduleDefinition } from '@faultline/plugin-chaos-common';
import { STORED } from '../../platform/STORED';

export interface Announcement {
  /** The slot. */
  at: string;
  title: string;
  teams: string[];
}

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
  /** The notice of a coming drill, until that runs or is called off. */
  announced?: Announcement;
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
  announced_to: string | null;
  previewed_at: string | null;
  deleted_at: string | null;
}

export function columnsOf(
  announced?: Announcement,
): Pick<ScheduleRow, `announced_${'at' | 'title' | 'to'}`> {
  return {
    announced_at: announced?.at ?? null,
    announced_title: announced?.title ?? null,
    announced_to: announced?.teams.join(' ') ?? null,
  };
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
    ...columnsOf(announced),
    previewed_at: null,
    deleted_at: null,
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
      ? {
          at: row.announced_at,
          title: row.announced_title!,
          teams: row.announced_to?.split(' ') ?? [row.owner],
        }
      : undefined,
  };
}
