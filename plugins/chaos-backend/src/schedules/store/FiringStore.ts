import { Firing } from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { STORED } from '../../platform/STORED';

export const FIRINGS_KEPT = 200;

export interface OpenFiring {
  scheduleId: string;
  firing: Required<Pick<Firing, 'at' | 'drill'>>;
}

/** What became of each slot. A slot is a primary key, so it cannot be recorded twice. */
export class FiringStore {
  constructor(private readonly knex: Knex) {}

  private of(scheduleId: string): Knex.QueryBuilder {
    return this.knex('schedule_firings').where({ schedule_id: scheduleId });
  }

  async add(scheduleId: string, firings: Firing[]): Promise<void> {
    await this.knex('schedule_firings').insert(
      firings.map(firing => ({
        schedule_id: scheduleId,
        at: firing.at,
        open_drill_id: firing.drill?.id ?? null,
        firing: STORED.schedule_firings.firing.write(firing),
      })),
    );
    await this.of(scheduleId)
      .whereNull('open_drill_id')
      .where(
        'at',
        '<=',
        this.of(scheduleId)
          .orderBy('at', 'desc')
          .offset(FIRINGS_KEPT)
          .limit(1)
          .select('at'),
      )
      .delete();
  }

  /** Newest first. */
  async latest(scheduleId: string, count = FIRINGS_KEPT): Promise<Firing[]> {
    const rows: string[] = await this.of(scheduleId)
      .orderBy('at', 'desc')
      .limit(count)
      .pluck('firing');
    return rows.map(row => STORED.schedule_firings.firing.read(row));
  }

  async hasOpen(scheduleId: string): Promise<boolean> {
    return !!(await this.of(scheduleId)
      .whereNotNull('open_drill_id')
      .first('at'));
  }

  /** Those whose drill's result has not been taken in. */
  async open(): Promise<OpenFiring[]> {
    const rows = await this.knex('schedule_firings')
      .whereNotNull('open_drill_id')
      .select('schedule_id', 'firing');
    return rows.map(row => ({
      scheduleId: row.schedule_id,
      firing: STORED.schedule_firings.firing.read(
        row.firing,
      ) as OpenFiring['firing'],
    }));
  }

  /** True for one caller only. */
  async close({ scheduleId, firing }: OpenFiring): Promise<boolean> {
    const changed = await this.of(scheduleId)
      .where({ open_drill_id: firing.drill.id })
      .update({
        open_drill_id: null,
        firing: STORED.schedule_firings.firing.write(firing),
      });
    return changed > 0;
  }
}
