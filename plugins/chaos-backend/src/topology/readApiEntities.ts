import { Entity } from '@backstage/catalog-model';
import { AsyncFacts, readAsyncFacts } from '@faultline/connectors';
import { CatalogEntity, refOf, relatedRefs, Steps } from '@faultline/core';
import { messageOf } from '../messageOf';

/** The topics in AsyncAPI entities' definitions, as used by the services that provide them. */
export function* readApiEntities(
  apis: Entity[],
  entities: CatalogEntity[],
): Steps<{ asyncFacts: AsyncFacts[]; warnings: string[] }> {
  const definitions = new Map(
    apis.map(api => [refOf(api), String(api.spec?.definition)]),
  );
  const asyncFacts: AsyncFacts[] = [];
  const warnings = new Set<string>();
  for (const entity of entities) {
    yield;
    for (const name of relatedRefs(entity, 'providesApi')) {
      const text = definitions.get(name);
      if (text === undefined) continue;
      try {
        const facts = readAsyncFacts([{ name, text, service: refOf(entity) }]);
        asyncFacts.push(facts);
        facts.warnings.forEach(warning => warnings.add(warning));
      } catch (error) {
        warnings.add(messageOf(error));
      }
      yield;
    }
  }
  return { asyncFacts, warnings: [...warnings] };
}
