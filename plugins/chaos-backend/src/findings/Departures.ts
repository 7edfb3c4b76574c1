import { AuthService } from '@backstage/backend-plugin-api';
import { CatalogService } from '@backstage/plugin-catalog-node';
import { Clock, isoNow } from '@faultline/connectors';
import { FindingState } from '@faultline/core';
import { Service } from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { STORED } from '../platform/STORED';
import { FindingRow } from './FindingRow';

interface DeparturesOptions {
  knex: Knex;
  clock: Clock;
  catalog: CatalogService;
  auth: AuthService;
}

/**
 * Closes the findings of entities that have left the catalog. One that comes back gets them back
 * as they were, or unregistering a service for a minute would open its gate.
 */
export class Departures {
  constructor(private readonly options: DeparturesOptions) {}

  async follow(services: Service[]): Promise<void> {
    const { knex, catalog, auth } = this.options;
    const known = new Set(services.map(({ entityRef }) => entityRef));
    const refsWhere = async (where: object): Promise<string[]> =>
      (
        await knex<FindingRow>('findings').where(where).distinct('entity_ref')
      ).map(row => row.entity_ref);

    for (const ref of await refsWhere({ entity_left: true }))
      if (known.has(ref)) await this.reopen(ref);

    const entityRefs = (await refsWhere({ closed: false })).filter(
      ref => !known.has(ref),
    );
    if (entityRefs.length === 0) return;
    // The topology may only be behind, so the catalog itself must say so.
    const { items } = await catalog.getEntitiesByRefs(
      { entityRefs, fields: ['kind'] },
      { credentials: await auth.getOwnServiceCredentials() },
    );
    for (const [index, ref] of entityRefs.entries())
      if (!items[index]) await this.close(ref);
  }

  reopen(entityRef: string): Promise<void> {
    return this.setClosure({ entity_ref: entityRef, entity_left: true });
  }

  private close(entityRef: string): Promise<void> {
    return this.setClosure(
      { entity_ref: entityRef, closed: false },
      {
        at: isoNow(this.options.clock),
        message: `${entityRef} has left the catalog. If it comes back, so does this finding.`,
      },
    );
  }

  private async setClosure(
    where: Partial<FindingRow>,
    closure?: FindingState['closure'],
  ): Promise<void> {
    const { knex } = this.options;
    for (const row of await knex<FindingRow>('findings').where(where)) {
      const state = { ...STORED.findings.state.read(row.state), closure };
      await knex<FindingRow>('findings')
        .where({ id: row.id, state: row.state })
        .update({
          closed: !!closure,
          entity_left: !!closure,
          seen_at: closure?.at ?? state.lastSeenAt,
          state: STORED.findings.state.write(state),
        });
    }
  }
}
