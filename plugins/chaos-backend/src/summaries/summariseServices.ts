import { Clock, isoNow } from '@faultline/connectors';
import { passesOf } from '@faultline/core';
import {
  FindingStatus,
  Service,
  ServiceSummary,
  Topology,
} from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { countBy } from 'lodash';
import { setImmediate as nextTurn } from 'node:timers/promises';
import pLimit from 'p-limit';
import { FindingsFeature } from '../findings/createFindingsFeature';
import { EvidenceStore } from '../findings/EvidenceStore';
import { whereStatus } from '../findings/FindingRow';
import { ScheduleStore } from '../schedules/store/ScheduleStore';
import { vicinities } from './vicinities';

const GATES_AT_ONCE = 16;

export interface SummaryParts {
  knex: Knex;
  context: { clock: Clock };
  findings: Pick<FindingsFeature, 'scores' | 'gateWithin' | 'catchUp'>;
  ranking: { topology(): Promise<Topology> };
}

/** By service id: its own findings, and those in which it is a failed caller. */
async function countFindings(
  { knex, context }: SummaryParts,
  services: Service[],
  status: FindingStatus,
): Promise<Map<string, number>> {
  const idOf = new Map(services.map(({ id, entityRef }) => [entityRef, id]));
  const matching = (): Knex.QueryBuilder =>
    whereStatus(knex('findings'), status, isoNow(context.clock));
  const own: string[] = await matching()
    .whereIn('entity_ref', [...idOf.keys()] as string[])
    .pluck('entity_ref');
  const shared: { service: string }[] = await matching()
    .join('finding_callers', 'finding_id', 'id')
    .whereIn('service', [...idOf.values()])
    .distinct('id', 'service');
  const ids = [
    ...own.map(ref => idOf.get(ref)),
    ...shared.map(row => row.service),
  ];
  return new Map(Object.entries(countBy(ids)));
}

/** A few queries for all of them. Only a gate that may be open costs more, since its environments must be asked. */
export async function summariseServices(
  parts: SummaryParts,
  services: Service[],
): Promise<ServiceSummary[]> {
  const { knex, context, findings, ranking } = parts;
  const scores = await findings.scores(services);
  const topology = await ranking.topology();
  const vicinityOf = vicinities(topology);
  const { drills, present } = await new EvidenceStore(knex).read(
    topology,
    services.map(({ id }) => id),
  );
  const drillsOf = Map.groupBy(drills, drill => drill.service);
  const open = await countFindings(parts, services, 'open');
  const accepted = await countFindings(parts, services, 'accepted');
  const scheduled = await new ScheduleStore(knex).runningSubjects();
  const now = new Date(context.clock.now());

  async function summarise(service: Service): Promise<ServiceSummary> {
    const { id, owner } = service;
    const entityRef = service.entityRef!;
    const passes = passesOf(drillsOf.get(id) ?? [], present, now);
    await nextTurn();
    return {
      entityRef,
      score: scores.get(id)!,
      gatePassed:
        passes.some(({ stale }) => !stale) &&
        (await findings.gateWithin(service, vicinityOf(id))).passed,
      openFindings: open.get(id) ?? 0,
      acceptedFindings: accepted.get(id) ?? 0,
      lastPassAt: passes[0]?.at ?? null,
      hasSchedule: scheduled.has(entityRef) || scheduled.has(owner!),
    };
  }
  const limit = pLimit(GATES_AT_ONCE);
  return Promise.all(services.map(service => limit(summarise, service)));
}
