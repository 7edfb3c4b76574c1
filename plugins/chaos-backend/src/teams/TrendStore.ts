import { TREND_DAYS, TrendPoint } from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { chunk } from 'lodash';
import { Tally } from './tallyStandings';

const DAY_MS = 86_400_000;
/** SQLite takes 500 rows in one statement. */
const ROWS_AT_ONCE = 400;

interface StandingRow {
  scope: string;
  day: string;
  read_at: string;
  services: number;
  score_sum: number;
  open_findings: number;
}

/** The first and the last of so many days in UTC, up to a time. */
export function lastDays(
  days: number,
  now: number,
): { from: string; to: string } {
  const [from, to] = [now - (days - 1) * DAY_MS, now].map(time =>
    new Date(time).toISOString().slice(0, 10),
  );
  return { from, to };
}

/** One row for each scope and day. */
export class TrendStore {
  constructor(private readonly knex: Knex) {}

  /** Makes a reading its day's figures, whole or not at all, unless a later one is there. */
  async save(tallies: Map<string, Tally>, readAt: number): Promise<void> {
    const { from, to: day } = lastDays(TREND_DAYS, readAt);
    const at = new Date(readAt).toISOString();
    // In one order, so that two backends cannot deadlock.
    const rows = [...tallies.keys()].sort().map((scope): StandingRow => {
      const { services, scoreSum, openFindings } = tallies.get(scope)!;
      return {
        scope,
        day,
        read_at: at,
        services,
        score_sum: scoreSum,
        open_findings: openFindings,
      };
    });
    await this.knex.transaction(async transaction => {
      const table = (): Knex.QueryBuilder => transaction('daily_standings');
      for (const some of chunk(rows, ROWS_AT_ONCE))
        await table()
          .insert(some)
          .onConflict(['scope', 'day'])
          .merge()
          .where('daily_standings.read_at', '<', at);
      const newest = table().where({ day }).max('read_at');
      await table().where({ day }).where('read_at', '<', newest).delete();
      await table().where('day', '<', from).delete();
    });
  }

  async points(
    scope: string,
    { from, to }: { from: string; to: string },
  ): Promise<TrendPoint[]> {
    const rows = await this.knex<StandingRow>('daily_standings')
      .where({ scope })
      .whereBetween('day', [from, to])
      .orderBy('day');
    return rows.map(({ day, services, score_sum, open_findings }) => ({
      day,
      services,
      score: services > 0 ? Math.round(score_sum / services) : null,
      openFindings: open_findings,
    }));
  }
}
