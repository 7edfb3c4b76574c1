import { AuthService } from '@backstage/backend-plugin-api';
import {
  RELATION_CHILD_OF,
  RELATION_PARENT_OF,
  stringifyEntityRef,
} from '@backstage/catalog-model';
import { CatalogService } from '@backstage/plugin-catalog-node';
import { Clock, isoNow } from '@faultline/connectors';
import { Service, Topology, Trend } from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { chunk } from 'lodash';
import { ask } from '../access/ask';
import { FindingsFeature } from '../findings/createFindingsFeature';
import { whereStatus } from '../findings/FindingRow';
import { CATALOG, StandingFacts, tallyStandings } from './tallyStandings';
import { lastDays, TrendStore } from './TrendStore';

const SCORED_AT_ONCE = 1000;

export interface TrendParts {
  knex: Knex;
  auth: AuthService;
  catalog: CatalogService;
  context: { clock: Clock };
  findings: Pick<FindingsFeature, 'scores'>;
  ranking: { topology(): Promise<Topology>; places(): Promise<unknown> };
}

/** The score and the open findings of every group and of the catalog, day by day. */
export class Trends {
  private readonly store: TrendStore;

  constructor(private readonly parts: TrendParts) {
    this.store = new TrendStore(parts.knex);
  }

  /** Throws, and records nothing, while the catalog is down. */
  async record(): Promise<void> {
    const { context, findings, ranking } = this.parts;
    const readAt = context.clock.now();
    const parents = await this.parentsOfGroups();
    // Catches up with the catalog, as a team's page does.
    await ranking.places();
    const entities = (await ranking.topology()).services.filter(
      ({ entityRef }) => entityRef,
    );
    if (entities.length === 0) return;
    const services: StandingFacts['services'] = [];
    for (const some of chunk(entities, SCORED_AT_ONCE)) {
      const scores = await findings.scores(some);
      for (const { id, owner } of some)
        services.push({ owner, score: scores.get(id)! });
    }
    const owners = await this.ownersOfOpenFindings(entities);
    await this.store.save(
      tallyStandings({ services, findings: owners, parents }),
      readAt,
    );
  }

  async of(team: string | undefined, days: number): Promise<Trend> {
    const span = lastDays(days, this.parts.context.clock.now());
    const parent = team && (await this.parentOf(team));
    const lines = [
      ...(team ? [{ scope: 'team' as const, group: team }] : []),
      ...(parent ? [{ scope: 'parent' as const, group: parent }] : []),
      { scope: 'catalog' as const, group: undefined },
    ];
    return {
      ...span,
      lines: await Promise.all(
        lines.map(async line => ({
          ...line,
          points: await this.store.points(line.group ?? CATALOG, span),
        })),
      ),
    };
  }

  private async parentOf(group: string): Promise<string | undefined> {
    const { auth, catalog } = this.parts;
    const credentials = await auth.getOwnServiceCredentials();
    const entity = await ask('catalog', () =>
      catalog.getEntityByRef(group, { credentials }),
    );
    return entity?.relations?.find(({ type }) => type === RELATION_CHILD_OF)
      ?.targetRef;
  }

  private async parentsOfGroups(): Promise<Map<string, string[]>> {
    const { auth, catalog } = this.parts;
    const parents = new Map<string, string[]>();
    const pages = catalog.streamEntities(
      {
        filter: { kind: 'Group' },
        fields: ['kind', 'metadata.name', 'metadata.namespace', 'relations'],
      },
      { credentials: await auth.getOwnServiceCredentials() },
    );
    for await (const page of pages)
      for (const group of page)
        for (const { type, targetRef } of group.relations ?? [])
          if (type === RELATION_PARENT_OF)
            parents.set(targetRef, [
              ...(parents.get(targetRef) ?? []),
              stringifyEntityRef(group),
            ]);
    return parents;
  }

  private async ownersOfOpenFindings(
    services: Service[],
  ): Promise<StandingFacts['findings']> {
    const { knex, context } = this.parts;
    const ownerOf = new Map(services.map(({ id, owner }) => [id, owner]));
    const rows: { id: string; owner: string | null; service: string }[] =
      await whereStatus(knex('findings'), 'open', isoNow(context.clock))
        .leftJoin('finding_callers', 'finding_id', 'id')
        .select('id', 'owner', 'service');
    return [...Map.groupBy(rows, ({ id }) => id).values()].map(same => [
      same[0].owner ?? undefined,
      ...same.map(({ service }) => ownerOf.get(service)),
    ]);
  }
}
