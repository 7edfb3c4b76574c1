import { Clock, isoNow } from '@faultline/connectors';
import { Funnel } from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';

/** Replaces what was set aside with what was spent. */
export type Settle = (spent: number) => Promise<void>;

/** One budget a day, in UTC, for all backends together. */
export class TokenBudget {
  constructor(
    private readonly knex: Knex,
    private readonly clock: Clock,
    readonly perDay: number,
  ) {}

  /** Undefined if so many are not left. Setting them aside first keeps simultaneous requests within the budget. */
  async setAside(tokens: number): Promise<Settle | undefined> {
    const day = this.today();
    await this.knex('token_use')
      .insert({ day, tokens: 0 })
      .onConflict('day')
      .ignore();
    const granted = await this.knex('token_use')
      .where({ day })
      .where('tokens', '<=', this.perDay - tokens)
      .increment('tokens', tokens);
    if (granted === 0) return undefined;
    return async spent => {
      await this.knex('token_use')
        .where({ day })
        .increment('tokens', spent - tokens);
    };
  }

  async status(): Promise<Funnel['tokens']> {
    const row = await this.knex('token_use')
      .where({ day: this.today() })
      .first();
    return { usedToday: Number(row?.tokens ?? 0), perDay: this.perDay };
  }

  private today(): string {
    return isoNow(this.clock).slice(0, 10);
  }
}
