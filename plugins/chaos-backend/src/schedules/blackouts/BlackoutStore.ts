import { InputError, NotFoundError } from '@backstage/errors';
import { Blackout } from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { STORED } from '../../platform/STORED';

const MAX_PER_SCOPE = 100;

export class BlackoutStore {
  constructor(private readonly knex: Knex) {}

  /** Those that are over make room. */
  async add(blackout: Blackout, now: string): Promise<void> {
    const { id, window } = blackout;
    const scope = JSON.stringify(blackout.scope);
    await this.knex('blackouts').where('ends_at', '<=', now).delete();
    const [{ count }] = await this.knex('blackouts')
      .where({ scope })
      .count({ count: '*' });
    if (Number(count) >= MAX_PER_SCOPE)
      throw new InputError(
        `scope: it has ${count} blackouts, which is the limit. Remove one first.`,
      );
    await this.knex('blackouts').insert({
      id,
      scope,
      ends_at:
        window.kind === 'once' ? new Date(window.end).toISOString() : null,
      blackout: STORED.blackouts.blackout.write(blackout),
    });
  }

  async current(now: string): Promise<Blackout[]> {
    const rows = await this.knex('blackouts')
      .whereNull('ends_at')
      .orWhere('ends_at', '>', now)
      .orderBy(['scope', 'ends_at', 'id'])
      .pluck('blackout');
    return rows.map(row => STORED.blackouts.blackout.read(row));
  }

  async get(id: string): Promise<Blackout> {
    const row = await this.knex('blackouts').where({ id }).first('blackout');
    if (!row)
      throw new NotFoundError(
        `There is no blackout ${id}. It may be over, or removed already.`,
      );
    return STORED.blackouts.blackout.read(row.blackout);
  }

  async remove(id: string): Promise<void> {
    await this.knex('blackouts').where({ id }).delete();
  }
}
