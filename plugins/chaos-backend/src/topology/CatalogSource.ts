import { AuthService } from '@backstage/backend-plugin-api';
import { Entity } from '@backstage/catalog-model';
import { CatalogService } from '@backstage/plugin-catalog-node';
import { CatalogEntity, counted } from '@faultline/core';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { readApiEntities } from './readApiEntities';
import { Snapshot, Source } from './Source';

const FILTER = { kind: ['Component', 'Resource', 'API'] };
const ASYNC_APIS = { kind: 'API', 'spec.type': 'asyncapi' };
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
  'ownedBy',
  'partOf',
  'dependsOn',
  'providesApi',
  'consumesApi',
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
  ) {}

  async read(_: unknown, signal: AbortSignal): Promise<Snapshot> {
    const entities: CatalogEntity[] = [];
    for await (const page of this.pages(FILTER, FIELDS, signal)) {
      entities.push(...page.map(slim));
    }
    const asyncApis: Entity[] = [];
    for await (const page of this.pages(
      ASYNC_APIS,
      DEFINITION_FIELDS,
      signal,
    )) {
      asyncApis.push(...page);
    }
    const { asyncFacts, warnings } = await readApiEntities(asyncApis, entities);
    const apis = entities.filter(({ kind }) => /^api$/i.test(kind)).length;
    return {
      parts: { entities, asyncFacts },
      summary: `${counted(entities.length - apis, 'service')}, ${counted(
        apis,
        'API',
      )}`,
      warnings,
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

  private async *pages(
    filter: Record<string, string | string[]>,
    fields: string[],
    signal: AbortSignal,
  ): AsyncIterable<Entity[]> {
    const pages = this.catalog.streamEntities(
      { filter, fields, pageSize: PAGE_SIZE },
      { credentials: await this.auth.getOwnServiceCredentials() },
    );
    for await (const page of pages) {
      signal.throwIfAborted();
      yield page;
      await nextTurn();
    }
  }
}
