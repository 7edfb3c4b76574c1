import { NotFoundError } from '@backstage/errors';
import { summaryOf } from '@faultline/core';
import {
  DrillEvidence,
  DrillList,
  DrillReport,
  Sample,
  StopReason,
} from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { advance } from '../state/advance';
import { DiagnosisInput } from '../state/DiagnosisInput';
import { Drill, holdsReach } from '../state/Drill';
import { DrillEvent } from '../state/DrillEvent';
import { milestonesBetween } from '../state/milestonesBetween';
import { toReport } from '../state/toReport';
import { DRILL_JSON } from './DRILL_JSON';
import { appendMilestones } from './DrillLog';
import {
  atGate,
  columnsOf,
  DrillRow,
  readDrills,
  writeInjections,
} from './DrillRow';
import { hideLogWords } from './hideLogWords';
import { lockingIds, refuseIfHalted } from './SafetyStore';
import { readSweepEvidence } from './sweepEvidence';

export interface DrillFilter {
  entityRef?: string;
  /** Drills that have this entity in their reach. */
  reaching?: string;
  /** Drills on these services. With `active`, every drill that reaches them. */
  services?: string[];
  active?: boolean;
  limit: number;
  offset: number;
}

class QueueFullError extends Error {
  readonly name = 'QueueFullError';
  readonly statusCode = 429;
}

const DAY_MS = 86_400_000;

/** Drills as their users see them. Running them is `LeaseStore`'s job. */
export class DrillStore {
  constructor(private readonly knex: Knex) {}

  /** Queues a drill, or gives the one that was queued under the same key. */
  add(
    drill: Drill,
    options: { maxActive: number; idempotencyKey?: string },
  ): Promise<DrillReport> {
    const report = toReport(drill);
    return atGate(this.knex, async transaction => {
      const { idempotencyKey: key } = options;
      const earlier = await this.startedUnder(key, transaction);
      if (earlier) return earlier;
      await refuseIfHalted(transaction);
      const count = await this.activeCount(transaction);
      if (count >= options.maxActive)
        throw new QueueFullError(
          `${count} drills are queued or running, which is the limit. Try again when some have ended.`,
        );
      await transaction<DrillRow>('drills').insert({
        ...columnsOf(drill),
        spec: DRILL_JSON.spec.write(drill.spec),
        id: report.id,
        idempotency_key: key,
        environment: report.environment,
        service: report.service,
        entity_ref: report.entityRef,
      });
      await writeInjections(transaction, drill);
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
    if (!key) return undefined;
    const [drill] = await readDrills(knex, drills =>
      drills.where({ idempotency_key: key }),
    );
    return drill && hideLogWords(toReport(drill));
  }

  /** As anyone may read it. `LogAccess` gives it with what the reader's own services logged. */
  async report(id: string): Promise<DrillReport> {
    return hideLogWords(toReport(await this.drill(id)));
  }

  async drill(id: string, knex = this.knex): Promise<Drill> {
    const [drill] = await readDrills(knex, drills => drills.where({ id }));
    if (!drill)
      throw new NotFoundError(
        `There is no drill ${id}. It may be older than the time for which reports are kept.`,
      );
    return drill;
  }

  /** Advances a drill that has given up its reach. Gives false if the event does not apply to it. */
  amend(id: string, event: DrillEvent, at: string): Promise<boolean> {
    return atGate(this.knex, async transaction => {
      const before = await this.drill(id, transaction);
      const after = holdsReach(before) ? before : advance(before, event, at);
      if (after === before) return false;
      await transaction<DrillRow>('drills')
        .where({ id })
        .update(columnsOf(after));
      await writeInjections(transaction, after);
      await appendMilestones(transaction, id, milestonesBetween(before, after));
      if (after.activity === 'done')
        await transaction('pending_diagnoses').where({ drill_id: id }).delete();
      return true;
    });
  }

  awaitingDiagnosis(since: Date): Promise<string[]> {
    return this.knex('pending_diagnoses')
      .where('since', '<=', since.toISOString())
      .pluck('drill_id');
  }

  async diagnosisInput(id: string): Promise<DiagnosisInput | null> {
    const row = await this.knex('pending_diagnoses')
      .where({ drill_id: id })
      .first('input');
    return DRILL_JSON.diagnosisInput.readOptional(row?.input);
  }

  /** What finished drills proved of one fault, oldest first. Without `services`, of all. */
  async evidence(services?: string[]): Promise<DrillEvidence[]> {
    const query = this.knex('drills').whereNotNull('evidence');
    if (services) query.whereIn('service', services);
    const stored: string[] = await query
      .orderBy(['ended_at', 'position'])
      .pluck('evidence');
    return stored
      .map(text => DRILL_JSON.evidence.read(text))
      .filter(({ severalSteps }) => !severalSteps)
      .concat(await readSweepEvidence(this.knex, services))
      .sort((a, b) => a.at.localeCompare(b.at));
  }

  /** Of the drills whose ids a query gives, the last to prove something before a time. */
  async lastToProve(
    ids: Knex.QueryBuilder,
    before: string,
  ): Promise<DrillReport | undefined> {
    const [drill] = await readDrills(this.knex, drills =>
      drills
        .whereIn('id', ids)
        .whereNotNull('evidence')
        .where('ended_at', '<', before)
        .orderBy('ended_at', 'desc')
        .limit(1),
    );
    return drill && toReport(drill);
  }

  async activeCount(knex = this.knex): Promise<number> {
    const [{ count }] = await knex('drills')
      .where({ active: true })
      .count({ count: '*' });
    return Number(count);
  }

  /** For those of these drills and faults that this installation has a record of, their drills' ids. */
  async known(ids: string[]): Promise<Map<string, string>> {
    const rows: { id: string; drill_id: string }[] = [
      ...(await this.knex('drills')
        .whereIn('id', ids)
        .select('id', { drill_id: 'id' })),
      ...(await this.knex('drill_injections')
        .whereIn('id', ids)
        .select('id', 'drill_id')),
    ];
    return new Map(rows.map(row => [row.id, row.drill_id]));
  }

  async list({
    entityRef,
    services,
    reaching,
    active,
    limit,
    offset,
  }: DrillFilter): Promise<DrillList> {
    const query = this.knex<DrillRow>('drills');
    if (entityRef)
      query.where(targets =>
        targets.where({ entity_ref: entityRef }).orWhereIn(
          'id',
          // The targets of its further steps.
          this.knex('drill_injections')
            .join('drill_reach', {
              'drill_reach.drill_id': 'drill_injections.drill_id',
              'drill_reach.service': 'drill_injections.service',
            })
            .where('drill_reach.entity_ref', entityRef)
            .select('drill_injections.drill_id'),
        ),
      );
    if (services && active)
      query.whereIn(
        'id',
        this.knex('drill_reach')
          .whereIn('service', services)
          .select('drill_id'),
      );
    else if (services)
      query.where(targets =>
        targets
          .whereIn('service', services)
          .orWhereIn(
            'id',
            this.knex('drill_injections')
              .whereIn('service', services)
              .select('drill_id'),
          ),
      );
    if (reaching)
      query.whereIn(
        'id',
        this.knex('drill_reach')
          .where({ entity_ref: reaching })
          .select('drill_id'),
      );
    if (active === true) query.whereNull('ended_at');
    if (active === false) query.whereNotNull('ended_at');
    const [{ count }] = await query.clone().count({ count: '*' });
    const drills = await readDrills(this.knex, () =>
      query.orderBy('position', 'desc').limit(limit).offset(offset),
    );
    return {
      items: drills.map(drill => summaryOf(toReport(drill))),
      total: Number(count),
    };
  }

  /** The active drills in an environment that touch any of these services. */
  async overlapping(
    environment: string,
    services: string[],
  ): Promise<DrillReport[]> {
    const found = await readDrills(this.knex, drills =>
      drills
        .where({ active: true, environment })
        .whereIn(
          'id',
          this.knex('drill_reach')
            .whereIn('service', services)
            .select('drill_id'),
        )
        .orderBy('position'),
    );
    return found.map(toReport);
  }

  async samples(id: string, after: number): Promise<Sample[]> {
    const rows = await this.knex('drill_samples')
      .where({ drill_id: id })
      .where('sequence', '>', after)
      .orderBy('sequence')
      .pluck('sample');
    return rows.map(row => DRILL_JSON.sample.read(row));
  }

  /** The first request stands. */
  async requestStop(id: string, reason: StopReason): Promise<void> {
    await this.knex<DrillRow>('drills')
      .where({ id, ended_at: null, stop_request: null })
      .update({ stop_request: DRILL_JSON.stopRequest.write(reason) });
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
        .whereNotIn('id', lockingIds(this.knex))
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
