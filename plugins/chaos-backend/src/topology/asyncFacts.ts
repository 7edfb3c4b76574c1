import { Entity } from '@backstage/catalog-model';
import {
  AsyncFacts,
  asyncTopology,
  pairAsyncFacts,
  readAsyncFacts,
} from '@faultline/connectors';
import { CatalogEntity, refOf, relatedRefs } from '@faultline/core';
import { ObservedTopology } from '@faultline/plugin-chaos-common';

export type AsyncDocumentFacts = AsyncFacts;

export async function readApiEntities(
  pages: AsyncIterable<Entity[]>,
  entities: CatalogEntity[],
): Promise<{ documents: AsyncDocumentFacts[]; warnings: string[] }> {
  const documents: AsyncDocumentFacts[] = [];
  const warnings: string[] = [];
  for await (const page of pages) {
    for (const api of page) {
      const name = refOf(api);
      for (const provider of entities.filter(each =>
        relatedRefs(each, 'providesApi').includes(name),
      )) {
        const text = String(api.spec?.definition);
        try {
          documents.push(
            readAsyncFacts([{ name, text, service: refOf(provider) }]),
          );
        } catch (error) {
          warnings.push((error as Error).message);
        }
      }
    }
  }
  return { documents, warnings };
}

export function readAsyncUpload(
  name: string,
  text: string,
): { documents: AsyncDocumentFacts[]; warnings: string[] } {
  const facts = readAsyncFacts([{ name, text }]);
  return { documents: [facts], warnings: facts.warnings };
}

export function asyncEdges(documents: AsyncDocumentFacts[]): ObservedTopology {
  return asyncTopology(pairAsyncFacts(documents));
}
