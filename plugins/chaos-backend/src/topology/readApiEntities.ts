import { Entity } from '@backstage/catalog-model';
import { AsyncFacts, readAsyncFactsAside } from '@faultline/connectors';
import { CatalogEntity, mapSteps, refOf, relatedRefs } from '@faultline/core';
import { messageOf } from '../platform/messageOf';
import { runGently } from '../platform/runGently';

/** The topics in AsyncAPI entities' definitions, as used by the services that provide them. */
export async function readApiEntities(
  apis: Entity[],
  entities: CatalogEntity[],
): Promise<{ asyncFacts: AsyncFacts[]; warnings: string[] }> {
  const definitions = new Map(
    apis.map(api => [refOf(api), String(api.spec?.definition)]),
  );
  const documents = await runGently(
    mapSteps(entities, entity =>
      relatedRefs(entity, 'providesApi').flatMap(name => {
        const text = definitions.get(name);
        return text === undefined ? [] : { name, text, service: refOf(entity) };
      }),
    ),
  );
  const asyncFacts: AsyncFacts[] = [];
  const warnings = new Set<string>();
  for (const document of documents.flat()) {
    try {
      const facts = await readAsyncFactsAside([document]);
      asyncFacts.push(facts);
      facts.warnings.forEach(warning => warnings.add(warning));
    } catch (error) {
      warnings.add(messageOf(error));
    }
  }
  return { asyncFacts, warnings: [...warnings] };
}
