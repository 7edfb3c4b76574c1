import { AuthService } from '@backstage/backend-plugin-api';
import { EntityFilterQuery } from '@backstage/catalog-client';
import {
  Entity,
  RELATION_CONSUMES_API,
  RELATION_DEPENDS_ON,
  RELATION_OWNED_BY,
  RELATION_PART_OF,
  RELATION_PROVIDES_API,
} from '@backstage/catalog-model';
import { CatalogService } from '@backstage/plugin-catalog-node';
import { CatalogEntity, counted, misspeltFields, refOf } from '@faultline/core';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Analysis } from '../platform/Analysis';
import { readApiEntities } from './readApiEntities';
import { Snapshot, Source } from './Source';

const FILTER: EntityFilterQuery = { kind: ['Component', 'Resource', 'API'] };
const SERVICES: EntityFilterQuery = { kind: ['Component', 'Resource'] };
const ASYNC_APIS: EntityFilterQuery = { kind: 'API', 'spec.type': 'asyncapi' };
const DEFINITION_FIELDS = [
  'kind',
  'metadata.name',
  'metadata.namespace',
  'spec.definition',
];
const PAGE_SIZE = 200;
const METADATA_FIELDS = ['name', 'namespace', 'title', 'tags', 'annotations'];
const SPEC_FIELDS = [
  'type',
  'owner',
  'system',
  'dependsOn',
  'dependencyOf',
  'providesApis',
  'consumesApis',
];
const RELATIONS = [
  RELATION_OWNED_BY,
  RELATION_PART_OF,
  RELATION_DEPENDS_ON,
  RELATION_PROVIDES_API,
  RELATION_CONSUMES_API,
];
const FIELDS = [
  'kind',
  'relations',
  ...METADATA_FIELDS.map(field => `metadata.${field}`),
  ...SPEC_FIELDS.map(field => `spec.${field}`),
];

function pick(object: object, fields: string[]): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(object).filter(([field]) => fields.includes(field)),
  );
}

function slim({ kind, metadata, spec, relations }: Entity): CatalogEntity {
  return {
    kind,
    metadata: { name: metadata.name, ...pick(metadata, METADATA_FIELDS) },
    spec: pick(spec ?? {}, SPEC_FIELDS),
    relations: (relations ?? [])
      .filter(({ type }) => RELATIONS.includes(type))
      .map(({ type, targetRef }) => ({ type, targetRef })),
  };
}

/** The catalog's Components, Resources and APIs, read with the plugin's own credentials. */
export class CatalogSource implements Source {
  readonly kind = 'catalog';
  readonly name = 'catalog';
  readonly type = 'catalog';

  constructor(
    private readonly catalog: CatalogService,
    private readonly auth: AuthService,
    private readonly analysis: Analysis,
  ) {}

  async read(_: unknown, signal: AbortSignal): Promise<Snapshot> {
    const slips: string[] = [];
    const check = (entity: Entity): CatalogEntity => {
      for (const slip of misspeltFields(entity))
        slips.push(`In ${refOf(entity)}, ${slip}.`);
      return slim(entity);
    };
    // An API's whole spec would bring its definition.
    const entities = [
      ...(await this.list(SERVICES, [...FIELDS, 'spec'], check, signal)),
      ...(await this.list({ kind: 'API' }, FIELDS, slim, signal)),
    ];
    const asyncApis = await this.list(
      ASYNC_APIS,
      DEFINITION_FIELDS,
      api => api,
      signal,
    );
    const { asyncFacts = [], warnings = [] } =
      asyncApis.length > 0
        ? await this.analysis.run(
            readApiEntities,
            [asyncApis, entities],
            signal,
          )
        : {};
    const apis = entities.filter(({ kind }) => /^api$/i.test(kind)).length;
    return {
      parts: { entities, asyncFacts },
      summary: `${counted(entities.length - apis, 'service')}, ${counted(
        apis,
        'API',
      )}`,
      warnings: [...slips, ...warnings],
    };
  }

  /** How many entities a read would give. */
  async count(): Promise<number> {
    const { totalItems } = await this.catalog.queryEntities(
      { filter: FILTER, limit: 0 },
      { credentials: await this.auth.getOwnServiceCredentials() },
    );
    return totalItems;
  }

  /** The entity as a read would give it now. */
  async find(entityRef: string): Promise<CatalogEntity | undefined> {
    const entity = await this.catalog.getEntityByRef(entityRef, {
      credentials: await this.auth.getOwnServiceCredentials(),
    });
    return entity && slim(entity);
  }

  private async list<Item>(
    filter: EntityFilterQuery,
    fields: string[],
    convert: (entity: Entity) => Item,
    signal: AbortSignal,
  ): Promise<Item[]> {
    const items: Item[] = [];
    const pages = this.catalog.streamEntities(
      { filter, fields, pageSize: PAGE_SIZE },
      { credentials: await this.auth.getOwnServiceCredentials() },
    );
    for await (const page of pages) {
      signal.throwIfAborted();
      items.push(...page.map(convert));
      await nextTurn();
    }
    return items;
  }
}
