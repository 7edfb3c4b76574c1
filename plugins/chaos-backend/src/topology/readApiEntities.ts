import { Entity } from '@backstage/catalog-model';
import { AsyncFacts, readAsyncFacts } from '@faultline/connectors';
import { CatalogEntity, refOf, relatedRefs } from '@faultline/core';
import { messageOf } from '../platform/messageOf';

/** The topics in AsyncAPI entities' definitions, as used by the services that provide them. */
export function readApiEntities(
  apis: Entity[],
  entities: CatalogEntity[],
): { asyncFacts: AsyncFacts[]; warnings: string[] } {
  const definitions = new Map(
    apis.map(api => [refOf(api), String(api.spec?.definition)]),
  );
  const documents = entities.flatMap(entity =>
    relatedRefs(entity, 'providesApi').flatMap(name => {
      const text = definitions.get(name);
      return text === undefined ? [] : { name, text, service: refOf(entity) };
    }),
  );
  const asyncFacts: AsyncFacts[] = [];
  const warnings = new Set<string>();
  for (const document of documents) {
    try {
      const facts = readAsyncFacts([document]);
      asyncFacts.push(facts);
      facts.warnings.forEach(warning => warnings.add(warning));
    } catch (error) {
      warnings.add(messageOf(error));
    }
  }
  return { asyncFacts, warnings: [...warnings] };
}
