import {
  Funnel,
  FUNNEL_STAGES,
  FunnelStage,
  Proposal,
} from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { STORED } from '../platform/STORED';

const KEPT_PER_SERVICE = 20;
const UNANSWERED = 'unanswered';

interface FunnelRow {
  proposer: string;
  reached: FunnelStage | typeof UNANSWERED;
  attempts: number;
}

export class ProposalStore {
  constructor(private readonly knex: Knex) {}

  /** The funnel keeps counting the attempts of proposals that have made room for newer ones. */
  async add(proposal: Proposal): Promise<void> {
    const service = { entity_ref: proposal.entityRef };
    await this.knex('proposals').insert({
      ...service,
      proposal: STORED.proposals.proposal.write(proposal),
    });
    const newest = this.knex('proposals')
      .where(service)
      .orderBy('position', 'desc')
      .limit(KEPT_PER_SERVICE)
      .select('position');
    await this.knex('proposals')
      .where(service)
      .whereNotIn('position', newest)
      .delete();
    for (const { proposer, reached } of proposal.attempts) {
      await this.knex('proposal_funnel')
        .insert({ proposer, reached: reached ?? UNANSWERED, attempts: 1 })
        .onConflict(['proposer', 'reached'])
        .merge({
          attempts: this.knex.raw('?? + 1', 'proposal_funnel.attempts'),
        });
    }
  }

  async list(entityRef: string): Promise<Proposal[]> {
    const rows = await this.knex('proposals')
      .where({ entity_ref: entityRef })
      .orderBy('position', 'desc')
      .pluck('proposal');
    return rows.map(row => STORED.proposals.proposal.read(row));
  }

  async funnel(): Promise<Funnel['proposers']> {
    const rows = await this.knex<FunnelRow>('proposal_funnel').orderBy(
      'proposer',
    );
    return [...Map.groupBy(rows, row => row.proposer)].map(
      ([proposer, own]) => {
        const count = (stages: readonly string[]): number =>
          own
            .filter(row => stages.includes(row.reached))
            .reduce((sum, row) => sum + row.attempts, 0);
        const stages = FUNNEL_STAGES.map((stage, index) => [
          stage,
          count(FUNNEL_STAGES.slice(index)),
        ]);
        return {
          proposer,
          unanswered: count([UNANSWERED]),
          stages: Object.fromEntries(stages),
        };
      },
    );
  }
}
