import { Entity } from '@backstage/catalog-model';
import { asyncTopology, readAsyncDocuments } from '@faultline/connectors';
import { CatalogEntity, refOf, relatedRefs } from '@faultline/core';
import { ObservedTopology } from '@faultline/plugin-chaos-common';

export type AsyncDocumentFacts = {
  name: string;
  text: string;
  service?: string;
};

export async function readApiEntities(
  pages: AsyncIterable<Entity[]>,
  entities: CatalogEntity[],
): Promise<{ documents: AsyncDocumentFacts[]; warnings: string[] }> {
  const documents: AsyncDocumentFacts[] = [];
  for await (const page of pages) {
    for (const api of page) {
      const name = refOf(api);
      for (const provider of entities.filter(each =>
        relatedRefs(each, 'providesApi').includes(name),
      ))
        documents.push({
          name,
          text: String(api.spec?.definition),
          service: refOf(provider),
        });
    }
  }
  return { documents, warnings: [] };
}

export function readAsyncUpload(
  name: string,
  text: string,
): { documents: AsyncDocumentFacts[]; warnings: string[] } {
  const documents = [{ name, text }];
  return { documents, warnings: readAsyncDocuments(documents).warnings };
}

export function asyncEdges(documents: AsyncDocumentFacts[]): ObservedTopology {
  return asyncTopology(readAsyncDocuments(documents, { skipUnreadable: true }));
}
