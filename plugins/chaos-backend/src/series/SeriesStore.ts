import { ConflictError, NotFoundError } from '@backstage/errors';
import { Series, StopReason } from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { Drill } from '../drills/state/Drill';
import { DRILL_JSON } from '../drills/store/DRILL_JSON';
import { atGate } from '../drills/store/DrillRow';
import { DrillStore } from '../drills/store/DrillStore';
import { refuseIfHalted } from '../drills/store/SafetyStore';
import { STORED } from '../platform/STORED';

const MAX_LISTED = 10;
/** What a campaign, which has many services, is filed under. */
const NO_ENTITY = '';

interface SeriesRow {
  id: string;
  entity_ref: string;
  environment: string;
  ended_at: string | null;
  version: number;
  stop_request: string | null;
  series: string;
  owners: string;
}

/** By each service that a series may drill, its owner when the starter's authority was checked. */
export type Owners = Record<string, string | null>;

export interface SeriesRecord {
  series: Series;
  owners: Owners;
  version: number;
  stopRequest: StopReason | null;
}

function recordOf(row: SeriesRow): SeriesRecord {
  return {
    series: STORED.series.series.read(row.series),
    owners: STORED.series.owners.read(row.owners),
    version: row.version,
    stopRequest: DRILL_JSON.stopRequest.readOptional(row.stop_request),
  };
}

/** A series as its users see it. */
export function shown({ series, stopRequest }: SeriesRecord): Series {
  return stopRequest && !series.endedAt
    ? { ...series, stopping: true }
    : series;
}

/** Every change passes the drills' gate, so that it cannot cross a stop or a Stop all. */
export class SeriesStore {
  constructor(
    private readonly knex: Knex,
    private readonly maxActiveDrills: number,
  ) {}

  async add(series: Series, owners: Owners): Promise<void> {
    const { entityRef = NO_ENTITY, environment } = series;
    await atGate(this.knex, async transaction => {
      await refuseIfHalted(transaction);
      const running = (
        await transaction<SeriesRow>('series').where({
          environment,
          ended_at: null,
        })
      ).find(row =>
        Object.keys(STORED.series.owners.read(row.owners)).some(id =>
          Object.hasOwn(owners, id),
        ),
      );
      if (running)
        throw new ConflictError(
          `"${recordOf(running).series.title}" is still running in ${
            series.environment
          }. Wait for it, or stop it.`,
        );
      await transaction<SeriesRow>('series').insert({
        entity_ref: entityRef,
        environment,
        id: series.id,
        series: STORED.series.series.write(series),
        owners: STORED.series.owners.write(owners),
      });
    });
  }

  async find(id: string): Promise<SeriesRecord | undefined> {
    const row = await this.knex<SeriesRow>('series').where({ id }).first();
    return row && recordOf(row);
  }

  async get(id: string): Promise<SeriesRecord> {
    const record = await this.find(id);
    if (!record) throw new NotFoundError(`There is no series ${id}.`);
    return record;
  }

  /** Newest first. With `services`, those that drill one of them. */
  async campaigns(
    { offset, limit }: { offset: number; limit: number },
    services?: string[],
  ): Promise<{ items: SeriesRecord[]; total: number }> {
    const wanted = new Set(services);
    const all = await this.knex<SeriesRow>('series')
      .where({ entity_ref: NO_ENTITY })
      .orderBy('position', 'desc')
      .select('id', 'owners');
    const ids = all
      .filter(
        row =>
          !services ||
          Object.keys(STORED.series.owners.read(row.owners)).some(id =>
            wanted.has(id),
          ),
      )
      .map(({ id }) => id);
    const rows = await this.knex<SeriesRow>('series')
      .whereIn('id', ids.slice(offset, offset + limit))
      .orderBy('position', 'desc');
    return { items: rows.map(recordOf), total: ids.length };
  }

  /** The newest, newest first. */
  async list(entityRef?: string): Promise<Series[]> {
    const rows = await this.knex<SeriesRow>('series')
      .where(entityRef ? { entity_ref: entityRef } : {})
      .whereNot({ entity_ref: NO_ENTITY })
      .orderBy('position', 'desc')
      .limit(MAX_LISTED);
    return rows.map(row => shown(recordOf(row)));
  }

  runningIds(): Promise<string[]> {
    return this.knex('series')
      .whereNull('ended_at')
      .orderBy('position')
      .pluck('id');
  }

  /**
   * Stores a series' next state and queues its drill, both or neither. It gives false if another
   * backend was first, or if a stop has come since `read` and the series would go on.
   */
  commit(read: SeriesRecord, series: Series, drill?: Drill): Promise<boolean> {
    return atGate(this.knex, async transaction => {
      const changed = await transaction<SeriesRow>('series')
        .where({
          id: series.id,
          version: read.version,
          ...(!series.endedAt && { stop_request: null }),
        })
        .update({
          series: STORED.series.series.write(series),
          ended_at: series.endedAt,
          version: read.version + 1,
        });
      if (changed && drill)
        await new DrillStore(transaction).add(drill, {
          maxActive: this.maxActiveDrills,
        });
      return changed > 0;
    });
  }

  /** Stops the series and its present drill. The first request stands. */
  async requestStop(id: string, reason: StopReason): Promise<void> {
    await atGate(this.knex, async transaction => {
      const [row] = await transaction<SeriesRow>('series')
        .where({ id, ended_at: null, stop_request: null })
        .update({ stop_request: DRILL_JSON.stopRequest.write(reason) })
        .returning('*');
      const drillId = row && recordOf(row).series.steps.at(-1)?.drillId;
      if (drillId)
        await new DrillStore(transaction).requestStop(drillId, reason);
    });
  }

  async prune(before: string): Promise<void> {
    await this.knex('series').where('ended_at', '<', before).delete();
  }
}
